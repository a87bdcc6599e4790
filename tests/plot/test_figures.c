/* That charts show the right figures in the right places, and own up to what they lack. */
#include "plot/support_charts.h"

#include "plot/lettering.h"
#include "plot/palette.h"

#include <math.h>
#include <string.h>

TestSuite(chart_figures, .timeout = 300);

static void assert_in_cell(const Chart *map, const char *figure, const char *row, const char *column) {
    cr_assert_float_eq(word(map, figure)->y, word(map, row)->y, 2, "%s is not in row %s", figure, row);
    cr_assert_float_eq(word(map, figure)->x, word(map, column)->x, 2, "%s is not in column %s", figure,
                       column);
}

static void fill_by_row_and_column(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, (int)(10 * position[0] + position[1] + 1), 1);
}

Test(chart_figures, a_heat_map_prints_each_figure_in_its_cell_with_amounts_rising) {
    ResultsHeader header = HEADER(NAMED_AXIS("armor", "cloth", "mail"), {"dr", 3, (double[]){300, 100, 200}});
    const Chart *map = chart_named(draw(&header, fill_by_row_and_column), "kill_time_map");
    assert_in_cell(map, "1.0", "cloth", "300");
    assert_in_cell(map, "2.0", "cloth", "100");
    assert_in_cell(map, "13.0", "mail", "200");
    cr_assert(word(map, "100")->x < word(map, "200")->x && word(map, "200")->x < word(map, "300")->x);
}

Test(chart_figures, histograms_and_the_ledger_show_shares) {
    ResultsHeader header = HEADER({0});
    const ChartSet *set = draw(&header, fill_rising);
    const Chart *hits = chart_named(set, "hit_damage"), *ledger = chart_named(set, "damage_by_layer");
    cr_assert_float_eq(word(hits, "30%")->x, word(hits, "2")->x, 1);
    cr_assert_float_eq(word(hits, "70%")->x, word(hits, "5")->x, 1);
    /* 10, 24 and 6 of 40 points */
    cr_assert_float_eq(word(ledger, "10.0 points")->y, word(ledger, "plate")->y, 1);
    cr_assert_float_eq(word(ledger, "60%")->y, word(ledger, "life")->y, 1);
    cr_assert_float_eq(word(ledger, "15%")->y, word(ledger, "overkill")->y, 1);
    cr_assert_null(find_word(ledger, "ignored"));
    assert_contains(chart_text(chart_named(set, "condition")), "fine out ");
}

static void fill_amplified(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_rising(header, position, cell);
    cell->arrays[ARRAY_LEDGER][1] = -12.0 * TRIALS;
    cell->arrays[ARRAY_LEDGER][2] = 46.0 * TRIALS;
}

Test(chart_figures, a_layer_that_adds_damage_lies_left_of_zero) {
    ResultsHeader header = HEADER(range_axis("rank", 0, 2));
    const Chart *ledger = chart_named(draw(&header, fill_amplified), "damage_by_layer");
    cr_assert_lt(word(ledger, "-30%")->x, word(ledger, "0%")->x);
    cr_assert_gt(word(ledger, "115%")->x, word(ledger, "0%")->x);
}

/* By the first axis: all die, a quarter outlast, none die, pending. */
static void fill_troubled(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, position[0] == 3 ? 0 : 7, position[0] == 0 ? 1 : position[0] == 1 ? 0.75 : 0);
}

Test(chart_figures, never_dies_and_pending_and_outlasting_are_told_apart) {
    ResultsHeader header = HEADER(NAMED_AXIS("armor", "none", "light", "heavy", "later"));
    const ChartSet *set = draw(&header, fill_troubled);
    const Chart *rows = chart_named(set, "kill_time");
    cr_assert_float_eq(word(rows, "never dies")->y, word(rows, "heavy")->y, 1);
    cr_assert_float_eq(word(rows, "pending")->y, word(rows, "later")->y, 1);
    cr_assert_float_eq(word(rows, "7 or more")->y, word(rows, "light")->y, 1);
    assert_contains(chart_text(rows),
                    "in 1 of these cells 25% of the trials outlast max_rounds. The mean leaves them out");
    word(chart_named(set, "kill_time_distribution"), "never dies in 20 rounds");
    word(chart_named(set, "dead_by_round"), "heavy: never dies");
    word(chart_named(set, "dead_by_round"), "later: pending");
    word(chart_named(set, "kill_chance"), "light");
    for (size_t i = 0; i < set->count; i++)
        assert_contains(chart_text(&set->charts[i]), "1 of 4 cells pending");
    assert_tidy(set);

    header = HEADER(header.sweep.axes[0], range_axis("rank", 0, 3));
    set = draw(&header, fill_troubled);
    const Chart *map = chart_named(set, "kill_time_map");
    assert_in_cell(map, "7.0*", "light", "2");
    assert_in_cell(map, "never dies", "heavy", "2");
    assert_contains(chart_text(chart_named(set, "kill_time")), "some outlast max_rounds never dies pending");
    assert_tidy(set);
}

