/* Counts columns of damage into a tally's bins.
 *
 * Most cells deal only small amounts, or only a few different ones, and counting those in whole vectors beats
 * one increment a value. A short or sparse column is first packed into a buffer, to be counted when it fills.
 */
#pragma once

#include "engine/kernel/kernel.h"
#include "engine/lanes/column.h"

enum { MOST_KNOWN_VALUES = 64 };

/* What one cell's histogram has learned. Start from zero. */
typedef struct {
    size_t count;
    uint64_t seen;     /* values that were counted one by one */
    bool is_wide;      /* some are too great for a byte */
    bool is_scattered; /* there are too many to compare with */
    kt_amount values[MOST_KNOWN_VALUES];
} KnownValues;

typedef struct {
    const Kernels *kernels;
    const LaneKernels *loops;
    uint64_t *bins; /* NULL if this histogram is not recorded */
    int shift;
    KnownValues *known;
    void *buffer; /* of HISTOGRAM_BUFFER_BYTES, aligned */
    size_t buffered;

    /* Where a side has several members, each is hit in only some lanes, and their columns are counted as one.
     * Two more buffers, or NULL. */
    void *merged, *overlap;
    size_t merged_lanes, merged_events;
} Histogram;

enum {
    FULL_BUFFER = 2048,
    MOST_BUFFERED = FULL_BUFFER + MOST_LANES,
    HISTOGRAM_BUFFER_BYTES = (MOST_BUFFERED + 2 * LANE_GROUP) * sizeof(kt_amount)
};

/* Counts `events` values: those in the column that are not 0, and 0 for the rest. A NULL column is all 0. */
void histogram_add(Histogram *histogram, size_t lanes, const void *values, int64_t events);
void histogram_flush(Histogram *histogram);
