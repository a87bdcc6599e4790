#include "config/number.h"
#include "config/support_reading.h"

TestSuite(number, .timeout = 300);

static Number parsed(const char *text) {
    NumberLiteral literal;
    cr_assert_eq(number_parse(text, &literal), NUMBER_OK, "%s", text);
    return literal.value;
}

static void assert_ratio(Number value, int64_t num, int64_t den) {
    cr_assert(value.num == num && value.den == den, "%s, not %lld/%lld", number_to_text(value).text,
              (long long)num, (long long)den);
}

Test(number, arithmetic_is_exact) {
    assert_ratio(number_multiply(parsed("300"), number_divide(parsed("6"), parsed("1800"))), 1, 1);
    assert_ratio(number_multiply(parsed("15"), parsed("0.85")), 51, 4);
    assert_ratio(number_add(parsed("0.1"), parsed("0.2")), 3, 10);
    assert_ratio(number_subtract(number_from_ratio(1, 3), number_from_ratio(1, 2)), -1, 6);
    assert_ratio(number_divide(parsed("1"), parsed("-4")), -1, 4);
    assert_ratio(number_abs(parsed("-2.5")), 5, 2);
    assert_ratio(number_pow(parsed("1.5"), parsed("3")), 27, 8);
    assert_ratio(number_pow(parsed("-2"), parsed("-3")), -1, 8);
    assert_ratio(number_pow(parsed("2"), parsed("62")), INT64_C(1) << 62, 1);
    assert_ratio(number_pow(parsed("-1"), parsed("1e18")), 1, 1);
    assert_ratio(number_pow(parsed("49"), parsed("0.5")), 7, 1);
    assert_ratio(number_multiply(number_from_ratio(INT64_MAX, 3), number_from_ratio(3, INT64_MAX)), 1, 1);
}

