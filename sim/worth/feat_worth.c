#include "worth/feat_worth.h"

#include "engine/exact.h"
#include "engine/sampler.h"
#include "worth/hosts.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    TRIALS_A_BOUT = 256, /* with fewer, compiling a build would cost more than fighting it */
    LEAST_BOUTS = 64,
    MOST_HOSTS = 100000,
    ALWAYS_LISTED = 256,
    MOST_SOLVED_HOSTS = 5000,
    TRUSTED_FREEDOM = 31 /* some builds are far noisier than others, so many count for no more than this */
};

/* Well past the trials that a run plays. The number of a trial has 48 bits. */
static const uint64_t FIRST_TRIAL = UINT64_C(1) << 47;

/* What playing a fight takes. It is dearer to make than a bout is to play, so the next host's fights reuse
 * it. */
typedef struct {
    SweepBounds bounds;
    TallyLayout layout;
    Sampler *sampler;
} Ring;

/* A bout is one host's trials with and without the feat. Each bout has luck of its own. */
typedef struct {
    const Weighing *weighing;
    Hosts hosts;
    uint64_t seed;
    double step; /* the least by which the figures of two trials differ */
    size_t bouts_a_host;
    uint64_t trials_a_bout;
    Arena arena;
    Ring ring;
    Weighed *weighed;
    Error *error;
} Balance;

/* Kept about the running mean, so that equal values have no spread at all. */
typedef struct {
    double count, mean, squares;
} Spread;

static void spread_add(Spread *spread, double value) {
    double gap = value - spread->mean;
    spread->mean += gap / ++spread->count;
    spread->squares += gap * (value - spread->mean);
}

static double variance_of_mean(Spread spread) { return spread.squares / (spread.count - 1) / spread.count; }

static bool fail_halted(Error *error) {
    error_set(error, EXIT_OUT_OF_TIME, "stopped before the end");
    return false;
}

/* One build's bouts. */
typedef struct {
    double means[LEAST_BOUTS];
    double unended; /* the share of their fights that outlast max_rounds */
} Showing;

static void enter_bout(const Balance *balance, const Tally *tally, size_t bout, Showing *showing) {
    Sums sums = goal_sums(balance->weighing->step.goal, &balance->ring.layout, tally);
    showing->means[bout] = sums.sum / sums.count;
    showing->unended += sums.unended / sums.count / (double)balance->bouts_a_host;
}

static bool solve(Balance *balance, const TallyLayout *layout, const Cell *cell, Tally *tally) {
    const Weighing *weighing = balance->weighing;
    bool must = weighing->engine == ENGINE_EXACT;
    uint64_t rival_trials = weighing->exact_advantage * balance->bouts_a_host * balance->trials_a_bout;
    ExactSolver *solver = exact_create(layout);
    exact_set_halt(solver, weighing->halt);
    const char *refusal = exact_solve(solver, cell, must ? 0 : rival_trials, tally);
    balance->weighed->is_refused = must && refusal && refusal != EXACT_HALTED;
    if (balance->weighed->is_refused)
        place_report(
            balance->error, weighing->scenario->engine_given->place,
            "the exact engine cannot solve a fight that a feat's worth needs: %s. Use the engine `auto`",
            refusal);
    exact_free(solver);
    return refusal == EXACT_HALTED ? fail_halted(balance->error) : !balance->weighed->is_refused;
}

static bool sample(const Balance *balance, size_t host, const TallyLayout *layout, const Cell *cell,
                   Tally *tally, Showing *showing) {
    Sampler *sampler = balance->ring.sampler;
    sampler_load(sampler, cell, 1);
    bool ok = true;
    for (size_t bout = 0; ok && bout < balance->bouts_a_host; bout++) {
        TrialRange range = {.first_trial =
                                FIRST_TRIAL + (host * balance->bouts_a_host + bout) * balance->trials_a_bout,
                            .trial_count = balance->trials_a_bout,
                            .halt = balance->weighing->halt};
        tally_clear(tally, layout);
        ok = sampler_run(sampler, &range, tally) > 0;
        if (ok) enter_bout(balance, tally, bout, showing);
    }
    return ok || fail_halted(balance->error);
}

