/* Which charts a results file gets, and their files. */
#include "plot/charts.h"

#include "base/files.h"
#include "plot/kinds.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void along_an_axis(Survey *survey, Figure *figure, Metric metric) {
    if (survey_is_scale(survey, survey->order[0]))
        chart_lines(survey, figure, &metric);
    else
        chart_rows(survey, figure, &metric);
}

/* A round robin with nothing else to run along is told better by its matrix. */
static bool has_trend(const Survey *survey) {
    return survey->varying > 0 && (survey->attackers == NO_AXIS || survey_is_scale(survey, survey->order[0]));
}

static void win_rate(Survey *survey, Figure *figure) {
    if (survey->header->is_duel && has_trend(survey))
        along_an_axis(survey, figure, metric_of(survey, COLUMN_WIN_PROBABILITY));
}

static void win_rate_map(Survey *survey, Figure *figure) {
    Metric metric = metric_of(survey, COLUMN_WIN_PROBABILITY);
    if (survey->header->is_duel) chart_map(survey, figure, &metric);
}

static void kill_time(Survey *survey, Figure *figure) {
    if (has_trend(survey)) along_an_axis(survey, figure, metric_of(survey, metric_time_column(survey)));
}

static void kill_time_map(Survey *survey, Figure *figure) {
    Metric metric = metric_of(survey, metric_time_column(survey));
    chart_map(survey, figure, &metric);
}

static void kill_chance(Survey *survey, Figure *figure) {
    if (!survey->header->is_duel && has_trend(survey) && survey->least_ended < 1 - VISIBLE_SHARE)
        along_an_axis(survey, figure, metric_of(survey, COLUMN_KILL_PROBABILITY));
}

static void each_axis(Survey *survey, Figure *figure) {
    Metric metric =
        metric_of(survey, survey->header->is_duel ? COLUMN_WIN_PROBABILITY : metric_time_column(survey));
    chart_each_axis(survey, figure, &metric);
}

/* The most telling first. Charts of targets come before them all. */
static const struct {
    const char *name;
    void (*draw)(Survey *survey, Figure *figure);
} KINDS[] = {
    {"win_rate", win_rate},
    {"win_rate_map", win_rate_map},
    {"ranking", chart_ranking},
    {"outcomes", chart_outcomes},
    {"losses", chart_losses},
    {"kill_time", kill_time},
    {"kill_time_map", kill_time_map},
    {"kill_chance", kill_chance},
    {"each_axis", each_axis},
    {"kill_time_distribution", chart_time_distribution},
    {"dead_by_round", chart_dead_by_round},
    {"members", chart_members},
    {"condition", chart_condition},
    {"damage_by_layer", chart_ledger},
    {"hit_damage", chart_hit_damage},
};

/* A place for each chart that there could be: a target chart for each column, then the kinds. */
enum { PLACES = COLUMN_COUNT + COUNT_OF(KINDS) };

static const char *place_name(Arena *arena, size_t place) {
    if (place >= COLUMN_COUNT) return KINDS[place - COLUMN_COUNT].name;
    return arena_printf(arena, "target_%s", column_name((Column)place));
}

/* Shows the cells that the column's first target is about. */
static void target(Survey *survey, Figure *figure, Column column) {
    const TargetBand *band = NULL;
    for (size_t i = survey->options->band_count; i-- > 0;)
        if (survey->options->bands[i].column == column) band = &survey->options->bands[i];
    if (!band) return;
    Survey focused = *survey;
    focused.focus = band;
    for (size_t axis = 0; axis < survey->sweep->axis_count; axis++) {
        const bool *covered = band->where[axis];
        for (size_t i = 0; covered && !covered[focused.held[axis]] && i < survey->sweep->axes[axis].count;
             i++)
            if (covered[i]) focused.held[axis] = i;
    }
    Metric metric = metric_of(survey, column);
    metric.title = figure_printf(figure, "%s against the target%s", metric.title, survey->varying ? "," : "");
    along_an_axis(&focused, figure, metric);
    survey->failed = focused.failed;
}

