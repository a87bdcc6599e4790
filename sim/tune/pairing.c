#include "tune/pairing.h"

#include <math.h>

/* With fewer, a block's pull is too far from normal for Student's interval. */
enum { LEAST_COUNT = 256, LEAST_EVENTS = 30 };

/* Where no trial showed something, it may still happen in this many of them. */
static const double UNSEEN_TRIALS = 3;

bool target_can_be_paired(const Target *target) {
    Column column = target->yardstick.column;
    return (target->is_relative || target->member_count > 1) && target->yardstick.kind == OF_SUMMARY &&
           (metric_kind(column) == METRIC_CHANCE || column == COLUMN_MEAN_ROUNDS ||
            column == COLUMN_MEAN_SECONDS || column == COLUMN_MEAN_CASUALTIES);
}

void block_sums_take(BlockSums *sums, size_t block, Column column, const TallyLayout *layout,
                     const Tally *tally) {
    Sums total = goal_sums((Goal){.column = column}, layout, tally);
    sums->blocks[block].count += total.count - sums->total.count;
    sums->blocks[block].sum += total.sum - sums->total.sum;
    sums->total = total;
}

/* A mean over the fights that ended is a ratio, so a block's pull is its sum less what its count would give.
 */
Rung block_sums_rung(const BlockSums *sums, Column column, const Tally *tally) {
    Rung rung = {.trials = tally->trials,
                 .count = sums->total.count,
                 .step = column == COLUMN_MEAN_SECONDS ? tally->facts.round_seconds : 1};
    if (rung.count == 0) return rung;
    rung.value = sums->total.sum / rung.count;
    for (size_t i = 0; i < PAIRED_BLOCKS; i++)
        rung.pulls[i] = (float)((sums->blocks[i].sum - rung.value * sums->blocks[i].count) / rung.count);
    return rung;
}

void paired_mean_add(PairedMean *mean, const Rung *rung, uint64_t count) {
    mean->lacks_trials |= rung->count < LEAST_COUNT;
    if (mean->lacks_trials) return;
    mean->value += rung->value / (double)count;
    mean->unseen += UNSEEN_TRIALS * rung->step / rung->count / (double)count;
    for (size_t i = 0; i < PAIRED_BLOCKS; i++) mean->pulls[i] += rung->pulls[i] / (double)count;
}

static bool is_known_well(const PairedMean *mean) {
    return !mean->lacks_trials && mean->value > LEAST_EVENTS / UNSEEN_TRIALS * mean->unseen;
}

MetricEstimate paired_estimate(const Target *target, const PairedMean *own, const PairedMean *reference,
                               MetricEstimate unpaired, double widening) {
    bool is_ratio = target->is_relative;
    if (!(unpaired.interval.hi > unpaired.interval.lo) || !is_known_well(own) ||
        (is_ratio && !is_known_well(reference)))
        return unpaired;
    double squares = 0; /* of a ratio, on a logarithmic scale */
    for (size_t i = 0; i < PAIRED_BLOCKS; i++)
        squares += pow(is_ratio ? own->pulls[i] / own->value - reference->pulls[i] / reference->value
                                : own->pulls[i],
                       2);
    double spread = PAIRED_BLOCKS * sqrt(squares / (PAIRED_BLOCKS - 1));
    double unseen =
        is_ratio ? fmax(own->unseen / own->value, reference->unseen / reference->value) : own->unseen;
    double margin = widening * hypot(mean_half_width(spread, PAIRED_BLOCKS), widening * unseen);

    MetricEstimate paired = unpaired;
    paired.value = is_ratio ? own->value / reference->value : own->value;
    double ceiling = yardstick_is_share(&target->yardstick) ? 1 : INFINITY;
    paired.interval = is_ratio
                          ? (Interval){paired.value * exp(-margin), paired.value * exp(margin)}
                          : (Interval){fmax(paired.value - margin, 0), fmin(paired.value + margin, ceiling)};
    return paired;
}
