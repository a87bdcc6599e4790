/* The intervals of docs/methods.md. `z` is a normal quantile: Z_95 for 95%, more for many comparisons. */
#pragma once

#include <stddef.h>

#define Z_95 1.959963984540054

typedef struct {
    double lo, hi;
} Interval;

/* Of a share seen in `trials` trials. With 0 trials, as in an exact cell, it is the share itself. */
Interval wilson_interval(double share, double trials, double z);

/* Half the width of Student's 95% interval for the mean of `count` values; NaN for fewer than two. */
double mean_half_width(double sd, double count);

/* A histogram of some of `total` trials: the rest lie beyond its last bin. An exact cell's total is 1. */
typedef struct {
    const double *counts;
    size_t bin_count;
    double total;
} Histogram;

/* The first bin by which `share` of the total is reached, or bin_count if none is. */
size_t histogram_percentile(const Histogram *histogram, double share);

/* The bins that bound a sampled percentile, from order statistics. Either may be bin_count: beyond the last.
 */
typedef struct {
    size_t lo, hi;
} BinRange;

BinRange histogram_percentile_interval(const Histogram *histogram, double share, double z);

/* The mean of `count` values whose standard deviation is `spread`. An exact cell's count is infinite. */
typedef struct {
    double mean, spread, count;
    double step; /* the least by which two of the values can differ */
} Sample;

/* The z at which this many two-sided comparisons have at most a 5% chance of any false alarm. */
double z_for_comparisons(double count);

/* How far apart the means of two independent samples may lie by chance. Infinite if either is too small. */
double noise_between(const Sample *a, const Sample *b, double z);
