/* Entries that a scenario adds to the ruleset's tables, from spreadsheets or under `rules`. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/load/import.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char **key_texts(Arena *arena, const Node *map) {
    const char **texts = arena_alloc(arena, tree_count(map), sizeof *texts);
    for (size_t i = 0; i < tree_count(map); i++) texts[i] = name_canonical(arena, map->keys[i]->text);
    return texts;
}

static bool add_entry(Loader *loader, Node *table, Node *key) {
    if (table->count > MAX_TABLE_ENTRIES)
        return place_error(loader->error, key->place, "one entry too many; a table may hold %s",
                           number_grouped(MAX_TABLE_ENTRIES).text);
    node_add(loader->arena, table, key, node_new(loader->arena, NODE_MAP, key->place));
    return true;
}

/* `replace` stands among the entries, so that a stored scenario needs no file. */
static bool split_off_replace(Loader *loader, const Node *given, Node **entries, bool *replaces) {
    const Node *replace = node_get(given, "replace");
    Value value = {0};
    *entries = (Node *)given;
    if (!replace || replace->kind != NODE_SCALAR) return true;
    if (!formula_constant(loader->arena, "replace", (Domain){KIND_SWITCH}, replace, &value, loader->error))
        return false;
    *replaces = value.index;
    *entries = node_new(loader->arena, NODE_MAP, given->place);
    for (size_t i = 0; i < given->count; i++)
        if (given->items[i] != replace) node_add(loader->arena, *entries, given->keys[i], given->items[i]);
    return true;
}

/* A file's entries take its place in the scenario's tree. */
static bool add_from_table(Loader *loader, Node *key, Node **given) {
    Node *tables = node_get(loader->source.tree, "tables"), *table = node_get(tables, key->text);
    if (!tables || tables->kind != NODE_MAP)
        return place_error(loader->error, key->place, "the ruleset has no tables to add entries to");
    if (!table)
        return place_unknown(loader->error, key->place, "table", key->text, key_texts(loader->arena, tables),
                             tables->count);
    const Node *fields = ruleset_table_fields(table);
    if (!fields)
        return place_error(loader->error, key->place, "the ruleset gives the table %s no `fields`",
                           key->text);
    const char *name = name_canonical(loader->arena, key->text);
    if (import_is_asked(*given) &&
        !import_open(loader, name, key_texts(loader->arena, fields), fields->count, given))
        return false;
    if ((*given)->kind != NODE_MAP)
        return place_error(loader->error, (*given)->place,
                           "expected the path of a spreadsheet, such as %s.csv", key->text);
    Node *entries = NULL;
    bool replaces = false;
    if (!split_off_replace(loader, *given, &entries, &replaces) ||
        (replaces && !replace_table(loader, name, table, entries)))
        return false;
    node_add(loader->arena, loader->given_tables, key, entries);
    const Node before = *table; /* the new names differ from each other already */
    for (size_t i = 0; i < entries->count; i++) {
        Node *entry = entries->keys[i];
        if (name_equal(entry->text, "fields"))
            return place_error(loader->error, entry->place, "'fields' cannot name an entry");
        if (!node_get(&before, entry->text) && !add_entry(loader, table, entry)) return false;
    }
    return true;
}

/* heavy2 and heavy_plus are variants of heavy, not misspellings of it. */
const char *entries_near_earlier(const NameSet *set, size_t index) {
    enum { MOST_COMPARED = 200 };
    const char *const *entries = set->names, *name = entries[index];
    NearName near = {.wanted = name};
    for (size_t i = 0; i < index && i < MOST_COMPARED; i++) {
        size_t length = strlen(entries[i]);
        bool is_variant = strncmp(name, entries[i], length) == 0 && !isalpha((unsigned char)name[length]);
        if (!is_variant) name_consider(&near, entries[i]);
    }
    return near.best;
}

static bool add_from_path(Loader *loader, const Leaf *leaf) {
    Arena *arena = loader->arena;
    if (strncmp(leaf->path, "rules.", strlen("rules.")) != 0) return true;
    const char *start = leaf->path + strlen("rules."), *first_dot = strchr(start, '.');
    if (!first_dot) return true;
    const char *table_name = arena_text(arena, start, (size_t)(first_dot - start));
    Node *table = node_get(node_get(loader->source.tree, "tables"), table_name);
    const char *end = leaf->value->kind == NODE_MAP ? strchr(start, '\0') : strrchr(start, '.');
    if (!table || table->kind != NODE_MAP || end == first_dot) return true;
    const char *name = arena_text(arena, first_dot + 1, (size_t)(end - first_dot - 1));
    bool is_last = table->count && strcmp(table->keys[table->count - 1]->text, name) == 0;
    if (is_last || node_get(table, name) || strchr(name, '.') || strcmp(name, "fields") == 0) return true;

    loader->new_entries = memory_reserve(loader->new_entries, &loader->new_entry_capacity,
                                         loader->new_entry_count + 1, sizeof(NewEntry));
    loader->new_entries[loader->new_entry_count++] =
        (NewEntry){table_name, name, leaf->key->place, leaf->is_dotted && leaf->value->kind != NODE_MAP};
    return add_entry(loader, table, node_scalar(arena, name, leaf->key->place));
}

