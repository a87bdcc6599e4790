#include "engine/lanes/rolls.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN = MOST_LANES + LANE_GROUP,
    BLOCK_SLOTS = 128,
    MOST_SITES = 1024,
    ENTRY_SLOTS = 1024,
    SHARED_WHILE_ONE_IN = 8, /* packing a shared row costs about an eighth of drawing it */
};

/* What a slot holds. A frame's number is never used twice, so a new frame finds every slot stale. */
typedef struct {
    uint64_t frame, index, stream;
    const OddsIndex *table;
    void *column; /* allocated on first use */
} Slot;

typedef struct {
    uint64_t number;
    size_t lanes;
    uint16_t *offsets; /* from the batch's first trial */
    Slot blocks[BLOCK_SLOTS];
} Lineup;

struct Rolls {
    const Kernels *kernels;
    uint64_t first_trial, seed, frames_made;
    size_t trial_count;
    bool is_shared;
    size_t attackers, members; /* of the cell in play */

    /* The streams that go by their sites, numbered as they are met. Open addressing. */
    struct {
        uint64_t stream;
        size_t number; /* from 1 */
    } sites[2 * MOST_SITES];
    size_t site_count;

    Lineup batch, own, *frame;
    Slot entry_slots[ENTRY_SLOTS], own_entries;

    size_t count;    /* of lanes in play */
    bool is_thinned; /* they are fewer than the frame's */
    Packing packing; /* from the frame's lanes to those */
    Packing last_step;
    bool knows_offsets;
    uint16_t *offsets, *words, *ties; /* the first two are packed to the lanes in play */
    uint8_t *entries;
};

Rolls *rolls_create(const Kernels *kernels) {
    Rolls *rolls = memory_zeroed(1, sizeof *rolls);
    rolls->kernels = kernels;
    packing_tables_prepare();
    uint16_t **columns[] = {&rolls->batch.offsets, &rolls->own.offsets, &rolls->offsets, &rolls->words,
                            &rolls->ties};
    for (size_t i = 0; i < COUNT_OF(columns); i++) *columns[i] = memory_aligned(COLUMN, sizeof(uint16_t));
    rolls->entries = memory_aligned(COLUMN, 1);
    for (size_t lane = 0; lane < MOST_LANES; lane++) rolls->batch.offsets[lane] = (uint16_t)lane;
    return rolls;
}

void rolls_free(Rolls *rolls) {
    for (size_t i = 0; i < BLOCK_SLOTS; i++) {
        free(rolls->batch.blocks[i].column);
        free(rolls->own.blocks[i].column);
    }
    for (size_t i = 0; i < ENTRY_SLOTS; i++) free(rolls->entry_slots[i].column);
    void *columns[] = {rolls->own_entries.column,
                       rolls->batch.offsets,
                       rolls->own.offsets,
                       rolls->offsets,
                       rolls->words,
                       rolls->ties,
                       rolls->entries};
    for (size_t i = 0; i < COUNT_OF(columns); i++) free(columns[i]);
    free(rolls);
}

void rolls_begin_batch(Rolls *rolls, uint64_t first_trial, size_t trial_count, bool is_shared) {
    rolls->first_trial = first_trial;
    rolls->trial_count = trial_count;
    rolls->is_shared = is_shared;
    rolls->batch.number = ++rolls->frames_made;
    rolls->batch.lanes = lanes_padded(trial_count);
}

static void put_all_in_play(Rolls *rolls, Lineup *frame, size_t count) {
    rolls->frame = frame;
    rolls->count = count;
    rolls->is_thinned = rolls->knows_offsets = false;
}

size_t rolls_trial_count(const Rolls *rolls) { return rolls->trial_count; }

void rolls_begin_fight(Rolls *rolls, uint64_t seed, const Program *program) {
    if (seed != rolls->seed) rolls->batch.number = ++rolls->frames_made;
    rolls->seed = seed;
    rolls->attackers = (size_t)program->attacker_count;
    rolls->members = (size_t)(program->is_duel ? program->fighter_count : program->attacker_count);
    put_all_in_play(rolls, &rolls->batch, rolls->trial_count);
}

