/* `killtime weights`, against differences that are known by hand. */
#include "support/program.h"

#include <math.h>
#include <string.h>

TestSuite(weights, .timeout = 300);

/* It takes hp / power hits, so the mean is hp / power / aim rounds. */
#define GAME                                                                                                 \
    "ruleset:\n"                                                                                             \
    "  stats: {hp: {default: 40, kind: whole}, power: {default: 1, kind: whole}, aim: 50%, spare: 3}\n"      \
    "  attack: {dice: power, chance: aim}\n"                                                                 \
    "  layers: {hp: {pool: hp}}\n"
#define WEIGHTS(...) assert_ok(KILLTIME("weights", "s.yaml", "--no-charts", "--format", "csv", __VA_ARGS__))

static double field(const char *csv, const char *path, const char *column) {
    for (size_t row = 0; row < csv_rows(csv); row++)
        if (strcmp(csv_field(csv, row, "path"), path) == 0) return csv_number(csv, row, column);
    cr_assert_fail("no %s in\n%s", path, csv);
    return NAN;
}

Test(weights, gives_each_step_and_its_change) {
    write_file("s.yaml", GAME);
    const char *csv = WEIGHTS("--engine", "exact");
    assert_contains(csv, "path,value,step,change,change_lo,change_hi,");
    cr_assert_float_eq(field(csv, "attacker.power", "change"), 40 - 80, 1e-4);
    cr_assert_float_eq(field(csv, "attacker.aim", "change"), 40 / 0.55 - 80, 1e-4);
    cr_assert_eq(field(csv, "defender.hp", "step"), 2);
    cr_assert_float_eq(field(csv, "defender.hp", "change"), 4, 1e-4);
    cr_assert_null(strstr(csv, "spare"));
    cr_assert_null(strstr(csv, "defender.aim"));
    for (size_t row = 1; row < csv_rows(csv); row++)
        cr_assert_leq(fabs(csv_number(csv, row, "change")), fabs(csv_number(csv, row - 1, "change")));
}

Test(weights, steps_down_from_a_limit) {
    write_file("s.yaml", GAME "attacker: {aim: 100%}\n");
    const char *csv = WEIGHTS("--engine", "exact");
    cr_assert_eq(field(csv, "attacker.aim", "step"), -0.05);
    cr_assert_float_eq(field(csv, "attacker.aim", "change"), 40 / 0.95 - 40, 1e-4);
}

/* 4 hits take 4 rounds, or 2 at two a round. At 1.1 a round they would still take 4. */
Test(weights, adds_a_whole_shot) {
    write_file("s.yaml", GAME "attacker: {aim: 100%}\ndefender: {hp: 4}\n");
    cr_assert_eq(field(WEIGHTS("--trials", "64"), "attacker.shots", "change"), -2);
    write_file("s.yaml", GAME "attacker: {aim: 100%, rotation: [{shots: 1}]}\ndefender: {hp: 4}\n");
    cr_assert_eq(field(WEIGHTS("--trials", "64"), "attacker.rotation", "change"), -2);
}

Test(weights, names_a_party_by_its_builds_and_averages_a_sweep) {
    write_file("s.yaml",
               GAME "roster: {a: {aim: 100%, power: 2}, b: {aim: 100%, power: 3}}\nattacker: [a, b]\n"
                    "sweep: {defender.hp: [30, 60]}\n");
    const char *csv = WEIGHTS("--trials", "64");
    cr_assert_eq(field(csv, "roster.b.power", "value"), 3);
    cr_assert_float_eq(field(csv, "roster.a.power", "change"), (5 + 10 - 6 - 12) / 2.0, 1e-9);
    cr_assert_null(strstr(csv, "defender.hp"));
}

/* Unpaired, the two variances of 80 and 84 would add up. */
Test(weights, paired_intervals_hold_the_truth_and_are_narrow) {
    enum { SEEDS = 100, TRIALS = 2048 };
    write_file("s.yaml", GAME);
    int held = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const char *csv = WEIGHTS("--seed", test_printf("%d", seed), "--trials", "2048", "--threads", "1");
        double low = field(csv, "defender.hp", "change_lo"), high = field(csv, "defender.hp", "change_hi");
        held += low <= 4 && 4 <= high;
        cr_assert_lt(high - low, 1.96 * sqrt((80.0 + 84) / TRIALS));
    }
    cr_assert(held >= 89 && held < SEEDS, "%d", held);
}

Test(weights, is_the_same_on_any_threads_and_draws_a_tornado) {
    write_file("s.yaml", GAME "mode: duel\ntrials: 5000\n");
    cr_assert_str_eq(WEIGHTS("--threads", "1"), WEIGHTS("--threads", "5"));
    assert_contains(assert_ok(KILLTIME("weights", "s.yaml")), "win_probability");
    cr_assert_eq(strncmp(read_file("plots/s.weights/weights.png") + 1, "PNG", 3), 0);
}

