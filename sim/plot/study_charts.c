#include "plot/study_charts.h"

#include "base/files.h"
#include "plot/spans.h"
#include "plot/study_figures.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 40 }; /* of a label, in bytes */

static SpanRow *rows_of(const Study *study, const PlainTable *table, const char *column, bool are_changes,
                        Arena *arena) {
    FigureColumns figures = figure_columns_find(table, column);
    SpanRow *rows = arena_alloc(arena, table->row_count, sizeof *rows);
    double scale = are_changes ? study_scale(study) : 1;
    for (size_t i = 0; i < table->row_count; i++) {
        double value = figures.values[i];
        NumberText figure = are_changes ? study_change(study, value) : study_figure(study, value);
        rows[i] = (SpanRow){.figure = arena_printf(arena, "%s", figure.text),
                            .value = scale * value,
                            .low = scale * figures.lows[i],
                            .high = scale * figures.highs[i],
                            .colour = palette_amount(0.45)};
    }
    return rows;
}

/* Breaks a long name after a comma and its space. False if two lines cannot hold it. */
static bool fit_name(const char *name, SpanRow *row, Arena *arena) {
    size_t length = strlen(name), end = LONGEST_LINE;
    row->label = name;
    if (length <= LONGEST_LINE) return true;
    while (end > 0 && strncmp(name + end, ", ", 2) != 0) end--;
    if (end == 0 || length - end > LONGEST_LINE) return false;
    row->label = arena_text(arena, name, end + 1);
    row->second_line = name + end + 2;
    return true;
}

/* Where a label would cut a name short, all stand above their rows. */
static void name_rows(const char *const *names, SpanRow *rows, size_t count, Arena *arena) {
    bool all_fit = true;
    for (size_t i = 0; i < count && i < MOST_SPAN_ROWS; i++) all_fit &= fit_name(names[i], &rows[i], arena);
    for (size_t i = 0; !all_fit && i < count; i++) {
        rows[i].heading = names[i];
        rows[i].label = rows[i].second_line = "";
    }
}

static const char *gain_title(const Study *study, Arena *arena) {
    return arena_printf(arena, "%s in %s", study->minimizes ? "Fall" : "Rise", study_unit(study, arena));
}

static SpanChart chart_of_builds(const Study *study, const PlainTable *table, Arena *arena) {
    SpanRow *rows = rows_of(study, table, study->metric, false, arena);
    const double *good = plain_table_numbers(table, "good");
    for (size_t i = 0; i < table->row_count; i++)
        rows[i].colour = good[i] != 0 ? palette_series(0) : COLOUR_RULE;
    name_rows(plain_table_texts(table, "build"), rows, table->row_count, arena);
    return (SpanChart){
        .title = study->is_searched ? "The best builds that a search found" : "The best builds",
        .axis_title = study->metric,
        .key = arena_printf(arena, "Blue builds are within %s of the best. A line is a 95%% interval.",
                            study_margin(study)),
        .what = "build",
        .style = study->is_chance ? TICKS_PERCENT : TICKS_ANY,
        .rows = rows,
        .count = table->row_count};
}

static SpanRow *rows_of_ranks(const Study *study, const SpanRow *feats, size_t feat_count, Arena *arena) {
    const PlainTable *table = study_table(study, "ranks");
    const char **paths = plain_table_texts(table, "path");
    const char **feat_paths = plain_table_texts(study_table(study, "feats"), "path");
    SpanRow *rows = rows_of(study, table, "worth", true, arena);
    for (size_t i = 0; i < table->row_count; i++) {
        rows[i].label = arena_printf(arena, "rank %g", plain_table_numbers(table, "rank")[i]);
        for (size_t feat = 0; feat < feat_count; feat++) {
            if (strcmp(feat_paths[feat], paths[i]) != 0) continue;
            rows[i].colour = feats[feat].colour;
            if (i == 0 || strcmp(paths[i - 1], paths[i]) != 0) rows[i].heading = feats[feat].label;
        }
    }
    return rows;
}

/* With many ranks, each feat is one row, so that the traps at the bottom stay on the page. */
static SpanChart chart_of_worth(const Study *study, const PlainTable *table, Arena *arena) {
    SpanRow *rows = rows_of(study, table, "worth", true, arena);
    size_t count = table->row_count, rank_count = study_table(study, "ranks")->row_count;
    for (size_t i = 0; i < count; i++) {
        rows[i].label = study_feat_label(study, i, arena);
        if (*plain_table_texts(table, "verdict")[i]) rows[i].colour = palette_diverging(0.2);
    }
    bool shows_ranks = rank_count <= MOST_SPAN_ROWS;
    return (SpanChart){
        .title = "What a point in each feat is worth",
        .axis_title = gain_title(study, arena),
        .key = "Each is a mean over builds from all through the ranking. A line is a 95% interval.",
        .what = "feat",
        .has_bars = true,
        .rows = shows_ranks ? rows_of_ranks(study, rows, count, arena) : rows,
        .count = shows_ranks ? rank_count : count};
}

