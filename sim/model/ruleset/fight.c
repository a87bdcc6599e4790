/* A ruleset's counters, statuses, feats and turn order, and the names that they bring into formulas. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/formula/formula.h"
#include "model/ruleset/fight_builder.h"
#include "model/ruleset/source.h"
#include "model/tree.h"

#include <stdlib.h>
#include <string.h>

bool declare_has_own(const Builder *builder, const char *name) {
    return ruleset_declares(builder->tree, name);
}

static bool read_names(Builder *builder, const char *key, const char *what, size_t most, const char *example,
                       NameSet *names) {
    const Node *map = node_get(builder->tree, key);
    return tree_expect_map(map, key, example, builder->error) &&
           declare_names(builder, map, what, most, names);
}

bool declare_fight_names(Builder *builder) {
    FightRules *rules = &builder->ruleset->fight;
    builder->slots->fight = rules;
    builder->slots->layers = &builder->ruleset->layers;
    rules->has_own_now = declare_has_own(builder, "now");
    rules->has_own_full = declare_has_own(builder, "full");
    rules->has_own_feats = declare_has_own(builder, "feats");
    return read_names(builder, "counters", "counter", MAX_COUNTERS, "{mana: 40}", &rules->counter_names) &&
           read_names(builder, "statuses", "status", MAX_STATUSES, "{stunned: {turns: 1, loses_turn: true}}",
                      &rules->status_names) &&
           read_names(builder, "abilities", "ability", MAX_ABILITIES,
                      "{mend: {target: ally, do: {heal: 10}}}", &rules->ability_names) &&
           read_names(builder, "feats", "feat", MAX_FEATS, "{tough: {changes: {hp: hp + 10}}}",
                      &rules->feat_names);
}

/* `now.NAME` must mean one thing. */
static bool check_gauge_name(Builder *builder, const Node *key, const char *what, bool is_status) {
    const Ruleset *ruleset = builder->ruleset;
    int layer = name_set_find(&ruleset->layers, key->text);
    bool is_pool = layer >= 0 && ruleset->layer_rules[layer].kind == KT_LAYER_POOL;
    bool is_counter = is_status && name_set_find(&ruleset->fight.counter_names, key->text) >= 0;
    if (!declare_check_name(builder, key, what)) return false;
    if (is_pool || is_counter)
        return place_error(builder->error, key->place,
                           "'%s' is already a %s, which now.%s reads; give this %s another name", key->text,
                           is_pool ? "pool" : "counter", key->text, what);
    return name_find(key->text, GAUGE_NAMES + GAUGE_ROUND, GAUGE_COUNT - GAUGE_ROUND) < 0 ||
           place_error(builder->error, key->place,
                       "now.%s has a meaning of its own; give this %s another name", key->text, what);
}

/* A bare value stands for the map that has it under `key`. */
static Node *spell_out(Builder *builder, Node *node, const char *key) {
    if (tree_is_empty(node) || node->kind == NODE_MAP) return node;
    Node *map = node_new(builder->arena, NODE_MAP, node->place);
    tree_put(builder->arena, map, key, node);
    return map;
}

static bool declare_counter(Builder *builder, Node *counters, size_t index, Counter *counter) {
    static const char *const KEYS[] = {"max", "start", "regen"};
    const Node *key = counters->keys[index];
    Section section;
    counters->items[index] = spell_out(builder, counters->items[index], "max");
    if (!section_open(builder, "rules.counters", counters, index, "counter", KEYS, COUNT_OF(KEYS),
                      &section) ||
        !check_gauge_name(builder, key, "counter", false))
        return false;
    if (!node_get(section.map, "max"))
        return place_error(builder->error, key->place,
                           "the counter '%s' needs `max`, the most that it can hold", key->text);
    if (!section_declare(builder, &section, "max", (Domain)DOMAIN_WITHIN(KIND_WHOLE, 0, MAX_COUNTER_VALUE),
                         NULL, &counter->max))
        return false;
    slots_add_short_path(builder->slots, counter->max, section.path);
    return section_declare(builder, &section, "start", FITTED_COUNT, NULL, &counter->start) &&
           section_declare(builder, &section, "regen", FITTED_COUNT, "0", &counter->regen);
}

