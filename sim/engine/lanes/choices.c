/* Rolls and draws, in every lane. */
#include "engine/lanes/registers.h"

#include "dice.h"

#include <string.h>

/* Past this many, looking for each case's lanes costs more than taking the lanes one by one. */
enum { MOST_CASES_IN_VECTORS = 24 };

/* So few lanes do not repay the tables of cases that they may never meet. */
enum { TOO_FEW_FOR_A_JOINT_TREE = 2 * LANE_GROUP };

/* Turns a random word into a ROLL's results. */
typedef struct Dealing {
    const OddsIndex *index;
    LaneTable results[ROLL_RESULTS]; /* by entry, if the index is small */
    kt_amount *least_rolls;          /* by branch */
} Dealing;

static void put_results(void *const *results, size_t width, size_t at, const Branch *branch,
                        kt_amount dice_total) {
    const kt_amount values[ROLL_RESULTS] = {
        [ROLL_TAG] = branch->tag, [ROLL_VALUE] = branch->value + dice_total, [ROLL_FLAT] = branch->flat};
    for (int i = 0; i < ROLL_RESULTS; i++)
        if (results[i]) column_set(results[i], width, at, values[i]);
}

static kt_amount dice_total_of(const Dealing *dealing, const Branch *branch, OddsEntry entry) {
    return branch->dice ? dealing->least_rolls[entry.branch] + entry.pips * dice_unit(branch->dice) : 0;
}

static const Dealing *prepare(const Batch *batch, const Odds *odds) {
    CellMemory *memory = batch->memory;
    Dealing *dealing = arena_alloc(memory->arena, 1, sizeof *dealing);
    dealing->index = odds_index(memory->indexes, odds);
    dealing->least_rolls = arena_alloc(memory->arena, (size_t)odds->branch_count, sizeof(kt_amount));
    for (int32_t i = 0; i < odds->branch_count; i++)
        dealing->least_rolls[i] = kt_branch_roll(&odds->branches[i], 0);
    if (!dealing->index->is_small) return dealing;
    const OddsTable *table = &dealing->index->table;
    void *values[ROLL_RESULTS];
    for (int i = 0; i < ROLL_RESULTS; i++)
        values[i] = (dealing->results[i] = lane_table_for(batch, table->count)).values;
    for (size_t at = 0; at < table->count; at++) {
        const Branch *branch = &odds->branches[table->entries[at].branch];
        put_results(values, batch->loops->width, at, branch,
                    dice_total_of(dealing, branch, table->entries[at]));
    }
    for (int i = 0; i < ROLL_RESULTS; i++) lane_table_finish(batch, &dealing->results[i]);
    return dealing;
}

static const Dealing *dealing_of(const Batch *batch, const Odds *odds) {
    CellMemory *memory = batch->memory;
    if (!memory->dealings)
        memory->dealings = arena_alloc(memory->arena, (size_t)batch->program->odds_count, sizeof(void *));
    if (!memory->dealings[odds->number]) memory->dealings[odds->number] = prepare(batch, odds);
    return memory->dealings[odds->number];
}

/* All the cases of a ROLL, for one search. */
typedef struct {
    const SearchTree *tree; /* NULL if they do not fit in one */
    const OddsIndex **cases;
    bool are_alike; /* in their results, so that those of the first serve all */
    LaneTable results[ROLL_RESULTS];
} JointDealing;

static bool give_the_same(const Dealing *a, const Dealing *b, size_t width) {
    size_t count = a->results[0].count;
    bool are_same = count == b->results[0].count;
    for (int i = 0; i < ROLL_RESULTS && are_same; i++)
        are_same = memcmp(a->results[i].values, b->results[i].values, count * width) == 0;
    return are_same;
}

static LaneTable joint_results(const Batch *batch, const Roll *roll, const SearchTree *tree, int result) {
    LaneTable all = lane_table_for(batch, (size_t)1 << tree->depth);
    size_t width = batch->loops->width, room = width << (tree->depth - tree->top);
    for (int32_t i = 0; i < roll->case_count; i++) {
        const LaneTable *own = &dealing_of(batch, &roll->cases[i])->results[result];
        memcpy((char *)all.values + (size_t)i * room, own->values, own->count * width);
    }
    lane_table_finish(batch, &all);
    return all;
}

