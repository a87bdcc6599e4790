/* The ss13 ruleset's tox and oxy, and its readings of death, against answers worked out by hand. */
#include "answers/support_worked.h"

TestSuite(ss13_readings, .timeout = 300);

/* A mob dies of damage over 100. */
Test(ss13_readings, tox_and_oxy_count_in_full_unless_they_are_weighed) {
    EXPECT_WORKED("ruleset: ss13_tox", {"attacker: {weapon: toxin_dart}", "mean_rounds", 6},
                  {"attacker: {weapon: chokehold}", "mean_rounds", 7});
    EXPECT_WORKED("ruleset: ss13_tox\nrules: {weigh_types: true}",
                  {"attacker: {weapon: toxin_dart}", "mean_rounds", 11},
                  {"attacker: {weapon: chokehold}", "mean_rounds", 21},
                  {"attacker: {weapon: toolbox}", "mean_rounds", 7},
                  /* 15 + 10 + 5 for every three rounds: 90 after nine. */
                  {"attacker: {rotation: [toolbox, toxin_dart, chokehold]}", "mean_rounds", 10});
}

/* 14 darts make 280, which is -180% and not yet below it. */
Test(ss13_readings, a_mob_can_live_through_the_critical_states) {
    EXPECT_WORKED("ruleset: ss13_tox\nattacker: {weapon: toxin_dart}",
                  {"rules: {critical_states: true}", "mean_rounds", 15},
                  {"rules: {critical_states: true, lethal: at}", "mean_rounds", 14},
                  {"rules: {critical_states: true}\ndefender: {health: 50}", "mean_rounds", 8},
                  {"rules: {critical_states: true, weigh_types: true}", "mean_rounds", 29});
    write_file("s.yaml", "ruleset: ss13\nrules: {critical_states: true}\n");
    const char *story = assert_ok(KILLTIME("replay", "s.yaml"));
    assert_contains(story, "SEVERELY INJURED");
    assert_contains(story, "CRITICALLY INJURED");
}
