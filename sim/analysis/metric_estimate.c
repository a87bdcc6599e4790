#include "analysis/metric_estimate.h"

#include <math.h>

/* What leaving out the fights that outlast max_rounds does to a figure. */
typedef enum { CUT_HARMLESS, CUT_TOO_LOW, CUT_EITHER_WAY } Cut;

static const struct {
    MetricKind kind;
    unsigned record;
    CellArray array;
    double share;
    Cut cut;
} METRICS[COLUMN_COUNT] = {
    [COLUMN_KILL_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_WIN_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_LOSS_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_DRAW_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_ENDED_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_KNOCKOUT_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_MEAN_ROUNDS_TO_WIN] = {METRIC_MEAN, .cut = CUT_TOO_LOW},
    [COLUMN_MEAN_ROUNDS] = {METRIC_MEAN, .cut = CUT_TOO_LOW},
    [COLUMN_MEAN_SECONDS] = {METRIC_MEAN, .cut = CUT_TOO_LOW},
    [COLUMN_SD_ROUNDS] = {METRIC_SPREAD, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, .cut = CUT_EITHER_WAY},
    [COLUMN_P05_ROUNDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.05},
    [COLUMN_P50_ROUNDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.5},
    [COLUMN_P95_ROUNDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.95},
    [COLUMN_MEAN_HIT_DAMAGE] = {METRIC_MEAN, RECORD_HIT_DAMAGE, ARRAY_HIT_DAMAGE},
    [COLUMN_MEAN_OVERKILL] = {METRIC_MEAN, RECORD_OVERKILL, ARRAY_OVERKILL, .cut = CUT_EITHER_WAY},
    [COLUMN_P05_SECONDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.05},
    [COLUMN_P50_SECONDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.5},
    [COLUMN_P95_SECONDS] = {METRIC_PERCENTILE, RECORD_KILL_ROUND, ARRAY_KILL_ROUND, 0.95},
    [COLUMN_HARM_PER_ROUND] = {METRIC_MEAN, RECORD_HIT_DAMAGE, ARRAY_HIT_DAMAGE},
    [COLUMN_HARM_PER_SECOND] = {METRIC_MEAN, RECORD_HIT_DAMAGE, ARRAY_HIT_DAMAGE},
    [COLUMN_MEAN_SHOTS] = {METRIC_MEAN, .cut = CUT_TOO_LOW},
    [COLUMN_MEAN_HITS] = {METRIC_MEAN, .cut = CUT_TOO_LOW},
    [COLUMN_CASUALTY_PROBABILITY] = {METRIC_CHANCE},
    [COLUMN_MEAN_CASUALTIES] = {METRIC_MEAN},
};

MetricKind metric_kind(Column column) { return METRICS[column].kind; }
unsigned metric_record(Column column) { return METRICS[column].record; }
unsigned metric_arrays(Column column) {
    return METRICS[column].record ? 1u << METRICS[column].array : NO_ARRAYS;
}

/* A chance's interval's ends are the two columns after it. */
bool metric_is_share(Column column) {
    return metric_kind(column) == METRIC_CHANCE ||
           (column >= COLUMN_KILL_PROBABILITY && column <= COLUMN_WIN_PROBABILITY_HI);
}

static bool is_exact(const CellResult *cell) { return cell_result_status(cell) == STATUS_EXACT; }

static double trials_with(const CellResult *cell, double share) {
    return is_exact(cell) ? INFINITY : round(share * cell->summary[COLUMN_TRIALS]);
}

Sample sample_of_chance(double share, const CellResult *cell) {
    return (Sample){share, sqrt(fmax(share * (1 - share), 0)), trials_with(cell, 1), 1};
}

static Sample sample_of_rounds(const ResultsHeader *header, const CellResult *cell) {
    return (Sample){cell->summary[COLUMN_MEAN_ROUNDS], fmax(cell->summary[COLUMN_SD_ROUNDS], 0),
                    trials_with(cell, cell->summary[ended_column(header->is_duel)]), 1};
}

/* The spread of the wins alone is not kept, so this takes the most that it can be: all the variance of the
 * ended fights that their means do not explain, and no more than values from 1 to max_rounds can have. */
static Sample sample_of_wins(const ResultsHeader *header, const CellResult *cell) {
    Sample all = sample_of_rounds(header, cell);
    double mean = cell->summary[COLUMN_MEAN_ROUNDS_TO_WIN], won = cell->summary[COLUMN_WIN_PROBABILITY];
    double part = won / cell->summary[COLUMN_ENDED_PROBABILITY], gap = mean - all.mean;
    double explained = part < 1 ? gap * gap * part / (1 - part) : 0;
    double variance =
        fmin((all.spread * all.spread - explained) / part, (mean - 1) * (cell->max_rounds - mean));
    return (Sample){mean, sqrt(fmax(variance, 0)), trials_with(cell, won), 1};
}

typedef struct {
    double count, second, fourth; /* about the mean */
} Moments;

