/* Holds cells against targets. */
#include "analysis/metric_estimate.h"
#include "analysis/targets.h"

#include <math.h>
#include <stdlib.h>

/* Figures that are exact on paper, such as 5 x 0.8 seconds, may be a hair past a bound in doubles. */
static const double BOUND_SLACK = 1e-10;

enum { THE_CELL, THE_REFERENCE, ROLES };

/* Cells come from a file, through `held`, or else from memory. */
typedef struct {
    const ResultsHeader *header;
    const CellResult *cells;
    Results *results;
    CellResult held[ROLES];
    uint64_t held_index[ROLES];
    unsigned arrays;
    TargetVisitor *visitor;
    void *context;
    Error *error;
} Supply;

static const CellResult *fetch(Supply *supply, int role, uint64_t index) {
    if (!supply->results) return &supply->cells[index];
    if (supply->held_index[role] != index &&
        !results_read(supply->results, index, supply->arrays, &supply->held[role], supply->error))
        return NULL;
    supply->held_index[role] = index;
    return &supply->held[role];
}

static bool is_chosen(const bool *where, size_t value) { return !where || where[value]; }

static bool is_reference(const Target *target, const Sweep *sweep, const size_t *position) {
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        int64_t fixed = target->relative_to[axis];
        if (fixed == SAME_VALUE ? !is_chosen(target->band.where[axis], position[axis])
                                : position[axis] != (size_t)fixed)
            return false;
    }
    return target->is_relative;
}

/* A reference's ratio to itself says nothing, so it is not judged. */
static bool covers(const Target *target, const Sweep *sweep, const size_t *position) {
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        if (!is_chosen(target->band.where[axis], position[axis])) return false;
    return !target->is_relative || !is_reference(target, sweep, position);
}

static uint64_t reference_of(const Target *target, const Sweep *sweep, const size_t *position) {
    size_t moved[MAX_AXES];
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        moved[axis] =
            target->relative_to[axis] == SAME_VALUE ? position[axis] : (size_t)target->relative_to[axis];
    return sweep_cell(sweep, moved);
}

static bool is_first_member(const Target *target, const Sweep *sweep, const size_t *position) {
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        if (!(target->averaged_axes >> axis & 1)) continue;
        for (size_t earlier = 0; earlier < position[axis]; earlier++)
            if (is_chosen(target->band.where[axis], earlier)) return false;
    }
    return true;
}

uint64_t target_member(const Target *target, uint64_t first, uint64_t index) {
    for (size_t i = target->average_count; i-- > 0;) {
        first += target->averages[i].offsets[index % target->averages[i].count];
        index /= target->averages[i].count;
    }
    return first;
}

bool target_covers(const Targets *targets, const Target *target, uint64_t cell, uint64_t *reference) {
    size_t position[MAX_AXES];
    sweep_position(&targets->sweep, cell, position);
    *reference = reference_of(target, &targets->sweep, position);
    return covers(target, &targets->sweep, position) && is_first_member(target, &targets->sweep, position);
}

bool targets_need_cell(const Targets *targets, uint64_t cell) {
    size_t position[MAX_AXES];
    sweep_position(&targets->sweep, cell, position);
    for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
        if (target_is_worth(target)) continue;
        if (covers(target, &targets->sweep, position) || is_reference(target, &targets->sweep, position))
            return true;
    }
    return false;
}

/* The fights that the figure leaves out, if they could carry it past one of the bounds. */
static Outlasting breaking_fights(const Target *target, MetricEstimate estimate) {
    const TargetBand *band = &target->band;
    bool can_fall_short = target_is_worth(target) ? !isnan(band->min) : band->min > 0;
    Outlasting over = isnan(band->max) ? (Outlasting){0} : estimate.may_raise;
    Outlasting under = can_fall_short ? estimate.may_lower : (Outlasting){0};
    return over.share >= under.share ? over : under;
}

static Outcome outcome_of(const Target *target, MetricEstimate estimate) {
    const TargetBand *band = &target->band;
    double min = band->min * (1 - BOUND_SLACK), max = band->max * (1 + BOUND_SLACK);
    Outlasting breaking = breaking_fights(target, estimate);
    if (isnan(estimate.value) || estimate.interval.hi < min || estimate.interval.lo > max || breaking.is_sure)
        return OUTCOME_MISSED;
    bool crosses = estimate.interval.lo < min || estimate.interval.hi > max;
    return crosses || breaking.share > 0 ? OUTCOME_TOO_CLOSE : OUTCOME_MET;
}

/* As a distance, but negative inside the band. Far out it is squeezed, to stay short of UNDEFINED_DISTANCE.
 */
