#include "plot/metric.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Times spread over more than this ratio get a logarithmic scale, or the short ones could not be told apart.
 */
static const double WIDEST_LINEAR_RATIO = 30;

static const char TRIAL_SPREAD[] = "5th to 95th percentile", INTERVAL[] = "95% interval",
                  TOO_LATE[] = "past max_rounds";

static const Metric METRICS[COLUMN_COUNT] = {
    [COLUMN_KILL_PROBABILITY] = {"Chance of a kill", "Killed within max_rounds", NULL, INTERVAL, true},
    [COLUMN_WIN_PROBABILITY] = {"Win rate", "Attacker's win rate", NULL, INTERVAL, true, true},
    [COLUMN_LOSS_PROBABILITY] = {"Loss rate", "Attacker's loss rate", .is_percent = true},
    [COLUMN_DRAW_PROBABILITY] = {"Chance of a draw", "Fights in which both sides fall", .is_percent = true},
    [COLUMN_ENDED_PROBABILITY] = {"Chance that the fight ends", "Ended within max_rounds",
                                  .is_percent = true},
    [COLUMN_KNOCKOUT_PROBABILITY] = {"Chance of a knockout", "Ended by a knockout", .is_percent = true},
    [COLUMN_MEAN_ROUNDS_TO_WIN] = {"Time to win", "Mean rounds to win", "never wins"},
    [COLUMN_MEAN_ROUNDS] = {NULL, "Mean rounds", NULL, TRIAL_SPREAD, .is_mean_time = true},
    [COLUMN_MEAN_SECONDS] = {NULL, "Mean seconds", NULL, TRIAL_SPREAD, .is_mean_time = true},
    [COLUMN_SD_ROUNDS] = {"Spread of the rounds", "Standard deviation, in rounds"},
    [COLUMN_P05_ROUNDS] = {"Quick fights", "Rounds, 5th percentile", TOO_LATE},
    [COLUMN_P50_ROUNDS] = {"Median rounds", "Median rounds", TOO_LATE},
    [COLUMN_P95_ROUNDS] = {"Slow fights", "Rounds, 95th percentile", TOO_LATE},
    [COLUMN_MEAN_HIT_DAMAGE] = {"Damage per hit", "Mean points per landed hit", "no hit lands"},
    [COLUMN_MEAN_OVERKILL] = {"Overkill", "Mean points of overkill", "no kill"},
};

const char *metric_never(const Survey *survey) {
    return survey->header->is_duel ? "never ends" : "never dies";
}

Column metric_time_column(const Survey *survey) {
    return survey->header->reads_in_seconds ? COLUMN_MEAN_SECONDS : COLUMN_MEAN_ROUNDS;
}

Metric metric_of(const Survey *survey, Column column) {
    Metric metric = METRICS[column];
    metric.column = column;
    if (metric.is_mean_time) metric.title = survey->header->is_duel ? "Fight length" : "Kill time";
    if (!metric.title) metric.title = metric.unit = column_name(column);
    if (!metric.missing) metric.missing = metric_never(survey);
    return metric;
}

NumberText metric_text(const Metric *metric, double value) {
    if (metric->is_percent) return lettering_percent(value);
    return metric->missing == TOO_LATE ? number_exact(value) : lettering_figure(value);
}

static void read_spread(const Metric *metric, const CellResult *cell, Reading *reading) {
    if (metric->spread == INTERVAL) { /* a probability's bounds are the two columns after it */
        reading->low = cell->summary[metric->column + 1];
        reading->high = cell->summary[metric->column + 2];
    } else if (metric->spread == TRIAL_SPREAD) {
        reading->low = cell->summary[COLUMN_P05_ROUNDS];
        reading->high = cell->summary[COLUMN_P95_ROUNDS];
        if (metric->column == COLUMN_MEAN_SECONDS) {
            reading->low = (reading->low - 1) * cell->round_seconds;
            reading->high = (reading->high - 1) * cell->round_seconds;
        }
        if (!isnan(reading->low) && isnan(reading->high)) reading->high = INFINITY;
    }
}