Test(number, rounds_down_up_and_half_up) {
    static const struct {
        const char *text;
        int floor, ceil, round;
    } CASES[] = {{"2.5", 2, 3, 3},  {"-2.5", -3, -2, -2}, {"-2.51", -3, -2, -3},
                 {"2.49", 2, 3, 2}, {"-4", -4, -4, -4},   {"-0.2", -1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Number exact = parsed(CASES[i].text), both[] = {exact, number_from_double(number_to_double(exact))};
        for (size_t j = 0; j < COUNT_OF(both); j++) {
            assert_ratio(number_floor(both[j]), CASES[i].floor, 1);
            assert_ratio(number_ceil(both[j]), CASES[i].ceil, 1);
            assert_ratio(number_round(both[j]), CASES[i].round, 1);
        }
    }
    assert_ratio(number_round(number_from_double(0.49999999999999994)), 0, 1);
}

Test(number, goes_on_in_doubles_past_64_bits) {
    Number large = number_multiply(parsed("4e18"), parsed("4")),
           power = number_pow(parsed("1.07"), parsed("50"));
    int64_t whole = 0;
    cr_assert(!number_is_exact(large) && number_to_double(large) == 1.6e19);
    cr_assert(number_is_whole(large) && !number_to_int(large, &whole));
    cr_assert(number_to_int(number_divide(large, parsed("8")), &whole) &&
              whole == INT64_C(2000000000000000000));
    cr_assert(!number_is_exact(power) && !number_is_whole(power));
    cr_assert_float_eq(number_to_double(power), 29.457025063071, 1e-9);
    cr_assert_eq(number_to_double(number_pow(parsed("2"), parsed("64"))), 0x1p64);
    cr_assert_eq(number_to_double(number_negate(number_from_int(INT64_MIN))), 0x1p63);
}

Test(number, what_has_no_value_is_not_finite) {
    cr_assert(!number_is_finite(number_divide(parsed("1"), parsed("0"))));
    cr_assert(!number_is_finite(number_pow(parsed("0"), parsed("-1"))));
    cr_assert(!number_is_finite(number_pow(parsed("-1"), parsed("0.5"))));
    cr_assert(!number_is_finite(number_pow(parsed("10"), parsed("1e18"))));
}

Test(number, compares_fractions_that_doubles_cannot_tell_apart) {
    Number less = number_from_ratio(INT64_MAX - 2, INT64_MAX - 1),
           more = number_from_ratio(INT64_MAX - 1, INT64_MAX);
    cr_assert(number_compare(less, more) == -1 && number_compare(more, less) == 1);
    cr_assert_eq(number_compare(parsed("50%"), number_from_double(0.5)), 0);
}

static const char *parse_to_text(const char *text) {
    static const char *const MISTAKES[] = {
        [NUMBER_NONE] = "none",         [NUMBER_OUT_OF_RANGE] = "range", [NUMBER_DECIMAL_COMMA] = "comma",
        [NUMBER_BAD_GROUPS] = "groups", [NUMBER_SPAN] = "span",          [NUMBER_DATE] = "date"};
    NumberLiteral literal;
    NumberStatus status = number_parse(text, &literal);
    if (status != NUMBER_OK) return MISTAKES[status];
    return test_printf("%s%s", number_to_text(literal.value).text, literal.is_percent ? " from %" : "");
}

Test(number, takes_every_ordinary_spelling) {
    assert_trees(
        parse_to_text,
        READINGS({"12", "12"}, {" +2 ", "2"}, {"-3", "-3"}, {"\u22123", "-3"}, {"010", "10"},
                 {"0.850", "0.85"}, {".5", "0.5"}, {"5.", "5"}, {"-0.05", "-0.05"}, {"2e4", "20000"},
                 {"2.00E+04", "20000"}, {"25e-3", "0.025"}, {"1_000_000", "1000000"}, {"20,000", "20000"},
                 {"1,234,567.5", "1234567.5"}, {"20 000", "20000"}, {"1'500", "1500"}, {"75%", "0.75 from %"},
                 {"75 %", "0.75 from %"}, {"0.1\u00a0%", "0.001 from %"}, {"0e999999", "0"},
                 {"9223372036854775807", "9223372036854775807"}, {"0.50000000000000000000000", "0.5"},
                 {"0.333333333333333314829616", "0.3333333333333333"}));
}

Test(number, tells_mistakes_from_names_and_formulas) {
    assert_trees(parse_to_text,
                 READINGS({"9223372036854775808", "range"}, {"1e400", "range"}, {"1e-400", "range"},
                          {"1e99999999999", "range"}, {repeated("1", 500), "range"}, {"0,5", "comma"},
                          {"0,750", "comma"}, {"12,5 %", "comma"}, {"1.234,5", "comma"},
                          {"1.000.000", "groups"}, {"1,2,3", "groups"}, {"100 200", "groups"},
                          {"1, 2", "groups"}, {"2024-01-02", "date"}, {"3/4/2024", "date"},
                          {"04.03.24", "date"}, {"2-Jan", "date"}, {"Mar-04", "date"},
                          {"March 4, 2024", "date"}, {"2024-01-02T10:00:00", "date"}, {"1:30", "date"},
                          {"", "none"}, {"-", "none"}, {".", "none"}, {"%", "none"}, {"2d6", "none"},
                          {"1/300", "none"}, {"10-2", "none"}, {"5-10", "span"}, {"1\u20136", "span"},
                          {"50-100%", "span"}, {"5 - 10", "none"}, {"1-25%", "none"}, {"100/10/10", "none"},
                          {"1..20", "none"}, {"may", "none"}, {"marine 2", "none"}, {"2024 - 1 - 2", "none"},
                          {"1__0", "none"}, {"0x10", "none"}, {"nan", "none"}, {"2e", "none"}));
}

Test(number, a_literal_in_a_formula_stops_where_it_should) {
    static const struct {
        const char *text;
        size_t length;
        double value;
    } CASES[] = {
        {"1,000)", 1, 1}, {"0..3", 1, 0}, {"75 % + 1", 4, 0.75}, {"2e4*x", 3, 2e4}, {"3 else", 1, 3}};
    NumberLiteral literal;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_eq(number_scan(CASES[i].text, &literal), NUMBER_OK);
        cr_assert(literal.length == CASES[i].length && number_to_double(literal.value) == CASES[i].value,
                  "%s", CASES[i].text);
    }
    cr_assert_eq(number_scan("-1", &literal), NUMBER_NONE);
}

Test(number, text_is_a_fraction_where_decimals_never_end) {
    cr_assert_str_eq(number_to_text(number_from_ratio(-1, 300)).text, "-1/300");
    cr_assert_str_eq(number_to_text(number_from_ratio(1, 1024)).text, "0.0009765625");
}
