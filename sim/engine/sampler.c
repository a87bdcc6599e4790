#include "engine/sampler.h"

#include "base/clock.h"
#include "engine/kinship.h"
#include "engine/lanes/batch.h"
#include "engine/repeats.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS_PER_TILE = 32, MOST_TABLE_BYTES = 16 << 20, MOST_TALLY_BYTES = 4 << 20 };

/* A batch is as long as this much memory allows, between these lengths of a column in bytes. Longer ones
 * spend less on each instruction, and shorter ones stay in the nearer caches. */
enum { BATCH_BYTES = 12 << 20, SHORTEST_COLUMN = 4096, USUAL_COLUMN = MOST_LANES / 2 };

/* Fewer do not repay the comparing of programs. */
enum { FEWEST_TRIALS_FOR_FAMILIES = 4096 };

/* What may pass between two looks at the clock, counting every trial as lasting to max_rounds. */
static const uint64_t MOST_SHOTS_AT_ONCE = 200000000;

/* A halt drops a whole range, so a batch is made longer only where it will still end well before one. */
static const double LONGEST_BATCH_SECONDS = 0.4;

/* The one trial of an endless fight in which luck has no part. */
typedef struct {
    bool is_known, repeats;
    Tally trial;
} Repeat;

struct Sampler {
    Batch *batch;
    OddsIndexes indexes;
    Arena arena;                                                 /* for the loaded cells */
    size_t cell_count, fewest_trials, most_trials, column_bytes; /* of a batch; for each of its lanes */
    double trials_a_second;                                      /* in the last batch; 0 before the first */
    bool knows_families;
    CellMemory *memories;
    Repeat *repeats;
};

Sampler *sampler_create_with(const TallyLayout *layout, const Kernels *kernels) {
    Sampler *sampler = memory_zeroed(1, sizeof *sampler);
    sampler->batch = batch_create(kernels, layout);
    return sampler;
}

Sampler *sampler_create(const TallyLayout *layout, Simd simd) {
    return sampler_create_with(layout, simd_kernels(simd));
}

static void forget_repeats(Sampler *sampler) {
    for (size_t i = 0; i < sampler->cell_count; i++)
        if (sampler->repeats[i].repeats) tally_free(&sampler->repeats[i].trial);
}

void sampler_free(Sampler *sampler) {
    if (!sampler) return;
    forget_repeats(sampler);
    batch_free(sampler->batch);
    odds_indexes_free(&sampler->indexes);
    arena_free(&sampler->arena);
    free(sampler);
}

static size_t clamp(uint64_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : (size_t)value;
}

void sampler_load(Sampler *sampler, const Cell *cells, size_t cell_count) {
    forget_repeats(sampler);
    arena_reset(&sampler->arena);
    if (sampler->indexes.bytes > MOST_TABLE_BYTES) odds_indexes_free(&sampler->indexes);
    sampler->cell_count = cell_count;
    sampler->knows_families = false;
    sampler->memories = arena_alloc(&sampler->arena, cell_count, sizeof *sampler->memories);
    sampler->repeats = arena_alloc(&sampler->arena, cell_count, sizeof *sampler->repeats);
    uint64_t shots = 1;
    int width_index = 0;
    size_t registers = 0;
    bool is_split = true; /* by the coin, into two fights */
    for (size_t i = 0; i < cell_count; i++) {
        sampler->memories[i].cell = &cells[i];
        sampler->memories[i].arena = &sampler->arena;
        sampler->memories[i].indexes = &sampler->indexes;
        shots += cell_shots_per_trial(&cells[i]);
        int own_width = program_width_index(cells[i].program);
        if (own_width > width_index) width_index = own_width;
        if ((size_t)cells[i].program->register_count > registers)
            registers = (size_t)cells[i].program->register_count;
        is_split = is_split && program_tosses_coin(cells[i].program);
    }
    size_t column_bytes = 2 * registers << width_index;
    if (column_bytes > 2 * sampler->column_bytes) sampler->trials_a_second = 0; /* a fight of another kind */
    sampler->column_bytes = column_bytes;
    sampler->most_trials =
        clamp(MOST_SHOTS_AT_ONCE / shots, 1, (size_t)USUAL_COLUMN << is_split >> width_index);
    sampler->fewest_trials = clamp(SHORTEST_COLUMN >> width_index, 1, sampler->most_trials);
}

/* How long a fight takes, and how many random numbers it keeps, shows only once it has been fought. */
static size_t batch_length(const Sampler *sampler, const TrialRange *range) {
    size_t fitting = BATCH_BYTES / (sampler->column_bytes + rolls_bytes_a_lane(sampler->batch->rolls));
    double seconds = range->seconds > 0 ? fmin(range->seconds, LONGEST_BATCH_SECONDS) : LONGEST_BATCH_SECONDS;
    double trials = fmin((double)fitting, sampler->trials_a_second * seconds);
    return lanes_padded(clamp((uint64_t)trials, sampler->fewest_trials, sampler->most_trials));
}

static bool must_stop(const TrialRange *range, double started) {
    if (range->stop && atomic_load_explicit(range->stop, memory_order_relaxed)) return true;
    return range->seconds > 0 && clock_seconds() - started >= range->seconds;
}

