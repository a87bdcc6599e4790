/* `killtime builds`, against fights that can be worked out by hand and against a million-trial table. */
#include "builds/game.h"
#include "support/document.h"

#include <math.h>
#include <string.h>

TestSuite(builds, .timeout = 300);

static double rank_of(const char *csv, size_t row, const char *feat) {
    return csv_number(csv, row, test_printf("attacker.feats.%s", feat));
}

Test(builds, lists_every_legal_build_best_first) {
    write_file("s.yaml", GAME ASK("points: 3"));
    const char *csv = assert_ok(BUILDS("--format", "csv", "--engine", "exact"));
    assert_contains(csv,
                    "attacker.feats.keen,attacker.feats.calm,attacker.feats.dull,points,kill_probability,"
                    "kill_probability_lo,kill_probability_hi,");
    cr_assert_eq(csv_rows(csv), 8 + 6 + 1); /* with 0, 1 and 2 ranks of keen */
    double before = 1;
    for (size_t row = 0; row < csv_rows(csv); row++) {
        double keen = rank_of(csv, row, "keen"), calm = rank_of(csv, row, "calm"),
               dull = rank_of(csv, row, "dull");
        double chance = csv_number(csv, row, "kill_probability");
        cr_assert_float_eq(chance, 0.2 + 0.1 * keen + 0.06 * calm + 0.005 * dull, 1e-6);
        cr_assert_eq(csv_number(csv, row, "points"), keen * (keen + 1) / 2 + calm + dull);
        cr_assert_leq(chance, before);
        before = chance;
    }
}

Test(builds, says_what_a_point_is_worth_and_names_the_trap) {
    write_file("s.yaml", GAME ASK("points: 3"));
    const char *out = assert_ok(BUILDS("--engine", "exact"));
    assert_contains(out, "1: +10.00, 2: +5.00");
    assert_contains(out, "1: +6.00, 2: +6.00");
    assert_contains(out, "dull is a trap");
    assert_contains(out, "keen is too strong");
    assert_contains(out, "No two feats");
    cr_assert_null(strstr(out, "calm is"));
}

Test(builds, heeds_requires_require_and_pins) {
    write_file("s.yaml", GAME "    vow: {requires: feats.dull >= 1, changes: {aim: aim + 40%}}\n"
                              "require: attacker.feats.keen = 0\n" ASK("points: 3"));
    const char *csv = assert_ok(BUILDS("--format", "csv", "--engine", "exact"));
    cr_assert_float_eq(csv_number(csv, 0, "kill_probability"), 0.665, 1e-6);
    cr_assert_eq(csv_rows(csv), 8 + 3);
    csv = assert_ok(BUILDS("--format", "csv", "--engine", "exact", "--set", "attacker.feats.dull=0"));
    cr_assert_eq(csv_rows(csv), 3);
}

Test(builds, finds_a_pair_and_where_the_best_changes) {
    write_file("s.yaml", GAME "    flint: {changes: {aim: aim + 15% * level * feats.steel}}\n    steel: {}\n"
                              "sweep: {attacker.level: [1, 3]}\n" ASK("points: 2"));
    const char *out = assert_ok(BUILDS("--engine", "exact"));
    assert_contains(out, "95% interval\n  flint 1, steel 1 ");
    assert_contains(out, "flint and steel are worth more together: at their highest ranks, +30.00");
    assert_contains(out, "changes at attacker.level 1: there it is keen 1, calm 1, with 36.0% against");
}

Test(builds, a_defender_wants_to_last) {
    write_file("s.yaml", GAME "attacker: {aim: 50%}\nbuilds: {choose: {defender.hp: 1..3}}\n");
    const char *csv = assert_ok(BUILDS("--format", "csv", "--engine", "exact"));
    cr_assert_eq(csv_number(csv, 0, "defender.hp"), 3);
    cr_assert_float_eq(csv_number(csv, 0, "mean_rounds"), 6, 1e-6);
}

