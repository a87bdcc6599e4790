/* Triggers. Each is a routine, written once for its owner, its depth, and the other party if it reads that.
 */
#include "model/script/scene.h"

Entry *routine_for(Writer *writer, const uintptr_t key[KEY_WORDS], RoutineWriter *write,
                   const void *context) {
    Script *script = writer->script;
    Entry *entry = entry_at(&script->routines, &writer->code->passing, key, true);
    if (entry->is_written) return entry;
    uint64_t harms = script->harms;
    unsigned outer_parts = script->hit_parts_read;
    bool outer_has_read = script->has_read_other;
    script->hit_parts_read = 0;
    script->has_read_other = false;
    code_begin_routine(writer->code);
    write(writer, context);
    entry->routine = code_end_routine(writer->code);
    entry->is_written = true;
    entry->may_harm = script->harms != harms;
    entry->hit_parts_read = script->hit_parts_read;
    entry->reads_other = script->has_read_other;
    script->harms = harms;
    script->hit_parts_read = outer_parts;
    script->has_read_other = outer_has_read;
    return entry;
}

void call_routine(Writer *writer, const Entry *routine, uint32_t site) {
    code_call(writer->code, routine->routine, site);
    writer->script->harms += routine->may_harm;
    writer->script->hit_parts_read |= routine->hit_parts_read;
}

bool has_trigger(Writer *writer, int32_t member, const Trigger *trigger) {
    const Player *player = &writer->script->players[member];
    if (trigger->status >= 0) return player->stacks[trigger->status] != NOWHERE;
    return trigger->feat < 0 || player->build->ranks[trigger->feat] > 0;
}

static bool has_attack(const Trigger *trigger) {
    for (size_t i = 0; i < trigger->steps.count; i++)
        if (trigger->steps.items[i].verb == VERB_ATTACK) return true;
    return false;
}

typedef struct {
    const Trigger *trigger;
    Scene scene;
} Occurrence;

static void write_trigger(Writer *writer, const void *context) {
    const Trigger *trigger = ((const Occurrence *)context)->trigger;
    const Ruleset *ruleset = writer->script->ruleset;
    Assembler *code = writer->code;
    Scene scene = ((const Occurrence *)context)->scene;
    const Handover *handover = &writer->script->handovers[scene.depth];
    Value outcome = name_of_miss(), type, harm;
    if (trigger->on >= ON_HIT && trigger->on <= ON_DODGE) scene.outcome = &outcome;
    if (trigger->on == ON_HIT || trigger->on == ON_STRUCK) {
        outcome = name_by_index(writer, handover->outcome, &ruleset->outcomes, ruleset->outcomes.count - 1);
        type = name_by_index(writer, handover->type, &ruleset->types, ruleset->types.count);
        harm = reading_of(writer, handover->harm, code_span(code, handover->harm),
                          writer->matchup->steps_per_point, "harm", NOBODY);
        scene.type = &type;
        scene.harm = &harm;
    }
    Deed deed = {.readiness = &trigger->readiness, .deed = trigger->deed, .is_told = true};
    Scene tested = scene_at(&scene, site_name(scene.site, "ready"));
    Mark mark = code_mark(code);
    Operand holds =
        code_and(code, can_go_on(writer, &scene),
                 trigger->status < 0 ? OPERAND_TRUE : bears(writer, scene.owner, trigger->status));
    if (code_if(code, holds) && deed_is_ready(writer, &tested, &deed) &&
        code_if(code, roll_chance(writer, &tested, trigger->chance))) {
        Target target = scene.other == NOBODY ? target_none() : target_at(writer, scene.other);
        int32_t applier =
            trigger->status < 0 ? scene.owner : sole_applier(writer, scene.owner, trigger->status);
        scene.applier = applier == NOBODY
                            ? code_snapshot(code, kept(writer, KEPT_APPLIER, scene.owner, trigger->status))
                            : code_constant(code, applier);
        tested.applier = scene.applier;
        deed_pay(writer, &tested, &deed);
        write_steps(writer, &scene, &trigger->steps, &target);
    }
    code_close(code, mark);
}

