#include "builds/stint.h"

#include "base/clock.h"
#include "engine/exact.h"

#include <string.h>

/* A trial's number holds its use, its cell, and then its place among those. Cells get luck of their own, so
 * that their errors cancel in a mean. The number has only 48 bits: those above it say whose roll it is. So
 * the fewer the cells, the more places each is given. */
enum { PLACE_BITS = 30, CELL_BITS = 14 };
_Static_assert(MOST_COMPARED_CELLS <= 1 << CELL_BITS && LUCK_KINDS <= 1 << (47 - CELL_BITS - PLACE_BITS),
               "a trial's number must fit");

/* The engine `auto` tries to solve the fight on each thread that gets a stint of it, so its stints are long.
 */
enum { SAMPLED_STINT = 1 << 15, AUTO_STINT = 1 << 24 };

/* One thread's, with the fight that it played last. */
typedef struct {
    const Meter *meter;
    CellCompiler *compiler;
    Arena arena;
    const Order *order;
    uint64_t index;
    Cell cell;
    TallyLayout layout;
    Tally tally;
    Sampler *sampler; /* NULL if the fight was solved */
} Ring;

/* What a rank tells the others, before the yields of its stints. */
typedef struct {
    size_t count, own_count;
    size_t first_failure; /* in the order of the work, so that threads do not decide which is told */
    double seconds;
    Error error;
} Tidings;

uint64_t stints_in_a_cell(const Meter *meter, const Order *order) {
    Engine engine = meter->scenario->engine;
    uint64_t most = engine == ENGINE_SAMPLE ? SAMPLED_STINT : AUTO_STINT, count = 1;
    while (engine != ENGINE_EXACT && order->trials / count > most) count *= 2; /* so they end with blocks */
    return count;
}

static bool solve(Ring *ring, Error *error) {
    const Scenario *scenario = ring->meter->scenario;
    ExactSolver *solver = exact_create(&ring->layout);
    exact_set_halt(solver, ring->meter->halt);
    bool must = scenario->engine == ENGINE_EXACT, ok = true;
    const char *refusal =
        exact_solve(solver, &ring->cell, must ? 0 : meter_full_trials(ring->meter), &ring->tally);
    if (refusal == EXACT_HALTED)
        ok = meter_fail_halted(error);
    else if (refusal && must)
        ok = place_error(error, scenario->engine_given->place,
                         "the exact engine cannot solve this fight: %s. Use the engine `auto`", refusal);
    exact_free(solver);
    return ok;
}

static void clear_ring(Ring *ring) {
    if (ring->sampler) sampler_free(ring->sampler);
    if (ring->order) tally_free(&ring->tally);
    ring->sampler = NULL;
    ring->order = NULL;
    arena_reset(&ring->arena);
}

static bool enter_ring(Ring *ring, const Order *order, uint64_t index, Error *error) {
    const Scenario *scenario = ring->meter->scenario;
    if (ring->order == order && ring->index == index) return true;
    clear_ring(ring);
    variant_put_on(ring->compiler, order->variant);
    bool ok = cell_compile(ring->compiler, index, &ring->arena, &ring->cell, error);
    variant_take_off(ring->compiler, order->variant);
    if (!ok) return false;
    SweepBounds bounds = {0};
    bounds_include_cell(&bounds, &ring->cell);
    ring->layout =
        tally_layout(&bounds, 0, scenario->is_duel, scenario->layer_count, scenario->condition_count);
    tally_init(&ring->tally, &ring->layout);
    ring->order = order;
    ring->index = index;
    if (scenario->engine != ENGINE_SAMPLE && !solve(ring, error)) {
        clear_ring(ring);
        return false;
    }
    if (ring->tally.is_exact) return true;
    ring->sampler = sampler_create(&ring->layout, ring->meter->simd);
    sampler_load(ring->sampler, &ring->cell, 1);
    return true;
}

static uint64_t start_of_part(uint64_t trials, uint64_t part, uint64_t parts) {
    return trials / parts * part + trials % parts * part / parts;
}

