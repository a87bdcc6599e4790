/* Duels and squads, through the built program: symmetries, and fights worked by hand. */
#include "answers/support_tables.h"

#include <math.h>

TestSuite(duels, .timeout = 300);

enum { TRIALS = 200000 };

/* Two shares of the same trials, or of separate ones, differ with a deviation of at most this. */
static void assert_alike(double first, double second) { cr_assert_float_eq(first, second, 4 / sqrt(TRIALS)); }

static const char *const WOUNDS = "ruleset: sox\nmode: duel\ntrials: 200000\n"
                                  "rules: {wound_penalty.minor: 1, wound_penalty.severe: 4}\n";

Test(duels, equal_sides_win_equally_often) {
    run_scenario(test_printf("%svars: {size: 1}\n"
                             "attacker: {weapon: rifle, hit_chance: 70%%, armor: light, count: vars.size}\n"
                             "defender: {weapon: rifle, hit_chance: 70%%, armor: light, count: vars.size}\n"
                             "sweep: {vars.size: [1, 3], initiative: [random, simultaneous], targeting: "
                             "[focus, weakest, random]}\n",
                             WOUNDS));
    const char *summary = table("summary");
    cr_assert_eq(csv_rows(summary), 12);
    for (size_t row = 0; row < 12; row++) {
        cr_assert_gt(csv_number(summary, row, "win_probability"), 0.4);
        assert_alike(csv_number(summary, row, "win_probability"),
                     csv_number(summary, row, "loss_probability"));
    }
}

Test(duels, swapping_the_sides_and_the_initiative_swaps_wins_and_losses) {
    const char *first = "{weapon: rifle, rank: 1, hit_chance: 60%, armor: light, count: 2}";
    const char *second = "{weapon: sniper, rank: 2, race: krogan, con: 16, armor: medium}";
    run_scenario(test_printf("%sattacker: %s\ndefender: %s\ninitiative: attacker\n", WOUNDS, first, second));
    const char *before = table("summary");
    run_scenario(test_printf("%sattacker: %s\ndefender: %s\ninitiative: defender\n", WOUNDS, second, first));
    const char *after = table("summary");
    cr_assert_gt(fabs(csv_number(before, 0, "win_probability") - 0.5), 0.05);
    assert_alike(csv_number(before, 0, "win_probability"), csv_number(after, 0, "loss_probability"));
    assert_alike(csv_number(before, 0, "loss_probability"), csv_number(after, 0, "win_probability"));
}

/* Every hit kills. With dice of their own, two even chances kill 3 times in 4, and both duellists fall 1
 * in 4. */
Test(duels, equal_members_never_share_dice) {
    const char *common = "ruleset: sox\ntrials: 200000\nmax_rounds: 1\n";
    run_scenario(
        test_printf("%sattacker: {rank: 3, hit_chance: 50%%, count: 2}\ndefender: {con: 1}\n", common));
    assert_alike(csv_number(table("summary"), 0, "kill_probability"), 0.75);
    run_scenario(test_printf(
        "%smode: duel\ninitiative: simultaneous\n"
        "attacker: {rank: 3, hit_chance: 50%%, con: 1}\ndefender: {rank: 3, hit_chance: 50%%, con: 1}\n",
        common));
    assert_alike(csv_number(table("summary"), 0, "draw_probability"), 0.25);
}

Test(duels, a_duel_against_one_who_holds_is_the_exchange) {
    const char *sides =
        "ruleset: sox\nattacker: {weapon: rifle, rank: 1, hit_chance: 60%, shots: 1.5}\n"
        "defender: {armor: medium, race: krogan, rotation: [hold]}\nrules: {miss_is_fire: false}\n";
    run_scenario(sides);
    const char *exchange = table("kill_round");
    cr_assert_gt(csv_rows(exchange), 10);
    const char *const initiatives[] = {"random", "attacker", "defender", "simultaneous"};
    for (size_t i = 0; i < COUNT_OF(initiatives); i++) {
        run_scenario(test_printf("%smode: duel\ninitiative: %s\n", sides, initiatives[i]));
        cr_assert_str_eq(table("kill_round"), exchange, "%s", initiatives[i]);
    }
}

static const char *members_after_one_round(const char *rest, bool exact) {
    run_scenario(
        test_printf("ruleset: sox\ntrials: 200000\nmax_rounds: 1\nengine: %s\n"
                    "roster: {big: {con: 9}, small: {con: 4}, plated: {con: 9, fortification: 2}}\n%s\n",
                    exact ? "exact" : "sample", rest));
    return table("members");
}

/* Two shots of 5 at Health 9 and Health 4. Focus kills the first, and weakest kills the second and wounds the
 * first. At random, the first falls only if it draws both shots, 1 time in 4, and otherwise the second does.
 */
Test(duels, each_kind_of_targeting_worked_by_hand) {
    const char *const kinds[] = {"focus", "weakest", "random"};
    const double big_falls[] = {1, 0, 0.25}, big_left[] = {0, 4, 3};
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const char *members = members_after_one_round(
            test_printf("attacker: {weapon: sniper, shots: 2}\ndefender: [big, small]\n"
                        "rules: {weapon.sniper.dice: 5d1}\ntargeting: %s",
                        kinds[i / 2]),
            i % 2);
        assert_alike(figure(members, "defender,1", "fall_probability"), big_falls[i / 2]);
        assert_alike(figure(members, "defender,2", "fall_probability"), 1 - big_falls[i / 2]);
        cr_assert_float_eq(figure(members, "defender,1", "mean_left"), big_left[i / 2], 0.02);
        cr_assert_eq(figure(members, "attacker,1", "mean_damage_dealt"), 10);
    }
}

/* One roll of 1d12 for the first two, each hit half the time. The first falls on 9 to 12, and the plated one
 * on 11 or 12. Both fall 2/12 x 1/4 of the time, where separate rolls would give 1/72. */
Test(duels, an_area_attack_worked_by_hand) {
    for (int exact = 0; exact < 2; exact++) {
        const char *members = members_after_one_round(
            "attacker: {weapon: sniper, targets: 2, hit_chance: 50%}\ndefender: [big, plated, small]\n"
            "rules: {weapon.sniper.dice: 1d12}",
            exact);
        assert_alike(figure(members, "defender,1", "fall_probability"), 4.0 / 24);
        assert_alike(figure(members, "defender,2", "fall_probability"), 2.0 / 24);
        cr_assert_eq(figure(members, "defender,3", "fall_probability"), 0);
        assert_alike(figure(table("losses"), "defender,2", "probability"), 1.0 / 24);
    }
}