Test(chart_figures, a_finished_sweep_of_kills_carries_no_warning) {
    ResultsHeader header = HEADER(range_axis("rank", 0, 3), range_axis("dr", 0, 2));
    const ChartSet *set = draw(&header, fill_rising);
    for (size_t i = 0; i < set->count; i++) {
        const char *text = chart_text(&set->charts[i]);
        cr_assert(!strstr(text, "outlast") && !strstr(text, "never") && !strstr(text, "pending"), "%s", text);
    }
}

static void fill_nothing(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, (int)position[MAX_AXES - 1], 0);
}

static void fill_stalemate(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, 1 + (int)position[0], 0);
}

Test(chart_figures, results_with_no_figure_at_all_still_draw) {
    ResultsHeader headers[] = {HEADER({0}), HEADER(range_axis("rank", 0, 3), range_axis("dr", 0, 2))};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const ChartSet *set = draw(&headers[i], fill_nothing);
        word(&set->charts[0], "pending");
        assert_tidy(set);
        set = draw(&headers[i], fill_stalemate);
        assert_contains(chart_text(&set->charts[0]), "never dies");
        assert_tidy(set);
    }
}

static void fill_first_rank(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    fill_kills(header, cell, position[0] == 0 ? 9 : 0, 1);
}

Test(chart_figures, an_early_look_holds_axes_where_there_is_data) {
    ResultsHeader header = HEADER(range_axis("rank", 0, 9), NAMED_AXIS("armor", "none", "light", "heavy"));
    const Chart *chart = chart_named(draw(&header, fill_first_rank), "kill_time_distribution");
    cr_assert_str_eq(chart->left_out, "Only for rank 0 (of 9 values).");
    word(chart, "mean 9.0 rounds");
}

Test(chart_figures, a_ruleset_may_read_in_seconds) {
    ResultsHeader header = HEADER(NAMED_AXIS("gun", "fast", "slow"));
    header.reads_in_seconds = true;
    const ChartSet *set = draw(&header, fill_rising); /* rounds 2 and 3, of half a second */
    const Chart *rows = chart_named(set, "kill_time");
    word(rows, "Mean seconds");
    cr_assert_float_eq(word(rows, "1.0")->y, word(rows, "slow")->y, 1);
    word(chart_named(set, "kill_time_distribution"), "mean 0.5 seconds");
    word(chart_named(set, "dead_by_round"), "Seconds from the first shot");
}

static void fill_round_robin(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    static const double WINS[3][3] = {{0.5, 0.3, 0.1}, {0.7, 0.5, 0.62}, {0.9, 0.38, 0.5}};
    fill_wins(header, cell, WINS[position[1]][position[0]]);
}

Test(chart_figures, a_round_robin_gets_a_matrix_and_a_ranking_without_mirror_matches) {
    ResultsHeader header =
        HEADER(NAMED_AXIS("defender", "ann", "bo", "cy"), NAMED_AXIS("attacker", "ann", "bo", "cy"));
    header.is_duel = true;
    const ChartSet *set = draw(&header, fill_round_robin);
    const Chart *map = chart_named(set, "win_rate_map"), *ranking = chart_named(set, "ranking");
    cr_assert(word(map, "attacker")->is_turned);
    cr_assert_float_eq(word(map, "90%")->x, word(map, "ann")->x, 1);
    cr_assert_gt(word(map, "90%")->y, word(map, "70%")->y);
    /* (70 + 62) / 2, (90 + 38) / 2 and (30 + 10) / 2 */
    assert_contains(chart_text(ranking), "bo cy ann ");
    assert_contains(chart_text(ranking), "66% 64.0 to 68.0% 64% 62.0 to 66.0% 20% 18.0 to 22.0% ");
    assert_tidy(set);
}

