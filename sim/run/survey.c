#include "run/survey.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>

enum { CELLS_AT_ONCE = 32 };

int survey_default_threads(void) {
    int threads = omp_get_max_threads();
    return threads < MAX_THREADS ? threads : MAX_THREADS;
}

typedef struct {
    const Scenario *scenario;
    atomic_uint_fast64_t next_cell, end; /* `end` comes down to the lowest failing cell */
    SweepBounds bounds;
    Error *error;
} Survey;

static void note_failure(Survey *survey, uint64_t cell, const Error *error) {
#pragma omp critical(survey)
    if (cell < survey->end) {
        survey->end = cell;
        *survey->error = *error;
    }
}

static void survey_as_thread(Survey *survey) {
    CellCompiler *compiler = cell_compiler_create(survey->scenario);
    Arena arena = {0};
    SweepBounds bounds = {0};
    Error error;
    for (uint64_t first; (first = atomic_fetch_add(&survey->next_cell, CELLS_AT_ONCE)) < survey->end;) {
        for (uint64_t index = first; index < first + CELLS_AT_ONCE && index < survey->end; index++) {
            Cell cell;
            arena_reset(&arena);
            if (cell_compile(compiler, index, &arena, &cell, &error))
                bounds_include_cell(&bounds, &cell);
            else
                note_failure(survey, index, &error);
        }
    }
#pragma omp critical(survey)
    bounds_merge(&survey->bounds, &bounds);
    arena_free(&arena);
    cell_compiler_free(compiler);
}

bool survey_cells(const Scenario *scenario, int threads, SweepBounds *bounds, Error *error) {
    const Sweep *sweep = &scenario->sweep;
    Survey survey = {.scenario = scenario, .end = sweep->cell_count, .error = error};
#pragma omp parallel num_threads(threads) if (sweep->cell_count > CELLS_AT_ONCE)
    survey_as_thread(&survey);
    *bounds = survey.bounds;
    return survey.end == sweep->cell_count;
}

TallyLayout survey_layout(const Scenario *scenario, const SweepBounds *bounds) {
    return tally_layout(bounds, scenario->record, scenario->is_duel, scenario->layer_count,
                        scenario->condition_count);
}

NumberText duration_text(double seconds) {
    NumberText out;
    double minutes = round(seconds / 60);
    if (seconds < 9.95)
        snprintf(out.text, sizeof out.text, "%.1f s", fmax(seconds, 0.1));
    else if (seconds < 119.5)
        snprintf(out.text, sizeof out.text, "%.0f s", seconds);
    else if (minutes < 60)
        snprintf(out.text, sizeof out.text, "%.0f min", minutes);
    else if (minutes < 48 * 60)
        snprintf(out.text, sizeof out.text, "%.0f h %.0f min", floor(minutes / 60), fmod(minutes, 60));
    else
        snprintf(out.text, sizeof out.text, "%.6g days", round(minutes / (24 * 60)));
    return out;
}

NumberText size_text(double bytes) {
    static const char *const UNITS[] = {"kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (bytes /= 1000; bytes >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++) bytes /= 1000;
    NumberText out;
    snprintf(out.text, sizeof out.text, "%.*f %s", bytes < 9.95, bytes, UNITS[unit]);
    return out;
}
