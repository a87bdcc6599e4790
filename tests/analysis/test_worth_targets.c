/* Targets on what a point in a feat is worth, against values worked by hand. */
#include "analysis/support_targets.h"
#include "worth/feat_worth.h"

#include <math.h>
#include <string.h>

TestSuite(worth_targets, .timeout = 300);

/* Every hit lands, so a kill takes 60 / force rounds, rounded up. The force is 10, and 5 more a rank of
 * might, and 10 more with rage:
 *
 *            might 0   1   2
 *   no rage        6   4   3
 *   rage           3   3   2
 *
 * Three points buy all but the last. So three builds lack rage, and two have it. */
#define FEATS                                                                                                \
    "vars: {might: 5}\nfeats:\n  might: {ranks: 2, changes: {force: force + vars.might * feats.might}}\n"    \
    "  rage: {cost: 2, changes: {force: force + 10 * feats.rage}}\n"
#define BUILDS FEATS "builds: {choose: {attacker.feats: all}, points: 3}\n"

static const double MIGHT = (3 * 3 + 2 * 1) / 5.0 / 2, RAGE = (3 + 1 + 1 + 3 + 1) / 5.0 / 2;

static Targets *weigh_on(int threads, const char *text) {
    Targets *targets = arena_alloc(test_arena(), 1, sizeof *targets);
    Error error = {0};
    targets->stored = parse_scenario(test_printf("%s%s", PLAIN, text));
    cr_assert(targets_read(targets->stored, targets, &error) &&
                  targets_weigh_feats(targets, (WeighingOptions){.threads = threads}, &error),
              "%s", error.message);
    return targets;
}

static MetricEstimate worth_of(const char *text) {
    Targets *targets = weigh_on(1, text);
    MetricEstimate worth = targets->items[0].worths[0];
    targets_free(targets);
    return worth;
}

static double exact_worth(const char *scenario, const char *keys) {
    MetricEstimate worth =
        worth_of(test_printf("engine: exact\n%stargets: {metric: worth, %s, max: 1}", scenario, keys));
    cr_assert(worth.interval.lo == worth.value && worth.interval.hi == worth.value);
    return worth.value;
}

static void write_scenario(const char *text) { write_file("s.yaml", test_printf("%s%s", PLAIN, text)); }

/* On one line. */
static const char *unwrapped(const char *text) {
    char *line = test_printf("%s", text), *end = line;
    for (const char *at = text; *at; at++)
        if (*at != '\n' && *at != ' ')
            *end++ = *at;
        else if (end > line && end[-1] != ' ')
            *end++ = ' ';
    *end = '\0';
    return line;
}

Test(worth_targets, a_worth_is_the_mean_over_the_legal_builds_for_each_point) {
    cr_assert_float_eq(exact_worth(BUILDS, "feat: might"), MIGHT, 1e-12);
    cr_assert_float_eq(exact_worth(BUILDS, "feat: attacker.feats.rage"), RAGE, 1e-12);
    cr_assert_float_eq(exact_worth(BUILDS, "feat: might, rank: 1"), (3 * 2 + 2 * 0) / 5.0, 1e-12);
    cr_assert_float_eq(exact_worth(BUILDS, "feat: might, rank: 2"), 1, 1e-12);
    cr_assert_float_eq(worth_of(BUILDS "trials: 500\ntargets: {metric: worth, feat: rage, max: 1}").value,
                       RAGE, 1e-12);
}

Test(worth_targets, the_goal_of_builds_gives_the_sign_and_the_unit) {
    const char *slow = FEATS "builds: {choose: {attacker.feats: all}, points: 3, maximize: mean_rounds}\n";
    cr_assert_float_eq(exact_worth(slow, "feat: might"), -MIGHT, 1e-12);
    /* Only rage with two ranks of might kills within two rounds. */
    const char *quick = FEATS "max_rounds: 2\nbuilds: {choose: {attacker.feats: all}, points: 3, "
                              "maximize: kill_probability}\n";
    cr_assert_float_eq(exact_worth(quick, "feat: rage"), 1 / 5.0 / 2, 1e-12);
}

