#include "tune/fights.h"

#include "tune/fingerprint.h"
#include "tune/job.h"
#include "tune/price.h"
#include "worth/feat_worth.h"

#include <stdlib.h>

enum {
    FIRST_TRIALS = 25000,
    GROWTH = 4,      /* of the trials, while a fight is too close to call */
    MOST_GROWTH = 64 /* over the scenario's own trials */
};

typedef struct Reliance {
    unsigned axes;
    struct Reliance *next;
} Reliance;

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t greatest(uint64_t a, uint64_t b) { return a > b ? a : b; }

/* A metric such as mean_rounds_ci95 is about the run itself, and so holds only for its engine and trials. */
static void plan_trials(Fights *fights, bool describes_run) {
    const Scenario *scenario = fights->scenario;
    uint64_t usual = fights->usual_trials = usual_trials(scenario);
    fights->engine = scenario->engine_given || describes_run ? scenario->engine : ENGINE_AUTO;
    fights->first_trials = describes_run ? usual : least(usual, FIRST_TRIALS);
    fights->most_trials = describes_run ? usual : least(MOST_GROWTH * usual, MAX_TRIALS);
}

/* A search starts from `first_trials`, and a confirmation from `usual_trials` or from where the search got.
 */
static void build_ladder(Fights *fights) {
    uint64_t searching = fights->first_trials, confirming = fights->usual_trials, trials = 0;
    size_t capacity = 0;
    while (trials < fights->most_trials) {
        trials = least(least(searching, confirming), fights->most_trials);
        fights->ladder = memory_reserve(fights->ladder, &capacity, fights->ladder_height + 1, sizeof trials);
        fights->ladder[fights->ladder_height++] = trials;
        if (searching == trials) searching *= GROWTH;
        if (confirming == trials) confirming *= GROWTH;
    }
}

static size_t rung_at(const Fights *fights, uint64_t trials) {
    size_t rung = 0;
    while (rung + 1 < fights->ladder_height && fights->ladder[rung] < trials) rung++;
    return rung;
}

const Rung *fights_rung(const Fights *fights, const Measurement *measurement, size_t metric,
                        uint64_t trials) {
    const Rung *rungs = measurement->figures[metric].rungs;
    return rungs && rungs[rung_at(fights, trials)].trials == trials ? &rungs[rung_at(fights, trials)] : NULL;
}

void fights_init(Fights *fights, const Scenario *scenario, const Targets *targets, int threads) {
    *fights = (Fights){.scenario = scenario,
                       .threads = threads,
                       .cell_count = targets->sweep.cell_count,
                       .compiler = cell_compiler_create(scenario),
                       .reliances = memory_zeroed(targets->sweep.cell_count, sizeof(Reliance *))};
    fights->metric_index = arena_alloc(&fights->arena, targets->count, sizeof *fights->metric_index);
    fights->metrics = arena_alloc(&fights->arena, targets->count, sizeof *fights->metrics);
    fights->is_paired = arena_alloc(&fights->arena, targets->count, sizeof *fights->is_paired);
    bool describes_run = false;
    for (size_t i = 0; i < targets->count; i++) {
        const Yardstick *yardstick = &targets->items[i].yardstick;
        size_t index = 0;
        while (index < fights->metric_count && !yardstick_equal(yardstick, &fights->metrics[index])) index++;
        if (index == fights->metric_count) fights->metrics[fights->metric_count++] = *yardstick;
        fights->metric_index[i] = index;
        fights->is_paired[index] |= target_can_be_paired(&targets->items[i]);
        describes_run |= yardstick_metric_kind(yardstick) == METRIC_AS_STATED;
    }
    plan_trials(fights, describes_run);
    build_ladder(fights);
}

void fights_free(Fights *fights) {
    cell_compiler_free(fights->compiler);
    key_map_free(&fights->by_values);
    key_map_free(&fights->by_content);
    arena_free(&fights->arena);
    arena_free(&fights->cell_arena);
    free(fights->reliances);
    free(fights->ladder);
    free(fights->jobs);
}

