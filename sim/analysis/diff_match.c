#include "analysis/diff_match.h"

#include "analysis/input_list.h"
#include "base/names.h"
#include "config/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An axis's value, whichever way it was written: 50% is 0.5, and Heavy is heavy. */
typedef struct {
    double number;
    const char *name; /* NULL for a number */
    size_t index;
} Key;

static Key key_of_text(Arena *arena, const char *text, size_t index) {
    NumberLiteral literal;
    if (number_parse(text, &literal) == NUMBER_OK) return (Key){number_to_double(literal.value), NULL, index};
    return (Key){0, name_canonical(arena, text), index};
}

static Key key_of(Arena *arena, const Axis *axis, size_t index) {
    return axis->numbers ? (Key){axis->numbers[index], NULL, index}
                         : key_of_text(arena, axis->texts[index], index);
}

static int compare_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    if (a->name && b->name) return strcmp(a->name, b->name);
    if (a->name || b->name) return a->name ? 1 : -1;
    return (a->number > b->number) - (a->number < b->number);
}

static void match_values(Arena *arena, const Axis *before, const Axis *after, int64_t *of_before,
                         int64_t *of_after) {
    Key *keys = memory_zeroed(before->count, sizeof *keys);
    for (size_t i = 0; i < before->count; i++) keys[i] = key_of(arena, before, i);
    qsort(keys, before->count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < after->count; i++) {
        Key wanted = key_of(arena, after, i);
        const Key *found = bsearch(&wanted, keys, before->count, sizeof *keys, compare_keys);
        if (!found || of_before[found->index] != NO_MATCH) continue;
        of_before[found->index] = (int64_t)i;
        of_after[i] = (int64_t)found->index;
    }
    free(keys);
}

/* An axis that the other run lacks matches at the value that the other ran with, or at its only value. */
static void match_lone_axis(Arena *arena, const Axis *axis, const Input *fixed, AxisMatch *match) {
    if (axis->count == 1) match->values[0] = 0;
    if (axis->count == 1 || !fixed) return;
    Key wanted = key_of_text(arena, fixed->value, 0);
    for (size_t i = 0; i < axis->count; i++) {
        Key key = key_of(arena, axis, i);
        if (compare_keys(&key, &wanted) != 0) continue;
        match->values[i] = 0;
        match->lone_value = i;
        return;
    }
}

static void match_axes(Diff *diff, const InputList inputs[2]) {
    for (int run = BEFORE; run <= AFTER; run++) {
        const Sweep *sweep = &diff->headers[run]->sweep;
        for (size_t index = 0; index < sweep->axis_count; index++) {
            const Axis *axis = &sweep->axes[index];
            AxisMatch *match = &diff->axes[run][index];
            match->other_axis = sweep_find_axis(&diff->headers[!run]->sweep, axis->path);
            match->values = arena_alloc(&diff->arena, axis->count, sizeof *match->values);
            for (size_t i = 0; i < axis->count; i++) match->values[i] = NO_MATCH;
            if (match->other_axis < 0)
                match_lone_axis(&diff->arena, axis, input_list_find(&inputs[!run], axis->path), match);
            else if (run == AFTER)
                match_values(&diff->arena, &diff->headers[BEFORE]->sweep.axes[match->other_axis], axis,
                             diff->axes[BEFORE][match->other_axis].values, match->values);
        }
    }
}

static uint64_t count_shared(const Diff *diff) {
    uint64_t shared = 1;
    for (int run = BEFORE; run <= AFTER; run++)
        for (size_t axis = 0; axis < diff->headers[run]->sweep.axis_count; axis++) {
            const AxisMatch *match = &diff->axes[run][axis];
            uint64_t matched = 0;
            for (size_t i = 0; i < diff->headers[run]->sweep.axes[axis].count; i++)
                matched += match->values[i] != NO_MATCH;
            if (run == AFTER || match->other_axis < 0) shared *= matched;
        }
    return shared;
}

static void list_changed_inputs(Diff *diff, const InputList inputs[2]) {
    diff->inputs =
        arena_alloc(&diff->arena, inputs[BEFORE].count + inputs[AFTER].count, sizeof *diff->inputs);
    for (size_t old = 0, new = 0; old < inputs[BEFORE].count || new < inputs[AFTER].count;) {
        int order = old == inputs[BEFORE].count ? 1
                    : new == inputs[AFTER].count
                        ? -1
                        : strcmp(inputs[BEFORE].items[old].path, inputs[AFTER].items[new].path);
        Input before = {.is_inherited = true}, after = before;
        if (order <= 0) before = inputs[BEFORE].items[old++];
        if (order >= 0) after = inputs[AFTER].items[new ++];
        if (before.is_inherited && after.is_inherited) continue;
        if (before.value && after.value && strcmp(before.value, after.value) == 0) continue;
        diff->inputs[diff->input_count++] =
            (InputChange){before.path ? before.path : after.path, before.value, after.value};
    }
}

void diff_match(Diff *diff) {
    InputList inputs[2] = {0};
    diff->knows_inputs = true;
    for (int run = BEFORE; run <= AFTER; run++)
        diff->knows_inputs &= input_list_read(diff->headers[run], &diff->arena, &inputs[run]);
    if (diff->knows_inputs) list_changed_inputs(diff, inputs);
    match_axes(diff, inputs);
    diff->shared = count_shared(diff);
    free(inputs[BEFORE].items);
    free(inputs[AFTER].items);
}

int64_t diff_earlier_cell(const Diff *diff, uint64_t cell) {
    const Sweep *before = &diff->headers[BEFORE]->sweep, *after = &diff->headers[AFTER]->sweep;
    size_t position[MAX_AXES], earlier[MAX_AXES] = {0};
    sweep_position(after, cell, position);
    for (size_t axis = 0; axis < after->axis_count; axis++) {
        const AxisMatch *match = &diff->axes[AFTER][axis];
        if (match->values[position[axis]] == NO_MATCH) return NO_MATCH;
        if (match->other_axis >= 0) earlier[match->other_axis] = (size_t)match->values[position[axis]];
    }
    for (size_t axis = 0; axis < before->axis_count; axis++)
        if (diff->axes[BEFORE][axis].other_axis < 0) earlier[axis] = diff->axes[BEFORE][axis].lone_value;
    return (int64_t)sweep_cell(before, earlier);
}
