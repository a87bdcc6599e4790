/* A combatant's feats, priority and targeting, and whether they make the cell more than a fixed script. */
#include "model/compile/compiler.h"
#include "model/formula/live.h"

static const Formula *rank_formula(const Build *build, const Feat *feat) {
    return build->actor.stats[feat->stat].formula;
}

static bool check_feat(CellCompiler *compiler, Build *build, size_t index) {
    const FightRules *rules = &compiler->ruleset->fight;
    const Feat *feat = &rules->feats[index];
    const char *name = rules->feat_names.names[index],
               *holder = compiler->scenario->build_names[build->build];
    Place place = rank_formula(build, feat)->node->place;
    int32_t highest = 0, is_met = 0;
    if (!read_index(compiler, &build->actor, feat->ranks, &highest) ||
        !read_index(compiler, &build->actor, feat->requirement, &is_met))
        return false;
    if (build->ranks[index] > highest)
        return place_error(compiler->evaluator.error, place,
                           "%s has rank %d of the feat '%s', whose highest is %d", holder,
                           build->ranks[index], name, highest);
    return is_met || place_error(compiler->evaluator.error, place,
                                 "%s cannot have the feat '%s', which requires `%.200s`", holder, name,
                                 evaluator_formula(&compiler->evaluator, feat->requirement)->node->text);
}

static bool compile_feats(CellCompiler *compiler, Build *build) {
    const FightRules *rules = &compiler->ruleset->fight;
    if (rules->feat_names.count == 0) return true;
    build->ranks = arena_alloc(&compiler->scratch, rules->feat_names.count, sizeof *build->ranks);
    for (size_t i = 0; i < rules->feat_names.count; i++) {
        Value rank;
        if (!read_formula_value(compiler, &build->actor, rank_formula(build, &rules->feats[i]), &rank))
            return false;
        build->ranks[i] = (int32_t)rank.number.num;
        if (build->ranks[i] > 0 && !check_feat(compiler, build, i)) return false;
    }
    return true;
}

/* Any other fault is told only if the value is needed. */
static bool refuse_live_limit(CellCompiler *compiler, Build *build, int32_t slot) {
    Evaluator *evaluator = &compiler->evaluator;
    const Formula *formula = evaluator_formula(evaluator, slot);
    Value value;
    evaluator->uses = 0;
    evaluator->live_work = 0;
    if (!formula || !formula->root || !evaluate_formula(evaluator, &build->actor, formula, &value))
        return true;
    return value_is_fixed(value) || read_formula_value(compiler, &build->actor, formula, &value);
}

/* A limit may not be live, even where nothing uses it. Looking does not count as reading what it depends on.
 */
static bool check_limits(CellCompiler *compiler, Build *build) {
    const FightRules *rules = &compiler->ruleset->fight;
    Evaluator *evaluator = &compiler->evaluator;
    unsigned axes_read = evaluator->axes_read;
    bool has_met_live = evaluator->has_met_live, is_sound = true;
    for (size_t i = 0; is_sound && i < rules->counter_names.count; i++)
        is_sound = refuse_live_limit(compiler, build, rules->counters[i].max);
    for (size_t i = 0; is_sound && i < rules->status_names.count; i++)
        is_sound = refuse_live_limit(compiler, build, rules->statuses[i].max_stacks);
    for (size_t i = 0; is_sound && i < rules->ability_names.count; i++)
        is_sound = refuse_live_limit(compiler, build, rules->abilities[i].readiness.uses);
    for (size_t i = 0; is_sound && i < rules->trigger_count; i++)
        is_sound = refuse_live_limit(compiler, build, rules->triggers[i].readiness.uses);
    evaluator_renew_actor(evaluator, &build->actor);
    evaluator->axes_read = axes_read;
    evaluator->has_met_live = has_met_live;
    return is_sound;
}

static const Rotation *list_in(const Build *build, int stat) {
    return stat < 0 ? NULL : build->actor.stats[stat].rotation;
}

static bool has_own_priority(const CellCompiler *compiler, const Build *build) {
    int stat = compiler->ruleset->fight.priority_stat;
    return list_in(build, stat) &&
           list_in(build, stat) !=
               compiler->evaluator.settings[compiler->model->slots.first_stat + stat].rotation;
}

const Rotation *priority_of(const CellCompiler *compiler, const Build *build) {
    if (list_in(build, compiler->ruleset->rotation_stat) && !has_own_priority(compiler, build)) return NULL;
    return list_in(build, compiler->ruleset->fight.priority_stat);
}

