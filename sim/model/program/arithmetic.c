/* Whole-number arithmetic, with the range of each result. What the ranges decide is not written. */
#include "model/program/assembler.h"

#include "scalar.h"

static Span checked(Assembler *code, WideAmount least, WideAmount most) {
    if (least >= -MOST_MAGNITUDE && most <= MOST_MAGNITUDE) return (Span){(kt_amount)least, (kt_amount)most};
    code->has_overflowed = true;
    return (Span){0, 0};
}

static WideAmount floor_divided(WideAmount a, WideAmount by) { return a / by - (a % by < 0); }

static Span span_of_corners(Assembler *code, Opcode opcode, Span a, Span b) {
    WideAmount least = 0, most = 0;
    for (int corner = 0; corner < 4; corner++) {
        WideAmount x = corner & 1 ? a.most : a.least, y = corner & 2 ? b.most : b.least;
        WideAmount value = opcode == DO_MULTIPLY ? x * y : floor_divided(x, y < 1 ? 1 : y);
        if (corner == 0 || value < least) least = value;
        if (corner == 0 || value > most) most = value;
    }
    return checked(code, least, most);
}

static Span span_of_both(Span a, Span b) {
    return (Span){lane_min(a.least, b.least), lane_max(a.most, b.most)};
}

static Span span_of_result(Assembler *code, Opcode opcode, Span a, Span b) {
    bool are_apart = a.most < b.least || b.most < a.least, are_fixed = a.least == a.most && b.least == b.most;
    switch (opcode) {
    case DO_ADD: return checked(code, a.least + b.least, a.most + b.most);
    case DO_SUBTRACT: return checked(code, a.least - b.most, a.most - b.least);
    case DO_MIN: return (Span){lane_min(a.least, b.least), lane_min(a.most, b.most)};
    case DO_MAX: return (Span){lane_max(a.least, b.least), lane_max(a.most, b.most)};
    case DO_LESS: return (Span){a.least < b.most ? -1 : 0, a.most < b.least ? -1 : 0};
    case DO_EQUAL: return (Span){are_apart ? 0 : -1, are_fixed && !are_apart ? -1 : 0};
    case DO_AND:
    case DO_AND_NOT: return span_of_both(a, (Span){0, 0}); /* b is a truth */
    case DO_OR: return span_of_truth();
    default: return span_of_corners(code, opcode, a, b);
    }
}

/* The input that is the result as it stands, or NOWHERE. */
static Operand unchanged_input(const Assembler *code, Opcode opcode, Operand a, Operand b) {
    Span first = code_span(code, a), second = code_span(code, b);
    switch (opcode) {
    case DO_ADD: return code_is(code, b, 0) ? a : code_is(code, a, 0) ? b : NOWHERE;
    case DO_SUBTRACT: return code_is(code, b, 0) ? a : NOWHERE;
    case DO_MULTIPLY: return code_is(code, b, 1) ? a : code_is(code, a, 1) ? b : NOWHERE;
    case DO_DIVIDE: return second.most <= 1 ? a : NOWHERE;
    case DO_MIN: return first.most <= second.least ? a : second.most <= first.least ? b : NOWHERE;
    case DO_MAX: return first.least >= second.most ? a : second.least >= first.most ? b : NOWHERE;
    case DO_AND:
        return code_is(code, b, -1) || a == b ? a : code_is(code, a, -1) || code_is(code, b, 0) ? b : NOWHERE;
    case DO_OR:
        return code_is(code, b, 0) || code_is(code, a, -1)   ? a
               : code_is(code, a, 0) || code_is(code, b, -1) ? b
                                                             : NOWHERE;
    case DO_AND_NOT: return code_is(code, b, 0) ? a : code_is(code, b, -1) ? OPERAND_ZERO : NOWHERE;
    default: return NOWHERE;
    }
}

static Operand write_result(Assembler *code, Opcode opcode, Span span, const Operand *inputs, size_t count,
                            const void *detail) {
    if (span.least == span.most) return code_constant(code, span.least);
    Operand operands[4] = {code_temporary(code, span)};
    for (size_t i = 0; i < count; i++) operands[1 + i] = inputs[i];
    code_write(code, opcode, operands, 1 + count, detail);
    return operands[0];
}

/* The line that gave this temporary, through any copies, if only a little arithmetic has come since. */
static const Line *recent_line_of(const Assembler *code, Operand operand) {
    enum { MOST_LINES_BACK = 3 };
    const Draft *draft = code->draft;
    for (size_t back = 1; back <= MOST_LINES_BACK && back <= draft->line_count; back++) {
        const Line *line = &draft->lines[draft->line_count - back];
        const Operand *operands = draft->operands + line->first_operand;
        if ((int)line->instruction.opcode >= ARITHMETIC_COUNT || operand < FIRST_TEMPORARY) return NULL;
        if (operands[0] != operand) continue;
        if (line->instruction.opcode != DO_COPY) return line;
        operand = operands[1];
    }
    return NULL;
}

/* The opposite of a truth, straight from what the truth was made of; or NOWHERE. */
static Operand opposite_of(Assembler *code, Operand truth) {
    const Line *line = recent_line_of(code, truth);
    if (!line || line->instruction.operand_count != 3) return NOWHERE;
    Operand a = code->draft->operands[line->first_operand + 1],
            b = code->draft->operands[line->first_operand + 2];
    if (line->instruction.opcode == DO_AND_NOT && a == OPERAND_TRUE) return code_snapshot(code, b);
    if (line->instruction.opcode != DO_LESS || operand_is_constant(a) == operand_is_constant(b))
        return NOWHERE;
    Operand inputs[2] = {b, a};
    Operand *bound = &inputs[operand_is_constant(a)];
    *bound = code_constant(code, code_span(code, *bound).least + (operand_is_constant(a) ? 1 : -1));
    return write_result(code, DO_LESS, span_of_truth(), inputs, 2, NULL);
}

