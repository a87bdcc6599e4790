/* An attack: its shots, and whom each goes to. */
#include "model/script/scene.h"

#include "scalar.h"

/* An attack under way. */
typedef struct {
    Writer *writer;
    Scene scene;
    const Attack *attack;
    Target *target;
} Firing;

/* A number of the attack that may depend on its target. */
static Operand read_count_for_target(const Firing *firing, int property, Span limits) {
    Writer *writer = firing->writer;
    Assembler *code = writer->code;
    int32_t slot = writer->script->ruleset->action_slots + property;
    if (!has_value(writer, slot)) return OPERAND_ONE;
    Scene alone = scene_with(&firing->scene, NOBODY);
    if (!needs_other(writer, &alone, slot))
        return code_snapshot(code, read_count(writer, &alone, slot, limits));
    if (firing->attack->picks_for_each_shot && property == ACTION_SHOTS)
        target_pick_again(writer, &alone, firing->target, true);
    Operand count = code_variable(code, code_constant(code, limits.least), limits);
    Span seen = {limits.most, limits.least};
    for (int32_t i = 0; i < firing->target->group.count; i++) {
        Mark mark = code_mark(code);
        if (!target_is(writer, firing->target, i)) continue;
        Scene own = scene_with(&alone, firing->target->group.first + i);
        Operand found = read_count(writer, &own, slot, limits);
        seen = (Span){lane_min(seen.least, code_span(code, found).least),
                      lane_max(seen.most, code_span(code, found).most)};
        code_set(code, count, found);
        code_close(code, mark);
    }
    return seen.least > seen.most ? code_constant(code, limits.least) : code_clamp(code, count, seen);
}

/* Opens a loop of `count` repeats, which may differ from trial to trial. */
static bool open_repeats(Writer *writer, Operand count, uint32_t site) {
    Assembler *code = writer->code;
    Span span = code_span(code, count);
    if (span.most <= 1) return code_if(code, code_any(code, count));
    if (count < FIRST_TEMPORARY && (count < 0 || code->registers[count].kind == REGISTER_SHARED))
        return code_loop(code, count, site);
    Operand left = code_variable(code, count, (Span){0, span.most});
    if (!code_loop(code, code_constant(code, span.most), site) || !code_while(code, code_any(code, left)))
        return false;
    code_set(code, left, code_offset(code, left, -1));
    return true;
}

static const Steps *on_hit_of(const Firing *firing) {
    return firing->attack->step ? &firing->attack->step->on_hit : NULL;
}

static void strike_area(const Firing *firing, const Operand *picked, Group foes) {
    Writer *writer = firing->writer;
    Assembler *code = writer->code;
    int32_t count = (int32_t)fact(writer, FACT_SHARED_ROLLS, firing->scene.owner, 0);
    Operand *lucks = arena_alloc(&code->passing, 2 * (size_t)count + 1, sizeof *lucks);
    for (int32_t i = 0; i < 2 * count; i++) lucks[i] = write_shared_luck(writer);
    const SharedLuck dice_and_flat[2] = {{site_name(firing->scene.site, "dice"), count, lucks},
                                         {site_name(firing->scene.site, "flat"), count, lucks + count}};
    for (int32_t i = 0; i < foes.count; i++) {
        Mark mark = code_mark(code);
        Scene own = scene_with(&firing->scene, foes.first + i);
        own.site = site_number(own.site, (uint64_t)i);
        own.shared = dice_and_flat;
        if (code_if(code, code_and(code, picked[i], writer->fighters[own.other].standing)))
            write_strike(writer, &own, on_hit_of(firing), firing->attack->name);
        code_close(code, mark);
    }
    for (int32_t i = 0; i < 2 * count; i++) code_forget(code, lucks[i]);
}

static void strike_target(const Firing *firing) {
    Writer *writer = firing->writer;
    for (int32_t i = 0; i < firing->target->group.count; i++) {
        Mark mark = code_mark(writer->code);
        Scene own = scene_with(&firing->scene, firing->target->group.first + i);
        if (target_is(writer, firing->target, i) &&
            code_if(writer->code, writer->fighters[own.other].standing))
            write_strike(writer, &own, on_hit_of(firing), firing->attack->name);
        code_close(writer->code, mark);
    }
}

static void fire_pellets(const Firing *firing, Operand targets, bool is_area) {
    Writer *writer = firing->writer;
    Assembler *code = writer->code;
    const Scene *scene = &firing->scene;
    Group foes = foes_of(writer, scene->owner);
    Operand picked[KT_MAX_MEMBERS];
    if (is_area) target_pick_several(writer, scene, targets, picked);
    write_event(writer, event_of(KT_EVENT_SHOT, scene->owner, -1, -1), OPERAND_ZERO);
    Operand pellets = read_count_for_target(firing, ACTION_PELLETS, (Span){0, KT_MAX_SHOTS});
    Player *player = &writer->script->players[scene->owner];
    player->most_pellets = lane_max(player->most_pellets, code_span(code, pellets).most);
    if (!open_repeats(writer, pellets, site_name(scene->site, "pellets"))) return;
    if (is_area)
        strike_area(firing, picked, foes);
    else
        strike_target(firing);
}

