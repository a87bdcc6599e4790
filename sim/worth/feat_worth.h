/* What a point in a feat is worth in one cell: what the feat adds to a legal build for its price, on average
 * over those builds. Each is fought with and without it on the same luck. */
#pragma once

#include "analysis/targets.h"
#include "engine/halt.h"

typedef struct {
    const Scenario *scenario;
    uint64_t cell; /* of the scenario */
    FeatStep step;
    Engine engine;
    uint64_t trials;          /* with the feat, and as many without, shared out among the builds */
    uint64_t exact_advantage; /* `auto` solves a fight unless that costs more than this many samples of it */
    bool takes_fresh_luck;
    Halt halt;
} Weighing;

typedef struct {
    MetricEstimate estimate; /* NaN if no legal build can take the feat */
    bool is_exact;
    bool is_refused;     /* it failed since the exact engine cannot solve a fight */
    uint64_t fights;     /* that were compiled */
    uint64_t appraisals; /* of builds */
    unsigned axes_read;  /* as cell_axes_read gives them */
} Weighed;

/* The answer depends on the weighing alone. When it is halted it fails with EXIT_OUT_OF_TIME. */
bool feat_weigh(const Weighing *weighing, CellCompiler *compiler, Weighed *weighed, Error *error);

/* As `run` gives a cell: `trials`, or with `precision` as many as that can need. */
uint64_t usual_trials(const Scenario *scenario);

typedef struct {
    int threads;
    Halt halt;
    void (*watcher)(void *context, double share_done); /* called by one thread at a time; may be NULL */
    void *context;
} WeighingOptions;

/* How many times a feat is weighed in a cell, for all the targets. */
uint64_t targets_count_weighings(const Targets *targets);

/* Fills the `worths` of each target on a feat. Those that a halt cuts short stay unweighed. */
bool targets_weigh_feats(Targets *targets, WeighingOptions options, Error *error);