static bool declare_status(FightBuilder *fight, size_t index, Status *status) {
    static const char *const KEYS[] = {"turns", "max_stacks", "changes", "loses_turn", "taunts", "triggers"};
    Builder *builder = fight->builder;
    const Node *statuses = node_get(builder->tree, "statuses");
    Section section;
    if (!section_open(builder, "rules.statuses", statuses, index, "status", KEYS, COUNT_OF(KEYS), &section) ||
        !check_gauge_name(builder, statuses->keys[index], "status", true) ||
        !section_declare(builder, &section, "turns", FITTED_COUNT, NULL, &status->turns) ||
        !section_declare(builder, &section, "max_stacks", (Domain)DOMAIN_WITHIN(KIND_WHOLE, 1, MAX_STACKS),
                         "1", &status->max_stacks) ||
        !section_declare(builder, &section, "loses_turn", CONDITION, "false", &status->loses_turn) ||
        !section_declare(builder, &section, "taunts", CONDITION, "false", &status->taunts))
        return false;
    status->place = section.place;
    section.locals.status = (int)index;
    return section_declare_stats(builder, &section, "changes", &status->changes) &&
           declare_triggers(fight, &section, -1, (int)index);
}

static bool declare_feat_costs(Builder *builder, const Section *section, Feat *feat) {
    const Domain points = DOMAIN_WITHIN(KIND_WHOLE, 0, MAX_FEAT_COST);
    const Node *costs = node_get(section->map, "cost");
    feat->cost_count = 1;
    if (!costs || costs->kind != NODE_LIST)
        return section_declare(builder, section, "cost", points, "1", &feat->first_cost);
    if (costs->count == 0 || costs->count > MAX_RANKS)
        return place_error(builder->error, costs->place,
                           "`cost` is a number, or a list with one for each of up to %d ranks", MAX_RANKS);
    feat->cost_count = costs->count;
    feat->first_cost = (int32_t)builder->slots->count;
    for (size_t i = 0; i < costs->count; i++) {
        const char *path = arena_printf(builder->arena, "%s.cost.%zu", section->path, i + 1);
        if (declare_slot(builder, path, points, costs->items[i], section->place) == NO_SLOT) return false;
    }
    return true;
}

static bool declare_feat(FightBuilder *fight, size_t index, Feat *feat) {
    static const char *const KEYS[] = {"ranks", "cost", "requires", "changes", "triggers"};
    Builder *builder = fight->builder;
    const Node *feats = node_get(builder->tree, "feats");
    Section section;
    if (!section_open(builder, "rules.feats", feats, index, "feat", KEYS, COUNT_OF(KEYS), &section) ||
        !declare_check_name(builder, feats->keys[index], "feat"))
        return false;
    feat->place = section.place;
    feat->stat = fight->rules->first_feat_stat + (int)index;
    return section_declare(builder, &section, "ranks", (Domain)DOMAIN_WITHIN(KIND_WHOLE, 1, MAX_RANKS), "1",
                           &feat->ranks) &&
           declare_feat_costs(builder, &section, feat) &&
           section_declare(builder, &section, "requires", CONDITION, "true", &feat->requirement) &&
           section_declare_stats(builder, &section, "changes", &feat->changes) &&
           declare_triggers(fight, &section, (int)index, -1);
}

