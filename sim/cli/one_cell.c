#include "cli/one_cell.h"

enum { MOST_VALUES_LISTED = 8 };

static void list_values(const Axis *axis, Text *out) {
    text_printf(out, "\n  %s: ", axis->path);
    for (size_t i = 0; i < axis->count; i++) {
        if (i == MOST_VALUES_LISTED - 1 && axis->count > MOST_VALUES_LISTED) {
            text_add(out, ", ...");
            i = axis->count - 1;
        }
        if (i > 0) text_add(out, ", ");
        axis_describe_value(axis, i, out);
    }
}

static bool refuse_sweep(const Arguments *arguments, const Sweep *sweep, Error *error) {
    Text example = {0}, axes = {0}, change = {0};
    for (int i = 1; i < arguments->argc; i++) {
        text_add_char(&example, ' ');
        text_add_shell_word(&example, arguments->argv[i]);
    }
    for (const Axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->count == 1) continue;
        list_values(axis, &axes);
        text_clear(&change);
        text_printf(&change, "%s=", axis->path);
        axis_describe_value(axis, 0, &change);
        text_add(&example, " --set ");
        text_add_shell_word(&example, change.data);
    }
    error_input(error,
                "%s sweeps %s cells, and %s takes one. Choose a value of each axis with --set, as in\n"
                "  killtime%s\nThe axes are%s",
                arguments->operands[0], number_grouped(sweep->cell_count).text, arguments->command->name,
                text_string(&example), text_string(&axes));
    text_free(&example);
    text_free(&axes);
    text_free(&change);
    return false;
}

bool one_cell_open(const Arguments *arguments, OneCell *one, Error *error) {
    *one = (OneCell){inputs_load_scenario(arguments, arguments->operands[0], error)};
    if (!one->scenario) return false;
    if (one->scenario->sweep.cell_count > 1) return refuse_sweep(arguments, &one->scenario->sweep, error);
    one->compiler = cell_compiler_create(one->scenario);
    return cell_compile(one->compiler, 0, arguments->arena, &one->cell, error);
}

void one_cell_close(OneCell *one) {
    if (one->compiler) cell_compiler_free(one->compiler);
    if (one->scenario) scenario_free(one->scenario);
}
