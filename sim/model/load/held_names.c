/* Whether a stat, derived value or rule holds one of a set of names, as far as shows before any cell is
 * compiled. */
#include "model/load/loader.h"

/* Cycles are reported later, so the search must end by itself. */
enum { MOST_SLOTS_FOLLOWED = 100 };

typedef struct {
    Slots *slots;
    const NameSet *wanted;
    int slots_followed;
} Search;

static bool slot_holds(Search *search, int32_t index);

static bool value_is_wanted(const Search *search, Value value) {
    return value.type == VALUE_NAME && name_set_find(search->wanted, value_text_of_name(value)) >= 0;
}

static bool domain_has_wanted(const Search *search, const Domain *domain) {
    for (size_t i = 0; domain->kind == KIND_NAME && i < domain->names->count; i++)
        if (value_is_wanted(search, value_name(domain->names, (int)i))) return true;
    return false;
}

static bool field_holds(Search *search, const Expr *field) {
    const Domain *entry = &field->operands[0]->domain;
    const Table *table = entry->kind == KIND_NAME ? entry->names->table : NULL;
    return table && field->index >= 0 && slot_holds(search, table->first_slot + field->index);
}

static bool expr_holds(Search *search, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) return value_is_wanted(search, expr->constant);
    if (expr->domain.kind != KIND_ANY) return domain_has_wanted(search, &expr->domain);
    switch (expr->kind) {
    case EXPR_SLOT: return slot_holds(search, expr->index);
    case EXPR_STAT: return slot_holds(search, search->slots->first_stat + expr->index);
    case EXPR_FIELD: return field_holds(search, expr);
    case EXPR_OPERATION:
        return expr->index == OP_IF &&
               (expr_holds(search, expr->operands[1]) || expr_holds(search, expr->operands[2]));
    default: return false;
    }
}

static bool slot_holds(Search *search, int32_t index) {
    const Slot *slot = &search->slots->items[index];
    if (slot->domain.kind != KIND_ANY) return domain_has_wanted(search, &slot->domain);
    if (++search->slots_followed > MOST_SLOTS_FOLLOWED) return false;
    if (!slot->node) return slot->fallback != NO_SLOT && slot_holds(search, slot->fallback);
    const Formula *formula = slot->setting.formula;
    if (!formula) formula = formula_parse(search->slots, slot, slot->node, &(Error){0});
    if (!formula) return false;
    return formula->root ? expr_holds(search, formula->root) : value_is_wanted(search, formula->constant);
}

bool held_names_include(Loader *loader, const char *value, const NameSet *names) {
    Slots *slots = loader->slots;
    int stat = name_set_find(&slots->stats, value);
    int32_t slot = stat >= 0 ? slots->first_stat + stat
                             : slots_find(slots, arena_printf(loader->arena, "rules.derived.%s", value));
    if (slot == NO_SLOT) slot = slots_find(slots, arena_printf(loader->arena, "rules.%s", value));
    return slot != NO_SLOT && slot_holds(&(Search){.slots = slots, .wanted = names}, slot);
}
