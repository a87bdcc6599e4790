/* A results file does not hold the fights that a feat's worth needs, so they are played when it is judged. */
#include "worth/feat_worth.h"

#include <math.h>
#include <stdlib.h>

enum { PROGRESS_STEPS = 1000 };

typedef struct {
    Target *target;
    uint64_t cell;
    MetricEstimate *worths; /* the target's */
    bool is_done;
} Assignment;

typedef struct {
    const Scenario *scenario;
    WeighingOptions options;
    Assignment *assignments;
    size_t count, capacity, done;
    size_t first_failure; /* in the order of the assignments, so that threads do not decide which is told */
    Error *error;
} Round;

uint64_t usual_trials(const Scenario *scenario) {
    double precise =
        scenario->precision > 0 ? ceil(1 / (scenario->precision * scenario->precision)) : INFINITY;
    return (uint64_t)fmin(precise, (double)scenario->trials);
}

uint64_t targets_count_weighings(const Targets *targets) {
    uint64_t count = 0;
    for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
        if (!target_is_worth(target)) continue;
        for (uint64_t cell = 0; cell < targets->sweep.cell_count; cell++)
            if (target_covers(targets, target, cell, &(uint64_t){0})) count += target->member_count;
    }
    return count;
}

static void add_assignments(Targets *targets, Target *target, Round *round) {
    MetricEstimate *worths = arena_alloc(&targets->arena, targets->sweep.cell_count, sizeof *worths);
    target->worths = worths;
    for (uint64_t first = 0; first < targets->sweep.cell_count; first++) {
        if (!target_covers(targets, target, first, &(uint64_t){0})) continue;
        round->assignments = memory_reserve(round->assignments, &round->capacity,
                                            round->count + target->member_count, sizeof(Assignment));
        for (uint64_t i = 0; i < target->member_count; i++)
            round->assignments[round->count++] =
                (Assignment){.target = target, .cell = target_member(target, first, i), .worths = worths};
    }
}

static void count_as_done(Round *round) {
#pragma omp critical(weighing_progress)
    {
        size_t step = round->done++ * PROGRESS_STEPS / round->count;
        if (round->options.watcher && round->done * PROGRESS_STEPS / round->count > step)
            round->options.watcher(round->options.context, (double)round->done / (double)round->count);
    }
}

static void weigh_as_thread(Round *round) {
    CellCompiler *compiler = cell_compiler_create(round->scenario);
#pragma omp for schedule(dynamic) nowait
    for (size_t i = 0; i < round->count; i++) {
        Assignment *assignment = &round->assignments[i];
        if (halt_is_due(round->options.halt)) continue;
        Weighing weighing = {.scenario = round->scenario,
                             .cell = assignment->cell,
                             .step = assignment->target->yardstick.step,
                             .engine = round->scenario->engine,
                             .trials = usual_trials(round->scenario),
                             .exact_advantage = 1,
                             .halt = round->options.halt};
        Weighed weighed;
        Error error;
        assignment->is_done = feat_weigh(&weighing, compiler, &weighed, &error);
        assignment->worths[assignment->cell] = weighed.estimate;
        if (assignment->is_done) count_as_done(round);
        if (assignment->is_done || error.status == EXIT_OUT_OF_TIME) continue;
#pragma omp critical(weighing_failure)
        if (i < round->first_failure) {
            round->first_failure = i;
            *round->error = error;
        }
    }
    cell_compiler_free(compiler);
}

bool targets_weigh_feats(Targets *targets, WeighingOptions options, Error *error) {
    Round round = {
        .scenario = targets->scenario, .options = options, .first_failure = SIZE_MAX, .error = error};
    for (Target *target = targets->items; target < targets->items + targets->count; target++)
        if (target_is_worth(target)) add_assignments(targets, target, &round);
    if (round.count == 0) return true;
#pragma omp parallel num_threads(options.threads) if (round.count > 1)
    weigh_as_thread(&round);
    for (size_t i = 0; i < round.count; i++)
        if (!round.assignments[i].is_done) round.assignments[i].target->worths = NULL;
    free(round.assignments);
    return round.first_failure == SIZE_MAX;
}
