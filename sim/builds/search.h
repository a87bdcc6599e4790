/* Looks for the best builds where there are too many to race them all. */
#pragma once

#include "builds/catalogue.h"

typedef struct {
    uint64_t budget; /* in trials; no step is begun once they are spent */
    uint64_t spent;
    bool is_out_of_budget; /* it stopped for that reason */
    size_t tried;          /* different builds that were raced */
} SearchEffort;

/* `lineup` holds some legal builds, or none, and is left with the finalists. None means that none was found.
 */
bool search_builds(Meter *meter, Catalogue *catalogue, SearchEffort *effort, Lineup *lineup, Error *error);