/* Rage needs might. That leaves four builds, of which three can take rage, and each saves a round by it. */
Test(worth_targets, builds_that_cannot_take_the_feat_are_left_out) {
    const char *scenario = BUILDS "require: attacker.feats.rage <= attacker.feats.might\n";
    cr_assert_float_eq(exact_worth(scenario, "feat: rage"), 0.5, 1e-12);
    write_scenario(BUILDS "require: attacker.feats.rage = 0\ntargets: {metric: worth, feat: rage, max: 1}");
    Ran ran = KILLTIME("run", "s.yaml", "--no-charts");
    assert_status(ran, 1);
    assert_contains(unwrapped(ran.out),
                    "It is undefined: no legal build can be fought both with it and without.");
}

static const char *verdict_on(const char *scenario, const char *keys, int status) {
    write_scenario(test_printf("%stargets: {metric: worth, %s}\n", scenario, keys));
    Ran ran = KILLTIME("run", "s.yaml", "--no-charts");
    assert_status(ran, status);
    return unwrapped(ran.out);
}

/* In five rounds the build with no feats never kills. It is what three of the five hosts come to without
 * might, and the worth of 1.1 then reads as 0.8. With two ranks of might every fight ends. */
Test(worth_targets, fights_that_outlast_max_rounds_keep_a_bound_that_they_could_break_from_being_met) {
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        const char *cut =
            test_printf("max_rounds: 5\n%s\n%s", is_exact ? "engine: exact" : "trials: 500", BUILDS);
        assert_contains(verdict_on(cut, "feat: might, max: 1", 1),
                        "It is 0.8, but that cuts short the fights that outlast max_rounds: 60% of them.");
        assert_contains(verdict_on(cut, "feat: might, min: 0.5", 0), "It is 0.8.");
    }
    const char *slow = "max_rounds: 2\ntrials: 500\n" FEATS
                       "builds: {choose: {attacker.feats: all}, points: 3, maximize: mean_rounds}\n";
    assert_contains(verdict_on(slow, "feat: might, min: 0", 1), "outlast max_rounds: 100% of them.");
    const char *chance = "max_rounds: 2\nengine: exact\n" FEATS
                         "builds: {choose: {attacker.feats: all}, points: 3, maximize: kill_probability}\n";
    verdict_on(chance, "feat: rage, max: 20%", 0);
}

/* A hit kills, and there is one round: the chance of a kill is the aim. Each rank of any feat adds 2 points
 * to it, and `keen` adds 4 for each rank of the others that the build has. */
static const char *aim_feats(int others, int points) {
    const char *feats = "", *sum = "0";
    for (int i = 0; i < others; i++) {
        feats = test_printf("%s  f%d: {ranks: 3, changes: {aim: aim + 2%% * feats.f%d}}\n", feats, i, i);
        sum = test_printf("%s + feats.f%d", sum, i);
    }
    return test_printf("max_rounds: 1\nattacker: {force: 60, aim: 20%%}\nfeats:\n%s"
                       "  keen: {changes: {aim: aim + 4%% * (%s)}}\n"
                       "builds: {choose: {attacker.feats: all}, points: %d, maximize: kill_probability}\n",
                       feats, sum, points);
}

/* Counts the builds by the points that they spend on the others. */
static double true_worth_of_keen(int others, int points) {
    double ways[16] = {1}, builds = 0, ranks = 0;
    for (int feat = 0; feat < others; feat++)
        for (int spent = points; spent > 0; spent--)
            for (int rank = 1; rank <= 3 && rank <= spent; rank++) ways[spent] += ways[spent - rank];
    for (int spent = 0; spent <= points; spent++) {
        double count = ways[spent] * (spent < points ? 2 : 1);
        builds += count;
        ranks += count * spent;
    }
    return 0.04 * ranks / builds;
}