static bool is_wanted(const TrialRange *range, size_t cell) { return !range->wanted || range->wanted[cell]; }

static void look_for_repeat(Sampler *sampler, size_t cell) {
    Repeat *repeat = &sampler->repeats[cell];
    const Cell *own = sampler->memories[cell].cell;
    const TallyLayout *layout = sampler->batch->layout;
    if (repeat->is_known) return;
    if (!own->is_scripted && trials_are_endless_and_alike(&own->matchup)) {
        tally_init(&repeat->trial, layout);
        rolls_begin_batch(sampler->batch->rolls, 0, 1, false);
        sampler->batch->opening.family = NULL;
        batch_fight(sampler->batch, &sampler->memories[cell], 1, &repeat->trial);
        repeat->repeats = !sampler->batch->is_halted;
        if (!repeat->repeats) tally_free(&repeat->trial);
    }
    repeat->is_known = !sampler->batch->is_halted;
}

static void find_families(Sampler *sampler) {
    Kinship last = {0};
    for (size_t i = 0; i < sampler->cell_count; i++) {
        CellMemory *memory = &sampler->memories[i];
        Kinship own = kinship_of(memory->cell, sampler->batch->layout, &sampler->arena);
        if (i > 0 && kinship_follows(&last, memory[-1].cell->program, &own, memory->cell->program)) {
            if (!memory[-1].family) memory[-1].family = memory[-1].cell;
            memory[-1].is_followed = true;
            memory->family = memory[-1].family;
        }
        last = own;
    }
    sampler->knows_families = true;
}

/* Fights the wanted cells that do not repeat, of which there are `played_count`. */
static uint64_t fight_batches(Sampler *sampler, const TrialRange *range, size_t played_count,
                              Tally *tallies) {
    Batch *batch = sampler->batch;
    double started = clock_seconds(), last = started;
    uint64_t done = 0;
    if (!sampler->knows_families && played_count > 1 && range->trial_count >= FEWEST_TRIALS_FOR_FAMILIES)
        find_families(sampler);
    while (done < range->trial_count && !batch->is_halted && (done == 0 || !must_stop(range, started))) {
        uint64_t first = range->first_trial + done, until_carry = (first | UINT32_MAX) + 1 - first;
        size_t trials =
            clamp(range->trial_count - done, 1, clamp(until_carry, 1, batch_length(sampler, range)));
        rolls_begin_batch(batch->rolls, first, trials, played_count > 1);
        batch->opening.family = NULL;
        for (size_t i = 0; i < sampler->cell_count; i++)
            if (is_wanted(range, i) && !sampler->repeats[i].repeats)
                batch_fight(batch, &sampler->memories[i], trials, &tallies[i]);
        done += trials;
        double now = clock_seconds();
        sampler->trials_a_second = (double)trials / fmax(now - last, DBL_EPSILON);
        last = now;
    }
    return done;
}

uint64_t sampler_run(Sampler *sampler, const TrialRange *range, Tally *tallies) {
    Batch *batch = sampler->batch;
    batch->halt = range->halt;
    batch->is_halted = false;
    size_t played_count = 0;
    for (size_t i = 0; i < sampler->cell_count; i++) {
        if (!is_wanted(range, i)) continue;
        tally_note_cell(&tallies[i], sampler->memories[i].cell);
        if (!batch->is_halted) look_for_repeat(sampler, i);
        played_count += !sampler->repeats[i].repeats;
    }
    uint64_t done = played_count ? fight_batches(sampler, range, played_count, tallies) : range->trial_count;
    for (size_t i = 0; i < sampler->cell_count; i++) {
        if (!is_wanted(range, i)) continue;
        if (batch->is_halted)
            tally_clear(&tallies[i], batch->layout);
        else if (sampler->repeats[i].repeats)
            tally_add_repeats(&tallies[i], batch->layout, &sampler->repeats[i].trial, done);
    }
    return batch->is_halted ? 0 : done;
}

size_t sampler_cells_per_tile(const TallyLayout *layout, const SweepBounds *bounds, uint64_t trials) {
    size_t tally_bytes = layout->count_total * sizeof(uint64_t) + layout->sum_total * sizeof(WideSum);
    uint64_t batch_shots = (bounds->shots_per_trial + 1) * clamp(trials, LANE_GROUP, SHORTEST_COLUMN);
    return clamp(MOST_SHOTS_AT_ONCE / batch_shots, 1,
                 clamp(MOST_TALLY_BYTES / tally_bytes, 1, MOST_CELLS_PER_TILE));
}

size_t sampler_bytes_for(const Cell *cell) {
    size_t each_odds = (size_t)(ROLL_RESULTS * LANE_GROUP) << program_width_index(cell->program);
    size_t each_instruction = sizeof(Hint) + sizeof(uint64_t) + sizeof(void *);
    return sizeof(CellMemory) + (size_t)cell->program->instruction_count * each_instruction +
           (size_t)cell->program->odds_count * (each_odds + (size_t)4 * LANE_GROUP);
}
