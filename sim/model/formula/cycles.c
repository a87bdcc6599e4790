/* A search for values that are defined in terms of themselves, whether or not any cell needs them. */
#include "model/bounds.h"
#include "model/formula/formula.h"

#include <stdlib.h>

typedef enum { UNSEEN, OPEN, CLEARED } Mark;

typedef struct {
    const Slots *slots;
    Mark *marks;
    int32_t *chain;
    size_t length;
    int depth;
    Error *error;
} Search;

static bool visit_slot(Search *search, int32_t index);

static bool fail_cycle(const Search *search, int32_t index) {
    const Slot *slots = search->slots->items, *blamed = &slots[index];
    size_t start = 0;
    while (start < search->length && search->chain[start] != index) start++;
    Text chain = {0};
    for (size_t i = start; i < search->length; i++) {
        const Slot *slot = &slots[search->chain[i]];
        if (slot->is_given && !blamed->is_given) blamed = slot;
        text_printf(&chain, "%s -> ", slot->path);
    }
    place_report(search->error, blamed->node ? blamed->node->place : blamed->place,
                 "%s refers to itself: %.900s%s", blamed->path, text_string(&chain), slots[index].path);
    text_free(&chain);
    return false;
}

static bool visit_expr(Search *search, const Expr *expr) {
    if (search->depth == MAX_FORMULA_DEPTH) {
        const Slot *slot = &search->slots->items[search->chain[search->length - 1]];
        return place_error(search->error, slot->node->place,
                           "formulas build on each other more than %s steps deep",
                           number_grouped(MAX_FORMULA_DEPTH).text);
    }
    search->depth++;
    bool is_sound = true;
    if (expr->party == PARTY_SELF && (expr->kind == EXPR_SLOT || expr->kind == EXPR_STAT))
        is_sound =
            visit_slot(search, expr->index + (expr->kind == EXPR_STAT ? search->slots->first_stat : 0));
    for (int i = 0; is_sound && i < MAX_OPERANDS && expr->operands[i]; i++)
        is_sound = visit_expr(search, expr->operands[i]);
    search->depth--;
    return is_sound;
}

static bool visit_slot(Search *search, int32_t index) {
    const Slot *slot = &search->slots->items[index];
    if (search->marks[index] == OPEN) return fail_cycle(search, index);
    if (search->marks[index] == CLEARED || slot->domain.kind >= KIND_ROTATION) return true;
    search->marks[index] = OPEN;
    search->chain[search->length++] = index;
    const Formula *formula = slot->setting.formula;
    bool is_sound = formula ? !formula->root || visit_expr(search, formula->root)
                            : slot->fallback == NO_SLOT || visit_slot(search, slot->fallback);
    search->length--;
    search->marks[index] = CLEARED;
    return is_sound;
}

bool formulas_check_cycles(const Slots *slots, Error *error) {
    Search search = {.slots = slots,
                     .marks = memory_zeroed(slots->count, sizeof(Mark)),
                     .chain = memory_zeroed(slots->count, sizeof(int32_t)),
                     .error = error};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < slots->count; i++) is_sound = visit_slot(&search, (int32_t)i);
    free(search.marks);
    free(search.chain);
    return is_sound;
}
