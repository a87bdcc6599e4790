/* What players will pick: the mix of a round robin's builds that no build beats. */
#pragma once

#include "store/round_robin.h"
#include "store/statistics.h"

typedef struct {
    size_t build;
    double share;     /* of the players */
    Interval range;   /* that the share stays in, in 95% of replays with fresh noise */
    double shortfall; /* how far under 50% it wins against the mix, with a draw as half a win */
} Prospect;

/* Fills a prospect for each build of a finished round robin, the most played first and then the nearest. */
bool equilibrium_solve(const RoundRobin *duels, uint64_t setting, Prospect *prospects, Error *error);

/* Unplayed, and by more than noise. */
static inline bool prospect_is_hopeless(const Prospect *prospect) {
    return prospect->range.hi == 0 && prospect->shortfall > 0;
}

/* Unplayed, although it wins half of its duels against the mix, and not by luck. */
static inline bool prospect_is_level(const Prospect *prospect) {
    return prospect->range.hi == 0 && prospect->shortfall == 0;
}

/* The prospect whose share noise could move the most, if that is enough to speak of; or NULL. */
const Prospect *equilibrium_doubt(const Prospect *prospects, size_t count);
