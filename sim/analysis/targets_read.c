/* The `targets` key of a scenario. */
#include "analysis/phrases.h"
#include "analysis/targets.h"
#include "analysis/worth_read.h"
#include "analysis/yardstick_read.h"
#include "base/names.h"
#include "model/formula/formula.h"
#include "model/limit_key.h"
#include "model/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char EXAMPLE[] = "{metric: p50_rounds, min: 4, max: 6}";
static const char AVERAGE_ADVICE[] =
    "`average_over` takes an axis of the sweep, such as `defender`, or a list of them";

typedef struct {
    const Scenario *scenario;
    Targets *targets;
    Target *target;
    const Node *node; /* the target's map */
    Error *error;
} Reading;

static bool check_histogram_is_kept(const Reading *reading, Column column, Place place) {
    unsigned record = metric_record(column);
    if (!record || reading->scenario->record & record || reading->scenario->engine == ENGINE_EXACT)
        return true;
    const char *histogram = record == RECORD_KILL_ROUND   ? "kill_round"
                            : record == RECORD_HIT_DAMAGE ? "hit_damage"
                                                          : "overkill";
    return place_error(reading->error, place,
                       "a target on %s takes its interval from a histogram; add %s to `record`",
                       column_name(column), histogram);
}

static bool read_metric(const Reading *reading) {
    const Node *node = node_get(reading->node, "metric");
    if (!node || node->kind != NODE_SCALAR)
        return place_error(reading->error, (node ? node : reading->node)->place,
                           "a target needs one `metric`, as in %s", EXAMPLE);
    if (yardstick_is_asked_for(reading->node, node))
        return yardstick_read(reading->scenario, reading->node, node, &reading->target->yardstick,
                              reading->error);
    const char *names[COLUMN_COUNT + 2];
    size_t count = 0;
    bool is_duel = reading->scenario->is_duel;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        bool applies = column_applies(column, is_duel);
        if (applies && column != COLUMN_STATUS) names[count++] = column_name(column);
        if (!name_equal(node->text, column_name(column))) continue;
        if (column == COLUMN_STATUS)
            return place_error(reading->error, node->place,
                               "status is not a number, so it cannot be a metric");
        if (!applies)
            return place_error(reading->error, node->place, "%s has no %s; %s",
                               is_duel ? "a duel" : "an exchange", column_name(column),
                               is_duel ? "use win_probability or ended_probability"
                                       : "use kill_probability or mean_rounds, or set `mode: duel`");
        reading->target->band.column = column;
        reading->target->yardstick = yardstick_of_column(column);
        return check_histogram_is_kept(reading, column, node->place);
    }
    if (reading->scenario->builds) names[count++] = WORTH_METRIC;
    const char *others[FIELD_COUNT], *near = name_nearest(node->text, others, yardstick_list_metrics(others));
    if (near && name_find(near, names, count) < 0) names[count++] = near;
    return place_unknown(reading->error, node->place, "metric", node->text, names, count);
}

static bool read_bound(const Reading *reading, const char *key, double *bound) {
    const Node *node = node_get(reading->node, key);
    const Target *target = reading->target;
    *bound = NAN;
    if (!node) return true;
    bool is_chance = yardstick_is_share(&target->yardstick) && !target->is_relative;
    Domain domain =
        is_chance ? (Domain)DOMAIN_WITHIN(KIND_CHANCE, 0, 1) : (Domain)DOMAIN_FROM(KIND_NUMBER, 0);
    Value value;
    if (!formula_constant(&reading->targets->arena, key, domain, node, &value, reading->error)) return false;
    if (!is_chance && !target->is_relative && strchr(node->text, '%'))
        return place_error(reading->error, node->place, "%s is not a percentage; give a plain number%s",
                           yardstick_metric_name(&target->yardstick),
                           target_is_worth(target) ? "" : ", or add `relative_to`");
    *bound = number_to_double(value.number);
    return true;
}

static bool read_bounds(const Reading *reading) {
    TargetBand *band = &reading->target->band;
    const Node *min = node_get(reading->node, "min"), *max = node_get(reading->node, "max");
    if (!min && !max)
        return place_error(reading->error, reading->node->place,
                           "a target needs `min`, `max` or both, as in %s", EXAMPLE);
    if (!read_bound(reading, "min", &band->min) || !read_bound(reading, "max", &band->max)) return false;
    if (!min || !max || band->min <= band->max) return true;
    return place_error(reading->error, min->place,
                       "min (%s) is above max (%s), so nothing can meet this target", min->text, max->text);
}

