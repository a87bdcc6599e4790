/* Races builds on shared luck. Each heat doubles the trials, and drops those that are clearly behind. */
#pragma once

#include "builds/catalogue.h"

typedef struct {
    Loadout *build;
    double merit, trials; /* over all its heats */
    double deficit;       /* how far it was behind the leader after its last heat */
    int heats;
    Measure last;
} Runner;

typedef struct {
    Luck luck;
    uint64_t first_trial;
    uint64_t first_cell, cell_count;
    uint64_t most_trials; /* for one build */
    uint64_t heat_trials; /* a heat after the first takes only as many of the leaders as this allows */
} Course;

/* Gives a runner for each build, to be freed: the winner first, and then by how long they stayed in. Of two
 * that are level the cheaper leads. NULL with an error. */
Runner *race(Meter *meter, const Catalogue *catalogue, const Lineup *lineup, Course course, Error *error);