Test(builds, a_build_that_never_kills_is_last) {
    write_file("s.yaml", GAME "max_rounds: 50\nbuilds: {choose: {attacker.aim: [0%, 100%]}}\n");
    const char *csv = assert_ok(BUILDS("--format", "csv", "--trials", "100"));
    cr_assert_eq(csv_number(csv, 0, "mean_rounds"), 1);
    cr_assert_eq(csv_number(csv, 1, "mean_rounds"), 50);
}

Test(builds, refuses_what_it_cannot_answer) {
    static const char *const CASES[][2] = {
        {GAME, "does not say what a player may choose"},
        {GAME ASK("points: plenty"), "`points` is the most that a build may spend: a number"},
        {GAME ASK("points: [7]"), "`points` is the most"},
        {GAME ASK("pionts: 3"), "did you mean 'points'"},
        {GAME "require: attacker.level > 1\n" ASK("points: 3"), "no build is legal"},
        {GAME "builds: {choose: {attacker.feats.keen: [2]}, points: 2}\n", "it costs 3, and `points` is 2"},
        {GAME "builds: {choose: {attacker.feats: all}, maximize: win_probability}\n", "cannot be ranked by"},
        {GAME "sweep: {attacker.feats.keen: 0..1}\n" ASK("points: 3"), "only one axis may"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("s.yaml", CASES[i][0]);
        Ran ran = BUILDS("-q");
        assert_status(ran, 2);
        assert_contains(ran.err, CASES[i][1]);
    }
}

/* Against a mean, the idle feats would make both of the others too strong. */
Test(builds, feats_that_do_nothing_are_traps_and_flatter_no_other) {
    write_file("s.yaml", GAME "    hat: {}\n    cape: {}\n    ring: {}\n" ASK("points: 2"));
    const char *out = assert_ok(BUILDS("--engine", "exact"));
    assert_contains(out, "hat, cape and ring are traps in this fight");
    assert_contains(
        out, "dull is a trap: a point in it is worth +0.50, under a quarter of the other feats' median");
    cr_assert_null(strstr(out, "calm is"), "%s", out);
}

Test(builds, weighs_a_feat_that_few_builds_may_take) {
    write_file("s.yaml", GAME
               "    vow: {requires: feats.dull = 2 and feats.calm = 2 and feats.keen = 0 and feats.hat = 0, "
               "changes: {aim: aim + 9%}}\n    hat: {ranks: 3}\n" ASK("points: 7"));
    assert_contains(assert_ok(BUILDS("--engine", "exact")), "1: +9.00");
}

/* Two ranks of calm give 32% or 34%, which are just within 2 points of each other. */
Test(builds, counts_the_good_builds_and_what_they_share) {
    write_file("s.yaml", GAME "builds: {choose: {attacker.feats.calm: all, attacker.aim: [20%, 22%]}, "
                              "maximize: kill_probability}\nmax_rounds: 1\n");
    assert_contains(
        assert_ok(BUILDS("--engine", "exact")),
        "2 builds lie within 2 percentage points of the best, itself included. Every such build has calm.");
}

Test(builds, a_side_may_not_undo_a_choice_for_one_of_its_builds) {
#define PARTY                                                                                                \
    GAME "max_rounds: 1\nroster: {mage: {}, monk: {aim: 0%, feats: {dull: 0}}, away: {}}\nattacker: [mage, " \
         "monk]\n"
#define CHOOSE(paths) "builds: {choose: {" paths "}, points: 1, maximize: kill_probability}\n"
    write_file("s.yaml", PARTY CHOOSE("roster.mage.feats: all"));
    const char *csv = assert_ok(BUILDS("--format", "csv", "--engine", "exact"));
    cr_assert_float_eq(csv_number(csv, 0, "kill_probability"), 0.3, 1e-6);
    Ran ran = BUILDS("--set", "attacker.feats.keen=0");
    assert_status(ran, 2);
    assert_contains(ran.err, "roster.mage.feats.keen would change nothing, since attacker.feats.keen sets");
    write_file("s.yaml", PARTY CHOOSE("roster.mage.feats: all, attacker.feats.calm: all"));
    assert_status(BUILDS("-q"), 2);
    write_file("s.yaml", PARTY CHOOSE("roster.away.feats: all"));
    assert_contains(BUILDS("-q").err, "on neither side");
    write_file("s.yaml", PARTY CHOOSE("attacker.feats: all"));
    assert_contains(BUILDS("--engine", "exact").err, "attacker.feats.dull replaces roster.monk.feats.dull");
}

Test(builds, a_search_finds_a_pair_whose_halves_are_useless) {
    const char *feats = "";
    for (int i = 0; i < 6; i++)
        feats = test_printf("%s    f%d: {ranks: 3, changes: {aim: aim + 1%% * feats.f%d}}\n", feats, i, i);
    const char *pair =
        "    flint: {ranks: 3, changes: {aim: aim + 30% * floor(feats.flint * feats.steel / 9)}}\n"
        "    steel: {ranks: 3}\n";
    write_file("s.yaml", test_printf("%s%s%s%s", GAME, feats, pair, ASK("points: 9")));
    Ran ran = BUILDS("--format", "csv", "--trials", "10000");
    const char *csv = assert_ok(ran);
    assert_contains(ran.err, "this was a search");
    cr_assert(rank_of(csv, 0, "flint") == 3 && rank_of(csv, 0, "steel") == 3);
    cr_assert(rank_of(csv, 0, "keen") == 1 && rank_of(csv, 0, "calm") == 2);
}

static const char *const FEATS[] = {"brutality", "toughness", "venom", "mending", "executioner"};

static size_t party_code(const char *csv, size_t row, const char *prefix) {
    size_t code = 0;
    for (size_t i = 0; i < COUNT_OF(FEATS); i++)
        code = 4 * code + (size_t)csv_number(csv, row, test_printf("%s%s", prefix, FEATS[i]));
    return code;
}

Test(builds, the_party_agrees_with_a_million_trials_of_each_build) {
    write_file("s.yaml", test_printf("%sbuilds: {choose: {attacker.feats: all}, points: 7}\n",
                                     read_file(repository_path("bench/cases/bench-party.yaml"))));
    const char *known = read_file(repository_path("tests/builds/party_builds.csv"));
    const char *csv = assert_ok(BUILDS("--format", "csv", "--trials", "20000"));
    double rates[1024] = {0}, best = 0;
    for (size_t row = 0; row < csv_rows(known); row++) {
        double rate = rates[party_code(known, row, "")] = csv_number(known, row, "win_probability");
        best = fmax(best, rate);
    }
    cr_assert_eq(csv_rows(csv), 512);
    cr_assert_eq(rates[party_code(csv, 0, "attacker.feats.")], best);
    size_t held = 0;
    for (size_t row = 0; row < 512; row++) {
        if (csv_number(csv, row, "points") < 7) continue;
        double rate = rates[party_code(csv, row, "attacker.feats.")];
        held += csv_number(csv, row, "win_probability_lo") <= rate &&
                rate <= csv_number(csv, row, "win_probability_hi");
    }
    cr_assert_geq(held, 130, "%zu of 155", held);
}

Test(builds, the_walkthrough_holds) { cr_assert_geq(follow_document("docs/builds.md"), 4); }

Test(builds, a_search_of_solved_fights_claims_no_trials) {
    write_file("s.yaml",
               GAME "engine: exact\nmax_rounds: 1\ntrials: 64\nbuilds: {maximize: kill_probability, "
                    "choose: {attacker.level: 1..80, defender.level: 1..80}}\n");
    assert_ok(BUILDS("--budget", "1", "-q"));
    const char *findings = assert_ok(KILLTIME("export", "results/s.builds.h5", "--table", "findings"));
    assert_contains(findings, "Every fight was solved exactly");
    assert_contains(findings, "builds, which count as");
}