/* Gives false, with the figure freed, where there is no such chart. */
static bool lay_out(Survey *survey, size_t place, Glyphs *glyphs, Figure *figure) {
    *figure = (Figure){.canvas = {survey->options->format, glyphs},
                       .arena = survey->arena,
                       .scenario_title = survey->header->title};
    if (place < COLUMN_COUNT)
        target(survey, figure, (Column)place);
    else
        KINDS[place - COLUMN_COUNT].draw(survey, figure);
    if (!figure->title) {
        figure_free(figure);
        return false;
    }
    const char *progress =
        figure_printf(figure, "Unfinished run: %s of %s cells pending.", number_grouped(survey->pending).text,
                      number_grouped(survey->sweep->cell_count).text);
    figure_end(figure, survey->pending ? progress : "", survey->source);
    return true;
}

static bool render_all(Figure *figures, ChartSet *set, Error *error) {
    bool ok = true;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < set->count; i++) {
        Error own = {0};
        if (canvas_render(&figures[i].canvas, figures[i].title, &set->charts[i].image, &own)) continue;
#pragma omp critical(chart_error)
        {
            ok = false;
            *error = own;
        }
    }
    return ok;
}

bool charts_draw(Results *results, const ChartOptions *options, ChartSet *set, Error *error) {
    *set = (ChartSet){0};
    set->charts = arena_alloc(&set->arena, PLACES, sizeof *set->charts);
    Arena scratch = {0};
    Figure *figures = arena_alloc(&scratch, PLACES, sizeof *figures);
    Glyphs glyphs = {0};
    Survey survey;
    survey_begin(&survey, results, options, &scratch, error);
    for (size_t place = 0; place < PLACES && !survey.failed; place++) {
        Figure *figure = &figures[set->count];
        if (!lay_out(&survey, place, &glyphs, figure)) continue;
        const char *thinned = text_string(&figure->left_out);
        const char *left_out =
            figure_printf(figure, "%s%s%s", figure->scope, *figure->scope && *thinned ? " " : "", thinned);
        set->charts[set->count++] =
            (Chart){place_name(&set->arena, place), lettering_clean(&set->arena, figure->title),
                    lettering_clean(&set->arena, left_out)};
    }
    bool ok = !survey.failed && render_all(figures, set, error);
    for (size_t i = 0; i < set->count; i++) figure_free(&figures[i]);
    survey_free(&survey);
    glyphs_free(&glyphs);
    arena_free(&scratch);
    if (!ok) charts_free(set);
    return ok;
}

const char *chart_path(Arena *arena, const char *folder, const char *name, ChartFormat format) {
    size_t length = strlen(folder);
    return arena_printf(arena, "%s%s%s.%s", folder, length && folder[length - 1] != '/' ? "/" : "", name,
                        chart_format_ending(format));
}

bool charts_save(const ChartSet *set, ChartFormat format, const char *folder, Error *error) {
    Arena arena = {0};
    bool ok = true;
    for (size_t place = 0; ok && place < PLACES; place++) {
        const char *name = place_name(&arena, place), *path = chart_path(&arena, folder, name, format);
        const Text *image = NULL;
        for (size_t i = 0; i < set->count; i++)
            if (strcmp(set->charts[i].name, name) == 0) image = &set->charts[i].image;
        if (image)
            ok = file_write(path, image->data, image->length, error);
        else if (file_exists(path) && unlink(path) != 0)
            ok = error_failed(error, "cannot remove the outdated chart %s: %s", path, strerror(errno));
    }
    arena_free(&arena);
    return ok;
}

void charts_free(ChartSet *set) {
    for (size_t i = 0; i < set->count; i++) text_free(&set->charts[i].image);
    arena_free(&set->arena);
    *set = (ChartSet){0};
}