static bool compile(Balance *balance, Variant variant, Cell *cell) {
    CellCompiler *compiler = balance->hosts.compiler;
    arena_reset(&balance->arena);
    variant_put_on(compiler, variant);
    bool ok = cell_compile(compiler, balance->weighing->cell, &balance->arena, cell, balance->error);
    variant_take_off(compiler, variant);
    balance->weighed->fights++;
    balance->weighed->axes_read |= cell_axes_read(compiler);
    return ok;
}

static void fit_ring(Ring *ring, const Scenario *scenario, const Cell *cell) {
    SweepBounds bounds = ring->bounds;
    bounds_include_cell(&bounds, cell);
    if (ring->sampler && bounds_give_same_layout(&bounds, &ring->bounds)) return;
    sampler_free(ring->sampler);
    ring->bounds = bounds;
    ring->layout =
        tally_layout(&bounds, 0, scenario->is_duel, scenario->layer_count, scenario->condition_count);
    ring->sampler = sampler_create(&ring->layout, SIMD_AUTO);
}

static bool fight(Balance *balance, Graft graft, Showing *showing) {
    Cell cell;
    if (!compile(balance, hosts_variant(&balance->hosts, graft), &cell))
        return hosts_blame(&balance->hosts, graft);
    cell.seed = balance->seed;
    fit_ring(&balance->ring, balance->weighing->scenario, &cell);
    const TallyLayout *layout = &balance->ring.layout;
    Tally tally;
    tally_init(&tally, layout);
    bool ok = balance->weighing->engine == ENGINE_SAMPLE || solve(balance, layout, &cell, &tally);
    if (ok && tally.is_exact) {
        for (size_t bout = 0; bout < balance->bouts_a_host; bout++)
            enter_bout(balance, &tally, bout, showing);
    } else if (ok) {
        balance->weighed->is_exact = false;
        ok = sample(balance, graft.host, layout, &cell, &tally, showing);
    }
    tally_free(&tally);
    return ok;
}

typedef struct {
    Spread hosts;
    double luck;                          /* the sum of the variances of the hosts' worths */
    double per_point;                     /* the sum of 1 / price */
    double unended_without, unended_with; /* sums of the hosts' shares */
} Takings;

/* Passes over a host that cannot have both ranks. */
static bool weigh_host(Balance *balance, Graft without, Graft with, Takings *takings) {
    Appraisal low, high;
    if (!hosts_appraise(&balance->hosts, with, &high)) return false;
    if (!high.is_allowed) return true;
    if (!hosts_appraise(&balance->hosts, without, &low)) return false;
    if (!low.is_allowed) return true;
    Showing before = {0}, after = {0};
    if (!fight(balance, without, &before) || !fight(balance, with, &after)) return false;
    double price = fmax(high.points - low.points, 1);
    Spread bouts = {0};
    for (size_t bout = 0; bout < balance->bouts_a_host; bout++)
        spread_add(&bouts,
                   goal_merit(balance->weighing->step.goal, after.means[bout] - before.means[bout]) / price);
    spread_add(&takings->hosts, bouts.mean);
    if (bouts.count > 1) takings->luck += variance_of_mean(bouts);
    takings->per_point += 1 / price;
    takings->unended_without += before.unended;
    takings->unended_with += after.unended;
    return true;
}

static bool weigh_hosts(Balance *balance, size_t low, size_t high, Takings *takings) {
    size_t choice = balance->weighing->step.choice;
    for (size_t host = 0; host < balance->hosts.count; host++) {
        if (halt_is_due(balance->weighing->halt)) return fail_halted(balance->error);
        if (!weigh_host(balance, (Graft){host, choice, low}, (Graft){host, choice, high}, takings))
            return false;
    }
    return true;
}

/* Where every build is a host only luck is in doubt, and a host's bouts show how much. Otherwise the spread
 * among the hosts covers both luck and their choice. Three trials that differ may have been missed. */