static bool sample(Ring *ring, uint64_t part, uint64_t parts, Yield *yield) {
    const Order *order = ring->order;
    uint64_t stride = ((1U << CELL_BITS) / ring->meter->scenario->sweep.cell_count) << PLACE_BITS;
    uint64_t base =
        ((uint64_t)order->luck << (CELL_BITS + PLACE_BITS)) + ring->index * stride + order->first_trial;
    uint64_t blocks = order->is_paired ? BLOCKS : 1, pieces = parts > blocks ? parts : blocks;
    for (uint64_t piece = part * (pieces / parts); piece < (part + 1) * (pieces / parts); piece++) {
        uint64_t first = start_of_part(order->trials, piece, pieces),
                 end = start_of_part(order->trials, piece + 1, pieces);
        if (first == end) continue;
        TrialRange range = {
            .first_trial = base + first, .trial_count = end - first, .halt = ring->meter->halt};
        tally_clear(&ring->tally, &ring->layout);
        if (sampler_run(ring->sampler, &range, &ring->tally) == 0) return false;
        yield->blocks[piece / (pieces / blocks)] = goal_sums(ring->meter->goal, &ring->layout, &ring->tally);
    }
    return true;
}

static bool play(Ring *ring, Stint *stint, Error *error) {
    uint64_t parts = stints_in_a_cell(ring->meter, stint->order), part = stint->number % parts;
    if (halt_is_due(ring->meter->halt)) return meter_fail_halted(error);
    if (!enter_ring(ring, stint->order, stint->order->first_cell + stint->number / parts, error))
        return false;
    stint->yield.is_exact = !ring->sampler;
    if (ring->sampler) return sample(ring, part, parts, &stint->yield) || meter_fail_halted(error);
    if (part == 0) stint->yield.blocks[0] = goal_sums(ring->meter->goal, &ring->layout, &ring->tally);
    return true;
}

static bool is_own(const Meter *meter, size_t index) {
    if (!meter->crew) return true;
    int seat = (int)(index % (size_t)meter->crew->seat_count) - meter->crew->first_seat;
    return seat >= 0 && seat < meter->threads;
}

static void play_as_thread(const Meter *meter, Stint *stints, Tidings *tidings) {
    Ring ring = {.meter = meter, .compiler = cell_compiler_create(meter->scenario)};
    bool has_failed = false;
#pragma omp for schedule(monotonic : dynamic) nowait
    for (size_t i = 0; i < tidings->count; i++) {
        Error error;
        if (has_failed || !is_own(meter, i) || play(&ring, &stints[i], &error)) continue;
        has_failed = true;
#pragma omp critical(meter_failure)
        if (i < tidings->first_failure) {
            tidings->first_failure = i;
            tidings->error = error;
        }
    }
    clear_ring(&ring);
    arena_free(&ring.arena);
    cell_compiler_free(ring.compiler);
}

static bool hear_rank(const char **at, Stint *stints, Tidings *whole, Error *error) {
    Tidings heard;
    memcpy(&heard, *at, sizeof heard);
    *at += sizeof heard;
    if (heard.count != whole->count)
        return error_failed(error, "the MPI ranks are out of step; do all run the same Killtime?");
    for (size_t i = 0, index = 0; i < heard.own_count; i++, *at += sizeof index + sizeof(Yield)) {
        memcpy(&index, *at, sizeof index);
        memcpy(&stints[index].yield, *at + sizeof index, sizeof(Yield));
    }
    if (heard.first_failure < whole->first_failure) {
        whole->first_failure = heard.first_failure;
        whole->error = heard.error;
    }
    return true;
}

/* Leaves every rank with the same stints and tidings. */
static bool swap_yields(const Meter *meter, Stint *stints, Tidings *tidings, Error *error) {
    Text own = {0}, all = {0};
    for (size_t i = 0; i < tidings->count; i++) tidings->own_count += is_own(meter, i);
    text_add_bytes(&own, tidings, sizeof *tidings);
    for (size_t i = 0; i < tidings->count; i++) {
        if (!is_own(meter, i)) continue;
        text_add_bytes(&own, &i, sizeof i);
        text_add_bytes(&own, &stints[i].yield, sizeof(Yield));
    }
    bool ok = crew_meet(meter->crew, &own, &all, error);
    size_t count = tidings->count;
    if (ok) memcpy(tidings, all.data, sizeof *tidings);
    tidings->count = count;
    const char *at = all.data;
    for (int rank = 0; ok && rank < meter->crew->rank_count; rank++)
        ok = hear_rank(&at, stints, tidings, error);
    text_free(&own);
    text_free(&all);
    return ok;
}

size_t stints_play(const Meter *meter, Stint *stints, size_t count, double *seconds, Error *error) {
    Tidings tidings = {.count = count, .first_failure = count};
    double start = clock_seconds();
#pragma omp parallel num_threads(meter->threads)
    play_as_thread(meter, stints, &tidings);
    tidings.seconds = clock_seconds() - start;
    if (meter->crew && !swap_yields(meter, stints, &tidings, error)) return 0;
    *seconds = tidings.seconds;
    if (tidings.first_failure < count) *error = tidings.error;
    return tidings.first_failure;
}
