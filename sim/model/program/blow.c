/* Rolls, and the damage that they send through a member's layers. */
#include "model/program/writer.h"

#include "scalar.h"

Odds write_odds(Writer *writer, const Branch *branches, size_t count) {
    return (Odds){writer->code->odds_count++, (int32_t)count, branches};
}

static void widen(Span *span, kt_amount least, kt_amount most) {
    *span = (Span){lane_min(span->least, least), lane_max(span->most, most)};
}

static Operand result_within(Assembler *code, Span span) {
    return span.least == span.most ? code_constant(code, span.least) : code_temporary(code, span);
}

static void write_roll_instruction(Writer *writer, Opcode opcode, RollPlan plan, Rolled rolled) {
    Assembler *code = writer->code;
    const Roll *roll = CODE_KEEP(code, Roll, .address = plan.luck.address, .case_count = plan.case_count,
                                 .cases = plan.cases, .is_split = plan.is_split, .formula = plan.formula);
    Operand operands[ROLL_OPERANDS] = {rolled.tag,      rolled.value,    rolled.flat,
                                       plan.which_case, plan.luck.index, plan.shared_luck};
    for (int i = ROLL_TAG; i <= ROLL_FLAT; i++)
        if (operand_is_constant(operands[i])) operands[i] = NOWHERE;
    code_write(code, opcode, operands, ROLL_OPERANDS, roll);
}

Rolled write_roll(Writer *writer, RollPlan plan) {
    Assembler *code = writer->code;
    const Span none = {INT64_MAX, INT64_MIN};
    Span tags = none, values = none, flats = none;
    for (int32_t i = 0; i < plan.case_count; i++) {
        for (int32_t k = 0; k < plan.cases[i].branch_count; k++) {
            const Branch *branch = &plan.cases[i].branches[k];
            widen(&tags, branch->tag, branch->tag);
            widen(&flats, branch->flat, branch->flat);
            widen(&values, branch->value + (branch->dice ? kt_dice_min(branch->dice) : 0),
                  branch->value + (branch->dice ? kt_dice_max(branch->dice) : 0));
            if (plan.is_split) widen(&values, 0, k + 1);
        }
    }
    Rolled rolled = {result_within(code, tags), result_within(code, values), result_within(code, flats)};
    bool is_certain = tags.least == tags.most && values.least == values.most && flats.least == flats.most;
    if (!is_certain || writer->options.narrates) write_roll_instruction(writer, DO_ROLL, plan, rolled);
    return rolled;
}

void write_dice(Writer *writer, RollPlan plan, Rolled rolled) {
    if (plan.is_split) write_roll_instruction(writer, DO_DICE, plan, rolled);
}

Operand write_shared_luck(Writer *writer) {
    Operand luck = code_register(
        writer->code, (Register){.kind = REGISTER_LUCK, .owner = -1, .most = UINT32_MAX, .name = "luck"});
    CODE_WRITE(writer->code, DO_SHARE, NULL, luck);
    return luck;
}

bool route_tells_parts_apart(kt_route route) {
    for (int32_t i = 0; i < route.stage_count; i++)
        if (route.stages[i].takes != KT_PART_ALL) return true;
    return false;
}

static const Blow *keep(Writer *writer, Blow blow) {
    return arena_copy(writer->code->arena, &blow, 1, sizeof blow);
}

static Strike set_out(Writer *writer, const Blow *blow, Operand rolled, Operand flat,
                      bool tells_parts_apart) {
    Assembler *code = writer->code;
    /* A fixed script's bounds are the matchup's, which knows what dice go with what flat part and route. */
    kt_amount most = lane_max(code_span(code, rolled).most + code_span(code, flat).most, 0);
    if (!writer->script) most = writer->bounds.anywhere;
    code_include(code, lane_min(code_span(code, rolled).least + code_span(code, flat).least, 0));
    Span span = {0, lane_max(lane_min(most, KT_MAX_AMOUNT + 1), 1)};
    Strike strike = {.blow = *blow,
                     .total = code_temporary(code, span),
                     .harm = code_temporary(code, span),
                     .most = span.most};
    strike.flat = tells_parts_apart ? code_temporary(code, span) : NOWHERE;
    strike.bounds.anywhere = strike.most;
    CODE_WRITE(code, DO_HIT, blow, strike.total, strike.flat, strike.harm, rolled, flat);
    return strike;
}

Strike blow_begin(Writer *writer, Blow blow, Operand rolled, Operand flat, bool tells_parts_apart) {
    return set_out(writer, keep(writer, blow), rolled, flat, tells_parts_apart);
}

void blow_settle_bounds(Writer *writer, const Strike *strike) {
    Temporary *temporaries = writer->code->draft->temporaries;
    temporaries[strike->total - FIRST_TEMPORARY].span.most = strike->most;
    if (strike->flat != NOWHERE) temporaries[strike->flat - FIRST_TEMPORARY].span.most = strike->most;
}

