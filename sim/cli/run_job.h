/* One scenario of a `run` command: carries it out, and tells the user what happens. */
#pragma once

#include "cli/command.h"
#include "run/run.h"

typedef struct {
    const char *source; /* as the command line names it */
    Scenario *scenario;
    SweepBounds bounds;
    Shard shard;
    const char *output;
    double check_seconds;
} RunJob;

typedef struct {
    RunOptions run;
    bool is_quiet, draws_charts, shows_timings;
    bool is_one_of_many; /* of several scenarios or shards, which are run again until all are done */
} RunSettings;

/* Prints its own errors, and gives the exit status. */
int run_job(const RunJob *job, const RunSettings *settings);
