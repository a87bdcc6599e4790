#include "model/given_stats.h"

#include <stdlib.h>

typedef struct {
    const Scenario *scenario;
    GivenStatVisitor *visit;
    void *context;
    int side;
    bool *has_visited_build;
} Walk;

enum { THE_SQUAD = -1 }; /* in place of a stat */

static void walk_slot(const Walk *walk, int32_t slot, int stat);
static void walk_setting(const Walk *walk, GivenStat given);

static void walk_stats(const Walk *walk, const Setting *stats, bool is_in_action) {
    for (int stat = 0; stats && stat < (int)walk->scenario->model->slots.stats.count; stat++)
        walk_setting(
            walk,
            (GivenStat){.stat = stat, .is_in_action = is_in_action, .axis = -1, .setting = stats[stat]});
}

static void walk_member(const Walk *walk, const Member *member) {
    const ScenarioModel *model = walk->scenario->model;
    int count = (int)model->slots.stats.count;
    walk_stats(walk, member->stats, false);
    if (member->roster < 0 || walk->has_visited_build[member->roster]) return;
    walk->has_visited_build[member->roster] = true;
    for (int stat = 0; stat < count; stat++)
        walk_slot(walk, model->roster_stats + member->roster * count + stat, stat);
}

static void walk_setting(const Walk *walk, GivenStat given) {
    if (!given.setting.formula) return;
    if (given.stat == THE_SQUAD) {
        for (size_t i = 0; i < given.setting.squad->count; i++)
            walk_member(walk, &given.setting.squad->members[i]);
        return;
    }
    given.side = walk->side;
    walk->visit(walk->context, &given);
    const Slots *slots = &walk->scenario->model->slots;
    if (slots->items[slots->first_stat + given.stat].domain.kind != KIND_ROTATION) return;
    for (size_t i = 0; i < given.setting.rotation->action_count; i++)
        walk_stats(walk, given.setting.rotation->actions[i].stats, true);
}

bool visit_swept_values(const Scenario *scenario, int32_t slot, GivenStat given, GivenStatVisitor *visit,
                        void *context) {
    for (given.axis = 0; given.axis < (int)scenario->sweep.axis_count; given.axis++) {
        const AxisPlan *plan = &scenario->model->axes[given.axis];
        size_t values = plan->is_range ? 1 : scenario->sweep.axes[given.axis].count;
        for (size_t i = 0; i < plan->slot_count; i++) {
            if (plan->slots[i] != slot) continue;
            for (size_t value = 0; value < values; value++) {
                given.setting = plan->settings[value * plan->slot_count + i];
                if (given.setting.formula) visit(context, &given);
            }
            return true;
        }
    }
    return false;
}

static void walk_swept(void *walk, const GivenStat *given) { walk_setting(walk, *given); }

/* An axis replaces the slot's own value in every cell. */
static void walk_slot(const Walk *walk, int32_t slot, int stat) {
    GivenStat given = {.stat = stat, .axis = -1, .setting = walk->scenario->model->slots.items[slot].setting};
    if (!visit_swept_values(walk->scenario, slot, given, walk_swept, (void *)walk)) walk_setting(walk, given);
}

void visit_given_stats(const Scenario *scenario, GivenStatVisitor *visit, void *context) {
    const ScenarioModel *model = scenario->model;
    for (int side = 0; side < 2; side++) {
        Walk walk = {scenario, visit, context, side, memory_zeroed(model->roster.count + 1, sizeof(bool))};
        for (int stat = 0; stat < (int)model->slots.stats.count; stat++)
            walk_slot(&walk, model->side_stats[side] + stat, stat);
        walk_stats(&walk, model->base_stats[side], false);
        walk_slot(&walk, model->squads[side], THE_SQUAD);
        free(walk.has_visited_build);
    }
}
