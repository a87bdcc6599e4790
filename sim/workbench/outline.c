#include "workbench/outline.h"

#include "base/json_string.h"
#include "model/model.h"
#include "model/ruleset/source.h"

#include <string.h>

/* A sheet may have ten thousand rows. What is left out can still be typed. */
enum { MOST_RULES = 1500, MOST_BUILDS = 40, MOST_MEMBERS = 40, MOST_CHOICES = 500 };

static const char *const KIND_NAMES[] = {
    [KIND_ANY] = "any",       [KIND_NUMBER] = "number", [KIND_WHOLE] = "whole",
    [KIND_CHANCE] = "chance", [KIND_DICE] = "dice",     [KIND_SWITCH] = "switch",
    [KIND_NAME] = "name",     [KIND_ROTATION] = "list", [KIND_SQUAD] = "list"};

static void add_names(const char *const *names, size_t count, Text *out) {
    text_add_char(out, '[');
    for (size_t i = 0; i < count && i < MOST_CHOICES; i++) {
        if (i) text_add_char(out, ',');
        json_add_string(out, names[i]);
    }
    text_add_char(out, ']');
}

static void add_domain(const Domain *domain, Text *out) {
    Text words = {0};
    domain_write(domain, &words);
    text_printf(out, ",\"kind\":\"%s\",\"bounds\":", KIND_NAMES[domain->kind]);
    json_add_string(out, text_string(&words));
    text_free(&words);
    if (domain->has_min) text_printf(out, ",\"min\":%s", number_exact(domain->min).text);
    if (domain->has_max) text_printf(out, ",\"max\":%s", number_exact(domain->max).text);
    if (domain->kind != KIND_NAME || !domain->names) return;
    text_add(out, ",\"choices\":");
    add_names(domain->names->names, domain->names->count, out);
}

static const Node *node_in_force(const Slots *slots, const Slot *slot) {
    while (!slot->node && slot->fallback != NO_SLOT) slot = &slots->items[slot->fallback];
    return slot->node;
}

/* A value as the form shows it. */
typedef struct {
    const char *text;   /* as written; NULL where it is not the same for all on a side */
    bool is_given;      /* by the scenario, at the field's own path */
    const char *set_by; /* the path of what outranks the field, or NULL */
    bool is_for_all_cells;
} Shown;

static void write_list(const Node *node, Text *out) {
    if (node->kind != NODE_LIST && node->kind != NODE_MAP) text_add(out, node->text);
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == NODE_MAP)
            text_printf(out, "%s%s: ", i ? ", " : "{", node->keys[i]->text);
        else
            text_add(out, i ? ", " : "[");
        write_list(node->items[i], out);
    }
    if (node->count) text_add_char(out, node->kind == NODE_MAP ? '}' : ']');
}

static const char *text_of(const Node *node, Arena *arena) {
    if (!node || !node->count) return node ? node->text : "";
    Text list = {0};
    write_list(node, &list);
    const char *text = arena_text(arena, text_string(&list), list.length);
    text_free(&list);
    return text;
}

/* `declared` has the notes. */
static void add_field(const char *path, const Slot *declared, Shown shown, Text *out) {
    if (declared->domain.kind == KIND_SQUAD) return;
    text_add(out, out->data[out->length - 1] == '[' ? "{\"path\":" : ",{\"path\":");
    json_add_string(out, path);
    text_add(out, ",\"value\":");
    json_add_string(out, shown.text ? shown.text : "");
    text_printf(out, ",\"isGiven\":%s,\"about\":", shown.is_given ? "true" : "false");
    json_add_string(out, declared->about ? declared->about : declared->ruling);
    if (!shown.text) text_add(out, ",\"varies\":true");
    if (shown.is_for_all_cells) text_add(out, ",\"isForAllCells\":true");
    if (shown.set_by) {
        text_add(out, ",\"setBy\":");
        json_add_string(out, shown.set_by);
    }
    add_domain(&declared->domain, out);
    text_add_char(out, '}');
}

static bool is_swept(const Scenario *scenario, int32_t slot) {
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        const AxisPlan *plan = &scenario->model->axes[axis];
        for (size_t i = 0; i < plan->slot_count; i++)
            if (plan->slots[i] == slot) return true;
    }
    return false;
}

/* NULL where the sweep picks who is on the side. */
static const Squad *squad_of(const Scenario *scenario, int side) {
    int32_t slot = scenario->model->squads[side];
    return is_swept(scenario, slot) ? NULL : scenario->model->slots.items[slot].setting.squad;
}

