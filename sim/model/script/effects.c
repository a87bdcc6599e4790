/* Damage over time that a shot leaves. */
#include "model/script/scene.h"

static int32_t find_effect(Writer *writer, const Scene *scene, TimedEffect wanted, int32_t rounds) {
    Player *target = &writer->script->players[scene->other];
    int32_t found = 0;
    for (const TimedEffect *known = target->effects; found < target->effect_count; found++, known++)
        if (known->source == wanted.source && known->deed == wanted.deed && known->stats == wanted.stats &&
            known->effect.damage == wanted.effect.damage && known->effect.type == wanted.effect.type)
            break;
    if (found == KT_MAX_EFFECTS) {
        script_fail(writer, target->build->member->node->place,
                    "%s could suffer more than the limit of %d different timed effects",
                    combatant_of(writer, scene->other)->name, KT_MAX_EFFECTS);
        return found;
    }
    if (found == target->effect_count) target->effects[target->effect_count++] = wanted;
    if (rounds > target->effect_rounds[found]) {
        target->effect_rounds[found] = rounds;
        writer->script->needs_another_pass = true;
    }
    return found;
}

void write_lingering(Writer *writer, const Scene *scene, int32_t slots) {
    int32_t rounds = read_fixed(writer, scene, scene->owner, slots + OUTCOME_EFFECT_ROUNDS);
    TimedEffect timed = {.effect.source = scene->owner, .source = scene->owner, .deed = scene->deed};
    if (scene->replacer == scene->owner) timed.stats = scene->replaced;
    Actor *striker = rounds ? enter_scene(writer, scene, scene->owner) : NULL;
    if (!striker ||
        !script_goes_on(writer, read_amount(writer->script->compiler, striker, slots + OUTCOME_EFFECT_DAMAGE,
                                            &timed.effect.damage)) ||
        timed.effect.damage <= 0)
        return;
    timed.effect.type = read_fixed(writer, scene, scene->owner, slots + OUTCOME_EFFECT_TYPE);
    timed.effect.name = writer->script->ruleset->types.names[timed.effect.type];
    int32_t found = find_effect(writer, scene, timed, rounds);
    if (found >= writer->effects[scene->other].count) return;
    write_effect_start(writer, &writer->effects[scene->other].items[found], rounds);
}

void script_effect_strikes(Writer *writer, int32_t member, const TimedEffect *timed) {
    const Ruleset *ruleset = writer->script->ruleset;
    Value outcome = value_name(&ruleset->outcomes, (int)ruleset->outcomes.count - 1),
          type = value_name(&ruleset->types, timed->effect.type);
    Scene scene = scene_of(timed->source, NOBODY, DEPTH_OF_ACTION);
    scene.other = member;
    scene.outcome = &outcome;
    scene.type = &type;
    scene.replacer = timed->source;
    scene.replaced = timed->stats;
    scene.site = site_number(site_number(site_name(scene.site, "effect"), (uint64_t)member),
                             (uint64_t)(timed - writer->effects[member].items));
    Blow blow = {.source = timed->source, .target = member, .deed = timed->deed, .type = timed->effect.type};
    writer->script->has_read_other = false;
    write_hit(writer, &scene, blow, OPERAND_ZERO, code_constant(writer->code, timed->effect.damage));
    /* An effect outlasts its source, whom the layers may still read. */
    writer->script->reads_the_fallen[writer->fighters[timed->source].side] |= writer->script->has_read_other;
    scene.replaced = NULL;
    write_fall(writer, &scene, member, false);
}