const Packing *rolls_keep(Rolls *rolls, const uint64_t *kept, size_t kept_count) {
    Packing *step = rolls->is_thinned ? &rolls->last_step : &rolls->packing;
    rolls->kernels->plan_packing(lanes_padded(rolls->count), step, kept);
    if (rolls->is_thinned) rolls->kernels->thin_out(&rolls->packing, kept);
    rolls->count = kept_count;
    rolls->is_thinned = true;
    rolls->knows_offsets = false;
    return step;
}

static bool in_shared_frame(const Rolls *rolls) { return rolls->is_shared && rolls->frame == &rolls->batch; }

bool rolls_are_own(const Rolls *rolls) {
    return !in_shared_frame(rolls) || rolls->count * SHARED_WHILE_ONE_IN < rolls->trial_count;
}

static void start_own_frame(Rolls *rolls) {
    rolls->kernels->pack_as_planned(&rolls->packing, rolls->own.offsets, rolls->frame->offsets,
                                    sizeof(uint16_t));
    rolls->own.number = ++rolls->frames_made;
    rolls->own.lanes = lanes_padded(rolls->count);
    put_all_in_play(rolls, &rolls->own, rolls->count);
}

static uint64_t stream_of(Address address) {
    return address.path << 16 | (uint64_t)address.member << 4 | (uint64_t)address.purpose << 1 |
           (uint64_t)address.side;
}

static size_t site_number(Rolls *rolls, uint64_t stream) {
    if (rolls->site_count == MOST_SITES) {
        memset(rolls->sites, 0, sizeof rolls->sites);
        rolls->site_count = 0;
    }
    size_t at = (size_t)((stream >> 16 ^ stream) % COUNT_OF(rolls->sites));
    while (rolls->sites[at].number && rolls->sites[at].stream != stream)
        at = (at + 1) % COUNT_OF(rolls->sites);
    if (!rolls->sites[at].number) rolls->sites[at].number = ++rolls->site_count;
    rolls->sites[at].stream = stream;
    return rolls->sites[at].number;
}

/* Neighbouring members and steps get neighbouring slots, so that a fight's rows do not evict each other. */
static size_t place_of(Rolls *rolls, Address address, uint64_t step) {
    if (address.purpose == PURPOSE_SITE) return site_number(rolls, stream_of(address)) + step * 37;
    size_t member = (size_t)address.member + (address.side == KT_DEFENDER ? rolls->attackers : 0);
    return member + step * rolls->members + (size_t)address.purpose * (BLOCK_SLOTS / 2 + 7);
}

static bool slot_holds(const Slot *slot, Slot wanted) {
    return slot->frame == wanted.frame && slot->index == wanted.index && slot->stream == wanted.stream &&
           slot->table == wanted.table;
}

static void slot_claim(Slot *slot, Slot wanted, size_t bytes) {
    wanted.column = slot->column ? slot->column : memory_aligned(bytes, 1);
    *slot = wanted;
}

static Slot *block_slot(Rolls *rolls, Address address, Slot *wanted) {
    *wanted = (Slot){rolls->frame->number, address.index / WORDS_PER_CALL, stream_of(address)};
    size_t place = place_of(rolls, address, in_shared_frame(rolls) ? wanted->index : 0);
    return &rolls->frame->blocks[place % BLOCK_SLOTS];
}

/* Leaves the shared frame once it no longer pays, and any other as soon as there is new drawing to do. Sites
 * are many, and all move on to new blocks in the same round, so they wait for that. */
static void choose_frame(Rolls *rolls, Address address) {
    if (!rolls->is_thinned || !rolls_are_own(rolls)) return;
    Slot wanted;
    const Slot *slot = block_slot(rolls, address, &wanted);
    bool draws_alone = address.purpose != PURPOSE_SITE && !slot_holds(slot, wanted);
    if (address.index % WORDS_PER_CALL == 0 || draws_alone) start_own_frame(rolls);
}

