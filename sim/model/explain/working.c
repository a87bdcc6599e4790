#include "model/explain/working.h"

#include "model/formula/live.h"
#include "model/formula/operations.h"

#include <math.h>
#include <string.h>

enum { NAMES_COLUMN = 46 };

typedef struct {
    Evaluator *evaluator;
    Actor *self;
    const Formula *formula;
    bool in_names;
    Text *out;
} Printer;

/* The whole formula has a value, so each part that it needs has one. */
static Value value_of(const Printer *printer, const Expr *expr) {
    Value value = {0};
    printer->evaluator->live_work = 0;
    evaluate_part(printer->evaluator, printer->self, printer->formula, expr, &value);
    return value;
}

static bool is_zero(const Printer *printer, const Expr *expr) {
    Value value = value_of(printer, expr);
    return value.type == VALUE_NUMBER && number_is_zero(value.number);
}

static bool leaves_as_is(const Printer *printer, const Expr *whole, const Expr *part) {
    Value before = value_of(printer, part), after = value_of(printer, whole);
    return before.type == VALUE_NUMBER && after.type == VALUE_NUMBER &&
           number_compare(before.number, after.number) == 0;
}

/* The operand that alone gives the operation's value, or NULL. */
static const Expr *deciding_operand(const Printer *printer, const Expr *expr) {
    const Expr *const *operands = expr->operands;
    bool is_true = false;
    switch ((Operation)expr->index) {
    case OP_IF:
        if (!value_is_fixed(value_of(printer, operands[0]))) return NULL;
        value_truth(value_of(printer, operands[0]), &is_true, printer->evaluator->error);
        return operands[is_true ? 1 : 2];
    case OP_ADD:
        return is_zero(printer, operands[1])   ? operands[0]
               : is_zero(printer, operands[0]) ? operands[1]
                                               : NULL;
    case OP_SUBTRACT: return is_zero(printer, operands[1]) ? operands[0] : NULL;
    case OP_CLAMP: return leaves_as_is(printer, expr, operands[0]) ? operands[0] : NULL;
    case OP_MIN:
    case OP_MAX:
        for (int i = 0; i < 2; i++)
            if (operands[!i]->kind == EXPR_CONSTANT && leaves_as_is(printer, expr, operands[i]))
                return operands[i];
        return NULL;
    default: return NULL;
    }
}

static const Expr *simplified(const Printer *printer, const Expr *expr) {
    for (const Expr *inner = expr; inner;
         inner = expr->kind == EXPR_OPERATION ? deciding_operand(printer, expr) : NULL)
        expr = inner;
    return expr;
}

/* `and` and `or` are shown whole, since an operand that they pass over may have no value. */
static bool is_leaf(const Expr *expr) {
    return expr->kind != EXPR_OPERATION || expr->index <= OP_AND || expr->index == OP_ONE_OF ||
           expr->index == OP_WEIGHTED;
}

static void write_leaf(const Printer *printer, const Expr *expr, Binding loosest) {
    Text value = {0};
    if ((printer->in_names && expr->kind != EXPR_CONSTANT) || value_of(printer, expr).type == VALUE_LIVE)
        text_add_bytes(&value, printer->formula->node->text + expr->begin, expr->end - expr->begin);
    else
        value_write_for(value_of(printer, expr), &expr->domain, &value);
    bool is_list = expr->kind == EXPR_OPERATION && expr->index > OP_AND;
    bool needs_brackets = loosest > BIND_SUM && !is_list && strpbrk(text_string(&value), "+-/ ");
    text_printf(printer->out, needs_brackets ? "(%s)" : "%s", text_string(&value));
    text_free(&value);
}

static void write_expr(const Printer *printer, const Expr *expr, Binding loosest) {
    expr = simplified(printer, expr);
    if (is_leaf(expr)) {
        write_leaf(printer, expr, loosest);
        return;
    }
    const OperationInfo *info = &OPERATIONS[expr->index];
    Text *out = printer->out;
    if (info->binding < loosest) text_add_char(out, '(');
    if (info->binding == BIND_CALL) {
        for (int i = 0; i < info->operand_count; i++) {
            text_printf(out, "%s%s", i ? ", " : info->name, i ? "" : "(");
            write_expr(printer, expr->operands[i], BIND_OR);
        }
        text_add_char(out, ')');
    } else if (info->operand_count == 1) {
        text_add(out, expr->index == OP_NOT ? "not " : info->name);
        write_expr(printer, expr->operands[0], BIND_SIGN);
    } else {
        write_expr(printer, expr->operands[0], info->binding);
        text_printf(out, " %s ", expr->index == OP_MULTIPLY ? "x" : info->name);
        write_expr(printer, expr->operands[1], info->binding + 1);
    }
    if (info->binding < loosest) text_add_char(out, ')');
}

