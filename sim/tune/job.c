#include "tune/job.h"

#include "engine/exact.h"
#include "engine/sampler.h"
#include "store/summarize.h"
#include "tune/price.h"
#include "worth/feat_worth.h"

#include <xxhash.h>

enum {
    EXACT_ADVANTAGE = 8, /* an exact answer is final, whereas a sample may need more and be confirmed */
    WIDENING_SQUARED = WIDENING * WIDENING,
    TRIALS_TO_PRICE = 256,
    MOST_PAIRED_ROUNDS = 100000 /* each block reads a count for every round */
};

/* A cell, with all that playing it takes. */
typedef struct {
    const Fights *fights;
    Job *job;
    Cell cell;
    TallyLayout layout;
    Tally tally;
    Arena *arena;
} Bench;

static void keep_failure(Job *job, const Error *error) {
    job->failure = memory_zeroed(1, sizeof *error);
    *job->failure = *error;
}

static Engine engine_of(const Bench *bench) {
    return bench->job->pass == PASS_AS_RUN ? bench->fights->scenario->engine : bench->fights->engine;
}

static uint64_t exact_advantage(const Job *job) { return job->pass == PASS_AS_RUN ? 1 : EXACT_ADVANTAGE; }

/* The same shares from a quarter of the trials have an interval twice as wide, whatever the metric. */
static void thin_out(const ResultsHeader *header, CellResult *result) {
    result->summary[COLUMN_TRIALS] /= WIDENING_SQUARED;
    for (CellArray array = 0; array < ARRAY_COUNT; array++)
        for (size_t i = 0; array_holds_totals(array) && i < results_array_size(header, array); i++)
            result->arrays[array][i] /= WIDENING_SQUARED;
}

static void read_figures(Bench *bench) {
    const Fights *fights = bench->fights;
    const Yardstick *metrics = fights->metrics;
    Figure *figures = bench->job->fight->passes[bench->job->pass].figures;
    ResultsHeader header = summarize_header(fights->scenario, &bench->layout, bench->arena);
    Summarizer *summarizer = summarizer_create(&bench->layout, &header);
    CellResult result;
    cell_result_init(&result, &header);
    summarize_cell(summarizer, &bench->tally, STATUS_SAMPLED, &result);
    bench->job->shots = price_shots_a_trial(&bench->cell, &result);
    for (size_t i = 0; i < fights->metric_count; i++)
        if (metrics[i].kind != OF_FEAT)
            figures[i].usual = figures[i].wide = yardstick_estimate(&metrics[i], &header, &result);
    thin_out(&header, &result);
    for (size_t i = 0; i < fights->metric_count; i++)
        if (metrics[i].kind != OF_FEAT && yardstick_metric_kind(&metrics[i]) != METRIC_AS_STATED)
            figures[i].wide = yardstick_estimate(&metrics[i], &header, &result);
    cell_result_free(&result);
    summarizer_free(summarizer);
}

static void refuse(const Scenario *scenario, Job *job, const char *refusal) {
    Text cell = {0};
    Error error;
    sweep_describe_cell(&scenario->sweep, job->fight->index, &cell);
    place_report(&error, scenario->engine_given->place,
                 "the exact engine cannot solve this fight (%s): %s. Use the engine `auto`",
                 text_string(&cell), refusal);
    text_free(&cell);
    keep_failure(job, &error);
    job->is_refused = true;
}

static void solve(Bench *bench) {
    Job *job = bench->job;
    bool must = engine_of(bench) == ENGINE_EXACT;
    ExactSolver *solver = exact_create(&bench->layout);
    const char *refusal =
        exact_solve(solver, &bench->cell, must ? 0 : exact_advantage(job) * job->trials, &bench->tally);
    if (must && refusal) refuse(bench->fights->scenario, job, refusal);
    exact_free(solver);
}

static void sample(Bench *bench, uint64_t trials) {
    Sampler *sampler = sampler_create(&bench->layout, SIMD_AUTO);
    sampler_load(sampler, &bench->cell, 1);
    sampler_run(sampler, &(TrialRange){.trial_count = trials}, &bench->tally);
    sampler_free(sampler);
}

static bool wants_blocks(const Bench *bench, const Figure *figures) {
    bool has_rungs = false;
    for (size_t i = 0; i < bench->fights->metric_count; i++) has_rungs |= figures[i].rungs != NULL;
    return has_rungs && bench->layout.max_rounds <= MOST_PAIRED_ROUNDS;
}

