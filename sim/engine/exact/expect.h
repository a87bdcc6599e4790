/* Adds what happens in an exchange, weighted by its chance, to an exact tally's figures. */
#pragma once

#include "engine/exact/moves.h"
#include "engine/tally.h"

typedef struct {
    const TallyLayout *layout;
    const kt_matchup *matchup;
    double *counts, *sums;
} Expectation;

/* Tallies hits, and how the defenders stand when a fight ends, but not the round in which it does. */
MoveObserver expect_observer(Expectation *expectation);

void expect_members(const Expectation *expectation, double chance, const Situation *at_end);
void expect_attackers(const Expectation *expectation); /* who all come through unhurt */

/* A NULL situation is one with every defender out. */
void expect_conditions(const Expectation *expectation, size_t row, double chance, const Situation *situation);