static const Slot *declared_stat(const Slots *slots, int32_t stat) {
    return &slots->items[slots->first_stat + stat];
}

/* `stats` is a member's own map or a side's, or NULL. */
static const Node *node_in_map(const Slots *slots, const Setting *stats, int32_t stat) {
    if (!stats) return NULL;
    if (declared_stat(slots, stat)->domain.kind == KIND_ROTATION)
        return stats[stat].rotation ? stats[stat].rotation->node : NULL;
    return stats[stat].formula ? stats[stat].formula->node : NULL;
}

static int32_t build_slot(const ScenarioModel *model, int build, int32_t stat) {
    return model->roster_stats + build * (int32_t)model->slots.stats.count + stat;
}

/* In the order of docs/scenarios.md: the side's path, the member's map, its build, the side's map, the
 * default.
 */
static Shown member_stat(const Scenario *scenario, int side, const Member *member, int32_t stat,
                         Arena *arena) {
    const ScenarioModel *model = scenario->model;
    const Slots *slots = &model->slots;
    int32_t of_side = model->side_stats[side] + stat;
    if (slots->items[of_side].node || is_swept(scenario, of_side))
        return (Shown){.text = text_of(slots->items[of_side].node, arena),
                       .set_by = slots->items[of_side].path};
    const Node *node = node_in_map(slots, member->stats, stat);
    if (node) return (Shown){.text = text_of(node, arena), .is_given = true};
    if (member->roster >= 0) {
        int32_t of_build = build_slot(model, member->roster, stat);
        if (is_swept(scenario, of_build)) return (Shown){.text = "", .set_by = slots->items[of_build].path};
        node = slots->items[of_build].node;
    }
    if (!node) node = node_in_map(slots, model->base_stats[side], stat);
    return (Shown){.text = text_of(node ? node : node_in_force(slots, declared_stat(slots, stat)), arena)};
}

static bool some_build_gives(const ScenarioModel *model, int32_t stat) {
    for (int build = 0; build < (int)model->roster.count; build++)
        if (model->slots.items[build_slot(model, build, stat)].node) return true;
    return false;
}

/* What the side's path gives, or else what all of its members have. */
static Shown side_stat(const Scenario *scenario, int side, int32_t stat, Arena *arena) {
    const ScenarioModel *model = scenario->model;
    const Slots *slots = &model->slots;
    const Squad *squad = squad_of(scenario, side);
    const Node *given = slots->items[model->side_stats[side] + stat].node;
    if (!given) given = node_in_map(slots, model->base_stats[side], stat);
    if (given) return (Shown){.text = text_of(given, arena), .is_given = true};
    const char *usual = text_of(node_in_force(slots, declared_stat(slots, stat)), arena);
    if (is_swept(scenario, model->side_stats[side] + stat)) return (Shown){.text = usual};
    if (!squad) return (Shown){.text = some_build_gives(model, stat) ? NULL : usual};
    Shown first = member_stat(scenario, side, &squad->members[0], stat, arena);
    for (size_t i = 0; i < squad->count; i++) {
        Shown other = member_stat(scenario, side, &squad->members[i], stat, arena);
        if (other.set_by || strcmp(other.text, first.text) != 0) return (Shown){0};
    }
    return (Shown){.text = first.text, .is_given = first.is_given && squad->count == 1};
}

/* Those with fields of their own. The side's fields serve for one who is alone. */
static size_t count_listed(const Squad *squad) {
    if (!squad || squad->count == 1) return 0;
    return squad->count < MOST_MEMBERS ? squad->count : MOST_MEMBERS;
}

/* A member has no path in a scenario, so the page makes do with its place: attacker.#2, or waves.#1.#3. */
static const char *member_path(const Squad *squad, int side, size_t member, Arena *arena) {
    if (!squad->is_waves) return arena_printf(arena, "%s.#%zu", SIDE_KEYS[side], member + 1);
    size_t first = 0;
    while (squad->members[first].wave != squad->members[member].wave) first++;
    return arena_printf(arena, "waves.#%d.#%zu", squad->members[member].wave + 1, member - first + 1);
}

static void add_side(const Scenario *scenario, int side, Arena *arena, Text *out) {
    const Slots *slots = &scenario->model->slots;
    const Squad *squad = squad_of(scenario, side);
    for (int32_t stat = 0; stat < (int32_t)slots->stats.count; stat++)
        add_field(slots->items[scenario->model->side_stats[side] + stat].path, declared_stat(slots, stat),
                  side_stat(scenario, side, stat, arena), out);
    for (size_t member = 0; member < count_listed(squad); member++) {
        const char *owner = member_path(squad, side, member, arena);
        for (int32_t stat = 0; stat < (int32_t)slots->stats.count; stat++)
            add_field(arena_printf(arena, "%s.%s", owner, slots->stats.names[stat]),
                      declared_stat(slots, stat),
                      member_stat(scenario, side, &squad->members[member], stat, arena), out);
    }
}

