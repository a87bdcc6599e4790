/* Formulas, slots and stats, and the memory of their results. */
#include "model/formula/call.h"
#include "model/formula/live.h"
#include "model/ruleset/fight_rules.h"

#include <stdlib.h>

void evaluator_free(Evaluator *evaluator) {
    for (size_t i = 0; i < CHANCE_TABLES; i++) free(evaluator->chance_tables[i].tails);
}

void evaluator_renew_actor(Evaluator *evaluator, Actor *actor) { actor->stamp = ++evaluator->clock; }

void evaluator_set_outcome(Evaluator *evaluator, int outcome, int type) {
    evaluator->outcome = outcome;
    evaluator->type = type;
    evaluator->outcome_stamp = ++evaluator->clock;
}

void evaluator_set_attack(Evaluator *evaluator, Actor *striker, Actor *struck, Number penalty) {
    evaluator->striker = striker;
    evaluator->struck = struck;
    evaluator->penalty = penalty;
    evaluator->attack_stamp = ++evaluator->clock;
    evaluator_set_outcome(evaluator, -1, -1);
}

static uint64_t stamp_for(const Evaluator *evaluator, const Actor *self, unsigned uses) {
    return uses & USES_OUTCOME  ? evaluator->outcome_stamp
           : uses & USES_ATTACK ? evaluator->attack_stamp
                                : self->stamp;
}

bool evaluate_part(Evaluator *evaluator, Actor *self, const Formula *formula, const Expr *part,
                   Value *value) {
    Call call = {formula, self, evaluator->call};
    evaluator->call = &call;
    bool is_sound = evaluate_expression(evaluator, part, value);
    evaluator->call = call.caller;
    return is_sound;
}

bool evaluate_afresh(Evaluator *evaluator, Actor *self, const Formula *formula, Value *value) {
    if (!evaluate_part(evaluator, self, formula, formula->root, value)) return false;
    bool is_live = evaluator->fight.read && (!value_is_fixed(*value) || is_lenient(evaluator));
    if (is_live)
        return live_fit(evaluator, value, &formula->domain, formula->path) ||
               evaluator_blame(evaluator, formula);
    if (value_fit(value, &formula->domain, formula->path, evaluator->error)) return true;
    bool is_as_typed = formula->root->kind != EXPR_OPERATION && value->type == VALUE_NUMBER &&
                       number_is_whole(value->number);
    value_advise_on_chance(*value, &formula->domain, is_as_typed, evaluator->error);
    return evaluator_blame(evaluator, formula);
}

static bool fill_memo(Evaluator *evaluator, Actor *self, const Formula *formula, Memo *memo) {
    unsigned outer_uses = evaluator->uses;
    const Formula *outer_given = evaluator->given, *outer_lead = evaluator->lead;
    evaluator->uses = 0;
    evaluator->given = formula->is_given ? formula : NULL;
    if (outer_given) evaluator->lead = outer_given;
    memo->is_open = true;
    bool is_sound = evaluate_afresh(evaluator, self, formula, &memo->value);
    memo->is_open = false;
    memo->uses = evaluator->uses;
    memo->given = formula->is_given ? formula : evaluator->given;
    memo->stamp = is_sound ? stamp_for(evaluator, self, memo->uses) : 0;
    evaluator->uses = outer_uses;
    evaluator->given = outer_given;
    evaluator->lead = outer_lead;
    return is_sound;
}

/* A fraction or dice are likelier than a whole number to be what a later step cannot take. */
static bool is_suspect(const Formula *formula) {
    const Value *value = &formula->constant;
    return !formula->root &&
           (value->type == VALUE_DICE || (value->type == VALUE_NUMBER && value->number.den != 1));
}

static void note_given(Evaluator *evaluator, const Formula *given) {
    if (!evaluator->given || !is_suspect(evaluator->given) || is_suspect(given)) evaluator->given = given;
}

