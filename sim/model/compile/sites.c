/* Finds the formulas that a fight reads, each under the path that moves it and nothing else. */
#include "model/compile/compiler.h"
#include "model/dials.h"

#include <stdlib.h>
#include <string.h>

/* The compiler notes the axis_bit of each formula that it reads, and no axis uses these. */
enum { SPARE_BITS = 32 - MAX_AXES };

/* What all whom a slot reaches have in its place. */
typedef struct {
    Setting setting;
    bool is_ruled_out;
} Sighting;

typedef struct {
    const ScenarioModel *model;
    CellCompiler *compiler;
    Leash leash;
    Sighting *sightings; /* by slot */
    Sighting *listed[2]; /* [member][stat], of each side's list as the file has it */
    bool is_named[2];    /* the side's stats go by its builds' paths, since it has several from the roster */
    Site *sites;
    size_t count, capacity;
} Census;

static bool are_alike(Setting a, Setting b, Kind kind) {
    if (a.formula == b.formula) return true;
    if (kind == KIND_ROTATION || a.formula->root || b.formula->root) return false;
    if (a.formula->constant.type == VALUE_NUMBER && b.formula->constant.type == VALUE_NUMBER)
        return number_compare(a.formula->constant.number, b.formula->constant.number) == 0;
    return strcmp(a.formula->node->text, b.formula->node->text) == 0;
}

static void sight(Sighting *sighting, Setting setting, Kind kind) {
    bool is_swept = setting.formula && kind < KIND_ROTATION && setting.formula->axis_bit;
    if (!setting.formula || is_swept || kind == KIND_SQUAD ||
        (sighting->setting.formula && !are_alike(sighting->setting, setting, kind)))
        sighting->is_ruled_out = true;
    else
        sighting->setting = setting;
}

static const Squad *squad_in_file(const ScenarioModel *model, int side) {
    return model->slots.items[model->squads[side]].setting.squad;
}

static void sight_stats(Census *census, const Build *build) {
    const ScenarioModel *model = census->model;
    int32_t count = (int32_t)model->slots.stats.count;
    const Member *member = build->member;
    const Squad *squad = squad_of(census->compiler, build->side);
    Sighting *listed = squad == squad_in_file(model, build->side)
                           ? census->listed[build->side] + (member - squad->members) * count
                           : NULL;
    for (int32_t stat = 0; stat < count; stat++) {
        int32_t slot = model->side_stats[build->side] + stat;
        Kind kind = model->slots.items[slot].domain.kind;
        bool is_the_sides = census->compiler->evaluator.settings[slot].formula;
        bool is_the_builds = census->is_named[build->side] && member->roster >= 0 &&
                             !(member->stats && member->stats[stat].formula);
        if (listed && !is_the_sides && !is_the_builds) sight(&listed[stat], build->actor.stats[stat], kind);
        if (!is_the_sides && is_the_builds) slot = model->roster_stats + member->roster * count + stat;
        if (is_the_sides || is_the_builds || !census->is_named[build->side])
            sight(&census->sightings[slot], build->actor.stats[stat], kind);
    }
}

static bool sight_combatants(Census *census, Error *error) {
    CellCompiler *compiler = census->compiler;
    int first_rosters[2] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t cell = 0; cell < compiler->scenario->sweep.cell_count; cell++) {
            if (!compiler_enter_cell(compiler, cell, 0, error)) return compiler_name_cell(compiler, cell);
            for (int side = 0; side < 2; side++) {
                if (cell == 0) first_rosters[side] = compiler->sides[side].members[0]->member->roster;
                for (int i = 0; i < compiler->sides[side].member_count; i++) {
                    const Build *build = compiler->sides[side].members[i];
                    census->is_named[side] |= build->member->roster != first_rosters[side];
                    if (pass == 1) sight_stats(census, build);
                }
            }
        }
    }
    return true;
}

/* Limits of the run and of what may be bought are no part of the fight. */
static void rule_out_the_rest(Census *census) {
    const ScenarioModel *model = census->model;
    const Scenario *scenario = census->compiler->scenario;
    Sighting *sightings = census->sightings;
    sightings[model->seed].is_ruled_out = sightings[model->max_rounds].is_ruled_out = true;
    sightings[model->ruleset.damage_step].is_ruled_out = true;
    for (size_t i = 0; i < scenario->feat_count; i++)
        sightings[model->ruleset.fight.feats[i].ranks].is_ruled_out = true;
    for (size_t i = 0; i < model->slots.stats.count; i++)
        sightings[(size_t)model->slots.first_stat + i].is_ruled_out = true;
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++)
        for (size_t i = 0; i < model->axes[axis].slot_count; i++)
            sightings[model->axes[axis].slots[i]].is_ruled_out = true;
}

