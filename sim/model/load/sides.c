/* The roster, the two sides, and rotations. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/load/loader.h"

#include <stdlib.h>
#include <string.h>

const char *const SIDE_KEYS[2] = {"attacker", "defender"};

static bool parse_rotation(Loader *loader, const char *path, const Node *node, Setting *setting);

static bool parse_stat(Loader *loader, const char *owner, int stat, const Node *node, Setting *stats) {
    Slot slot = {.path = arena_printf(loader->arena, "%s.%s", owner, loader->slots->stats.names[stat]),
                 .domain = loader->slots->items[loader->slots->first_stat + stat].domain,
                 .scope = SCOPE_COMBATANT,
                 .is_given = true};
    if (slot.domain.kind == KIND_ROTATION) return parse_rotation(loader, slot.path, node, &stats[stat]);
    stats[stat].formula = formula_parse(loader->slots, &slot, node, loader->error);
    return stats[stat].formula != NULL;
}

static int find_stat(Loader *loader, const Node *key, const char *own_key) {
    const NameSet *stats = &loader->slots->stats;
    int stat = name_set_find(stats, key->text);
    if (stat >= 0) return stat;
    const char *names[MAX_STATS + 3];
    memcpy(names, stats->names, stats->count * sizeof *names);
    names[stats->count] = own_key;
    if (!slots_refuse_as_rule(loader->slots, key->text, key->place, loader->error))
        place_unknown(loader->error, key->place, "stat", key->text, names, stats->count + (own_key != NULL));
    return -1;
}

/* `own_key` is one that the caller reads. */
static bool parse_stats(Loader *loader, const char *owner, const Node *map, const char *own_key,
                        const Setting **parsed) {
    Setting *stats = NULL;
    for (size_t i = 0; i < map->count; i++) {
        if (name_equal(map->keys[i]->text, own_key)) continue;
        if (!stats) *parsed = stats = arena_alloc(loader->arena, loader->slots->stats.count, sizeof *stats);
        int stat = find_stat(loader, map->keys[i], own_key);
        if (stat < 0 || !parse_stat(loader, owner, stat, map->items[i], stats)) return false;
    }
    return true;
}

static bool parse_action_map(Loader *loader, const char *path, const Node *map, Action *action) {
    int action_stat = loader->model->ruleset.action_stat;
    const Node *named = action_stat < 0 ? NULL : node_get(map, loader->slots->stats.names[action_stat]);
    for (size_t i = 0; i < map->count; i++)
        if (name_equal(map->keys[i]->text, "rotation") || name_equal(map->keys[i]->text, "count"))
            return place_error(loader->error, map->keys[i]->place,
                               "an action cannot change `%s`; `repeat` repeats it", map->keys[i]->text);
    action->holds = named && name_equal(named->text, "hold");
    if (action->holds && map->count > 1 + (size_t)(node_get(map, "repeat") != NULL))
        return place_error(loader->error, map->place, "`hold` takes no stats, only `repeat`");
    return action->holds || parse_stats(loader, path, map, "repeat", &action->stats);
}

static bool parse_action(Loader *loader, const char *path, const Node *node, Action *action) {
    int action_stat = loader->model->ruleset.action_stat;
    if (node->kind == NODE_MAP) return parse_action_map(loader, path, node, action);
    action->holds = name_equal(node->text, "hold");
    if (action->holds) return true;
    if (node->kind != NODE_SCALAR || action_stat < 0)
        return place_error(loader->error, node->place,
                           "an action is %s`hold`, or a map of stats such as {repeat: 2}",
                           action_stat < 0 ? "" : "a name, ");
    if (name_nearest(node->text, (const char *[]){"hold"}, 1) &&
        name_set_find(loader->slots->items[loader->slots->first_stat + action_stat].domain.names,
                      node->text) < 0)
        return place_error(loader->error, node->place, "unknown action '%s'; did you mean 'hold'?",
                           node->text);
    Setting *stats = arena_alloc(loader->arena, loader->slots->stats.count, sizeof *stats);
    action->stats = stats;
    return parse_stat(loader, path, action_stat, node, stats);
}

/* Equal actions are compiled once, so each is named by all that it sets. */
static const char *name_action(Loader *loader, const Action *action) {
    const NameSet *stats = &loader->slots->stats;
    int action_stat = loader->model->ruleset.action_stat;
    if (!action->stats) return action->holds ? "hold" : "attack";
    Text name = {0};
    if (action_stat >= 0 && action->stats[action_stat].formula)
        setting_write(loader->model, KIND_ANY, action->stats[action_stat], &name);
    bool has_changes = false;
    for (int stat = 0; stat < (int)stats->count; stat++) {
        if (stat == action_stat || !action->stats[stat].formula) continue;
        text_printf(&name, "%s%s ", has_changes ? ", " : name.length ? " (" : "attack (", stats->names[stat]);
        setting_write(loader->model, KIND_ANY, action->stats[stat], &name);
        has_changes = true;
    }
    const char *text = arena_printf(loader->arena, "%s%s", text_string(&name), has_changes ? ")" : "");
    text_free(&name);
    return text;
}

