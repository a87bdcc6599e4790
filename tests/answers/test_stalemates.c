/* The reasons for a fight that does not end must be true. */
#include "answers/support_tables.h"

#include <string.h>

TestSuite(stalemates, .timeout = 300);

static const char *run_sox(const char *rest) {
    return run_scenario(test_printf("ruleset: sox\ntrials: 100\n%s\n", rest));
}

static void assert_no_reason(const char *printed) {
    assert_contains(printed, "No fight ends within max_rounds.\n");
}

static void assert_replay_claims_nothing(void) {
    const char *story = assert_ok(KILLTIME("replay", "answers.yaml", "--trial", "0"));
    assert_contains(story, "still going after");
    cr_assert_null(strstr(story, "No trial can end"), "%s", story);
}

/* 21 a round against 20 regenerated: the 1,000 Health is gone in round 980. */
Test(stalemates, regeneration_that_falls_just_short_does_not_keep_up) {
    const char *fight = "attacker: {weapon: sniper}\ndefender: {race: zhasa, con: 1000}\n"
                        "rules: {weapon.sniper.dice: 1d1+20, race.zhasa.regen: 20}\n";
    assert_contains(run_sox(fight), "needs more than 200 rounds");
    run_sox(test_printf("%smax_rounds: 1000", fight));
    cr_assert_eq(csv_number(table("summary"), 0, "mean_rounds"), 980);
}

/* Every fifth round, 46 breaks shields of 45 and the 1 that is left passes. */
Test(stalemates, shields_that_leak_do_not_keep_up) {
    assert_contains(run_sox("attacker: {rotation: [reed, hold, hold, hold, hold]}\n"
                            "defender: {armor: heavy, con: 100}\nrules: {weapon.reed.dice: 1d1+45}"),
                    "needs more than 200 rounds");
}

Test(stalemates, a_repeating_fight_is_proved_endless_whatever_max_rounds) {
    const char *fight = "attacker: {shots: 0.5}\ndefender: {race: zhasa, level: 0, fortification: 5}\n";
    assert_contains(run_sox(test_printf("%smax_rounds: 1", fight)), "regeneration keeps up");
    assert_contains(run_sox(test_printf("%smax_rounds: 1000000", fight)), "regeneration keeps up");
}

/* The rare graze is the smaller hit, but its bleeding kills. */
Test(stalemates, the_largest_hit_need_not_be_the_deadliest) {
    write_file("bleeding.yaml",
               "attack:\n  dice: 2\n  outcomes:\n"
               "    graze: {chance: 0.00000001, dice: 1, effect_damage: 50, effect_rounds: 2}\n"
               "    hit: {chance: 50%}\n"
               "layers:\n  health: {pool: 100}\n");
    assert_no_reason(run_scenario("ruleset: bleeding.yaml\ntrials: 100\nmax_rounds: 5\n"));
    assert_replay_claims_nothing();
}

/* The attacker cannot hit until it is wounded; then one hit kills. The defender cannot kill in 2 rounds. */
Test(stalemates, wounds_that_help_count_in_a_duel) {
    assert_no_reason(
        run_sox("mode: duel\nmax_rounds: 2\nrules: {wound_penalty.minor: -20, weapon.reed.dice: 3d1}\n"
                "attacker: {weapon: sniper, rank: 5, hit_chance: 0%, con: 10}\n"
                "defender: {weapon: reed, hit_chance: 0.00000001}"));
    assert_replay_claims_nothing();
}

/* A reed's 1d6 at 25% does 0.875 a round. A pistol's first point goes to the Durability just regained, so at
 * 30% Health loses 0.3 x 2.5. */
Test(stalemates, regeneration_that_outpaces_the_average_hit_explains_but_does_not_prove) {
    const char *krogan = "defender: {race: krogan, con: 200}\nattacker: ";
    assert_contains(
        run_sox(test_printf("%s{weapon: reed, hit_chance: 25%%}", krogan)),
        "regeneration outpaces the average hit, as health regains 1 a round but on average loses at "
        "most 0.875.");
    assert_replay_claims_nothing();
    assert_contains(run_sox(test_printf("%s{weapon: pistol, hit_chance: 30%%}", krogan)),
                    "loses at most 0.75.");
    assert_contains(run_sox(test_printf("%s{weapon: reed, hit_chance: 10%%, count: 2}", krogan)),
                    "loses at most 0.7.");
    assert_no_reason(run_sox(test_printf("%s{weapon: reed, hit_chance: 30%%}", krogan)));
}
