/* Picks values of an axis by name, as a target's `where` does. */
#include "base/names.h"
#include "config/dice.h"
#include "model/load/range.h"
#include "model/model.h"

#include <math.h>

enum { MOST_VALUES_SHOWN = 30 };

static bool number_at(const Axis *axis, size_t index, double *number) {
    NumberLiteral literal;
    if (!axis->numbers && (!axis->texts || number_parse(axis->texts[index], &literal) != NUMBER_OK))
        return false;
    *number = axis->numbers ? axis->numbers[index] : number_to_double(literal.value);
    return true;
}

static bool select_range(Arena *arena, const Axis *axis, const Node *node, bool *chosen, Error *error) {
    Range range;
    if (!range_parse(arena, node, &range, error)) return false;
    double first = number_to_double(range.first), last = number_to_double(range.last), number = 0;
    bool has_any = false;
    for (size_t i = 0; i < axis->count; i++) {
        if (!number_at(axis, i, &number) || number < fmin(first, last) || number > fmax(first, last))
            continue;
        double steps = (number - first) / number_to_double(range.step);
        if (!range.has_step || fabs(steps - round(steps)) < 1e-9) chosen[i] = has_any = true;
    }
    return has_any || place_error(error, node->place, "no cell matches: no value of %s lies in %s",
                                  axis->path, node->text);
}

/* As the axis would spell it. */
static const char *respell(Arena *arena, const Node *node) {
    Value value;
    Error ignored;
    int truth = switch_from_text(node->text);
    if (truth >= 0) return truth ? "true" : "false";
    if (!formula_constant(arena, "", (Domain){KIND_DICE}, node, &value, &ignored)) return node->text;
    if (value.type == VALUE_NUMBER)
        return arena_printf(arena, "%s", number_exact(number_to_double(value.number)).text);
    Text text = {0};
    value_write(value, &text);
    const char *spelling = arena_text(arena, text.data, text.length);
    text_free(&text);
    return spelling;
}

static bool fail_absent(Arena *arena, const Axis *axis, const Node *node, Error *error) {
    const char *near = axis->texts ? name_nearest(node->text, axis->texts, axis->count) : NULL;
    Text values = {0};
    for (size_t i = 0; i < axis->count && i < MOST_VALUES_SHOWN; i++) {
        if (i) text_add(&values, ", ");
        axis_describe_value(axis, i, &values);
    }
    const char *advice = near ? arena_printf(arena, "did you mean '%s'?", near)
                              : arena_printf(arena, "it has %.900s%s", values.data,
                                             axis->count > MOST_VALUES_SHOWN ? ", ..." : "");
    text_free(&values);
    return place_error(error, node->place, "no cell matches: %s is never '%s'; %s", axis->path, node->text,
                       advice);
}

static bool select_one(Arena *arena, const Axis *axis, const Node *node, bool *chosen, Error *error) {
    if (node->kind != NODE_SCALAR)
        return place_error(error, node->place,
                           "expected a value of %s; name a squad or rotation as the results show it",
                           axis->path);
    int as_typed = axis->texts ? name_find(node->text, axis->texts, axis->count) : -1;
    if (as_typed >= 0) return chosen[as_typed] = true;
    if (range_is_written(node)) return select_range(arena, axis, node, chosen, error);
    const char *spelling = respell(arena, node);
    NumberLiteral literal;
    bool is_all = name_equal(node->text, "all"), is_number = number_parse(spelling, &literal) == NUMBER_OK,
         has_any = false;
    for (size_t i = 0; i < axis->count; i++) {
        double number = 0;
        bool is_equal = is_number ? number_at(axis, i, &number) &&
                                        fabs(number - number_to_double(literal.value)) <= 1e-15 * fabs(number)
                                  : axis->texts && name_equal(spelling, axis->texts[i]);
        if (is_all || is_equal) chosen[i] = has_any = true;
    }
    return has_any || fail_absent(arena, axis, node, error);
}

bool scenario_select_values(const Scenario *scenario, size_t axis, const Node *values, bool *chosen,
                            Error *error) {
    bool is_list = values->kind == NODE_LIST;
    if (is_list && values->count == 0)
        return place_error(error, values->place, "no cell matches an empty list");
    Arena arena = {0};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < (is_list ? values->count : 1); i++)
        is_sound = select_one(&arena, &scenario->sweep.axes[axis], is_list ? values->items[i] : values,
                              chosen, error);
    arena_free(&arena);
    return is_sound;
}
