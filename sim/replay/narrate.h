/* The lines that tell one event, or how one combatant stands. Amounts are in points. */
#pragma once

#include "engine/trial.h"
#include "replay/replay.h"

typedef struct {
    const Replay *replay;
    Arena arena;
    const char *names[2][KT_MAX_MEMBERS]; /* no two alike */
    int layer_width;
    Error *error;
    bool has_failed;
} Narrator;

Narrator narrator_make(const Replay *replay, Error *error);
void narrator_free(Narrator *narrator);

typedef enum { DEED_HIT, DEED_MISS, DEED_HOLD, DEED_RELOAD, DEED_WAIT, DEED_KINDS } Deed;
Deed deed_of(const TrialEvent *event); /* of an EVENT_SHOT or EVENT_NO_SHOT */

void narrate_event(Narrator *narrator, const TrialEvent *event, Text *out);
void narrate_standing(const Narrator *narrator, int side, int member, const kt_fighter *fighter, Text *out);

/* A line for each pool that differs. */
void narrate_changes(const Narrator *narrator, const kt_fighter *before, const kt_fighter *after, Text *out);

/* From the start of round 1 to the start of this one, as `2.4 s`. */
NumberText narrate_time(const Narrator *narrator, int32_t round);
