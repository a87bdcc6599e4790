/* How well a cell knows each of its summary columns. */
#pragma once

#include "store/results.h"
#include "store/statistics.h"

typedef enum {
    METRIC_AS_STATED, /* it describes the run, as `trials` and the intervals' own ends do */
    METRIC_CHANCE,
    METRIC_MEAN,
    METRIC_SPREAD,
    METRIC_PERCENTILE
} MetricKind;

MetricKind metric_kind(Column column);
bool metric_is_share(Column column); /* people read it as a percentage */

/* The histogram that the column's interval comes from: as results_read takes it, and as a RECORD_ bit. */
unsigned metric_arrays(Column column);
unsigned metric_record(Column column);

static inline Column ended_column(bool is_duel) {
    return is_duel ? COLUMN_ENDED_PROBABILITY : COLUMN_KILL_PROBABILITY;
}

/* Of a chance, a mean, or the square of a spread. Its count is 0 where its histogram was not kept. */
Sample sample_of(const ResultsHeader *header, const CellResult *cell, Column column);
Sample sample_of_chance(double share, const CellResult *cell);

/* Of a mean whose spread is not kept. It is taken to come by chance, in lumps of that size, over fights whose
 * lengths vary by as much as their mean. That is wider than all but the wildest figures. */
Sample sample_of_lumps(double mean, double lump, double count);

Interval interval_of_mean(Sample sample); /* 95% */

/* A mean may leave out this share of the fights, as having outlasted max_rounds, and still be trusted. */
#define ALLOWED_OUTLASTING 0.01

static inline bool outlasting_is_allowed(double share) { return share <= ALLOWED_OUTLASTING + 1e-12; }

/* The fights that a figure leaves out, where they are more than is allowed; otherwise zero. */
typedef struct {
    double share;
    bool is_sure; /* more trials would not bring it within the allowance */
} Outlasting;

Outlasting outlasting_among(double share, double trials); /* the latter is infinite for an exact answer */

typedef struct {
    double value;                    /* NaN if undefined */
    Interval interval;               /* 95% */
    Outlasting may_raise, may_lower; /* the value, had they been fought to the end */
    bool never_ends;                 /* no fight did */
} MetricEstimate;

MetricEstimate estimate_of(const ResultsHeader *header, const CellResult *cell, Column column);

/* Of two cells' estimates of one column, taken as independent. */
MetricEstimate estimate_ratio(Column column, MetricEstimate above, MetricEstimate below);

/* Adds one of `count` cells to their average, which starts from zero. */
void estimate_add_to_average(MetricEstimate *average, MetricEstimate one, uint64_t count);