size_t fights_depth(const Fights *fights, unsigned axes) {
    size_t depth = fights->scenario->tune_axis_count;
    while (depth > 0 && !(axes >> (depth - 1) & 1)) depth--;
    return depth;
}

/* The scenario's cell that has these values on `axes`, and the first candidate on the others. */
static uint64_t index_of(const Fights *fights, const size_t *position, unsigned axes, uint64_t cell) {
    uint64_t setting = 0;
    for (size_t i = 0; i < fights->scenario->tune_axis_count; i++)
        setting = setting * fights->scenario->sweep.axes[i].count + (axes >> i & 1 ? position[i] : 0);
    return setting * fights->cell_count + cell;
}

Found fights_recall(const Fights *fights, const size_t *position, uint64_t cell) {
    for (const Reliance *reliance = fights->reliances[cell]; reliance; reliance = reliance->next) {
        Key key = {index_of(fights, position, reliance->axes, cell), reliance->axes};
        Fight *fight = key_map_get(&fights->by_values, key);
        if (fight) return (Found){fight, fights_depth(fights, reliance->axes)};
    }
    return (Found){0};
}

static Fight *compile_fight(Fights *fights, uint64_t index) {
    Cell cell;
    Error error;
    arena_reset(&fights->cell_arena);
    fights->steps += STEPS_A_COMPILE;
    bool is_sound = cell_compile(fights->compiler, index, &fights->cell_arena, &cell, &error);
    if (!is_sound && !fights->first_invalid.status) fights->first_invalid = error;
    Key content = is_sound ? cell_fingerprint(&cell) : (Key){0};
    Fight *fight = key_map_get(&fights->by_content, content);
    if (fight) return fight;
    fight = arena_copy(&fights->arena, &(Fight){.index = index, .is_invalid = !is_sound}, 1, sizeof *fight);
    key_map_add(&fights->by_content, content, fight);
    return fight;
}

Found fights_find(Fights *fights, const size_t *position, uint64_t cell) {
    Found found = fights_recall(fights, position, cell);
    if (found.fight) return found;
    unsigned all = (1u << fights->scenario->tune_axis_count) - 1;
    Fight *fight = compile_fight(fights, index_of(fights, position, all, cell));
    unsigned axes = cell_axes_read(fights->compiler) & all;
    fights->axes_read |= axes;
    Reliance **link = &fights->reliances[cell];
    while (*link && (*link)->axes != axes) link = &(*link)->next;
    if (!*link) *link = arena_copy(&fights->arena, &(Reliance){axes, NULL}, 1, sizeof **link);
    key_map_add(&fights->by_values, (Key){index_of(fights, position, axes, cell), axes}, fight);
    return (Found){fight, fights_depth(fights, axes)};
}

Found fights_find_worth(Fights *fights, const size_t *position, uint64_t cell, size_t metric, bool may_add) {
    size_t depth = fights->scenario->tune_axis_count;
    uint64_t index = index_of(fights, position, (1u << depth) - 1, cell);
    Key key = {index, (uint64_t)(metric + 1) << MAX_AXES};
    Fight *fight = key_map_get(&fights->by_values, key);
    if (!fight && may_add) {
        fight = arena_copy(&fights->arena, &(Fight){.index = index, .feat = &fights->metrics[metric]}, 1,
                           sizeof *fight);
        key_map_add(&fights->by_values, key, fight);
    }
    return (Found){fight, depth};
}

const Measurement *fight_measurement(const Fight *fight, Pass pass) {
    for (Pass other = PASS_SEARCH; pass != PASS_AS_RUN && other <= PASS_CONFIRM; other++)
        if (fight->passes[other].is_exact) return &fight->passes[other];
    return &fight->passes[pass];
}

static uint64_t next_trials(const Fights *fights, const Fight *fight, Pass pass) {
    if (pass == PASS_AS_RUN) return fights->usual_trials;
    if (fight->passes[pass].trials) return least(GROWTH * fight->passes[pass].trials, fights->most_trials);
    if (pass == PASS_SEARCH) return fights->first_trials;
    return greatest(fights->usual_trials, fight->passes[PASS_SEARCH].trials);
}

