/* Compiles a cell: applies the axes, lines up the sides, then works out defences and attacks. */
#include "model/compile/compiler.h"
#include "model/script/script.h"

#include <stdlib.h>

static Actor new_actor(const Slots *slots) {
    return (Actor){memory_zeroed(slots->stats.count, sizeof(Setting)),
                   memory_zeroed(slots->formula_count, sizeof(Memo)), 0};
}

static void free_actor(Actor *actor) {
    free(actor->stats);
    free(actor->memos);
}

CellCompiler *cell_compiler_create(const Scenario *scenario) {
    const ScenarioModel *model = scenario->model;
    CellCompiler *compiler = memory_zeroed(1, sizeof *compiler);
    Setting *settings = memory_zeroed(model->slots.count, sizeof *settings);
    for (size_t i = 0; i < model->slots.count; i++) settings[i] = model->slots.items[i].setting;
    compiler->scenario = scenario;
    compiler->model = model;
    compiler->ruleset = &model->ruleset;
    compiler->evaluator =
        (Evaluator){.slots = &model->slots, .settings = settings, .arena = &compiler->scratch};
    compiler->evaluator.fight = gauge_reader(compiler);
    compiler->acting = new_actor(&model->slots);
    compiler->options.records_conditions = scenario->record & RECORD_CONDITION;
    compiler->options.counts_uses = model->may_use_deeds;
    return compiler;
}

void cell_compiler_narrate(CellCompiler *compiler, bool lets_game_choose) {
    compiler->options.narrates = true;
    compiler->options.asks = lets_game_choose;
}

void cell_compiler_free(CellCompiler *compiler) {
    if (!compiler) return;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < MAX_MEMBERS_IN_ALL_WAVES && compiler->sides[side].builds[i]; i++) {
            Build *build = compiler->sides[side].builds[i];
            free_actor(&build->actor);
            free(build->routes);
            free(build);
        }
    free_actor(&compiler->acting);
    free(compiler->evaluator.settings);
    evaluator_free(&compiler->evaluator);
    free(compiler->notices.items);
    share_free(&compiler->shared);
    assembler_free(&compiler->code);
    arena_free(&compiler->scratch);
    free(compiler);
}

static void apply_axis(CellCompiler *compiler, size_t axis, size_t position) {
    const AxisPlan *plan = &compiler->model->axes[axis];
    Setting *settings = compiler->evaluator.settings;
    if (!plan->is_labelled && compiler->model->slots.items[plan->slots[0]].domain.kind < KIND_ROTATION) {
        Formula *value = &compiler->axis_values[axis];
        *value = *plan->settings[plan->is_range ? 0 : position].formula;
        value->axis_bit = 1u << axis;
        if (plan->is_range)
            value->constant.number = number_add(
                value->constant.number, number_multiply(plan->step, number_from_int((int64_t)position)));
        settings[plan->slots[0]].formula = value;
        return;
    }
    compiler->evaluator.axes_read |= 1u << axis; /* labels, squads and rotations are not followed */
    for (size_t i = 0; i < plan->slot_count; i++)
        settings[plan->slots[i]] = plan->settings[position * plan->slot_count + i];
}

/* Each source outranks those after it. */
static void gather_stats(const CellCompiler *compiler, Build *build) {
    const ScenarioModel *model = compiler->model;
    const Setting *settings = compiler->evaluator.settings;
    size_t count = model->slots.stats.count;
    int roster = build->member->roster;
    const Setting *sources[] = {settings + model->side_stats[build->side], build->member->stats,
                                roster < 0 ? NULL : settings + model->roster_stats + (size_t)roster * count,
                                model->base_stats[build->side], settings + model->slots.first_stat};
    Setting *stats = build->actor.stats;
    for (size_t stat = 0; stat < count; stat++) stats[stat] = sources[0][stat];
    for (size_t source = 1; source < COUNT_OF(sources); source++)
        for (size_t stat = 0; sources[source] && stat < count; stat++)
            if (!stats[stat].formula) stats[stat] = sources[source][stat];
}

