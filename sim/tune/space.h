/* The values under `tune`, and what it costs to change each. A setting is one candidate for each of them,
 * numbered like a sweep's cells: in the order listed, with the last value varying fastest. */
#pragma once

#include "model/scenario.h"

/* Sums of fractions that are equal on paper differ by less than this. */
#define TIE_WIDTH 1e-9

enum { NO_CANDIDATE = -1 };

typedef struct {
    const Axis *axis;
    const char *today; /* for people; "" if it has no value */
    double *changes;   /* by candidate: the change from today, signed, over the candidates' range */
    bool is_ordered;   /* otherwise its candidates are names, and every change is 1 */
    int32_t cheapest;
    int32_t *next; /* by candidate: the next in order of cost, or NO_CANDIDATE */
} Knob;

/* Start from zero. It points into a scenario that was loaded with tune_as_axes. */
typedef struct {
    Sweep settings;
    Knob knobs[MAX_AXES];
    Arena arena;
} Space;

bool space_read(const Scenario *scenario, Space *space, Error *error); /* free it after a failure too */
void space_free(Space *space);

uint64_t space_cheapest(const Space *space);
double space_cost(const Space *space, uint64_t setting);

/* Whether `setting` takes back at least half of one of the changes that `other` makes. If not, `*depth` is
 * how many of the leading values decide that. */
bool space_differs(const Space *space, uint64_t setting, uint64_t other, size_t *depth);
