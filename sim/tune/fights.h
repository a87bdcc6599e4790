/* The different fights that settings lead to, each compiled and measured once. Only measuring is parallel,
 * and a measurement depends on its fight and trial count alone, so nothing here depends on threads. */
#pragma once

#include "base/key_map.h"
#include "tune/pairing.h"

/* The search's budget is counted in steps, each of roughly a microsecond. */
enum { STEPS_A_SETTING = 10, STEPS_A_COMPILE = 20 };

enum { WIDENING = 2 }; /* of the intervals that the search goes by */

typedef enum {
    PASS_SEARCH,
    PASS_CONFIRM, /* on fresh seeds */
    PASS_AS_RUN,  /* with the engine, seed and trials that `run` would use */
    PASS_COUNT
} Pass;

typedef struct {
    MetricEstimate usual; /* with its 95% interval */
    MetricEstimate wide;  /* with one twice as wide, which luck next to never escapes */
    Rung *rungs;          /* by the ladder, as far as its trials go; NULL where it is not paired */
} Figure;

typedef struct {
    uint64_t trials; /* 0 until it is measured */
    bool is_exact, is_queued;
    Figure *figures; /* by Fights.metric_index */
} Measurement;

typedef struct {
    uint64_t index;        /* of a cell of the scenario that gives it */
    const Yardstick *feat; /* where it stands for all the fights behind that feat's worth in the cell */
    bool is_invalid;
    double shots; /* in a trial, on average; 0 until it is measured */
    Measurement passes[PASS_COUNT];
} Fight;

typedef struct {
    Fight *fight; /* NULL if it is not known yet */
    size_t depth; /* every setting that agrees on this many leading values gives the same fight */
} Found;

typedef struct {
    const Scenario *scenario;
    int threads;
    uint64_t cell_count; /* of the sweep without the tuned values */
    Engine engine;
    uint64_t first_trials, usual_trials, most_trials;
    size_t metric_count, *metric_index; /* by target */
    Yardstick *metrics;
    bool *is_paired;  /* by metric */
    uint64_t *ladder; /* every count of trials that a fight can have, rising */
    size_t ladder_height;

    CellCompiler *compiler;
    struct Reliance **reliances; /* by cell: the sets of tuned values that it has been seen to depend on */
    KeyMap by_values, by_content;
    struct Job *jobs;
    size_t job_count, job_capacity;
    Arena arena, cell_arena;

    uint64_t steps, solved, sampled;
    uint64_t queued_steps; /* that the queued measurements are expected to take */
    double latest_shots;   /* of the fight that was measured last: the guess for a new one */
    unsigned axes_read;    /* by any cell so far */
    Error first_invalid;   /* its status is 0 while every cell has been sound */
} Fights;

void fights_init(Fights *fights, const Scenario *scenario, const Targets *targets, int threads);
void fights_free(Fights *fights);

/* The leading tuned values that hold all those among `axes`, as cell_axes_read gives them. */
size_t fights_depth(const Fights *fights, unsigned axes);

/* `position` is the setting's, by tuned value. fights_recall never compiles. */
Found fights_recall(const Fights *fights, const size_t *position, uint64_t cell);
Found fights_find(Fights *fights, const size_t *position, uint64_t cell);

/* The worth that is metrics[metric]. It is taken to depend on every tuned value. */
Found fights_find_worth(Fights *fights, const size_t *position, uint64_t cell, size_t metric, bool may_add);

/* An exact answer serves both the search and its confirmation. */
const Measurement *fight_measurement(const Fight *fight, Pass pass);

/* The rung of a sampled fight's metric at those trials, or NULL if it has none. */
const Rung *fights_rung(const Fights *fights, const Measurement *measurement, size_t metric, uint64_t trials);

/* What fights_request would add to `queued_steps`. */
uint64_t fights_price(const Fights *fights, const Fight *fight, Pass pass);

/* Queues a first measurement, or one with more trials. False if no more can be learnt. */
bool fights_request(Fights *fights, Fight *fight, Pass pass);

/* Takes the queued measurements. It fails only where `engine: exact` is refused. */
bool fights_measure(Fights *fights, Error *error);
