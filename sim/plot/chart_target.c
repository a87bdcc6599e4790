/* A target's figure, over the part of the sweep where it fares worst. */
#include "plot/judged.h"
#include "plot/kinds.h"

#include <stdlib.h>

enum { MOST_VALUES_IN_FULL = 6, MOST_POINTS_IN_FULL = 240 };

static const Judgement *judgement_of(const ChartOptions *options, const Target *target) {
    return &options->judgements[target - options->targets->items];
}

static const Target *worst_on_column(const ChartOptions *options, Column column) {
    const Target *worst = NULL;
    for (size_t i = 0; options->targets && i < options->targets->count; i++) {
        const Target *target = &options->targets->items[i];
        if (target->band.column != column || target_is_derived(target)) continue;
        if (!worst || judgement_is_worse(judgement_of(options, target), judgement_of(options, worst)))
            worst = target;
    }
    return worst;
}

static void hold_within(Survey *survey, const TargetBand *band) {
    for (size_t axis = 0; axis < survey->sweep->axis_count; axis++) {
        const bool *covered = band->where[axis];
        if (!covered || covered[survey->held[axis]]) continue;
        size_t first = 0;
        while (first + 1 < survey->sweep->axes[axis].count && !covered[first]) first++;
        survey->held[axis] = first;
    }
}

/* The axis's values that some target on this figure covers, or NULL for all. */
static const bool *covered_by_any(const Survey *survey, const Metric *metric, size_t axis) {
    size_t values = survey->sweep->axes[axis].count;
    bool *covered = arena_alloc(survey->arena, values, sizeof *covered), covers_all = false;
    Bands bands = bands_on_figure(survey->options, metric);
    for (size_t i = 0; i < bands.count && !covers_all; i++) {
        const bool *where = bands.items[i]->where[axis];
        covers_all = !where;
        for (size_t value = 0; where && value < values; value++) covered[value] |= where[value];
    }
    free(bands.items);
    return covers_all ? NULL : covered;
}

/* An axis that would be thinned keeps to the targets' values. So does one that a ratio or an average removes.
 */
static void narrow_to_targets(Survey *survey, const Metric *metric) {
    const Target *target = metric->target;
    for (int axis = 0; axis < (int)survey->sweep->axis_count; axis++) {
        bool runs_along = axis == survey->order[0] && survey_is_scale(survey, axis);
        size_t count = survey->sweep->axes[axis].count;
        if (target && target->averaged_axes >> axis & 1) {
            bool *first = arena_alloc(survey->arena, count, sizeof *first);
            first[survey->held[axis]] = true;
            survey_slice(survey, axis, first);
        } else if (count > (runs_along ? MOST_POINTS_IN_FULL : MOST_VALUES_IN_FULL)) {
            survey_slice(survey, axis, covered_by_any(survey, metric, (size_t)axis));
        }
    }
    survey->averaged_axes = target ? target->averaged_axes : 0;
    if (survey->averaged_axes) survey_order_axes(survey, NULL);
}

/* `judgement` may be NULL. */
static void draw_focused(Survey *survey, Figure *figure, Metric metric, const TargetBand *band,
                         const Judgement *judgement) {
    Survey focused = *survey;
    figure->judgement = judgement;
    focused.focus = band;
    focused.shows_held = true;
    hold_within(&focused, band);
    bool misses =
        judgement && (judgement->outcome == OUTCOME_MISSED || judgement->outcome == OUTCOME_TOO_CLOSE);
    if (misses || (judgement && metric.target))
        sweep_position(survey->sweep, judgement->worst_cell, focused.held);
    if (misses) focused.worst = judgement;
    narrow_to_targets(&focused, &metric);
    metric.title = figure_printf(figure, "%s against the target%s", metric.title, focused.varying ? "," : "");
    chart_along_an_axis(&focused, figure, &metric);
    survey->failed = focused.failed;
}

void chart_target(Survey *survey, Figure *figure, Column column) {
    const ChartOptions *options = survey->options;
    const Target *worst = worst_on_column(options, column);
    const TargetBand *band = worst ? &worst->band : NULL;
    for (size_t i = 0; !band && i < options->band_count; i++)
        if (options->bands[i].column == column) band = &options->bands[i];
    if (band)
        draw_focused(survey, figure, metric_of(survey, column), band,
                     worst ? judgement_of(options, worst) : NULL);
}

size_t derived_targets_choose(const ChartOptions *options, const Target *chosen[MOST_DERIVED_CHARTS],
                              size_t *left_out) {
    size_t count = 0;
    for (;;) {
        const Target *next = NULL;
        *left_out = 0;
        for (size_t i = 0; options->targets && i < options->targets->count; i++) {
            const Target *target = &options->targets->items[i];
            bool is_open = target_is_derived(target) && !target_is_worth(target);
            for (size_t earlier = 0; is_open && earlier < count; earlier++)
                is_open = !targets_share_figure(target, chosen[earlier]);
            *left_out += is_open;
            if (is_open &&
                (!next || judgement_is_worse(judgement_of(options, target), judgement_of(options, next))))
                next = target;
        }
        if (!next || count == MOST_DERIVED_CHARTS) return count;
        chosen[count++] = next;
    }
}

static const char *describe_reference(const Survey *survey, const Target *target) {
    const char *words = "";
    for (int axis = 0; axis < (int)survey->sweep->axis_count; axis++) {
        if (target->relative_to[axis] == SAME_VALUE) continue;
        words = arena_printf(survey->arena, "%s%s%s %s", words, *words ? ", " : "",
                             axis_name(&survey->sweep->axes[axis]),
                             view_value_label(survey, axis, (size_t)target->relative_to[axis], true));
    }
    return words;
}

void chart_derived_target(Survey *survey, Figure *figure, const Target *target) {
    Metric metric = metric_of_target(survey, target);
    if (target->is_relative) {
        const char *reference = describe_reference(survey, target);
        metric.unit = "As a share of the reference";
        figure_note(&figure->key,
                    figure_printf(figure, "The reference, 100%%, is the same cell with %s.", reference));
        metric.title = figure_printf(figure, "%s relative to %s,", metric.title, reference);
    }
    draw_focused(survey, figure, metric, &target->band, judgement_of(survey->options, target));
}
