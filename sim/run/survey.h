/* What can be learnt of a scenario before it runs: that every cell is sound, and what the run will cost. */
#pragma once

#include "engine/sampler.h"
#include "model/scenario.h"

enum { MAX_THREADS = 1024 };

/* The processors that this process may use, or OMP_NUM_THREADS. */
int survey_default_threads(void);

/* Compiles every cell, in parallel, and gives the sweep's bounds. The error is the lowest failing cell's. */
bool survey_cells(const Scenario *scenario, int threads, SweepBounds *bounds, Error *error);

TallyLayout survey_layout(const Scenario *scenario, const SweepBounds *bounds);

/* Rough figures for the whole sweep, charts left out. */
typedef struct {
    double seconds;       /* on the threads asked for */
    double results_bytes; /* the finished file */
    double peak_bytes;    /* that and the journal, which lie side by side at the end */
} Estimate;

/* From a trial of about 0.2 s on cells across the sweep. With `engine: exact`, a refusal that it meets is
 * the bad-input error that `run` would give. */
bool survey_estimate(const Scenario *scenario, const SweepBounds *bounds, int threads, Simd simd,
                     Estimate *estimate, Error *error);

/* For people: `0.3 s`, `12 min`, `3 h 20 min`; `640 kB`, `1.2 GB`. */
NumberText duration_text(double seconds);
NumberText size_text(double bytes);