const Formula *targeting_formula(const CellCompiler *compiler, const Build *build) {
    int stat = compiler->ruleset->fight.targeting_stat;
    return stat < 0 ? NULL : build->actor.stats[stat].formula;
}

static void note(ScriptNeed *need, const char *what, Place place) {
    if (!need->what) *need = (ScriptNeed){what, place};
}

static bool note_choices(CellCompiler *compiler, Build *build, const kt_matchup *matchup, ScriptNeed *need) {
    const Rotation *priority = priority_of(compiler, build), *rotation = rotation_of(compiler, build);
    if (priority && rotation->node)
        return place_error(compiler->evaluator.error, priority->node->place,
                           "%s has both a `priority` and a `rotation`; give it one or the other",
                           compiler->scenario->build_names[build->build]);
    if (build->side == KT_DEFENDER && !matchup->is_duel) return true;
    if (priority) note(need, "a priority", priority->node->place);
    for (size_t i = 0; rotation->node && i < rotation->action_count; i++)
        if (rotation->actions[i].ability >= 0) note(need, "abilities", rotation->node->place);
    const Formula *formula = targeting_formula(compiler, build);
    Value targeting = {.index = (int32_t)matchup->targeting};
    bool is_fixed = !formula || read_formula_value(compiler, &build->actor, formula, &targeting);
    if (!is_fixed && !compiler->evaluator.has_met_live) return false;
    if (formula && (!is_fixed || targeting.index != (int32_t)matchup->targeting))
        note(need, "a combatant's own `targeting`", formula->node->place);
    return true;
}

static void note_triggers_and_starts(const CellCompiler *compiler, const Build *build, ScriptNeed *need) {
    const Ruleset *ruleset = compiler->ruleset;
    for (size_t i = 0; i < ruleset->fight.trigger_count; i++) {
        const Trigger *trigger = &ruleset->fight.triggers[i];
        if (trigger->status < 0 && (trigger->feat < 0 || build->ranks[trigger->feat] > 0))
            note(need, "triggers", trigger->place);
    }
    for (size_t id = 0; id < ruleset->layers.count; id++) {
        const LayerRule *rule = &ruleset->layer_rules[id];
        const Formula *start = rule->kind == KT_LAYER_POOL
                                   ? evaluator_formula(&compiler->evaluator, rule->slots + LAYER_START)
                                   : NULL;
        if (start) note(need, "a pool's `start`", start->node->place);
    }
}

/* An order in which all are tied changes nothing. One that cannot be read here is the script's to read. */
static void note_turn_order(CellCompiler *compiler, ScriptNeed *need) {
    int32_t slot = compiler->ruleset->fight.turn_order;
    const Formula *formula = evaluator_formula(&compiler->evaluator, slot);
    Value first = {0}, order;
    for (int side = 0; side < 2 && formula; side++) {
        for (int i = 0; i < compiler->sides[side].member_count && !need->what; i++) {
            bool is_fixed = read_value(compiler, &compiler->sides[side].members[i]->actor, slot, &order) &&
                            order.type == VALUE_NUMBER;
            if (side == 0 && i == 0) first = order;
            if (!is_fixed || number_compare(order.number, first.number) != 0)
                note(need, "`turn_order`", formula->node->place);
        }
    }
}

static void note_feats(const CellCompiler *compiler, const Build *build, ScriptNeed *need) {
    const FightRules *rules = &compiler->ruleset->fight;
    for (size_t i = 0; i < rules->feat_names.count; i++)
        if (build->ranks[i] > 0) note(need, "feats", rank_formula(build, &rules->feats[i])->node->place);
}

bool compile_choices(CellCompiler *compiler, const kt_matchup *matchup, ScriptNeed *need) {
    *need = (ScriptNeed){0};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < compiler->sides[side].build_count; i++) {
            Build *build = compiler->sides[side].builds[i];
            if (build->count == 0) continue;
            if (!compile_feats(compiler, build) || !check_limits(compiler, build) ||
                !note_choices(compiler, build, matchup, need))
                return false;
            note_triggers_and_starts(compiler, build, need);
            if (compiler->is_simultaneous) note_feats(compiler, build, need);
        }
    }
    if (compiler->sides[KT_DEFENDER].is_waves)
        note(need, "waves", squad_of(compiler, KT_DEFENDER)->node->place);
    note_turn_order(compiler, need);
    return !need->what || !compiler->is_simultaneous ||
           place_error(
               compiler->evaluator.error, need->place,
               "`initiative: simultaneous` cannot be used with %s, since both sides act at once; choose "
               "another initiative",
               need->what);
}
