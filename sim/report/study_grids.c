#include "report/study_grids.h"

#include "plot/study_figures.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Study *study;
    Arena *arena;
    const PlainTable *table;
    StudyGrid *grid;
    const char **next;
} Filler;

static void put(Filler *filler, const char *field) {
    *filler->next++ = arena_printf(filler->arena, "%s", field);
}

static void begin(Filler *filler, StudyGrid grid, const char *const *headings) {
    while (headings[grid.columns]) grid.columns++;
    grid.id = filler->table->name;
    filler->next = grid.fields =
        arena_alloc(filler->arena, (grid.rows + 1) * grid.columns, sizeof *grid.fields);
    *filler->grid = grid;
    for (size_t i = 0; i < grid.columns; i++) put(filler, headings[i]);
}

static const char *text_at(const Filler *filler, const char *column, size_t row) {
    return plain_table_texts(filler->table, column)[row];
}

static double number_at(const Filler *filler, const char *column, size_t row) {
    return plain_table_numbers(filler->table, column)[row];
}

typedef NumberText Wording(const Study *study, double value);

/* The figure, and its interval or else `in_its_place`. */
static void put_figure(Filler *filler, const char *column, size_t row, Wording *wording,
                       const char *in_its_place) {
    FigureColumns figures = figure_columns_find(filler->table, column);
    put(filler, wording(filler->study, figures.values[row]).text);
    put(filler, in_its_place
                    ? in_its_place
                    : arena_printf(filler->arena, "%s to %s", wording(filler->study, figures.lows[row]).text,
                                   wording(filler->study, figures.highs[row]).text));
}

const char *study_summary(const Study *study) {
    const PlainTable *findings = study_table(study, "findings");
    return findings->row_count ? plain_table_texts(findings, "text")[0] : "";
}

static const char *gain_words(const Filler *filler) {
    return arena_printf(filler->arena, "the %s in %s", filler->study->minimizes ? "fall" : "rise",
                        study_unit(filler->study, filler->arena));
}

static void fill_builds(Filler *filler) {
    const Study *study = filler->study;
    size_t rows = filler->table->row_count;
    begin(filler,
          (StudyGrid){.title = "Ranking", .about = study_summary(study), .rows = rows, .text_columns = 1},
          (const char *const[]){"build", "points", study->metric, "95% interval", NULL});
    for (size_t row = 0; row < rows; row++) {
        put(filler, text_at(filler, "build", row));
        put(filler, number_exact(number_at(filler, "points", row)).text);
        put_figure(filler, study->metric, row, study_figure,
                   number_at(filler, "trials", row) == 0 ? "exact" : NULL);
    }
}

static void put_ranks(Filler *filler, const char *path) {
    const PlainTable *ranks = study_table(filler->study, "ranks");
    const char **paths = plain_table_texts(ranks, "path");
    Text line = {0};
    for (size_t row = 0; row < ranks->row_count; row++)
        if (strcmp(paths[row], path) == 0)
            text_printf(&line, "%s%g: %s", line.length ? ", " : "", plain_table_numbers(ranks, "rank")[row],
                        study_change(filler->study, plain_table_numbers(ranks, "worth")[row]).text);
    put(filler, text_string(&line));
    text_free(&line);
}

static void fill_feats(Filler *filler) {
    const PlainTable *builds = &filler->study->tables[0];
    const double *is_good = plain_table_numbers(builds, "good");
    double good = 0;
    for (size_t row = 0; row < builds->row_count; row++) good += is_good[row];
    const char *about = arena_printf(filler->arena, "What a point is worth: %s", gain_words(filler));
    begin(filler,
          (StudyGrid){.title = "Feats", .about = about, .rows = filler->table->row_count, .text_columns = 2},
          (const char *const[]){"feat", "rank by rank", "all ranks", "95% interval", "good builds", NULL});
    for (size_t row = 0; row < filler->table->row_count; row++) {
        put(filler, study_feat_label(filler->study, row, filler->arena));
        put_ranks(filler, text_at(filler, "path", row));
        put_figure(filler, "worth", row, study_change, NULL);
        put(filler, arena_printf(filler->arena, "%.0f of %.0f", number_at(filler, "good_builds", row), good));
    }
}

static void fill_pairs(Filler *filler) {
    const char *about = arena_printf(
        filler->arena, "What two feats at their highest ranks give beyond the sum of each alone: %s",
        gain_words(filler));
    begin(filler,
          (StudyGrid){.title = "Pairs", .about = about, .rows = filler->table->row_count, .text_columns = 2},
          (const char *const[]){"feat", "with", "extra", "95% interval", NULL});
    for (size_t row = 0; row < filler->table->row_count; row++) {
        put(filler, study_feat_name(filler->study, text_at(filler, "path", row)));
        put(filler, study_feat_name(filler->study, text_at(filler, "other_path", row)));
        put_figure(filler, "extra", row, study_change, NULL);
    }
}

static void fill_cells(Filler *filler) {
    const Study *study = filler->study;
    const char *about =
        arena_printf(filler->arena, "The cells in which another build clearly beats the best. Its gain is %s",
                     gain_words(filler));
    begin(filler,
          (StudyGrid){.title = "Where the best changes",
                      .about = about,
                      .rows = filler->table->row_count,
                      .text_columns = 2},
          (const char *const[]){"cell", "best build there", study->metric, "overall best", "gain",
                                "95% interval", NULL});
    for (size_t row = 0; row < filler->table->row_count; row++) {
        put(filler, text_at(filler, "cell", row));
        put(filler, text_at(filler, "build", row));
        put(filler, study_figure(study, number_at(filler, study->metric, row)).text);
        put(filler, study_figure(study, number_at(filler, "overall_best", row)).text);
        put_figure(filler, "gain", row, study_change, NULL);
    }
}

static void fill_weights(Filler *filler) {
    const Study *study = filler->study;
    Arena *arena = filler->arena;
    const char *about = arena_printf(arena, "What one step does to %s", study_unit(study, arena));
    begin(
        filler,
        (StudyGrid){.title = "Weights", .about = about, .rows = filler->table->row_count, .text_columns = 1},
        (const char *const[]){"number", "value", "step", "change", "95% interval", NULL});
    for (size_t row = 0; row < filler->table->row_count; row++) {
        const char *written = text_at(filler, "written", row);
        put(filler,
            arena_printf(arena, "%s%s%s", text_at(filler, "path", row), *written ? ": " : "", written));
        put(filler, study_weight_value(study, row, arena));
        put(filler, study_weight_step(study, row, arena));
        put_figure(filler, "change", row, study_change,
                   number_at(filler, "inert", row) != 0      ? "the same fight"
                   : isnan(number_at(filler, "change", row)) ? "never ends"
                   : number_at(filler, "change_lo", row) == number_at(filler, "change_hi", row) ? "exact"
                                                                                                : NULL);
    }
}

size_t study_grids(const Study *study, Arena *arena, StudyGrid grids[MOST_STUDY_GRIDS]) {
    static const struct {
        const char *table;
        void (*fill)(Filler *filler);
    } KINDS[] = {{"builds", fill_builds},
                 {"feats", fill_feats},
                 {"pairs", fill_pairs},
                 {"cells", fill_cells},
                 {"weights", fill_weights}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const PlainTable *table = study_table(study, KINDS[i].table);
        if (table && table->row_count)
            KINDS[i].fill(&(Filler){.study = study, .arena = arena, .table = table, .grid = &grids[count++]});
    }
    return count;
}
