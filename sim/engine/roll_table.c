#include "engine/roll_table.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* All that a table depends on. It has no padding, so it compares as bytes. */
typedef struct {
    double chance;
    int64_t term_count;
    kt_dice_term terms[KT_MAX_DICE_TERMS];
} Recipe;

struct KeptTable {
    struct KeptTable *next;
    const Recipe *recipes;
    size_t recipe_count;
    RollTable table;
};

static Recipe recipe_of(double chance, const kt_dice *dice) {
    Recipe recipe = {.chance = chance, .term_count = dice ? dice->term_count : 0};
    for (int64_t i = 0; i < recipe.term_count; i++) recipe.terms[i] = dice->terms[i];
    return recipe;
}

static kt_dice dice_of(const Recipe *recipe) {
    kt_dice dice = {.term_count = recipe->term_count};
    memcpy(dice.terms, recipe->terms, sizeof dice.terms);
    return dice;
}

static void index_for_kernels(RollTable *table) {
    while ((size_t)1 << table->depth < table->count) table->depth++;
    for (size_t i = 0; i < MOST_VECTOR_ENTRIES; i++)
        table->in_order[i] = i < table->count ? (uint16_t)(table->last_words[i] >> 16) : UINT16_MAX;
    for (int level = 0; level < table->depth; level++) {
        size_t nodes = (size_t)1 << level, span = (size_t)1 << (table->depth - level);
        for (size_t node = 0; node < nodes; node++)
            table->tree[nodes + node] = table->in_order[node * span + span / 2 - 1];
    }
}

static void build(RollTables *tables, RollTable *table, const Recipe *recipes, size_t recipe_count) {
    size_t most = 0;
    double whole = 0;
    for (size_t i = 0; i < recipe_count; i++) {
        kt_dice dice = dice_of(&recipes[i]);
        most += kt_dice_table_size(&dice) + 1;
        whole += recipes[i].chance;
    }
    RollEntry *entries = arena_alloc(&tables->arena, most, sizeof *entries);
    uint32_t *last_words = arena_alloc(&tables->arena, most, sizeof *last_words);
    double *chances = memory_zeroed(most, sizeof *chances), reached = 0;
    *table = (RollTable){
        .number = tables->count++, .entries = entries, .last_words = last_words, .is_small = true};
    tables->bytes += sizeof *table + most * (sizeof *entries + sizeof *last_words);

    uint64_t words_given = 0, all_words = UINT64_C(1) << 32;
    for (size_t i = 0; i < recipe_count; i++) {
        kt_dice dice = dice_of(&recipes[i]);
        size_t size = kt_dice_table_size(&dice);
        if (size == 0) chances[0] = 1;
        if (size > 0 && !kt_dice_tabulate(&dice, chances)) memory_exhausted();
        table->is_small = table->is_small && size > 0;
        for (size_t pips = 0; pips < size || pips == 0; pips++) {
            reached += recipes[i].chance * chances[pips];
            uint64_t words = (uint64_t)(reached / whole * (double)all_words + 0.5);
            if (words > all_words) words = all_words;
            if (words == words_given) continue;
            words_given = words;
            entries[table->count] = (RollEntry){(int32_t)i, size ? (int32_t)pips : ROLLED_DIE_BY_DIE};
            last_words[table->count++] = (uint32_t)(words - 1);
        }
    }
    free(chances);
    last_words[table->count - 1] = UINT32_MAX;
    table->is_small = table->is_small && table->count <= MOST_VECTOR_ENTRIES;
    if (table->is_small) index_for_kernels(table);
}

static const RollTable *table_of(RollTables *tables, const Recipe *recipes, size_t count) {
    size_t bytes = count * sizeof *recipes;
    struct KeptTable **bucket = &tables->buckets[XXH3_64bits(recipes, bytes) % COUNT_OF(tables->buckets)];
    for (struct KeptTable *kept = *bucket; kept; kept = kept->next)
        if (kept->recipe_count == count && memcmp((const void *)kept->recipes, recipes, bytes) == 0)
            return &kept->table;
    struct KeptTable *kept = arena_alloc(&tables->arena, 1, sizeof *kept);
    kept->next = *bucket;
    kept->recipes = arena_copy(&tables->arena, recipes, count, sizeof *recipes);
    kept->recipe_count = count;
    build(tables, &kept->table, recipes, count);
    *bucket = kept;
    return &kept->table;
}

static const RollTable *table_of_attack(RollTables *tables, const kt_attack *attack, bool with_dice) {
    Recipe recipes[KT_MAX_OUTCOMES];
    for (int32_t i = 0; i < attack->outcome_count; i++) {
        const kt_outcome *outcome = &attack->outcomes[i];
        recipes[i] = recipe_of(outcome->chance, with_dice && outcome->lands ? &outcome->dice : NULL);
    }
    return table_of(tables, recipes, (size_t)attack->outcome_count);
}

const RollTable *roll_table_of_attack(RollTables *tables, const kt_attack *attack) {
    return table_of_attack(tables, attack, true);
}

const RollTable *roll_table_of_outcomes(RollTables *tables, const kt_attack *attack) {
    return table_of_attack(tables, attack, false);
}

const RollTable *roll_table_of_dice(RollTables *tables, const kt_dice *dice) {
    Recipe recipe = recipe_of(1, dice);
    return table_of(tables, &recipe, 1);
}

void roll_tables_free(RollTables *tables) {
    arena_free(&tables->arena);
    *tables = (RollTables){0};
}

size_t roll_table_find(const RollTable *table, uint32_t word) {
    size_t first = 0;
    for (size_t count = table->count; count > 1; count -= count / 2)
        first += table->last_words[first + count / 2 - 1] < word ? count / 2 : 0;
    return first;
}
