#include "analysis/metric_estimate.h"
#include "analysis/phrases.h"
#include "cli/study_job.h"
#include "plot/study_figures.h"
#include "weights/weights.h"

static void write_dial(const Dial *dial, Text *out) {
    text_printf(out, "%s%s%s", dial->path, *dial->written ? ": " : "", dial->written);
}

static void write_unmoved(const Scenario *scenario, const Weights *weights, Text *line) {
    const Sweep *sweep = &scenario->sweep;
    text_add(line,
             "Not moved: names and switches; how many dice are rolled, and their sides; a 0 in a formula; ");
    if (weights->dials.skips_built_in) text_add(line, "the numbers inside the built-in ruleset's formulas; ");
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        text_printf(line, "%s%s%s", axis ? phrase_joint(axis, sweep->axis_count, " and ") : "the swept ",
                    sweep->axes[axis].path, axis + 1 == sweep->axis_count ? "; " : "");
    text_add(line, "max_rounds; and a `count` that is not given.");
}

/* Each is about all of the fight or about one number, so that those of shards can be joined. */
static PlainTable findings_of(StudyJob *job, const Weights *weights) {
    const Study *study = &job->study;
    PlainTable remarks = study_create_remarks(job->arena);
    Text line = {0};
    text_printf(&line, "Today %s is %s", study->metric, study_figure(study, weights->base.value).text);
    if (study->cells > 1) text_printf(&line, ", as a mean over %s cells", number_grouped(study->cells).text);
    text_add_char(&line, '.');
    study_add_remark(&remarks, REMARK_SUMMARY, &line, job->arena);
    write_unmoved(job->scenario, weights, &line);
    study_add_remark(&remarks, REMARK_NOTE, &line, job->arena);
    for (size_t i = 0; i < weights->stuck_count; i++) {
        text_add(&line, "No step either way is allowed for ");
        write_dial(weights->stuck[i], &line);
        text_add_char(&line, '.');
        study_add_remark(&remarks, REMARK_NOTE, &line, job->arena);
    }
    bool leaves_out = goal_is_time(job->meter.goal), is_told = !outlasting_is_allowed(weights->base.unended);
    if (leaves_out && is_told) {
        text_printf(&line, "%s of today's fights outlast max_rounds, and mean_rounds leaves those out.",
                    phrase_percent(weights->base.unended).text);
        study_add_remark(&remarks, REMARK_WARNING, &line, job->arena);
    }
    for (const Weight *weight = weights->items; weight < weights->items + weights->count; weight++) {
        if (!leaves_out || is_told || outlasting_is_allowed(weight->unended)) continue;
        text_add(&line, "After a step of ");
        write_dial(weight->dial, &line);
        text_printf(&line, ", %s of the fights outlast max_rounds, and its change leaves those out.",
                    phrase_percent(weight->unended).text);
        study_add_remark(&remarks, REMARK_WARNING, &line, job->arena);
    }
    text_free(&line);
    return remarks;
}

static PlainTable table_of(Arena *arena, const Weights *weights) {
    PlainTable table = plain_table_create(arena, "weights", weights->count, 9);
    const char **paths = plain_table_add_texts(&table, arena, "path");
    double *values = plain_table_add_numbers(&table, arena, "value");
    double *steps = plain_table_add_numbers(&table, arena, "step");
    FigureColumns changes = figure_columns_add(&table, arena, "change");
    const char **written = plain_table_add_texts(&table, arena, "written");
    const char **kinds = plain_table_add_texts(&table, arena, "kind");
    double *inert = plain_table_add_numbers(&table, arena, "inert");
    for (size_t row = 0; row < weights->count; row++) {
        const Weight *weight = &weights->items[row];
        const Dial *dial = weight->dial;
        paths[row] = dial->path;
        values[row] = number_to_double(dial->value);
        steps[row] = number_to_double(weight->step);
        changes.values[row] = weight->change;
        changes.lows[row] = weight->interval.lo;
        changes.highs[row] = weight->interval.hi;
        written[row] = arena_printf(arena, "%s", dial->written);
        kinds[row] = dial->is_dice ? "dice" : dial->is_percent ? "percent" : "number";
        inert[row] = weight->is_inert;
    }
    return table;
}

static bool prepare(StudyJob *job) {
    job->meter.goal = goal_of_weights(job->scenario);
    if (job->is_leader) scenario_warnings(job->scenario, &job->warnings);
    return true;
}

static bool measure(StudyJob *job) {
    Study *study = &job->study;
    Weights weights = {0};
    bool ok = weights_measure(&job->meter, job->shard, &weights, &job->error);
    if (ok) {
        study->tables[study->table_count++] = table_of(job->arena, &weights);
        study->tables[study->table_count++] = findings_of(job, &weights);
        study_sort_weights(study, job->arena);
    }
    weights_free(&weights);
    return ok;
}

static int run_weights(const Arguments *arguments) {
    return study_job_run(arguments, &(StudyKind){.prepare = prepare, .measure = measure});
}

const Command COMMAND_WEIGHTS = {
    .name = "weights",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Rank the numbers of a fight by what one step of each does.",
    .details =
        "Each number that the fight reads is moved by one step, and fought on the same luck as today's.\n"
        "The change is that of mean_rounds, or in a duel of win_probability. With a sweep, it is the\n"
        "mean over the cells.",
    .options = (const Option[]){STUDY_OPTIONS,
                                {"shard", 0, "K/N",
                                 "Weigh only the Kth of N parts of the numbers; `merge` joins them."},
                                {0}},
    .examples =
        (const char *const[]){"killtime weights boss.yaml", "Show what matters most, and draw a tornado.",
                              "killtime weights boss.yaml --format csv", "Print every number's row.", NULL},
    .run = run_weights};
