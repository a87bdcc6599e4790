/* How one file's counters, statuses, abilities, triggers, feats and turn order lie on another's. */
#include "base/names.h"
#include "model/ruleset/source.h"
#include "model/tree.h"

#include <stdlib.h>

static const char *const SECTIONS[] = {"counters", "statuses",   "abilities", "triggers",
                                       "feats",    "turn_order", "priority"};

bool fight_has_section(const char *key) { return name_find(key, SECTIONS, COUNT_OF(SECTIONS)) >= 0; }

bool fight_has_any_section(const Node *ruleset) {
    for (size_t i = 0; i < ruleset->count; i++)
        if (fight_has_section(ruleset->keys[i]->text)) return true;
    return false;
}

const char *fight_word_taken(const Node *ruleset) {
    static const char *const GAUGES[] = {"now", "full"};
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        if (node_get(ruleset, SECTIONS[i]) && ruleset_declares(ruleset, SECTIONS[i])) return SECTIONS[i];
    for (size_t i = 0; i < COUNT_OF(GAUGES); i++)
        if (fight_has_any_section(ruleset) && ruleset_declares(ruleset, GAUGES[i])) return GAUGES[i];
    return NULL;
}

typedef struct {
    Arena *arena;
    bool is_path; /* written under `rules`, where it changes single values and so reaches into `do` */
} Merge;

static void merge_key(const Merge *merge, Node *base, Node *key, Node *value);

static Node *item_numbered(const Node *list, const char *text, size_t *index) {
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    *index = number - 1;
    return !*end && *index < list->count ? list->items[*index] : NULL;
}

static bool numbers_items(const Node *list, const Node *changes) {
    for (size_t i = 0; i < changes->count; i++)
        if (!item_numbered(list, changes->keys[i]->text, &(size_t){0})) return false;
    return true;
}

static Node *merged(const Merge *merge, Node *old, Node *value) {
    if (!old || value->kind != NODE_MAP) return value;
    if (old->kind == NODE_MAP) {
        for (size_t i = 0; i < value->count; i++) merge_key(merge, old, value->keys[i], value->items[i]);
        return old;
    }
    if (!merge->is_path || old->kind != NODE_LIST || !numbers_items(old, value)) return value;
    for (size_t i = 0; i < value->count; i++) {
        size_t index = 0;
        Node *item = item_numbered(old, value->keys[i]->text, &index);
        old->items[index] = merged(merge, item, value->items[i]);
    }
    return old;
}

/* An empty value removes what it meets. */
static void merge_key(const Merge *merge, Node *base, Node *key, Node *value) {
    Node *old = node_get(base, key->text);
    bool is_whole = !merge->is_path && name_equal(key->text, "do");
    if (old && value->kind == NODE_EMPTY)
        node_remove(base, key->text);
    else
        node_put(merge->arena, base, key, is_whole ? value : merged(merge, old, value));
}

static Node *under_key(Arena *arena, const char *key, Node *value) {
    Node *map = node_new(arena, NODE_MAP, value->place);
    tree_put(arena, map, key, value);
    return map;
}

/* Where a bare value meets a map, it stands for the one key of it. Gives `value` as it is to be merged. */
static Node *match_shapes(Arena *arena, Node *base, Node *key, Node *value, const char *bare_key) {
    Node *old = node_get(base, key->text);
    if (!old) return value;
    if (old->kind == NODE_SCALAR && value->kind == NODE_MAP)
        node_put(arena, base, key, under_key(arena, bare_key, old));
    return old->kind == NODE_MAP && value->kind == NODE_SCALAR ? under_key(arena, bare_key, value) : value;
}

void fight_merge_section(Arena *arena, Node *base, Node *key, Node *value, bool is_path) {
    if (name_equal(key->text, "turn_order")) value = match_shapes(arena, base, key, value, "by");
    if (name_equal(key->text, "counters") && value->kind == NODE_MAP)
        for (size_t i = 0; i < value->count; i++)
            value->items[i] =
                match_shapes(arena, node_get(base, "counters"), value->keys[i], value->items[i], "max");
    if (name_equal(key->text, "priority") && value->kind == NODE_MAP) node_remove(base, "priority");
    merge_key(&(Merge){arena, is_path}, base, key, value);
}
