/* One shot at one target: its outcome, its damage, and what follows it. */
#include "model/script/scene.h"
#include "rules.h"

#include <stdlib.h>

static const char *const MISS_NAME[] = {"miss"};
static const NameSet MISS = NAME_SET("outcome", MISS_NAME);

/* One outcome's formulas, for one type of damage. */
typedef struct {
    Value outcome, type;
    Live kind, dice, flat; /* `kind` is the type, which may be live */
    bool can_land;
} Landing;

typedef struct {
    Writer *writer;
    Scene scene;
    size_t count; /* of outcomes that land */
    Landing *landings;
    Chances chances;
    Operand tag, type;
    bool tells_parts_apart;
} Shot;

static Scene scene_of_landing(const Shot *shot, const Landing *landing) {
    Scene scene = shot->scene;
    scene.outcome = &landing->outcome;
    scene.type = landing->type.type == VALUE_NAME ? &landing->type : NULL;
    return scene;
}

static int32_t slot_of(const Shot *shot, const Landing *landing, int property) {
    return shot->writer->script->ruleset->outcome_slots[landing->outcome.index] + property;
}

static void read_damage(const Shot *shot, Landing *landing) {
    Scene scene = scene_of_landing(shot, landing);
    landing->dice = read_live(shot->writer, &scene, scene.owner, slot_of(shot, landing, OUTCOME_DICE));
    landing->flat = read_live(shot->writer, &scene, scene.owner, slot_of(shot, landing, OUTCOME_FLAT));
}

static bool can_land(const Shot *shot, size_t outcome, Live chance) {
    for (int32_t i = 0; i < shot->chances.case_count; i++)
        if (shot->chances.chances[(size_t)i * (1 + shot->count) + 1 + outcome] > 0) return true;
    return shot->chances.case_count == 0 && live_range(chance.value).most > 0;
}

static void plan_shot(Shot *shot) {
    Writer *writer = shot->writer;
    const Ruleset *ruleset = writer->script->ruleset;
    Live *chances = memory_zeroed(shot->count, sizeof *chances);
    for (size_t i = 0; i < shot->count; i++)
        chances[i] =
            read_live(writer, &shot->scene, shot->scene.owner, ruleset->outcome_slots[i] + OUTCOME_CHANCE);
    Scene unshared = shot->scene;
    unshared.shared = NULL;
    shot->chances = plan_chances(writer, &unshared, chances, shot->count);
    for (size_t i = 0; i < shot->count; i++) {
        Landing *landing = &shot->landings[i];
        *landing = (Landing){.outcome = value_name(&ruleset->outcomes, (int)i),
                             .can_land = can_land(shot, i, chances[i])};
        if (!landing->can_land) continue;
        Scene scene = scene_of_landing(shot, landing);
        landing->kind = read_live(writer, &scene, scene.owner, slot_of(shot, landing, OUTCOME_TYPE));
        if (landing->kind.value.type != VALUE_NAME) continue;
        landing->type = landing->kind.value;
        read_damage(shot, landing);
    }
    free(chances);
}

static bool add_case(const Shot *shot, const double *chances, Branches *branches) {
    Writer *writer = shot->writer;
    if (chances[0] > 0)
        branches_add(writer, branches, value_whole(0),
                     (Branch){.chance = chances[0], .outcome = MISS_NAME[0]});
    for (size_t i = 0; i < shot->count; i++) {
        const Landing *landing = &shot->landings[i];
        if (!(chances[1 + i] > 0)) continue;
        if (landing->type.type != VALUE_NAME || value_reads_fight(landing->dice.value) ||
            !value_is_fixed(landing->flat.value))
            return false;
        Branch like = {
            .chance = chances[1 + i], .tag = 1 + (int32_t)i, .outcome = value_text_of_name(landing->outcome)};
        *(shot->tells_parts_apart ? &like.flat : &like.value) =
            code_span(writer->code, lower_amount(writer, &shot->scene, landing->flat)).least;
        size_t first = branches->count;
        if (!branches_add(writer, branches, in_whole_steps(writer, landing->dice).value, like)) return false;
        for (size_t k = first; k < branches->count; k++) branches->items[k].outcome_chance = like.chance;
    }
    return true;
}

/* One word gives both the outcome and its dice, unless those read the fight or are shared with other targets.
 */