Reading metric_read(Survey *survey, const Metric *metric, uint64_t index) {
    const CellResult *cell = survey_read(survey, index, NO_ARRAYS);
    Reading reading = {index, READING_PENDING, NAN, NAN, NAN};
    if (cell_is_pending(cell)) return reading;
    reading.outlasting = cell_outlasting(cell);
    reading.drawn = fmax(cell->summary[COLUMN_DRAW_PROBABILITY], 0);
    /* A stalemate's win rate of 0 would read as a rout. */
    bool is_stalemate = metric->is_contest && cell->summary[COLUMN_ENDED_PROBABILITY] == 0;
    reading.state = READING_MISSING;
    if (!isfinite(cell->summary[metric->column]) || is_stalemate) return reading;
    bool is_bent = metric->is_mean_time ? reading.outlasting > 0
                                        : metric->is_contest && reading.outlasting >= VISIBLE_SHARE;
    reading.state = is_bent ? READING_PARTIAL : READING_WHOLE;
    reading.value = cell->summary[metric->column];
    read_spread(metric, cell, &reading);
    return reading;
}

static int by_cell(const void *a, const void *b) {
    uint64_t x = (*(Reading *const *)a)->cell, y = (*(Reading *const *)b)->cell;
    return (x > y) - (x < y);
}

Reading *metric_read_view(Survey *survey, const Metric *metric, const View *view) {
    size_t count = view_size(view);
    Reading *readings = arena_alloc(survey->arena, count, sizeof *readings);
    Reading **in_file_order = memory_zeroed(count, sizeof *in_file_order);
    for (size_t slot = 0; slot < count; slot++) {
        readings[slot].cell = view_cell(survey, view, slot);
        in_file_order[slot] = &readings[slot];
    }
    qsort(in_file_order, count, sizeof *in_file_order, by_cell);
    for (size_t i = 0; i < count; i++)
        *in_file_order[i] = metric_read(survey, metric, in_file_order[i]->cell);
    free(in_file_order);
    return readings;
}

bool readings_have(const Reading *readings, size_t count, ReadingState state) {
    for (size_t i = 0; i < count; i++)
        if (readings[i].state == state) return true;
    return false;
}

static bool band_is_shown(const Survey *survey, const TargetBand *band, const Reading *readings,
                          size_t count) {
    for (size_t i = 0; i < count; i++)
        if (band_covers(band, survey->sweep, readings[i].cell)) return true;
    return false;
}

Scale readings_scale(const Survey *survey, const Metric *metric, const Reading *readings, size_t count,
                     int steps, double headroom) {
    if (metric->is_percent) return scale_rounded(0, 1, 4, TICKS_PERCENT);
    double least = NAN, most = NAN, low = NAN, high = NAN;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, readings[i].value);
        most = fmax(most, readings[i].value);
        low = fmin(low, readings[i].low);
        if (isfinite(readings[i].high)) high = fmax(high, readings[i].high);
    }
    bool is_wide = most > WIDEST_LINEAR_RATIO * least && fmin(low, least) > 0;
    if (!is_wide && high > headroom * most) high = headroom * most;
    for (size_t i = 0; i < survey->options->band_count; i++) {
        const TargetBand *band = &survey->options->bands[i];
        if (band->column != metric->column || !band_is_shown(survey, band, readings, count)) continue;
        high = fmax(high, 1.05 * fmax(band->min, band->max));
        if (band->min > 0) low = fmin(low, band->min);
        if (band->max > 0) low = fmin(low, band->max);
    }
    low = fmin(low, least);
    high = fmax(high, most);
    if (is_wide) return scale_log(low, high);
    return scale_rounded(0, 1.02 * high, steps, high >= 3 ? TICKS_WHOLE : TICKS_ANY);
}

