/* A batch's trials, split by the coin of initiative and handed to the program. */
#include "engine/lanes/batch.h"

#include "base/sweep.h"
#include "engine/repeats.h"

#include <stdlib.h>
#include <string.h>

Batch *batch_create(const Kernels *kernels, const TallyLayout *layout) {
    Batch *batch = memory_zeroed(1, sizeof *batch);
    batch->kernels = kernels;
    batch->layout = layout;
    batch->rolls = rolls_create(kernels);
    batch->buffers = memory_aligned(8, HISTOGRAM_BUFFER_BYTES);
    return batch;
}

void batch_free(Batch *batch) {
    rolls_free(batch->rolls);
    arena_free(&batch->arena);
    tally_free(&batch->unwanted);
    opening_free(&batch->opening);
    free(batch->column_memory);
    free(batch->buffers);
    free(batch);
}

/* Some of a batch's trials. */
typedef struct {
    uint64_t bits[KEPT_WORDS];
    size_t count;
} Trials;

static size_t groups_of(const Batch *batch) { return rolls_trial_count(batch->rolls) / LANE_GROUP + 1; }

static void take_all(const Batch *batch, Trials *all) {
    all->count = rolls_trial_count(batch->rolls);
    memset(all->bits, 0xff, all->count / 8);
    all->bits[all->count / LANE_GROUP] = (UINT64_C(1) << all->count % LANE_GROUP) - 1;
}

/* Parts the trials into those that are also in `part`, and the rest. */
static void split(const Batch *batch, const Trials *trials, Trials *part, Trials *rest) {
    part->count = 0;
    for (size_t group = 0; group < groups_of(batch); group++) {
        part->bits[group] &= trials->bits[group];
        rest->bits[group] = trials->bits[group] & ~part->bits[group];
        part->count += (size_t)__builtin_popcountll(part->bits[group]);
    }
    rest->count = trials->count - part->count;
}

static void fight(Batch *batch, const Trials *trials) {
    rolls_begin_fight(batch->rolls, batch->memory->cell->seed, batch->program);
    if (trials->count < rolls_trial_count(batch->rolls))
        rolls_keep(batch->rolls, trials->bits, trials->count);
    columns_start(batch, trials->count);
    bool shares = batch->accounts.tally == &batch->opening.lent;
    batch->is_opening = shares && batch->memory->is_followed;
    control_run(batch, shares ? opening_resume(batch) : batch->program->start);
}

static void find_survivors(const Batch *batch, uint64_t *bits) {
    memset(bits, 0, groups_of(batch) * sizeof *bits);
    for (size_t at = 0; at < batch->lanes; at++) {
        if (!column_get(batch->fighting, batch->loops->width, at)) continue;
        size_t offset = rolls_offset(batch->rolls, at);
        bits[offset / LANE_GROUP] |= UINT64_C(1) << offset % LANE_GROUP;
    }
}

static ShotCounts count_shots_again(Batch *batch, const Trials *trials) {
    if (trials->count == 0) return (ShotCounts){0};
    if (!batch->unwanted.counts) tally_init(&batch->unwanted, batch->layout);
    Accounts own = batch->accounts;
    batch->accounts = accounts_open(batch->layout, batch->program, &batch->unwanted);
    fight(batch, trials);
    ShotCounts counted = batch->accounts.shots;
    batch->accounts = own;
    return counted;
}

/* Shots are counted for all lanes at once, but wanted only of fights that end. So those that did not end, or
 * else those that did, are fought once more to tell their share. */
static void fight_and_count_shots(Batch *batch, const Trials *trials) {
    if (trials->count == 0 || batch->is_halted) return;
    batch->accounts.shots = (ShotCounts){0};
    fight(batch, trials);
    if (batch->is_halted) return;
    ShotCounts of_ended = batch->accounts.shots;
    size_t ended = trials->count - (size_t)batch->going_on;
    if (ended < trials->count) {
        Trials survivors, others;
        find_survivors(batch, survivors.bits);
        split(batch, trials, &survivors, &others);
        bool are_few = 2 * survivors.count <= ended;
        ShotCounts part = count_shots_again(batch, are_few ? &survivors : &others);
        of_ended = are_few ? (ShotCounts){of_ended.fired - part.fired, of_ended.landed - part.landed} : part;
    }
    accounts_add_shots(&batch->accounts, (double)ended, of_ended);
}

static Histogram histogram_for(const Batch *batch, unsigned record, size_t bins, KnownValues *known,
                               int buffer) {
    return (Histogram){.kernels = batch->kernels,
                       .loops = batch->loops,
                       .bins = batch->layout->record & record ? batch->accounts.tally->counts + bins : NULL,
                       .shift = batch->layout->damage_shift,
                       .known = known,
                       .buffer = batch->buffers + (size_t)buffer * HISTOGRAM_BUFFER_BYTES};
}

void batch_flush_histograms(Batch *batch) {
    for (int side = 0; side < 2; side++) {
        histogram_flush(&batch->hit_damage[side]);
        histogram_flush(&batch->overkill[side]);
    }
}

void batch_fight(Batch *batch, CellMemory *memory, size_t trials, Tally *tally) {
    const Program *program = batch->program = memory->cell->program;
    batch->memory = memory;
    batch->loops = batch->kernels->by_width[program_width_index(program)];
    batch->accounts =
        accounts_open(batch->layout, program, memory->family ? opening_lend_tally(batch) : tally);
    for (int side = 0; side < 2; side++) {
        const SideLayout *offsets = &batch->layout->sides[side];
        batch->hit_damage[side] =
            histogram_for(batch, RECORD_HIT_DAMAGE, offsets->hit_damage, &memory->hit_damage[side], side);
        batch->overkill[side] =
            histogram_for(batch, RECORD_OVERKILL, offsets->overkill, &memory->overkill[side], 2 + side);
        if (program_side_start(program, side + 1) - program_side_start(program, side) == 1) continue;
        batch->hit_damage[side].merged = batch->buffers + (size_t)(4 + side) * HISTOGRAM_BUFFER_BYTES;
        batch->hit_damage[side].overlap = batch->buffers + (size_t)(6 + side) * HISTOGRAM_BUFFER_BYTES;
    }
    Trials all, attackers_first, defenders_first;
    take_all(batch, &all);
    bool tosses = program_tosses_coin(program);
    if (tosses) {
        memset(defenders_first.bits, 0, groups_of(batch) * sizeof(uint64_t));
        rolls_begin_fight(batch->rolls, memory->cell->seed, program);
        batch->kernels->top_bits(lanes_padded(trials), defenders_first.bits,
                                 rolls_high_halves(batch->rolls, (Address){.purpose = PURPOSE_INITIATIVE}));
        split(batch, &all, &defenders_first, &attackers_first);
        batch->first_side = KT_DEFENDER;
        fight_and_count_shots(batch, &defenders_first);
    }
    batch->first_side = KT_ATTACKER;
    fight_and_count_shots(batch, tosses ? &attackers_first : &all);
    batch_flush_histograms(batch);
    accounts_count_trials(&batch->accounts, trials);
    if (memory->family) tally_add_repeats(tally, batch->layout, &batch->opening.lent, 1);
}