static Operand has_someone_to_strike(const Firing *firing) {
    Writer *writer = firing->writer;
    const Target *target = firing->target;
    Operand is_picked = code_calculate(writer->code, DO_LESS, OPERAND_TRUE, target->choice);
    if (target->group.count > 1 && !target->is_fixed) return is_picked;
    int32_t only = target->group.count == 1 ? 0 : (int32_t)code_span(writer->code, target->choice).most;
    return code_and(writer->code, is_picked,
                    writer->fighters[target->group.first + lane_max(only, 0)].standing);
}

static void fire_shot(const Firing *firing) {
    Writer *writer = firing->writer;
    Assembler *code = writer->code;
    target_pick_again(writer, &firing->scene, firing->target, firing->attack->picks_for_each_shot);
    Operand targets = read_count_for_target(firing, ACTION_TARGETS, (Span){0, KT_MAX_MEMBERS});
    Mark mark = code_mark(code);
    if (code_if(code, code_calculate(code, DO_LESS, OPERAND_ONE, targets)) &&
        code_if(code, members_any_stands(writer, foes_of(writer, firing->scene.owner))))
        fire_pellets(firing, targets, true);
    code_close(code, mark);
    if (code_if_equal(code, targets, OPERAND_ONE) && code_if(code, has_someone_to_strike(firing)))
        fire_pellets(firing, targets, false);
    code_close(code, mark);
}

static void refuse_rates(const Firing *firing, int32_t foe) {
    Writer *writer = firing->writer;
    int32_t slot = writer->script->ruleset->action_slots + ACTION_SHOTS;
    Scene scene = scene_with(&firing->scene, foe);
    Live shots = read_live(writer, &scene, scene.owner, slot);
    if (!shots_are_a_rate(writer, &scene, shots)) return;
    bool is_rate = !shots.reads_now && !value_is_whole(shots.value);
    const Formula *cause =
        is_rate ? shots.formula
                : evaluator_formula(writer->script->evaluator, slot - ACTION_SHOTS + ACTION_MAGAZINE);
    script_fail(
        writer, firing->attack->step->place,
        "this attack meets a %s, which works only in a rotation, or for `attack` or a weapon's name in "
        "a priority. %s is `%.200s`: let this step replace stats so that it is %s, or use a `damage` step",
        is_rate ? "rate of fire" : "magazine", cause->path, cause->node->text,
        is_rate ? "a whole number" : "0");
}

/* The owner's own stats start afresh. Those of the one whose attack set this off stay replaced. */
static void replace_stats(Scene *scene, const Setting *replaced) {
    if (scene->replaced && scene->replacer != scene->owner) {
        scene->countered = scene->replacer;
        scene->countered_replaced = scene->replaced;
    }
    scene->replacer = replaced || !scene->countered_replaced ? scene->owner : scene->countered;
    scene->replaced = replaced ? replaced : scene->countered_replaced;
    if (replaced) return;
    scene->countered = 0;
    scene->countered_replaced = NULL;
}

void write_attack(Writer *writer, const Scene *scene, const Attack *attack, Target *target) {
    Assembler *code = writer->code;
    Firing firing = {writer, *scene, attack, target};
    firing.scene.other_strikes = false;
    replace_stats(&firing.scene, attack->replaced);
    firing.scene.condition = member_acting_condition(writer, scene->owner);
    writer->script->players[scene->owner].deeds[scene->deed] = true;
    for (int32_t i = 0; attack->step && i < target->group.count; i++)
        refuse_rates(&firing, target->group.first + i);
    Operand shots = attack->shots != NOWHERE
                        ? attack->shots
                        : read_count_for_target(&firing, ACTION_SHOTS, (Span){0, KT_MAX_SHOTS});
    Player *player = &writer->script->players[scene->owner];
    bool repeats = code_span(code, shots).most > 1;
    player->most_shots = lane_max(player->most_shots, code_span(code, shots).most);
    if (repeats) target->picked_at = UINT64_MAX;
    Mark mark = code_mark(code);
    if (open_repeats(writer, shots, site_name(scene->site, "shots")) &&
        (!repeats || code_while(code, can_go_on(writer, scene))))
        fire_shot(&firing);
    code_close(code, mark);
}

/* The same array in every pass, since timed effects and routines are known by it. */
static const Setting *stats_replaced_by(Writer *writer, const Step *step) {
    Script *script = writer->script;
    if (step->assignments.count == 0) return NULL;
    const uintptr_t key[KEY_WORDS] = {FACT_REPLACED_STATS, (uintptr_t)step};
    Entry *entry = entry_at(&script->facts, script->scratch, key, true);
    if (entry->data) return entry->data;
    Setting *stats = arena_alloc(script->scratch, script->evaluator->slots->stats.count, sizeof *stats);
    for (size_t i = 0; i < step->assignments.count; i++)
        stats[step->assignments.items[i].index].formula =
            evaluator_formula(script->evaluator, step->assignments.items[i].slot);
    return entry->data = stats;
}

