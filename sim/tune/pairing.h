/* Intervals for ratios and averages of fights that share their luck. Each fight's trials are split into the
 * same blocks, so luck that moves two fights alike shows in both, and cancels. For tune/ alone. */
#pragma once

#include "analysis/targets.h"

enum { PAIRED_BLOCKS = 32 };

/* A fight's figure over its first `trials` trials. A fight keeps one for each count at which others may
 * stand, since one that many settings share is soon sampled further than the rest. */
typedef struct {
    uint64_t trials;
    double value, count;        /* the latter of the trials that have the figure */
    double step;                /* the least by which two trials' figures differ */
    float pulls[PAIRED_BLOCKS]; /* how far each block moves the value */
} Rung;

/* Whether it is a ratio or an average of a figure that blocks can give. */
bool target_can_be_paired(const Target *target);

/* Sums that grow with a tally. Start from zero. */
typedef struct {
    Sums total, blocks[PAIRED_BLOCKS];
} BlockSums;

/* Gives that block all that the tally has gained since the last call. */
void block_sums_take(BlockSums *sums, size_t block, Column column, const TallyLayout *layout,
                     const Tally *tally);
Rung block_sums_rung(const BlockSums *sums, Column column, const Tally *tally);

/* The average of some fights, or one alone. Start from zero. */
typedef struct {
    double value, pulls[PAIRED_BLOCKS];
    double unseen;     /* how far the trials that differ could move it, had none of them been met */
    bool lacks_trials; /* in some fight too few have the figure */
} PairedMean;

void paired_mean_add(PairedMean *mean, const Rung *rung, uint64_t count);

/* Gives `unpaired` with the paired value and interval, `widening` times as wide as a 95% one; or as it is,
 * where there is too little to go by. `reference` is read only for a ratio. */
MetricEstimate paired_estimate(const Target *target, const PairedMean *own, const PairedMean *reference,
                               MetricEstimate unpaired, double widening);
