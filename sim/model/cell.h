/* One cell of a sweep, with every formula worked out: all that an engine needs. */
#pragma once

#include "killtime.h"

typedef struct {
    kt_matchup matchup; /* layer and condition ids index the scenario's layer_names and condition_names */
    uint64_t seed;
    uint16_t builds[2][KT_MAX_MEMBERS]; /* each member's index in the scenario's build_names */
} Cell;
