/* Cells that share their fights up to the first fall, against the scalar executor fighting each alone. */
#include "engine/kinship.h"
#include "engine/support_matchups.h"
#include "model/scenario.h"
#include "support/program.h"

TestSuite(families, .timeout = 300);

enum { CELLS = 6, TRIALS = 4200 };

/* Gives how many of the cells follow the one before. */
static int compare_sweep(const char *yaml) {
    Error error = {0};
    Scenario *scenario = scenario_parse("s.yaml", yaml, NULL, NULL, &error);
    cr_assert_not_null(scenario, "%s", error.message);
    cr_assert_eq(scenario->sweep.cell_count, CELLS);
    Cell cells[CELLS];
    SweepBounds bounds = {0};
    CellCompiler *compiler = cell_compiler_create(scenario);
    for (size_t i = 0; i < CELLS; i++) {
        cr_assert(cell_compile(compiler, i, test_arena(), &cells[i], &error), "%s", error.message);
        bounds_include_cell(&bounds, &cells[i]);
    }
    cell_compiler_free(compiler);
    TallyLayout layout = tally_layout(&bounds, scenario->record, scenario->is_duel, scenario->layer_count,
                                      scenario->condition_count);
    Tally together[CELLS];
    for (size_t i = 0; i < CELLS; i++) tally_init(&together[i], &layout);
    Sampler *sampler = sampler_create(&layout, SIMD_AUTO);
    sampler_load(sampler, cells, CELLS);
    const bool odd[CELLS] = {0, 1, 0, 1, 0, 1}, even[CELLS] = {1, 0, 1, 0, 1, 0};
    sampler_run(sampler, &(TrialRange){.first_trial = 100, .trial_count = TRIALS - 100}, together);
    sampler_run(sampler, &(TrialRange){.trial_count = 100, .wanted = odd}, together);
    sampler_run(sampler, &(TrialRange){.trial_count = 100, .wanted = even}, together);
    sampler_free(sampler);

    int followers = 0;
    Kinship last = {0};
    for (size_t i = 0; i < CELLS; i++) {
        Tally alone = scalar_tally(&cells[i], &layout, 0, TRIALS);
        assert_tallies_equal(&together[i], &alone, &layout, test_printf("%s\ncell %zu", yaml, i));
        tally_free(&alone);
        tally_free(&together[i]);
        Kinship own = kinship_of(&cells[i], &layout, test_arena());
        followers += i > 0 && kinship_follows(&last, cells[i - 1].program, &own, cells[i].program);
        last = own;
    }
    scenario_free(scenario);
    return followers;
}

static int compare_pools(const char *attack, const char *pool, const char *rest) {
    return compare_sweep(test_printf("ruleset:\n"
                                     "  stats: {hp: 30}\n"
                                     "  attack: {chance: 70%%, %s}\n"
                                     "  layers: {shield: {pool: 6, regen: 1}, hp: {pool: hp, %s}}\n"
                                     "%s\n",
                                     attack, pool, rest));
}

static const char *const RISING = "sweep: {defender.hp: [5, 20, 21, 40, 41, 70]}";

Test(families, rising_health_shares_the_opening_rounds) {
    cr_expect_eq(compare_pools("dice: 2d6", "", RISING), 5);
    cr_expect_eq(compare_pools("dice: 2d6, shots: 0.3", "wear: 1.5", RISING), 5);
    cr_expect_eq(compare_pools("dice: 2d6", "", test_printf("max_rounds: 6\n%s", RISING)), 5);
    cr_expect_eq(compare_pools("dice: 2d6", "", test_printf("defender: {count: 2}\n%s", RISING)), 5);
    cr_expect_eq(compare_pools("dice: 2d6", "", test_printf("mode: duel\ninitiative: attacker\n%s", RISING)),
                 5);
}

Test(families, a_smaller_pool_wider_lanes_or_other_dice_start_a_new_family) {
    cr_expect_eq(compare_pools("dice: 2d6", "", "sweep: {defender.hp: [40, 20, 30, 100, 140, 150]}"), 3);
    cr_expect_eq(compare_pools("dice: 2d6, flat: \"if(target.hp > 30, 1, 0)\"", "", RISING), 4);
}

Test(families, a_pool_whose_size_shows_before_a_fall_is_not_shared) {
    cr_expect_eq(compare_pools("dice: 2d6", "regen: 1", RISING), 0);
    cr_expect_eq(compare_pools("dice: 2d6", "regen: 1d8, start: 5", RISING), 0);
    cr_expect_eq(compare_pools("dice: 2d6, flat: \"if(target.now.hp < 4, 1, 0)\"", "", RISING), 0);
    cr_expect_eq(
        compare_pools("dice: 2d6", "", test_printf("defender: {count: 2}\ntargeting: weakest\n%s", RISING)),
        0);
    cr_expect_eq(compare_pools("dice: 2d6", "", test_printf("record: [condition]\n%s", RISING)), 0);
}
