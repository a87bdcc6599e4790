/* The steps of an ability, a trigger or an `on_hit`, and whom each goes to. */
#include "model/bounds.h"
#include "model/script/scene.h"

Operand can_go_on(Writer *writer, const Scene *scene) {
    if (scene->is_own_fall) return OPERAND_TRUE;
    Operand acts = member_acts(writer, scene->owner);
    bool is_judged = scene->depth == DEPTH_OF_ACTION && !scene->is_after_hit && !writer->is_simultaneous;
    return is_judged ? code_and(writer->code, acts, writer->goes_on) : acts;
}

bool goes_on_since(Writer *writer, const Scene *scene, uint64_t *harms) {
    if (*harms == writer->script->harms) return !writer->code->is_stopped;
    *harms = writer->script->harms;
    return code_if(writer->code, can_go_on(writer, scene));
}

bool step_is_taken(Writer *writer, const Scene *scene, const Step *step) {
    return code_if(writer->code, read_truth(writer, scene, step->condition)) &&
           code_if(writer->code, roll_chance(writer, scene, step->chance));
}

bool can_reach(Writer *writer, const Scene *scene, const Step *step, int32_t member) {
    if (can_be_struck(writer, member) || step->verb == VERB_LET) return true;
    bool is_harm = step->verb == VERB_ATTACK || step->verb == VERB_DAMAGE;
    if (!is_harm && takes_actions(writer, scene->owner)) return true;
    notices_add(&writer->script->compiler->notices,
                (Notice){.place = step->place,
                         .reason = is_harm ? "nothing harms one" : "no step of a defender's reaches one"});
    return false;
}

/* What a status does goes to the credit of whoever last applied it. */
void write_deed_event(Writer *writer, const Scene *scene, kt_event event, Operand amount) {
    Assembler *code = writer->code;
    event.deed = scene->deed;
    for (event.member = 0; event.member < writer->program->fighter_count; event.member++) {
        bool may_be = scene->status < 0 ? event.member == scene->owner
                                        : fact(writer, FACT_APPLIED_BY, scene->owner,
                                               applied_by(scene->status, event.member));
        Mark mark = code_mark(code);
        if (!may_be ||
            (scene->status >= 0 && !code_if_equal(code, scene->applier, code_constant(code, event.member))))
            continue;
        writer->script->players[event.member].deeds[scene->deed] = true;
        write_event(writer, event, amount);
        code_close(code, mark);
    }
}

static int32_t credited_member(Writer *writer, const Scene *scene) {
    return scene->status < 0 ? scene->owner : sole_applier(writer, scene->owner, scene->status);
}

static void deal_damage(Writer *writer, const Scene *scene, const Step *step, int32_t member) {
    Assembler *code = writer->code;
    const Ruleset *ruleset = writer->script->ruleset;
    Operand amount = code_snapshot(
        code, at_least_0(writer,
                         lower_amount(writer, scene, read_live(writer, scene, scene->owner, step->amount))));
    Operand which_type =
        code_snapshot(code, lower_index(writer, scene, read_live(writer, scene, scene->owner, step->type)));
    Operand before = pools_left(writer, member, false);
    Value outcome = value_name(&ruleset->outcomes, (int)ruleset->outcomes.count - 1), type;
    Scene struck = scene_with(scene, member);
    Blow blow = {.source = credited_member(writer, scene), .target = member, .deed = scene->deed};
    struck.outcome = &outcome;
    struck.type = &type;
    for (blow.type = 0; blow.type < (int32_t)ruleset->types.count; blow.type++) {
        Mark mark = code_mark(code);
        type = value_name(&ruleset->types, blow.type);
        if (code_if_equal(code, which_type, code_constant(code, blow.type)))
            write_hit(writer, &struck, blow, OPERAND_ZERO, amount);
        code_close(code, mark);
    }
    if (blow.source == NOBODY) {
        write_deed_event(writer, scene, event_of(KT_EVENT_CREDIT_DAMAGE, NOBODY, member, -1), amount);
        write_deed_event(writer, scene, event_of(KT_EVENT_CREDIT_HARM, NOBODY, member, -1),
                         code_calculate(code, DO_SUBTRACT, before, pools_left(writer, member, false)));
    }
    write_fall(writer, scene, member, writer->fighters[member].side != writer->fighters[scene->owner].side);
}

