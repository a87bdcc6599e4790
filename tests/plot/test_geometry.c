/* Reads shapes off the charts against their own axes, as a reader with a ruler would. */
#include "plot/support_charts.h"

#include "plot/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TestSuite(chart_geometry, .timeout = 300);

static const double BASELINE = 3.9; /* from the middle of a tick's figure down to where SVG places it */

/* The bounds of the nth filled shape of this colour, counted back from the last one drawn. */
static Box shape(const Chart *chart, Colour colour, size_t from_last) {
    const char *fill = test_printf("rgb(%3u, %3u, %3u)", colour >> 16, colour >> 8 & 0xFF, colour & 0xFF);
    Box found[64];
    size_t count = 0;
    for (const char *at = chart->image.data; count < COUNT_OF(found) && (at = strstr(at, "<polygon")); at++) {
        const char *tag = arena_text(test_arena(), at, strcspn(at, ">"));
        if (!strstr(tag, fill)) continue;
        Box box = {INFINITY, INFINITY, 0, 0};
        for (char *next = strchr(strstr(tag, "points"), '\'') + 1; *next != '\'';
             next += strspn(next, " \t\n")) {
            double x = strtod(next, &next), y = strtod(next + 1, &next);
            box = (Box){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x), fmax(box.bottom, y)};
        }
        found[count++] = box;
    }
    cr_assert_lt(from_last, count, "%s has %zu shapes in %s", chart->name, count, fill);
    return found[count - 1 - from_last];
}

/* Each reads a pixel as a value, from the ticks at 0 and at `tick`. */
static double across(const Chart *chart, int tick, double x) {
    double zero = word(chart, "0")->x;
    return tick * (x - zero) / (word(chart, test_printf("%d", tick))->x - zero);
}

static double upward(const Chart *chart, const char *zero, const char *tick, double y) {
    return strtod(tick, NULL) * (word(chart, zero)->y - BASELINE - y) /
           (word(chart, zero)->y - word(chart, tick)->y);
}

/* Means of 4, 7 and 10 rounds, each with percentiles 1 below and 2 above. */
static void fill_spread(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, 4 + 3 * (int)position[0], 1);
    cell->summary[COLUMN_P05_ROUNDS] -= 1;
    cell->summary[COLUMN_P95_ROUNDS] += 2;
}

static const TargetBand TARGETS[] = {{COLUMN_P50_ROUNDS, 5, 8}};
static const ChartOptions WITH_TARGET = {CHART_SVG, TARGETS, 1};

Test(chart_geometry, rows_put_dots_spreads_and_targets_at_their_values) {
    ResultsHeader header = HEADER(NAMED_AXIS("armor", "none", "light", "heavy"));
    const ChartSet *set = draw_with(&header, fill_spread, &WITH_TARGET);
    const Chart *mean = chart_named(set, "kill_time"), *median = chart_named(set, "target_p50_rounds");
    Box spread = shape(mean, colour_mix(palette_series(0), COLOUR_PAPER, 0.7), 0);
    cr_assert_float_eq(across(mean, 6, spread.left), 9, 0.05);
    cr_assert_float_eq(across(mean, 6, spread.right), 12, 0.05);
    for (size_t i = 0; i < 3; i++) {
        Box dot = shape(median, palette_series(0), i);
        cr_assert_float_eq(across(median, 6, (dot.left + dot.right) / 2), 10 - 3 * (double)i, 0.05);
    }
    Box target = shape(median, COLOUR_TARGET, 0);
    cr_assert_float_eq(across(median, 6, target.left), 5, 0.05);
    cr_assert_float_eq(across(median, 6, target.right), 8, 0.05);
}

Test(chart_geometry, lines_put_dots_bands_and_targets_at_their_values) {
    ResultsHeader header = HEADER({"health", 3, (double[]){100, 200, 500}});
    const ChartSet *set = draw_with(&header, fill_spread, &WITH_TARGET);
    const Chart *mean = chart_named(set, "kill_time"), *median = chart_named(set, "target_p50_rounds");
    Box middle = shape(mean, palette_series(0), 1), band = shape(mean, palette_series(0), 3);
    cr_assert_float_eq(upward(mean, "0", "10", (middle.top + middle.bottom) / 2), 7, 0.05);
    cr_assert_float_eq(((middle.left + middle.right) / 2 - band.left) / (band.right - band.left), 0.25,
                       0.005);
    cr_assert_float_eq(upward(mean, "0", "10", band.bottom), 3, 0.05);
    cr_assert_float_eq(upward(mean, "0", "10", band.top), 12, 0.05);
    Box target = shape(median, COLOUR_TARGET, 0);
    cr_assert_float_eq(upward(median, "0", "10", target.bottom), 5, 0.05);
    cr_assert_float_eq(upward(median, "0", "10", target.top), 8, 0.05);
    cr_assert_null(find_word(median, "14"), "the scale runs far past all that it shows");
}

static void fill_most_in_round_three(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, 3 + (int)position[0], 0.6);
}

Test(chart_geometry, shares_are_of_all_trials_survivors_included) {
    ResultsHeader header = HEADER({0});
    const ChartSet *set = draw(&header, fill_most_in_round_three);
    const Chart *dead = chart_named(set, "dead_by_round"), *condition = chart_named(set, "condition");
    Box dot = shape(dead, palette_series(0), 0), out = shape(condition, COLOUR_NEVER, 0);
    cr_assert_float_eq(across(dead, 4, (dot.left + dot.right) / 2), 3, 0.05);
    cr_assert_float_eq(upward(dead, "0%", "100%", (dot.top + dot.bottom) / 2), 60, 0.5);
    cr_assert_float_eq(upward(condition, "0%", "100%", out.top), 60, 0.5);
    const Chart *bars = chart_named(set, "kill_time_distribution");
    Box bar = shape(bars, palette_series(0), 0);
    cr_assert_float_eq(upward(bars, "0%", "20%", bar.top), 60, 0.5);
    cr_assert_float_eq((bar.left + bar.right) / 2, word(bars, "3")->x, 1);
}
