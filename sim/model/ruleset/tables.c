/* A ruleset's tables: a slot for each field's default, then one for each field of each entry. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/formula/formula.h"
#include "model/ruleset/builder.h"
#include "model/tree.h"

#include <stdlib.h>
#include <string.h>

/* The key `fields` has this very text where it holds a first entry that was dropped. */
static const char FIELDS_OF_DROPPED_ENTRY[] = "fields";

const Node *ruleset_table_fields(const Node *table) {
    const Node *fields = node_get(table, "fields");
    if (!fields && table->kind == NODE_MAP && table->count) fields = table->items[0];
    return fields && fields->kind == NODE_MAP && fields->count ? fields : NULL;
}

void ruleset_table_drop_entries(Arena *arena, Node *table) {
    int listed = tree_find_key(table, "fields");
    Node *key = table->keys[listed < 0 ? 0 : listed], *fields = table->items[listed < 0 ? 0 : listed];
    if (listed < 0) {
        key = node_new(arena, NODE_SCALAR, key->place);
        key->text = FIELDS_OF_DROPPED_ENTRY;
    }
    *table = *node_new(arena, NODE_MAP, table->place);
    node_add(arena, table, key, fields);
}

static bool lists_fields(const Node *table) {
    int listed = tree_find_key(table, "fields");
    return listed >= 0 && table->keys[listed]->text != FIELDS_OF_DROPPED_ENTRY;
}

static int compare_entries(const void *a, const void *b) {
    return name_order(**(const char *const *const *)a, **(const char *const *const *)b);
}

static void sort_entries(Arena *arena, Table *table) {
    table->sorted_entries = arena_alloc(arena, table->entries.count, sizeof *table->sorted_entries);
    for (size_t i = 0; i < table->entries.count; i++) table->sorted_entries[i] = &table->entries.names[i];
    qsort(table->sorted_entries, table->entries.count, sizeof *table->sorted_entries, compare_entries);
}

static bool name_table(Builder *builder, const Node *key, const Node *node, Table *table) {
    static const char *const SECTIONS[] = {"stats",      "derived", "attack", "layers",
                                           "conditions", "words",   NULL};
    static const char *const NOT_ENTRIES[] = {"all", "hold", NULL};
    const char *name = name_canonical(builder->arena, key->text);
    if (!declare_check_name(builder, key, "table") ||
        !declare_check_reserved(builder, key, "table", SECTIONS) ||
        !tree_expect_map(node, "a table", "{sword: {damage: 1d8}, axe: {damage: 1d10}}", builder->error))
        return false;
    const Node *fields = ruleset_table_fields(node);
    if (!fields)
        return place_error(builder->error, key->place,
                           "the table %s needs `fields`, or a first entry that shows them", name);
    Node entries = {.kind = NODE_MAP, .keys = arena_alloc(builder->arena, node->count, sizeof(Node *))};
    for (size_t i = 0; i < node->count; i++) {
        if (!declare_check_reserved(builder, node->keys[i], name, NOT_ENTRIES)) return false;
        if (!name_equal(node->keys[i]->text, "fields")) entries.keys[entries.count++] = node->keys[i];
    }
    if (!declare_names(builder, &entries, name, MAX_TABLE_ENTRIES, &table->entries) ||
        !declare_names(builder, fields, arena_printf(builder->arena, "%s field", name), MAX_TABLE_FIELDS,
                       &table->fields))
        return false;
    if (entries.count == 0)
        return place_error(builder->error, key->place, "the table %s has no entries", name);
    sort_entries(builder->arena, table);
    table->entries.table = table;
    slots_add_name_set(builder->slots, &table->entries);
    slots_add_name_set(builder->slots, &table->fields);
    return true;
}

bool declare_table_names(Builder *builder) {
    const Node *tables = node_get(builder->tree, "tables");
    Ruleset *ruleset = builder->ruleset;
    NameSet names;
    if (!tree_expect_map(tables, "tables", "{weapon: {sword: {damage: 1d8}}}", builder->error) ||
        !declare_names(builder, tables, "table", MAX_TABLES, &names))
        return false;
    ruleset->tables = arena_alloc(builder->arena, names.count, sizeof(Table));
    for (; ruleset->table_count < names.count; ruleset->table_count++) {
        size_t i = ruleset->table_count;
        if (!name_table(builder, tables->keys[i], tables->items[i], &ruleset->tables[i])) return false;
    }
    return true;
}

