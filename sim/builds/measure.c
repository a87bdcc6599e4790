#include "builds/measure.h"

#include "base/clock.h"
#include "builds/logbook.h"
#include "builds/stint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sitting is the stints that are played between two looks at the clock. These are for each thread. */
enum { LEAST_IN_A_SITTING = 4, MOST_IN_A_SITTING = 128 };
static const double LONGEST_SITTING_SECONDS = 0.5;

/* One call of meter_take. */
typedef struct {
    Meter *meter;
    const Order *next, *end; /* the first of them is unfinished */
    Unfinished unfinished;
    double trials_done, trials_in_all;
} Take;

uint64_t meter_full_trials(const Meter *meter) {
    const Scenario *scenario = meter->scenario;
    double needed = scenario->precision > 0 ? ceil(pow(Z_95 / scenario->precision, 2) / 4) : INFINITY;
    return (uint64_t)fmin((double)scenario->trials, needed);
}

Order meter_order(const Meter *meter, Variant variant, Luck luck, uint64_t trials, Measure *measure) {
    return (Order){.variant = variant,
                   .luck = luck,
                   .trials = trials,
                   .cell_count = meter->scenario->sweep.cell_count,
                   .measure = measure};
}

bool meter_fail_halted(Error *error) {
    error_set(error, EXIT_OUT_OF_TIME, "stopped before the end");
    return false;
}

static void add_sums(Sums *sums, Sums more) {
    sums->count += more.count;
    sums->sum += more.sum;
    sums->squares += more.squares;
    sums->unended += more.unended;
}

/* A mean over the fights that ended is a ratio, so a block's pull is its sum less what its count would give.
 */
static void add_cell(const Order *order, const Sums *blocks, bool is_exact, Measure *measure) {
    Sums all = {0};
    for (size_t i = 0; i < BLOCKS; i++) add_sums(&all, blocks[i]);
    double cells = (double)order->cell_count, mean = all.count > 0 ? all.sum / all.count : NAN;
    measure->value += mean / cells;
    measure->unended += all.unended / (is_exact ? 1 : (double)order->trials) / cells;
    if (is_exact) return;
    double spread = all.count > 1 ? fmax(0, all.squares - all.sum * mean) / (all.count - 1) : NAN;
    measure->variance += spread / all.count / (cells * cells);
    for (size_t i = 0; order->is_paired && i < BLOCKS; i++)
        measure->deviations[i] += (blocks[i].sum - mean * blocks[i].count) / all.count / cells;
}

static void finish_order(Take *take) {
    const Order *order = take->next++;
    uint64_t trials = order->trials * order->cell_count;
    take->meter->trials_ordered += trials;
    if (!order->measure->is_exact) take->meter->trials_played += trials;
    take->trials_done += (double)trials;
}

static void add_stint(Take *take, const Stint *stint) {
    const Order *order = stint->order;
    Unfinished *so_far = &take->unfinished;
    uint64_t in_a_cell = stints_in_a_cell(take->meter, order);
    for (size_t i = 0; i < BLOCKS; i++) add_sums(&so_far->blocks[i], stint->yield.blocks[i]);
    so_far->has_sampled |= !stint->yield.is_exact;
    if (++so_far->stints_done % in_a_cell != 0) return;
    add_cell(order, so_far->blocks, stint->yield.is_exact, &so_far->cells_done);
    memset(so_far->blocks, 0, sizeof so_far->blocks);
    if (so_far->stints_done < in_a_cell * order->cell_count) return;
    *order->measure = so_far->cells_done;
    order->measure->trials = (double)order->trials;
    order->measure->is_exact = !so_far->has_sampled;
    order->measure->is_paired = order->is_paired && order->trials >= BLOCKS;
    *so_far = (Unfinished){0};
    logbook_add(take->meter->logbook, order->measure);
    finish_order(take);
}

static double trials_of_stint(const Meter *meter, const Order *order) {
    return (double)order->trials / (double)stints_in_a_cell(meter, order);
}

static size_t count_seats(const Meter *meter) {
    return (size_t)(meter->crew ? meter->crew->seat_count : meter->threads);
}

static size_t plan_sitting(const Take *take, Stint *stints, double *trials) {
    const Meter *meter = take->meter;
    size_t count = 0, seats = count_seats(meter);
    Stint stint = {.order = take->next, .number = take->unfinished.stints_done};
    while (stint.order < take->end && count < MOST_IN_A_SITTING * seats) {
        bool may_end = count >= LEAST_IN_A_SITTING * seats && count % seats == 0;
        if (may_end && *trials >= meter->sitting_trials) break;
        stints[count++] = stint;
        *trials += trials_of_stint(meter, stint.order);
        if (++stint.number < stints_in_a_cell(meter, stint.order) * stint.order->cell_count) continue;
        stint.order++;
        stint.number = 0;
    }
    return count;
}

