/* Ratios and averages on shared luck, against chances and means that are known by hand. */
#include "support/program.h"
#include "tune/tune.h"

#include <math.h>

TestSuite(tune_pairing, .timeout = 300);

/* It takes hp hits, so the mean is hp / aim rounds. */
#define GAME                                                                                                 \
    "engine: sample\nruleset:\n"                                                                             \
    "  stats: {hp: {default: 10, kind: whole}, power: {default: 1, kind: whole}, aim: 50%, spare: 3}\n"      \
    "  attack: {dice: power, chance: aim}\n"                                                                 \
    "  layers: {hp: {pool: hp}}\n"

enum { SEEDS = 300 };

static Tuning *tune_text(const char *text, int threads) {
    Error error = {0};
    Scenario *scenario = scenario_parse("s", text, NULL, &(ScenarioOptions){.tune_as_axes = true}, &error);
    Tuning *tuning = arena_alloc(test_arena(), 1, sizeof *tuning);
    cr_assert(scenario && tune(scenario, &(TuneOptions){threads, DEFAULT_TUNE_BUDGET}, tuning, &error), "%s",
              error.message);
    tuning->targets.stored = scenario;
    return tuning;
}

/* The target's bounds are far off, so that each seed gives one interval. Gives their mean half width. */
static double assert_coverage(const char *scenario, double truth) {
    double held = 0, margin = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Tuning *tuning =
            tune_text(test_printf("%sseed: %d\ntune: {attacker.spare: [3]}\n%s", GAME, seed, scenario), 1);
        Interval interval = tuning->judgements[0].interval;
        held += interval.lo <= truth && truth <= interval.hi;
        margin += (interval.hi - interval.lo) / 2 / SEEDS;
        tuning_free(tuning);
    }
    cr_assert(held >= 0.92 * SEEDS && held <= 0.99 * SEEDS, "%g of %d", held, SEEDS);
    return margin;
}

/* The rounds' variance is hp x (1 - aim) / aim^2, so each mean is known to sqrt((1 - aim) / hp / trials). */
Test(tune_pairing, a_ratio_of_means_is_covered_and_far_narrower) {
    double margin =
        assert_coverage("trials: 2000\nsweep: {attacker.aim: [50%, 51%]}\n"
                        "targets: {metric: mean_rounds, max: 9, relative_to: {attacker.aim: 50%}}",
                        50 / 51.0);
    cr_assert_lt(margin, 1.96 * sqrt((0.5 + 0.49) / 10 / 2000) / 3);
}

Test(tune_pairing, a_ratio_of_chances_is_covered_where_few_trials_differ) {
    assert_coverage("trials: 2000\nmax_rounds: 1\ndefender: {hp: 1}\nsweep: {attacker.aim: [20%, 20.5%]}\n"
                    "targets: {metric: kill_probability, max: 9, relative_to: {attacker.aim: 20%}}",
                    20.5 / 20);
}

/* Only the fights that end count. At an aim of a, those of up to two rounds take (3 - 2a) / (2 - a). */
Test(tune_pairing, a_mean_that_leaves_fights_out_is_covered) {
    assert_coverage("trials: 2000\nmax_rounds: 2\ndefender: {hp: 1}\nsweep: {attacker.aim: [50%, 60%]}\n"
                    "targets: {metric: mean_rounds, min: 0, relative_to: {attacker.aim: 50%}}",
                    (1.8 / 1.4) / (2 / 1.5));
}

/* One roll decides all three cells, and the mean of the three is 0, 1/3, 2/3 or 1, as often as 1, 4, 4 and 1.
 */
Test(tune_pairing, an_average_is_covered) {
    double margin =
        assert_coverage("trials: 2000\nmax_rounds: 1\ndefender: {hp: 1}\n"
                        "sweep: {attacker.aim: [10%, 50%, 90%]}\n"
                        "targets: {metric: kill_probability, max: 99%, average_over: attacker.aim}",
                        0.5);
    cr_assert_float_eq(margin, 2.04 * sqrt((0.2 / 4 + 0.8 / 36) / 2000), 0.0006);
}

/* The ratio is 50 / 50.5 = 0.9901, then 0.9881, 0.9862 and 0.9843. Unpaired, the most trials that a fight may
 * get would know it only to 0.0025, and so would pass over the third. The reference is shared by all. */
Test(tune_pairing, tune_settles_a_bound_that_unpaired_trials_could_not) {
    const char *text =
        GAME "trials: 1000\nvars: {bonus: 0.5%}\nsweep: {attacker.aim: [50%, 50% + vars.bonus]}\n"
             "targets: {metric: mean_rounds, max: 0.9872, relative_to: {attacker.aim: 50%}}\n"
             "tune: {vars.bonus: 0.5%..1.5% step 0.1%}";
    Tuning *one = tune_text(text, 1), *many = tune_text(text, 3);
    cr_assert(one->is_solved);
    cr_assert_eq(one->picks[0].setting, 2);
    cr_assert(many->picks[0].setting == 2 && many->steps == one->steps &&
              many->judgements[0].interval.hi == one->judgements[0].interval.hi);
    tuning_free(one);
    tuning_free(many);
}