static void attack_if_taken(Writer *writer, const Scene *scene, const Step *step, Target *target) {
    Assembler *code = writer->code;
    Attack attack = {.step = step,
                     .replaced = stats_replaced_by(writer, step),
                     .name = writer->script->rules->deeds.names[scene->deed]};
    Mark mark = code_mark(code);
    if (!needs_other(writer, scene, step->condition) && !needs_other(writer, scene, step->chance)) {
        if (step_is_taken(writer, scene, step)) write_attack(writer, scene, &attack, target);
        code_close(code, mark);
        return;
    }
    Operand is_taken = code_variable(code, OPERAND_ZERO, span_of_truth());
    for (int32_t i = 0; i < target->group.count; i++) {
        Scene own = scene_with(scene, target->group.first + i);
        if (target_is(writer, target, i) && step_is_taken(writer, &own, step))
            code_set(code, is_taken, OPERAND_TRUE);
        code_close(code, mark);
    }
    if (code_if(code, is_taken)) write_attack(writer, scene, &attack, target);
    code_close(code, mark);
}

static void attack_foe(Writer *writer, const Scene *scene, const Step *step, Target *target) {
    target_make_changeable(writer, scene, target);
    target_pick_again(writer, scene, target, false);
    attack_if_taken(writer, scene, step, target);
}

typedef struct {
    Scene scene;
    const Step *step;
    Target target;
} HandedOver;

static void write_handed_over(Writer *writer, const void *context) {
    HandedOver own = *(const HandedOver *)context;
    attack_foe(writer, &own.scene, own.step, &own.target);
}

/* A trigger is written for each foe that can set it off, and its attack may turn to any foe. So the attack is
 * a routine of its own where nothing after it needs to know whom it picked. */
static void hand_over(Writer *writer, const Scene *scene, const Step *step, const Target *target) {
    Script *script = writer->script;
    Operand handed = script->handovers[scene->depth].target;
    HandedOver own = {*scene, step, *target};
    own.scene.other = NOBODY;
    own.scene.other_strikes = false;
    own.target.choice = handed;
    const uintptr_t key[KEY_WORDS] = {(uintptr_t)step,
                                      (uintptr_t)scene->owner,
                                      (uintptr_t)scene->depth,
                                      (uintptr_t)writer->wave,
                                      (uintptr_t)scene->replaced,
                                      scene->replaced ? (uintptr_t)scene->replacer : 0};
    const Entry *routine = routine_for(writer, key, write_handed_over, &own);
    script->has_read_other = true;
    code_set(writer->code, handed, target->choice);
    call_routine(writer, routine, 0);
    code_forget(writer->code, handed);
}

static void attack_each(Writer *writer, const Scene *scene, const Step *step, Group group) {
    uint64_t harms = writer->script->harms;
    for (int32_t member = group.first; member < group.first + group.count; member++) {
        Mark mark = code_mark(writer->code);
        Scene own = scene_at(scene, site_number(scene->site, (uint64_t)(member - group.first)));
        Target one = target_at(writer, member);
        uint64_t since = harms;
        one.is_fixed = true;
        if (can_reach(writer, scene, step, member) && goes_on_since(writer, scene, &since) &&
            code_if(writer->code, writer->fighters[member].standing))
            attack_if_taken(writer, &own, step, &one);
        code_close(writer->code, mark);
    }
}

void write_attack_step(Writer *writer, const Scene *scene, const Step *step, Target *target, bool is_last) {
    int side = writer->fighters[scene->owner].side;
    bool has_target = target->group.count > 0,
         is_friend = has_target && writer->fighters[target->group.first].side == side;
    if (step->to == TO_ALL_FOES || step->to == TO_ALL_ALLIES) {
        attack_each(writer, scene, step, members_of_side(writer, step->to == TO_ALL_FOES ? !side : side));
    } else if (step->to == TO_SELF) {
        attack_each(writer, scene, step, (Group){scene->owner, 1});
    } else if (is_friend && step->to == TO_TARGET) {
        for (int32_t i = 0; i < target->group.count; i++) {
            Mark mark = code_mark(writer->code);
            if (target_is(writer, target, i))
                attack_each(writer, scene, step, (Group){target->group.first + i, 1});
            code_close(writer->code, mark);
        }
    } else if (can_reach(writer, scene, step, foes_of(writer, scene->owner).first)) {
        Target own = target_none();
        bool is_closed = is_last && scene->depth > DEPTH_OF_ACTION && !scene->is_after_hit && !scene->lets &&
                         scene->status < 0;
        if (is_closed && has_target && !is_friend && target->group.count > 1)
            hand_over(writer, scene, step, target);
        else
            attack_foe(writer, scene, step, is_friend ? &own : target);
    }
}