static void write_range(Range range, const Domain *domain, Text *out) {
    bool is_chance = domain->kind == KIND_CHANCE;
    if (is_chance) range = (Range){100 * fmin(fmax(range.least, 0), 1), 100 * fmin(fmax(range.most, 0), 1)};
    const char *unit = is_chance ? "%" : "";
    text_printf(out, "%.6g%s", range.least + 0.0, unit);
    if (range.most > range.least) text_printf(out, " to %.6g%s", range.most + 0.0, unit);
}

typedef struct {
    Range values, means;
} Reach;

static Range joined(Range a, Range b) { return (Range){fmin(a.least, b.least), fmax(a.most, b.most)}; }

static Reach reach_of(Evaluator *evaluator, Value value) {
    Reach reach = {live_range(value)};
    Value mean;
    evaluator->live_work = 0;
    const Spread *spread =
        value.type == VALUE_LIVE && !value_reads_fight(value) ? live_spread(evaluator, value) : NULL;
    if (spread)
        reach.values = (Range){number_to_double(spread->points[0].value),
                               number_to_double(spread->points[spread->count - 1].value)};
    evaluator->live_work = 0;
    reach.means =
        value_is_random(value) && live_mean(evaluator, value, &mean) ? live_range(mean) : reach.values;
    return reach;
}

/* A formula that names a live value twice reaches less far than its parts suggest, so where there are few
 * cases each is tried. */
static Reach closest_reach(Evaluator *evaluator, Value value) {
    enum { MOST_CASES_TRIED = 1024, MOST_ROLLED_CASES_TRIED = 64 };
    Inputs inputs;
    size_t most = value_is_random(value) ? MOST_ROLLED_CASES_TRIED : MOST_CASES_TRIED;
    evaluator->live_work = 0;
    if (!value_reads_fight(value) || !live_find_inputs(evaluator, &value, 1, most, &inputs))
        return reach_of(evaluator, value);
    Reach whole = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (size_t i = 0; i < inputs.combinations; i++) {
        Value one;
        evaluator->live_work = 0;
        if (!live_at(evaluator, &inputs, i, value, &one)) return reach_of(evaluator, value);
        Reach reach = reach_of(evaluator, one);
        whole = (Reach){joined(whole.values, reach.values), joined(whole.means, reach.means)};
    }
    return whole;
}

void working_write_spread(Evaluator *evaluator, Value value, const Domain *domain, Text *out) {
    Reach reach = closest_reach(evaluator, value);
    write_range(reach.values, domain, out);
    bool mean_says_more = reach.means.least > reach.values.least || reach.means.most < reach.values.most;
    if (!mean_says_more || domain->kind == KIND_CHANCE) return;
    text_add(out, ", mean ");
    write_range(reach.means, domain, out);
}

void working_write_value(Evaluator *evaluator, Value value, const Domain *domain, Text *out) {
    if (value.type != VALUE_LIVE)
        value_write_for(value, domain, out);
    else if (value_gives(value) == VALUE_NUMBER)
        working_write_spread(evaluator, value, domain, out);
    else
        text_add(out, "varies");
}

bool working_write(Evaluator *evaluator, Actor *self, const Formula *formula, const char *label,
                   bool shows_plain, Text *out) {
    Value value;
    evaluator->live_work = 0;
    if (!formula || !evaluate_formula(evaluator, self, formula, &value)) return false;
    Printer printer = {evaluator, self, formula, false, out};
    bool is_nothing = value.type == VALUE_NUMBER && number_is_zero(value.number);
    const Expr *root = formula->root && !is_nothing ? simplified(&printer, formula->root) : NULL;
    bool has_working = root && !is_leaf(root);
    if (!has_working && !shows_plain && value.type != VALUE_LIVE) return true;
    size_t start = out->length;
    text_printf(out, "%s ", label);
    working_write_value(evaluator, value, &formula->domain, out);
    Text in_numbers = {0}, in_names = {0};
    if (root) {
        write_expr(&(Printer){evaluator, self, formula, false, &in_numbers}, root, BIND_OR);
        write_expr(&(Printer){evaluator, self, formula, true, &in_names}, root, BIND_OR);
    }
    if (has_working) text_printf(out, " = %s", text_string(&in_numbers));
    bool names_add_nothing =
        has_working && value.type == VALUE_LIVE && strcmp(in_numbers.data, in_names.data) == 0;
    const char *name = label + strspn(label, " ");
    bool is_own_name = root && root->end - root->begin == strlen(name) &&
                       strncmp(formula->node->text + root->begin, name, strlen(name)) == 0;
    if (root && root->kind != EXPR_CONSTANT && !is_own_name && !names_add_nothing) {
        size_t width = out->length - start;
        text_printf(out, "%*s  from ", width < NAMES_COLUMN ? (int)(NAMES_COLUMN - width) : 0, "");
        text_add(out, in_names.data);
    }
    text_free(&in_numbers);
    text_free(&in_names);
    text_add_char(out, '\n');
    return true;
}
