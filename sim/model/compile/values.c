/* From formulas' values, in points, to the core's integers. */
#include "model/compile/compiler.h"

#include <math.h>

bool read_value(CellCompiler *compiler, Actor *self, int32_t slot, Value *value) {
    compiler->evaluator.given = NULL;
    return evaluate_slot(&compiler->evaluator, self, slot, value);
}

bool read_index(CellCompiler *compiler, Actor *self, int32_t slot, int32_t *index) {
    Value value;
    if (!read_value(compiler, self, slot, &value)) return false;
    *index = value.type == VALUE_NUMBER ? (int32_t)value.number.num : value.index;
    return true;
}

static bool to_steps(CellCompiler *compiler, int32_t slot, Number points, kt_amount *steps) {
    int64_t per_point = compiler->scenario->steps_per_point;
    Number scaled = per_point == 1 ? points : number_multiply(points, number_from_int(per_point));
    *steps = scaled.num;
    if (scaled.den == 1 && *steps >= -KT_MAX_AMOUNT && *steps <= KT_MAX_AMOUNT) return true;
    const char *path = compiler->model->slots.items[slot].path;
    if (fabs(number_to_double(scaled)) > (double)KT_MAX_AMOUNT)
        return compiler_fail(compiler, slot, "%s comes to %s, which is too large; the limit is %s", path,
                             number_to_text(points).text,
                             number_grouped((uint64_t)(KT_MAX_AMOUNT / per_point)).text);
    if (per_point == 1)
        return compiler_fail(compiler, slot,
                             "%s comes to %s, and must be whole; round it with floor(), ceil() or round(), "
                             "or give the ruleset a finer damage_step",
                             path, number_to_text(points).text);
    return compiler_fail(compiler, slot,
                         "%s comes to %s, and must be a multiple of the ruleset's damage_step, %s", path,
                         number_to_text(points).text, number_to_text(number_from_ratio(1, per_point)).text);
}

bool read_amount(CellCompiler *compiler, Actor *self, int32_t slot, kt_amount *steps) {
    Value value;
    return read_value(compiler, self, slot, &value) && to_steps(compiler, slot, value.number, steps);
}

bool read_dice(CellCompiler *compiler, Actor *self, int32_t slot, kt_dice *dice) {
    Value value;
    if (!read_value(compiler, self, slot, &value)) return false;
    if (value.type == VALUE_NUMBER) {
        *dice = (kt_dice){.unit = compiler->scenario->steps_per_point};
        return to_steps(compiler, slot, value.number, &dice->constant);
    }
    *dice = value.dice->pips;
    if (!to_steps(compiler, slot, value.dice->unit, &dice->unit) ||
        !to_steps(compiler, slot, value.dice->constant, &dice->constant))
        return false;
    const char *problem = kt_dice_check(dice);
    return !problem || compiler_fail(compiler, slot, "%s", problem);
}

bool read_ratio(CellCompiler *compiler, Actor *self, int32_t slot, int64_t scale, kt_ratio *ratio) {
    Value value;
    if (!read_value(compiler, self, slot, &value)) return false;
    Number number = scale == 1 ? value.number : number_multiply(value.number, number_from_int(scale));
    double real = number_to_double(number);
    if (real > (double)KT_MAX_AMOUNT)
        return compiler_fail(compiler, slot, "%s comes to %s, which is too large",
                             compiler->model->slots.items[slot].path, number_to_text(value.number).text);
    if (!number_is_exact(number)) {
        int64_t den = real < 0x1p20 ? INT64_C(1) << 40 : 1 << 10;
        number = number_from_ratio(llround(real * (double)den), den);
    }
    *ratio = number.num ? (kt_ratio){number.num, number.den} : (kt_ratio){0};
    return true;
}
