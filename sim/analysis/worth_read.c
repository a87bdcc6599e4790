#include "analysis/worth_read.h"

#include "analysis/yardstick_read.h"
#include "base/names.h"
#include "config/number.h"
#include "model/model.h"

enum { MOST_WEIGHED_CELLS = 10000 };

static const char EXAMPLE[] = "{metric: worth, feat: all, min: 2%, max: 8%}";

typedef struct {
    const Scenario *scenario;
    const Node *map;
    Goal goal;
    Arena *arena;
    Yardstick *yardsticks;
    size_t count;
    Error *error;
} WorthReader;

static bool has_worth_metric(const Node *map) {
    const Node *metric = node_get(map, "metric");
    return metric && name_equal(metric->text, WORTH_METRIC);
}

bool worth_is_asked_for(const Node *map) {
    return has_worth_metric(map) || node_get(map, "feat") || node_get(map, "rank");
}

static bool check_keys(const WorthReader *reader) {
    static const char *const FOREIGN[] = {"relative_to", YARDSTICK_KEYS};
    const Node *map = reader->map, *metric = node_get(map, "metric");
    if (!has_worth_metric(map))
        return place_error(
            reader->error, (metric ? metric : map)->place,
            "`feat` and `rank` go with the metric `worth`, as in %s; to pick cells, use `where`", EXAMPLE);
    if (!node_get(map, "feat"))
        return place_error(reader->error, metric->place, "worth needs `feat`, as in %s", EXAMPLE);
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (node_get(map, FOREIGN[i]))
            return place_error(reader->error, node_get(map, FOREIGN[i])->place,
                               "a target on a feat's worth cannot have `%s`", FOREIGN[i]);
    return reader->scenario->builds ||
           place_error(reader->error, metric->place,
                       "a feat's worth is an average over the legal builds, so it needs `builds`, as in "
                       "`builds: {choose: {attacker.feats: all}, points: 7}`");
}

static bool axis_sets(const AxisPlan *plan, const Choice *choice) {
    for (size_t i = 0; i < plan->slot_count; i++)
        for (size_t column = 0; column < choice->width; column++)
            if (plan->slots[i] == choice->overrides[column].slot) return true;
    return false;
}

/* An axis would overrule the builds, and every worth would come out wrong. */
static bool check_axes(const WorthReader *reader) {
    const Scenario *scenario = reader->scenario;
    const BuildQuestion *question = scenario->builds;
    uint64_t cells = 1;
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        if (axis >= scenario->tune_axis_count) cells *= scenario->sweep.axes[axis].count;
        for (size_t i = 0; i < question->choice_count; i++)
            if (axis_sets(&scenario->model->axes[axis], &question->choices[i]))
                return place_error(reader->error, scenario->axis_places[axis],
                                   "this sets %s, but the target on a feat's worth needs `builds` to choose "
                                   "that; leave it out of one of them",
                                   question->choices[i].axis.path);
    }
    return cells <= MOST_WEIGHED_CELLS ||
           place_error(reader->error, reader->map->place,
                       "with a target on a feat's worth, the sweep may have up to %s cells",
                       number_grouped(MOST_WEIGHED_CELLS).text);
}

static bool is_weighable(const Choice *choice) { return choice->feat && choice->axis.count > 1; }

static bool narrow_to_rank(const WorthReader *reader, const Node *node, Yardstick *yardstick) {
    const Choice *choice = &reader->scenario->builds->choices[yardstick->step.choice];
    NumberLiteral rank;
    if (number_parse(node->text, &rank) != NUMBER_OK || rank.is_percent)
        return place_error(reader->error, node->place, "`rank` is one rank of the feat, such as 2");
    for (size_t candidate = 1; candidate < choice->axis.count; candidate++) {
        if (choice->axis.numbers[candidate] != number_to_double(rank.value)) continue;
        yardstick->step.candidate = candidate;
        yardstick->number = (size_t)choice->axis.numbers[candidate];
        return true;
    }
    return place_error(reader->error, node->place,
                       "under `builds`, %s has no step up to rank %s; its ranks there run from %g to %g",
                       yardstick->member, node->text, choice->axis.numbers[0],
                       choice->axis.numbers[choice->axis.count - 1]);
}