static bool roll_together(Shot *shot, Rolled *rolled) {
    Writer *writer = shot->writer;
    const Chances *chances = &shot->chances;
    Odds *cases = arena_alloc(writer->code->arena, (size_t)chances->case_count + 1, sizeof *cases);
    Branches branches = {0};
    bool is_listed = chances->case_count > 0 && !shot->scene.shared && !writer->code->is_stopped;
    for (int32_t i = 0; is_listed && i < chances->case_count; i++) {
        is_listed = add_case(shot, chances->chances + (size_t)i * (1 + shot->count), &branches);
        if (is_listed) cases[i] = branches_finish(writer, &branches);
    }
    free(branches.items);
    if (!is_listed) return false;
    RollPlan plan = {.cases = cases,
                     .case_count = chances->case_count,
                     .which_case = chances->which_case,
                     .shared_luck = OPERAND_ZERO,
                     .luck = luck_at(writer, &shot->scene, site_name(shot->scene.site, "dice"))};
    plan.luck.address.site = site_number(plan.luck.address.site, 0);
    *rolled = write_roll(writer, plan);
    return true;
}

static void land(const Shot *shot, const Landing *landing, const Rolled *rolled) {
    Writer *writer = shot->writer;
    Scene scene = scene_of_landing(shot, landing), for_flat = scene;
    if (scene.shared) for_flat.shared = scene.shared + 1;
    Operand dice = rolled ? rolled->value : lower_amount(writer, &scene, landing->dice);
    Operand flat = rolled ? rolled->flat : lower_amount(writer, &for_flat, landing->flat);
    Blow blow = {.source = scene.owner,
                 .target = scene.other,
                 .deed = scene.deed,
                 .type = landing->type.index,
                 .is_shot = true};
    write_hit(writer, &scene, blow, dice, flat);
    write_lingering(writer, &scene, slot_of(shot, landing, 0));
}

static bool can_be(Value name, int index) {
    if (!value_is_choice(name)) return name.index == index;
    for (size_t i = 1; i < name.term->part_count; i++)
        if (can_be(name.term->parts[i], index)) return true;
    return false;
}

static void land_as_each_type(Shot *shot, Landing *landing) {
    Writer *writer = shot->writer;
    const NameSet *types = &writer->script->ruleset->types;
    Scene scene = scene_of_landing(shot, landing);
    scene.shared = NULL;
    Operand type = code_snapshot(writer->code, lower_index(writer, &scene, landing->kind));
    code_set(writer->code, shot->type, type);
    for (int i = 0; i < (int)types->count; i++) {
        Mark mark = code_mark(writer->code);
        if (!can_be(landing->kind.value, i) ||
            !code_if_equal(writer->code, type, code_constant(writer->code, i)))
            continue;
        landing->type = value_name(types, i);
        read_damage(shot, landing);
        land(shot, landing, NULL);
        code_close(writer->code, mark);
    }
}

/* A variable only where the outcomes differ in type. */
static Operand place_for_type(const Shot *shot) {
    int only = -1;
    for (const Landing *landing = shot->landings; landing < shot->landings + shot->count; landing++) {
        if (!landing->can_land) continue;
        if (landing->type.type != VALUE_NAME || (only >= 0 && only != landing->type.index))
            return code_variable(shot->writer->code, OPERAND_ZERO,
                                 (Span){0, (kt_amount)shot->writer->script->ruleset->types.count - 1});
        only = landing->type.index;
    }
    return code_constant(shot->writer->code, only < 0 ? 0 : only);
}

/* Outcomes that differ only in the damage that their roll gave are written again, as one. */
static void land_each_outcome(Shot *shot, const Rolled *rolled) {
    Assembler *code = shot->writer->code;
    Position start = code_position(code);
    const Landing *last = NULL;
    const Blow *last_blow = NULL;
    bool are_alike = rolled;
    for (size_t i = 0; i < shot->count; i++) {
        Landing *landing = &shot->landings[i];
        Mark mark = code_mark(code);
        if (!landing->can_land || !code_if_equal(code, shot->tag, code_constant(code, 1 + (kt_amount)i)))
            continue;
        Position before = code_position(code);
        if (landing->type.type == VALUE_NAME) {
            code_set(code, shot->type, code_constant(code, landing->type.index));
            land(shot, landing, rolled);
        } else {
            land_as_each_type(shot, landing);
        }
        const Blow *blow = blow_if_plain(shot->writer, before);
        are_alike =
            are_alike && blow &&
            (!last || (blow->type == last_blow->type && routes_are_equal(blow->route, last_blow->route)));
        last = landing;
        last_blow = blow;
        code_close(code, mark);
    }
    if (!are_alike || !last || code->is_stopped) return;
    code_rewind(code, start);
    land(shot, last, rolled);
}

Value name_by_index(Writer *writer, Operand index, const NameSet *names, size_t count) {
    Value *parts = memory_zeroed(1 + count, sizeof *parts), name = value_name(names, 0);
    parts[0] = reading_of(writer, index, code_span(writer->code, index), 1, NULL, NOBODY);
    for (size_t i = 0; i < count; i++) parts[1 + i] = value_name(names, (int)i);
    writer->script->evaluator->live_work = 0;
    if (!writer->code->is_stopped) live_choice(writer->script->evaluator, parts, 1 + count, &name);
    free(parts);
    return name;
}