bool entries_add(Loader *loader) {
    Node *tables = node_get(loader->root, "tables");
    loader->entry_warnings.arena = loader->arena;
    loader->given_tables = node_new(loader->arena, NODE_MAP, loader->root->place);
    for (size_t i = 0; i < tree_count(tables); i++)
        if (!add_from_table(loader, tables->keys[i], &tables->items[i])) return false;
    Leaves leaves = {0};
    tree_flatten(loader->arena, "rules.", node_get(loader->root, "rules"), &leaves);
    labelled_changes(loader, &leaves);
    bool is_added = true;
    for (size_t i = 0; is_added && i < leaves.count; i++) is_added = add_from_path(loader, &leaves.items[i]);
    free(leaves.items);
    return is_added;
}

static bool has_value(const Loader *loader, int32_t slot) {
    return loader->slots->items[slot].node || loader->swept_by[slot];
}

static bool check_required(Loader *loader, const Table *table, size_t entry) {
    const NameSet *entries = &table->entries;
    for (size_t field = 0; field < table->fields.count; field++) {
        int32_t index = table->first_slot + (int32_t)(entry * table->fields.count + field);
        const Slot *slot = &loader->slots->items[index];
        if (has_value(loader, index) || has_value(loader, slot->fallback)) continue;
        const char *name = entries->names[entry], *near = entries_near_earlier(entries, entry);
        return place_error(loader->error, slot->place, "the new %s '%s' needs `%s`, which has no default%s",
                           entries->what, name, table->fields.names[field],
                           near ? arena_printf(loader->arena, "; or did you mean '%s'?", near) : "");
    }
    return true;
}

/* Where every field has a default, a misspelt path would make an entry that nothing uses, and change nothing.
 */
static bool check_meant(Loader *loader, const NewEntry *entry) {
    const Table *table = loader->model->ruleset.tables;
    while (strcmp(table->entries.what, entry->table) != 0) table++;
    size_t index = (size_t)name_set_find(&table->entries, entry->name);
    bool is_whole = true, has_required = false;
    for (size_t field = 0; field < table->fields.count; field++) {
        int32_t slot = table->first_slot + (int32_t)(index * table->fields.count + field);
        is_whole &= has_value(loader, slot);
        has_required |= !has_value(loader, loader->slots->items[slot].fallback);
    }
    if (is_whole || has_required || (!entry->is_dotted && !entries_near_earlier(&table->entries, index)))
        return true;
    if (tree_mentions(loader->root, entry->name) || tree_mentions(node_get(loader->root, "sweep"), "all"))
        return true;
    if (tree_mentions(loader->unpinned, entry->name) || tree_mentions(loader->unpinned, "all")) {
        /* Listed under `tables`, it still passes when the stored scenario is run again. */
        Node *tables = tree_open_map(loader->arena, loader->root, "tables", entry->place);
        tree_open_map(loader->arena, tree_open_map(loader->arena, tables, entry->table, entry->place),
                      entry->name, entry->place);
        return true;
    }
    place_unknown(loader->error, entry->place, entry->table, entry->name, table->entries.names, index);
    error_append(loader->error, "\nIf it is a new %s, use it somewhere or give all of its fields.",
                 entry->table);
    return false;
}

bool entries_check(Loader *loader) {
    const Ruleset *ruleset = &loader->model->ruleset;
    if (!imports_check_complete(loader)) return false;
    for (const Table *table = ruleset->tables; table < ruleset->tables + ruleset->table_count; table++) {
        for (size_t entry = 0; entry < table->entries.count; entry++)
            if (!check_required(loader, table, entry)) return false;
        if (!either_fields_settle(loader, table)) return false;
        idle_fields_warn(loader, table);
    }
    imports_keep_warnings(loader);
    for (size_t i = 0; i < loader->new_entry_count; i++)
        if (!check_meant(loader, &loader->new_entries[i])) return false;
    return true;
}