static bool declare_turn_order(Builder *builder) {
    static const char *const KEYS[] = {"by", "each_round"};
    FightRules *rules = &builder->ruleset->fight;
    const Node *map = spell_out(builder, node_get(builder->tree, "turn_order"), "by");
    Section section = {.path =
                           declare_has_own(builder, "turn_order") ? "rules.fight_order" : "rules.turn_order",
                       .map = map,
                       .place = (map ? map : builder->tree)->place,
                       .locals = NO_LOCALS};
    if (!node_check_keys(map, "turn_order key", KEYS, COUNT_OF(KEYS), builder->error)) return false;
    if (tree_count(map) && !node_get(map, "by"))
        return place_error(builder->error, map->place,
                           "turn_order needs `by`, as in {by: speed, each_round: true}");
    if (!section_declare(builder, &section, "by", FITTED_COUNT, NULL, &rules->turn_order) ||
        !section_declare(builder, &section, "each_round", CONDITION, "false", &rules->each_round))
        return false;
    Slot *order = &builder->slots->items[rules->turn_order],
         *each_round = &builder->slots->items[rules->each_round];
    order->about = "The highest goes first; without it, as `initiative` says";
    order->is_hidden = each_round->is_hidden = true;
    each_round->is_later_default = !node_get(map, "each_round");
    slots_add_short_path(builder->slots, rules->turn_order, section.path);
    return true;
}

/* Counts each stat's links, and stores them too where their room has been made. */
static void chain_changes(StatChanges *chains, Assignments changes, int feat, int status) {
    for (size_t i = 0; i < changes.count; i++) {
        StatChanges *chain = &chains[changes.items[i].index];
        if (chain->items)
            ((StatChange *)chain->items)[chain->count] = (StatChange){feat, status, changes.items[i].slot};
        chain->count++;
    }
}

static void chain_all_changes(const FightRules *rules, StatChanges *chains) {
    for (int i = 0; i < (int)rules->feat_names.count; i++)
        chain_changes(chains, rules->feats[i].changes, i, -1);
    for (int i = 0; i < (int)rules->status_names.count; i++)
        chain_changes(chains, rules->statuses[i].changes, -1, i);
}

static void list_changes(Builder *builder) {
    FightRules *rules = &builder->ruleset->fight;
    size_t stats = builder->slots->stats.count;
    if (rules->feat_names.count + rules->status_names.count == 0) return;
    StatChanges *chains = arena_alloc(builder->arena, stats, sizeof *chains);
    chain_all_changes(rules, chains);
    for (size_t stat = 0; stat < stats; stat++) {
        if (chains[stat].count == 0) continue;
        chains[stat] = (StatChanges){0, arena_alloc(builder->arena, chains[stat].count, sizeof(StatChange))};
        rules->changes = chains;
    }
    chain_all_changes(rules, chains);
}

static bool declare_parts(FightBuilder *fight) {
    Builder *builder = fight->builder;
    FightRules *rules = fight->rules;
    Counter *counters = arena_alloc(builder->arena, rules->counter_names.count, sizeof *counters);
    Feat *feats = arena_alloc(builder->arena, rules->feat_names.count, sizeof *feats);
    Status *statuses = arena_alloc(builder->arena, rules->status_names.count, sizeof *statuses);
    rules->counters = counters;
    rules->feats = feats;
    rules->statuses = statuses;
    if (!declare_turn_order(builder)) return false;
    for (size_t i = 0; i < rules->counter_names.count; i++)
        if (!declare_counter(builder, node_get(builder->tree, "counters"), i, &counters[i])) return false;
    const Section top = {.path = "rules", .map = builder->tree};
    if (!declare_abilities(fight) || !declare_triggers(fight, &top, -1, -1)) return false;
    for (size_t i = 0; i < rules->feat_names.count; i++)
        if (!declare_feat(fight, i, &feats[i])) return false;
    for (size_t i = 0; i < rules->status_names.count; i++)
        if (!declare_status(fight, i, &statuses[i])) return false;
    list_changes(builder);
    return true;
}

bool declare_fight(Builder *builder) {
    FightBuilder fight = {.builder = builder, .rules = &builder->ruleset->fight};
    NameSet *lets = &fight.rules->let_names;
    bool is_declared = declare_parts(&fight);
    lets->what = "name under `let`";
    if (lets->count)
        lets->names = arena_copy(builder->arena, fight.let_names, lets->count, sizeof *lets->names);
    free(fight.let_names);
    return is_declared;
}