static SpanChart chart_of_pairs(const Study *study, const PlainTable *table, Arena *arena) {
    SpanRow *rows = rows_of(study, table, "extra", true, arena);
    const char **paths = plain_table_texts(table, "path"), **others = plain_table_texts(table, "other_path");
    for (size_t i = 0; i < table->row_count; i++)
        rows[i].label = arena_printf(arena, "%s and %s", study_feat_name(study, paths[i]),
                                     study_feat_name(study, others[i]));
    return (SpanChart){.title = "Feats that are worth more together",
                       .axis_title = gain_title(study, arena),
                       .key =
                           "What both give at their highest ranks, beyond the sum of each alone. A line is a "
                           "95% interval.",
                       .what = "pair",
                       .has_bars = true,
                       .rows = rows,
                       .count = table->row_count};
}

static SpanChart chart_of_cells(const Study *study, const PlainTable *table, Arena *arena) {
    SpanRow *rows = rows_of(study, table, "gain", true, arena);
    const char **cells = plain_table_texts(table, "cell"), **builds = plain_table_texts(table, "build");
    for (size_t i = 0; i < table->row_count; i++) {
        rows[i].heading = cells[i];
        fit_name(builds[i], &rows[i], arena);
    }
    return (SpanChart){
        .title = "Where the best build changes",
        .axis_title = gain_title(study, arena),
        .key = "What each cell's own best build gains on the overall best. A line is a 95% interval.",
        .what = "cell",
        .has_bars = true,
        .rows = rows,
        .count = table->row_count};
}

static SpanChart chart_of_weights(const Study *study, const PlainTable *table, Arena *arena) {
    SpanRow *rows = rows_of(study, table, "change", true, arena);
    const char **paths = plain_table_texts(table, "path"), **written = plain_table_texts(table, "written");
    for (size_t i = 0; i < table->row_count; i++) {
        rows[i].label = arena_printf(arena, "%s %s", paths[i], study_weight_step(study, i, arena));
        if (*written[i]) rows[i].second_line = arena_printf(arena, "at %s", written[i]);
        rows[i].colour = palette_diverging((rows[i].value < 0) == (study->minimizes != 0) ? 0.8 : 0.2);
    }
    return (SpanChart){.title = "What one step of each number does",
                       .axis_title = arena_printf(arena, "Change in %s", study_unit(study, arena)),
                       .key = "Blue helps the attacker, and red the defender. A line is a 95% interval.",
                       .what = "number",
                       .has_bars = true,
                       .rows = rows,
                       .count = study_count_moving(study)};
}

static const struct {
    const char *name, *table;
    SpanChart (*plan)(const Study *study, const PlainTable *table, Arena *arena);
} KINDS[] = {{"builds", "builds", chart_of_builds},
             {"feat_worth", "feats", chart_of_worth},
             {"pairs", "pairs", chart_of_pairs},
             {"best_by_cell", "cells", chart_of_cells},
             {"weights", "weights", chart_of_weights}};

bool study_charts_draw(const Study *study, ChartFormat format, ChartSet *set, Error *error) {
    Arena *arena = &set->arena;
    set->charts = arena_alloc(arena, COUNT_OF(KINDS), sizeof *set->charts);
    set->is_partial = true; /* so that a run's charts in the same folder are left alone */
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const PlainTable *table = study_table(study, KINDS[i].table);
        SpanChart plan = table ? KINDS[i].plan(study, table, arena) : (SpanChart){0};
        if (plan.count == 0) continue;
        plan.scenario_title = study->title;
        plan.source = arena_printf(arena, "killtime %s, seed %" PRIu64, study->command, study->seed);
        Chart *chart = &set->charts[set->count++];
        chart->name = KINDS[i].name;
        if (!span_chart_draw(&plan, format, arena, chart, error)) return false;
    }
    return true;
}

bool study_charts_save(const ChartSet *set, ChartFormat format, const char *folder, Error *error) {
    Arena arena = {0};
    bool ok = charts_save(set, format, folder, error);
    for (size_t i = 0, next = 0; ok && i < COUNT_OF(KINDS); i++) {
        const char *path = chart_path(&arena, folder, KINDS[i].name, format);
        if (next < set->count && set->charts[next].name == KINDS[i].name)
            next++;
        else if (file_exists(path) && unlink(path) != 0)
            ok = error_failed(error, "cannot remove the outdated chart %s: %s", path, strerror(errno));
    }
    arena_free(&arena);
    return ok;
}