/* The same trials, with the stretch up to each rung of the ladder shared out among the blocks. */
static void sample_in_blocks(Bench *bench, Figure *figures) {
    const Fights *fights = bench->fights;
    BlockSums *sums = arena_alloc(bench->arena, fights->metric_count, sizeof *sums);
    Sampler *sampler = sampler_create(&bench->layout, SIMD_AUTO);
    sampler_load(sampler, &bench->cell, 1);
    for (size_t rung = 0; bench->tally.trials < bench->job->trials; rung++) {
        uint64_t start = bench->tally.trials, stretch = fights->ladder[rung] - start;
        for (size_t block = 0; block < PAIRED_BLOCKS; block++) {
            uint64_t first = bench->tally.trials, end = start + stretch * (block + 1) / PAIRED_BLOCKS;
            if (first == end) continue;
            sampler_run(sampler, &(TrialRange){.first_trial = first, .trial_count = end - first},
                        &bench->tally);
            for (size_t i = 0; i < fights->metric_count; i++)
                if (figures[i].rungs)
                    block_sums_take(&sums[i], block, fights->metrics[i].column, &bench->layout,
                                    &bench->tally);
        }
        for (size_t i = 0; i < fights->metric_count; i++)
            if (figures[i].rungs)
                figures[i].rungs[rung] = block_sums_rung(&sums[i], fights->metrics[i].column, &bench->tally);
    }
    sampler_free(sampler);
}

static void measure_fight(Bench *bench) {
    Job *job = bench->job;
    if (engine_of(bench) != ENGINE_SAMPLE) solve(bench);
    if (job->failure) return;
    if (job->pass == PASS_CONFIRM) bench->cell.seed = XXH3_64bits_withSeed(NULL, 0, bench->cell.seed);
    Figure *figures = job->fight->passes[job->pass].figures;
    if (!bench->tally.is_exact && wants_blocks(bench, figures))
        sample_in_blocks(bench, figures);
    else if (!bench->tally.is_exact)
        sample(bench, job->trials);
    read_figures(bench);
    job->fight->passes[job->pass].is_exact = bench->tally.is_exact;
    job->fight_count = 1;
}

static void measure_worth(Bench *bench, CellCompiler *compiler) {
    Job *job = bench->job;
    sample(bench, TRIALS_TO_PRICE);
    read_figures(bench);
    Weighing weighing = {.scenario = bench->fights->scenario,
                         .cell = job->fight->index,
                         .step = job->fight->feat->step,
                         .engine = engine_of(bench),
                         .trials = job->trials,
                         .exact_advantage = exact_advantage(job),
                         .takes_fresh_luck = job->pass == PASS_CONFIRM};
    Weighed weighed;
    Error error;
    if (!feat_weigh(&weighing, compiler, &weighed, &error)) keep_failure(job, &error);
    job->is_refused = weighed.is_refused;
    job->axes_read = weighed.axes_read;
    job->fight_count = weighed.fights;
    job->shots = price_shots_of_worth(job->shots, job->trials, weighed.fights, weighed.appraisals);

    Measurement *measurement = &job->fight->passes[job->pass];
    Figure *figure = &measurement->figures[job->fight->feat - bench->fights->metrics];
    double worth = weighed.estimate.value, reach = WIDENING * (weighed.estimate.interval.hi - worth);
    measurement->is_exact = weighed.is_exact;
    figure->usual = figure->wide = weighed.estimate;
    figure->wide.interval = (Interval){worth - reach, worth + reach};
}

static TallyLayout layout_for(const Fights *fights, const Cell *cell) {
    const Scenario *scenario = fights->scenario;
    SweepBounds bounds = {0};
    bounds_include_cell(&bounds, cell);
    unsigned record = 0;
    for (const Yardstick *metric = fights->metrics; metric < fights->metrics + fights->metric_count;
         metric++) {
        if (metric->kind == OF_SUMMARY)
            record |= metric_record(metric->column);
        else if (metric->kind != OF_FEAT && bounds.members[KT_ATTACKER] < 2)
            bounds.members[KT_ATTACKER] = 2; /* so that a lone pair has its squad tables, as among squads */
    }
    return tally_layout(&bounds, record, scenario->is_duel, scenario->layer_count, scenario->condition_count);
}

void job_carry_out(const Fights *fights, Job *job, CellCompiler *compiler, Arena *arena) {
    Bench bench = {.fights = fights, .job = job, .arena = arena};
    Error error;
    if (!cell_compile(compiler, job->fight->index, arena, &bench.cell, &error)) {
        keep_failure(job, &error);
        return;
    }
    bench.layout = layout_for(fights, &bench.cell);
    tally_init(&bench.tally, &bench.layout);
    if (job->fight->feat)
        measure_worth(&bench, compiler);
    else
        measure_fight(&bench);
    tally_free(&bench.tally);
}
