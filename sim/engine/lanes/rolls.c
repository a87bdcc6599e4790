#include "engine/lanes/rolls.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN = MOST_LANES + LANE_GROUP,
    BLOCK_SLOTS = 128,
    MOST_SITES = 1024,
    ENTRY_SLOTS = 1024,
    SUBSET_SLOTS = 8,
    SHARED_WHILE_ONE_IN = 6, /* packing a shared row costs about a sixth of drawing it */
};

/* What a slot holds. A frame's number is never used twice, so a new frame finds every slot stale. */
typedef struct {
    uint64_t frame, index, stream;
    const OddsIndex *table;
    void *column; /* allocated on first use */
    size_t lanes; /* that it has room for */
} Slot;

typedef struct {
    uint64_t number;
    size_t lanes;
    uint16_t *offsets; /* from the batch's first trial */
    Slot blocks[BLOCK_SLOTS];
} Lineup;

/* Some of the lanes in play. It has a frame's number of its own, for its entries. */
typedef struct {
    uint64_t number; /* 0 while there is no subset */
    size_t count;
    uint16_t *places, *frame_places;
    uint64_t frame; /* that `frame_places` are of */
} Chosen;

struct Rolls {
    const Kernels *kernels;
    uint64_t first_trial, seed, frames_made;
    size_t trial_count, bytes_a_lane;
    bool is_shared;
    size_t attackers, members; /* of the cell in play */

    /* The streams that go by their sites, numbered as they are met. Open addressing. */
    struct {
        uint64_t stream;
        size_t number; /* from 1 */
    } sites[2 * MOST_SITES];
    size_t site_count;
    uint64_t site_block; /* the last that any of them read */

    Lineup batch, own, *frame;
    Slot entry_slots[ENTRY_SLOTS], subset_entries[SUBSET_SLOTS], own_entries;

    size_t count;    /* of lanes in play */
    bool is_thinned; /* they are fewer than the frame's */
    Packing packing; /* from the frame's lanes to those */
    Packing last_step;
    Chosen chosen;
    bool knows_places;
    uint16_t *places, *words, *ties; /* the first two are packed to the lanes in play */
    uint8_t *entries;
};