static const JointDealing *prepare_jointly(const Batch *batch, const Roll *roll) {
    CellMemory *memory = batch->memory;
    JointDealing *joint = arena_alloc(memory->arena, 1, sizeof *joint);
    joint->cases = arena_alloc(memory->arena, (size_t)roll->case_count, sizeof(void *));
    for (int32_t i = 0; i < roll->case_count; i++)
        joint->cases[i] = dealing_of(batch, &roll->cases[i])->index;
    joint->tree = odds_joint_tree(memory->indexes, joint->cases, (size_t)roll->case_count);
    if (!joint->tree) return joint;
    const Dealing *first = dealing_of(batch, roll->cases);
    joint->are_alike = true;
    for (int32_t i = 1; i < roll->case_count && joint->are_alike; i++)
        joint->are_alike = give_the_same(first, dealing_of(batch, &roll->cases[i]), batch->loops->width);
    for (int i = 0; i < ROLL_RESULTS; i++)
        joint->results[i] = joint->are_alike ? first->results[i] : joint_results(batch, roll, joint->tree, i);
    return joint;
}

/* NULL where each case is to be rolled apart. A site's own tables are searched once for all its uses. */
static const JointDealing *joint_dealing_of(const Batch *batch, const Instruction *instruction) {
    const Roll *roll = instruction->detail;
    if (roll->address.purpose == PURPOSE_SITE && 2 * batch->block->count < batch->going_on) return NULL;
    const void **kept = batch_prepared(batch, instruction);
    if (!*kept && batch->lanes > TOO_FEW_FOR_A_JOINT_TREE) *kept = prepare_jointly(batch, roll);
    const JointDealing *joint = *kept;
    return joint && joint->tree ? joint : NULL;
}

static uint32_t whole_word(const Batch *batch, size_t at, Address address) {
    return kt_luck_word(batch->memory->cell->seed, rolls_trial(batch->rolls, at), address);
}

/* One ROLL under way. */
typedef struct {
    const Roll *roll;
    Address address;
    Operand which_case;
    void *results[ROLL_RESULTS];
} Rolling;

/* For a table too long to search in vectors, dice too large for any table, or very many cases. */
static void roll_lane_by_lane(const Batch *batch, const Rolling *rolling, const void *mask) {
    const uint16_t *high_halves = rolls_high_halves(batch->rolls, rolling->address);
    size_t width = batch->loops->width;
    for (size_t at = 0; at < batch->lanes; at++) {
        if (!column_get(mask, width, at)) continue;
        const Odds *odds = &rolling->roll->cases[batch_lane(batch, rolling->which_case, at)];
        const Dealing *dealing = dealing_of(batch, odds);
        const OddsTable *table = &dealing->index->table;
        size_t found = odds_table_find(table, (uint32_t)high_halves[at] << 16);
        if (table->last_words[found] >> 16 == high_halves[at])
            found = odds_table_find(table, whole_word(batch, at, rolling->address));
        OddsEntry entry = table->entries[found];
        const Branch *branch = &odds->branches[entry.branch];
        kt_amount total = entry.pips == ROLLED_DIE_BY_DIE
                              ? kt_luck_dice(batch->memory->cell->seed, rolls_trial(batch->rolls, at),
                                             rolling->address, branch->dice)
                              : dice_total_of(dealing, branch, entry);
        put_results(rolling->results, width, at, branch, total);
    }
}

static void spread(const Batch *batch, const Rolling *rolling, const LaneTable *results,
                   const uint8_t *entries, const void *mask) {
    for (int i = 0; i < ROLL_RESULTS; i++)
        if (rolling->results[i])
            batch->loops->spread_entries(batch->lanes, rolling->results[i], &results[i], entries, mask);
}

static void roll_jointly(const Batch *batch, const Rolling *rolling, const JointDealing *joint,
                         const void *cases) {
    const SearchTree *tree = joint->tree;
    uint8_t *entries = batch->spare[0];
    batch->loops->low_bytes(batch->lanes, entries, cases, (uint8_t)((1 << tree->top) - 1));
    rolls_joint_entries(batch->rolls, rolling->address, tree, joint->cases, (size_t)rolling->roll->case_count,
                        entries);
    if (joint->are_alike)
        batch->kernels->by_width[0]->low_bytes(batch->lanes, entries, entries,
                                               (uint8_t)((1 << (tree->depth - tree->top)) - 1));
    spread(batch, rolling, joint->results, entries, NULL);
}

/* With `merges`, the lanes outside the mask keep what they have. */
static void roll_case(const Batch *batch, const Rolling *rolling, const Odds *odds, const void *mask,
                      bool merges) {
    const Dealing *dealing = dealing_of(batch, odds);
    if (!dealing->index->is_small) {
        roll_lane_by_lane(batch, rolling, mask);
        return;
    }
    spread(batch, rolling, dealing->results, rolls_entries(batch->rolls, rolling->address, dealing->index),
           merges ? mask : NULL);
}