const char *metric_axis_title(Figure *figure, const Metric *metric, const Scale *scale) {
    return figure_printf(figure, "%s%s", metric->unit, scale->is_log ? " (log scale)" : "");
}

void readings_note(Figure *figure, const Metric *metric, const Reading *readings, size_t count) {
    size_t partial = 0;
    double outlasting = 0, drawn = 0;
    for (size_t i = 0; i < count; i++) {
        drawn = fmax(drawn, readings[i].drawn);
        if (readings[i].state != READING_PARTIAL) continue;
        partial++;
        outlasting = fmax(outlasting, readings[i].outlasting);
    }
    if (partial) {
        const char *where =
            count == 1 ? "" : figure_printf(figure, " in %s of these cells", number_grouped(partial).text);
        figure_note(&figure->warning,
                    figure_printf(figure, "Warning:%s %s%s of the trials outlast max_rounds. %s", where,
                                  partial > 1 ? "up to " : "",
                                  outlasting > 0.9995 ? "nearly all" : lettering_percent(outlasting).text,
                                  metric->is_contest ? "They count as not won."
                                                     : "The mean leaves them out, so it is too low."));
    }
    if (metric->is_contest && drawn >= VISIBLE_SHARE)
        figure_note(&figure->key, figure_printf(figure, "Draws (up to %s) count as not won.",
                                                lettering_percent(drawn).text));
    if ((metric->is_mean_time || metric->is_contest) && readings_have(readings, count, READING_MISSING))
        figure_note(&figure->key,
                    figure_printf(figure, "“%s”: no trial ended within max_rounds.", metric->missing));
    if (metric->column == COLUMN_MEAN_SECONDS)
        figure_note(&figure->key, "Seconds count from the first shot.");
}

static const char *bound_text(Figure *figure, const Metric *metric, double bound) {
    return figure_printf(figure, "%.10g%s", metric->is_percent ? 100 * bound : bound,
                         metric->is_percent ? "%" : "");
}

static void describe_covered(const Axis *axis, const bool *covered, Text *out) {
    enum { MOST_NAMED = 3 };
    size_t count = 0;
    for (size_t i = 0; i < axis->count; i++) count += covered[i];
    if (count == axis->count) return;
    if (count > MOST_NAMED) {
        text_printf(out, ", %zu values of %s", count, axis->path);
        return;
    }
    text_printf(out, ", %s ", axis->path);
    for (size_t i = 0; i < axis->count; i++) {
        if (!covered[i]) continue;
        axis_describe_value(axis, i, out);
        if (--count) text_add(out, " or ");
    }
}

static const char *describe_band(Figure *figure, const Survey *survey, const Metric *metric,
                                 const TargetBand *band) {
    const char *min = bound_text(figure, metric, band->min), *max = bound_text(figure, metric, band->max);
    Text text = {0};
    if (isnan(band->min) || isnan(band->max))
        text_printf(&text, "target: at %s %s", isnan(band->min) ? "most" : "least",
                    isnan(band->min) ? max : min);
    else
        text_printf(&text, "target: %s to %s", min, max);
    for (size_t axis = 0; axis < survey->sweep->axis_count; axis++) {
        if (band->where[axis]) describe_covered(&survey->sweep->axes[axis], band->where[axis], &text);
    }
    const char *description = arena_text(figure->arena, text.data, text.length);
    text_free(&text);
    return description;
}

void readings_legend_targets(Figure *figure, const Survey *survey, const Metric *metric,
                             const Reading *readings, size_t count, const Pick *series) {
    for (size_t i = 0; i < survey->options->band_count; i++) {
        const TargetBand *band = &survey->options->bands[i];
        if (band->column != metric->column) continue;
        const char *description = describe_band(figure, survey, metric, band);
        if (band_is_shown(survey, band, readings, count))
            figure_legend(figure, SYMBOL_TARGET, band_colour(band, series), description);
        else
            figure_note(&figure->left_out,
                        figure_printf(figure, "Not among these cells is the %s.", description));
    }
}