/* The one that the step names, or else the last that ends the fight; -1 if the member has none such. */
static int32_t pool_to_heal(const kt_combatant *combatant, const Step *step) {
    for (int32_t layer = combatant->layer_count; layer-- > 0;) {
        const kt_layer *pool = &combatant->layers[layer];
        if (pool->kind == KT_LAYER_POOL &&
            (step->pool >= 0 ? pool->id == step->pool : pool->ends != KT_STANDING))
            return layer;
    }
    return -1;
}

static bool raises(const Scene *scene, const Step *step, int32_t member) {
    return step->verb == VERB_HEAL &&
           (scene->raises_the_fallen || (scene->is_own_fall && member == scene->owner));
}

static void heal(Writer *writer, const Scene *scene, const Step *step, int32_t member) {
    Assembler *code = writer->code;
    const Fighter *healed = &writer->fighters[member];
    int32_t layer = pool_to_heal(healed->combatant, step);
    if (layer < 0) return;
    Operand amount =
        at_least_0(writer, lower_amount(writer, scene, read_live(writer, scene, scene->owner, step->amount)));
    Operand left = healed->left[layer], size = code_constant(code, healed->combatant->layers[layer].size);
    Operand gain = code_snapshot(
        code, code_calculate(code, DO_MIN, amount, code_calculate(code, DO_SUBTRACT, size, left)));
    Operand is_raised = code_calculate(code, DO_AND_NOT, code_any(code, amount), healed->standing);
    code_set(code, left, code_calculate(code, DO_ADD, left, gain));
    kt_event event = event_of(KT_EVENT_HEAL, credited_member(writer, scene), member, layer);
    event.deed = scene->deed;
    write_event(writer, event, gain);
    if (event.member == NOBODY)
        write_deed_event(writer, scene, event_of(KT_EVENT_CREDIT_HEALING, NOBODY, member, -1), gain);
    if (!raises(scene, step, member) || !code_if(code, is_raised)) return;
    code_set(code, healed->standing, OPERAND_TRUE);
    narrate(writer, event_of(KT_EVENT_RAISE, scene->owner, member, -1), OPERAND_ZERO);
    script_judge(writer);
}

static void change_counters(Writer *writer, const Scene *scene, const Step *step, int32_t member) {
    for (const Assignment *change = step->assignments.items;
         change < step->assignments.items + step->assignments.count; change++) {
        Operand counter = counter_of(writer, member, change->index);
        kt_amount most = code_span(writer->code, counter).most;
        Operand value = read_count(writer, scene, change->slot, (Span){-most, most});
        write_counter(writer, scene->deed, member, change->index,
                      step->verb == VERB_ADD ? code_calculate(writer->code, DO_ADD, counter, value) : value);
    }
}

static void take_step(Writer *writer, const Scene *scene, const Step *step, int32_t member) {
    Assembler *code = writer->code;
    Mark mark = code_mark(code);
    bool is_known_to_stand = member == scene->owner && !scene->is_own_fall;
    if (can_reach(writer, scene, step, member) &&
        (is_known_to_stand || raises(scene, step, member) ||
         code_if(code, writer->fighters[member].standing)) &&
        step_is_taken(writer, scene, step)) {
        switch (step->verb) {
        case VERB_DAMAGE: deal_damage(writer, scene, step, member); break;
        case VERB_HEAL: heal(writer, scene, step, member); break;
        case VERB_APPLY: write_apply(writer, scene, step, member); break;
        case VERB_REMOVE: write_status_end(writer, member, step->status); break;
        default: change_counters(writer, scene, step, member); break;
        }
    }
    code_close(code, mark);
}

