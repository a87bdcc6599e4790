/* Whether any cell may use an ability or a trigger. A built-in's do not count until the scenario reaches for
 * them, so that they cost nothing in a scenario that does not. */
#include "model/given_stats.h"
#include "model/load/loader.h"

typedef struct {
    const Ruleset *ruleset;
    bool is_found;
} Search;

static bool brings_triggers(const FightRules *fight, int stat) {
    for (size_t i = 0; i < fight->trigger_count; i++)
        if (fight->triggers[i].feat >= 0 && fight->feats[fight->triggers[i].feat].stat == stat) return true;
    return false;
}

static void note_given(void *context, const GivenStat *given) {
    Search *search = context;
    const FightRules *fight = &search->ruleset->fight;
    search->is_found |= given->stat == fight->priority_stat || brings_triggers(fight, given->stat);
    if (given->stat != search->ruleset->rotation_stat) return;
    for (size_t i = 0; i < given->setting.rotation->action_count; i++)
        search->is_found |= given->setting.rotation->actions[i].ability >= 0;
}

/* Of the common stats, as the ruleset, the scenario or an axis has them. A feat's is 0 unless it is given. */
static void note_defaults(const Loader *loader, Search *search) {
    const Slots *slots = loader->slots;
    for (int stat = search->ruleset->rotation_stat; stat < (int)slots->stats.count; stat++) {
        int32_t index = slots->first_stat + stat;
        const Slot *slot = &slots->items[index];
        if (slot->setting.formula && (slot->is_given || stat < search->ruleset->fight.first_feat_stat))
            note_given(search, &(GivenStat){.stat = stat, .setting = slot->setting});
        visit_swept_values(loader->scenario, index, (GivenStat){.stat = stat}, note_given, search);
    }
}

static bool has_own_deeds(const FightRules *fight) {
    for (size_t i = 0; i < fight->ability_names.count; i++)
        if (!place_is_built_in(fight->abilities[i].place)) return true;
    for (size_t i = 0; i < fight->trigger_count; i++) {
        const Trigger *trigger = &fight->triggers[i];
        if (!place_is_built_in(trigger->place) || (trigger->feat < 0 && trigger->status < 0)) return true;
    }
    return false;
}

void deeds_in_use_publish(Loader *loader) {
    ScenarioModel *model = loader->model;
    if (model->ruleset.fight.deeds.count <= 1) return;
    Search search = {.ruleset = &model->ruleset, .is_found = has_own_deeds(&model->ruleset.fight)};
    note_defaults(loader, &search);
    visit_given_stats(loader->scenario, note_given, &search);
    model->may_use_deeds = search.is_found;
}
