/* Measures variants on shared luck: a trial's number gives every variant the same rolls. A measure depends on
 * its order alone, so nothing here depends on threads or ranks. */
#pragma once

#include "builds/crew.h"
#include "builds/goal.h"
#include "engine/sampler.h"
#include "store/statistics.h"

enum { BLOCKS = 32, MOST_COMPARED_CELLS = 10000 };

/* Each use has trials of its own. Those of LUCK_SHOWN in the first cell are the ones that `run` plays. */
typedef enum { LUCK_SHOWN, LUCK_RACE, LUCK_SEARCH, LUCK_WORTH, LUCK_KINDS } Luck;

typedef struct {
    double value;    /* the mean over the cells; NaN if one of them has no figure */
    double variance; /* of `value` */
    double unended;  /* the share of fights that ran to max_rounds */
    double trials;   /* in each cell */
    bool is_exact, is_paired;
    double deviations[BLOCKS]; /* if it is paired: how far each block of the trials pulls `value` */
} Measure;

typedef struct {
    Variant variant;
    Luck luck;
    uint64_t first_trial, trials;
    uint64_t first_cell, cell_count;
    bool is_paired; /* slower where the trials are few */
    Measure *measure;
} Order;

typedef void MeterWatcher(void *context, const char *stage, uint64_t trials_played);

typedef struct {
    const Scenario *scenario;
    Goal goal;
    int threads;
    Simd simd;
    Halt halt;
    struct Logbook *logbook; /* may be NULL */
    MeterWatcher *watcher;   /* likewise */
    void *context;
    const char *stage;
    uint64_t trials_ordered; /* in all, whether they were played, solved or read from the logbook */
    uint64_t trials_played;  /* leaving out those that were solved */
    Crew *crew;              /* or NULL. Each of its ranks must give the same orders. */
    double save_seconds;     /* between saves of the logbook */

    /* The meter's own. */
    double share_done; /* of the orders in hand */
    double sitting_trials, saved_at, saving_seconds;
} Meter;

/* For a figure that matters: the scenario's `trials`, or as many as its `precision` can need. */
uint64_t meter_full_trials(const Meter *meter);

/* Of every cell. */
Order meter_order(const Meter *meter, Variant variant, Luck luck, uint64_t trials, Measure *measure);

/* When it is halted it fails with EXIT_OUT_OF_TIME. */
bool meter_take(Meter *meter, const Order *orders, size_t count, Error *error);
bool meter_fail_halted(Error *error); /* gives false */

Interval measure_interval(const Meter *meter, const Measure *measure); /* 95% */

/* Of a.value - b.value. It is paired where both are, over the same trials. */
double measure_gap_variance(const Measure *a, const Measure *b);
Interval measure_gap_interval(const Measure *a, const Measure *b); /* 95% */

/* Beyond noise, with a 5% chance of any false alarm among that many comparisons. */
bool measure_beats(Goal goal, const Measure *a, const Measure *b, double comparisons);
double student_for_comparisons(double comparisons, double freedom); /* near enough from a freedom of 5 */
