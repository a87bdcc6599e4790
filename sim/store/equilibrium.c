#include "store/equilibrium.h"

#include "store/zero_sum.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* Replays stop early where they are dear. Work is counted, not timed, so that every machine agrees. */
enum { MOST_REPLAYS = 200, FEW_REPLAYS = 20, WORK_A_DRAW = 100 };
static const uint64_t WORK_FOR_MOST = 400000000, WORK_FOR_FEW = 4000000000;

static const double NOTABLE_RANGE = 0.1, SHARE_PLACES = 1e12, TWO_PI = 6.283185307179586;

/* Builds that fare alike against everyone are one choice of the game, and divide its share evenly. */
typedef struct {
    ZeroSumGame game;
    double *errors; /* the payoffs' standard errors */
    bool has_noise;
    size_t *choices;        /* by build */
    size_t *firsts, *sizes; /* by choice: its first build, and how many it has */
    Arena arena;
} Choices;

static double lead_error(Duel duel) {
    double lead = duel.won - duel.lost, unseen = 1 / duel.trials; /* for an outcome that no trial met */
    return sqrt((fmax(duel.won + duel.lost - lead * lead, 0) + unseen) / duel.trials);
}

/* Wins less losses, averaged over both seats. */
static double payoff_of(const RoundRobin *duels, uint64_t setting, size_t a, size_t b) {
    Duel first = round_robin_duel(duels, setting, a, b), second = round_robin_duel(duels, setting, b, a);
    return ((first.won - first.lost) - (second.won - second.lost)) / 2;
}

/* The two seats share their dice, so their errors may not cancel. */
static double error_of(const RoundRobin *duels, uint64_t setting, size_t a, size_t b) {
    return (lead_error(round_robin_duel(duels, setting, a, b)) +
            lead_error(round_robin_duel(duels, setting, b, a))) /
           2;
}

static bool are_twins(const RoundRobin *duels, uint64_t setting, size_t a, size_t b) {
    if (payoff_of(duels, setting, a, b) != 0) return false;
    for (size_t foe = 0; foe < duels->count; foe++)
        if (payoff_of(duels, setting, a, foe) != payoff_of(duels, setting, b, foe)) return false;
    return true;
}

static void read_choices(const RoundRobin *duels, uint64_t setting, Choices *choices) {
    Arena *arena = &choices->arena;
    choices->choices = arena_alloc(arena, duels->count, sizeof(size_t));
    choices->firsts = arena_alloc(arena, duels->count, sizeof(size_t));
    choices->sizes = arena_alloc(arena, duels->count, sizeof(size_t));
    size_t count = 0, *firsts = choices->firsts;
    for (size_t build = 0; build < duels->count; build++) {
        size_t choice = 0;
        while (choice < count && !are_twins(duels, setting, firsts[choice], build)) choice++;
        if (choice == count) firsts[count++] = build;
        choices->choices[build] = choice;
        choices->sizes[choice]++;
    }
    choices->game = (ZeroSumGame){count, arena_alloc(arena, count * count, sizeof(double))};
    choices->errors = arena_alloc(arena, count * count, sizeof(double));
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            choices->game.payoffs[a * count + b] = payoff_of(duels, setting, firsts[a], firsts[b]);
            choices->errors[a * count + b] = error_of(duels, setting, firsts[a], firsts[b]);
            choices->has_noise |= choices->errors[a * count + b] > 0;
        }
    }
}

/* By Box and Muller's method. */
static double normal_draw(uint64_t index) {
    uint64_t bits = XXH3_64bits_withSeed(NULL, 0, index);
    double radius = ((double)(bits >> 32) + 0.5) / 0x1p32, turn = (double)(bits & UINT32_MAX) / 0x1p32;
    return sqrt(-2 * log(radius)) * cos(TWO_PI * turn);
}

