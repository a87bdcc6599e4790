#include "model/load/family.h"

#include "base/embedded.h"
#include "base/names.h"
#include "model/ruleset/own_names.h"
#include "model/ruleset/source.h"

#include <string.h>

static void write_expr(const Slots *slots, const Expr *expr, Text *out) {
    /* Release 1 took a stat's value so far for the stat, and where a formula stands tells the two apart. */
    ExprKind kind = expr->kind == EXPR_SO_FAR ? EXPR_STAT : expr->kind;
    text_printf(out, "(%d %d ", (int)kind, (int)expr->party);
    if (kind == EXPR_NOW || kind == EXPR_FULL) text_add(out, gauge_name(slots, expr));
    if (kind == EXPR_LET) text_add(out, slots->fight->let_names.names[expr->index]);
    if (expr->kind == EXPR_CONSTANT) value_write(expr->constant, out);
    if (expr->kind == EXPR_SLOT) text_add(out, slots->items[expr->index].path);
    if (kind == EXPR_STAT) text_add(out, slots->stats.names[expr->index]);
    if (expr->kind == EXPR_OPERATION) text_add(out, OPERATIONS[expr->index].name);
    for (int i = 0; i < MAX_OPERANDS && expr->operands[i]; i++) write_expr(slots, expr->operands[i], out);
    text_add_char(out, ')');
}

void formula_write_resolved(const Slots *slots, const Formula *formula, Text *out) {
    if (formula && formula->root)
        write_expr(slots, formula->root, out);
    else if (formula)
        value_write(formula->constant, out);
}

static bool load_edition(Edition *edition, const char *text, const Node *ruleset) {
    RulesetSource source;
    Error ignored;
    edition->slots.arena = &edition->arena;
    if (!ruleset_source_load(&edition->arena, NULL, text, &source, &ignored)) return false;
    own_names_follow(&edition->arena, source.tree, ruleset);
    return ruleset_declare(&edition->ruleset, source.tree, &edition->slots, &ignored);
}

/* NULL where the edition lacks the path, or gives it no value that is hashed. */
static const Slot *valued_slot(const Edition *edition, const char *path) {
    int32_t index = slots_find(&edition->slots, path);
    const Slot *slot = index == NO_SLOT ? NULL : &edition->slots.items[index];
    return slot && slot->node && !slot->is_later_default ? slot : NULL;
}

static const Formula *parsed(Edition *edition, const Slot *slot) {
    Error ignored;
    return slot ? formula_parse(&edition->slots, slot, slot->node, &ignored) : NULL;
}

static const char *resolved(Edition *edition, const Slots *slots, const Formula *formula) {
    Text text = {0};
    formula_write_resolved(slots, formula, &text);
    const char *kept = arena_text(&edition->arena, text_string(&text), text.length);
    text_free(&text);
    return kept;
}

void family_load(Family *family, const ScenarioModel *model, const Node *ruleset) {
    Arena *arena = &family->today.arena;
    const Node *named = node_get(ruleset, "family");
    if (!named || !ruleset_has_grown(arena, named->text)) return;
    const char *name = name_canonical(arena, named->text);
    const char *first = embedded_text(arena_printf(arena, "configs/release-1/%s.yaml", name));
    const char *today = embedded_text(arena_printf(arena, "configs/rulesets/%s.yaml", name));
    if (!load_edition(&family->first, first, ruleset) || !load_edition(&family->today, today, ruleset))
        return;
    family->model = model;
}

void family_free(Family *family) {
    slots_free(&family->first.slots);
    slots_free(&family->today.slots);
    arena_free(&family->first.arena);
    arena_free(&family->today.arena);
}

void family_translate(Family *family, size_t slot, Text *text) {
    if (!family->model) return;
    Edition *first = &family->first, *today = &family->today;
    const char *path = family->model->slots.items[slot].path;
    const Slot *old_slot = valued_slot(first, path), *new_slot = valued_slot(today, path);
    if (old_slot && new_slot && strcmp(old_slot->node->text, new_slot->node->text) == 0) return;
    const Formula *old = parsed(first, old_slot), *new = parsed(today, new_slot);
    /* Another number is another game, not growth. */
    if ((!old && !new) || (old && new && !old->root && !new->root)) return;
    const char *old_text = resolved(first, &first->slots, old);
    if (strcmp(text_string(text), resolved(today, &today->slots, new)) == 0) {
        text_clear(text);
        text_add(text, old_text);
    } else if (strcmp(text_string(text), old_text) == 0) {
        text_add(text, " again"); /* it undoes the growth, and must not pass for it */
    }
}

bool family_gained_name(const NameSet *first, const NameSet *today, const char *name) {
    return name_set_find(today, name) >= 0 && name_set_find(first, name) < 0;
}
