#include "analysis/support_runs.h"
#include "store/zero_sum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TestSuite(equilibrium, .timeout = 300);

enum { MOST_BUILDS = 300 };

static double draw(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) / 0x1p52 - 1;
}

/* Each but the first is hard on a solver: ties, copies, or rows that all but follow from each other. */
typedef enum { UNIFORM, SURE_WINS, MOSTLY_EVEN, LADDER, CIRCLE, NEAR_COPIES, TINY, SHAPES } Shape;

static double draw_payoff(Shape shape, const double *traits, size_t a, size_t b, uint64_t *state) {
    double luck = draw(state);
    switch (shape) {
    case SURE_WINS: return luck > 0 ? 1 : -1;
    case MOSTLY_EVEN: return round(0.55 * luck);
    case LADDER: return tanh(3 * (traits[a] - traits[b]) + 0.3 * luck);
    case CIRCLE: return tanh(2 * sin(3.14159 * (traits[a] - traits[b])));
    case NEAR_COPIES:
        return 0.9 * sin(6.283185307179586 * ((double)(a % 5) - (double)(b % 5)) / 5) + 1e-7 * luck;
    case TINY: return 1e-4 * luck;
    default: return luck;
    }
}

static void check_random_game(Shape shape, size_t count, uint64_t *state) {
    double traits[MOST_BUILDS], shares[MOST_BUILDS], total = 0;
    double *payoffs = memory_zeroed(count * count, sizeof *payoffs);
    for (size_t a = 0; a < count; a++) {
        traits[a] = draw(state);
        for (size_t b = 0; b < a; b++) {
            payoffs[a * count + b] = draw_payoff(shape, traits, a, b, state);
            payoffs[b * count + a] = -payoffs[a * count + b];
        }
    }
    cr_assert(zero_sum_solve(&(ZeroSumGame){count, payoffs}, shares, &(uint64_t){0}), "shape %d, %zu builds",
              shape, count);
    for (size_t a = 0; a < count; a++) {
        double gain = 0;
        for (size_t b = 0; b < count; b++) gain += payoffs[a * count + b] * shares[b];
        if (!(gain <= 1e-6 && shares[a] >= 0))
            cr_assert_fail("shape %d, %zu builds: one gains %g", shape, count, gain);
        total += shares[a];
    }
    cr_assert_float_eq(total, 1, 1e-12);
    free(payoffs);
}

Test(equilibrium, no_build_beats_the_mix_of_a_random_game) {
    uint64_t state = 1;
    for (int shape = 0; shape < SHAPES; shape++) {
        for (size_t count = 1; count <= 60; count++) check_random_game((Shape)shape, count, &state);
        for (size_t count = 100; count <= MOST_BUILDS; count += 100)
            check_random_game((Shape)shape, count, &state);
    }
}

/* In a ring of three, each one's share goes by the margin between the other two. */
Test(equilibrium, a_lopsided_ring_is_solved_as_by_hand) {
    double payoffs[] = {0, 0.1, -0.2, -0.1, 0, 0.7, 0.2, -0.7, 0}, shares[3];
    cr_assert(zero_sum_solve(&(ZeroSumGame){3, payoffs}, shares, &(uint64_t){0}));
    cr_assert_float_eq(shares[0], 0.7, 1e-11);
    cr_assert_float_eq(shares[1], 0.2, 1e-11);
    cr_assert_float_eq(shares[2], 0.1, 1e-11);
}

/* Rounds that the winner and the loser need: rock 4, scissors 5; scissors 5, paper 6; paper 6, rock 17. */
#define RING                                                                                                 \
    "mode: duel\ninitiative: attacker\ntrials: 2000\nroster:\n  rock: {force: 5, shots: 3}\n"                \
    "  scissors: {force: 14}\n  paper: {force: 10, guard: 4, health: 50}\n"
#define ROUND_ROBIN "sweep: {attacker: all, defender: all}\n"

static const char *run(const char *scenario) {
    write_file("s.yaml", test_printf("%s%s", PLAIN, scenario));
    assert_ok(KILLTIME("run", "s.yaml", "-o", "s.h5", "--no-charts"));
    return assert_ok(KILLTIME("export", "s.h5", "--table", "equilibrium"));
}

static void assert_row(const char *csv, size_t row, const char *build, double share, double shortfall) {
    cr_assert_str_eq(csv_field(csv, row, "build"), build, "%s", csv);
    cr_assert_float_eq(csv_number(csv, row, "share"), share, 1e-11, "%s", csv);
    cr_assert_float_eq(csv_number(csv, row, "shortfall"), shortfall, 1e-11, "%s", csv);
}

static const char *findings(void) { return findings_text(results_open("s.h5", &(Error){0})); }

/* A pebble loses to all. A cannon loses to rock and scissors. It and paper each need 4 rounds, so it wins in
 * one seat of the two: 1/6 of its duels against the mix. */
Test(equilibrium, rock_paper_and_scissors_come_out_a_third_each) {
    const char *csv = run(RING "  pebble: {force: 1}\n  cannon: {force: 17, health: 40}\n"
                               "sweep: {attacker: all, defender: [paper, pebble, cannon, rock, scissors]}");
    cr_assert_eq(csv_rows(csv), 5);
    assert_row(csv, 0, "rock", 1.0 / 3, 0);
    assert_row(csv, 1, "scissors", 1.0 / 3, 0);
    assert_row(csv, 2, "paper", 1.0 / 3, 0);
    assert_row(csv, 3, "cannon", 0, 0.5 - 1.0 / 6);
    assert_row(csv, 4, "pebble", 0, 0.5);
}

