/* What each rank of each feat is worth, and which feats are traps or too strong. */
#include "builds/assay.h"

#include <math.h>
#include <stdlib.h>

/* Against the median worth of the other feats. */
static const double TRAP_SHARE = 0.25, TOO_STRONG_TIMES = 2;

typedef struct {
    const Loadout *build;
    const Measure *measure; /* NULL if the build is not allowed */
} Probe;

static size_t count_allowed(Assay *assay, const Loadout *host, size_t choice, size_t candidates) {
    size_t allowed = 0;
    for (size_t i = 0; i < candidates; i++)
        allowed += catalogue_change(&assay->ranking->catalogue, host, choice, i)->is_allowed;
    return allowed;
}

/* Few builds may meet what a feat requires, so one that cannot take it gives way to the next that can. */
static const Loadout *find_host(Assay *assay, size_t host, size_t choice, size_t candidates) {
    for (size_t skipped = 0; skipped < assay->ranking->count; skipped++)
        if (count_allowed(assay, assay_host(assay, host, skipped), choice, candidates) > 1)
            return assay_host(assay, host, skipped);
    return NULL;
}

/* [candidate][host], or NULL if no build of the ranking can have two of its ranks. */
static Probe *order_probes(Assay *assay, size_t choice, size_t candidates) {
    Probe *probes = arena_alloc(&assay->arena, candidates * HOSTS, sizeof *probes);
    for (size_t host = 0; host < HOSTS; host++) {
        const Loadout *own = find_host(assay, host, choice, candidates);
        if (!own) return NULL;
        for (size_t i = 0; i < candidates; i++) {
            const Loadout *build = catalogue_change(&assay->ranking->catalogue, own, choice, i);
            probes[i * HOSTS + host] = (Probe){build, assay_order(assay, build, host)};
        }
    }
    return probes;
}

/* False if fewer than two hosts can take both ranks. What costs nothing is valued as if it cost a point. */
static bool compare_ranks(Goal goal, const Probe *probes, size_t low, size_t high, RankWorth *result) {
    HostMean worth = {0}, points = {0};
    for (size_t host = 0; host < HOSTS; host++) {
        const Probe *without = &probes[low * HOSTS + host], *with = &probes[high * HOSTS + host];
        if (!without->measure || !with->measure) continue;
        double price = with->build->points - without->build->points;
        host_mean_add(&worth,
                      goal_merit(goal, with->measure->value - without->measure->value) / fmax(price, 1));
        host_mean_add(&points, price);
    }
    result->points = points.mean;
    result->worth = host_mean_figure(worth);
    return worth.count >= 2;
}

static void weigh_feat(Assay *assay, size_t choice, const Probe *probes, RankWorth *ranks,
                       size_t *rank_count) {
    Ranking *ranking = assay->ranking;
    size_t lowest = SIZE_MAX, highest = 0;
    bool is_idle = true;
    for (size_t candidate = 1; candidate < ranking->catalogue.question->choices[choice].axis.count;
         candidate++) {
        RankWorth rank = {.choice = choice, .candidate = candidate};
        if (!compare_ranks(assay->meter->goal, probes, candidate - 1, candidate, &rank)) continue;
        ranks[(*rank_count)++] = rank;
        if (lowest == SIZE_MAX) lowest = candidate - 1;
        highest = candidate;
        is_idle &= fabs(rank.worth.interval.lo) + fabs(rank.worth.interval.hi) < 1e-12;
    }
    RankWorth whole;
    if (highest > 0 && compare_ranks(assay->meter->goal, probes, lowest, highest, &whole))
        ranking->feats[ranking->feat_count++] =
            (FeatWorth){.choice = choice, .worth = whole.worth, .points = whole.points, .is_idle = is_idle};
}

static int compare_feats(const void *a, const void *b) {
    const FeatWorth *left = a, *right = b;
    if (left->worth.value != right->worth.value) return left->worth.value > right->worth.value ? -1 : 1;
    return left->choice < right->choice ? -1 : 1;
}

/* A feat that the best build has for the sake of a pair is no trap, whatever it gives the average host. */
static bool earns_its_place(const Ranking *ranking, size_t choice) {
    if (ranking->standings[0].build->candidates[choice] == 0) return false;
    for (const Synergy *pair = ranking->synergies; pair < ranking->synergies + ranking->synergy_count; pair++)
        if (pair->choices[0] == choice || pair->choices[1] == choice) return true;
    return false;
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* A median, so that one outlier does not condemn all the rest. It is taken at the end of its interval that is
 * kinder to the feat. */
static void judge_feat(const Ranking *ranking, FeatWorth *feat, Arena *arena) {
    size_t most = ranking->feat_count, count = 0;
    double *values = arena_alloc(arena, 3 * most, sizeof *values), *lows = values + most,
           *highs = lows + most;
    for (const FeatWorth *other = ranking->feats; other < ranking->feats + most; other++) {
        if (other == feat || other->points <= 0 || other->is_idle) continue;
        values[count] = other->worth.value;
        lows[count] = other->worth.interval.lo;
        highs[count++] = other->worth.interval.hi;
    }
    if (count == 0 || feat->points <= 0) return;
    feat->of_others = median_of(values, count);
    double slack = ranking->margin * 1e-6; /* exact figures differ by their rounding */
    if (feat->worth.interval.lo > TOO_STRONG_TIMES * fmax(0, median_of(highs, count)) + slack)
        feat->verdict = FEAT_TOO_STRONG;
    if (feat->worth.interval.hi < TRAP_SHARE * fmax(0, median_of(lows, count)) - slack &&
        !earns_its_place(ranking, feat->choice))
        feat->verdict = FEAT_TRAP;
}

static bool weigh_ranks(Assay *assay, Error *error) {
    Ranking *ranking = assay->ranking;
    const BuildQuestion *question = ranking->catalogue.question;
    const Probe **probes = arena_alloc(&assay->arena, question->choice_count, sizeof *probes);
    size_t most = 0, count = 0;
    for (size_t i = 0; i < question->choice_count; i++) {
        const Choice *choice = &question->choices[i];
        if (choice->feat && choice->axis.count > 1) probes[i] = order_probes(assay, i, choice->axis.count);
        most += choice->axis.count;
    }
    if (!assay_take(assay, error)) return false;
    RankWorth *ranks = arena_alloc(&assay->arena, most, sizeof *ranks);
    ranking->ranks = arena_alloc(&ranking->arena, most, sizeof *ranks);
    ranking->feats = arena_alloc(&ranking->arena, question->choice_count, sizeof *ranking->feats);
    for (size_t i = 0; i < question->choice_count; i++)
        if (probes[i]) weigh_feat(assay, i, probes[i], ranks, &count);
    qsort(ranking->feats, ranking->feat_count, sizeof *ranking->feats, compare_feats);
    for (size_t feat = 0; feat < ranking->feat_count; feat++)
        for (size_t i = 0; i < count; i++)
            if (ranks[i].choice == ranking->feats[feat].choice)
                ranking->ranks[ranking->rank_count++] = ranks[i];
    return true;
}

bool builds_weigh_feats(Meter *meter, Ranking *ranking, Error *error) {
    Assay assay = {.meter = meter, .ranking = ranking};
    meter->stage = "Weighing feats";
    bool ok = weigh_ranks(&assay, error);
    meter->stage = "Weighing pairs";
    ok = ok && assay_pairs(&assay, error);
    for (size_t i = 0; ok && i < ranking->feat_count; i++)
        judge_feat(ranking, &ranking->feats[i], &assay.scratch);
    assay_free(&assay);
    return ok;
}
