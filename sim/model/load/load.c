/* Reads a scenario: changes its tree, declares every slot, gives each its value, and then parses them all. */
#include "base/names.h"
#include "config/read.h"
#include "model/compile/compiler.h"
#include "model/load/import.h"
#include "model/ruleset/gains.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const KEYS[] = {
    "title",      "ruleset",   "format",    "trials",      "seed",     "max_rounds", "attacker", "defender",
    "rules",      "sweep",     "vars",      "record",      "engine",   "precision",  "tables",   "mode",
    "initiative", "targeting", "roster",    "targets",     "tune",     "require",    "labels",   "charts",
    "waves",      "stats",     "derived",   "counters",    "statuses", "abilities",  "triggers", "feats",
    "turn_order", "priority",  "time_unit", "max_seconds", "builds"};

static const char *const MAP_EXAMPLES[][2] = {{"rules", "{round_seconds: 3}"},
                                              {"sweep", "{max_rounds: [10, 20]}"},
                                              {"tune", "{vars.bonus: 1..5}"},
                                              {"vars", "{bonus: 1}"},
                                              {"builds", "{choose: {attacker.feats: all}, points: 7}"},
                                              {"tables", "{NAME: entries.csv}"}};

const char *const *scenario_keys(size_t *count) {
    *count = COUNT_OF(KEYS);
    return KEYS;
}

static bool is_key(const Node *key) { return name_find(key->text, KEYS, COUNT_OF(KEYS)) >= 0; }

static bool fail_unknown_key(Loader *loader, const Node *key) {
    return place_unknown(loader->error, key->place, "key", key->text, KEYS, COUNT_OF(KEYS));
}

static bool is_ruleset(const Node *root) {
    return !node_get(root, "ruleset") && (node_get(root, "layers") || node_get(root, "extends"));
}

bool file_is_ruleset(const char *path) {
    Arena arena = {0};
    Error ignored;
    struct stat status;
    bool can_reread = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    const Source *source = can_reread ? source_read(&arena, path, NULL, &ignored) : NULL;
    bool holds_one = source && is_ruleset(yaml_read(&arena, source, &ignored));
    arena_free(&arena);
    return holds_one;
}

/* Other keys may be paths, which are checked once the ruleset is known. */
static bool check_outline(Loader *loader, bool has_ruleset) {
    const Node *root = loader->root;
    if (is_ruleset(root))
        return place_error(loader->error, root->place,
                           "this is a ruleset, not a scenario; write a scenario with `ruleset: %s`",
                           root->place.source->name);
    if (!tree_check_format(loader->arena, root, loader->error)) return false;
    for (size_t i = 0; i < root->count; i++) {
        const Node *key = root->keys[i];
        bool may_be_path = strchr(key->text, '.') || name_equal(key->text, "count"); /* and not `counters` */
        if (!is_key(key) && !may_be_path && name_nearest(key->text, KEYS, COUNT_OF(KEYS)))
            return fail_unknown_key(loader, key);
    }
    for (size_t i = 0; i < COUNT_OF(MAP_EXAMPLES); i++)
        if (!tree_expect_map(node_get(root, MAP_EXAMPLES[i][0]), MAP_EXAMPLES[i][0], MAP_EXAMPLES[i][1],
                             loader->error))
            return false;
    if (has_ruleset) return true;
    return place_error(loader->error, root->place,
                       "the scenario needs `ruleset`: a file's path, or a name from `killtime rulesets`");
}

static bool assign(Loader *loader, const Leaf *leaf, bool yields) {
    int32_t index = slots_find(loader->slots, leaf->path);
    if (index == NO_SLOT)
        return (leaf->value->kind == NODE_MAP && slots_hold_group(loader->slots, leaf->path)) ||
               slots_unknown(loader->slots, leaf->path, leaf->key->place, loader->error);
    Slot *slot = &loader->slots->items[index];
    if (slot->is_given)
        return yields ||
               place_error(loader->error, leaf->key->place, "%s is set twice; it is also on line %d",
                           leaf->path, slot->node->place.line);
    slot->node = leaf->value;
    slot->is_given = true;
    return true;
}

/* With `yields`, a value that is already given stays. */
static bool assign_section(Loader *loader, const Node *section, bool yields) {
    Leaves leaves = {0};
    tree_flatten(loader->arena, "rules.", section, &leaves);
    bool is_assigned = true;
    for (size_t i = 0; is_assigned && i < leaves.count; i++)
        is_assigned = assign(loader, &leaves.items[i], yields);
    free(leaves.items);
    return is_assigned;
}

static bool assign_feats(Loader *loader, const Leaf *leaf) {
    Leaves leaves = {memory_zeroed(1, sizeof *leaf), 1, 1};
    leaves.items[0] = *leaf;
    bool is_assigned = feats_spell_out_leaves(loader, &leaves, 0);
    for (size_t i = 0; is_assigned && i < leaves.count; i++)
        if (!node_get(loader->root, leaves.items[i].path)) /* one feat's own path outranks the list */
            is_assigned = assign(loader, &leaves.items[i], false);
    free(leaves.items);
    return is_assigned;
}