/* A name that a squad repeats is one build. NULL if the side has too many. */
static Build *find_build(CellCompiler *compiler, int side_index, const Member *member) {
    Side *side = &compiler->sides[side_index];
    for (int i = 0; i < side->build_count; i++)
        if (side->builds[i]->member->roster == member->roster &&
            side->builds[i]->member->stats == member->stats)
            return side->builds[i];
    if (side->build_count == MAX_MEMBERS_IN_ALL_WAVES) return NULL;
    Build **slot = &side->builds[side->build_count++];
    if (!*slot) {
        *slot = memory_zeroed(1, sizeof **slot);
        (*slot)->actor = new_actor(&compiler->model->slots);
    }
    Build *build = *slot;
    build->actor.build = build;
    build->member = member;
    build->side = side_index;
    build->build = member->roster < 0 ? compiler->model->unnamed_builds[side_index]
                                      : compiler->model->roster_builds[member->roster];
    gather_stats(compiler, build);
    evaluator_renew_actor(&compiler->evaluator, &build->actor);
    return build;
}

const Squad *squad_of(const CellCompiler *compiler, int side) {
    return compiler->evaluator.settings[compiler->model->squads[side]].squad;
}

static bool fail_crowded(const CellCompiler *compiler, Place place) {
    return place_error(compiler->evaluator.error, place,
                       "the waves have more than the limit of %d members in all", MAX_MEMBERS_IN_ALL_WAVES);
}

static bool line_up_wave(CellCompiler *compiler, int side_index, int wave) {
    Error *error = compiler->evaluator.error;
    const Squad *squad = squad_of(compiler, side_index);
    Side *side = &compiler->sides[side_index];
    Place blamed = squad->node->place;
    int total = 0;
    for (const Member *member = squad->members; member < squad->members + squad->count; member++) {
        if (member->wave != wave) continue;
        Build *build = find_build(compiler, side_index, member);
        if (!build) return fail_crowded(compiler, member->node->place);
        const Formula *formula = build->actor.stats[compiler->ruleset->count_stat].formula;
        Value count;
        if (!read_formula_value(compiler, &build->actor, formula, &count)) return false;
        if (formula->is_given) blamed = formula->node->place;
        build->count = (int)count.number.num;
        for (int copy = 0; copy < build->count; copy++) {
            if (++total > KT_MAX_MEMBERS) continue;
            if (side->member_count == MAX_MEMBERS_IN_ALL_WAVES)
                return fail_crowded(compiler, member->node->place);
            side->waves[side->member_count] = wave;
            side->members[side->member_count++] = build;
        }
    }
    if (squad->is_waves && (total == 0 || total > KT_MAX_MEMBERS))
        return place_error(error, blamed, "wave %d has %d members; it must have from 1 to %d", wave + 1,
                           total, KT_MAX_MEMBERS);
    if (total == 0)
        return place_error(error, blamed, "the %s's side is empty: `count` is 0", SIDE_KEYS[side_index]);
    return total <= KT_MAX_MEMBERS ||
           place_error(error, blamed, "the %s's squad has %d members; the limit is %d a side",
                       SIDE_KEYS[side_index], total, KT_MAX_MEMBERS);
}

static bool line_up(CellCompiler *compiler, int side) {
    const Squad *squad = squad_of(compiler, side);
    compiler->sides[side].member_count = 0;
    compiler->sides[side].is_waves = squad->is_waves;
    for (int wave = 0; wave == 0 || wave < squad->wave_count; wave++)
        if (!line_up_wave(compiler, side, wave)) return false;
    return true;
}