static bool refuse_path(const Reading *reading, const char *key, const char *path, Place place) {
    const Sweep *sweep = &reading->targets->sweep;
    const char *paths[MAX_AXES];
    Text list = {0};
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        paths[axis] = sweep->axes[axis].path;
        text_printf(&list, "%s%s", axis ? phrase_joint(axis, sweep->axis_count, " and ") : "", paths[axis]);
    }
    const char *near = name_nearest(path, paths, sweep->axis_count);
    Arena *arena = &reading->targets->arena;
    const char *advice = near          ? arena_printf(arena, "did you mean '%s'?", near)
                         : list.length ? arena_printf(arena, "the sweep has %s", list.data)
                                       : arena_printf(arena, "put it under `sweep`, or leave `%s` out", key);
    text_free(&list);
    return place_error(reading->error, place, "no cell matches `%s`: %s is not an axis of the sweep; %s", key,
                       path, advice);
}

/* A quick look at one cell is apt to leave a target with nothing to judge. Gives false. */
static bool advise_on_pinned_axis(const Reading *reading, size_t axis) {
    if (reading->targets->sweep.axes[axis].count == 1)
        error_append(reading->error,
                     "\nIf --set pins that axis, add --set 'targets=[]' to leave the targets out.");
    return false;
}

static bool choose_on_axis(const Reading *reading, const char *key, const Leaf *leaf, const bool **chosen) {
    const Sweep *sweep = &reading->targets->sweep;
    int axis = sweep_find_axis(sweep, leaf->path);
    if (axis < 0) return refuse_path(reading, key, leaf->path, leaf->key->place);
    if (chosen[axis])
        return place_error(reading->error, leaf->key->place, "`%s` names %s twice", key, leaf->path);
    bool *values = arena_alloc(&reading->targets->arena, sweep->axes[axis].count, sizeof *values);
    chosen[axis] = values;
    if (!scenario_select_values(reading->scenario, reading->scenario->tune_axis_count + (size_t)axis,
                                leaf->value, values, reading->error))
        return advise_on_pinned_axis(reading, (size_t)axis);
    size_t count = 0;
    for (size_t i = 0; i < sweep->axes[axis].count; i++) count += values[i];
    return count == 1 || strcmp(key, "where") == 0 ||
           place_error(reading->error, leaf->value->place, "`%s` takes one value of %s, but this names %zu",
                       key, leaf->path, count);
}

/* Fills chosen[axis] for each axis that the map under `key` names. */
static bool read_choice(const Reading *reading, const char *key, const bool **chosen) {
    const Node *map = node_get(reading->node, key);
    if (!tree_expect_map(map, key, "{vars.tier: 2}", reading->error)) return false;
    Leaves leaves = {0};
    tree_flatten(&reading->targets->arena, "", map, &leaves);
    bool ok = true;
    for (size_t i = 0; ok && i < leaves.count; i++)
        ok = choose_on_axis(reading, key, &leaves.items[i], chosen);
    free(leaves.items);
    return ok;
}

static bool read_reference(const Reading *reading) {
    const Node *node = node_get(reading->node, "relative_to");
    const Sweep *sweep = &reading->targets->sweep;
    Target *target = reading->target;
    const bool *chosen[MAX_AXES] = {0};
    if (!read_choice(reading, "relative_to", chosen)) return false;
    if (node && node->count == 0)
        return place_error(reading->error, node->place,
                           "`relative_to` needs an axis and one of its values, such as {vars.tier: 2}");
    size_t compared_axis = 0;
    bool covers_others = false;
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        const bool *covered = target->band.where[axis];
        target->relative_to[axis] = SAME_VALUE;
        for (size_t i = 0; chosen[axis] && i < sweep->axes[axis].count; i++) {
            if (chosen[axis][i]) target->relative_to[axis] = (int64_t)i;
            compared_axis = axis;
            covers_others |= !chosen[axis][i] && (!covered || covered[i]);
        }
    }
    target->is_relative = node != NULL;
    if (!node || covers_others) return true;
    place_report(reading->error, node->place,
                 "no cell matches: this target would compare each of its cells only with itself");
    return advise_on_pinned_axis(reading, compared_axis);
}

static AveragedAxis averaged_axis(const Reading *reading, size_t axis) {
    const Sweep *sweep = &reading->targets->sweep;
    const bool *covered = reading->target->band.where[axis];
    uint64_t *offsets = arena_alloc(&reading->targets->arena, sweep->axes[axis].count, sizeof *offsets);
    size_t count = 0, first = 0;
    for (size_t value = 0; value < sweep->axes[axis].count; value++) {
        if (covered && !covered[value]) continue;
        if (count == 0) first = value;
        offsets[count++] = (value - first) * sweep_stride(sweep, axis);
    }
    return (AveragedAxis){count, offsets};
}

