/* Shots, rates and rotations, played out through the core with dice that cannot vary. */
#include "model/support_model.h"

TestSuite(actions, .timeout = 300);

/* The damage of each of the first rounds, as `4 0 8`. A dart does 4, and 3 more for each rank. */
static const char *damage_by_round(const char *attacker, int rounds) {
    const Cell *cell = model_only_cell(
        test_printf("ruleset: sox\ndefender: {con: 1000}\nvars: {wait: 2}\nrules: {weapon.dart: {dice: 4, "
                    "source: cqc}, weapon.rock: {dice: 10, source: cqc}}\n"
                    "attacker: {weapon: dart, %s}\n",
                    attacker));
    kt_fighter defender = kt_fighter_start(model_defender(cell));
    kt_schedule schedule = {0};
    const char *all = "";
    for (int round = 0; round < rounds; round++) {
        int32_t shots = 0;
        kt_amount harm = 0;
        const kt_action *action = kt_schedule_next(&schedule, model_member(cell, KT_ATTACKER, 0), &shots);
        while (shots-- > 0)
            harm +=
                kt_hit_resolve(&defender, action->attacks->outcomes, action->attacks->outcomes->dice.constant)
                    .harm;
        all = test_printf("%s%s%d", all, round ? " " : "", (int)harm);
    }
    return all;
}

Test(actions, several_shots_a_round) { cr_expect_str_eq(damage_by_round("shots: 3", 2), "12 12"); }

Test(actions, shots_as_a_rate) {
    cr_expect_str_eq(damage_by_round("shots: 0.5", 4), "0 4 0 4");
    cr_expect_str_eq(damage_by_round("shots: 5 / 3", 4), "4 8 8 4");
    cr_expect_str_eq(damage_by_round("shots: 0", 2), "0 0");
}

Test(actions, a_rotation_repeats) {
    cr_expect_str_eq(damage_by_round("rank: 1, rotation: [rock, Hold, dart]", 5), "13 0 7 13 0");
}

Test(actions, a_map_replaces_stats_for_its_action_alone) {
    cr_expect_str_eq(
        damage_by_round("rank: 1, rotation: [{weapon: rock, rank: 2, shots: 2}, {rank: 0}, {}]", 4),
        "32 4 7 32");
    cr_expect_str_eq(damage_by_round("rank: level, level: 1, rotation: [{level: 3}, dart]", 3), "13 7 13");
}

Test(actions, repeat_stands_for_that_many_actions) {
    cr_expect_str_eq(damage_by_round("rotation: [{weapon: rock, repeat: 3}, dart]", 6), "10 10 10 4 10 10");
    cr_expect_str_eq(
        damage_by_round("rotation: [dart, {weapon: hold, repeat: vars.wait}, {weapon: rock, repeat: 0}]", 4),
        "4 0 0 4");
}

Test(actions, equal_actions_are_compiled_once) {
    const kt_combatant *attacker =
        model_member(model_only_cell("ruleset: sox\nattacker: {rotation: [sniper, hold, Sniper, {weapon: "
                                     "sniper}, {weapon: sniper, rank: 2}]}"),
                     KT_ATTACKER, 0);
    cr_assert_eq(attacker->action_count, 3);
    cr_expect_eq(attacker->turn_count, 5);
    cr_expect_str_eq(attacker->actions[2].name, "sniper (rank 2)");
}

Test(actions, mistakes) {
    static const char *const CASES[][3] = {
        {"rotation: [snipr]", "s.yaml:2:23:", "did you mean 'sniper'"},
        {"rotation: [hodl]", "s.yaml:2:23:", "did you mean 'hold'"},
        {"rotation: []", "s.yaml:2:22:", "empty"},
        {"rotation: [{repat: 2}]", "s.yaml:2:24:", "did you mean 'repeat'"},
        {"rotation: [{repeat: 0}]", "s.yaml:2:22:", "empty"},
        {"rotation: [{repeat: 1.5}]", "s.yaml:2:32:", "whole"},
        {"rotation: [{count: 2}]", "s.yaml:2:24:", "cannot change"},
        {"rotation: [{weapon: hold, rank: 1}]", "s.yaml:2:23:", "no stats"},
        {"rotation: [rifle, reave]", "s.yaml:2:30:", "power_dice"},
        {"shots: -1", "s.yaml:2:19:", "0 or more"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        model_assert_refused(test_printf("ruleset: sox\nattacker: {%s}\n", CASES[i][0]), CASES[i][1],
                             CASES[i][2]);
}
