/* One figure of a cell: a column of its summary, one that belongs to a member or a wave, or a feat's
 * worth. Members, abilities and the like go by name, since their numbers differ from one results file to the
 * next. */
#pragma once

#include "analysis/metric_estimate.h"
#include "builds/goal.h"

typedef enum { OF_SUMMARY, OF_MEMBER, OF_ABILITY, OF_STATUS, OF_COUNTER, OF_WAVE, OF_FEAT } YardstickKind;

/* For a member's name: the attackers that have it, or if there are none the defenders. */
enum { EITHER_SIDE = -1 };

/* The ranks of a feat whose worth is meant. */
typedef struct {
    Goal goal;
    size_t choice;    /* under `builds` */
    size_t candidate; /* the step up to this one, or 0 for all the ranks together */
} FeatStep;

typedef struct {
    YardstickKind kind;
    Column column;    /* of OF_SUMMARY and OF_FEAT */
    TableField field; /* of the others */
    int side;
    size_t number;      /* the member's or the wave's, from 1; 0 where `member` names it */
    const char *member; /* a build; the figure is the average over the members that have it */
    const char *thing;  /* the ability, status or counter */
    FeatStep step;      /* of OF_FEAT, whose `member` is the feat and `number` the rank, if one is meant */
} Yardstick;

static inline Yardstick yardstick_of_column(Column column) {
    return (Yardstick){.kind = OF_SUMMARY, .column = column};
}

bool yardstick_equal(const Yardstick *a, const Yardstick *b);
bool yardstick_is_share(const Yardstick *yardstick);
MetricKind yardstick_metric_kind(const Yardstick *yardstick);
unsigned yardstick_arrays(
    const Yardstick *yardstick); /* that its value and interval need, as results_read takes them */

const char *yardstick_metric_name(const Yardstick *yardstick);

/* Each appends: "healer", "attacker 2", "healer's mend" or "wave 2"; and "fall_probability of healer". */
void yardstick_write_subject(const Yardstick *yardstick, Text *out);
void yardstick_write(const Yardstick *yardstick, Text *out);

/* The mean or the value is NaN where the cell has no such member or wave. Not for OF_FEAT. */
Sample yardstick_sample(const Yardstick *yardstick, const ResultsHeader *header, const CellResult *cell);
MetricEstimate yardstick_estimate(const Yardstick *yardstick, const ResultsHeader *header,
                                  const CellResult *cell);