Value name_of_miss(void) { return value_name(&MISS, 0); }

static void after_hit(const Shot *shot, const Steps *on_hit, Operand harm) {
    Writer *writer = shot->writer;
    const Ruleset *ruleset = writer->script->ruleset;
    Scene scene = shot->scene;
    Value outcome = name_by_index(writer, at_least_0(writer, code_offset(writer->code, shot->tag, -1)),
                                  &ruleset->outcomes, shot->count);
    Value type = name_by_index(writer, shot->type, &ruleset->types, ruleset->types.count);
    Value harm_done = reading_of(writer, harm, (Span){0, code_span(writer->code, harm).most},
                                 writer->matchup->steps_per_point, "harm", scene.other);
    scene.shared = NULL;
    scene.condition = NOWHERE;
    write_fall(writer, &scene, scene.other,
               writer->fighters[scene.owner].side != writer->fighters[scene.other].side);
    scene.outcome = &outcome;
    scene.type = &type;
    scene.harm = &harm_done;
    if (on_hit && on_hit->count > 0) {
        Mark mark = code_mark(writer->code);
        Scene own = scene_at(&scene, site_name(scene.site, "on_hit"));
        Target target = target_at(writer, scene.other);
        own.is_after_hit = own.fits_everything = true;
        if (code_if(writer->code, can_go_on(writer, &own))) write_steps(writer, &own, on_hit, &target);
        code_close(writer->code, mark);
    }
    write_triggers(writer, &scene, ON_HIT, scene.owner, scene.other);
    write_triggers(writer, &scene, ON_STRUCK, scene.other, scene.owner);
}

static void after_miss(const Shot *shot) {
    Scene scene = shot->scene;
    Value miss = name_of_miss();
    scene.shared = NULL;
    scene.outcome = &miss;
    narrate(shot->writer, event_of(KT_EVENT_MISS, scene.owner, scene.other, -1), OPERAND_ZERO);
    write_triggers(shot->writer, &scene, ON_MISS, scene.owner, scene.other);
    write_triggers(shot->writer, &scene, ON_DODGE, scene.other, scene.owner);
}

/* A drawn outcome has no table to tell of it. */
static void narrate_drawn_outcome(const Shot *shot) {
    Assembler *code = shot->writer->code;
    for (size_t tag = 0;
         shot->writer->options.narrates && shot->chances.case_count == 0 && tag <= shot->count; tag++) {
        kt_event event = event_of(KT_EVENT_OUTCOME, -1, -1, -1);
        event.name = tag ? shot->writer->script->ruleset->outcomes.names[tag - 1] : MISS_NAME[0];
        event.chance = -1;
        Mark mark = code_mark(code);
        if (code_if_equal(code, shot->tag, code_constant(code, (kt_amount)tag)))
            narrate(shot->writer, event, OPERAND_ZERO);
        code_close(code, mark);
    }
}

void write_strike(Writer *writer, const Scene *scene, const Steps *on_hit, const char *name) {
    Assembler *code = writer->code;
    const NameSet *outcomes = &writer->script->ruleset->outcomes;
    Shot shot = {.writer = writer,
                 .scene = *scene,
                 .count = outcomes->count - 1,
                 .tells_parts_apart = layers_tell_parts_apart(writer, scene->other)};
    shot.scene.outcome = shot.scene.type = shot.scene.damage = NULL;
    shot.landings = memory_zeroed(shot.count, sizeof *shot.landings);
    kt_event aim = event_of(KT_EVENT_AIM, scene->owner, scene->other, -1);
    aim.name = name;
    aim.deed = scene->deed;
    narrate(writer, aim, OPERAND_ZERO);
    write_disturbance(writer, scene->other, KT_BY_SHOT);
    plan_shot(&shot);
    Rolled rolled;
    bool is_rolled = roll_together(&shot, &rolled);
    shot.tag = is_rolled ? rolled.tag : roll_chances(writer, &shot.scene, shot.chances, outcomes);
    narrate_drawn_outcome(&shot);
    Mark mark = code_mark(code);
    if (code_if_equal(code, shot.tag, OPERAND_ZERO)) after_miss(&shot);
    code_close(code, mark);
    if (code_if(code, code_any(code, shot.tag))) {
        Operand body = pools_left(writer, scene->other, true);
        shot.type = place_for_type(&shot);
        write_disturbance(writer, scene->other, KT_BY_HIT);
        land_each_outcome(&shot, is_rolled ? &rolled : NULL);
        after_hit(&shot, on_hit,
                  code_calculate(code, DO_SUBTRACT, body, pools_left(writer, scene->other, true)));
    }
    code_close(code, mark);
    free(shot.landings);
}