static bool may_add_damage(const kt_combatant *target, kt_route route) {
    for (int32_t i = 0; i < route.stage_count; i++) {
        const kt_stage *stage = &route.stages[i];
        kt_layer_kind kind = target->layers[stage->layer].kind;
        if (kind == KT_LAYER_FLAT && stage->amount < 0) return true;
        if (kind == KT_LAYER_PERCENT && stage->factor.num > stage->factor.den) return true;
    }
    return false;
}

/* A part of the route may be passed by. Once one has added damage, later harm comes on top of all so far. */
static void widen_bounds(Writer *writer, Strike *strike, kt_route route) {
    kt_damage_bounds own = {0};
    const kt_combatant *target = combatant_of(writer, strike->blow.target);
    strike->most = lane_max(strike->most, kt_route_include(&own, target, route, strike->most));
    bool adds = may_add_damage(target, route);
    if (adds) strike->harm_before = strike->bounds.harm;
    strike->bounds.harm =
        lane_min(lane_max(strike->bounds.harm, strike->harm_before + own.harm), KT_MAX_AMOUNT + 1);
    if (adds) strike->harm_before = strike->bounds.harm;
    strike->bounds.anywhere = lane_max(lane_max(strike->bounds.anywhere, own.anywhere), strike->bounds.harm);
    blow_settle_bounds(writer, strike);
}

void blow_meet(Writer *writer, Strike *strike, kt_route route) {
    if (route.stage_count == 0) return;
    Blow blow = strike->blow;
    blow.route = route;
    CODE_WRITE(writer->code, DO_LAYERS, keep(writer, blow), strike->total, strike->flat, strike->harm);
    widen_bounds(writer, strike, route);
}

void blow_meet_live(Writer *writer, Strike *strike, kt_stage stage, Operand amount_or_num, Operand den) {
    Assembler *code = writer->code;
    Blow blow = strike->blow;
    blow.route = (kt_route){.stage_count = 1, .stages = arena_copy(code->arena, &stage, 1, sizeof stage)};
    CODE_WRITE(code, DO_LAYERS, keep(writer, blow), strike->total, strike->flat, strike->harm, amount_or_num,
               den);
    widen_bounds(writer, strike, blow.route);
}

void blow_end(Writer *writer, const Strike *strike) {
    CODE_WRITE(writer->code, DO_HIT_END, keep(writer, strike->blow), strike->total, strike->harm);
    writer->bounds.harm = lane_max(writer->bounds.harm, strike->bounds.harm);
    writer->bounds.anywhere = lane_max(writer->bounds.anywhere, strike->bounds.anywhere);
}

const Blow *blow_if_plain(const Writer *writer, Position since) {
    const Draft *draft = writer->code->draft;
    if (draft->line_count != since.lines + 3) return NULL;
    const Line *lines = draft->lines + since.lines;
    bool is_plain = lines[0].instruction.opcode == DO_HIT && lines[1].instruction.opcode == DO_LAYERS &&
                    lines[1].instruction.operand_count == HIT_INPUTS &&
                    lines[2].instruction.opcode == DO_HIT_END;
    return is_plain ? lines[1].instruction.detail : NULL;
}

void write_blow(Writer *writer, Blow blow, Operand rolled, Operand flat) {
    const Blow *kept = keep(writer, blow);
    Strike strike = set_out(writer, kept, rolled, flat, route_tells_parts_apart(blow.route));
    CODE_WRITE(writer->code, DO_LAYERS, kept, strike.total, strike.flat, strike.harm);
    CODE_WRITE(writer->code, DO_HIT_END, kept, strike.total, strike.harm);
}

void write_disturbance(Writer *writer, int32_t target, kt_disturbance by) {
    const Fighter *fighter = &writer->fighters[target];
    for (int32_t i = 0; i < fighter->combatant->layer_count; i++) {
        const kt_layer *layer = &fighter->combatant->layers[i];
        if (fighter->timers[i] != NOWHERE && layer->disturbed_by == by)
            code_set(writer->code, fighter->timers[i], code_constant(writer->code, pool_wait(layer) + 1));
    }
}

void write_effect_start(Writer *writer, const TimedEffect *effect, int32_t rounds) {
    Assembler *code = writer->code;
    code_set(code, effect->rounds_left,
             code_calculate(code, DO_MAX, effect->rounds_left, code_constant(code, rounds)));
    if (!writer->options.narrates) return;
    kt_event event =
        event_of(KT_EVENT_LINGERS, effect->source, code->registers[effect->rounds_left].owner, rounds);
    event.name = effect->effect.name;
    narrate(writer, event, code_constant(code, effect->effect.damage));
}