static bool read_averaged_axis(const Reading *reading, const Node *node) {
    Target *target = reading->target;
    if (node->kind != NODE_SCALAR || !*node->text)
        return place_error(reading->error, node->place, "%s", AVERAGE_ADVICE);
    int axis = sweep_find_axis(&reading->targets->sweep, node->text);
    if (axis < 0) return refuse_path(reading, "average_over", node->text, node->place);
    if (target->averaged_axes >> axis & 1)
        return place_error(reading->error, node->place, "`average_over` names %s twice", node->text);
    if (target->relative_to[axis] != SAME_VALUE)
        return place_error(
            reading->error, node->place,
            "%s is under `relative_to` too; a target either compares its values or averages them",
            node->text);
    AveragedAxis averaged = averaged_axis(reading, (size_t)axis);
    target->averaged_axes |= 1u << axis;
    target->averages[target->average_count++] = averaged;
    target->member_count *= averaged.count;
    return true;
}

static bool read_averages(const Reading *reading) {
    const Node *node = node_get(reading->node, "average_over");
    reading->target->member_count = 1;
    if (!node) return true;
    if (node->kind != NODE_LIST) return read_averaged_axis(reading, node);
    if (node->count == 0) return place_error(reading->error, node->place, "%s", AVERAGE_ADVICE);
    for (size_t i = 0; i < node->count; i++)
        if (!read_averaged_axis(reading, node->items[i])) return false;
    return true;
}

static void add_target(Targets *targets, Target target) {
    Text text = {0};
    target_describe(&targets->sweep, &target, &text);
    target.description = arena_text(&targets->arena, text.data, text.length);
    text_free(&text);
    targets->items = memory_reserve(targets->items, &targets->capacity, targets->count + 1, sizeof target);
    targets->items[targets->count++] = target;
    targets->arrays |= yardstick_arrays(&target.yardstick);
}

static bool read_target(const Reading *reading) {
    static const char *const KEYS[] = {"metric",      "min",          "max",          "where",
                                       "relative_to", "average_over", YARDSTICK_KEYS, WORTH_KEYS};
    const Node *node = reading->node;
    Target *target = reading->target;
    if (node->kind != NODE_MAP)
        return place_error(reading->error, node->place, "a target is a map, such as %s", EXAMPLE);
    if (!node_check_keys(node, "target key", KEYS, COUNT_OF(KEYS), reading->error)) return false;
    Yardstick *yardsticks = &target->yardstick;
    size_t count = 1;
    bool has_metric = worth_is_asked_for(node) ? worth_read(reading->scenario, node, &reading->targets->arena,
                                                            &yardsticks, &count, reading->error)
                                               : read_metric(reading);
    if (!has_metric) return false;
    target->yardstick = yardsticks[0];
    target->line = node->place.line;
    if (!read_choice(reading, "where", target->band.where) || !read_reference(reading) ||
        !read_averages(reading) || !read_bounds(reading))
        return false;
    for (size_t i = 0; i < count; i++) {
        target->yardstick = yardsticks[i];
        add_target(reading->targets, *target);
    }
    return true;
}

bool targets_read(const Scenario *scenario, Targets *targets, Error *error) {
    Sweep *sweep = &targets->sweep;
    *sweep = (Sweep){.cell_count = 1};
    for (size_t axis = scenario->tune_axis_count; axis < scenario->sweep.axis_count; axis++) {
        sweep->axes[sweep->axis_count++] = scenario->sweep.axes[axis];
        sweep->cell_count *= scenario->sweep.axes[axis].count;
    }
    targets->scenario = scenario;
    targets->is_duel = scenario->is_duel;
    targets->limit_key = limit_key(scenario->scenario_text, scenario->reads_in_seconds);
    const Node *list = scenario->targets;
    if (!list) return true;
    size_t count = list->kind == NODE_LIST ? list->count : 1;
    TargetBand *bands = arena_alloc(&targets->arena, count, sizeof *bands);
    targets->bands = bands;
    for (size_t i = 0; i < count; i++) {
        Target target = {0};
        Reading reading = {scenario, targets, &target, list->kind == NODE_LIST ? list->items[i] : list,
                           error};
        if (!read_target(&reading)) return false;
        if (!target_is_derived(&target)) bands[targets->band_count++] = target.band;
    }
    return true;
}

static bool have_same_shape(const Sweep *a, const Sweep *b) {
    bool same = a->axis_count == b->axis_count;
    for (size_t axis = 0; same && axis < a->axis_count; axis++)
        same = a->axes[axis].count == b->axes[axis].count;
    return same;
}

bool targets_read_stored(const ResultsHeader *header, Targets *targets, Error *error) {
    targets->sweep = header->sweep;
    if (!string_find_any_case(header->scenario_text, "targets")) return true;
    targets->stored =
        scenario_parse("the stored scenario", header->scenario_text, header->ruleset_text, NULL, error);
    if (!targets->stored) return false;
    if (!have_same_shape(&targets->stored->sweep, &header->sweep))
        return error_input(error,
                           "the results do not have the sweep of the scenario that is stored with them");
    return targets_read(targets->stored, targets, error);
}

void targets_free(Targets *targets) {
    scenario_free(targets->stored);
    free(targets->items);
    arena_free(&targets->arena);
    *targets = (Targets){0};
}
