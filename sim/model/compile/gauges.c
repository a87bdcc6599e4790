/* `full.NAME`, and what `now.NAME` may come to, for formulas that are read outside a fight. */
#include "model/bounds.h"
#include "model/compile/compiler.h"
#include "model/formula/live.h"

/* For what only a fight can bound. */
enum { SOME_POINTS = 1000 };

static bool size_for(CellCompiler *compiler, Actor *own, Gauge gauge, int index, kt_amount *most) {
    int32_t number = 0;
    *most = 0;
    if (gauge == GAUGE_COUNTER) {
        if (!read_index(compiler, own, compiler->ruleset->fight.counters[index].max, &number)) return false;
        *most = number;
        return true;
    }
    int32_t slots = compiler->ruleset->layer_rules[index].slots;
    if (!read_index(compiler, own, slots + LAYER_WHEN, &number) ||
        (number && !read_amount(compiler, own, slots + LAYER_AMOUNT, most)))
        return false;
    if (*most < 0) *most = 0;
    return true;
}

bool gauge_size(CellCompiler *compiler, Build *build, Gauge gauge, int index, kt_amount *most) {
    Evaluator *evaluator = &compiler->evaluator;
    unsigned uses = evaluator->uses;
    const Formula *given = evaluator->given;
    bool is_sound = size_for(compiler, &build->actor, gauge, index, most);
    evaluator->uses = uses;
    if (given) evaluator->given = given;
    return is_sound;
}

bool gauge_read(CellCompiler *compiler, const Expr *expr, Actor *whose, Value *value) {
    if (expr->kind == EXPR_FULL && compiler->is_simultaneous)
        return error_input(compiler->evaluator.error,
                           "`initiative: simultaneous` cannot read `full`; write the pool's or counter's "
                           "own formula, or choose another initiative");
    bool is_gauge = expr->kind != EXPR_LET;
    Reading reading = {.operand = NOWHERE,
                       .member = -1,
                       .most = SOME_POINTS,
                       .den = is_gauge && expr->gauge == GAUGE_POOL ? compiler->scenario->steps_per_point : 1,
                       .name = is_gauge ? gauge_name(compiler->evaluator.slots, expr) : NULL};
    if (is_gauge && expr->gauge <= GAUGE_COUNTER &&
        !(whose->build ? gauge_size(compiler, whose->build, expr->gauge, expr->index, &reading.most)
                       : size_for(compiler, whose, expr->gauge, expr->index, &reading.most)))
        return false;
    if (is_gauge && (expr->gauge == GAUGE_ROUND || expr->gauge == GAUGE_WAVE)) reading.least = 1;
    *value = expr->kind == EXPR_FULL ? value_number(number_from_ratio(reading.most, reading.den))
                                     : live_reading(&compiler->evaluator, reading);
    return true;
}

static bool read_outside_fight(void *context, const Expr *expr, Actor *whose, Value *value) {
    return gauge_read(context, expr, whose, value);
}

FightReader gauge_reader(CellCompiler *compiler) { return (FightReader){compiler, read_outside_fight}; }