static void tell_watcher(const Take *take) {
    Meter *meter = take->meter;
    double begun = take->next < take->end
                       ? (double)take->unfinished.stints_done * trials_of_stint(meter, take->next)
                       : 0;
    meter->share_done = (take->trials_done + begun) / take->trials_in_all;
    if (meter->watcher) meter->watcher(meter->context, meter->stage, meter->trials_played);
}

static bool sit(Take *take, Stint *stints, Error *error) {
    Meter *meter = take->meter;
    double trials = 0, seconds = 0;
    size_t count = plan_sitting(take, stints, &trials);
    size_t played = stints_play(meter, stints, count, &seconds, error);
    for (size_t i = 0; i < played; i++) add_stint(take, &stints[i]);
    logbook_note_unfinished(meter->logbook, &take->unfinished);
    if (played < count) return false;
    double longest = meter->save_seconds > 0 ? fmin(meter->save_seconds, LONGEST_SITTING_SECONDS)
                                             : LONGEST_SITTING_SECONDS;
    meter->sitting_trials = trials * longest / fmax(seconds, 1e-6);
    tell_watcher(take);
    double now = clock_seconds();
    if (now + seconds < meter->saved_at + meter->save_seconds) return true;
    bool ok = logbook_save(meter->logbook, error);
    meter->saved_at = clock_seconds();
    meter->saving_seconds += meter->saved_at - now;
    return ok;
}

bool meter_take(Meter *meter, const Order *orders, size_t count, Error *error) {
    if (count == 0) return true;
    if (halt_is_due(meter->halt)) return meter_fail_halted(error);
    Take take = {.meter = meter, .next = orders, .end = orders + count};
    for (size_t i = 0; i < count; i++)
        take.trials_in_all += (double)orders[i].trials * (double)orders[i].cell_count;
    while (take.next < take.end && logbook_recall(meter->logbook, take.next->measure)) finish_order(&take);
    if (take.next == take.end) return true;
    logbook_recall_unfinished(meter->logbook, &take.unfinished);
    Stint *stints = memory_resize(NULL, MOST_IN_A_SITTING * count_seats(meter), sizeof *stints);
    bool ok = true;
    while (ok && take.next < take.end) ok = sit(&take, stints, error);
    free(stints);
    return ok;
}

Interval measure_interval(const Meter *meter, const Measure *measure) {
    double value = measure->value;
    if (measure->is_exact) return (Interval){value, value};
    if (!goal_is_chance(meter->goal)) {
        double half = mean_half_width(sqrt(measure->variance * measure->trials), measure->trials);
        return (Interval){value - half, value + half};
    }
    /* Cells that differ vary less than one cell with their mean would, which is like having more trials. */
    bool is_mixed = meter->scenario->sweep.cell_count > 1 && measure->variance > 0;
    return wilson_interval(value, is_mixed ? value * (1 - value) / measure->variance : measure->trials, Z_95);
}

static bool are_paired(const Measure *a, const Measure *b) {
    return a->is_paired && b->is_paired && a->trials == b->trials;
}

double measure_gap_variance(const Measure *a, const Measure *b) {
    if (!are_paired(a, b)) return a->variance + b->variance;
    double squares = 0;
    for (size_t i = 0; i < BLOCKS; i++) squares += pow(a->deviations[i] - b->deviations[i], 2);
    return squares * BLOCKS / (BLOCKS - 1);
}

/* Where no trial told them apart, one in a third of that many still might. */
Interval measure_gap_interval(const Measure *a, const Measure *b) {
    double gap = a->value - b->value, samples = are_paired(a, b) ? BLOCKS : fmin(a->trials, b->trials);
    if (a->is_exact && b->is_exact) return (Interval){gap, gap};
    double half = mean_half_width(sqrt(measure_gap_variance(a, b) * samples), samples);
    if (half < 3 / a->trials) half = 3 / a->trials;
    return (Interval){gap - half, gap + half};
}

/* The first term of the expansion of Student's t in 1 / freedom, and the second. */
double student_for_comparisons(double comparisons, double freedom) {
    double z = z_for_comparisons(comparisons), square = z * z;
    return z * (1 + ((square + 1) / 4 + ((5 * square + 16) * square + 3) / 96 / freedom) / freedom);
}

bool measure_beats(Goal goal, const Measure *a, const Measure *b, double comparisons) {
    Interval gap = measure_gap_interval(a, b);
    double widening =
        student_for_comparisons(comparisons, BLOCKS - 1) / student_for_comparisons(1, BLOCKS - 1);
    return goal_merit(goal, a->value - b->value) - widening * (gap.hi - gap.lo) / 2 > 1e-12;
}
