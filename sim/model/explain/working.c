#include "model/explain/working.h"

#include "model/formula/operations.h"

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
    evaluate_part(printer->evaluator, printer->self, printer->formula, expr, &value);
    return value;
}

static bool is_zero(const Printer *printer, const Expr *expr) {
    Value value = value_of(printer, expr);
    return value.type == VALUE_NUMBER && number_is_zero(value.number);
}

static bool leaves_as_is(const Printer *printer, const Expr *whole, const Expr *part) {
    Value before = value_of(printer, part);
    return before.type == VALUE_NUMBER && number_compare(before.number, value_of(printer, whole).number) == 0;
}

/* The operand that alone gives the operation's value, or NULL. */
static const Expr *deciding_operand(const Printer *printer, const Expr *expr) {
    const Expr *const *operands = expr->operands;
    bool is_true = false;
    switch ((Operation)expr->index) {
    case OP_IF:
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
static bool is_leaf(const Expr *expr) { return expr->kind != EXPR_OPERATION || expr->index <= OP_AND; }

static void write_leaf(const Printer *printer, const Expr *expr, Binding loosest) {
    Text value = {0};
    if (printer->in_names && expr->kind != EXPR_CONSTANT)
        text_add_bytes(&value, printer->formula->node->text + expr->begin, expr->end - expr->begin);
    else
        value_write_for(value_of(printer, expr), &expr->domain, &value);
    bool needs_brackets = loosest > BIND_SUM && strpbrk(text_string(&value), "+-/ ");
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

bool working_write(Evaluator *evaluator, Actor *self, const Formula *formula, const char *label,
                   bool shows_plain, Text *out) {
    Value value;
    if (!formula || !evaluate_formula(evaluator, self, formula, &value)) return false;
    Printer printer = {evaluator, self, formula, false, out};
    bool is_nothing = value.type == VALUE_NUMBER && number_is_zero(value.number);
    const Expr *root = formula->root && !is_nothing ? simplified(&printer, formula->root) : NULL;
    bool has_working = root && !is_leaf(root);
    if (!has_working && !shows_plain) return true;
    size_t start = out->length;
    text_printf(out, "%s ", label);
    value_write_for(value, &formula->domain, out);
    if (has_working) {
        text_add(out, " = ");
        write_expr(&printer, root, BIND_OR);
    }
    const char *name = label + strspn(label, " ");
    bool is_own_name = root && root->end - root->begin == strlen(name) &&
                       strncmp(formula->node->text + root->begin, name, strlen(name)) == 0;
    if (root && root->kind != EXPR_CONSTANT && !is_own_name) {
        size_t width = out->length - start;
        text_printf(out, "%*s  from ", width < NAMES_COLUMN ? (int)(NAMES_COLUMN - width) : 0, "");
        printer.in_names = true;
        write_expr(&printer, root, BIND_OR);
    }
    text_add_char(out, '\n');
    return true;
}