static bool parse_turn(Loader *loader, const char *path, const Node *node, Rotation *rotation,
                       Action *actions, Turn *turn) {
    Action action = {0};
    if (!parse_action(loader, path, node, &action)) return false;
    action.name = name_action(loader, &action);
    while (turn->action < rotation->action_count && strcmp(actions[turn->action].name, action.name) != 0)
        turn->action++;
    if (turn->action == MAX_ACTIONS)
        return place_error(loader->error, node->place, "a rotation may hold %d different actions",
                           MAX_ACTIONS);
    if (turn->action == rotation->action_count) actions[rotation->action_count++] = action;
    const Node *repeat = node_get(node, "repeat");
    Slot slot = {"repeat", DOMAIN_WITHIN(KIND_WHOLE, 0, KT_MAX_ROUNDS), SCOPE_COMBATANT, .is_given = true};
    if (repeat) turn->repeat = formula_parse(loader->slots, &slot, repeat, loader->error);
    return !repeat || turn->repeat;
}

static bool parse_rotation(Loader *loader, const char *path, const Node *node, Setting *setting) {
    size_t count = node->kind == NODE_LIST ? node->count : node->kind != NODE_EMPTY;
    if (count == 0)
        return place_error(loader->error, node->place, "the rotation is empty; list at least one action");
    if (count > MAX_TURNS)
        return place_error(loader->error, node->place, "a rotation may list %s actions; use `repeat`",
                           number_grouped(MAX_TURNS).text);
    Rotation *rotation = arena_alloc(loader->arena, 1, sizeof *rotation);
    Action *actions = arena_alloc(loader->arena, count < MAX_ACTIONS ? count : MAX_ACTIONS, sizeof *actions);
    Turn *turns = arena_alloc(loader->arena, count, sizeof *turns);
    *rotation = (Rotation){.node = node, .turn_count = count, .actions = actions, .turns = turns};
    for (size_t i = 0; i < count; i++)
        if (!parse_turn(loader, path, node->kind == NODE_LIST ? node->items[i] : node, rotation, actions,
                        &turns[i]))
            return false;
    setting->rotation = rotation;
    return true;
}

static bool parse_member(Loader *loader, const char *side, const Node *node, Member *member) {
    const NameSet *roster = &loader->model->roster;
    const Node *name = node->kind == NODE_MAP ? node_get(node, "build") : node;
    *member = (Member){node, name ? name_set_find(roster, name->text) : -1, NULL};
    if (name && name->kind != NODE_SCALAR)
        return place_error(loader->error, name->place,
                           "a combatant is a name from the `roster`, or a map of stats");
    if (name && name_equal(name->text, "all"))
        return place_error(loader->error, name->place, "`%s: all` is an axis; put it under `sweep`", side);
    if (name && roster->count == 0)
        return place_error(
            loader->error, name->place,
            "unknown build '%s': the scenario has no `roster`; add one, or give stats as a map", name->text);
    if (name && member->roster < 0)
        return place_unknown(loader->error, name->place, "build", name->text, roster->names, roster->count);
    return node->kind != NODE_MAP || parse_stats(loader, side, node, "build", &member->stats);
}

static bool parse_squad(Loader *loader, const char *side, const Node *node, Setting *setting) {
    size_t count = node->kind == NODE_LIST ? node->count : 1;
    if (count == 0)
        return place_error(loader->error, node->place, "the %s's side is empty; list at least one combatant",
                           side);
    if (count > KT_MAX_MEMBERS)
        return place_error(loader->error, node->items[KT_MAX_MEMBERS]->place,
                           "the squad has %zu members; the limit is %d a side", count, KT_MAX_MEMBERS);
    Squad *squad = arena_alloc(loader->arena, 1, sizeof *squad);
    *squad = (Squad){node, count, arena_alloc(loader->arena, count, sizeof(Member))};
    for (size_t i = 0; i < count; i++)
        if (!parse_member(loader, side, node->kind == NODE_LIST ? node->items[i] : node, &squad->members[i]))
            return false;
    setting->squad = squad;
    return true;
}