static void assert_coverage(int others, int points, int trials, int seeds) {
    Targets *targets = weigh_on(
        2, test_printf("%strials: %d\nsweep: {seed: 1..%d}\ntargets: {metric: worth, feat: keen, max: 1}",
                       aim_feats(others, points), trials, seeds));
    double truth = true_worth_of_keen(others, points), held = 0, mean = 0, margin = 0;
    for (int seed = 0; seed < seeds; seed++) {
        MetricEstimate worth = targets->items[0].worths[seed];
        held += worth.interval.lo <= truth && truth <= worth.interval.hi;
        mean += worth.value / seeds;
        margin += (worth.interval.hi - worth.value) / seeds;
    }
    targets_free(targets);
    cr_assert(held >= 0.91 * seeds && held <= 0.99 * seeds, "%g of %d", held, seeds);
    cr_assert_float_eq(mean, truth, 2 * margin / sqrt(seeds));
}

Test(worth_targets, the_interval_holds_the_true_worth_where_every_build_is_fought) {
    cr_assert_float_eq(exact_worth(aim_feats(2, 3), "feat: keen"), true_worth_of_keen(2, 3), 1e-8);
    assert_coverage(2, 3, 4000, 400);
}

/* There are thousands of builds, and 64 are drawn. */
Test(worth_targets, the_interval_holds_the_true_worth_where_builds_are_drawn) {
    assert_coverage(7, 7, 16000, 200);
}

/* One hit kills, and the attacker strikes first. At even aims it wins 1/2 / (1 - 1/4) of the duels. With the
 * feat it wins 3/4 / (1 - 1/8). Were the two sides to share their rolls, it would win them all. */
Test(worth_targets, a_duel_is_weighed_by_its_win_rate) {
    const char *duel =
        "mode: duel\ninitiative: attacker\nattacker: {force: 60, aim: 50%}\n"
        "defender: {force: 60, aim: 50%}\nfeats: {keen: {changes: {aim: aim + 25% * feats.keen}}}\n"
        "builds: {choose: {attacker.feats: all}}\n";
    cr_assert_float_eq(exact_worth(duel, "feat: keen"), 6 / 7.0 - 2 / 3.0, 1e-8);
    MetricEstimate sampled = worth_of(test_printf("%stargets: {metric: worth, feat: keen, max: 1}", duel));
    cr_assert_float_eq(sampled.value, 6 / 7.0 - 2 / 3.0, 0.005);
}

Test(worth_targets, threads_change_nothing) {
    const char *text = test_printf(
        "%strials: 3000\nsweep: {seed: 1..3}\ntargets: {metric: worth, feat: all, max: 1}", aim_feats(2, 3));
    Targets *one = weigh_on(1, text), *many = weigh_on(3, text);
    cr_assert_eq(one->count, 3);
    for (size_t i = 0; i < 9; i++) {
        MetricEstimate a = one->items[i / 3].worths[i % 3], b = many->items[i / 3].worths[i % 3];
        cr_assert(a.value == b.value && a.interval.hi == b.interval.hi);
    }
    targets_free(one);
    targets_free(many);
}

/* With twice the health the rounds are 12, 8 and 6 without rage, and 6, 5 and 4 with it: might is worth 2.2.
 */
Test(worth_targets, run_merge_and_report_judge_each_cell_or_an_average) {
    write_scenario(BUILDS "trials: 1000\nsweep: {defender.health: [60, 120]}\ntargets:\n"
                          "  - {metric: worth, feat: [might, rage], min: 1, where: {defender.health: 60}}\n"
                          "  - {metric: worth, feat: might, max: 2}\n"
                          "  - {metric: worth, feat: might, max: 2, average_over: defender.health}\n");
    Ran ran = KILLTIME("run", "s.yaml", "-o", "s.h5", "--no-charts");
    assert_status(ran, 1);
    const char *out = unwrapped(ran.out);
    assert_contains(out, "Targets: 2 of 4 targets met, 2 missed");
    assert_contains(out, "Missed: worth of a point in rage (the fall in mean_rounds) at least 1 where "
                         "defender.health is 60. It is 0.9 at");
    assert_contains(out, "1 of 2 cells misses. It is 2.2 at defender.health 120.");
    assert_contains(out, "on average over defender.health. It is 1.65.");
    assert_status(KILLTIME("report", "s.h5", "-o", "page.html"), 1);
    assert_contains(read_file("page.html"), "It is 2.2 at defender.health 120.");
    assert_ok(KILLTIME("run", "s.yaml", "--shard", "1/2", "-o", "a.h5"));
    assert_ok(KILLTIME("run", "s.yaml", "--shard", "2/2", "-o", "b.h5"));
    assert_contains(KILLTIME("merge", "a.h5", "b.h5", "-o", "all.h5").out, "2 of 4 targets met, 2 missed");
}

