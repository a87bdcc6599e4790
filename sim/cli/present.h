/* What `run` and `merge` make of a finished results file. */
#pragma once

#include "analysis/targets.h"
#include "engine/halt.h"
#include "model/scenario.h"

typedef struct {
    const Scenario *scenario; /* without charts it may be NULL, for the one that the results hold */
    const char *results_path;
    const char *charts_folder; /* NULL for no charts, and no report */
    bool is_quiet;
    int threads; /* for weighing feats; 0 for the default */
    Halt halt;   /* likewise */
} Presentation;

/* Before any work: false, with a bad-input error, if the scenario asks for what could not be presented.
 * Otherwise it prints the scenario's warnings. */
bool present_check(const Scenario *scenario, Error *error);

/* Plays the fights of the targets on feats, and shows how far it is. Its `scenario` is not read. */
bool present_weigh_feats(const Presentation *presentation, Targets *targets, Error *error);

/* Prints its own errors, and gives the exit status. */
int present_results(const Presentation *presentation);