bool setting_parse(Loader *loader, int32_t index, const Node *node, bool is_given, Setting *setting) {
    Slot slot = loader->slots->items[index];
    slot.is_given = is_given;
    if (slot.domain.kind == KIND_SQUAD) return parse_squad(loader, slot.path, node, setting);
    if (slot.domain.kind == KIND_ROTATION) return parse_rotation(loader, slot.path, node, setting);
    setting->formula = formula_parse(loader->slots, &slot, node, loader->error);
    return setting->formula != NULL;
}

/* A slot for each stat, with the values that `map` gives. */
static bool declare_stats(Loader *loader, const char *owner, const Node *map, Place place) {
    Slots *slots = loader->slots;
    size_t first = slots->count;
    for (size_t stat = 0; stat < slots->stats.count; stat++) {
        Slot slot = {.path = arena_printf(loader->arena, "%s.%s", owner, slots->stats.names[stat]),
                     .domain = slots->items[(size_t)slots->first_stat + stat].domain,
                     .scope = SCOPE_COMBATANT,
                     .place = place,
                     .fallback = NO_SLOT};
        if (slots_add(slots, slot, loader->error) == NO_SLOT) return false;
    }
    for (size_t i = 0; i < tree_count(map); i++) {
        int stat = find_stat(loader, map->keys[i], NULL);
        if (stat < 0) return false;
        slots->items[first + (size_t)stat].node = map->items[i];
        slots->items[first + (size_t)stat].is_given = true;
    }
    return true;
}

static bool declare_roster(Loader *loader) {
    const Node *roster = node_get(loader->root, "roster");
    size_t count = tree_count(roster);
    if (count > MAX_ROSTER)
        return place_error(loader->error, roster->keys[MAX_ROSTER]->place, "a roster may hold %s builds",
                           number_grouped(MAX_ROSTER).text);
    const char **names = arena_alloc(loader->arena, count, sizeof *names);
    loader->model->roster = (NameSet){"build", count, names, NULL};
    loader->model->roster_stats = (int32_t)loader->slots->count;
    for (size_t i = 0; i < count; i++) {
        Place place = roster->keys[i]->place;
        names[i] = name_canonical(loader->arena, roster->keys[i]->text);
        if (strcmp(names[i], "all") == 0 || !*names[i])
            return place_error(loader->error, place, "'%s' cannot name a build", names[i]);
        if (!tree_expect_map(roster->items[i], "a build", "{count: 2}", loader->error) ||
            !declare_stats(loader, arena_printf(loader->arena, "roster.%s", names[i]), roster->items[i],
                           place))
            return false;
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, so that the order of the roster's keys does not change what stored results mean. */
static void list_builds(Loader *loader) {
    ScenarioModel *model = loader->model;
    size_t count = model->roster.count;
    const char **names = arena_alloc(loader->arena, count + 2, sizeof *names);
    uint16_t *builds = arena_alloc(loader->arena, count, sizeof *builds);
    memcpy(names, model->roster.names, count * sizeof *names);
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) builds[i] = (uint16_t)name_find(model->roster.names[i], names, count);
    for (int side = 0; side < 2; side++) {
        if (name_find(SIDE_KEYS[side], names, count) < 0) names[count++] = SIDE_KEYS[side];
        model->unnamed_builds[side] = (uint16_t)name_find(SIDE_KEYS[side], names, count);
    }
    model->roster_builds = builds;
    loader->scenario->build_names = names;
    loader->scenario->build_count = count;
}

static bool is_base_map(const Node *side) {
    return side && side->kind == NODE_MAP && !node_get(side, "build");
}

bool sides_declare(Loader *loader) {
    ScenarioModel *model = loader->model;
    for (int side = 0; side < 2; side++) {
        const Node *node = node_get(loader->root, SIDE_KEYS[side]);
        Place place = (node ? node : loader->root)->place;
        if (tree_is_empty(node) || is_base_map(node)) node = node_new(loader->arena, NODE_MAP, place);
        Slot squad = {SIDE_KEYS[side], {KIND_SQUAD},        .node = node,
                      .place = place,  .fallback = NO_SLOT, .is_given = true};
        model->squads[side] = slots_add(loader->slots, squad, loader->error);
        model->side_stats[side] = (int32_t)loader->slots->count;
        if (model->squads[side] == NO_SLOT || !declare_stats(loader, SIDE_KEYS[side], NULL, place))
            return false;
    }
    if (!declare_roster(loader)) return false;
    list_builds(loader);
    return true;
}

bool sides_read_base_maps(Loader *loader) {
    for (int side = 0; side < 2; side++) {
        const Node *node = node_get(loader->root, SIDE_KEYS[side]);
        if (is_base_map(node) &&
            !parse_stats(loader, SIDE_KEYS[side], node, "build", &loader->model->base_stats[side]))
            return false;
    }
    return true;
}
