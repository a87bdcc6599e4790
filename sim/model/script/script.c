/* Writes a script's program, again and again until it has every register that it needs. */
#include "model/script/scene.h"

#include "scalar.h"

enum { MOST_PASSES = 600 };

static const Side *side_of(const Writer *writer, int32_t member) {
    return &writer->script->compiler->sides[writer->fighters[member].side];
}

void script_place_in_waves(Writer *writer) {
    const Side *defenders = &writer->script->compiler->sides[KT_DEFENDER];
    for (int32_t member = 0; member < writer->program->fighter_count; member++)
        writer->fighters[member].wave = side_of(writer, member)->waves[writer->fighters[member].place];
    writer->program->wave_count = defenders->waves[defenders->member_count - 1] + 1;
    writer->program->has_waves = defenders->is_waves;
}

static Names names_of(NameSet set) { return (Names){(int32_t)set.count, set.names}; }

static void prepare_player(Writer *writer, int32_t member) {
    Script *script = writer->script;
    Arena *arena = writer->code->arena;
    Player *player = &script->players[member];
    Fighter *fighter = &writer->fighters[member];
    fighter->deeds = player->deeds = arena_alloc(arena, script->rules->deeds.count, sizeof(bool));
    fighter->counters = player->counters =
        arena_alloc(arena, script->rules->counter_names.count + 1, sizeof(Operand));
    fighter->stacks = player->stacks =
        arena_alloc(arena, script->rules->status_names.count + 1, sizeof(Operand));
    player->place = NOWHERE;
    player->live_regeneration = 0;
    evaluator_renew_actor(script->evaluator, &player->actor);
    for (int32_t i = 0; i < player->effect_count; i++)
        player->effects[i].rounds_left = member_register(writer, member, player->effects[i].effect.name,
                                                         "rounds", (Span){0, player->effect_rounds[i]}, 0);
    writer->effects[member] = (TimedEffects){player->effect_count, player->effects};
}

static Operand scratch_register(Writer *writer, const char *name, Span span) {
    if (span.least == span.most) return code_constant(writer->code, span.least);
    Operand operand = code_register(writer->code, (Register){.kind = REGISTER_SCRATCH,
                                                             .owner = -1,
                                                             .least = span.least,
                                                             .most = span.most,
                                                             .first = span.least,
                                                             .name = name});
    return operand;
}

static void declare_handovers(Writer *writer) {
    Script *script = writer->script;
    kt_amount largest_body = 0;
    for (int32_t member = 0; member < writer->program->fighter_count; member++) {
        const kt_combatant *combatant = combatant_of(writer, member);
        kt_amount body = 0;
        for (int32_t i = 0; i < combatant->layer_count; i++)
            body += combatant->layers[i].is_body ? combatant->layers[i].size : 0;
        if (can_be_struck(writer, member)) largest_body = lane_max(largest_body, body);
    }
    for (int depth = DEPTH_OF_TRIGGER; depth < DEPTHS && script->rules->trigger_count > 0; depth++)
        script->handovers[depth] = (Handover){
            scratch_register(writer, "outcome", (Span){0, (kt_amount)script->ruleset->outcomes.count - 2}),
            scratch_register(writer, "type", (Span){0, (kt_amount)script->ruleset->types.count - 1}),
            scratch_register(writer, "harm", (Span){0, largest_body}),
            scratch_register(writer, "target", (Span){-1, KT_MAX_MEMBERS - 1})};
}

void script_prepare(Writer *writer) {
    Script *script = writer->script;
    Program *program = writer->program;
    program->deeds = names_of(script->rules->deeds);
    program->counters = names_of(script->rules->counter_names);
    program->statuses = names_of(script->rules->status_names);
    program->types = names_of(script->ruleset->types);
    script->acting[0].member = script->acting[1].member = NOBODY;
    script->is_opening = NOWHERE;
    script->wave = program->wave_count > 1
                       ? member_register(writer, NOBODY, "wave", NULL, (Span){0, program->wave_count - 1}, 0)
                       : OPERAND_ZERO;
    writer->goes_on = scratch_register(writer, "goes_on", span_of_truth());
    for (int32_t member = 0; member < program->fighter_count; member++) prepare_player(writer, member);
    facts_declare_registers(writer);
    declare_handovers(writer);
    for (int32_t member = 0; member < program->fighter_count; member++) {
        writer->wave = writer->fighters[member].wave;
        if (takes_actions(writer, member)) timing_prepare(writer, member);
        regeneration_prepare(writer, member);
        require_settled_member(writer, member);
    }
    order_prepare(writer);
}