Test(chart_figures, the_diverging_scale_is_palest_at_an_even_match) {
    Colour even = palette_diverging(0.5);
    for (int step = 0; step <= 20; step++) {
        Colour colour = palette_diverging(step / 20.0);
        if (step != 10) cr_assert_lt(colour >> 8 & 0xFF, even >> 8 & 0xFF);
        if (step != 10) cr_assert_eq(colour >> 16 > (colour & 0xFF), step < 10, "red below, blue above");
    }
}

static void fill_party(const ResultsHeader *header, const size_t *position, CellResult *cell) {
    static const double BUILDS[] = {0, 0, 1, NAN}, FALLS[] = {650, 200, 800, NAN};
    static const double LOSSES[] = {350, 450, 200, 200, 800, NAN};
    fill_wins(header, cell, 0.8 - 0.1 * (double)position[0]);
    memcpy(cell->arrays[ARRAY_MEMBER_BUILD], BUILDS, sizeof BUILDS);
    memcpy(cell->arrays[ARRAY_MEMBER_FALLS], FALLS, sizeof FALLS);
    memcpy(cell->arrays[ARRAY_LOSSES], LOSSES, sizeof LOSSES);
}

Test(chart_figures, a_squad_gets_its_losses_and_its_members) {
    ResultsHeader header = HEADER(range_axis("level", 1, 3));
    header.is_duel = header.has_squad_tables = true;
    header.member_count = 2;
    const ChartSet *set = draw(&header, fill_party);
    cr_assert_str_eq(set->charts[0].title, "Win rate by level");
    assert_contains(chart_text(chart_named(set, "losses")), "35% 45% 20% mean 0.85 of 2");
    cr_assert_null(find_word(chart_named(set, "losses"), "Defender's side"));
    const Chart *members = chart_named(set, "members");
    cr_assert_float_eq(word(members, "65%")->y, word(members, "hero (1)")->y, 1);
    cr_assert_float_eq(word(members, "80%")->y, word(members, "ogre (1)")->y, 1);
    assert_tidy(set);
}

Test(chart_figures, a_target_gets_a_chart_of_its_column_held_where_it_applies) {
    ResultsHeader header = HEADER(range_axis("rank", 0, 5), NAMED_AXIS("armor", "none", "light", "heavy"),
                                  NAMED_AXIS("race", "elf", "orc"), NAMED_AXIS("patch", "live", "proposed"));
    TargetBand bands[] = {{COLUMN_P50_ROUNDS, 4, 6, {[3] = (bool[]){false, true}}},
                          {COLUMN_P50_ROUNDS, 1, NAN, {[3] = (bool[]){true, false}}},
                          {COLUMN_MEAN_ROUNDS, NAN, 5.5}};
    const ChartSet *set = draw_with(&header, fill_rising, &(ChartOptions){CHART_SVG, bands, COUNT_OF(bands)});
    const Chart *median = chart_named(set, "target_p50_rounds");
    word(median, "target: 4 to 6, patch proposed");
    assert_contains(median->left_out, "Not among these cells is the target: at least 1, patch live.");
    assert_contains(median->left_out, "Only for patch proposed");
    word(chart_named(set, "kill_time"), "target: at most 5.5");
    word(chart_named(set, "kill_time_map"), "outside its target");
    assert_tidy(set);
}

Test(chart_figures, rounding_never_claims_a_certainty) {
    cr_assert_str_eq(lettering_percent(1).text, "100%");
    cr_assert_str_eq(lettering_percent(0.99999).text, ">99.9%");
    cr_assert_str_eq(lettering_percent(0.996).text, "99.6%");
    cr_assert_str_eq(lettering_percent(0.004).text, "0.4%");
    cr_assert_str_eq(lettering_percent(1e-12).text, "<0.1%");
    cr_assert_str_eq(lettering_percent(0).text, "0%");
    cr_assert_str_eq(lettering_figure(999999).text, "1M");
    cr_assert_str_eq(lettering_figure(1234567890).text, "1.23B");
}
