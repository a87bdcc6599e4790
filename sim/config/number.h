/* Exact fractions that go on in doubles where one outgrows 64 bits, and numbers as people type them. */
#pragma once

#include "base/text.h"

/* Exact while den > 0, and then in lowest terms. Otherwise it is `real`. All zero is 0. */
typedef struct {
    int64_t num, den;
    double real;
} Number;

Number number_from_int(int64_t value);
Number number_from_ratio(int64_t num, int64_t den); /* not finite if den is 0 */
Number number_from_double(double value);            /* exact if it is whole and at most 2^53 */

/* Division by zero, a root of a negative number and overflow of a double give what is not finite. */
Number number_add(Number a, Number b);
Number number_subtract(Number a, Number b);
Number number_multiply(Number a, Number b);
Number number_divide(Number a, Number b);
Number number_pow(Number base, Number exponent);
Number number_negate(Number a);
Number number_abs(Number a);
Number number_floor(Number a);
Number number_ceil(Number a);
Number number_round(Number a); /* half up: 2.5 is 3, and -2.5 is -2 */

int number_compare(Number a, Number b); /* -1, 0 or 1 */
bool number_is_exact(Number a);
bool number_is_finite(Number a);
bool number_is_zero(Number a);
bool number_is_whole(Number a);
bool number_to_int(Number a, int64_t *value); /* false unless it is whole and fits */
double number_to_double(Number a);

/* `12`, `0.85`, or `1/3` where the decimals are too many. As a formula it reads back the same. */
NumberText number_to_text(Number a);

typedef enum {
    NUMBER_OK,
    NUMBER_NONE, /* not a number: perhaps a name, dice or a formula */
    /* The rest are mistakes, even where the text would also pass as a formula, as 2024-01-02 does. */
    NUMBER_OUT_OF_RANGE,
    NUMBER_DECIMAL_COMMA,
    NUMBER_BAD_GROUPS,
    NUMBER_SPAN,
    NUMBER_DATE
} NumberStatus;

typedef struct {
    Number value;    /* 0.75 for 75% */
    bool is_percent; /* it had a percent sign */
    size_t length;   /* bytes read */
} NumberLiteral;

/* The unsigned literal at the start of `text`, inside a formula: 12, 0.85, .5, 2e4, 1_000_000, 75%, 75 %.
 * It stops before `..`. Try dice_scan first, since 2d6 starts with a number. */
NumberStatus number_scan(const char *text, NumberLiteral *literal);

/* All of `text`, which may also have a sign, spaces around it, and groups of three: +2, 20,000, 20 000. */
NumberStatus number_parse(const char *text, NumberLiteral *literal);

/* The cause and the fix, to follow the quoted text: `'0,5' has a decimal comma; ...`. Not for NUMBER_OK. */
const char *number_problem(NumberStatus status);