Rolls *rolls_create(const Kernels *kernels) {
    Rolls *rolls = memory_zeroed(1, sizeof *rolls);
    rolls->kernels = kernels;
    packing_tables_prepare();
    uint16_t **columns[] = {&rolls->batch.offsets, &rolls->own.offsets,         &rolls->places,
                            &rolls->chosen.places, &rolls->chosen.frame_places, &rolls->words,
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
    for (size_t i = 0; i < SUBSET_SLOTS; i++) free(rolls->subset_entries[i].column);
    void *columns[] = {rolls->own_entries.column,
                       rolls->batch.offsets,
                       rolls->own.offsets,
                       rolls->places,
                       rolls->chosen.places,
                       rolls->chosen.frame_places,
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
    rolls->is_thinned = rolls->knows_places = false;
}

size_t rolls_trial_count(const Rolls *rolls) { return rolls->trial_count; }

void rolls_begin_fight(Rolls *rolls, uint64_t seed, const Program *program) {
    if (seed != rolls->seed) rolls->batch.number = ++rolls->frames_made;
    rolls->seed = seed;
    rolls->attackers = (size_t)program->attacker_count;
    rolls->members = (size_t)(program->is_duel ? program->fighter_count : program->attacker_count);
    rolls->chosen.number = 0;
    rolls->site_block = UINT64_MAX;
    put_all_in_play(rolls, &rolls->batch, rolls->trial_count);
}

const Packing *rolls_keep(Rolls *rolls, const uint64_t *kept, size_t kept_count) {
    Packing *step = rolls->is_thinned ? &rolls->last_step : &rolls->packing;
    rolls->kernels->plan_packing(lanes_padded(rolls->count), step, kept);
    if (rolls->is_thinned) rolls->kernels->thin_out(&rolls->packing, kept);
    rolls->count = kept_count;
    rolls->is_thinned = true;
    rolls->knows_places = false;
    return step;
}

const uint16_t *rolls_begin_subset(Rolls *rolls, const uint64_t *bits, size_t count) {
    Chosen *chosen = &rolls->chosen;
    chosen->number = ++rolls->frames_made;
    chosen->count = count;
    chosen->frame = 0;
    rolls->kernels->pack(lanes_padded(rolls->count), chosen->places, rolls->batch.offsets, sizeof(uint16_t),
                         bits);
    memset(chosen->places + count, 0, LANE_GROUP * sizeof(uint16_t));
    return chosen->places;
}

void rolls_end_subset(Rolls *rolls) { rolls->chosen.number = 0; }

static size_t count_in_play(const Rolls *rolls) {
    return rolls->chosen.number ? rolls->chosen.count : rolls->count;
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

static void slot_claim(Rolls *rolls, Slot *slot, Slot wanted, size_t bytes_a_lane) {
    wanted.column = slot->column;
    wanted.lanes = slot->lanes;
    if (!slot->column) rolls->bytes_a_lane += bytes_a_lane;
    if (slot->lanes < rolls->batch.lanes) {
        free(slot->column);
        wanted.lanes = rolls->batch.lanes;
        wanted.column = memory_aligned(wanted.lanes + LANE_GROUP, bytes_a_lane);
    }
    *slot = wanted;
}

size_t rolls_bytes_a_lane(const Rolls *rolls) { return rolls->bytes_a_lane; }

static Slot *block_slot(Rolls *rolls, Address address, Slot *wanted) {
    *wanted = (Slot){rolls->frame->number, address.index / WORDS_PER_CALL, stream_of(address)};
    size_t place = place_of(rolls, address, in_shared_frame(rolls) ? wanted->index : 0);
    return &rolls->frame->blocks[place % BLOCK_SLOTS];
}

/* Leaves the shared frame once it no longer pays, and any other as soon as there is new drawing to do. Sites
 * are many, and all move on to new blocks in the same round, so they wait for that. */
static void choose_frame(Rolls *rolls, Address address) {
    bool moves_on = false;
    if (address.purpose == PURPOSE_SITE) {
        moves_on = address.index / WORDS_PER_CALL != rolls->site_block;
        rolls->site_block = address.index / WORDS_PER_CALL;
    }
    if (!rolls->is_thinned || !rolls_are_own(rolls)) return;
    if (address.purpose != PURPOSE_SITE) {
        Slot wanted;
        const Slot *slot = block_slot(rolls, address, &wanted);
        moves_on = address.index % WORDS_PER_CALL == 0 || !slot_holds(slot, wanted);
    }
    if (moves_on) start_own_frame(rolls);
}

static const uint16_t *frame_words(Rolls *rolls, Address address) {
    Slot wanted;
    Slot *slot = block_slot(rolls, address, &wanted);
    size_t stride = rolls->frame->lanes + LANE_GROUP;
    if (!slot_holds(slot, wanted)) {
        uint32_t counter[4];
        kt_luck_counter(rolls->first_trial, address, counter);
        slot_claim(rolls, slot, wanted, sizeof(uint16_t) * WORDS_PER_CALL);
        rolls->kernels->draw(rolls->frame->lanes, slot->column, stride, rolls->frame->offsets, counter,
                             rolls->seed);
    }
    return (const uint16_t *)slot->column + address.index % WORDS_PER_CALL * stride;
}

static const void *packed(Rolls *rolls, void *out, const void *column, size_t width) {
    if (!rolls->is_thinned) return column;
    rolls->kernels->pack_as_planned(&rolls->packing, out, column, width);
    return out;
}

/* Where each lane in play lies in the frame. The batch's offsets are 0, 1, 2 and so on. */
static const uint16_t *frame_places(Rolls *rolls) {
    Chosen *chosen = &rolls->chosen;
    if (!rolls->is_thinned) return chosen->number ? chosen->places : rolls->batch.offsets;
    if (!rolls->knows_places) packed(rolls, rolls->places, rolls->batch.offsets, sizeof(uint16_t));
    rolls->knows_places = true;
    if (!chosen->number) return rolls->places;
    if (chosen->frame != rolls->frame->number)
        rolls->kernels->by_width[1]->gather(lanes_padded(chosen->count), chosen->frame_places, rolls->places,
                                            chosen->places);
    chosen->frame = rolls->frame->number;
    return chosen->frame_places;
}

const uint16_t *rolls_high_halves(Rolls *rolls, Address address) {
    choose_frame(rolls, address);
    const uint16_t *words = frame_words(rolls, address);
    if (!rolls->chosen.number) return packed(rolls, rolls->words, words, sizeof(uint16_t));
    rolls->kernels->by_width[1]->gather(lanes_padded(rolls->chosen.count), rolls->words, words,
                                        frame_places(rolls));
    return rolls->words;
}

/* For the subset if there is one, and otherwise for the whole frame. */
static const uint8_t *entries_for(Rolls *rolls, Address address, const OddsIndex *table) {
    bool is_subset = rolls->chosen.number;
    Slot wanted = {is_subset ? rolls->chosen.number : rolls->frame->number, address.index, stream_of(address),
                   table};
    Slot *slot = &rolls->own_entries;
    /* A site is met several times in a round, as for each target. */
    bool is_shared = in_shared_frame(rolls) && !is_subset;
    if (is_shared || address.purpose == PURPOSE_SITE) {
        size_t place = place_of(rolls, address, is_shared ? address.index : 0) + table->number * 157;
        slot = is_subset ? &rolls->subset_entries[place % SUBSET_SLOTS]
                         : &rolls->entry_slots[place % ENTRY_SLOTS];
    }
    if (slot_holds(slot, wanted)) return slot->column;

    slot_claim(rolls, slot, wanted, 1);
    uint8_t *entries = slot->column;
    size_t lanes = is_subset ? lanes_padded(rolls->chosen.count) : rolls->frame->lanes;
    const uint16_t *words = is_subset ? rolls_high_halves(rolls, address) : frame_words(rolls, address);
    size_t tie_count = rolls->kernels->find_entries(lanes, entries, words, &table->tree, rolls->ties);
    for (size_t i = 0; i < tie_count; i++) {
        size_t at = rolls->ties[i];
        uint64_t trial = is_subset ? rolls_trial(rolls, at) : rolls->first_trial + rolls->frame->offsets[at];
        entries[at] = (uint8_t)odds_table_find(&table->table, kt_luck_word(rolls->seed, trial, address));
    }
    return entries;
}

const uint8_t *rolls_entries(Rolls *rolls, Address address, const OddsIndex *table) {
    static const _Alignas(64) uint8_t FIRST_ENTRY[COLUMN];
    if (table->table.count == 1) return FIRST_ENTRY;
    if (rolls->chosen.number) return entries_for(rolls, address, table);
    choose_frame(rolls, address);
    const uint8_t *entries = packed(rolls, rolls->entries, entries_for(rolls, address, table), 1);
    /* The spare lanes are looked up too, so they must not keep the entries of a longer table. */
    if (rolls->is_thinned) memset(rolls->entries + rolls->count, 0, LANE_GROUP);
    return entries;
}

void rolls_joint_entries(Rolls *rolls, Address address, const SearchTree *tree, const OddsIndex *const *cases,
                         size_t case_count, uint8_t *entries) {
    const uint16_t *words = rolls_high_halves(rolls, address);
    size_t tie_count =
        rolls->kernels->find_entries(lanes_padded(count_in_play(rolls)), entries, words, tree, rolls->ties);
    int levels = tree->depth - tree->top;
    for (size_t i = 0; i < tie_count; i++) {
        size_t at = rolls->ties[i], which = (size_t)entries[at] >> levels;
        if (at >= count_in_play(rolls) || which >= case_count) continue;
        uint32_t word = kt_luck_word(rolls->seed, rolls_trial(rolls, at), address);
        entries[at] = (uint8_t)((which << levels) + odds_table_find(&cases[which]->table, word));
    }
}

size_t rolls_offset(Rolls *rolls, size_t at) { return rolls->frame->offsets[frame_places(rolls)[at]]; }

uint64_t rolls_trial(Rolls *rolls, size_t at) { return rolls->first_trial + rolls_offset(rolls, at); }
