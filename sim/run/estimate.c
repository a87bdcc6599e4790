/* Runs a few tiles, spread over the sweep, just as a run would, and scales up what they cost. */
#include "base/clock.h"
#include "run/block.h"
#include "store/summarize.h"

#include <math.h>
#include <time.h>

enum { MOST_PROBES = 12, MOST_PROBE_CELLS = 32 };
static const double TRIAL_SECONDS = 0.2, GOLDEN_SHARE = 0.6180339887498949;

/* Fitted to sampled and exact sweeps of 240 to 100,000 cells, whose files were within half of this. */
static const double WRITE_SECONDS_PER_TALLY_BYTE = 2e-8, WRITE_SECONDS_PER_CELL = 6e-6;
static const double RESULTS_FIXED_BYTES = 36e3, RESULTS_PER_TALLY_BYTE = 0.9;

typedef struct {
    double cells, seconds, tally_bytes;
} Cost;

/* POSIX leaves this clock optional, and a browser has none. */
#ifndef CLOCK_THREAD_CPUTIME_ID
#define CLOCK_THREAD_CPUTIME_ID CLOCK_MONOTONIC
#endif

/* The thread's own time, so that whatever else the machine is doing just now does not count. */
static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

typedef struct {
    Worker *worker;
    Block *block;
    TileResult result;
    double tile_seconds, deadline;
    bool is_late; /* the deadline cut a tile short */
} Probe;

/* Does a tile of at most `most` of the block's work, and gives the time it took, or -1. */
static double time_tile(Probe *probe, uint64_t most) {
    Tile tile = {.seconds = probe->tile_seconds,
                 .halt_seconds = fmax(probe->deadline - clock_seconds(), 1e-6)};
    block_deal(probe->block, 1, most, &tile);
    double start = processor_seconds();
    worker_do(probe->worker, &tile, NULL, &probe->result);
    double seconds = processor_seconds() - start;
    probe->is_late = !probe->result.failed && probe->result.done == 0;
    return !probe->result.failed && block_accept(probe->block, &tile, &probe->result) ? seconds : -1;
}

/* Intervals narrow with the root of the trials, so a cell that now meets a precision k times coarser than the
 * scenario's needs k^2 times its trials. */
static double trials_needed(const RunPlan *plan, const Tally *tally) {
    const Scenario *scenario = plan->scenario;
    double trials = FIRST_LOOK, cap = (double)scenario->trials;
    while (scenario->precision > 0 && trials < cap &&
           !summarize_is_precise(tally, &plan->layout,
                                 scenario->precision * sqrt(trials / (double)tally->trials)))
        trials *= 2;
    return scenario->precision > 0 ? fmin(trials, cap) : cap;
}

static double encoded_bytes(const RunPlan *plan, const Tally *tally) {
    Text bytes = {0};
    tally_encode(tally, &plan->layout, &bytes);
    double length = (double)bytes.length;
    text_free(&bytes);
    return length;
}

/* Each count grows by a byte for every 128-fold more trials. */
static double grown_bytes(const RunPlan *plan, const Tally *tally, double trials) {
    double filled = 0;
    for (size_t i = 0; i < plan->layout.count_total; i++) filled += tally->counts[i] != 0;
    return encoded_bytes(plan, tally) + filled * fmax(log2(trials / (double)tally->trials), 0) / 7;
}