bool compiler_enter_cell(CellCompiler *compiler, uint64_t index, size_t axes_skipped, Error *error) {
    compiler->is_simultaneous = false;
    Evaluator *evaluator = &compiler->evaluator;
    size_t position[MAX_AXES];
    sweep_position(&compiler->scenario->sweep, index, position);
    evaluator->axes_read = 0;
    for (size_t axis = axes_skipped; axis < compiler->scenario->sweep.axis_count; axis++)
        apply_axis(compiler, axis, position[axis]);
    arena_reset(&compiler->scratch);
    evaluator->terms = NULL;
    evaluator->live_work = 0;
    evaluator->is_scripted = evaluator->has_met_live = false;
    compiler->notices.count = 0;
    evaluator->error = error;
    evaluator->given = NULL;
    evaluator_set_attack(evaluator, NULL, NULL, (Number){0});
    for (int side = 0; side < 2; side++) {
        compiler->sides[side].build_count = 0;
        evaluator->first_members[side] =
            &find_build(compiler, side, &squad_of(compiler, side)->members[0])->actor;
    }
    return line_up(compiler, KT_ATTACKER) && line_up(compiler, KT_DEFENDER);
}

unsigned cell_axes_read(const CellCompiler *compiler) { return compiler->evaluator.axes_read; }

bool compiler_name_cell(const CellCompiler *compiler, uint64_t index) {
    Text cell = {0};
    sweep_describe_cell(&compiler->scenario->sweep, index, &cell);
    if (cell.length) error_append(compiler->evaluator.error, "\nThat is in the cell %s.", text_string(&cell));
    text_free(&cell);
    return false;
}

/* A scenario's mistake is reported even in a stat that this cell does not need. */
bool compiler_check_stats(CellCompiler *compiler, Actor *actor, int side, const Setting *stats) {
    Evaluator *evaluator = &compiler->evaluator;
    Value value;
    evaluator_set_attack(evaluator, actor, &compiler->sides[!side].members[0]->actor, number_from_int(0));
    evaluator_set_outcome(evaluator, 0, 0);
    for (int stat = 0; stat < compiler->ruleset->rotation_stat; stat++) {
        const Formula *formula = stats[stat].formula;
        evaluator->live_work = 0;
        if (formula && formula->root && formula->is_given &&
            !evaluate_formula(evaluator, actor, formula, &value))
            return false;
    }
    evaluator_set_attack(evaluator, NULL, NULL, (Number){0});
    return true;
}

static bool compile_heading(CellCompiler *compiler, Cell *cell) {
    const ScenarioModel *model = compiler->model;
    Actor *anyone = compiler->evaluator.first_members[KT_ATTACKER];
    int32_t initiative = 0, targeting = 0;
    Value seconds, seed;
    for (int32_t i = 0; i < model->var_count; i++)
        if (!read_value(compiler, anyone, model->first_var + i, &(Value){0})) return false;
    if (!read_index(compiler, anyone, model->initiative, &initiative) ||
        !read_index(compiler, anyone, model->targeting, &targeting) ||
        !read_index(compiler, anyone, model->max_rounds, &cell->matchup.max_rounds) ||
        !read_value(compiler, anyone, model->ruleset.round_seconds, &seconds) ||
        !read_value(compiler, anyone, model->seed, &seed))
        return false;
    cell->matchup.is_duel = compiler->scenario->is_duel;
    cell->matchup.initiative = cell->matchup.is_duel ? (kt_initiative)initiative : KT_INITIATIVE_ATTACKER;
    compiler->is_simultaneous = cell->matchup.initiative == KT_INITIATIVE_SIMULTANEOUS;
    cell->matchup.targeting = (kt_targeting)targeting;
    cell->matchup.steps_per_point = compiler->scenario->steps_per_point;
    cell->matchup.round_seconds = number_to_double(seconds.number);
    cell->seed = (uint64_t)seed.number.num;
    return true;
}

