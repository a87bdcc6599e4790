/* One pass over every cell's summary, for what the page says about the sweep as a whole. */
#pragma once

#include "store/results.h"

typedef struct {
    double value; /* NaN while there is none */
    uint64_t cell;
    double outlasting; /* the share of its trials that outlasted max_rounds */
} Extreme;

typedef struct {
    uint64_t statuses[STATUS_EXACT + 1]; /* how many cells have each */
    uint64_t endless;                    /* cells in which no trial ended */
    uint64_t cut_short;                  /* cells in which some trials ended, and some did not */
    Extreme most_outlasting;             /* among the latter */
    Column headline;                     /* the win rate, or else the mean time */
    Extreme least, most;                 /* of the headline, where some trial ended */
    double fewest_trials, most_trials;   /* of sampled cells; NaN if there are none */
    bool *is_reached[MAX_AXES];          /* by axis and value: whether a finished cell has it */
} Overview;

bool overview_make(Results *results, Arena *arena, Overview *overview, Error *error);
