/* A field that does nothing until another is given, as `idle_while: {falloff_share: 100%}` declares. */
#include "model/load/loader.h"

/* Whether every cell has that number there. */
static bool holds(const Loader *loader, int32_t slot, const Node *number) {
    const Formula *formula = loader->slots->items[slot].setting.formula;
    NumberLiteral literal;
    return formula && !formula->root && !loader->swept_by[slot] && formula->constant.type == VALUE_NUMBER &&
           number && number_parse(number->text, &literal) == NUMBER_OK &&
           number_compare(literal.value, formula->constant.number) == 0;
}

static bool is_set(const Loader *loader, int32_t slot) {
    return loader->slots->items[slot].node || loader->swept_by[slot];
}

static void warn_of_field(Loader *loader, const Table *table, size_t field, const Node *idle_while) {
    int32_t count = (int32_t)table->fields.count, defaults = table->first_slot - count;
    int32_t other = name_set_find(&table->fields, idle_while->keys[0]->text), own = (int32_t)field;
    if (!holds(loader, defaults + other, idle_while->items[0])) return;
    const Slot *standard = &loader->slots->items[defaults + own];
    bool is_given_to_all = standard->is_given || loader->swept_by[defaults + own];
    for (size_t entry = 0; entry < table->entries.count; entry++) {
        int32_t first = table->first_slot + (int32_t)entry * count;
        is_given_to_all &= !is_set(loader, first + other);
        if (!is_set(loader, first + own) || is_set(loader, first + other) ||
            holds(loader, first + own, standard->node))
            continue;
        const Node *given = loader->swept_by[first + own];
        if (!given) given = loader->slots->items[first + own].node;
        remarks_add(&loader->entry_warnings, (CellSpot){given->place},
                    "warning: `%s` changes nothing for the %s '%s', whose `%s` is %s; give it that too",
                    table->fields.names[own], table->entries.what, table->entries.names[entry],
                    table->fields.names[other], idle_while->items[0]->text);
        return;
    }
    if (!is_given_to_all) return;
    const Node *given = loader->swept_by[defaults + own];
    remarks_add(&loader->entry_warnings, (CellSpot){(given ? given : standard->node)->place},
                "warning: `%s` changes nothing while every %s's `%s` is %s; give that too",
                table->fields.names[own], table->entries.what, table->fields.names[other],
                idle_while->items[0]->text);
}

void idle_fields_warn(Loader *loader, const Table *table) {
    const Node *fields =
        node_get(node_get(node_get(loader->source.tree, "tables"), table->entries.what), "fields");
    for (size_t field = 0; field < table->fields.count; field++) {
        const Node *idle_while = node_get(node_get(fields, table->fields.names[field]), FIELD_IDLE_KEY);
        if (idle_while) warn_of_field(loader, table, field, idle_while);
    }
}