/* Copies of a build share their actions, unless those leave effects, which name their source. */
static bool compile_side_offence(CellCompiler *compiler, const Side *side, kt_combatant *members) {
    bool can_share[KT_MAX_MEMBERS] = {0};
    for (int i = 0; i < side->member_count; i++) {
        int twin = side_first_copy(side, i);
        members[i] = members[twin];
        if (can_share[twin]) continue;
        compiler->has_left_effect = false;
        if (!compile_offence(compiler, side->members[i], i, &members[i])) return false;
        can_share[i] = !compiler->has_left_effect;
    }
    return true;
}

static void finish_side(CellCompiler *compiler, const Side *side, kt_combatant *members, uint16_t *builds) {
    for (int i = 0; i < side->build_count; i++)
        if (side->builds[i]->count) finish_defence(compiler, side->builds[i]);
    for (int i = 0; i < side->member_count; i++) {
        kt_combatant whole = side->members[i]->combatant;
        whole.action_count = members[i].action_count;
        whole.actions = members[i].actions;
        whole.turn_count = members[i].turn_count;
        whole.rotation = members[i].rotation;
        members[i] = whole;
        builds[i] = side->members[i]->build;
    }
}

static bool compile(CellCompiler *compiler, Cell *cell) {
    kt_combatant *members[2];
    compiler->evaluator.is_scripted = cell->is_scripted;
    for (int index = 0; index < 2; index++) {
        const Side *side = &compiler->sides[index];
        members[index] = arena_alloc(compiler->arena, (size_t)side->member_count, sizeof(kt_combatant));
        cell->matchup.sides[index] = (kt_side){side->member_count, members[index]};
        for (int i = 0; i < side->build_count; i++) {
            Build *build = side->builds[i];
            if (build->count && !(compiler_check_stats(compiler, &build->actor, index, build->actor.stats) &&
                                  compile_defence(compiler, build)))
                return false;
        }
    }
    for (int side = 0; side < (cell->matchup.is_duel ? 2 : 1) && !cell->is_scripted; side++)
        if (!compile_side_offence(compiler, &compiler->sides[side], members[side])) return false;
    for (int side = 0; side < 2; side++)
        finish_side(compiler, &compiler->sides[side], members[side], cell->builds[side]);
    if (cell->is_scripted) return script_write(compiler, cell);
    const char *fault = kt_matchup_check(&cell->matchup);
    if (fault)
        return place_error(compiler->evaluator.error, squad_of(compiler, KT_ATTACKER)->node->place, "%s",
                           fault);
    Writer writer = {.code = &compiler->code, .matchup = &cell->matchup, .options = compiler->options};
    Program *program = write_program(&writer, compiler->arena);
    assembler_finish(&compiler->code, program);
    cell->program = program;
    return true;
}

static bool begin_cell(CellCompiler *compiler, uint64_t index, Cell *cell, Error *error) {
    ScriptNeed need;
    *cell = (Cell){.matchup = kt_matchup_defaults()};
    share_forget(&compiler->shared);
    if (!compiler_enter_cell(compiler, index, 0, error) || !compile_heading(compiler, cell) ||
        !compile_choices(compiler, &cell->matchup, &need))
        return false;
    cell->is_scripted = need.what;
    return true;
}

/* Whether an attack or a layer is live shows only as it is worked out, so a fixed script is tried first. */
static bool compile_either_way(CellCompiler *compiler, uint64_t index, Cell *cell, Error *error) {
    if (!begin_cell(compiler, index, cell, error)) return false;
    if (compile(compiler, cell)) return true;
    if (cell->is_scripted || !compiler->evaluator.has_met_live || !begin_cell(compiler, index, cell, error))
        return false;
    cell->is_scripted = true;
    error->status = EXIT_DONE;
    return compile(compiler, cell);
}

bool cell_compile(CellCompiler *compiler, uint64_t index, Arena *arena, Cell *cell, Error *error) {
    compiler->arena = arena;
    return compile_either_way(compiler, index, cell, error) || compiler_name_cell(compiler, index);
}
