/* Rotations and priorities: lists of attacks, abilities and `hold`. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/load/loader.h"

#include <string.h>

typedef struct {
    Loader *loader;
    const char *path;
    bool is_priority;
    const char *what;    /* `rotation` or `priority` */
    const char *own_key; /* `repeat` or `if`, which belongs to the turn and not to its action */
} Reading;

/* The weapons, or whatever else a bare name sets. NULL if there are none. */
static const NameSet *weapons_of(const Loader *loader) {
    int stat = loader->model->ruleset.action_stat;
    return stat < 0 ? NULL : loader->slots->items[loader->slots->first_stat + stat].domain.names;
}

static bool is_weapon(const Loader *loader, const char *name) {
    return weapons_of(loader) && name_set_find(weapons_of(loader), name) >= 0;
}

static bool parse_weapon(const Reading *reading, const Node *node, Action *action) {
    Loader *loader = reading->loader;
    Setting *stats = arena_alloc(loader->arena, loader->slots->stats.count, sizeof *stats);
    action->stats = stats;
    return stat_parse(loader, reading->path, loader->model->ruleset.action_stat, node, true, stats);
}

static bool fail_unknown_action(const Reading *reading, const Node *node) {
    Loader *loader = reading->loader;
    const NameSet *abilities = &loader->slots->fight->ability_names, *weapons = weapons_of(loader);
    size_t count = 0;
    const char **names =
        arena_alloc(loader->arena, abilities->count + (weapons ? weapons->count : 0) + 2, sizeof *names);
    for (size_t i = 0; i < abilities->count; i++) names[count++] = abilities->names[i];
    names[count++] = "attack";
    names[count++] = "hold";
    for (size_t i = 0; weapons && i < weapons->count; i++) names[count++] = weapons->names[i];
    return place_unknown(loader->error, node->place, reading->is_priority ? "ability" : "action", node->text,
                         names, count);
}

/* Where an ability or `attack` is spelt like a weapon, or like a value that holds one, a rotation means the
 * weapon, as it did before there were abilities. */
static bool parse_name(const Reading *reading, const Node *node, bool prefers_ability, Action *action) {
    Loader *loader = reading->loader;
    const NameSet *abilities = &loader->slots->fight->ability_names;
    bool has_names = weapons_of(loader) || abilities->count || reading->is_priority;
    action->holds = name_equal(node->text, "hold");
    if (action->holds) return true;
    int ability = name_set_find(abilities, node->text);
    bool is_attack = name_equal(node->text, "attack"), means_weapon = is_weapon(loader, node->text);
    if (!means_weapon && !prefers_ability && (ability >= 0 || is_attack) && weapons_of(loader))
        means_weapon = held_names_include(loader, node->text, weapons_of(loader));
    if (means_weapon && (!prefers_ability || ability < 0)) return parse_weapon(reading, node, action);
    action->ability = ability;
    if (ability >= 0) return true;
    if (!is_attack && (node->kind != NODE_SCALAR || !has_names))
        return place_error(loader->error, node->place,
                           "an action is %s`attack`, `hold`, or a map of stats such as %s",
                           has_names ? "a name, " : "",
                           reading->is_priority ? "{ability: attack, if: now.round > 2}" : "{repeat: 2}");
    if (is_attack) return true;
    if (name_nearest(node->text, (const char *[]){"hold"}, 1) || !weapons_of(loader))
        return fail_unknown_action(reading, node);
    /* A formula may choose the weapon. */
    if (parse_weapon(reading, node, action)) return true;
    bool is_one_word = !strpbrk(node->text, "(.");
    return is_one_word && (abilities->count || reading->is_priority) ? fail_unknown_action(reading, node)
                                                                     : false;
}

static bool has_stat(const Loader *loader, const char *name) {
    return name_set_find(&loader->slots->stats, name) >= 0;
}

static bool check_key(const Reading *reading, const Node *key) {
    Loader *loader = reading->loader;
    int stat = name_set_find(&loader->slots->stats, key->text);
    if (reading->is_priority && name_equal(key->text, "repeat"))
        return place_error(loader->error, key->place,
                           "`repeat` is for a rotation; a priority is gone through afresh in each turn");
    if (stat < 0 && name_equal(key->text, "if"))
        return place_error(loader->error, key->place,
                           "`if` is for a `priority`; a rotation takes its actions in turn");
    if (stat == loader->model->ruleset.count_stat || stat == loader->model->ruleset.rotation_stat)
        return place_error(loader->error, key->place, "an action cannot change `%s`%s", key->text,
                           reading->is_priority ? "" : "; `repeat` repeats it");
    if (stat > loader->model->ruleset.count_stat || (stat < 0 && name_equal(key->text, "feats")))
        return place_error(loader->error, key->place,
                           "an action cannot change `%s`; give it to the combatant itself", key->text);
    return true;
}