/* A feat that two combatants may choose goes by its paths. */
static const char *feat_label(const BuildQuestion *question, size_t choice) {
    size_t holders = 0;
    for (size_t i = 0; i < question->choice_count; i++)
        holders += question->choices[i].feat == question->choices[choice].feat;
    return holders > 1 ? question->choices[choice].axis.path : question->choices[choice].feat;
}

static bool add_feat(WorthReader *reader, size_t choice, Place place) {
    const char *label = feat_label(reader->scenario->builds, choice);
    for (size_t i = 0; i < reader->count; i++)
        if (reader->yardsticks[i].step.choice == choice)
            return place_error(reader->error, place, "`feat` names %s twice", label);
    Yardstick *yardstick = &reader->yardsticks[reader->count++];
    *yardstick = (Yardstick){.kind = OF_FEAT,
                             .column = reader->goal.column,
                             .member = label,
                             .step = {.goal = reader->goal, .choice = choice}};
    const Node *rank = node_get(reader->map, "rank");
    return !rank || narrow_to_rank(reader, rank, yardstick);
}

static bool refuse_feat(const WorthReader *reader, const Node *node) {
    const Scenario *scenario = reader->scenario;
    const BuildQuestion *question = scenario->builds;
    const char **labels = arena_alloc(reader->arena, question->choice_count, sizeof *labels);
    size_t count = 0;
    for (size_t i = 0; i < question->choice_count; i++)
        if (is_weighable(&question->choices[i])) labels[count++] = feat_label(question, i);
    if (count > 0 && name_find(node->text, scenario->feat_names, scenario->feat_count) < 0)
        return place_unknown(reader->error, node->place, "feat", node->text, labels, count);
    return place_error(reader->error, node->place,
                       "`builds` offers no choice between ranks of %s; add a line under `choose`, such as "
                       "`attacker.feats.%s: all`",
                       count ? node->text : "any feat", count ? node->text : "NAME");
}

static bool read_feat(WorthReader *reader, const Node *node) {
    const BuildQuestion *question = reader->scenario->builds;
    if (node->kind != NODE_SCALAR)
        return place_error(reader->error, node->place,
                           "`feat` takes a feat's name, a list of them, or `all`");
    size_t before = reader->count;
    for (size_t i = 0; i < question->choice_count; i++) {
        const Choice *choice = &question->choices[i];
        if (!is_weighable(choice)) continue;
        bool is_named = name_equal(node->text, "all") || name_equal(node->text, choice->feat) ||
                        name_equal(node->text, choice->axis.path);
        if (is_named && !add_feat(reader, i, node->place)) return false;
    }
    return reader->count > before || refuse_feat(reader, node);
}

bool worth_read(const Scenario *scenario, const Node *map, Arena *arena, Yardstick **yardsticks,
                size_t *count, Error *error) {
    WorthReader reader = {.scenario = scenario, .map = map, .arena = arena, .error = error};
    if (!check_keys(&reader) || !check_axes(&reader) || !goal_of_builds(scenario, &reader.goal, error))
        return false;
    reader.yardsticks = arena_alloc(arena, scenario->builds->choice_count, sizeof *reader.yardsticks);
    const Node *feats = node_get(map, "feat");
    bool is_list = feats->kind == NODE_LIST && feats->count > 0;
    for (size_t i = 0; i < (is_list ? feats->count : 1); i++)
        if (!read_feat(&reader, is_list ? feats->items[i] : feats)) return false;
    *yardsticks = reader.yardsticks;
    *count = reader.count;
    return true;
}