static bool assign_top_level_paths(Loader *loader) {
    for (size_t i = 0; i < loader->root->count; i++) {
        const Node *key = loader->root->keys[i];
        if (is_key(key)) continue;
        Leaf leaf = {name_canonical(loader->arena, key->text), key, loader->root->items[i], true};
        if (path_holds_feats(loader, leaf.path)) {
            if (!assign_feats(loader, &leaf)) return false;
            continue;
        }
        bool lacks_prefix =
            slots_find(loader->slots, arena_printf(loader->arena, "attacker.%s", leaf.path)) != NO_SLOT ||
            slots_find(loader->slots, arena_printf(loader->arena, "rules.%s", leaf.path)) != NO_SLOT;
        if (!strchr(leaf.path, '.') && !lacks_prefix) return fail_unknown_key(loader, key);
        if (slots_find(loader->slots, leaf.path) == NO_SLOT)
            return slots_unknown(loader->slots, leaf.path, key->place, loader->error);
        if (!assign(loader, &leaf, false)) return false;
    }
    return true;
}

static bool parse_slots(Loader *loader) {
    for (size_t i = 0; i < loader->slots->count; i++) {
        Slot *slot = &loader->slots->items[i];
        if (slot->node && !setting_parse(loader, (int32_t)i, slot->node, slot->is_given, &slot->setting))
            return false;
    }
    return formulas_check_cycles(loader->slots, loader->error);
}

static bool read_requirements(Loader *loader) {
    const Node *node = node_get(loader->root, "require");
    ScenarioModel *model = loader->model;
    if (tree_is_empty(node)) return true;
    model->requirement_count = node->kind == NODE_LIST ? node->count : 1;
    model->requirements = arena_alloc(loader->arena, model->requirement_count, sizeof *model->requirements);
    const Slot slot = {"a requirement", {KIND_SWITCH}, SCOPE_SCENARIO, .is_given = true};
    for (size_t i = 0; i < model->requirement_count; i++) {
        model->requirements[i] = formula_parse(
            loader->slots, &slot, node->kind == NODE_LIST ? node->items[i] : node, loader->error);
        if (!model->requirements[i]) return false;
    }
    return true;
}

/* In a ruleset that extends another, a misspelt rule would be a new one that nothing uses. */
static bool check_rules_are_meant(Loader *loader) {
    enum { MOST_COMPARED = 500 };
    const Ruleset *ruleset = &loader->model->ruleset;
    const Slot *rules = &loader->slots->items[ruleset->first_rule];
    const size_t prefix = strlen("rules.");
    for (int32_t i = 0; i < ruleset->rule_count && i < MOST_COMPARED; i++) {
        NearName near = {.wanted = rules[i].path + prefix};
        for (int32_t other = 0; !rules[i].is_used && other < i; other++)
            if (rules[other].is_used && rules[other].place.source != rules[i].place.source)
                name_consider(&near, rules[other].path + prefix);
        if (!near.best || near.distance > 2) continue;
        const char *doubt = arena_printf(loader->arena, "no formula uses the rule '%s'; did you mean '%s'?",
                                         near.wanted, near.best);
        /* Release 1, which had no such rule to suggest, took this one. */
        if (!gains_include_value(loader->slots->gains, near.best))
            return place_error(loader->error, rules[i].place, "%s", doubt);
        remarks_add(&loader->entry_warnings, (CellSpot){rules[i].place}, "warning: %s", doubt);
    }
    return true;
}

static bool publish(Loader *loader) {
    Scenario *scenario = loader->scenario;
    const Ruleset *ruleset = &loader->model->ruleset;
    const Formula *step = loader->slots->items[ruleset->damage_step].setting.formula;
    if (step->root || !number_is_exact(step->constant.number) || step->constant.number.num != 1)
        return place_error(loader->error, step->node->place,
                           "damage_step must divide a point evenly, as 1, 0.5 and 0.1 do");
    scenario->steps_per_point = step->constant.number.den;
    scenario->reads_in_seconds = ruleset->reads_in_seconds;
    bodies_publish(loader);
    deeds_in_use_publish(loader);
    scenario->layer_count = ruleset->layers.count;
    scenario->layer_names = ruleset->layers.names;
    scenario->condition_count = ruleset->conditions.count;
    scenario->condition_names = ruleset->conditions.names;
    scenario->type_count = ruleset->types.count;
    scenario->type_names = ruleset->types.names;
    scenario->counter_count = ruleset->fight.counter_names.count;
    scenario->counter_names = ruleset->fight.counter_names.names;
    scenario->status_count = ruleset->fight.status_names.count;
    scenario->status_names = ruleset->fight.status_names.names;
    scenario->deed_count = ruleset->fight.deeds.count;
    scenario->deed_names = ruleset->fight.deeds.names;
    scenario->feat_count = ruleset->fight.feat_names.count;
    scenario->feat_names = ruleset->fight.feat_names.names;
    const Formula *seed = loader->slots->items[loader->model->seed].setting.formula;
    if (!seed->root) scenario->seed = (uint64_t)seed->constant.number.num;
    return !seed->root || first_cell_seed(scenario, &scenario->seed, loader->error);
}