/* `ability_key` is the index of the key that names an ability, or -1. */
static bool parse_stats(const Reading *reading, const Node *map, int ability_key, Action *action) {
    Loader *loader = reading->loader;
    Setting *stats = (Setting *)action->stats;
    for (size_t i = 0; i < map->count; i++) {
        const Node *key = map->keys[i];
        if ((int)i == ability_key || name_equal(key->text, reading->own_key)) continue;
        if (!check_key(reading, key)) return false;
        if (action->ability >= 0)
            return place_error(
                loader->error, key->place,
                "an ability takes only `%s` here, not `%s`; its own steps give an attack's stats",
                reading->own_key, key->text);
        if (!has_stat(loader, key->text) && name_nearest(key->text, (const char *[]){"ability"}, 1) &&
            ability_key < 0 && loader->slots->fight->ability_names.count)
            return place_error(loader->error, key->place, "unknown key '%s'; did you mean 'ability'?",
                               key->text);
        if (!stats)
            action->stats = stats = arena_alloc(loader->arena, loader->slots->stats.count, sizeof *stats);
        int stat = stat_find(loader, key, reading->own_key);
        if (stat < 0) return false;
        if (stats[stat].formula)
            return place_error(loader->error, key->place, "`ability` has set the %s already", key->text);
        if (!stat_parse(loader, reading->path, stat, map->items[i], true, stats)) return false;
    }
    return true;
}

static bool parse_map(const Reading *reading, const Node *map, Action *action) {
    Loader *loader = reading->loader;
    int action_stat = loader->model->ruleset.action_stat;
    int ability_key =
        reading->is_priority || !has_stat(loader, "ability") ? tree_find_key(map, "ability") : -1;
    const Node *weapon = action_stat < 0 ? NULL : node_get(map, loader->slots->stats.names[action_stat]);
    if (ability_key >= 0 && !parse_name(reading, map->items[ability_key], true, action)) return false;
    action->holds |= weapon && name_equal(weapon->text, "hold");
    if (!action->holds) return parse_stats(reading, map, ability_key, action);
    return map->count == 1 + (size_t)(node_get(map, reading->own_key) != NULL) ||
           place_error(loader->error, map->place, "`hold` takes no stats, only `%s`", reading->own_key);
}

/* Equal actions are compiled once, so each is named by all that it sets. */
static const char *name_action(Loader *loader, const Action *action) {
    const NameSet *stats = &loader->slots->stats;
    int action_stat = loader->model->ruleset.action_stat;
    if (action->ability >= 0) return loader->slots->fight->ability_names.names[action->ability];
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

static bool parse_own_key(const Reading *reading, const Node *node, Turn *turn) {
    static const Domain REPEATS = DOMAIN_WITHIN(KIND_WHOLE, 0, KT_MAX_ROUNDS), CONDITION = {KIND_SWITCH};
    if (!node) return true;
    Slot slot = {.path = reading->is_priority
                             ? arena_printf(reading->loader->arena, "an `if` in %s", reading->path)
                             : "repeat",
                 .domain = reading->is_priority ? CONDITION : REPEATS,
                 .scope = SCOPE_COMBATANT,
                 .is_given = true};
    const Formula *formula = formula_parse(reading->loader->slots, &slot, node, reading->loader->error);
    *(reading->is_priority ? &turn->condition : &turn->repeat) = formula;
    return formula != NULL;
}

static bool is_same_action(const Action *a, const Action *b) {
    return a->ability == b->ability && strcmp(a->name, b->name) == 0;
}

static bool parse_turn(const Reading *reading, const Node *node, Rotation *rotation, Action *actions,
                       Turn *turn) {
    Action action = {.ability = -1};
    if (node->kind == NODE_MAP ? !parse_map(reading, node, &action)
                               : !parse_name(reading, node, reading->is_priority, &action))
        return false;
    action.name = name_action(reading->loader, &action);
    while (turn->action < rotation->action_count && !is_same_action(&actions[turn->action], &action))
        turn->action++;
    if (turn->action == MAX_ACTIONS)
        return place_error(reading->loader->error, node->place, "a %s may hold %d different actions",
                           reading->what, MAX_ACTIONS);
    if (turn->action == rotation->action_count) actions[rotation->action_count++] = action;
    return parse_own_key(reading, node_get(node, reading->own_key), turn);
}

bool rotation_parse(Loader *loader, const char *path, int stat, const Node *node, Setting *setting) {
    bool is_priority = stat != loader->model->ruleset.rotation_stat;
    const Reading reading = {loader, path, is_priority, is_priority ? "priority" : "rotation",
                             is_priority ? "if" : "repeat"};
    if (is_priority) node = tree_split_names(loader->arena, node);
    size_t count = node->kind == NODE_LIST ? node->count : node->kind != NODE_EMPTY;
    if (count == 0)
        return place_error(loader->error, node->place, "the %s is empty; list at least one action",
                           reading.what);
    if (is_priority && count > MAX_ACTIONS)
        return place_error(loader->error, node->items[MAX_ACTIONS]->place,
                           "one entry too many; a priority may list %d", MAX_ACTIONS);
    if (count > MAX_TURNS)
        return place_error(loader->error, node->place, "a rotation may list %s actions; use `repeat`",
                           number_grouped(MAX_TURNS).text);
    Rotation *rotation = arena_alloc(loader->arena, 1, sizeof *rotation);
    Action *actions = arena_alloc(loader->arena, count < MAX_ACTIONS ? count : MAX_ACTIONS, sizeof *actions);
    Turn *turns = arena_alloc(loader->arena, count, sizeof *turns);
    *rotation = (Rotation){.node = node, .turn_count = count, .actions = actions, .turns = turns};
    for (size_t i = 0; i < count; i++)
        if (!parse_turn(&reading, node->kind == NODE_LIST ? node->items[i] : node, rotation, actions,
                        &turns[i]))
            return false;
    setting->rotation = rotation;
    return true;
}
