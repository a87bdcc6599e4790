#include "builds/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Pairing splits a heat into blocks, which are slow to play unless each fills a batch. */
enum {
    LEAST_HEAT = 128,
    MOST_FIRST_HEAT = 2048,
    LEAST_PAIRED = 2048,
    LEAST_FOR_TWINS = 2048,
    HEATS_FOR_TWINS = 3,
    LEAST_KEPT = 4
};

/* In standard errors. The true best falls this far behind in about one heat of a thousand. */
static const double HOPELESS = 3.2;

static int compare_runners(const void *a, const void *b) {
    const Runner *left = a, *right = b;
    if (left->merit != right->merit) return left->merit > right->merit ? -1 : 1;
    if (left->build->points != right->build->points)
        return left->build->points < right->build->points ? -1 : 1;
    return left->deficit < right->deficit ? -1 : left->deficit > right->deficit;
}

static bool run_heat(Meter *meter, const Catalogue *catalogue, Runner *runners, size_t count, Order heat,
                     Error *error) {
    Arena arena = {0};
    Order *orders = arena_alloc(&arena, count, sizeof *orders);
    size_t ordered = 0;
    for (Runner *runner = runners; runner < runners + count; runner++) {
        if (runner->last.is_exact) continue;
        heat.variant = catalogue_variant(catalogue, runner->build, &arena);
        heat.measure = &runner->last;
        orders[ordered++] = heat;
    }
    bool ok = meter_take(meter, orders, ordered, error);
    arena_free(&arena);
    for (size_t i = 0; i < count; i++) {
        Runner *runner = &runners[i];
        double merit = goal_merit(meter->goal, runner->last.value);
        runner->trials += (double)heat.trials;
        runner->heats++;
        runner->merit += (merit - runner->merit) * ((double)heat.trials / runner->trials);
        runner->deficit = (double)i; /* for now, so that ties keep their order */
    }
    qsort(runners, count, sizeof *runners, compare_runners);
    return ok;
}

/* A few trials' worth is added to the noise, since a heat may by chance show none. */
static bool is_hopeless(const Runner *runner, const Runner *leader) {
    if (runner->last.is_exact && leader->last.is_exact) return true;
    double heat = fmax(runner->last.trials, leader->last.trials);
    double variance = measure_gap_variance(&runner->last, &leader->last) * heat / runner->trials;
    return runner->deficit > HOPELESS * sqrt(variance + 2 / (runner->trials * runner->trials));
}

/* Luck has yet to tell it from the one ahead, as when it has spent a point on nothing. Two that differ
 * may well tie in one heat. */
static bool is_twin(const Runner *runner, const Runner *ahead) {
    return runner->trials >= LEAST_FOR_TWINS && runner->heats >= HEATS_FOR_TWINS &&
           runner->merit == ahead->merit && runner->last.value == ahead->last.value;
}

/* Moves those who stay in to the front, and gives how many they are. */
static size_t thin(Runner *runners, size_t count, size_t most) {
    Runner *dropped = memory_zeroed(count, sizeof *dropped);
    size_t kept = 1, dropped_count = 0;
    runners[0].deficit = 0;
    for (size_t i = 1; i < count; i++) {
        Runner runner = runners[i];
        runner.deficit = runners[0].merit - runner.merit;
        if (kept < most && !is_hopeless(&runner, &runners[0]) && !is_twin(&runner, &runners[kept - 1]))
            runners[kept++] = runner;
        else
            dropped[dropped_count++] = runner;
    }
    memcpy(runners + kept, dropped, dropped_count * sizeof *dropped);
    free(dropped);
    return kept;
}

/* A small field can afford more, which also puts those who drop out at once in a truer order. */
static uint64_t first_heat(Course course, size_t count) {
    uint64_t trials = LEAST_HEAT;
    while (trials < MOST_FIRST_HEAT && 2 * trials * count <= course.heat_trials / 8) trials *= 2;
    return trials;
}

Runner *race(Meter *meter, const Catalogue *catalogue, const Lineup *lineup, Course course, Error *error) {
    Runner *runners = memory_zeroed(lineup->count, sizeof *runners);
    for (size_t i = 0; i < lineup->count; i++) runners[i].build = lineup->items[i];
    Order heat = {.luck = course.luck, .first_cell = course.first_cell, .cell_count = course.cell_count};
    uint64_t done = 0;
    for (size_t count = lineup->count; count > 1 && done < course.most_trials;) {
        heat.first_trial = course.first_trial + done;
        heat.trials = done ? done : first_heat(course, count);
        heat.is_paired = heat.trials >= LEAST_PAIRED;
        if (!run_heat(meter, catalogue, runners, count, heat, error)) {
            free(runners);
            return NULL;
        }
        done += heat.trials;
        count = thin(runners, count, (size_t)fmax(LEAST_KEPT, (double)course.heat_trials / (double)done));
    }
    return runners;
}
