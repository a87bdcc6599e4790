/* The hash of a scenario's resolved inputs. Each fact is a line, `where = what`, and the lines' hashes are
 * summed: order counts only where a line states its own position. */
#include "base/names.h"
#include "model/load/family.h"
#include "model/load/loader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    const ScenarioModel *model;
    Family family;
    Arena arena;
    Text line;
    XXH128_hash_t sum;
} Hasher;

static void hash_setting(Hasher *hasher, const char *where, Kind kind, Setting setting);

static void end_line(Hasher *hasher) {
    XXH128_hash_t hash = XXH3_128bits(text_string(&hasher->line), hasher->line.length);
    hasher->sum.low64 += hash.low64;
    hasher->sum.high64 += hash.high64;
    text_clear(&hasher->line);
}

#define hash_line(hasher, ...) (text_printf(&(hasher)->line, __VA_ARGS__), end_line(hasher))

static bool is_default(Hasher *hasher, const Slot *stat, Setting setting) {
    if (stat->domain.kind == KIND_ROTATION || !stat->setting.formula) return false;
    Text given = {0}, standard = {0};
    formula_write_resolved(&hasher->model->slots, setting.formula, &given);
    formula_write_resolved(&hasher->model->slots, stat->setting.formula, &standard);
    bool is_same = strcmp(text_string(&given), text_string(&standard)) == 0;
    text_free(&given);
    text_free(&standard);
    return is_same;
}

/* `lie_on_defaults` where nothing else is beneath them, so that stating a default changes nothing. */
static void hash_stats(Hasher *hasher, const char *where, const Setting *stats, bool lie_on_defaults) {
    const Slots *slots = &hasher->model->slots;
    for (size_t i = 0; stats && i < slots->stats.count; i++) {
        const Slot *stat = &slots->items[(size_t)slots->first_stat + i];
        if (stats[i].formula && !(lie_on_defaults && is_default(hasher, stat, stats[i])))
            hash_setting(hasher, arena_printf(&hasher->arena, "%s.%s", where, slots->stats.names[i]),
                         stat->domain.kind, stats[i]);
    }
}

static void hash_rotation(Hasher *hasher, const char *where, const Rotation *rotation) {
    for (size_t i = 0; i < rotation->turn_count; i++) {
        const Action *action = &rotation->actions[rotation->turns[i].action];
        const char *turn = arena_printf(&hasher->arena, "%s[%zu]", where, i);
        hash_line(hasher, "%s holds = %d", turn, action->holds);
        if (action->ability >= 0) hash_line(hasher, "%s uses = %s", turn, action->name);
        hash_setting(hasher, arena_printf(&hasher->arena, "%s if", turn), KIND_SWITCH,
                     (Setting){rotation->turns[i].condition});
        hash_stats(hasher, turn, action->stats, false);
        hash_setting(hasher, turn, KIND_WHOLE, (Setting){rotation->turns[i].repeat});
    }
}

static void hash_setting(Hasher *hasher, const char *where, Kind kind, Setting setting) {
    if (!setting.formula) return;
    if (kind == KIND_ROTATION) {
        hash_rotation(hasher, where, setting.rotation);
    } else if (kind == KIND_SQUAD) {
        for (size_t i = 0; i < setting.squad->count; i++) {
            const Member *member = &setting.squad->members[i];
            const char *item = arena_printf(&hasher->arena, "%s[%zu]", where, i);
            hash_line(hasher, "%s = %s", item,
                      member->roster < 0 ? "" : hasher->model->roster.names[member->roster]);
            if (setting.squad->is_waves) hash_line(hasher, "%s wave = %d", item, member->wave);
            hash_stats(hasher, item, member->stats, false);
        }
    } else {
        text_printf(&hasher->line, "%s = ", where);
        formula_write_resolved(&hasher->model->slots, setting.formula, &hasher->line);
        end_line(hasher);
    }
}

static void hash_axis(Hasher *hasher, size_t index, const Axis *axis, const AxisPlan *plan) {
    hash_line(hasher, "axis %zu = %s, %zu, %s", index, axis->path, axis->count,
              plan->is_range ? number_to_text(plan->step).text : "");
    for (size_t value = 0; value < (plan->is_range ? 1 : axis->count); value++) {
        if (plan->is_labelled) hash_line(hasher, "label %zu %zu = %s", index, value, axis->texts[value]);
        for (size_t i = 0; i < plan->slot_count; i++) {
            const Slot *slot = &hasher->model->slots.items[plan->slots[i]];
            hash_setting(hasher, arena_printf(&hasher->arena, "axis %zu %zu %s", index, value, slot->path),
                         slot->domain.kind, plan->settings[value * plan->slot_count + i]);
        }
    }
}

static void hash_names(Hasher *hasher, const char *where, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) hash_line(hasher, "%s %zu = %s", where, i, names[i]);
}

/* Without those that a built-in has gained since release 1. */
static void hash_first_names(Hasher *hasher, const char *where, const NameSet *set, const NameSet *first,
                             const NameSet *today) {
    size_t position = 0;
    for (size_t i = 0; i < set->count; i++)
        if (!hasher->family.model || !family_gained_name(first, today, set->names[i]))
            hash_line(hasher, "%s %zu = %s", where, position++, set->names[i]);
}