Test(worth_targets, one_that_was_not_weighed_is_not_finished) {
    const char *text = BUILDS "trials: 100\ntargets: {metric: worth, feat: might, max: 9}";
    assert_contains(JUDGE("%s", text).text, "not finished: worth of a point in might");
    Targets *targets = weigh_on(1, text);
    atomic_int stop = 1;
    cr_assert(
        targets_weigh_feats(targets, (WeighingOptions){.threads = 1, .halt = {.flag = &stop}}, &(Error){0}));
    cr_assert_null(targets->items[0].worths);
    targets_free(targets);
}

/* At 2 a rank the rounds are 6, 5 and 5, and with rage 3, 3 and 3, so might is worth 0.3. At 3 a rank they
 * are 6, 5 and 4, and it is worth 0.6. At 4 it is 0.6 too. */
Test(worth_targets, tune_meets_it_by_a_feats_number) {
    write_scenario(BUILDS
                   "targets: {metric: worth, feat: might, min: 0.2, max: 0.5}\ntune: {vars.might: 1..8}\n");
    const char *out = unwrapped(assert_ok(KILLTIME("tune", "s.yaml", "-o", "fair.yaml")));
    assert_contains(out, "vars.might 5 -> 2 ");
    assert_contains(out, "It is 0.3.");
    assert_ok(KILLTIME("run", "fair.yaml", "--no-charts"));
}

/* At 1 point all six builds are legal, and rage saves 3, 1 and 1 rounds in each half of them. */
Test(worth_targets, tune_meets_it_by_a_feats_price) {
    write_scenario(BUILDS
                   "targets: {metric: worth, feat: rage, min: 1.5}\ntune: {rules.feats.rage.cost: 1..3}\n");
    const char *out =
        unwrapped(assert_ok(KILLTIME("tune", "s.yaml", "-o", "fair.yaml", "--engine", "sample")));
    assert_contains(out, "rules.feats.rage.cost 2 -> 1 ");
    assert_contains(out, "It is 1.67.");
    assert_contains(unwrapped(assert_ok(KILLTIME("run", "fair.yaml", "--no-charts"))), "It is 1.67.");
}

Test(worth_targets, tune_passes_over_a_setting_in_which_some_build_is_not_valid) {
    write_scenario("vars: {cut: 10}\nfeats: {frail: {changes: {health: health - vars.cut}}}\n"
                   "builds: {choose: {defender.feats: all}, minimize: mean_rounds}\n"
                   "targets: {metric: worth, feat: frail, min: 9}\ntune: {vars.cut: [10, 50, 60]}\n");
    Ran ran = KILLTIME("tune", "s.yaml");
    assert_status(ran, 1);
    assert_contains(ran.out, "vars.cut  10 -> 50\n");
    assert_contains(ran.err, "settings that make no valid fight were passed over");
}

Test(worth_targets, a_build_that_cannot_be_fought_is_named_and_the_results_are_kept) {
    write_scenario(
        "trials: 100\nfeats: {frail: {ranks: 2, changes: {health: health - 30 * feats.frail}}}\n"
        "builds: {choose: {defender.feats: all}}\ntargets: {metric: worth, feat: frail, max: 9}\n");
    Ran ran = KILLTIME("run", "s.yaml", "-o", "s.h5", "--no-charts");
    assert_status(ran, 2);
    assert_contains(ran.err, "needs this build: defender.feats.frail 2.");
    assert_contains(ran.err, "The results are in s.h5");
    assert_ok(KILLTIME("export", "s.h5"));
}