static Moments moments_of(const double *counts, const Bins *bins) {
    Moments moments = {0};
    if (!counts) return moments;
    double sum = 0;
    for (size_t bin = 0; bin < bins->count; bin++) {
        moments.count += counts[bin];
        sum += counts[bin] * bins_value(bins, bin);
    }
    for (size_t bin = 0; moments.count > 0 && bin < bins->count; bin++) {
        if (counts[bin] == 0) continue;
        double gap = bins_value(bins, bin) - sum / moments.count, share = counts[bin] / moments.count;
        moments.second += share * gap * gap;
        moments.fourth += share * gap * gap * gap * gap;
    }
    return moments;
}

/* What a bin's values may add to a standard deviation that is worked out from the bins' edges. */
static double hidden_spread(const Bins *bins) {
    return (double)(bins->width - 1) / (double)bins->per_unit / 2;
}

/* The hits of one fight are not independent: a long fight gets past the outer pools, and a short one does
 * not. So a fight counts as one value at most. */
static Sample sample_of_damage(const ResultsHeader *header, const CellResult *cell, Column column) {
    const Bins *bins = &header->damage_bins;
    const double *counts = cell->arrays[METRICS[column].array];
    Moments moments = moments_of(counts && header->is_duel ? counts + bins->count : counts, bins);
    return (Sample){cell->summary[column], sqrt(moments.second) + hidden_spread(bins),
                    counts && is_exact(cell) ? INFINITY : fmin(moments.count, cell->summary[COLUMN_TRIALS]),
                    1 / (double)bins->per_unit};
}

/* Hits vary in size, and their number as much as if each came by chance alone. */
static Sample sample_of_harm_rate(const ResultsHeader *header, const CellResult *cell, Column column) {
    Sample hit = sample_of_damage(header, cell, COLUMN_MEAN_HIT_DAMAGE);
    double rate = cell->summary[column], variation = hit.mean > 0 ? hit.spread / hit.mean : 0;
    return (Sample){rate, rate * hypot(1, variation), rate == 0 ? trials_with(cell, 1) : hit.count, rate};
}

static Sample sample_of_variance(const ResultsHeader *header, const CellResult *cell) {
    const double *counts = cell->arrays[ARRAY_KILL_ROUND];
    Moments moments = moments_of(counts, &header->round_bins);
    double sd = cell->summary[COLUMN_SD_ROUNDS], hidden = 2 * hidden_spread(&header->round_bins);
    double spread = sqrt(fmax(moments.fourth - moments.second * moments.second, 0));
    return (Sample){sd * sd, spread + (sd > 0 ? hidden * (2 * sd + hidden) : 0),
                    counts && is_exact(cell) ? INFINITY : moments.count, 1};
}

Sample sample_of_lumps(double mean, double lump, double count) {
    return (Sample){mean, sqrt(fmax(mean * (mean + lump), 0)), count, lump};
}

/* Shots come with rounds, so they vary at least as much. */
static Sample sample_of_shots(const ResultsHeader *header, const CellResult *cell, Column column) {
    Sample rounds = sample_of_rounds(header, cell);
    Sample shots = sample_of_lumps(cell->summary[column], 1, rounds.count);
    shots.spread = fmax(shots.spread, shots.mean * rounds.spread / rounds.mean);
    return shots;
}

/* The most that it can vary: where anyone falls, one does or all do. */
static Sample sample_of_casualties(const ResultsHeader *header, const CellResult *cell) {
    double mean = cell->summary[COLUMN_MEAN_CASUALTIES], most = (double)header->member_count;
    double square = (most + 1) * mean - most * cell->summary[COLUMN_CASUALTY_PROBABILITY];
    return (Sample){mean, sqrt(fmax(square - mean * mean, 0)), trials_with(cell, 1), 1};
}

Sample sample_of(const ResultsHeader *header, const CellResult *cell, Column column) {
    if (metric_kind(column) == METRIC_CHANCE) return sample_of_chance(cell->summary[column], cell);
    if (column == COLUMN_SD_ROUNDS) return sample_of_variance(header, cell);
    if (column == COLUMN_MEAN_ROUNDS_TO_WIN) return sample_of_wins(header, cell);
    if (column == COLUMN_HARM_PER_ROUND || column == COLUMN_HARM_PER_SECOND)
        return sample_of_harm_rate(header, cell, column);
    if (column == COLUMN_MEAN_SHOTS || column == COLUMN_MEAN_HITS)
        return sample_of_shots(header, cell, column);
    if (column == COLUMN_MEAN_CASUALTIES) return sample_of_casualties(header, cell);
    if (metric_record(column)) return sample_of_damage(header, cell, column);
    Sample rounds = sample_of_rounds(header, cell);
    if (column == COLUMN_MEAN_ROUNDS) return rounds;
    return (Sample){cell->summary[column], rounds.spread * cell->round_seconds, rounds.count,
                    cell->round_seconds};
}

