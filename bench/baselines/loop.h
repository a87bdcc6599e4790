/* What the loops for single fights share: dice, a tally, and a `main`.
 *
 *   cc -O3 -march=native NAME_loop.c -o NAME_loop -lm && ./NAME_loop TRIALS
 *
 * Each is what a good programmer would write for its one fight, from the rules and not from Killtime's code. It
 * keeps histograms of rounds and of hits, as a run does. Each output line is a column of Killtime's summary, with
 * its mean and its standard deviation. Leave them untuned: they are the yardsticks.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ROUNDS = 200, BINS = 256 };

typedef struct { uint64_t s[4]; } Rng;
typedef struct { uint64_t wins[BINS], rounds[BINS], casualties[BINS], hit_damage[2][BINS]; } Tally;

static const Rng SEED = {{0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89}};

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline uint64_t rotate(uint64_t x, int k) { return x << k | x >> (64 - k); }

/* From 0 to n - 1, by the top 32 bits of xoshiro256++. */
static inline int below(Rng *rng, int n) {
    uint64_t *s = rng->s, result = rotate(s[0] + s[3], 23) + s[0], t = s[1] << 17;
    s[2] ^= s[0], s[3] ^= s[1], s[1] ^= s[2], s[0] ^= s[3], s[2] ^= t, s[3] = rotate(s[3], 45);
    return (int)((result >> 32) * n >> 32);
}

static inline int roll(Rng *rng, int dice, int sides) {
    int sum = dice;
    while (dice--) sum += below(rng, sides);
    return sum;
}

/* One of the `standing` who have hp left, from `first` on, each as likely. */
static inline int pick_at_random(Rng *rng, const int hp[], int first, int standing) {
    for (int skip = below(rng, standing); hp[first] <= 0 || skip--;) first++;
    return first;
}

static inline int first_standing(const int hp[], int first) {
    while (hp[first] <= 0) first++;
    return first;
}

/* Highest key first; those who tie stay as listed. */
static inline void sort_turns(int order[], const int key[], int members) {
    for (int who = 0; who < members; who++) {
        int place = who;
        for (; place && key[order[place - 1]] < key[who]; place--) order[place] = order[place - 1];
        order[place] = who;
    }
}

static inline void count_duel(Tally *tally, int round, int heroes, int heroes_left, int foes_left) {
    if (!heroes_left || !foes_left) tally->rounds[round]++;
    tally->wins[!foes_left]++;
    tally->casualties[heroes - heroes_left]++;
}

static inline void print_column(const char *column, const uint64_t counts[], int bins, double unit) {
    double total = 0, sum = 0, squares = 0;
    for (int i = 0; i < bins; i++)
        total += counts[i], sum += counts[i] * (i * unit), squares += counts[i] * (i * unit) * (i * unit);
    printf("%s %.6f %.6f\n", column, sum / total, sqrt(squares / total - sum / total * sum / total));
}

static inline void print_duel(const Tally *tally) {
    print_column("win_probability", tally->wins, BINS, 1);
    print_column("mean_rounds", tally->rounds, BINS, 1);
    print_column("mean_casualties", tally->casualties, BINS, 1);
    print_column("mean_hit_damage", tally->hit_damage[1], BINS, 1);
}

static void simulate(long trials);

int main(int argc, char **argv) {
    long trials = argc == 2 ? atol(argv[1]) : 0;
    if (trials < 1) return fprintf(stderr, "usage: %s TRIALS\n", argv[0]), 2;
    simulate(trials);
    return 0;
}
