#include "engine/odds_index.h"

#include <string.h>
#include <xxhash.h>

struct KeptIndex {
    struct KeptIndex *next;
    const char *recipe; /* all that the table depends on */
    size_t recipe_bytes;
    OddsIndex index;
};

static void write_recipe(const Odds *odds, Text *recipe) {
    text_clear(recipe);
    for (int32_t i = 0; i < odds->branch_count; i++) {
        const kt_dice *dice = odds->branches[i].dice;
        const double heading[2] = {odds->branches[i].chance, dice ? (double)dice->term_count : 0};
        text_add_bytes(recipe, heading, sizeof heading);
        if (dice) text_add_bytes(recipe, dice->terms, (size_t)dice->term_count * sizeof *dice->terms);
    }
}

static int levels_for(size_t count) {
    int levels = 0;
    while ((size_t)1 << levels < count) levels++;
    return levels;
}

static int crowd_of(const OddsTable *table) {
    int crowd = 0, run = 0;
    for (size_t i = 0; i + 1 < table->count; i++) {
        run = i > 0 && table->last_words[i] >> 24 == table->last_words[i - 1] >> 24 ? run + 1 : 1;
        if (run > crowd) crowd = run;
    }
    return crowd;
}

/* For a tree whose `top` and `depth` are set. */
static void plant(SearchTree *tree, const OddsIndex *const *cases, size_t count) {
    memset(tree->in_order, 0xff, sizeof tree->in_order);
    for (size_t i = 0; i < count; i++) {
        const OddsTable *table = &cases[i]->table;
        for (size_t at = 0; at < table->count; at++)
            tree->in_order[(i << (tree->depth - tree->top)) + at] = (uint16_t)(table->last_words[at] >> 16);
        int crowd = crowd_of(table);
        if (crowd > tree->crowd) tree->crowd = crowd;
    }
    for (int level = tree->top; level < tree->depth; level++) {
        size_t nodes = (size_t)1 << level, span = (size_t)1 << (tree->depth - level);
        for (size_t node = 0; node < nodes; node++)
            tree->nodes[nodes + node] = tree->in_order[node * span + span / 2 - 1];
    }
    for (size_t i = 0; i < MOST_VECTOR_ENTRIES; i++) {
        tree->high_bytes[i] = (int8_t)((tree->in_order[i] >> 8) - 128);
        tree->low_bytes[i] = (int8_t)((tree->in_order[i] & UINT8_MAX) - 128);
        tree->node_bytes[i] = (int8_t)((tree->nodes[i] >> 8) - 128);
    }
}

static void build(OddsIndexes *indexes, OddsIndex *index, const Odds *odds) {
    OddsTable *table = &index->table;
    size_t size = kt_odds_table_size(odds);
    table->entries = arena_alloc(&indexes->arena, size, sizeof *table->entries);
    table->last_words = arena_alloc(&indexes->arena, size, sizeof *table->last_words);
    if (!kt_odds_tabulate(odds, table)) memory_exhausted();
    indexes->bytes += size * (sizeof *table->entries + sizeof *table->last_words);
    index->number = indexes->count++;
    index->is_small = table->count <= MOST_VECTOR_ENTRIES;
    for (size_t i = 0; index->is_small && i < table->count; i++)
        index->is_small = table->entries[i].pips != ROLLED_DIE_BY_DIE;
    if (!index->is_small) return;
    index->tree.depth = levels_for(table->count);
    plant(&index->tree, (const OddsIndex *[]){index}, 1);
}

/* The index of the recipe that has just been written. A new one is all zeros. */
static OddsIndex *find_or_add(OddsIndexes *indexes, bool *is_new) {
    const Text *recipe = &indexes->recipe;
    struct KeptIndex **bucket =
        &indexes->buckets[XXH3_64bits(recipe->data, recipe->length) % COUNT_OF(indexes->buckets)];
    for (struct KeptIndex *kept = *bucket; kept; kept = kept->next)
        if (kept->recipe_bytes == recipe->length && memcmp(kept->recipe, recipe->data, recipe->length) == 0)
            return &kept->index;
    struct KeptIndex *kept = arena_alloc(&indexes->arena, 1, sizeof *kept);
    kept->next = *bucket;
    kept->recipe = arena_copy(&indexes->arena, recipe->data, recipe->length, 1);
    kept->recipe_bytes = recipe->length;
    indexes->bytes += sizeof *kept + recipe->length;
    *bucket = kept;
    *is_new = true;
    return &kept->index;
}

const OddsIndex *odds_index(OddsIndexes *indexes, const Odds *odds) {
    write_recipe(odds, &indexes->recipe);
    bool is_new = false;
    OddsIndex *index = find_or_add(indexes, &is_new);
    if (is_new) build(indexes, index, odds);
    return index;
}

const SearchTree *odds_joint_tree(OddsIndexes *indexes, const OddsIndex *const *cases, size_t count) {
    size_t longest = 1;
    text_clear(&indexes->recipe);
    text_add(&indexes->recipe, "+"); /* an odd length, which no table's recipe has */
    for (size_t i = 0; i < count; i++) {
        if (!cases[i]->is_small) return NULL;
        if (cases[i]->table.count > longest) longest = cases[i]->table.count;
        text_add_bytes(&indexes->recipe, &cases[i]->number, sizeof cases[i]->number);
    }
    int top = levels_for(count), depth = top + levels_for(longest);
    if (depth > levels_for(MOST_VECTOR_ENTRIES)) return NULL;
    bool is_new = false;
    SearchTree *tree = &find_or_add(indexes, &is_new)->tree;
    tree->top = top;
    tree->depth = depth;
    if (is_new) plant(tree, cases, count);
    return tree;
}

void odds_indexes_free(OddsIndexes *indexes) {
    arena_free(&indexes->arena);
    text_free(&indexes->recipe);
    *indexes = (OddsIndexes){0};
}
