/* Inputs that are valid, but have no part in the fight: most often a line is missing elsewhere. */
#include "model/warn/warn.h"

static const char UNUSED[] = "changes nothing, since no formula uses it";

static void warn(Text *out, Place place, const char *name, const char *what) {
    warn_at(out, place, "%s %s", name, what);
}

/* Where the scenario gives the slot a value or sweeps it; NULL if it does neither. */
static const Place *place_given(const Scenario *scenario, int32_t index) {
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        const AxisPlan *plan = &scenario->model->axes[axis];
        for (size_t i = 0; i < plan->slot_count; i++)
            if (plan->slots[i] == index) return &scenario->axis_places[axis];
    }
    const Slot *slot = &scenario->model->slots.items[index];
    return slot->is_given && slot->node ? &slot->node->place : NULL;
}

static const Place *place_of_stat(const Scenario *scenario, int side, int stat) {
    const ScenarioModel *model = scenario->model;
    const Node *written = node_get(node_get(model->root, SIDE_KEYS[side]), model->slots.stats.names[stat]);
    return written ? &written->place : place_given(scenario, model->side_stats[side] + stat);
}

static void warn_of_idle_stat(const Scenario *scenario, int stat, Text *out) {
    const ScenarioModel *model = scenario->model;
    const Ruleset *ruleset = &model->ruleset;
    if (model->slots.items[model->slots.first_stat + stat].is_used || stat >= ruleset->count_stat) return;
    const Place *place = place_of_stat(scenario, 0, stat);
    if (!place) place = place_of_stat(scenario, 1, stat);
    for (size_t build = 0; !place && build < model->roster.count; build++)
        place =
            place_given(scenario, model->roster_stats + (int32_t)(build * model->slots.stats.count) + stat);
    if (place) warn(out, *place, model->slots.stats.names[stat], UNUSED);
}

static void warn_of_missing_duel(const Scenario *scenario, Text *out) {
    static const char IDLE[] = "has no part in an exchange, where only the attacker acts; add `mode: duel`";
    const ScenarioModel *model = scenario->model;
    const Place *initiative = place_given(scenario, model->initiative);
    if (initiative) warn(out, *initiative, "initiative", IDLE);
    const int attack_stats[] = {model->ruleset.action_stat, model->ruleset.rotation_stat,
                                model->ruleset.fight.priority_stat};
    for (size_t i = 0; i < COUNT_OF(attack_stats); i++) {
        const Place *armed = attack_stats[i] < 0 ? NULL : place_of_stat(scenario, 1, attack_stats[i]);
        if (armed) warn(out, *armed, model->slots.items[model->side_stats[1] + attack_stats[i]].path, IDLE);
    }
}

static bool names_a_build(const Squad *squad) {
    for (size_t i = 0; squad && i < squad->count; i++)
        if (squad->members[i].roster >= 0) return true;
    return false;
}

static bool side_uses_roster(const Scenario *scenario, int side) {
    const ScenarioModel *model = scenario->model;
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        const AxisPlan *plan = &model->axes[axis];
        for (size_t i = 0; i < plan->slot_count; i++)
            for (size_t value = 0;
                 plan->slots[i] == model->squads[side] && value < scenario->sweep.axes[axis].count; value++)
                if (names_a_build(plan->settings[value * plan->slot_count + i].squad)) return true;
    }
    return names_a_build(model->slots.items[model->squads[side]].setting.squad);
}

void scenario_warnings(const Scenario *scenario, Text *out) {
    const ScenarioModel *model = scenario->model;
    if (scenario->label_warnings) text_add(out, scenario->label_warnings);
    if (model->sheet_warnings) text_add(out, model->sheet_warnings);
    if (!scenario->is_duel) warn_of_missing_duel(scenario, out);
    if (model->roster.count && !side_uses_roster(scenario, 0) && !side_uses_roster(scenario, 1))
        warn(out, node_get(model->root, "roster")->keys[0]->place, "the roster",
             "is on neither side; add `attacker: NAME`, or `sweep: {attacker: all, defender: all}`");
    for (int stat = 0; stat < (int)model->slots.stats.count; stat++) warn_of_idle_stat(scenario, stat, out);
    for (int32_t i = 0; i < model->var_count; i++) {
        const Slot *slot = &model->slots.items[model->first_var + i];
        if (!slot->is_used) warn(out, slot->place, slot->path, UNUSED);
    }
    warn_of_unread_own_names(scenario, out);
    warn_of_unread_stats(scenario, out);
    warn_of_silent_actions(scenario, out);
    warn_of_idle_requirements(scenario, out);
    warn_of_percentages(scenario, out);
    warn_of_fight_rules(scenario, out);
    warn_of_idle_deeds(scenario, out);
}