void choices_roll(Batch *batch, const Instruction *instruction, Hint hint) {
    const Operand *operands = instruction->operands;
    const Roll *roll = instruction->detail;
    const Block *block = batch->block;
    Rolling rolling = {.roll = roll,
                       .address =
                           address_of(&roll->address, batch->values[operands[ROLL_INDEX]], batch->path),
                       .which_case = operands[ROLL_CASE]};
    for (int i = 0; i < ROLL_RESULTS; i++)
        rolling.results[i] = hint.spent >> i & 1 ? NULL : register_to_write(batch, operands[i]);
    Input cases = batch_input(batch, operands[ROLL_CASE]);
    bool has_few_cases = roll->case_count <= MOST_CASES_IN_VECTORS;
    const JointDealing *joint = cases.column && has_few_cases ? joint_dealing_of(batch, instruction) : NULL;
    if (!cases.column) {
        roll_case(batch, &rolling, &roll->cases[cases.value], block->mask, false);
    } else if (joint) {
        roll_jointly(batch, &rolling, joint, cases.column);
    } else if (!has_few_cases) {
        roll_lane_by_lane(batch, &rolling, block->mask);
    } else {
        int64_t done = 0;
        for (int32_t i = 0; done < block->count; i++) {
            int64_t count = batch_equal(batch, batch->spare[0], cases.column, i, block->mask);
            if (count > 0) roll_case(batch, &rolling, &roll->cases[i], batch->spare[0], done > 0);
            done += count;
        }
    }
}

/* Whether the DRAW's result differs between those two ranks. */
static bool crosses_a_cut(const Batch *batch, const Instruction *instruction, size_t at, kt_amount least,
                          kt_amount most) {
    for (int32_t cut = DRAW_CUTS; cut < instruction->operand_count; cut++) {
        kt_amount value = batch_lane(batch, instruction->operands[cut], at);
        if (least < value && value <= most) return true;
    }
    return instruction->operand_count == DRAW_CUTS && least < most;
}

static kt_amount rank_of(kt_amount among, uint32_t word) {
    return (kt_amount)((WideAmount)among * word >> 32);
}

static void rank_in_vectors(const Batch *batch, const Instruction *instruction, Address address,
                            void *ranks) {
    Operand among = instruction->operands[DRAW_AMONG];
    size_t width = batch->loops->width;
    uint16_t ties[MOST_LANES];
    size_t tie_count = batch->loops->rank(batch->lanes, ranks, rolls_high_halves(batch->rolls, address),
                                          batch_input(batch, among), ties);
    for (size_t i = 0; i < tie_count; i++) {
        size_t at = ties[i];
        if (!column_get(batch->block->mask, width, at)) continue;
        kt_amount rank = column_get(ranks, width, at);
        if (crosses_a_cut(batch, instruction, at, rank, rank + 1))
            column_set(ranks, width, at,
                       rank_of(batch_lane(batch, among, at), whole_word(batch, at, address)));
    }
}

static void rank_lane_by_lane(const Batch *batch, const Instruction *instruction, Address address,
                              void *ranks) {
    const uint16_t *high_halves = rolls_high_halves(batch->rolls, address);
    for (size_t at = 0; at < batch->lanes; at++) {
        if (!column_get(batch->block->mask, batch->loops->width, at)) continue;
        kt_amount among = batch_lane(batch, instruction->operands[DRAW_AMONG], at);
        uint32_t word = (uint32_t)high_halves[at] << 16;
        if (crosses_a_cut(batch, instruction, at, rank_of(among, word), rank_of(among, word | UINT16_MAX)))
            word = whole_word(batch, at, address);
        column_set(ranks, batch->loops->width, at, rank_of(among, word));
    }
}

void choices_draw(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    Address address = address_of(instruction->detail, batch->values[operands[DRAW_INDEX]], batch->path);
    int32_t cuts = instruction->operand_count - DRAW_CUTS;
    void *out = register_to_write(batch, operands[DRAW_RESULT]), *ranks = cuts ? batch->spare[0] : out;
    bool is_narrow = instruction->jump <= UINT16_MAX;
    (is_narrow ? rank_in_vectors : rank_lane_by_lane)(batch, instruction, address, ranks);
    for (int32_t cut = 0; cut < cuts; cut++) {
        batch_calculate(batch, batch->spare[1], DO_LESS, (Input){ranks},
                        batch_input(batch, operands[DRAW_CUTS + cut]));
        batch_calculate(batch, out, DO_ADD, cut ? (Input){out} : (Input){.value = cuts},
                        (Input){batch->spare[1]});
    }
}
