/* Which feats are worth more together. Every pair meets a few hosts, and only those that may yet prove to be
 * meet more. A pair is named only once it has met all, so looking early raises no false alarm. */
#include "builds/assay.h"

#include <math.h>
#include <stdlib.h>

enum { LOOKS = 4, HOSTS_A_LOOK = HOSTS / LOOKS, LEAST_HOSTS = 6 };
enum { CORNERS = 4 }; /* of a pair: neither feat, each alone, and both */

/* A pair is dropped once it is this many standard errors short of what could be told from noise. */
static const double HOPELESS = 1.5;

typedef struct {
    size_t choices[2], highest[2];
    const Measure *corners[HOSTS_A_LOOK][CORNERS];
    HostMean extra, odds;
    bool is_dropped;
} Couple;

static size_t highest_weighed(const Ranking *ranking, size_t choice) {
    size_t highest = 0;
    for (size_t i = 0; i < ranking->rank_count; i++)
        if (ranking->ranks[i].choice == choice) highest = ranking->ranks[i].candidate;
    return highest;
}

static void order_corners(Assay *assay, Couple *couple, size_t host, const Measure **corners) {
    const Loadout *builds[CORNERS];
    bool are_allowed = true;
    for (size_t corner = 0; corner < CORNERS; corner++) {
        builds[corner] = assay_host(assay, host, 0);
        for (size_t i = 0; i < 2; i++)
            builds[corner] = catalogue_change(&assay->ranking->catalogue, builds[corner], couple->choices[i],
                                              corner >> i & 1 ? couple->highest[i] : 0);
        are_allowed &= builds[corner]->is_allowed;
    }
    for (size_t corner = 0; corner < CORNERS; corner++)
        corners[corner] = are_allowed ? assay_order(assay, builds[corner], host) : NULL;
}

static double log_odds(const Measure *measure) {
    double chance = (measure->value * measure->trials + 0.5) / (measure->trials + 1);
    return log(chance / (1 - chance));
}

/* Below an even chance any two good feats give more than their sum, just because a chance rises in an S. So a
 * pair must multiply the odds by more too. */
static void add_host(Goal goal, const Measure *const *corners, Couple *couple) {
    static const double SIGNS[CORNERS] = {1, -1, -1, 1};
    double extra = 0, odds = 0;
    for (size_t i = 0; i < CORNERS; i++) {
        extra += SIGNS[i] * corners[i]->value;
        odds += SIGNS[i] * (goal_is_chance(goal) ? log_odds(corners[i]) : corners[i]->value);
    }
    host_mean_add(&couple->extra, goal_merit(goal, extra));
    host_mean_add(&couple->odds, goal_merit(goal, odds));
}

static bool may_yet_pass(HostMean mean, double least, double errors, size_t looks_taken) {
    if (mean.count < LEAST_HOSTS) return true;
    double error = host_mean_error(mean), last_error = error * sqrt((double)looks_taken / LOOKS);
    return mean.mean + HOPELESS * error > fmax(least, errors * last_error);
}

static bool passes(HostMean mean, double least, double comparisons) {
    return mean.count >= LEAST_HOSTS && mean.mean > least &&
           mean.mean > student_for_comparisons(comparisons, mean.count - 1) * host_mean_error(mean);
}

static bool take_look(Assay *assay, Couple *couples, size_t count, size_t look, Error *error) {
    for (Couple *couple = couples; couple < couples + count; couple++)
        for (size_t i = 0; !couple->is_dropped && i < HOSTS_A_LOOK; i++)
            order_corners(assay, couple, i * LOOKS + look, couple->corners[i]);
    if (!assay_take(assay, error)) return false;
    double errors = z_for_comparisons((double)count);
    for (Couple *couple = couples; couple < couples + count; couple++) {
        if (couple->is_dropped) continue;
        for (size_t i = 0; i < HOSTS_A_LOOK; i++)
            if (couple->corners[i][0]) add_host(assay->meter->goal, couple->corners[i], couple);
        couple->is_dropped = !may_yet_pass(couple->extra, assay->ranking->margin / 2, errors, look + 1) ||
                             !may_yet_pass(couple->odds, 0, Z_95, look + 1);
    }
    return true;
}

static int compare_synergies(const void *a, const void *b) {
    const Synergy *left = a, *right = b;
    if (left->extra.value != right->extra.value) return left->extra.value > right->extra.value ? -1 : 1;
    size_t differing = left->choices[0] == right->choices[0];
    return left->choices[differing] < right->choices[differing] ? -1 : 1;
}

bool assay_pairs(Assay *assay, Error *error) {
    Ranking *ranking = assay->ranking;
    size_t feats = ranking->feat_count, count = 0;
    if (feats < 2 || feats > MOST_PAIRED_FEATS) return true;
    Couple *couples = arena_alloc(&assay->arena, feats * (feats - 1) / 2, sizeof *couples);
    for (const FeatWorth *first = ranking->feats; first < ranking->feats + feats; first++)
        for (const FeatWorth *second = first + 1; second < ranking->feats + feats; second++)
            couples[count++] = (Couple){.choices = {first->choice, second->choice},
                                        .highest = {highest_weighed(ranking, first->choice),
                                                    highest_weighed(ranking, second->choice)}};
    for (size_t look = 0; look < LOOKS; look++)
        if (!take_look(assay, couples, count, look, error)) return false;
    ranking->synergies = arena_alloc(&ranking->arena, count, sizeof *ranking->synergies);
    for (const Couple *couple = couples; couple < couples + count; couple++)
        if (!couple->is_dropped && passes(couple->extra, ranking->margin / 2, (double)count) &&
            passes(couple->odds, 0, 1))
            ranking->synergies[ranking->synergy_count++] =
                (Synergy){{couple->choices[0], couple->choices[1]}, host_mean_figure(couple->extra)};
    qsort(ranking->synergies, ranking->synergy_count, sizeof *ranking->synergies, compare_synergies);
    return true;
}