static double margin_of(const Balance *balance, const Takings *takings) {
    double hosts = takings->hosts.count, bouts = (double)balance->bouts_a_host;
    bool is_every = balance->hosts.is_every_build;
    double freedom = fmin(is_every ? hosts * (bouts - 1) : hosts - 1, TRUSTED_FREEDOM);
    if (freedom < 1) return INFINITY;
    double variance = is_every ? takings->luck / (hosts * hosts) : variance_of_mean(takings->hosts);
    double trials = hosts * bouts * (double)balance->trials_a_bout;
    return hypot(mean_half_width(sqrt(variance * (freedom + 1)), freedom + 1),
                 3 * balance->step * takings->per_point / hosts / trials);
}

/* A fight that outlasts max_rounds is counted as ending there, so the time on its side is too short. */
static void note_outlasting(const Balance *balance, const Takings *takings, MetricEstimate *estimate) {
    Goal goal = balance->weighing->step.goal;
    if (!goal_is_time(goal)) return;
    double hosts = takings->hosts.count;
    double trials = balance->weighed->is_exact
                        ? INFINITY
                        : hosts * (double)balance->bouts_a_host * (double)balance->trials_a_bout;
    Outlasting without = outlasting_among(takings->unended_without / hosts, trials);
    Outlasting with = outlasting_among(takings->unended_with / hosts, trials);
    estimate->may_raise = goal.minimizes ? without : with;
    estimate->may_lower = goal.minimizes ? with : without;
}

static bool prepare(Balance *balance) {
    const Weighing *weighing = balance->weighing;
    Cell cell;
    if (!compile(balance, (Variant){0}, &cell)) return false;
    balance->seed = weighing->takes_fresh_luck ? XXH3_64bits_withSeed(NULL, 0, cell.seed) : cell.seed;
    balance->step = weighing->step.goal.column == COLUMN_MEAN_SECONDS ? cell.matchup.round_seconds : 1;
    size_t bouts = (size_t)fmin(fmax((double)weighing->trials / TRIALS_A_BOUT, LEAST_BOUTS), MOST_HOSTS);
    Hosts *hosts = &balance->hosts;
    size_t most_listed = weighing->engine == ENGINE_EXACT ? MOST_SOLVED_HOSTS
                         : bouts > ALWAYS_LISTED          ? bouts
                                                          : ALWAYS_LISTED;
    if (!hosts_gather(hosts, most_listed, bouts, balance->seed)) return false;
    size_t count = hosts->count ? hosts->count : 1;
    balance->bouts_a_host = !hosts->is_every_build ? 1 : count > LEAST_BOUTS / 2 ? 2 : LEAST_BOUTS / count;
    balance->trials_a_bout = (weighing->trials - 1) / (count * balance->bouts_a_host) + 1;
    return true;
}

/* All the ranks together run from the lowest to the highest that any host can have. */
static bool weigh(Balance *balance, Takings *takings) {
    FeatStep step = balance->weighing->step;
    if (step.candidate) return weigh_hosts(balance, step.candidate - 1, step.candidate, takings);
    size_t high = balance->hosts.question->choices[step.choice].axis.count - 1;
    for (; high > 0 && takings->hosts.count == 0; high--)
        if (!weigh_hosts(balance, 0, high, takings)) return false;
    return true;
}

bool feat_weigh(const Weighing *weighing, CellCompiler *compiler, Weighed *weighed, Error *error) {
    *weighed = (Weighed){.estimate = {.value = NAN, .interval = {NAN, NAN}}, .is_exact = true};
    Balance balance = {.weighing = weighing,
                       .hosts = {.question = weighing->scenario->builds,
                                 .compiler = compiler,
                                 .cell = weighing->cell,
                                 .error = error},
                       .weighed = weighed,
                       .error = error};
    Takings takings = {0};
    bool ok = prepare(&balance) && weigh(&balance, &takings);
    weighed->is_exact &= balance.hosts.is_every_build;
    if (ok && takings.hosts.count > 0) {
        double worth = takings.hosts.mean, margin = weighed->is_exact ? 0 : margin_of(&balance, &takings);
        weighed->estimate = (MetricEstimate){.value = worth, .interval = {worth - margin, worth + margin}};
        note_outlasting(&balance, &takings, &weighed->estimate);
    }
    weighed->appraisals = balance.hosts.appraisals;
    weighed->axes_read |= balance.hosts.axes_read;
    sampler_free(balance.ring.sampler);
    hosts_free(&balance.hosts);
    arena_free(&balance.arena);
    return ok;
}