static void note_share(void *context, double share_done) {
    Text *shares = context;
    text_printf(shares, "%g ", share_done);
}

Test(worth_targets, weighing_tells_of_its_progress) {
    Targets *targets =
        weigh_on(1, BUILDS "trials: 100\nsweep: {seed: 1..2}\ntargets: {metric: worth, feat: all, max: 9}");
    Text shares = {0};
    WeighingOptions options = {.threads = 2, .watcher = note_share, .context = &shares};
    cr_assert(targets_weigh_feats(targets, options, &(Error){0}));
    cr_assert_str_eq(text_string(&shares), "0.25 0.5 0.75 1 ");
    text_free(&shares);
    targets_free(targets);
}

Test(worth_targets, check_says_that_its_estimate_leaves_the_weighing_out) {
    write_scenario(BUILDS "sweep: {seed: 1..3}\ntargets: {metric: worth, feat: all, max: 9}");
    assert_contains(unwrapped(assert_ok(KILLTIME("check", "s.yaml"))), "the trials of 12 more cells");
    write_scenario(BUILDS "targets: {metric: mean_rounds, max: 9}");
    assert_lacks(assert_ok(KILLTIME("check", "s.yaml")), "worth");
}

static Ran merge_shards_of_two_budgets(const char *target) {
    for (int shard = 1; shard <= 2; shard++) {
        write_scenario(test_printf(FEATS "builds: {choose: {attacker.feats: all}, points: %d}\n"
                                         "trials: 100\nsweep: {seed: 1..2}\ntargets: [{%s, max: 9}]\n",
                                   shard, target));
        assert_ok(KILLTIME("run", "s.yaml", "--shard", test_printf("%d/2", shard), "-o",
                           test_printf("%d.h5", shard)));
    }
    return KILLTIME("merge", "1.h5", "2.h5", "-o", "all.h5");
}

Test(worth_targets, builds_is_among_a_runs_inputs_only_with_such_a_target) {
    assert_ok(merge_shards_of_two_budgets("metric: mean_rounds"));
    Ran ran = merge_shards_of_two_budgets("metric: worth, feat: might");
    assert_status(ran, 2);
    assert_contains(ran.err, "inputs");
}

Test(worth_targets, bad_input_exits_2_at_its_place) {
    static const char *const CASES[][3] = {
        {"metric: worth, feat: mihgt", BUILDS, "s.yaml:1:40: unknown feat 'mihgt'; did you mean 'might'?"},
        {"metric: worth", BUILDS, "s.yaml:1:27: worth needs `feat`"},
        {"metric: wroth", BUILDS, "did you mean 'worth'?"},
        {"metric: mean_rounds, feat: might", BUILDS, "go with the metric `worth`"},
        {"metric: worth, feat: might", FEATS, "it needs `builds`"},
        {"metric: worth, feat: []", BUILDS, "takes a feat's name, a list of them, or `all`"},
        {"metric: worth, feat: [might, all]", BUILDS, "names might twice"},
        {"metric: worth, feat: all, rank: 2", BUILDS, "rage has no step up to rank 2"},
        {"metric: worth, feat: might, rank: top", BUILDS, "`rank` is one rank of the feat"},
        {"metric: worth, feat: might, min: 5%", BUILDS, "mean_rounds is not a percentage"},
        {"metric: worth, feat: might, member: 1", BUILDS, "cannot have `member`"},
        {"metric: worth, feat: rage", FEATS "builds: {choose: {attacker.feats.might: all}}\n",
         "offers no choice between ranks of rage"},
        {"metric: worth, feat: might", BUILDS "sweep: {attacker.feats.rage: 0..1}\n",
         "this sets attacker.feats.rage, but"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("s.yaml", test_printf("targets: {max: 1, %s}\n%s%s", CASES[i][0], CASES[i][1], PLAIN));
        Ran ran = KILLTIME("check", "s.yaml");
        assert_status(ran, 2);
        assert_contains(ran.err, CASES[i][2]);
    }
}