static double excess_of(const Target *target, double value) {
    const TargetBand *band = &target->band;
    if (isnan(value)) return UNDEFINED_DISTANCE;
    bool is_chance = yardstick_is_share(&target->yardstick) && !target->is_relative;
    double under = (band->min * (1 - BOUND_SLACK) - value) / (is_chance || band->min == 0 ? 1 : band->min);
    double over = (value - band->max * (1 + BOUND_SLACK)) / (is_chance || band->max == 0 ? 1 : band->max);
    double excess = fmax(under, over), knee = UNDEFINED_DISTANCE / 2;
    return excess > knee ? UNDEFINED_DISTANCE - knee * knee / excess : excess;
}

/* Until judgement_finish, `distance` is the worst cell's excess, and `mean_distance` a sum. */
static void add_cell(const Target *target, uint64_t cell, Outcome outcome, MetricEstimate estimate,
                     Judgement *judgement) {
    double excess = outcome == OUTCOME_PENDING ? 0 : excess_of(target, estimate.value);
    double outlasting = breaking_fights(target, estimate).share;
    if (outlasting > 0) { /* the fewer fights end, the nearer it is to having no value at all */
        excess = fmax(excess, 0);
        excess += (UNDEFINED_DISTANCE - excess) * (outlasting - ALLOWED_OUTLASTING);
    }
    judgement->cells[outcome]++;
    judgement->mean_distance += fmax(excess, 0);
    judgement->least = fmin(judgement->least, estimate.value);
    judgement->most = fmax(judgement->most, estimate.value);
    if (outcome < judgement->outcome || (outcome == judgement->outcome && excess <= judgement->distance))
        return;
    judgement->outcome = outcome;
    judgement->worst_cell = cell;
    judgement->value = estimate.value;
    judgement->interval = estimate.interval;
    judgement->distance = excess;
    judgement->outlasting = outlasting;
    judgement->never_ends = estimate.never_ends;
}

Judgement judgement_begin(void) { return (Judgement){.distance = -INFINITY, .least = NAN, .most = NAN}; }

void judgement_add(Judgement *judgement, const Target *target, uint64_t cell, MetricEstimate estimate) {
    add_cell(target, cell, outcome_of(target, estimate), estimate, judgement);
}

void judgement_finish(Judgement *judgement) {
    const uint64_t *cells = judgement->cells;
    uint64_t finished = cells[OUTCOME_MET] + cells[OUTCOME_TOO_CLOSE] + cells[OUTCOME_MISSED];
    judgement->distance = fmax(judgement->distance, 0);
    if (finished) judgement->mean_distance /= (double)finished;
}

/* A cell's metric, or an average of several. */
typedef struct {
    MetricEstimate estimate;
    bool is_pending;
} Measured;

static Measured measure_cell(const Supply *supply, uint64_t index, const CellResult *cell,
                             const Target *target) {
    if (target_is_worth(target))
        return target->worths ? (Measured){target->worths[index], false} : (Measured){.is_pending = true};
    if (cell_result_status(cell) == STATUS_PENDING) return (Measured){.is_pending = true};
    return (Measured){yardstick_estimate(&target->yardstick, supply->header, cell), false};
}

static void visit(const Targets *targets, const Target *target, const Supply *supply, uint64_t cell,
                  Measured own, Measured reference) {
    size_t index = (size_t)(target - targets->items);
    if (own.is_pending || reference.is_pending) {
        supply->visitor(supply->context, index, cell, OUTCOME_PENDING, (MetricEstimate){NAN, {NAN, NAN}});
        return;
    }
    MetricEstimate estimate = own.estimate;
    if (target->is_relative) estimate = estimate_ratio(target->band.column, estimate, reference.estimate);
    supply->visitor(supply->context, index, cell, outcome_of(target, estimate), estimate);
}

static void begin_walk(Supply *supply, unsigned arrays) {
    supply->held_index[THE_CELL] = supply->held_index[THE_REFERENCE] = UINT64_MAX;
    supply->arrays = arrays;
}

/* The targets that bound single cells share one walk, and each other target has its own. So the reader never
 * has to keep more than two places in the file at hand. */
static bool walk_bands(const Targets *targets, Supply *supply) {
    unsigned arrays = NO_ARRAYS;
    bool has_any = false;
    for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
        if (target->is_relative || target->average_count) continue;
        arrays |= yardstick_arrays(&target->yardstick);
        has_any = true;
    }
    if (!has_any) return true;
    begin_walk(supply, arrays);
    for (uint64_t index = 0; index < targets->sweep.cell_count; index++) {
        size_t position[MAX_AXES];
        sweep_position(&targets->sweep, index, position);
        for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
            if (target->is_relative || target->average_count) continue;
            if (!covers(target, &targets->sweep, position)) continue;
            const CellResult *cell = fetch(supply, THE_CELL, index);
            if (!cell) return false;
            Measured own = measure_cell(supply, index, cell, target);
            visit(targets, target, supply, index, own, own);
        }
    }
    return true;
}