/* The first tile, of one trial, pays for compiling and loading; the second gives the rate. */
static bool probe_sampling(Probe *probe, Cost *cost) {
    Block *block = probe->block;
    double loading = time_tile(probe, 1), sampling = 0, trials = 0;
    bool ok = loading >= 0;
    for (double until = clock_seconds() + probe->tile_seconds; ok && block->pending;) {
        double wanted = (double)block->pending, seconds = time_tile(probe, UINT64_MAX);
        ok = seconds >= 0;
        sampling += seconds;
        trials += wanted * (double)probe->result.done;
        if (clock_seconds() >= until) break;
    }
    if (!ok) return false;
    cost->seconds += loading + sampling;
    for (size_t i = 0; i < block->size; i++) {
        const Tally *tally = &block->tallies[i];
        if (tally->is_exact) continue;
        double needed = block->statuses[i] == STATUS_PENDING ? trials_needed(block->plan, tally) : 0;
        if (needed > (double)tally->trials)
            cost->seconds += (needed - (double)tally->trials) * sampling / trials;
        cost->tally_bytes += grown_bytes(block->plan, tally, fmax(needed, 1));
    }
    return true;
}

static bool probe_block(Probe *probe, Cost *cost) {
    Block *block = probe->block;
    cost->cells += (double)block->size;
    while (block->pending && block->look == 0) {
        double seconds = time_tile(probe, UINT64_MAX);
        if (seconds < 0) return false;
        cost->seconds += seconds;
    }
    for (size_t i = 0; i < block->size; i++)
        if (block->tallies[i].is_exact) cost->tally_bytes += encoded_bytes(block->plan, &block->tallies[i]);
    return block->pending == 0 || probe_sampling(probe, cost);
}

static bool probe_sweep(const RunPlan *plan, Simd simd, double most_seconds, Cost *cost, Error *error) {
    uint64_t blocks = plan_block_count(plan), probes = blocks < MOST_PROBES ? blocks : MOST_PROBES;
    Probe probe = {.worker = worker_create(plan, simd),
                   .tile_seconds = TRIAL_SECONDS / (double)probes,
                   .deadline = clock_seconds() + most_seconds};
    error_failed(&probe.result.error, "a tile came back damaged");
    bool ok = true;
    double until = clock_seconds() + 3 * TRIAL_SECONDS;
    for (uint64_t i = 0; ok && i < probes && clock_seconds() < until; i++) {
        /* Steps of the golden ratio keep in time with no axis, and cover the sweep however soon they end. */
        double place = fmod(0.5 + (double)i * GOLDEN_SHARE, 1);
        probe.block = block_create(plan, probes == blocks ? i : (uint64_t)(place * (double)blocks));
        Cost with_block = *cost;
        ok = probe_block(&probe, &with_block);
        if (ok) *cost = with_block;
        block_free(probe.block);
    }
    ok |= probe.is_late;
    if (!ok) tile_result_error(&probe.result, plan->scenario, error);
    text_free(&probe.result.tallies);
    worker_free(probe.worker);
    return ok;
}

bool survey_estimate(const Scenario *scenario, const Survey *survey, int threads, Simd simd,
                     double most_seconds, Estimate *estimate, Error *error) {
    RunPlan plan = plan_of_survey(scenario, survey, (Shard){1, 1}, threads);
    /* One exact solve can take a second, and cells do not share its work. */
    size_t most = scenario->engine == ENGINE_EXACT ? 1 : MOST_PROBE_CELLS;
    if (plan.block_cells > most) plan.block_cells = most;
    Cost cost = {0};
    if (!probe_sweep(&plan, simd, most_seconds, &cost, error)) return false;
    *estimate = (Estimate){.is_unknown = cost.cells == 0};
    if (estimate->is_unknown) return true;

    double cells = (double)plan.cell_count, scale = cells / cost.cells,
           tally_bytes = cost.tally_bytes * scale;
    threads = plan_threads(&plan, threads);
    double busy_threads = scenario->engine == ENGINE_EXACT ? fmin(threads, cells) : threads;
    estimate->seconds = cost.seconds * scale / busy_threads + cells * WRITE_SECONDS_PER_CELL +
                        tally_bytes * WRITE_SECONDS_PER_TALLY_BYTE;
    estimate->results_bytes = RESULTS_FIXED_BYTES + tally_bytes * RESULTS_PER_TALLY_BYTE;
    estimate->peak_bytes = estimate->results_bytes + tally_bytes;
    return true;
}
