/* From formulas' values, in points, to the core's integers. */
#include "model/compile/compiler.h"
#include "model/formula/live.h"

#include <math.h>

static bool fail_live(Evaluator *evaluator, const Formula *formula, Value value) {
    evaluator->has_met_live = true;
    error_set(evaluator->error, EXIT_BAD_INPUT,
              value_is_random(value) ? "%s must be known before the fight starts, so it cannot roll dice; "
                                       "give a number, or mean() of the dice"
                                     : "%s must be known before the fight starts, so it cannot read `now` or "
                                       "a stat that a status changes",
              formula->path);
    return evaluator_blame(evaluator, formula);
}

/* In a script a value may have been taken as it came, so it is held to its domain here. */
bool read_formula_value(CellCompiler *compiler, Actor *self, const Formula *formula, Value *value) {
    Evaluator *evaluator = &compiler->evaluator;
    const char *outer_path = evaluator->fixed_path;
    bool outer_fits = evaluator->fits_everything;
    evaluator->given = NULL;
    evaluator->fixed_path = formula->path;
    evaluator->fits_everything = false;
    if (!evaluator->call) evaluator->live_work = 0;
    bool is_sound = evaluate_formula(evaluator, self, formula, value);
    evaluator->fixed_path = outer_path;
    evaluator->fits_everything = outer_fits;
    if (!is_sound || !formula->root) return is_sound;
    if (value->type == VALUE_LIVE || (value->type == VALUE_DICE && formula->domain.kind != KIND_DICE))
        return fail_live(evaluator, formula, *value);
    return !evaluator->is_scripted || value_fit(value, &formula->domain, formula->path, evaluator->error) ||
           evaluator_blame(evaluator, formula);
}

/* Most values are constants, and a sweep of small cells spends much of its time reading them. */
static inline const Value *read_constant(Evaluator *evaluator, int32_t slot) {
    const Formula *formula = evaluator->settings[slot].formula;
    if (!formula || formula->root) return NULL;
    evaluator->given = formula->is_given ? formula : NULL;
    evaluator->axes_read |= formula->axis_bit;
    if (!evaluator->call) evaluator->live_work = 0;
    return &formula->constant;
}

static bool work_out_value(CellCompiler *compiler, Actor *self, int32_t slot, Value *value) {
    const Formula *formula = evaluator_formula(&compiler->evaluator, slot);
    compiler->evaluator.given = NULL;
    return formula ? read_formula_value(compiler, self, formula, value)
                   : evaluate_slot(&compiler->evaluator, self, slot, value);
}

bool read_value(CellCompiler *compiler, Actor *self, int32_t slot, Value *value) {
    const Value *constant = read_constant(&compiler->evaluator, slot);
    if (constant) *value = *constant;
    return constant || work_out_value(compiler, self, slot, value);
}

bool read_index(CellCompiler *compiler, Actor *self, int32_t slot, int32_t *index) {
    Value worked_out;
    const Value *value = read_constant(&compiler->evaluator, slot);
    if (!value && !work_out_value(compiler, self, slot, &worked_out)) return false;
    if (!value) value = &worked_out;
    *index = value->type == VALUE_NUMBER ? (int32_t)value->number.num : value->index;
    return true;
}

bool amount_of(CellCompiler *compiler, int32_t slot, Number points, kt_amount *steps) {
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
    return read_value(compiler, self, slot, &value) && amount_of(compiler, slot, value.number, steps);
}

bool read_dice(CellCompiler *compiler, Actor *self, int32_t slot, kt_dice *dice) {
    Value value;
    if (!read_value(compiler, self, slot, &value)) return false;
    if (value.type == VALUE_NUMBER) {
        *dice = (kt_dice){.unit = compiler->scenario->steps_per_point};
        return amount_of(compiler, slot, value.number, &dice->constant);
    }
    *dice = value.dice->pips;
    Number per_point = number_from_int(compiler->scenario->steps_per_point);
    compiler->evaluator.has_met_live |= !number_is_whole(number_multiply(value.dice->unit, per_point)) ||
                                        !number_is_whole(number_multiply(value.dice->constant, per_point));
    if (!amount_of(compiler, slot, value.dice->unit, &dice->unit) ||
        !amount_of(compiler, slot, value.dice->constant, &dice->constant))
        return false;
    const char *problem = kt_dice_check(dice);
    return !problem || compiler_fail(compiler, slot, "%s", problem);
}

bool read_ratio(CellCompiler *compiler, Actor *self, int32_t slot, int64_t scale, kt_ratio *ratio) {
    Value value;
    return read_value(compiler, self, slot, &value) && ratio_of(compiler, slot, value.number, scale, ratio);
}

bool ratio_of(CellCompiler *compiler, int32_t slot, Number value, int64_t scale, kt_ratio *ratio) {
    Number number = scale == 1 ? value : number_multiply(value, number_from_int(scale));
    double real = number_to_double(number);
    if (real > (double)KT_MAX_AMOUNT)
        return compiler_fail(compiler, slot, "%s comes to %s, which is too large",
                             compiler->model->slots.items[slot].path, number_to_text(value).text);
    if (!number_is_exact(number)) {
        int64_t den = real < 0x1p20 ? INT64_C(1) << 40 : 1 << 10;
        number = number_from_ratio(llround(real * (double)den), den);
    }
    *ratio = number.num ? (kt_ratio){number.num, number.den} : (kt_ratio){0};
    return true;
}