static const Entry *routine_of(Writer *writer, const Scene *cause, const Trigger *trigger, int32_t owner,
                               int32_t other) {
    Occurrence own = {trigger, scene_of(owner, ANYONE, cause->depth + 1)};
    own.scene.other = other;
    own.scene.other_strikes = trigger->on == ON_STRUCK || trigger->on == ON_DODGE;
    own.scene.fits_everything = true;
    own.scene.deed = trigger->deed;
    own.scene.status = trigger->status;
    own.scene.is_own_fall = trigger->on == ON_FALL;
    if (cause->replaced) scene_keep_replaced(&own.scene, cause);
    int other_side = other == NOBODY ? NOBODY : writer->fighters[other].side;
    uintptr_t key[KEY_WORDS] = {(uintptr_t)trigger,
                                (uintptr_t)owner,
                                (uintptr_t)(own.scene.depth + DEPTHS * writer->wave),
                                (uintptr_t)own.scene.replaced,
                                (uintptr_t)own.scene.replacer,
                                (uintptr_t)own.scene.lets,
                                (uintptr_t)own.scene.countered,
                                (uintptr_t)own.scene.countered_replaced,
                                (uintptr_t)(ANYONE - 1 - other_side)};
    Entry *for_anyone = entry_at(&writer->script->routines, &writer->code->passing, key, true);
    if (for_anyone->is_written) return for_anyone;
    key[KEY_WORDS - 1] = (uintptr_t)other;
    const Entry *entry = routine_for(writer, key, write_trigger, &own);
    if (!entry->reads_other) entry_copy(for_anyone, entry);
    return entry;
}

/* Hands a trigger what it reads of the hit, or takes it back. */
static void hand_over_hit(Writer *writer, const Scene *cause, unsigned parts, bool takes_back) {
    const Handover *handover = &writer->script->handovers[cause->depth + 1];
    const Value *values[] = {cause->outcome, cause->type, cause->harm};
    const Operand registers[] = {handover->outcome, handover->type, handover->harm};
    for (size_t i = 0; i < COUNT_OF(values) && cause->harm; i++) {
        if (!(parts >> i & 1)) continue;
        if (takes_back) {
            code_forget(writer->code, registers[i]);
            continue;
        }
        Value value = value_is_choice(*values[i]) ? values[i]->term->parts[0] : *values[i];
        Number number =
            number_multiply(value_as_number(value),
                            number_from_int(values[i] == cause->harm ? writer->matchup->steps_per_point : 1));
        code_set(writer->code, registers[i],
                 value.type == VALUE_LIVE ? value.term->reading.operand
                                          : code_constant(writer->code, number.num));
    }
}

void write_triggers(Writer *writer, const Scene *scene, Occasion occasion, int32_t owner, int32_t other) {
    Script *script = writer->script;
    if (scene->depth == DEPTH_OF_LAST_TRIGGER) return;
    bool is_of_round = occasion < ON_HIT, is_of_hit = occasion == ON_HIT || occasion == ON_STRUCK;
    uint64_t harms = script->harms;
    Mark mark = code_mark(writer->code);
    for (const Trigger *trigger = script->rules->triggers;
         trigger < script->rules->triggers + script->rules->trigger_count; trigger++) {
        if (trigger->on != occasion || !has_trigger(writer, owner, trigger)) continue;
        if (scene->depth > DEPTH_OF_ACTION && has_attack(trigger)) continue;
        if (is_of_round && harms != script->harms && !code_if(writer->code, writer->goes_on)) break;
        harms = script->harms;
        if (!enter_scene(writer, scene, scene->owner)) break;
        const Entry *routine = routine_of(writer, scene, trigger, owner, other);
        unsigned parts = is_of_hit && !routine->routine.is_empty ? routine->hit_parts_read : 0;
        script->has_triggers |= !routine->routine.is_empty;
        hand_over_hit(writer, scene, parts, false);
        call_routine(writer, routine, site_number(site_name(scene->site, trigger->path), (uint64_t)owner));
        hand_over_hit(writer, scene, parts, true);
    }
    code_close(writer->code, mark);
}

static void write_each_fall_trigger(Writer *writer, const void *context) {
    const Scene *cause = context;
    write_triggers(writer, cause, ON_FALL, cause->owner, NOBODY);
}

/* Anything that harms may set them off, so several of them are called through one routine. */
void write_fall_triggers(Writer *writer, const Scene *scene, int32_t member) {
    const FightRules *rules = writer->script->rules;
    size_t count = 0;
    for (size_t i = 0; i < rules->trigger_count; i++)
        count += rules->triggers[i].on == ON_FALL && has_trigger(writer, member, &rules->triggers[i]);
    if (count <= 1) {
        write_triggers(writer, scene, ON_FALL, member, NOBODY);
        return;
    }
    Scene cause = scene_of(member, ANYONE, scene->depth);
    if (scene->replaced) scene_keep_replaced(&cause, scene);
    const uintptr_t key[KEY_WORDS] = {(uintptr_t)write_each_fall_trigger,
                                      (uintptr_t)member,
                                      (uintptr_t)cause.depth,
                                      (uintptr_t)writer->wave,
                                      (uintptr_t)cause.replaced,
                                      (uintptr_t)cause.replacer,
                                      (uintptr_t)cause.lets,
                                      (uintptr_t)cause.countered,
                                      (uintptr_t)cause.countered_replaced};
    call_routine(writer, routine_for(writer, key, write_each_fall_trigger, &cause),
                 site_name(scene->site, "fall"));
}