Test(equilibrium, findings_and_a_chart_say_what_is_played_and_what_is_not) {
    run(RING "  pebble: {force: 1}\n  Big Cannon: {force: 17, health: 40}\n" ROUND_ROBIN);
    const char *text = findings();
    assert_contains(text,
                    "would play rock (33%), scissors (33%) and paper (33%). No build beats that mix.\n");
    assert_contains(text, "2 of the 5 builds would never be played.");
    assert_contains(text, "Big Cannon falls short of a 50% win rate by 33 points and pebble by 50.");
    assert_ok(KILLTIME("plot", "s.h5", "--format", "svg", "-o", "charts"));
    const char *chart = read_file("charts/equilibrium.svg");
    assert_contains(chart, "Would never be played");
    assert_contains(chart, "Big Cannon");
    assert_lacks(chart, "Warning");
}

Test(equilibrium, twins_divide_their_share) {
    const char *csv = run(RING "  stone: {force: 5, shots: 3, charm: 1}\n" ROUND_ROBIN);
    assert_row(csv, 2, "rock", 1.0 / 6, 0);
    assert_row(csv, 3, "stone", 1.0 / 6, 0);
}

/* With 20 more a hit, rock's three shots end every fight in the first round. */
Test(equilibrium, each_setting_of_the_other_axes_has_a_mix_of_its_own) {
    const char *csv = run(RING "sweep: {attacker: all, rules.bonus: [0, 20], defender: all}");
    assert_row(csv, 0, "rock", 1.0 / 3, 0);
    assert_row(csv, 3, "rock", 1, 0);
    cr_assert_eq(csv_number(csv, 3, "rules.bonus"), 20);
    assert_contains(findings(), "at rules.bonus 0; nothing but rock at rules.bonus 20.");
}

/* Both a and b kill in three rounds, so the first to strike wins. Against c, which needs five rounds for a
 * and three for b, they differ, and so they are not twins. */
Test(equilibrium, a_build_that_ties_with_the_mix_is_not_said_never_to_be_played) {
    run("mode: duel\ninitiative: attacker\nengine: exact\n"
        "roster: {a: {force: 20}, b: {force: 20, health: 41}, c: {force: 14}}\n" ROUND_ROBIN);
    const char *text = findings();
    assert_contains(text, "would play nothing but a");
    assert_contains(text, "1 of the 3 builds would never be played.");
    assert_contains(text, "Not in the mix, but level with it, and so as good a pick: b.");
}

Test(equilibrium, few_trials_leave_a_close_race_uncertain) {
    const char *race = "mode: duel\nroster: {a: {aim: 60%}, b: {aim: 61%}, weak: {aim: 20%}}\n" ROUND_ROBIN;
    run(test_printf("trials: 200\n%s", race));
    assert_contains(findings(), "Noise leaves the mix uncertain");
    assert_contains(findings(),
                    "1 of the 3 builds would never be played. Against what is played, weak falls");
    assert_contains(findings(), ". Not in the mix, but too close to call: ");
    assert_ok(KILLTIME("plot", "s.h5", "--format", "svg", "-o", "charts"));
    assert_lacks(read_file("charts/equilibrium.svg"), "never");
    const char *csv = run(test_printf("trials: 200000\n%s", race));
    assert_row(csv, 0, "b", 1, 0);
    cr_assert_eq(csv_number(csv, 0, "share_lo"), 1);
    assert_lacks(findings(), "uncertain");
    assert_lacks(findings(), "too close");
}

/* Against the mix of a million trials, a 95% range may miss in about 5 of 100 seeds. */
Test(equilibrium, the_range_of_a_share_holds_the_true_share) {
    const char *ring =
        "mode: duel\nroster:\n  rock: {force: 5, shots: 3, aim: 80%}\n  scissors: {force: 15, aim: 70%}\n"
        "  paper: {force: 10, guard: 4, health: 45, aim: 75%}\n";
    const char *truth = run(test_printf("trials: 1000000\n%s" ROUND_ROBIN, ring));
    const char *csv =
        run(test_printf("trials: 2000\n%ssweep: {seed: 2..101, attacker: all, defender: all}", ring));
    double share = csv_number(truth, 0, "share"), width = 0;
    cr_assert(share < 0.9, "%s", truth);
    int held = 0;
    for (size_t row = 0; row < 300; row++) {
        if (strcmp(csv_field(csv, row, "build"), csv_field(truth, 0, "build")) != 0) continue;
        held += csv_number(csv, row, "share_lo") <= share && share <= csv_number(csv, row, "share_hi");
        width += (csv_number(csv, row, "share_hi") - csv_number(csv, row, "share_lo")) / 100;
    }
    cr_assert(held >= 88 && width < 0.2, "%d held, %g wide", held, width);
}

Test(equilibrium, other_runs_are_refused_with_the_reason) {
    static const char *const CASES[][2] = {
        {"roster: {a: {}, b: {}}\n" ROUND_ROBIN, "it has no duels"},
        {RING "sweep: {attacker: all}", "does not sweep both"},
        {RING "sweep: {attacker: [rock, paper], defender: [rock, scissors]}", "do not list the same builds"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        results_close(simulate_as("s.h5", test_printf("%s%s", PLAIN, CASES[i][0]), UINT64_MAX));
        Ran ran = KILLTIME("export", "s.h5", "--table", "equilibrium");
        assert_status(ran, 2);
        assert_contains(ran.err, CASES[i][1]);
    }
    results_close(simulate_as("s.h5", test_printf("%s" RING ROUND_ROBIN, PLAIN), 7));
    Ran ran = KILLTIME("export", "s.h5", "--table", "equilibrium");
    assert_status(ran, 2);
    assert_contains(ran.err, "2 of the 9 cells are pending");
    cr_assert_str_empty(ran.out);
    assert_ok(KILLTIME("export", "s.h5", "-o", "the_other_tables.xlsx"));
}
