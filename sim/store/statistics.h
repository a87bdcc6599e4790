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
