/* One trial on the scalar core: the reference that the kernels must match, and what `replay` shows. */
#pragma once

#include "engine/tally.h"

typedef enum {
    EVENT_ROUND_BEGINS,
    EVENT_NO_SHOT, /* the actor holds, reloads (no action), or its rate pays nothing this round */
    EVENT_SHOT,
    EVENT_TICK,      /* a timed effect strikes */
    EVENT_RECOVERED, /* the target after its regeneration and recharge, changed or not */
} TrialEventKind;

typedef struct {
    TrialEventKind kind;
    int32_t round;
    int side, member; /* who acts; of a tick, who caused it */
    int target;       /* a member of the other side */
    const kt_action *action;
    const kt_outcome *outcome;
    kt_amount dice_total;
    const kt_effect *effect;
    const kt_hit *hit;
    const kt_fighter *before, *after; /* the target */
} TrialEvent;

typedef void TrialObserver(void *context, const TrialEvent *event);

typedef struct {
    bool ended;
    int ending;     /* an ENDED_ kind, if it ended */
    int32_t rounds; /* the last round fought */
    int first_side; /* who acted first */
} TrialResult;

/* It keeps a pointer to the cell. */
typedef struct TrialRunner TrialRunner;
TrialRunner *trial_runner_create(const Cell *cell);
void trial_runner_free(TrialRunner *runner);

/* `observer` may be NULL. */
TrialResult trial_watch(TrialRunner *runner, uint64_t trial, TrialObserver *observer, void *context);
void trial_tally(TrialRunner *runner, uint64_t trial, const TallyLayout *layout, Tally *tally);

const Cell *trial_cell(const TrialRunner *runner);
const kt_fighter *trial_fighters(const TrialRunner *runner, int side); /* as they stand now */