static void hash_slot(Hasher *hasher, size_t index) {
    const Slot *slot = &hasher->model->slots.items[index];
    if (slot->domain.kind == KIND_ROTATION || slot->domain.kind == KIND_SQUAD) {
        hash_setting(hasher, slot->path, slot->domain.kind, slot->setting);
        return;
    }
    Text value = {0};
    if (slot->is_given || !slot->is_later_default)
        formula_write_resolved(&hasher->model->slots, slot->setting.formula, &value);
    family_translate(&hasher->family, index, &value);
    if (value.length) hash_line(hasher, "%s = %s", slot->path, text_string(&value));
    text_free(&value);
}

/* What a built-in has is taken out of the sum, since release 1's had none of it. */
static void hash_fight_outline(Hasher *hasher, const Ruleset *ruleset, const Slots *slots,
                               bool is_taken_out) {
    Text lines = {0};
    outline_write(ruleset, slots, &lines);
    for (const char *line = text_string(&lines); *line; line += strcspn(line, "\n") + 1) {
        XXH128_hash_t hash = XXH3_128bits(line, strcspn(line, "\n"));
        hasher->sum.low64 += is_taken_out ? 0 - hash.low64 : hash.low64;
        hasher->sum.high64 += is_taken_out ? 0 - hash.high64 : hash.high64;
    }
    text_free(&lines);
}

/* For the sections that other modules read. */
static void hash_tree(Hasher *hasher, const char *where, const Node *node) {
    NumberLiteral literal;
    if (!node) return;
    if (node->kind == NODE_SCALAR && number_parse(node->text, &literal) == NUMBER_OK)
        hash_line(hasher, "%s = %s", where, number_to_text(literal.value).text);
    else if (node->kind == NODE_SCALAR)
        hash_line(hasher, "%s = %s", where, name_canonical(&hasher->arena, node->text));
    for (size_t i = 0; i < tree_count(node); i++) {
        const char *key = node->kind == NODE_MAP ? name_canonical(&hasher->arena, node->keys[i]->text)
                                                 : arena_printf(&hasher->arena, "%zu", i);
        hash_tree(hasher, arena_printf(&hasher->arena, "%.200s/%s", where, key), node->items[i]);
    }
}

static bool has_target_on_feat(const Node *targets) {
    if (!targets) return false;
    if (targets->kind == NODE_MAP) return node_get(targets, "feat") != NULL;
    for (size_t i = 0; i < tree_count(targets); i++)
        if (has_target_on_feat(targets->items[i])) return true;
    return false;
}

void hash_inputs(Scenario *scenario, const Node *root, const Node *ruleset) {
    const ScenarioModel *model = scenario->model;
    Hasher hasher = {.model = model};
    const Ruleset *first = &hasher.family.first.ruleset, *today = &hasher.family.today.ruleset;
    family_load(&hasher.family, model, ruleset);
    hash_line(&hasher, "title = %s", scenario->title);
    hash_line(&hasher, "run = %" PRIu64 " %a %d %u %d %d", scenario->trials, scenario->precision,
              (int)scenario->engine, scenario->record, scenario->is_duel, scenario->reads_in_seconds);
    if (scenario->reads_in_milliseconds) hash_line(&hasher, "time_unit = ms");
    for (size_t i = 0; i < model->slots.count; i++) hash_slot(&hasher, i);
    for (int side = 0; side < 2; side++)
        hash_stats(&hasher, arena_printf(&hasher.arena, "base %s", SIDE_KEYS[side]), model->base_stats[side],
                   true);
    for (size_t i = 0; i < scenario->sweep.axis_count; i++)
        hash_axis(&hasher, i, &scenario->sweep.axes[i], &model->axes[i]);
    for (size_t i = 0; i < model->requirement_count; i++)
        hash_setting(&hasher, "require", KIND_SWITCH, (Setting){model->requirements[i]});
    hash_names(&hasher, "layer", scenario->layer_names, scenario->layer_count);
    hash_names(&hasher, "condition", scenario->condition_names, scenario->condition_count);
    hash_first_names(&hasher, "type", &model->ruleset.types, &first->types, &today->types);
    hash_names(&hasher, "build", scenario->build_names, scenario->build_count);
    hash_first_names(&hasher, "outcome", &model->ruleset.outcomes, &first->outcomes, &today->outcomes);
    hash_fight_outline(&hasher, &model->ruleset, &model->slots, false);
    if (hasher.family.model) hash_fight_outline(&hasher, today, &hasher.family.today.slots, true);
    hash_tree(&hasher, "targets", node_get(root, "targets"));
    /* A run reads `builds` only for such a target. */
    if (has_target_on_feat(node_get(root, "targets"))) hash_tree(&hasher, "builds", node_get(root, "builds"));
    hash_tree(&hasher, "tune", node_get(root, "tune"));
    snprintf(scenario->input_hash, sizeof scenario->input_hash, "%016" PRIx64 "%016" PRIx64,
             hasher.sum.high64, hasher.sum.low64);
    family_free(&hasher.family);
    text_free(&hasher.line);
    arena_free(&hasher.arena);
}
