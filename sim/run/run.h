/* One run, from its plan to its results file: open, simulate, write, close. Whatever goes wrong on the way,
 * and wherever it is stopped, opening it again goes on from the work that was saved. */
#pragma once

#include "run/cluster.h"

typedef enum { PHASE_CHECKING, PHASE_SIMULATING, PHASE_WRITING, PHASE_WEIGHING } RunPhase;

/* Called about ten times a second, from any one thread. */
typedef void RunWatcher(void *context, RunPhase phase, double share_done);

typedef struct {
    int threads;
    Simd simd;
    Cluster *cluster;       /* or NULL */
    bool restart;           /* discard the unfinished work of these inputs */
    double save_seconds;    /* between saves of unfinished blocks */
    double deadline;        /* by clock_seconds, or 0; writing that is nearly over may outlast it */
    const atomic_int *stop; /* ends the run when it is not 0; may be NULL */
    RunWatcher *watcher;    /* may be NULL */
    void *context;
} RunOptions;

typedef struct {
    const char *journal_path;
    bool is_locked;  /* false on a file system without locks */
    bool is_in_vain; /* it was stopped before any of its tiles could end */
    int threads;     /* fewer than the options' where more would take too much memory */
    double share_done, share_written;
    double journal_seconds; /* spent on saving work, by any thread */
} RunState;

typedef enum { RUN_DONE, RUN_STOPPED, RUN_FAILED } RunEnd;

/* Takes the output's lock, and reads its journal or begins one. It keeps pointers to the plan's scenario and
 * to `output`. */
typedef struct Run Run;
Run *run_open(const RunPlan *plan, const char *output, const RunOptions *options, Error *error);
RunState run_state(const Run *run);

/* Bad input, such as a cell that the exact engine refuses, can never finish, so it discards the journal. */
RunEnd run_simulate(Run *run, Error *error);

/* After run_simulate gave RUN_DONE: publishes the results and removes the journal. See results_publish for
 * `moved_to`. If it is stopped, the next run writes on from there. */
RunEnd run_write(Run *run, Text *moved_to, Error *error);
void run_close(Run *run);