static bool step_needs_other(Writer *writer, const Scene *scene, const Step *step) {
    const int32_t slots[] = {step->condition, step->chance,   step->amount, step->type,
                             step->stacks,    step->strength, step->turns};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        if (needs_other(writer, scene, slots[i])) return true;
    for (size_t i = 0; i < step->assignments.count; i++)
        if (needs_other(writer, scene, step->assignments.items[i].slot)) return true;
    return false;
}

static bool goes_to_self(const Writer *writer, const Scene *scene, const Step *step, const Target *target) {
    if (step->to != TO_DEFAULT) return step->to == TO_SELF;
    if (target->group.count == 0 || step->verb == VERB_ADD || step->verb == VERB_SET) return true;
    return step->verb == VERB_HEAL &&
           writer->fighters[target->group.first].side != writer->fighters[scene->owner].side;
}

static void write_for_all(Writer *writer, const Scene *scene, const Step *step) {
    int side = writer->fighters[scene->owner].side;
    Group group = members_of_side(writer, step->to == TO_ALL_FOES ? !side : side);
    Scene unjudged = *scene;
    uint64_t harms = writer->script->harms;
    unjudged.is_after_hit = true;
    unjudged.raises_the_fallen = false;
    for (int32_t i = 0; i < group.count; i++) {
        Mark mark = code_mark(writer->code);
        Scene own = scene_with(&unjudged, group.first + i);
        uint64_t since = harms;
        own.site = site_number(scene->site, (uint64_t)i);
        if (goes_on_since(writer, &own, &since) &&
            (own.other != own.owner || code_if(writer->code, writer->fighters[own.owner].standing)))
            take_step(writer, &own, step, own.other);
        code_close(writer->code, mark);
    }
}

static void write_step(Writer *writer, const Scene *scene, const Step *step, Target *target) {
    bool is_to_self = goes_to_self(writer, scene, step, target);
    if (step->to == TO_ALL_FOES || step->to == TO_ALL_ALLIES) {
        write_for_all(writer, scene, step);
    } else if (is_to_self && (target->group.count == 0 || !step_needs_other(writer, scene, step))) {
        Scene alone = scene_with(scene, NOBODY);
        take_step(writer, &alone, step, scene->owner);
    } else if (target->group.count == 0) {
        script_fail(
            writer, step->place,
            "this step goes `to: target`, but there is none here; write `to: self` or `to: all_foes`");
    } else {
        for (int32_t i = 0; i < target->group.count; i++) {
            Mark mark = code_mark(writer->code);
            Scene own = scene_with(scene, target->group.first + i);
            if (target_is(writer, target, i))
                take_step(writer, &own, step, is_to_self ? scene->owner : own.other);
            code_close(writer->code, mark);
        }
    }
}

void write_steps(Writer *writer, const Scene *scene, const Steps *steps, Target *target) {
    Mark mark = code_mark(writer->code);
    Scene own = *scene;
    uint64_t harms = writer->script->harms;
    own.fits_everything = true;
    for (size_t i = 0; i < steps->count && goes_on_since(writer, &own, &harms); i++) {
        const Step *step = &steps->items[i];
        own.site = i ? site_number(site_name(scene->site, "step"), i) : scene->site;
        if (step->verb == VERB_ATTACK)
            write_attack_step(writer, &own, step, target, i + 1 == steps->count);
        else if (step->verb == VERB_LET)
            own.lets = write_let(writer, &own, step, target);
        else
            write_step(writer, &own, step, target);
    }
    code_close(writer->code, mark);
    for (const LetValue *let = own.lets; let != scene->lets; let = let->earlier) {
        code_forget(writer->code, let->kept.num);
        code_forget(writer->code, let->kept.den);
    }
}