bool script_is_idle_between_shots(const Writer *writer) {
    const Script *script = writer->script;
    if (script->has_triggers || script->facts.count > 0 || writer->program->wave_count > 1 ||
        script->orders_change[0])
        return false;
    for (int32_t member = 0; member < writer->program->fighter_count; member++)
        if (script->players[member].live_regeneration ||
            (takes_actions(writer, member) && !writer->paces[member]))
            return false;
    return true;
}

bool script_reads_the_fallen(const Writer *writer, int32_t member) {
    return writer->script->reads_the_fallen[writer->fighters[member].side] ||
           writer->script->reads_first_members;
}

static Actor actor_in_fight(Script *script, Actor own, int32_t member) {
    own.memos = arena_alloc(script->scratch, script->evaluator->slots->formula_count + 1, sizeof(Memo));
    own.is_in_fight = true;
    own.member = member;
    return own;
}

static void gather_players(Script *script) {
    CellCompiler *compiler = script->compiler;
    size_t count =
        (size_t)compiler->sides[KT_ATTACKER].member_count + (size_t)compiler->sides[KT_DEFENDER].member_count;
    Player *player = script->players = arena_alloc(script->scratch, count, sizeof(Player));
    for (const Side *side = compiler->sides; side < compiler->sides + 2; side++) {
        for (int i = 0; i < side->member_count; i++, player++) {
            player->build = side->members[i];
            player->actor = actor_in_fight(script, player->build->actor, (int32_t)(player - script->players));
            player->list = priority_of(compiler, player->build);
            player->has_priority = player->list;
            if (!player->list) player->list = rotation_of(compiler, player->build);
        }
    }
    for (size_t i = 0; i < COUNT_OF(script->acting); i++)
        script->acting[i] = actor_in_fight(script, script->players[0].actor, NOBODY);
}

static void count_shots(const Writer *writer) {
    for (int32_t member = 0; member < writer->program->fighter_count; member++) {
        const Player *player = &writer->script->players[member];
        if (takes_actions(writer, member) && writer->fighters[member].wave == 0)
            writer->program->shots_per_round +=
                lane_max(player->most_shots, 1) * lane_max(player->most_pellets, 1);
    }
}

bool script_write(CellCompiler *compiler, Cell *cell) {
    Evaluator *evaluator = &compiler->evaluator;
    Script script = {.compiler = compiler,
                     .evaluator = evaluator,
                     .ruleset = compiler->ruleset,
                     .rules = &compiler->ruleset->fight,
                     .scratch = &compiler->scratch,
                     .needs_another_pass = true};
    Writer writer = {
        .code = &compiler->code, .matchup = &cell->matchup, .script = &script, .options = compiler->options};
    FightReader outside = evaluator->fight;
    bool is_sound = true;
    gather_players(&script);
    evaluator->fight = scene_reader(&writer);
    for (; is_sound && script.needs_another_pass; script.pass++) {
        bool had_triggers = script.has_triggers;
        script.needs_another_pass = false;
        compiler->notices.count = 0;
        write_program(&writer, compiler->arena);
        script.needs_another_pass |= script.has_triggers != had_triggers;
        if (script.pass == MOST_PASSES)
            script_fail(&writer, script.players[0].build->member->node->place,
                        "its statuses apply each other in a chain that is too long");
        is_sound = !writer.code->is_stopped;
        entries_free(&script.routines);
    }
    if (is_sound) {
        count_shots(&writer);
        assembler_finish(writer.code, writer.program);
        cell->program = writer.program;
    }
    entries_free(&script.facts);
    evaluator->fight = outside;
    evaluator->fits_everything = false;
    evaluator_set_attack(evaluator, NULL, NULL, (Number){0});
    return is_sound;
}