static bool read_ruleset(Loader *loader, Node *named, const char *text) {
    if (!ruleset_source_load(loader->arena, named, text, &loader->source, loader->error)) return false;
    ruleset_source_add_sections(loader->arena, &loader->source, loader->root);
    const Gains gains = {.arena = loader->arena, .ruleset = loader->source.tree};
    loader->slots->gains = arena_copy(loader->arena, &gains, 1, sizeof gains);
    return time_keys_read_unit(loader);
}

static bool load(Loader *loader, const Source *source, const char *ruleset_text,
                 const ScenarioOptions *options) {
    Node *root = source ? yaml_read(loader->arena, source, loader->error) : NULL;
    if (!root) return false;
    if (root->kind == NODE_EMPTY) root = node_new(loader->arena, NODE_MAP, root->place);
    if (root->kind != NODE_MAP)
        return place_error(loader->error, root->place,
                           "a scenario is lines of `key: value`; `killtime new scenario` writes one");
    loader->model->root = loader->root = root;
    loader->unpinned = node_new(loader->arena, NODE_LIST, root->place);
    for (size_t i = 0; i < options->change_count; i++) {
        if (!changes_apply(loader, options->changes[i])) return false;
        if (strncmp(options->changes[i], "ruleset=", strlen("ruleset=")) == 0) ruleset_text = NULL;
    }
    Node *named = node_get(root, "ruleset");
    return check_outline(loader, named || ruleset_text) && run_keys_read(loader) &&
           read_ruleset(loader, named, ruleset_text) && entries_add(loader) &&
           ruleset_declare(&loader->model->ruleset, loader->source.tree, loader->slots, loader->error) &&
           run_keys_declare(loader) && time_keys_declare_limit(loader) && import_roster(loader) &&
           sides_declare(loader) && assign_section(loader, node_get(root, "rules"), false) &&
           assign_top_level_paths(loader) && imports_read_cells(loader) &&
           assign_section(loader, loader->given_tables, true) && parse_slots(loader) &&
           sides_read_base_maps(loader) && axes_read(loader, options->tune_as_axes) &&
           read_requirements(loader) && check_rules_are_meant(loader) && entries_check(loader) &&
           labels_read(loader) && publish(loader) && builds_read(loader, options) && record_inputs(loader);
}

static Loader start_loading(Error *error) {
    Scenario *scenario = memory_zeroed(1, sizeof *scenario);
    ScenarioModel *model = scenario->model = memory_zeroed(1, sizeof *model);
    model->slots.arena = &model->arena;
    return (Loader){
        .scenario = scenario, .model = model, .arena = &model->arena, .slots = &model->slots, .error = error};
}

static Scenario *finish_loading(Loader *loader, const Source *source, const char *ruleset_text,
                                const ScenarioOptions *options) {
    bool is_loaded = load(loader, source, ruleset_text, options ? options : &(ScenarioOptions){0});
    free(loader->new_entries);
    free(loader->ranks);
    if (is_loaded) return loader->scenario;
    scenario_free(loader->scenario);
    return NULL;
}

Scenario *scenario_load(const char *path, const ScenarioOptions *options, Error *error) {
    Loader loader = start_loading(error);
    const char *name = arena_printf(loader.arena, "%s", path);
    return finish_loading(&loader, source_read(loader.arena, name, NULL, error), NULL, options);
}

Scenario *scenario_parse(const char *name, const char *scenario_text, const char *ruleset_text,
                         const ScenarioOptions *options, Error *error) {
    Loader loader = start_loading(error);
    name = arena_printf(loader.arena, "%s", name);
    const Source *source = source_decode_stored(loader.arena, name, scenario_text, error);
    return finish_loading(&loader, source, ruleset_text, options);
}

Scenario *scenario_of_ruleset(const char *ruleset, const ScenarioOptions *options, Error *error) {
    Arena arena = {0};
    size_t count = options ? options->change_count : 0;
    const char **changes = arena_alloc(&arena, count + 1, sizeof *changes);
    changes[0] = arena_printf(&arena, "ruleset=%s", ruleset);
    for (size_t i = 0; i < count; i++) changes[i + 1] = options->changes[i];
    Scenario *scenario =
        scenario_parse("command line", "", NULL, &(ScenarioOptions){changes, count + 1}, error);
    arena_free(&arena);
    return scenario;
}

void scenario_free(Scenario *scenario) {
    if (!scenario) return;
    slots_free(&scenario->model->slots);
    arena_free(&scenario->model->arena);
    free(scenario->model);
    free(scenario);
}
