/* Turns one 32-bit word into an outcome and a roll of its dice. Entries run from the worst luck to the best,
 * so equal words mean equal luck in every cell. A table knows chances and dice terms but no amounts, so cells
 * that differ in flat damage or in defences share it. */
#pragma once

#include "base/memory.h"
#include "dice.h"

enum { MOST_VECTOR_ENTRIES = 128, ROLLED_DIE_BY_DIE = -1 };

typedef struct {
    int32_t outcome;
    int32_t pips; /* above the least roll, or ROLLED_DIE_BY_DIE */
} RollEntry;

typedef struct {
    size_t number; /* among its RollTables */
    size_t count;
    const RollEntry *entries;
    const uint32_t *last_words; /* the greatest word that gives each entry */

    /* For the kernels, if is_small: the high halves of last_words, padded with 0xffff, in order and as a
     * search tree of `depth` levels whose level n starts at 2^n. */
    bool is_small;
    int depth;
    uint16_t in_order[MOST_VECTOR_ENTRIES], tree[MOST_VECTOR_ENTRIES + 32];
} RollTable;

/* Equal tables are built once. Start from zero. */
typedef struct {
    Arena arena;
    size_t count, bytes;
    struct KeptTable *buckets[256];
} RollTables;

const RollTable *roll_table_of_attack(RollTables *tables, const kt_attack *attack);

/* An area attack draws the two apart. */
const RollTable *roll_table_of_outcomes(RollTables *tables, const kt_attack *attack);
const RollTable *roll_table_of_dice(RollTables *tables, const kt_dice *dice);

void roll_tables_free(RollTables *tables); /* and leaves them empty */

size_t roll_table_find(const RollTable *table, uint32_t word);

static inline kt_amount roll_total(const kt_dice *dice, kt_amount least, int32_t pips) {
    return least + pips * dice_unit(dice);
}

/* Whether the action's shots draw their dice and their outcomes apart. */
static inline bool action_is_area(const kt_action *action) { return action->targets > 1; }
