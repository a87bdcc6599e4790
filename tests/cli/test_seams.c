/* Where one command meets another's files, and where a slip must not pass in silence. */
#include "base/files.h"
#include "support/program.h"

#include <string.h>

TestSuite(seams, .timeout = 300);

/* A toolbox does 15 a round, so 100 health lasts 7 rounds and 200 lasts 14. */
#define TOOLBOX "ruleset: ss13\ntrials: 100\n"
#define TWO_CELLS TOOLBOX "sweep: {defender.health: [100, 200]}\n"

static void assert_refused(Ran ran, const char *cause) {
    assert_status(ran, 2);
    assert_contains(ran.err, cause);
}

static void run_both_shards(const char *scenario) {
    write_file("s.yaml", scenario);
    assert_ok(KILLTIME("run", "s.yaml", "--shard", "1/2", "-o", "1.h5"));
    assert_ok(KILLTIME("run", "s.yaml", "--shard", "2/2", "-o", "2.h5"));
}

Test(seams, merge_judges_the_targets) {
    run_both_shards(TWO_CELLS "targets: [{metric: mean_rounds, max: 13}]\n");
    Ran ran = KILLTIME("merge", "1.h5", "2.h5", "-o", "all.h5");
    assert_status(ran, 1);
    assert_contains(ran.out, "Missed: mean_rounds at most 13");
    cr_assert_eq(csv_number(assert_ok(KILLTIME("export", "all.h5")), 1, "mean_rounds"), 14);
    run_both_shards(TWO_CELLS "targets: [{metric: mean_rounds, max: 15}]\n");
    assert_contains(assert_ok(KILLTIME("merge", "1.h5", "2.h5", "-o", "all.h5")), "1 of 1 target met");
}

Test(seams, merge_keeps_off_an_output_that_is_being_written) {
    run_both_shards(TWO_CELLS);
    Ran ran = RUN("flock", "all.h5.lock", build_path("killtime"), "merge", "1.h5", "2.h5", "-o", "all.h5");
    assert_status(ran, 3);
    assert_contains(ran.err, "already writing all.h5");
    cr_assert_not(file_exists("all.h5"));
    assert_ok(KILLTIME("merge", "1.h5", "2.h5", "-o", "all.h5"));
    cr_assert_str_eq(assert_ok(RUN("find", ".", "-name", "all*")), "./all.h5\n");
}

Test(seams, a_quiet_run_says_why_it_exits_1) {
    write_file("s.yaml", TWO_CELLS "targets: [{metric: mean_rounds, max: 13}]\n");
    Ran ran = KILLTIME("run", "s.yaml", "--quiet", "--no-charts");
    assert_status(ran, 1);
    cr_assert_str_empty(ran.out);
    assert_contains(ran.err, "Missed: mean_rounds at most 13");
    ran = KILLTIME("run", "s.yaml", "--quiet", "--no-charts", "--set", "defender.health=100", "-o", "one.h5");
    cr_assert_str_empty(assert_ok(ran));
    cr_assert_str_empty(ran.err);
}

Test(seams, a_target_that_is_pinned_away_names_the_way_out) {
    static const char *const KEYS[] = {"where: {defender.health: 200}",
                                       "relative_to: {defender.health: 100}"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        write_file("s.yaml",
                   test_printf(TWO_CELLS "targets: [{metric: mean_rounds, max: 1, %s}]\n", KEYS[i]));
        assert_refused(KILLTIME("check", "s.yaml", "--set", "defender.health=100"), "--set 'targets=[]'");
        assert_ok(KILLTIME("check", "s.yaml", "--set", "defender.health=100", "--set", "targets=[]"));
    }
}

Test(seams, an_output_never_takes_the_place_of_another_kind_of_file) {
    write_file("s.yaml",
               TOOLBOX "targets: [{metric: mean_rounds, max: 9}]\ntune: {defender.health: [90, 100]}\n");
    assert_ok(KILLTIME("run", "s.yaml", "--no-charts", "-o", "night"));
    write_file("other.yaml", "mine");
    static const char *const COMMANDS[][3] = {
        {"run", "s.yaml", "other.yaml"},  {"merge", "night", "other.yaml"}, {"report", "night", "other.yaml"},
        {"emit", "s.yaml", "other.yaml"}, {"report", "night", "night"},     {"emit", "s.yaml", "night"},
        {"new", "ruleset", "night"},      {"tune", "s.yaml", "night"}};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_refused(KILLTIME(COMMANDS[i][0], COMMANDS[i][1], "-o", COMMANDS[i][2]),
                       "give it a name such as");
        assert_refused(KILLTIME(COMMANDS[i][0], COMMANDS[i][1], "-o", "t.CSV"), "`killtime export`");
    }
    assert_refused(KILLTIME("plot", "night", "-o", "chart.png"), "-o writes a folder of charts");
    cr_assert_str_eq(read_file("other.yaml"), "mine");
    cr_assert_not(file_exists("t.CSV"));
    assert_ok(KILLTIME("export", "night"));
}