static const uint16_t *frame_words(Rolls *rolls, Address address) {
    Slot wanted;
    Slot *slot = block_slot(rolls, address, &wanted);
    size_t stride = rolls->frame->lanes + LANE_GROUP;
    if (!slot_holds(slot, wanted)) {
        uint32_t counter[4];
        kt_luck_counter(rolls->first_trial, address, counter);
        slot_claim(slot, wanted, sizeof(uint16_t) * WORDS_PER_CALL * COLUMN);
        rolls->kernels->draw(rolls->frame->lanes, slot->column, stride, rolls->frame->offsets, counter,
                             rolls->seed);
    }
    return (const uint16_t *)slot->column + address.index % WORDS_PER_CALL * stride;
}

static const uint8_t *frame_entries(Rolls *rolls, Address address, const OddsIndex *table) {
    Slot wanted = {rolls->frame->number, address.index, stream_of(address), table},
         *slot = &rolls->own_entries;
    /* A site is met several times in a round: for each target, and for each pass of a rolled turn order. */
    if (in_shared_frame(rolls) || address.purpose == PURPOSE_SITE) {
        size_t place = place_of(rolls, address, in_shared_frame(rolls) ? address.index : 0);
        slot = &rolls->entry_slots[(place + table->number * 157) % ENTRY_SLOTS];
    }
    if (slot_holds(slot, wanted)) return slot->column;

    slot_claim(slot, wanted, COLUMN);
    uint8_t *entries = slot->column;
    size_t tie_count = rolls->kernels->find_entries(rolls->frame->lanes, entries, frame_words(rolls, address),
                                                    &table->tree, rolls->ties);
    for (size_t i = 0; i < tie_count; i++) {
        uint64_t trial = rolls->first_trial + rolls->frame->offsets[rolls->ties[i]];
        entries[rolls->ties[i]] =
            (uint8_t)odds_table_find(&table->table, kt_luck_word(rolls->seed, trial, address));
    }
    return entries;
}

static const void *packed(Rolls *rolls, void *out, const void *column, size_t width) {
    if (!rolls->is_thinned) return column;
    rolls->kernels->pack_as_planned(&rolls->packing, out, column, width);
    return out;
}

const uint16_t *rolls_high_halves(Rolls *rolls, Address address) {
    choose_frame(rolls, address);
    return packed(rolls, rolls->words, frame_words(rolls, address), sizeof(uint16_t));
}

const uint8_t *rolls_entries(Rolls *rolls, Address address, const OddsIndex *table) {
    static const _Alignas(64) uint8_t FIRST_ENTRY[COLUMN];
    if (table->table.count == 1) return FIRST_ENTRY;
    choose_frame(rolls, address);
    const uint8_t *entries = packed(rolls, rolls->entries, frame_entries(rolls, address, table), 1);
    /* The spare lanes are looked up too, so they must not keep the entries of a longer table. */
    if (rolls->is_thinned) memset(rolls->entries + rolls->count, 0, LANE_GROUP);
    return entries;
}

void rolls_joint_entries(Rolls *rolls, Address address, const SearchTree *tree, const OddsIndex *const *cases,
                         size_t case_count, uint8_t *entries) {
    const uint16_t *words = rolls_high_halves(rolls, address);
    size_t tie_count =
        rolls->kernels->find_entries(lanes_padded(rolls->count), entries, words, tree, rolls->ties);
    int levels = tree->depth - tree->top;
    for (size_t i = 0; i < tie_count; i++) {
        size_t at = rolls->ties[i], which = entries[at] >> levels;
        if (at >= rolls->count || which >= case_count) continue;
        uint32_t word = kt_luck_word(rolls->seed, rolls_trial(rolls, at), address);
        entries[at] = (uint8_t)((which << levels) + odds_table_find(&cases[which]->table, word));
    }
}

size_t rolls_offset(Rolls *rolls, size_t at) {
    if (!rolls->is_thinned) return rolls->frame->offsets[at];
    if (!rolls->knows_offsets) packed(rolls, rolls->offsets, rolls->frame->offsets, sizeof(uint16_t));
    rolls->knows_offsets = true;
    return rolls->offsets[at];
}

uint64_t rolls_trial(Rolls *rolls, size_t at) { return rolls->first_trial + rolls_offset(rolls, at); }