Test(weights, refuses_a_fight_that_never_ends) {
    write_file("s.yaml", GAME "attacker: {aim: 0%}\ntrials: 64\n");
    Ran ran = KILLTIME("weights", "s.yaml");
    assert_status(ran, 2);
    assert_contains(ran.err, "no fight ends");
}

/* The cells are all the same fight. If the two sides shared their rolls in any of them, the mean would be
 * off. */
Test(weights, every_cell_of_a_long_sweep_has_sound_luck) {
    write_file("s.yaml", GAME "mode: duel\ninitiative: attacker\nattacker: {hp: 3}\ndefender: {hp: 3}\n");
    double truth = field(WEIGHTS("--engine", "exact"), "attacker.hp", "change");
    const char *csv = WEIGHTS("--trials", "2000", "--set", "sweep={defender.spare: 1..64}");
    cr_assert_float_eq(field(csv, "attacker.hp", "change"), truth, 0.005);
}

static double change_at(const char *csv, const char *path, const char *written) {
    for (size_t row = 0; row < csv_rows(csv); row++)
        if (strcmp(csv_field(csv, row, "path"), path) == 0 &&
            strcmp(csv_field(csv, row, "written"), written) == 0)
            return csv_number(csv, row, "change");
    cr_assert_fail("no %s at %s in\n%s", path, written, csv);
    return NAN;
}

/* A 1 on the first roll of 1d2 needs a second, so 2 hit points last 1.5 rounds, and 1 against 1d2 + 1. */
Test(weights, adds_one_to_dice) {
    write_file("s.yaml", "ruleset:\n  stats: {hp: 2}\n  attack: {dice: 1d2}\n  layers: {hp: {pool: hp}}\n");
    const char *csv = WEIGHTS("--engine", "exact");
    cr_assert_eq(field(csv, "rules.attack.dice", "value"), 1.5);
    cr_assert_float_eq(change_at(csv, "rules.attack.dice", "[1d2]"), -0.5, 1e-9);
    csv = WEIGHTS("--engine", "exact", "--set", "rules.attack.dice=1d2 * hp / 2");
    cr_assert_float_eq(change_at(csv, "rules.attack.dice", "[1d2] * hp / 2"), -0.5, 1e-9);
}

Test(weights, moves_each_number_of_a_formula) {
    write_file("s.yaml", GAME "attacker: {aim: 100%}\ndefender: {hp: 10 + 4 * spare}\n");
    const char *csv = WEIGHTS("--trials", "64");
    cr_assert_eq(change_at(csv, "defender.hp", "[10] + 4 * spare"), 1);
    cr_assert_eq(change_at(csv, "defender.hp", "10 + [4] * spare"), 3);
    cr_assert_eq(change_at(csv, "defender.spare", ""), 4);
}

/* 2, 2 and 1 in turn take 40 hit points in 24 rounds; 3, 3, 1 in 17; and 2, 2, 2, 1 in 23. */
Test(weights, moves_the_numbers_of_a_rotation_and_of_a_list) {
    write_file("s.yaml", GAME "attacker: {aim: 100%, rotation: [{power: 2, repeat: 2}, attack]}\n");
    const char *csv = WEIGHTS("--trials", "64");
    cr_assert_eq(change_at(csv, "attacker.rotation", "action 1, power: [2]"), 17 - 24);
    cr_assert_eq(change_at(csv, "attacker.rotation", "action 1, repeat: [2]"), 23 - 24);
    write_file("s.yaml", GAME "attacker: {aim: 100%}\ndefender: [{hp: 5}, {hp: 60}]\n");
    csv = WEIGHTS("--trials", "64");
    cr_assert_eq(change_at(csv, "defender", "member 1, hp: [5]"), 1);
    cr_assert_eq(change_at(csv, "defender", "member 2, hp: [60]"), 5);
}

Test(weights, leaves_a_swept_stat_of_the_roster_alone_and_says_so) {
    write_file("s.yaml",
               GAME "roster: {ogre: {}}\ndefender: ogre\nsweep: {roster.ogre.hp: [5, 9]}\ntrials: 64\n");
    const char *csv = WEIGHTS("-q");
    cr_assert(!strstr(csv, "defender.hp") && !strstr(csv, "ogre.hp"), "%s", csv);
    assert_contains(assert_ok(KILLTIME("weights", "s.yaml", "--no-charts")), "roster.ogre.hp;");
}

Test(weights, warns_of_a_step_after_which_fights_outlast_the_limit) {
    write_file("s.yaml", GAME "attacker: {aim: 100%}\nmax_rounds: 41\ntrials: 64\n");
    Ran ran = KILLTIME("weights", "s.yaml", "--no-charts", "--format", "csv");
    assert_contains(ran.err, "After a step of defender.hp, 100% of the fights outlast");
    cr_assert_str_eq(csv_field(assert_ok(ran), 0, "path"), "defender.hp");
}
