/* Balance targets: reading them from a scenario, and judging results against them. */
#pragma once

#include "analysis/yardstick.h"
#include "model/scenario.h"
#include "store/band.h"
#include "store/statistics.h"

enum { SAME_VALUE = -1 };

/* An axis under `average_over`. */
typedef struct {
    size_t count;            /* of the values that `where` leaves */
    const uint64_t *offsets; /* in cells, from the first of those to each */
} AveragedAxis;

/* With `average_over` it judges averages of cells, each known by the first of its members. Without, each cell
 * is its own one member. */
typedef struct {
    TargetBand band; /* its bounds, the cells that it covers, and its column if it has one */
    Yardstick yardstick;
    bool is_relative;
    int64_t relative_to[MAX_AXES]; /* by axis, the reference cell's value, or SAME_VALUE */
    const char *description;       /* such as "p50_rounds from 4 to 6 where defender.armor is heavy" */
    int line;                      /* in the scenario */
    unsigned averaged_axes;        /* a bit for each */
    size_t average_count;
    AveragedAxis averages[MAX_AXES];
    uint64_t member_count;
    const MetricEstimate *worths; /* of a target on a feat, by cell; NULL until targets_weigh_feats */
} Target;

static inline bool target_is_worth(const Target *target) { return target->yardstick.kind == OF_FEAT; }

/* Whether it bounds anything but a column of single cells' summaries. */
static inline bool target_is_derived(const Target *target) {
    return target->is_relative || target->average_count || target->yardstick.kind != OF_SUMMARY;
}

/* Start from zero. It points into the scenario that it was read from. */
typedef struct {
    const Scenario *scenario;
    Target *items; /* one that names several feats is a target for each */
    size_t count, capacity;
    Sweep sweep;             /* the scenario's without its tune axes: the cells that are judged */
    unsigned arrays;         /* those that judging reads where they are kept, as results_read takes them */
    const TargetBand *bands; /* for ChartOptions: those of the targets that are not derived */
    bool is_duel;
    const char *limit_key; /* max_rounds or max_seconds */
    size_t band_count;
    Scenario *stored; /* the scenario, if targets_read_stored made it */
    Arena arena;
} Targets;

/* No `targets` key gives a count of 0. Free them after a failure too. */
bool targets_read(const Scenario *scenario, Targets *targets, Error *error);
bool targets_read_stored(const ResultsHeader *header, Targets *targets, Error *error);
void targets_free(Targets *targets);

/* Whether some target covers this cell of `targets->sweep`, or is relative to it. One on a feat needs other
 * fights. */
bool targets_need_cell(const Targets *targets, uint64_t cell);

/* From best to worst. Pending: no finished cell misses, and some have not been run. */
typedef enum { OUTCOME_MET, OUTCOME_TOO_CLOSE, OUTCOME_PENDING, OUTCOME_MISSED, OUTCOME_COUNT } Outcome;

const char *outcome_name(Outcome outcome); /* met, too close to call, not finished, missed */

/* How far an undefined metric is from any band. */
#define UNDEFINED_DISTANCE 10.0

/* A distance is how far an estimate lies outside the band, as a share of the bound that it passes (in points
 * of probability for a probability), and 0 inside. A defined metric's is under UNDEFINED_DISTANCE. */
typedef struct {
    Outcome outcome;               /* the worst of its cells' */
    uint64_t cells[OUTCOME_COUNT]; /* how many had each */
    uint64_t worst_cell;           /* where all are met, the one nearest to a bound */
    double value;                  /* there: the metric, or its ratio; NaN if undefined */
    Interval interval;             /* there, at 95%; an end may be infinite */
    double distance;               /* there */
    double mean_distance;          /* over its finished cells */
    double least, most;            /* of the defined values */
    double outlasting;             /* at the worst cell: the share of fights left out, if it breaks a bound */
    bool never_ends;               /* there */
} Judgement;

/* Each fills a judgement for each target. `cells` are those of `targets->sweep`, of which only the needed
 * ones are read; `header` gives the arrays' shapes, and its sweep is not used. */
bool targets_judge(const Targets *targets, Results *results, Judgement *judgements, Error *error);
void targets_judge_cells(const Targets *targets, const ResultsHeader *header, const CellResult *cells,
                         Judgement *judgements);

/* Shows the visitor each cell or average that each target judges, with its metric or ratio. */
typedef void TargetVisitor(void *context, size_t target, uint64_t cell, Outcome outcome,
                           MetricEstimate estimate);
bool targets_visit(const Targets *targets, Results *results, TargetVisitor *visitor, void *context,
                   Error *error);

/* The same cell by cell, for a caller that keeps estimates of its own. `*reference` is the cell itself where
 * the target is not relative. */
bool target_covers(const Targets *targets, const Target *target, uint64_t cell, uint64_t *reference);
uint64_t target_member(const Target *target, uint64_t first, uint64_t index);
Judgement judgement_begin(void);
void judgement_add(Judgement *judgement, const Target *target, uint64_t cell, MetricEstimate estimate);
void judgement_finish(Judgement *judgement);

bool targets_are_met(const Targets *targets, const Judgement *judgements);

void target_describe(const Sweep *sweep, const Target *target, Text *out); /* writes its `description` */

/* What follows the outcome and the description, such as "2 of 4 cells miss. The worst is 9 at attacker.rank
 * 0." Users' text is in it as typed, here and in descriptions. */
void target_explain(const Targets *targets, size_t index, const Judgement *judgement, Text *out);

/* Such as "2 of 3 targets met, 1 missed". */
void targets_sum_up(const Targets *targets, const Judgement *judgements, Text *out);