/* A ruleset's slot that the program filled in, such as a step's chance of 100%, is nobody's number. */
static bool is_written(const Slot *slot) {
    const Node *node = slot->node;
    if (!node || slot->is_given) return node != NULL;
    const char *text = node->place.source->text + node->place.begin;
    return node->is_quoted || *text == '>' || *text == '|' ||
           strncmp(text, node->text, strcspn(node->text, " ")) == 0;
}

static void add_formula(Census *census, Site site, const Formula *formula) {
    const Slots *slots = &census->model->slots;
    /* A whole further combatant would dwarf every other step. */
    const Formula *lone = slots->items[slots->first_stat + census->model->ruleset.count_stat].setting.formula;
    if (!formula || formula == lone) return;
    if (!formula->root && formula->constant.type != VALUE_NUMBER && formula->constant.type != VALUE_DICE)
        return;
    site.formula = formula;
    census->sites = memory_reserve(census->sites, &census->capacity, census->count + 1, sizeof site);
    census->sites[census->count++] = site;
}

/* Equal actions are one, which goes by its first turn. */
static void add_rotation(Census *census, Site site, const Rotation *rotation) {
    size_t actions_seen = 0;
    site.rotation = rotation;
    for (site.turn = 0; site.turn < rotation->turn_count; site.turn++) {
        const Turn *turn = &rotation->turns[site.turn];
        const Setting *stats = turn->action == actions_seen ? rotation->actions[actions_seen++].stats : NULL;
        for (site.turn_part = 0; stats && site.turn_part < (int)census->model->slots.stats.count;
             site.turn_part++)
            add_formula(census, site, stats[site.turn_part].formula);
        site.turn_part = SITE_REPEAT;
        add_formula(census, site, turn->repeat);
        site.turn_part = SITE_CONDITION;
        add_formula(census, site, turn->condition);
    }
}

static bool is_usable(const Sighting *sighting) {
    return sighting->setting.formula && !sighting->is_ruled_out;
}

static void add_sighting(Census *census, Site site, const Sighting *sighting, Kind kind) {
    if (!is_usable(sighting)) return;
    if (kind == KIND_ROTATION)
        add_rotation(census, site, sighting->setting.rotation);
    else
        add_formula(census, site, sighting->setting.formula);
}

/* The stats that no path reaches, since the members of a side's list differ in them. */
static void add_list(Census *census, int side) {
    const ScenarioModel *model = census->model;
    size_t stats = model->slots.stats.count;
    Site site = {.slot = model->squads[side], .squad = squad_in_file(model, side)};
    for (size_t i = 0; site.squad && i < site.squad->count * stats; i++) {
        site.member = i / stats;
        site.member_stat = (int)(i % stats);
        int32_t slot = model->side_stats[side] + site.member_stat;
        if (!census->sightings[site.slot].is_ruled_out && !is_usable(&census->sightings[slot]))
            add_sighting(census, site, &census->listed[side][i], model->slots.items[slot].domain.kind);
    }
}

static const Setting *with_stat(const Setting *stats, size_t count, int stat, Setting setting, Arena *arena) {
    Setting *changed =
        stats ? arena_copy(arena, stats, count, sizeof *stats) : arena_alloc(arena, count, sizeof *stats);
    changed[stat] = setting;
    return changed;
}

static const Rotation *rotation_with(const Site *site, const Formula *formula, size_t stats, Arena *arena) {
    Rotation *rotation = arena_copy(arena, site->rotation, 1, sizeof *rotation);
    Turn *turns = arena_copy(arena, rotation->turns, rotation->turn_count, sizeof *turns);
    Action *actions = arena_copy(arena, rotation->actions, rotation->action_count, sizeof *actions);
    Action *action = &actions[turns[site->turn].action];
    if (site->turn_part == SITE_REPEAT)
        turns[site->turn].repeat = formula;
    else if (site->turn_part == SITE_CONDITION)
        turns[site->turn].condition = formula;
    else
        action->stats =
            with_stat(action->stats, stats, site->turn_part, (Setting){.formula = formula}, arena);
    rotation->turns = turns;
    rotation->actions = actions;
    return rotation;
}