static void add_noise(const Choices *choices, uint64_t replay, ZeroSumGame *noisy) {
    size_t count = noisy->count;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            size_t at = a * count + b;
            double payoff = choices->game.payoffs[at] + choices->errors[at] * normal_draw(replay << 32 | at);
            noisy->payoffs[at] = fmax(-1, fmin(payoff, 1));
            noisy->payoffs[b * count + a] = -noisy->payoffs[at];
        }
    }
}

/* Solves the game again and again with fresh noise. Gives how many rows of `shares` it filled. */
static size_t replay_with_noise(Choices *choices, uint64_t settings, double *shares) {
    size_t count = choices->game.count, done = 0;
    ZeroSumGame noisy = {count, arena_alloc(&choices->arena, count * count, sizeof(double))};
    uint64_t work = 0;
    for (uint64_t replay = 0; replay < (choices->has_noise ? MOST_REPLAYS : 1); replay++) {
        if (work > (done < FEW_REPLAYS ? WORK_FOR_FEW : WORK_FOR_MOST / settings)) break;
        add_noise(choices, replay, &noisy);
        work += WORK_A_DRAW * count * count / 2;
        done += zero_sum_solve(&noisy, shares + done * count, &work);
    }
    return done;
}

static int by_size(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static Interval range_of(double share, const double *replayed, size_t replays, size_t stride) {
    if (replays == 0) return (Interval){0, 1};
    double shares[MOST_REPLAYS];
    for (size_t i = 0; i < replays; i++) shares[i] = replayed[i * stride];
    qsort(shares, replays, sizeof *shares, by_size);
    size_t tail = replays / 40;
    return (Interval){fmin(share, shares[tail]), fmax(share, shares[replays - 1 - tail])};
}

static int most_played_first(const void *a, const void *b) {
    const Prospect *x = a, *y = b;
    if (x->share != y->share) return x->share < y->share ? 1 : -1;
    if (x->shortfall != y->shortfall) return x->shortfall > y->shortfall ? 1 : -1;
    return (x->build > y->build) - (x->build < y->build);
}

/* Digits beyond these are the solver's, and would make equal shares differ. */
static double rounded(double share) { return round(share * SHARE_PLACES) / SHARE_PLACES; }

static void fill_prospects(const RoundRobin *duels, Choices *choices, const double *shares,
                           Prospect *prospects) {
    size_t count = choices->game.count;
    double *replayed = arena_alloc(&choices->arena, MOST_REPLAYS * count, sizeof(double));
    size_t replays = replay_with_noise(choices, duels->settings.cell_count, replayed);
    for (size_t build = 0; build < duels->count; build++) {
        size_t choice = choices->choices[build];
        double size = (double)choices->sizes[choice], loss = -zero_sum_gain(&choices->game, shares, choice);
        Interval range = range_of(shares[choice], replayed + choice, replays, count);
        prospects[build] = (Prospect){.build = build,
                                      .share = rounded(shares[choice] / size),
                                      .range = {rounded(range.lo / size), rounded(range.hi / size)},
                                      .shortfall = loss > ZERO_SUM_TOLERANCE ? rounded(loss / 2) : 0};
    }
    qsort(prospects, duels->count, sizeof *prospects, most_played_first);
}

bool equilibrium_solve(const RoundRobin *duels, uint64_t setting, Prospect *prospects, Error *error) {
    Choices choices = {0};
    read_choices(duels, setting, &choices);
    double *shares = arena_alloc(&choices.arena, choices.game.count, sizeof *shares);
    bool ok = zero_sum_solve(&choices.game, shares, &(uint64_t){0});
    if (ok) fill_prospects(duels, &choices, shares, prospects);
    arena_free(&choices.arena);
    return ok || error_failed(error, "rounding defeated the search for a mix that no build beats");
}

const Prospect *equilibrium_doubt(const Prospect *prospects, size_t count) {
    const Prospect *widest = NULL;
    double width = NOTABLE_RANGE;
    for (const Prospect *prospect = prospects; prospect < prospects + count; prospect++) {
        if (prospect->range.hi - prospect->range.lo <= width) continue;
        width = prospect->range.hi - prospect->range.lo;
        widest = prospect;
    }
    return widest;
}