static bool walk_ratios(const Targets *targets, const Target *target, Supply *supply) {
    begin_walk(supply, yardstick_arrays(&target->yardstick));
    for (uint64_t index = 0; index < targets->sweep.cell_count; index++) {
        uint64_t reference_index = 0;
        if (!target_covers(targets, target, index, &reference_index)) continue;
        const CellResult *cell = fetch(supply, THE_CELL, index);
        const CellResult *reference = cell ? fetch(supply, THE_REFERENCE, reference_index) : NULL;
        if (!reference) return false;
        visit(targets, target, supply, index, measure_cell(supply, index, cell, target),
              measure_cell(supply, reference_index, reference, target));
    }
    return true;
}

/* Numbers the averages as cells are numbered, without the averaged axes. */
static uint64_t average_of(const Target *target, const Sweep *sweep, uint64_t cell) {
    size_t position[MAX_AXES];
    sweep_position(sweep, cell, position);
    uint64_t average = 0;
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        if (!(target->averaged_axes >> axis & 1))
            average = average * sweep->axes[axis].count + position[axis];
    return average;
}

static bool gather_averages(const Sweep *sweep, const Target *target, Supply *supply, Measured *averages) {
    begin_walk(supply, yardstick_arrays(&target->yardstick));
    for (uint64_t index = 0; index < sweep->cell_count; index++) {
        size_t position[MAX_AXES];
        sweep_position(sweep, index, position);
        if (!covers(target, sweep, position) && !is_reference(target, sweep, position)) continue;
        const CellResult *cell = fetch(supply, THE_CELL, index);
        if (!cell) return false;
        Measured member = measure_cell(supply, index, cell, target);
        Measured *average = &averages[average_of(target, sweep, index)];
        average->is_pending |= member.is_pending;
        estimate_add_to_average(&average->estimate, member.estimate, target->member_count);
    }
    return true;
}

static bool walk_averages(const Targets *targets, const Target *target, Supply *supply) {
    const Sweep *sweep = &targets->sweep;
    Measured *averages =
        memory_zeroed(average_of(target, sweep, sweep->cell_count - 1) + 1, sizeof *averages);
    bool ok = gather_averages(sweep, target, supply, averages);
    for (uint64_t cell = 0; ok && cell < sweep->cell_count; cell++) {
        uint64_t reference = 0;
        if (target_covers(targets, target, cell, &reference))
            visit(targets, target, supply, cell, averages[average_of(target, sweep, cell)],
                  averages[average_of(target, sweep, reference)]);
    }
    free(averages);
    return ok;
}

static bool walk_all(const Targets *targets, Supply *supply) {
    bool ok = walk_bands(targets, supply);
    for (const Target *target = targets->items; ok && target < targets->items + targets->count; target++) {
        if (target->average_count)
            ok = walk_averages(targets, target, supply);
        else if (target->is_relative)
            ok = walk_ratios(targets, target, supply);
    }
    return ok;
}

bool targets_visit(const Targets *targets, Results *results, TargetVisitor *visitor, void *context,
                   Error *error) {
    if (targets->count == 0) return true;
    Supply supply = {.header = results_header(results),
                     .results = results,
                     .visitor = visitor,
                     .context = context,
                     .error = error};
    for (int role = 0; role < ROLES; role++) cell_result_init(&supply.held[role], supply.header);
    bool ok = walk_all(targets, &supply);
    for (int role = 0; role < ROLES; role++) cell_result_free(&supply.held[role]);
    return ok;
}

typedef struct {
    const Targets *targets;
    Judgement *judgements;
} Judging;

static void add_to_judgements(void *context, size_t target, uint64_t cell, Outcome outcome,
                              MetricEstimate estimate) {
    Judging *judging = context;
    add_cell(&judging->targets->items[target], cell, outcome, estimate, &judging->judgements[target]);
}

bool targets_judge(const Targets *targets, Results *results, Judgement *judgements, Error *error) {
    for (size_t i = 0; i < targets->count; i++) judgements[i] = judgement_begin();
    bool ok = targets_visit(targets, results, add_to_judgements, &(Judging){targets, judgements}, error);
    for (size_t i = 0; i < targets->count; i++) judgement_finish(&judgements[i]);
    return ok;
}

void targets_judge_cells(const Targets *targets, const ResultsHeader *header, const CellResult *cells,
                         Judgement *judgements) {
    Judging judging = {targets, judgements};
    for (size_t i = 0; i < targets->count; i++) judgements[i] = judgement_begin();
    walk_all(targets,
             &(Supply){.header = header, .cells = cells, .visitor = add_to_judgements, .context = &judging});
    for (size_t i = 0; i < targets->count; i++) judgement_finish(&judgements[i]);
}

bool targets_are_met(const Targets *targets, const Judgement *judgements) {
    for (size_t i = 0; i < targets->count; i++)
        if (judgements[i].outcome != OUTCOME_MET) return false;
    return true;
}