static void add_build(const ScenarioModel *model, int build, Arena *arena, Text *out) {
    const Slots *slots = &model->slots;
    for (int32_t stat = 0; stat < (int32_t)slots->stats.count; stat++) {
        const Slot *slot = &slots->items[build_slot(model, build, stat)],
                   *declared = declared_stat(slots, stat);
        const Node *node = slot->node ? slot->node : node_in_force(slots, declared);
        add_field(slot->path, declared, (Shown){.text = text_of(node, arena), .is_given = slot->node != NULL},
                  out);
    }
}

static void add_slot(const ScenarioModel *model, int32_t index, Arena *arena, Text *out) {
    const Slots *slots = &model->slots;
    const Slot *slot = &slots->items[index];
    Shown shown = {.text = text_of(node_in_force(slots, slot), arena),
                   .is_given = slot->is_given && slot->node,
                   .is_for_all_cells = index == model->ruleset.damage_step};
    add_field(slot->path, slot, shown, out);
}

static bool is_stat(const Slots *slots, int32_t index) {
    return index >= slots->first_stat && index < slots->first_stat + (int32_t)slots->stats.count;
}

static void add_fields(const Scenario *scenario, Arena *arena, Text *out) {
    const ScenarioModel *model = scenario->model;
    const Slots *slots = &model->slots;
    text_add_char(out, '[');
    for (int side = 0; side < 2; side++) add_side(scenario, side, arena, out);
    for (int build = 0; build < (int)model->roster.count && build < MOST_BUILDS; build++)
        add_build(model, build, arena, out);
    for (int32_t i = 0; i < model->var_count; i++) add_slot(model, model->first_var + i, arena, out);
    int32_t max_seconds = slots_find(slots, "max_seconds"); /* a scenario has only one of the two limits */
    const int32_t settings[] = {max_seconds == NO_SLOT ? model->max_rounds : max_seconds, model->seed,
                                model->initiative, model->targeting};
    for (size_t i = 0; i < COUNT_OF(settings); i++) add_slot(model, settings[i], arena, out);
    for (int32_t i = 0, count = 0; i < model->first_var && count < MOST_RULES; i++) {
        const Slot *slot = &slots->items[i];
        bool is_formula = slot->domain.kind != KIND_ROTATION && slot->setting.formula &&
                          slot->setting.formula->root && !slot->about;
        if (is_stat(slots, i) || is_formula) continue;
        add_slot(model, i, arena, out);
        count++;
    }
    text_add_char(out, ']');
}

static void add_members(const Scenario *scenario, Arena *arena, Text *out) {
    text_add_char(out, '[');
    for (int side = 0; side < 2; side++) {
        const Squad *squad = squad_of(scenario, side);
        for (size_t member = 0; member < count_listed(squad); member++) {
            int build = squad->members[member].roster;
            text_printf(out, "%s{\"path\":\"%s\",\"side\":\"%s\",\"build\":",
                        out->data[out->length - 1] == '[' ? "" : ",", member_path(squad, side, member, arena),
                        SIDE_KEYS[side]);
            json_add_string(out, build < 0 ? NULL : scenario->model->roster.names[build]);
            text_add_char(out, '}');
        }
    }
    text_add_char(out, ']');
}

void outline_add_json(const Scenario *scenario, Text *out) {
    Arena arena = {0};
    size_t count = 0;
    text_add(out, "{\"title\":");
    json_add_string(out, scenario->title);
    text_printf(out, ",\"trials\":%s,\"isDuel\":%s,\"games\":", number_exact((double)scenario->trials).text,
                scenario->is_duel ? "true" : "false");
    const char *const *names = ruleset_built_in_names(&arena, &count);
    add_names(names, count, out);
    text_add(out, ",\"keys\":");
    names = scenario_keys(&count);
    add_names(names, count, out);
    text_add(out, ",\"builds\":");
    add_names(scenario->model->roster.names, scenario->model->roster.count, out);
    text_add(out, ",\"members\":");
    add_members(scenario, &arena, out);
    text_add(out, ",\"fields\":");
    add_fields(scenario, &arena, out);
    text_add_char(out, '}');
    arena_free(&arena);
}