Operand code_calculate(Assembler *code, Opcode opcode, Operand a, Operand b) {
    Operand same = unchanged_input(code, opcode, a, b);
    if (same != NOWHERE) return same;
    Span second = code_span(code, b), span = span_of_result(code, opcode, code_span(code, a), second);
    bool negates = a == OPERAND_TRUE && (opcode == DO_AND_NOT || opcode == DO_LESS) && second.least == -1 &&
                   second.most == 0;
    Operand opposite = negates ? opposite_of(code, b) : NOWHERE;
    if (opposite != NOWHERE) return opposite;
    return write_result(code, opcode, span, (Operand[]){a, b}, 2, NULL);
}

Operand code_select(Assembler *code, Operand truth, Operand a, Operand b) {
    if (code_is(code, truth, -1) || a == b) return a;
    if (code_is(code, truth, 0)) return b;
    if (code_is(code, b, 0)) return code_and(code, a, truth);
    if (code_is(code, a, 0)) return code_calculate(code, DO_AND_NOT, b, truth);
    Span span = span_of_both(code_span(code, a), code_span(code, b));
    return write_result(code, DO_SELECT, span, (Operand[]){truth, a, b}, 3, NULL);
}

Operand code_not(Assembler *code, Operand truth) {
    return code_calculate(code, DO_AND_NOT, OPERAND_TRUE, truth);
}

Operand code_offset(Assembler *code, Operand a, kt_amount by) {
    return code_calculate(code, DO_ADD, a, code_constant(code, checked(code, by, by).least));
}

Operand code_clamp(Assembler *code, Operand a, Span span) {
    Operand raised = code_calculate(code, DO_MAX, a, code_constant(code, span.least));
    return code_calculate(code, DO_MIN, raised, code_constant(code, span.most));
}

Operand code_look_up(Assembler *code, Operand index, const kt_amount *values, size_t count) {
    Span reach = code_span(code, index), span = {values[0], values[0]};
    if (reach.least == reach.most)
        return code_constant(code, values[lane_max(lane_min(reach.least, (kt_amount)count - 1), 0)]);
    bool is_straight = reach.least >= 0 && reach.most < (kt_amount)count;
    for (size_t i = 1; i < count; i++) {
        span = span_of_both(span, (Span){values[i], values[i]});
        is_straight = is_straight && values[i] - values[i - 1] == values[1] - values[0];
    }
    if (is_straight) return code_scale(code, index, values[1] - values[0], values[0], 1);
    const ValueTable *table =
        CODE_KEEP(code, ValueTable, (int32_t)count, arena_copy(code->arena, values, count, sizeof *values));
    return write_result(code, DO_LOOK_UP, span, &index, 1, table);
}

/* SCALE takes only amounts of at least 0, but needs no room for the product. */
static Operand scale_from_zero(Assembler *code, Operand a, kt_amount num, kt_amount bias, kt_amount den) {
    Span from = code_span(code, a);
    Span span = checked(code, ((WideAmount)from.least * num + bias) / den,
                        ((WideAmount)from.most * num + bias) / den);
    if (span.most <= KT_MAX_AMOUNT)
        return write_result(code, DO_SCALE, span, &a, 1, CODE_KEEP(code, Scaling, {num, den}, bias));
    Operand product = code_calculate(code, DO_MULTIPLY, a, code_constant(code, num));
    return code_calculate(code, DO_DIVIDE, code_offset(code, product, bias), code_constant(code, den));
}

Operand code_scale(Assembler *code, Operand a, kt_amount num, kt_amount bias, kt_amount den) {
    Span span = code_span(code, a);
    WideAmount at_least = (WideAmount)span.least * num + bias, at_most = (WideAmount)span.most * num + bias;
    WideAmount whole = floor_divided(at_least, den);
    if (whole == floor_divided(at_most, den)) return code_constant(code, checked(code, whole, whole).least);
    if (num % den == 0) {
        kt_amount factor = checked(code, num / den, num / den).least,
                  offset = (kt_amount)floor_divided(bias, den);
        if (factor == -1) return code_calculate(code, DO_SUBTRACT, code_constant(code, offset), a);
        return code_offset(code, code_calculate(code, DO_MULTIPLY, a, code_constant(code, factor)), offset);
    }
    WideAmount start = bias;
    if (num < 0) {
        a = code_calculate(code, DO_SUBTRACT, code_constant(code, span.most), a);
        start = at_most;
    } else if (span.least < 0) {
        a = code_offset(code, a, -span.least);
        start = at_least;
    }
    whole = floor_divided(start, den);
    Operand scaled = scale_from_zero(code, a, num < 0 ? -num : num, (kt_amount)(start - whole * den), den);
    return code_offset(code, scaled, checked(code, whole, whole).least);
}

Operand code_variable(Assembler *code, Operand first, Span span) {
    Operand variable = code_temporary(code, span);
    CODE_WRITE(code, DO_COPY, NULL, variable, first);
    return variable;
}

Operand code_snapshot(Assembler *code, Operand a) {
    return operand_is_constant(a) ? a : code_variable(code, a, code_span(code, a));
}

void code_set(Assembler *code, Operand target, Operand value) {
    if (!operand_is_constant(target) && target != value) CODE_WRITE(code, DO_SET, NULL, target, value);
}

void code_forget(Assembler *code, Operand target) {
    if (!operand_is_constant(target)) CODE_WRITE(code, DO_FORGET, NULL, target);
}
