/* Every place where a scenario gives a stat a value. */
#pragma once

#include "model/model.h"

/* A value that the scenario gives a stat in some cell. */
typedef struct {
    int side, stat;
    bool is_in_action;
    int axis; /* the one that sets it, or -1 */
    Setting setting;
} GivenStat;

typedef void GivenStatVisitor(void *context, const GivenStat *given);

/* Of sides, their members, the builds that those name, and all their rotations' and priorities' actions. */
void visit_given_stats(const Scenario *scenario, GivenStatVisitor *visit, void *context);

/* Each value that an axis gives the slot, in a copy of `given`. False if no axis sets it. */
bool visit_swept_values(const Scenario *scenario, int32_t slot, GivenStat given, GivenStatVisitor *visit,
                        void *context);