bool evaluate_formula(Evaluator *evaluator, Actor *self, const Formula *formula, Value *value) {
    evaluator->axes_read |= formula->axis_bit;
    if (!formula->root) {
        if (formula->is_given) note_given(evaluator, formula);
        *value = formula->constant;
        return true;
    }
    Memo *memo = &self->memos[formula->memo];
    if (memo->is_open) return fail_cycle(evaluator, self, formula);
    if (memo->stamp != stamp_for(evaluator, self, memo->uses) && !fill_memo(evaluator, self, formula, memo))
        return false;
    evaluator->uses |= memo->uses;
    if (memo->given) note_given(evaluator, memo->given);
    *value = memo->value;
    return true;
}

const Formula *evaluator_formula(const Evaluator *evaluator, int32_t slot) {
    while (slot != NO_SLOT && !evaluator->settings[slot].formula)
        slot = evaluator->slots->items[slot].fallback;
    return slot == NO_SLOT ? NULL : evaluator->settings[slot].formula;
}

bool evaluate_slot(Evaluator *evaluator, Actor *self, int32_t slot, Value *value) {
    const Formula *formula = evaluator->settings[slot].formula;
    if (!formula) formula = evaluator_formula(evaluator, slot);
    if (!formula) return fail_unset(evaluator, slot, evaluator->slots->items[slot].path);
    return evaluate_formula(evaluator, self, formula, value);
}

static bool evaluate_own_stat(Evaluator *evaluator, Actor *actor, int stat, Value *value) {
    const Formula *formula = actor->stats[stat].formula;
    const Slots *slots = evaluator->slots;
    if (!formula) return fail_unset(evaluator, slots->first_stat + stat, slots->stats.names[stat]);
    return evaluate_formula(evaluator, actor, formula, value);
}

static StatChanges changes_of(const Evaluator *evaluator, int stat) {
    const FightRules *fight = evaluator->slots->fight;
    return fight && fight->changes ? fight->changes[stat] : (StatChanges){0};
}

/* Whether the change holds: a switch, which for a status may be live. */
static bool change_holds(Evaluator *evaluator, Actor *actor, const StatChange *change, Value *holds) {
    if (change->feat >= 0) {
        if (!evaluate_own_stat(evaluator, actor, evaluator->slots->fight->feats[change->feat].stat, holds))
            return false;
        return live_truth(evaluator, *holds, holds);
    }
    evaluator->uses |= USES_STATUS;
    evaluator->has_met_live = true;
    *holds = actor->is_in_fight ? evaluator->fight.bears(evaluator->fight.context, actor, change->status)
                                : value_switch(false);
    return true;
}

/* With the first `count` of its changes. */
static bool evaluate_changed_stat(Evaluator *evaluator, Actor *actor, int stat, size_t count, Value *value) {
    const StatChange *changes = changes_of(evaluator, stat).items;
    for (; changes && count > 0; count--) {
        const StatChange *change = &changes[count - 1];
        Value holds = {0}, changed = {0}, unchanged = {0};
        if (!change_holds(evaluator, actor, change, &holds)) return false;
        if (holds.type == VALUE_SWITCH && !holds.index) continue;
        if (holds.type == VALUE_SWITCH) return evaluate_slot(evaluator, actor, change->slot, value);
        if (!evaluate_slot(evaluator, actor, change->slot, &changed) ||
            !evaluate_changed_stat(evaluator, actor, stat, count - 1, &unchanged))
            return false;
        return live_if(evaluator, holds, changed, unchanged, value) ||
               evaluator_blame(evaluator, evaluator_formula(evaluator, change->slot));
    }
    const Formula *replacement = actor->replaced ? actor->replaced[stat].formula : NULL;
    return replacement ? evaluate_formula(evaluator, actor, replacement, value)
                       : evaluate_own_stat(evaluator, actor, stat, value);
}

bool evaluate_stat(Evaluator *evaluator, Actor *actor, int stat, Value *value) {
    return evaluate_changed_stat(evaluator, actor, stat, changes_of(evaluator, stat).count, value);
}

bool evaluate_so_far(Evaluator *evaluator, const Expr *expr, Value *value) {
    StatChanges changes = changes_of(evaluator, expr->index);
    for (size_t i = 0; i < changes.count; i++)
        if (evaluator->settings[changes.items[i].slot].formula == evaluator->call->formula)
            return evaluate_changed_stat(evaluator, evaluator->call->self, expr->index, i, value);
    return evaluate_own_stat(evaluator, evaluator->call->self, expr->index, value);
}
