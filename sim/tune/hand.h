/* The figure that a target judges in one cell, from the fights that are behind it. For tune/ alone. */
#pragma once

#include "tune/fights.h"

typedef struct {
    const Fights *fights;
    const Target *target;
    size_t metric;
    Fight *const *items; /* the target's own cells', and then its reference's if it has one */
    size_t count;
    Pass pass;
} Hand;

/* Of the sampled fights: 0 if one is not measured yet, and UINT64_MAX if all are exact. */
uint64_t hand_fewest_trials(const Hand *hand);

/* All are measured. A ratio or an average is paired where it can be, over the trials that all have had. */
MetricEstimate hand_estimate(const Hand *hand, bool is_wide);
