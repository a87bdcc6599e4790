/* Answers a scenario's `builds`: which are best, and what each feat is worth. */
#pragma once

#include "builds/search.h"

#define DEFAULT_SEARCH_BUDGET UINT64_C(8000000)

enum { MOST_LISTED_BUILDS = 5000, MOST_PAIRED_FEATS = 40 };

typedef struct {
    double value;
    Interval interval; /* 95% */
} Figure95;

typedef struct {
    const Loadout *build;
    Measure measure; /* from trials that had no part in the race */
    Figure95 figure;
} Standing;

/* Worths are gains towards the goal for each point, so more is better even where the goal is to minimize. */
typedef struct {
    size_t choice, candidate;
    double points;
    Figure95 worth;
} RankWorth;

typedef enum { FEAT_FAIR, FEAT_TRAP, FEAT_TOO_STRONG } FeatVerdict;

typedef struct {
    size_t choice;
    Figure95 worth; /* of all its ranks together */
    FeatVerdict verdict;
    double points;    /* that those cost */
    bool is_idle;     /* no rank of it changed the figure of any build that was given it */
    double of_others; /* the median worth of the other feats that cost points and are not idle */
} FeatWorth;

/* What two feats at their highest ranks give beyond the sum of what each gives alone. */
typedef struct {
    size_t choices[2];
    Figure95 extra;
} Synergy;

/* A cell of the sweep in which another build clearly beats the best. */
typedef struct {
    uint64_t cell;
    const Loadout *build;
    double value, value_of_best;
    Figure95 gain;
} Upset;

/* Start from zero. It points into the scenario. */
typedef struct {
    Catalogue catalogue;
    Arena arena;
    bool is_searched;
    SearchEffort effort;
    uint64_t racing_trials, shown_trials; /* the former with those of the search */

    Standing *standings; /* the race's winner, and then the rest by their figures */
    size_t count;
    size_t good_count;              /* the leading ones, which are within `margin` of the first */
    size_t surely_good, maybe_good; /* how many are, at either end of their intervals */
    double margin;
    bool is_clear; /* the first is ahead of the second beyond noise */

    RankWorth *ranks; /* in the order of `feats` */
    FeatWorth *feats; /* the best first */
    Synergy *synergies;
    Upset *upsets; /* the greatest gain first */
    size_t rank_count, feat_count, synergy_count, upset_count;
} Ranking;

bool builds_rank(Meter *meter, uint64_t search_budget, Ranking *ranking, Error *error);
bool builds_weigh_feats(Meter *meter, Ranking *ranking, Error *error); /* once they are ranked */
void ranking_free(Ranking *ranking);                                   /* after a failure too */

size_t ranking_good_holders(const Ranking *ranking, size_t choice); /* the good builds that have the feat */