Override site_override(const Scenario *scenario, const Site *site, const Formula *formula, Arena *arena) {
    size_t stats = scenario->model->slots.stats.count;
    Setting setting = {.formula = formula};
    if (site->rotation) setting.rotation = rotation_with(site, formula, stats, arena);
    if (!site->squad) return (Override){site->slot, setting};
    Squad *squad = arena_copy(arena, site->squad, 1, sizeof *squad);
    squad->members = arena_copy(arena, squad->members, squad->count, sizeof *squad->members);
    Member *member = &squad->members[site->member];
    member->stats = with_stat(member->stats, stats, site->member_stat, setting, arena);
    return (Override){site->slot, {.squad = squad}};
}

/* Copies to `*kept` those of some sites, each in a slot of its own, that a cell reads. */
static bool keep_read(const Census *census, const Site *sites, size_t count, Site **kept, Error *error) {
    CellCompiler *compiler = census->compiler;
    Formula marked[SPARE_BITS];
    Override overrides[SPARE_BITS];
    Arena worn = {0}, arena = {0};
    for (size_t i = 0; i < count; i++) {
        marked[i] = *sites[i].formula;
        marked[i].axis_bit = 1U << (MAX_AXES + i);
        overrides[i] = site_override(compiler->scenario, &sites[i], &marked[i], &worn);
    }
    variant_put_on(compiler, (Variant){overrides, count});
    unsigned read = 0;
    bool ok = true;
    for (uint64_t index = 0; ok && index < compiler->scenario->sweep.cell_count; index++) {
        Cell cell;
        arena_reset(&arena);
        ok = census->leash.may_go_on(census->leash.context, error) &&
             cell_compile(compiler, index, &arena, &cell, error);
        read |= cell_axes_read(compiler);
    }
    variant_take_off(compiler, (Variant){overrides, count});
    arena_free(&arena);
    arena_free(&worn);
    for (size_t i = 0; i < count; i++)
        if (read & marked[i].axis_bit) *(*kept)++ = sites[i];
    return ok;
}

static bool keep_all_read(const Census *census, Site **kept, Error *error) {
    const Site *sites = census->sites;
    for (size_t first = 0, end = 1; first < census->count; end++) {
        bool may_grow =
            end < census->count && end - first < SPARE_BITS && sites[end].slot > sites[end - 1].slot;
        if (may_grow) continue;
        if (!keep_read(census, sites + first, end - first, kept, error)) return false;
        first = end;
    }
    return true;
}

bool scenario_list_sites(const Scenario *scenario, Leash leash, Arena *arena, Site **sites, size_t *count,
                         Error *error) {
    const ScenarioModel *model = scenario->model;
    const Slots *slots = &model->slots;
    Arena scratch = {0};
    Census census = {.model = model,
                     .leash = leash,
                     .compiler = cell_compiler_create(scenario),
                     .sightings = arena_alloc(&scratch, slots->count, sizeof(Sighting))};
    for (int side = 0; side < 2; side++) {
        const Squad *squad = squad_in_file(model, side);
        census.listed[side] =
            arena_alloc(&scratch, (squad ? squad->count : 0) * slots->stats.count, sizeof(Sighting));
    }
    bool ok = sight_combatants(&census, error);
    for (int32_t i = 0; i < model->squads[KT_ATTACKER]; i++)
        if (is_written(&slots->items[i]))
            sight(&census.sightings[i], slots->items[i].setting, slots->items[i].domain.kind);
    rule_out_the_rest(&census);
    for (size_t i = 0; i < slots->count; i++)
        add_sighting(&census, (Site){.slot = (int32_t)i}, &census.sightings[i], slots->items[i].domain.kind);
    for (int side = 0; side < 2; side++) add_list(&census, side);
    Site *kept = *sites = arena_alloc(arena, census.count, sizeof **sites);
    ok = ok && keep_all_read(&census, &kept, error);
    *count = (size_t)(kept - *sites);
    free(census.sites);
    arena_free(&scratch);
    cell_compiler_free(census.compiler);
    return ok;
}
