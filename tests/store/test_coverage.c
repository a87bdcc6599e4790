/* The 95% intervals hold the exact value about 95 times in 100. */
#include "engine/exact.h"
#include "engine/sampler.h"
#include "store/summarize.h"
#include "support/program.h"

#include <math.h>

TestSuite(coverage, .timeout = 300);

enum { SEEDS = 4000, FIRST_LOOK = 10000 };

typedef struct {
    Scenario *scenario;
    Cell cell;
    TallyLayout layout;
    ResultsHeader header;
    Summarizer *summarizer;
    Tally tally;
    CellResult exact, sampled;
} Study;

/* Any hit kills, so kill rounds are geometric. */
static void begin_study(Study *study, const char *hit_chance, int max_rounds) {
    Error error = {0};
    const char *text = test_printf("ruleset: ss13\nrecord: [kill_round]\nmax_rounds: %d\n"
                                   "attacker: {hit_chance: %s}\ndefender: {health: 1}\n",
                                   max_rounds, hit_chance);
    const Scenario *scenario = study->scenario = scenario_parse("coverage", text, NULL, NULL, &error);
    cr_assert(scenario, "%s", error.message);
    CellCompiler *compiler = cell_compiler_create(scenario);
    cr_assert(cell_compile(compiler, 0, test_arena(), &study->cell, &error), "%s", error.message);
    cell_compiler_free(compiler);
    SweepBounds bounds = {0};
    bounds_include_cell(&bounds, &study->cell);
    study->layout =
        tally_layout(&bounds, scenario->record, false, scenario->layer_count, scenario->condition_count);
    study->header = summarize_header(scenario, &study->layout, test_arena());
    study->summarizer = summarizer_create(&study->layout, &study->header);
    tally_init(&study->tally, &study->layout);
    cell_result_init(&study->exact, &study->header);
    cell_result_init(&study->sampled, &study->header);
    ExactSolver *solver = exact_create(&study->layout);
    cr_assert_null(exact_solve(solver, &study->cell, 0, &study->tally));
    exact_free(solver);
    summarize_cell(study->summarizer, &study->tally, STATUS_EXACT, &study->exact);
}

static void end_study(Study *study) {
    cell_result_free(&study->exact);
    cell_result_free(&study->sampled);
    tally_free(&study->tally);
    summarizer_free(study->summarizer);
    scenario_free(study->scenario);
}

typedef struct {
    double probability, mean; /* the share of seeds whose interval holds the exact value */
    double first_look;        /* and of those that stopped there */
} Coverage;

/* With a precision, `trials` is the first look, and each later one doubles it. */
static Coverage measure(Study *study, uint64_t trials, double precision) {
    Sampler *sampler = sampler_create(&study->layout, SIMD_AUTO);
    const double *exact = study->exact.summary, *found = study->sampled.summary;
    Tally *tally = &study->tally;
    Coverage hits = {0};
    for (study->cell.seed = 1; study->cell.seed <= SEEDS; study->cell.seed++) {
        tally_clear(tally, &study->layout);
        sampler_load(sampler, &study->cell, 1);
        for (uint64_t look = trials;
             tally->trials == 0 || (precision > 0 && !summarize_is_precise(tally, &study->layout, precision));
             look *= 2)
            while (tally->trials < look)
                sampler_run(sampler, &(TrialRange){tally->trials, look - tally->trials}, tally);
        summarize_cell(study->summarizer, tally, STATUS_SAMPLED, &study->sampled);
        hits.probability += found[COLUMN_KILL_PROBABILITY_LO] <= exact[COLUMN_KILL_PROBABILITY] &&
                            exact[COLUMN_KILL_PROBABILITY] <= found[COLUMN_KILL_PROBABILITY_HI];
        hits.mean +=
            fabs(found[COLUMN_MEAN_ROUNDS] - exact[COLUMN_MEAN_ROUNDS]) <= found[COLUMN_MEAN_ROUNDS_CI95];
        hits.first_look += tally->trials == trials;
    }
    sampler_free(sampler);
    return (Coverage){hits.probability / SEEDS, hits.mean / SEEDS, hits.first_look / SEEDS};
}

static void assert_near_95(Coverage coverage) {
    cr_assert(coverage.probability >= 0.93 && coverage.probability <= 0.97, "%g", coverage.probability);
    cr_assert(coverage.mean >= 0.93 && coverage.mean <= 0.97, "%g", coverage.mean);
}

Test(coverage, with_fixed_trials) {
    Study study;
    begin_study(&study, "30%", 3);
    cr_assert_float_eq(study.exact.summary[COLUMN_KILL_PROBABILITY], 0.3 + 0.21 + 0.147, 1e-12);
    cr_assert_float_eq(study.exact.summary[COLUMN_MEAN_ROUNDS], (0.3 + 2 * 0.21 + 3 * 0.147) / 0.657, 1e-12);
    assert_near_95(measure(&study, 2000, 0));
    end_study(&study);
}

/* The mean's margin at the first look is 1.08% give or take, so whether a seed stops there depends on its
 * luck. */
Test(coverage, with_a_precision_that_some_seeds_reach_a_look_before_others) {
    Study study;
    begin_study(&study, "30%", 3);
    Coverage coverage = measure(&study, FIRST_LOOK, 0.01085);
    cr_assert(coverage.first_look > 0.1 && coverage.first_look < 0.9, "%g", coverage.first_look);
    assert_near_95(coverage);
    end_study(&study);
}

static void assert_covers_at_the_first_look(const char *hit_chance, double wanted) {
    Study study;
    begin_study(&study, hit_chance, 1);
    cr_assert_float_eq(study.exact.summary[COLUMN_KILL_PROBABILITY], wanted, 1e-12);
    Coverage coverage = measure(&study, FIRST_LOOK, 0.01);
    cr_assert(coverage.first_look == 1 && coverage.probability >= 0.93, "%g", coverage.probability);
    end_study(&study);
}

Test(coverage, of_a_rare_kill) { assert_covers_at_the_first_look("0.1%", 0.001); }

Test(coverage, of_a_rare_survival) { assert_covers_at_the_first_look("99.9%", 0.999); }