Test(seams, an_unfinished_run_goes_by_the_name_of_its_results) {
    write_file("s.yaml", "ruleset: sox\ntrials: 1e12\n");
    assert_status(KILLTIME("run", "s.yaml", "--max-time", "0.2s", "--threads", "1"), 4);
    assert_contains(assert_ok(KILLTIME("replay", "results/s.h5", "--trial", "0")), "Result: a kill");
    assert_contains(assert_ok(KILLTIME("check", "results/s.h5")), "1,000,000,000,000 trials");
    assert_refused(KILLTIME("merge", "results/s.h5", "-o", "all.h5"), "results/s.h5 is not finished");
    Ran ran = KILLTIME("run", "results/s.h5", "--max-time", "0.2s", "--threads", "1");
    assert_status(ran, 4);
    assert_contains(ran.err, "saved in results/s.h5.");
}

static const char *warnings_of(const char *lines) {
    write_file("s.yaml", test_printf(TOOLBOX "%s\n", lines));
    Ran ran = KILLTIME("check", "s.yaml");
    assert_ok(ran);
    return ran.err;
}

Test(seams, an_input_that_has_no_part_in_the_fight_gets_a_warning) {
    static const char *const IDLE[][2] = {
        {"initiative: defender", "s.yaml:3:13: warning: initiative"},
        {"sweep: {initiative: [attacker, defender]}", "s.yaml:3:9: warning: initiative"},
        {"defender: {weapon: laser}", "s.yaml:3:20: warning: defender.weapon"},
        {"sweep: {defender.weapon: [laser, baton]}", "add `mode: duel`"},
        {"defender: {rotation: [laser, hold]}", "warning: defender.rotation"},
        {"mode: duel\nroster: {guard: {armor: vest}}", "s.yaml:4:10: warning: the roster"},
        {"vars: {hp: 5}\nsweep: {vars.hp: 1..3}", "warning: vars.hp"},
    };
    for (size_t i = 0; i < COUNT_OF(IDLE); i++) assert_contains(warnings_of(IDLE[i][0]), IDLE[i][1]);
    assert_contains(KILLTIME("run", "s.yaml", "--quiet", "--no-charts").err, "warning: vars.hp");
    static const char *const USED[] = {
        "mode: duel\ninitiative: defender\ndefender: {weapon: laser}",
        "roster: {guard: {weapon: laser}, spare: {}}\ndefender: [guard]",
        "roster: {guard: {}}\nsweep: {attacker: all}",
        "roster: {guard: {}}\nsweep: {patch: {old: {}, new: {defender: guard}}}",
        "vars: {hp: 5}\nsweep: {defender.health: [10, vars.hp]}",
    };
    for (size_t i = 0; i < COUNT_OF(USED); i++) cr_assert_str_empty(warnings_of(USED[i]), "%s", USED[i]);
}

Test(seams, diff_names_the_axis_that_took_over_a_value) {
    write_file("old.yaml", TOOLBOX);
    write_file("new.yaml", TOOLBOX "sweep: {patch: {live: {}, buff: {rules.weapon.toolbox.force: 20}}}\n");
    assert_ok(KILLTIME("run", "old.yaml", "new.yaml", "--no-charts"));
    assert_contains(assert_ok(KILLTIME("diff", "results/old.h5", "results/new.h5")),
                    "rules.weapon.toolbox.force: 15 -> (by patch)\n");
}

Test(seams, the_report_says_why_no_fight_ends) {
    write_file("s.yaml", "ruleset: sox\ntrials: 100\nrecord: []\ndefender: {armor: heavy}\n");
    assert_ok(KILLTIME("run", "s.yaml"));
    assert_contains(read_file("plots/s/report.html"), "the best hit does 6, and armor stops 6");
}

Test(seams, a_scenario_given_for_a_ruleset_is_called_one) {
    write_file("s.yaml", TOOLBOX);
    assert_refused(KILLTIME("paths", "s.yaml"), "s.yaml:1:10: this is a scenario, not a ruleset");
    assert_refused(KILLTIME("describe", "s.yaml", "brute=1"), "this is a scenario, not a ruleset");
}

Test(seams, a_run_claims_no_work_and_no_report_that_is_not_there) {
    write_file("s.yaml", TOOLBOX);
    Ran ran = KILLTIME("run", "s.yaml", "--shard", "2/2");
    assert_contains(ran.err, "0 cells");
    cr_assert_null(strstr(ran.err, "Resuming"));
    write_file(
        "s.yaml",
        "ruleset: sox\nengine: exact\nsweep:\n  attacker.rank: 0..3\n  attacker.weapon: [rifle, sniper]\n"
        "  defender.con: [10, 20, 30]\n  defender.armor: [none, light, heavy]\n  rules.absorb_first: all\n");
    assert_contains(assert_ok(KILLTIME("run", "s.yaml", "--no-charts")), "`killtime report` lists");
}

Test(seams, a_stat_that_the_ruleset_forgot_to_use_gets_a_warning) {
    write_file("game.yaml", "stats: {hp: 20, ac: 2}\nattack: {dice: 1d8}\nlayers: {hp: {pool: hp}}\n");
    write_file("s.yaml", "ruleset: game.yaml\nattacker: {hit_chance: 50%, count: 2}\ndefender: {hp: 9}\n");
    cr_assert_str_empty(KILLTIME("check", "s.yaml").err);
    assert_contains(KILLTIME("check", "s.yaml", "--set", "defender.ac=5").err, "warning: ac changes nothing");
    write_file("s.yaml", "ruleset: game.yaml\nroster: {ogre: {ac: 5}}\ndefender: ogre\n");
    assert_contains(KILLTIME("check", "s.yaml").err, "s.yaml:2:21: warning: ac");
}