static bool check_field(Builder *builder, const Table *table, const Node *name) {
    return !name || name_set_find(&table->fields, name->text) >= 0 ||
           place_unknown(builder->error, name->place, table->fields.what, name->text, table->fields.names,
                         table->fields.count);
}

/* The keys that name another field are read once the scenario has given its values. */
static bool set_aside_links(Builder *builder, const Table *table, Node **declaration) {
    const Node *source = node_get(*declaration, FIELD_SOURCE_KEY),
               *idle = node_get(*declaration, FIELD_IDLE_KEY);
    if (!source && !idle) return true;
    if (idle && (idle->kind != NODE_MAP || idle->count != 1 ||
                 number_parse(idle->items[0]->text, &(NumberLiteral){0}) != NUMBER_OK))
        return place_error(builder->error, idle->place, "`%s` is one field and a number, such as {%s: 0}",
                           FIELD_IDLE_KEY, table->fields.names[0]);
    *declaration = node_copy(builder->arena, *declaration);
    node_remove(*declaration, FIELD_SOURCE_KEY);
    node_remove(*declaration, FIELD_IDLE_KEY);
    return check_field(builder, table, source) && check_field(builder, table, idle ? idle->keys[0] : NULL);
}

/* Fields that the first entry shows take their kind from it, and have no default. */
static bool declare_fields(Builder *builder, const Node *node, const Table *table) {
    const Node *fields = ruleset_table_fields(node);
    for (size_t i = 0; i < fields->count; i++) {
        const char *name = table->fields.names[i];
        if (!formula_can_name(name)) return declare_check_name(builder, fields->keys[i], "field");
        const char *path = arena_printf(builder->arena, "rules.%s.fields.%s", table->entries.what, name);
        Node *declaration = fields->items[i];
        if (!set_aside_links(builder, table, &declaration)) return false;
        if (!declare_value(builder, path, fields->keys[i], declaration)) return false;
        if (!lists_fields(node)) builder->slots->items[builder->slots->count - 1].node = NULL;
    }
    return true;
}

/* Quicker than arena_printf, which counts where a sheet has thousands of rows. */
static const char *joined(Arena *arena, const char *first, const char *second) {
    char *both = arena_alloc(arena, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(both, first), second);
    return both;
}

static bool declare_entry(Builder *builder, const Table *table, const Node *node, size_t index) {
    const Node *key = node->keys[index], *entry = node->items[index];
    const NameSet *fields = &table->fields;
    if (entry->kind != NODE_MAP &&
        !tree_expect_map(entry, "a table's entry",
                         arena_printf(builder->arena, "{%s: ...}", fields->names[0]), builder->error))
        return false;
    if (entry->count && !node_check_keys(entry, fields->what, fields->names, fields->count, builder->error)) {
        error_append(builder->error, "\nA table has the fields that %s.",
                     node_get(node, "fields") ? "its `fields` lists"
                                              : "its first entry gives, unless it has `fields`");
        return false;
    }
    const char *prefix = arena_printf(builder->arena, "rules.%s.%s.", table->entries.what,
                                      name_canonical(builder->arena, key->text));
    for (size_t i = 0; i < fields->count; i++) {
        int32_t field = table->first_slot - (int32_t)(fields->count - i);
        Slot slot = {.path = joined(builder->arena, prefix, fields->names[i]),
                     .domain = builder->slots->items[field].domain,
                     .node = node_get(entry, fields->names[i]),
                     .place = key->place,
                     .fallback = field};
        if (slots_add(builder->slots, slot, builder->error) == NO_SLOT) return false;
    }
    return true;
}

bool declare_table_values(Builder *builder) {
    const Node *tables = node_get(builder->tree, "tables");
    for (size_t index = 0; index < builder->ruleset->table_count; index++) {
        Table *table = &builder->ruleset->tables[index];
        const Node *node = tables->items[index];
        if (!declare_fields(builder, node, table)) return false;
        table->first_slot = (int32_t)builder->slots->count;
        for (size_t i = 0; i < node->count; i++)
            if (!name_equal(node->keys[i]->text, "fields") && !declare_entry(builder, table, node, i))
                return false;
    }
    return true;
}
