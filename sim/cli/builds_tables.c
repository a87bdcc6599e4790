#include "cli/builds_findings.h"

const char *builds_name(const StudyJob *job, const Loadout *build) {
    Text text = {0};
    loadout_write(job->scenario->builds, build, &text);
    const char *name = arena_text(job->arena, text.data, text.length);
    text_free(&text);
    return name;
}

static void put_figure(FigureColumns columns, size_t row, Figure95 figure) {
    columns.values[row] = figure.value;
    columns.lows[row] = figure.interval.lo;
    columns.highs[row] = figure.interval.hi;
}

static PlainTable table_of_builds(const StudyJob *job, const Ranking *ranking) {
    const BuildQuestion *question = job->scenario->builds;
    Arena *arena = job->arena;
    PlainTable table = plain_table_create(arena, "builds", ranking->count, question->choice_count + 7);
    for (size_t i = 0; i < question->choice_count; i++) {
        const Axis *axis = &question->choices[i].axis;
        double *numbers = axis->numbers ? plain_table_add_numbers(&table, arena, axis->path) : NULL;
        const char **texts = numbers ? NULL : plain_table_add_texts(&table, arena, axis->path);
        for (size_t row = 0; row < ranking->count; row++) {
            Candidate candidate = ranking->standings[row].build->candidates[i];
            if (numbers) numbers[row] = axis->numbers[candidate];
            if (texts) texts[row] = axis->texts[candidate];
        }
    }
    double *points = plain_table_add_numbers(&table, arena, "points");
    FigureColumns figures = figure_columns_add(&table, arena, job->study.metric);
    double *trials = plain_table_add_numbers(&table, arena, "trials");
    const char **names = plain_table_add_texts(&table, arena, "build");
    double *good = plain_table_add_numbers(&table, arena, "good");
    for (size_t row = 0; row < ranking->count; row++) {
        const Standing *standing = &ranking->standings[row];
        points[row] = standing->build->points;
        put_figure(figures, row, standing->figure);
        trials[row] = standing->measure.is_exact ? 0 : standing->measure.trials;
        names[row] = builds_name(job, standing->build);
        good[row] = row < ranking->good_count;
    }
    return table;
}

static PlainTable table_of_feats(const StudyJob *job, const Ranking *ranking) {
    static const char *const VERDICTS[] = {
        [FEAT_FAIR] = "", [FEAT_TRAP] = "trap", [FEAT_TOO_STRONG] = "too strong"};
    Arena *arena = job->arena;
    PlainTable table = plain_table_create(arena, "feats", ranking->feat_count, 8);
    const char **paths = plain_table_add_texts(&table, arena, "path");
    const char **names = plain_table_add_texts(&table, arena, "name");
    double *points = plain_table_add_numbers(&table, arena, "points");
    FigureColumns worths = figure_columns_add(&table, arena, "worth");
    const char **verdicts = plain_table_add_texts(&table, arena, "verdict");
    double *holders = plain_table_add_numbers(&table, arena, "good_builds");
    for (size_t row = 0; row < ranking->feat_count; row++) {
        const FeatWorth *feat = &ranking->feats[row];
        paths[row] = job->scenario->builds->choices[feat->choice].axis.path;
        names[row] = choice_name(job->scenario->builds, feat->choice);
        points[row] = feat->points;
        put_figure(worths, row, feat->worth);
        verdicts[row] = VERDICTS[feat->verdict];
        holders[row] = (double)ranking_good_holders(ranking, feat->choice);
    }
    return table;
}

static PlainTable table_of_ranks(const StudyJob *job, const Ranking *ranking) {
    Arena *arena = job->arena;
    PlainTable table = plain_table_create(arena, "ranks", ranking->rank_count, 6);
    const char **paths = plain_table_add_texts(&table, arena, "path");
    double *ranks = plain_table_add_numbers(&table, arena, "rank");
    double *points = plain_table_add_numbers(&table, arena, "points");
    FigureColumns worths = figure_columns_add(&table, arena, "worth");
    for (size_t row = 0; row < ranking->rank_count; row++) {
        const RankWorth *rank = &ranking->ranks[row];
        const Choice *choice = &job->scenario->builds->choices[rank->choice];
        paths[row] = choice->axis.path;
        ranks[row] = choice_rank(choice, rank->candidate);
        points[row] = rank->points;
        put_figure(worths, row, rank->worth);
    }
    return table;
}

static PlainTable table_of_pairs(const StudyJob *job, const Ranking *ranking) {
    Arena *arena = job->arena;
    PlainTable table = plain_table_create(arena, "pairs", ranking->synergy_count, 5);
    const char **paths = plain_table_add_texts(&table, arena, "path");
    const char **others = plain_table_add_texts(&table, arena, "other_path");
    FigureColumns extras = figure_columns_add(&table, arena, "extra");
    for (size_t row = 0; row < ranking->synergy_count; row++) {
        const Synergy *pair = &ranking->synergies[row];
        paths[row] = job->scenario->builds->choices[pair->choices[0]].axis.path;
        others[row] = job->scenario->builds->choices[pair->choices[1]].axis.path;
        put_figure(extras, row, pair->extra);
    }
    return table;
}

static PlainTable table_of_upsets(const StudyJob *job, const Ranking *ranking) {
    Arena *arena = job->arena;
    PlainTable table = plain_table_create(arena, "cells", ranking->upset_count, 7);
    const char **cells = plain_table_add_texts(&table, arena, "cell");
    const char **builds = plain_table_add_texts(&table, arena, "build");
    double *values = plain_table_add_numbers(&table, arena, job->study.metric);
    double *bests = plain_table_add_numbers(&table, arena, "overall_best");
    FigureColumns gains = figure_columns_add(&table, arena, "gain");
    for (size_t row = 0; row < ranking->upset_count; row++) {
        const Upset *upset = &ranking->upsets[row];
        Text cell = {0};
        sweep_describe_cell(&job->scenario->sweep, upset->cell, &cell);
        cells[row] = arena_text(arena, text_string(&cell), cell.length);
        text_free(&cell);
        builds[row] = builds_name(job, upset->build);
        values[row] = upset->value;
        bests[row] = upset->value_of_best;
        put_figure(gains, row, upset->gain);
    }
    return table;
}

void builds_add_tables(StudyJob *job, const Ranking *ranking) {
    Study *study = &job->study;
    study->is_searched = ranking->is_searched;
    const PlainTable tables[] = {table_of_builds(job, ranking), table_of_feats(job, ranking),
                                 table_of_ranks(job, ranking),  table_of_pairs(job, ranking),
                                 table_of_upsets(job, ranking), builds_findings(job, ranking)};
    for (size_t i = 0; i < COUNT_OF(tables); i++) study->tables[study->table_count++] = tables[i];
}
