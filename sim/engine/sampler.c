#include "engine/sampler.h"

#include "base/clock.h"
#include "engine/lanes/batch.h"

#include <stdlib.h>

enum { MOST_CELLS_PER_TILE = 32, MOST_TABLE_BYTES = 16 << 20, MOST_TALLY_BYTES = 4 << 20 };

/* What may pass between two looks at the clock, counting every trial as lasting to max_rounds. */
static const uint64_t MOST_SHOTS_AT_ONCE = 200000000;

struct Sampler {
    Batch *batch;
    RollTables tables;
    Arena arena; /* for the loaded cells */
    size_t cell_count, batch_trials;
    Plan *plans;
    CellMemory *memories;
};

Sampler *sampler_create_with(const TallyLayout *layout, const Kernels *kernels) {
    Sampler *sampler = memory_zeroed(1, sizeof *sampler);
    sampler->batch = batch_create(kernels, layout);
    return sampler;
}

Sampler *sampler_create(const TallyLayout *layout, Simd simd) {
    return sampler_create_with(layout, simd_kernels(simd));
}

void sampler_free(Sampler *sampler) {
    if (!sampler) return;
    batch_free(sampler->batch);
    roll_tables_free(&sampler->tables);
    arena_free(&sampler->arena);
    free(sampler);
}

static size_t clamp(uint64_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : (size_t)value;
}

void sampler_load(Sampler *sampler, const Cell *cells, size_t cell_count) {
    arena_reset(&sampler->arena);
    if (sampler->tables.bytes > MOST_TABLE_BYTES) roll_tables_free(&sampler->tables);
    sampler->cell_count = cell_count;
    sampler->plans = arena_alloc(&sampler->arena, cell_count, sizeof *sampler->plans);
    sampler->memories = arena_alloc(&sampler->arena, cell_count, sizeof *sampler->memories);
    uint64_t shots = 1;
    int width_index = 0;
    for (size_t i = 0; i < cell_count; i++) {
        plan_cell(&sampler->plans[i], &cells[i], &sampler->tables, &sampler->arena);
        shots += cell_shots_per_trial(&cells[i]);
        if (sampler->plans[i].width_index > width_index) width_index = sampler->plans[i].width_index;
    }
    /* Wider lanes get shorter columns, so that a shot's columns stay in the first-level cache. */
    sampler->batch_trials =
        lanes_padded(clamp(MOST_SHOTS_AT_ONCE / shots, 1, (size_t)MOST_LANES >> width_index));
}

static bool must_stop(const TrialRange *range, double started) {
    if (range->stop && atomic_load_explicit(range->stop, memory_order_relaxed)) return true;
    return range->seconds > 0 && clock_seconds() - started >= range->seconds;
}

uint64_t sampler_run(Sampler *sampler, const TrialRange *range, Tally *tallies) {
    double started = clock_seconds();
    size_t wanted_count = 0;
    for (size_t i = 0; i < sampler->cell_count; i++) {
        if (range->wanted && !range->wanted[i]) continue;
        tally_note_cell(&tallies[i], sampler->plans[i].cell);
        wanted_count++;
    }
    uint64_t done = 0;
    while (done < range->trial_count && (done == 0 || !must_stop(range, started))) {
        uint64_t first = range->first_trial + done, until_carry = (first | UINT32_MAX) + 1 - first;
        size_t trials = clamp(range->trial_count - done, 1, clamp(until_carry, 1, sampler->batch_trials));
        rolls_begin_batch(sampler->batch->rolls, first, trials, wanted_count > 1);
        for (size_t i = 0; i < sampler->cell_count; i++)
            if (!range->wanted || range->wanted[i])
                batch_fight(sampler->batch, &sampler->plans[i], &sampler->memories[i], trials, &tallies[i]);
        done += trials;
    }
    return done;
}

size_t sampler_cells_per_tile(const TallyLayout *layout, const SweepBounds *bounds, uint64_t trials) {
    size_t tally_bytes = layout->count_total * sizeof(uint64_t) + layout->sum_total * sizeof(WideSum);
    uint64_t batch_shots = (bounds->shots_per_trial + 1) * clamp(trials, LANE_GROUP, MOST_LANES);
    return clamp(MOST_SHOTS_AT_ONCE / batch_shots, 1,
                 clamp(MOST_TALLY_BYTES / tally_bytes, 1, MOST_CELLS_PER_TILE));
}