Interval interval_of_mean(Sample sample) {
    double half = mean_half_width(sample.spread, sample.count);
    if (isnan(half)) return (Interval){0, INFINITY};
    return (Interval){fmax(sample.mean - half, 0), sample.mean + half};
}

static Interval interval_of_percentile(const ResultsHeader *header, const CellResult *cell, Column column) {
    if (column_in_rounds(column) != column) {
        Interval rounds = interval_of_percentile(header, cell, column_in_rounds(column));
        return (Interval){seconds_at_round(rounds.lo, cell->round_seconds),
                          seconds_at_round(rounds.hi, cell->round_seconds)};
    }
    const Bins *bins = &header->round_bins;
    Histogram histogram = {cell->arrays[ARRAY_KILL_ROUND], bins->count, cell->summary[COLUMN_TRIALS]};
    if (!histogram.counts) return (Interval){1, INFINITY};
    BinRange range = histogram_percentile_interval(&histogram, METRICS[column].share, Z_95);
    Interval interval = {bins_value(bins, range.lo), bins_value(bins, range.hi + 1) - 1};
    bool all_alike = cell->summary[COLUMN_SD_ROUNDS] == 0; /* then a wide bin holds just the one round */
    if (all_alike && range.lo == range.hi) interval.lo = interval.hi = cell->summary[column];
    if (range.hi == bins->count) interval.hi = INFINITY;
    return interval;
}

static Interval interval_of(const ResultsHeader *header, const CellResult *cell, Column column) {
    double value = cell->summary[column];
    Interval interval = {value, value};
    if (isnan(value) || is_exact(cell)) return interval;
    switch (metric_kind(column)) {
    case METRIC_AS_STATED: break;
    case METRIC_CHANCE: interval = wilson_interval(value, cell->summary[COLUMN_TRIALS], Z_95); break;
    case METRIC_MEAN: interval = interval_of_mean(sample_of(header, cell, column)); break;
    case METRIC_PERCENTILE: interval = interval_of_percentile(header, cell, column); break;
    case METRIC_SPREAD:
        interval = interval_of_mean(sample_of(header, cell, column));
        interval = (Interval){sqrt(interval.lo), sqrt(interval.hi)};
        break;
    }
    return interval;
}

Outlasting outlasting_among(double share, double trials) {
    if (outlasting_is_allowed(share)) return (Outlasting){0};
    double least = wilson_interval(share, trials, Z_95).lo;
    return (Outlasting){share, !outlasting_is_allowed(least)};
}

MetricEstimate estimate_of(const ResultsHeader *header, const CellResult *cell, Column column) {
    double ended = cell->summary[ended_column(header->is_duel)];
    MetricEstimate estimate = {cell->summary[column], interval_of(header, cell, column),
                               .never_ends = ended == 0};
    if (METRICS[column].cut != CUT_HARMLESS)
        estimate.may_raise = outlasting_among(1 - ended, cell->summary[COLUMN_TRIALS]);
    if (METRICS[column].cut == CUT_EITHER_WAY) estimate.may_lower = estimate.may_raise;
    return estimate;
}

static Outlasting worse_of(Outlasting a, Outlasting b) {
    return (Outlasting){fmax(a.share, b.share), a.is_sure || b.is_sure};
}

/* The two margins add in quadrature on a logarithmic scale. A percentile moves by whole rounds, so there the
 * extremes are taken. */
static Interval interval_of_ratio(Column column, MetricEstimate above, MetricEstimate below) {
    if (metric_kind(column) == METRIC_PERCENTILE || above.value == 0) {
        double hi = above.interval.hi > 0 ? above.interval.hi / below.interval.lo : 0;
        return (Interval){above.interval.lo / below.interval.hi, hi};
    }
    double ratio = above.value / below.value;
    double down = hypot(log(above.interval.lo / above.value), log(below.interval.hi / below.value));
    double up = hypot(log(above.interval.hi / above.value), log(below.interval.lo / below.value));
    return (Interval){ratio * exp(-down), ratio * exp(up)};
}

MetricEstimate estimate_ratio(Column column, MetricEstimate above, MetricEstimate below) {
    if (isnan(above.value) || !(below.value > 0))
        return (MetricEstimate){NAN, {NAN, NAN}, .never_ends = above.never_ends};
    return (MetricEstimate){.value = above.value / below.value,
                            .interval = interval_of_ratio(column, above, below),
                            .may_raise = worse_of(above.may_raise, below.may_lower),
                            .may_lower = worse_of(above.may_lower, below.may_raise)};
}

/* Cells share their dice, so their errors may not cancel: the intervals' ends are averaged too. */
void estimate_add_to_average(MetricEstimate *average, MetricEstimate one, uint64_t count) {
    average->value += one.value / (double)count;
    average->interval.lo += one.interval.lo / (double)count;
    average->interval.hi += one.interval.hi / (double)count;
    average->may_raise = worse_of(average->may_raise, one.may_raise);
    average->may_lower = worse_of(average->may_lower, one.may_lower);
    average->never_ends |= one.never_ends;
}