static bool has_more_to_tell(const Fights *fights, const Fight *fight, Pass pass) {
    return !fight_measurement(fight, pass)->is_exact &&
           next_trials(fights, fight, pass) != fight->passes[pass].trials;
}

uint64_t fights_price(const Fights *fights, const Fight *fight, Pass pass) {
    if (fight->passes[pass].is_queued || !has_more_to_tell(fights, fight, pass)) return 0;
    double shots = fight->shots > 0 ? fight->shots : fights->latest_shots;
    return price_of_trials(next_trials(fights, fight, pass), shots);
}

/* Those that it has are still read until the measurement is taken. */
static Rung *grown_rungs(Fights *fights, const Rung *rungs, uint64_t had, uint64_t trials) {
    Rung *grown = arena_alloc(&fights->arena, rung_at(fights, trials) + 1, sizeof *grown);
    for (size_t i = 0; rungs && i <= rung_at(fights, had); i++) grown[i] = rungs[i];
    return grown;
}

bool fights_request(Fights *fights, Fight *fight, Pass pass) {
    Measurement *measurement = &fight->passes[pass];
    if (measurement->is_queued) return true;
    if (!has_more_to_tell(fights, fight, pass)) return false;
    fights->queued_steps += fights_price(fights, fight, pass);
    measurement->is_queued = true;
    if (!measurement->figures)
        measurement->figures = arena_alloc(&fights->arena, fights->metric_count, sizeof(Figure));
    uint64_t trials = next_trials(fights, fight, pass);
    bool may_pair = pass != PASS_AS_RUN && !fight->feat && fights->engine != ENGINE_EXACT;
    for (size_t i = 0; may_pair && i < fights->metric_count; i++)
        if (fights->is_paired[i])
            measurement->figures[i].rungs =
                grown_rungs(fights, measurement->figures[i].rungs, measurement->trials, trials);
    fights->jobs = memory_reserve(fights->jobs, &fights->job_capacity, fights->job_count + 1, sizeof(Job));
    fights->jobs[fights->job_count++] = (Job){.fight = fight, .pass = pass, .trials = trials};
    return true;
}

static void measure_as_thread(const Fights *fights) {
    CellCompiler *compiler = cell_compiler_create(fights->scenario);
    Arena arena = {0};
#pragma omp for schedule(dynamic) nowait
    for (size_t i = 0; i < fights->job_count; i++) {
        arena_reset(&arena);
        job_carry_out(fights, &fights->jobs[i], compiler, &arena);
    }
    arena_free(&arena);
    cell_compiler_free(compiler);
}

static void enter_job(Fights *fights, const Job *job) {
    Fight *fight = job->fight;
    Measurement *measurement = &fight->passes[job->pass];
    if (job->failure) {
        fight->is_invalid = true;
        if (!fights->first_invalid.status) fights->first_invalid = *job->failure;
    } else if (job->pass == PASS_SEARCH && !measurement->trials) {
        *(measurement->is_exact ? &fights->solved : &fights->sampled) += job->fight_count;
    }
    measurement->trials = job->trials;
    measurement->is_queued = false;
    fights->axes_read |= job->axes_read & ((1u << fights->scenario->tune_axis_count) - 1);
    fights->latest_shots = fight->shots = job->shots;
    fights->steps += price_of_trials(job->trials, job->shots);
}

bool fights_measure(Fights *fights, Error *error) {
    size_t count = fights->job_count;
    if (count == 0) return true;
#pragma omp parallel num_threads(fights->threads) if (count > 1)
    measure_as_thread(fights);
    fights->job_count = 0;
    fights->queued_steps = 0;
    bool ok = true;
    for (const Job *job = fights->jobs; job < fights->jobs + count; job++) {
        if (ok && job->is_refused) *error = *job->failure;
        ok &= !job->is_refused;
        enter_job(fights, job);
        free(job->failure);
    }
    return ok;
}
