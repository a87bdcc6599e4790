#include "cli/check_cells.h"
#include "cli/inputs.h"
#include "cli/present.h"
#include "cli/print_lines.h"
#include "model/explain/explain.h"
#include "model/limit_key.h"
#include "worth/feat_worth.h"

enum { MOST_VALUES_SHOWN = 12 };

/* The exact engine gets longer, since its refusal is a mistake worth waiting for. */
static const double MOST_SAMPLING_SECONDS = 1, MOST_SOLVING_SECONDS = 5;

static void add_axis(const Axis *axis, Text *out) {
    text_printf(out, "  %s: ", axis->path);
    for (size_t i = 0; i < axis->count; i++) {
        if (i == MOST_VALUES_SHOWN - 1 && i + 1 < axis->count) {
            text_add(out, ", ...");
            i = axis->count - 1;
        }
        if (i) text_add(out, ", ");
        axis_describe_value(axis, i, out);
    }
    if (axis->count > MOST_VALUES_SHOWN) text_printf(out, " (%s values)", number_grouped(axis->count).text);
    text_add_char(out, '\n');
}

static void add_heading(const Scenario *scenario, const char *path, uint64_t cell, Text *out) {
    const Sweep *sweep = &scenario->sweep;
    text_printf(out, "%s\n%s under the ruleset %s\n", *scenario->title ? scenario->title : path,
                scenario->is_duel ? "A duel" : "An exchange", scenario->ruleset_name);
    for (size_t i = 0; i < sweep->axis_count; i++) add_axis(&sweep->axes[i], out);
    if (sweep->cell_count == 1) return;
    text_printf(out, "\n%s cell follows (", cell ? "One" : "The first");
    sweep_describe_cell(sweep, cell, out);
    text_add(out, "). To see another, add --set PATH=VALUE.\n");
}

static void add_cost(const Scenario *scenario, const Estimate *estimate, int threads, Text *out) {
    uint64_t cells = scenario->sweep.cell_count;
    text_printf(out, "\n%s cell%s, ", number_grouped(cells).text, plural(cells));
    if (scenario->engine == ENGINE_EXACT)
        text_add(out, "solved exactly");
    else if (scenario->precision > 0)
        text_printf(out, "sampled to within %.10g%% or %s trials", 100 * scenario->precision,
                    number_grouped(scenario->trials).text);
    else
        text_printf(out, "%s trial%s%s", number_grouped(scenario->trials).text, plural(scenario->trials),
                    cells == 1 ? "" : " each");
    if (scenario->engine == ENGINE_AUTO) text_add(out, ", or solved exactly where that is cheaper");
    text_add(out, ". No mistakes found.\n");
    if (estimate->is_unknown) {
        text_printf(out,
                    "No estimate of time or disk: these fights take too long to try here. If they may "
                    "never end, lower %s.\n",
                    limit_key(scenario->scenario_text, scenario->reads_in_seconds));
        return;
    }
    text_printf(out, "Estimated time: %s on %d thread%s, without charts.\n",
                duration_text(estimate->seconds).text, threads, plural((uint64_t)threads));
    text_printf(out, "Estimated disk: %s, and up to %s while it runs.\n",
                size_text(estimate->results_bytes).text, size_text(estimate->peak_bytes).text);
}

static void add_weighing(const Scenario *scenario, Text *out) {
    Targets targets = {0};
    uint64_t weighings =
        targets_read(scenario, &targets, &(Error){0}) ? targets_count_weighings(&targets) : 0;
    targets_free(&targets);
    if (weighings == 0) return;
    text_printf(out,
                "Targets on a feat's worth add the trials of %s more cells, in builds that are not checked "
                "or timed here.\n",
                number_grouped(2 * weighings).text);
}

static bool check_and_estimate(const Scenario *scenario, const char *path, int threads, Estimate *estimate,
                               Error *error) {
    Survey survey = {0};
    CellCheck check = {.source = path, .scenario = scenario};
    double most_seconds = scenario->engine == ENGINE_EXACT ? MOST_SOLVING_SECONDS : MOST_SAMPLING_SECONDS;
    return present_check(scenario, error) &&
           check_cells(&check, &(RunOptions){.threads = threads}, &survey, error) == RUN_DONE &&
           survey_estimate(scenario, &survey, threads, simd_resolve(SIMD_AUTO), most_seconds, estimate,
                           error);
}

static bool check_scenario(const Arguments *arguments, const char *path, int threads, Text *out,
                           Error *error) {
    Estimate estimate;
    ScenarioOptions options = inputs_scenario_options(arguments);
    Scenario *scenario = file_is_ruleset(path) ? scenario_of_ruleset(path, &options, error)
                                               : inputs_load_scenario(arguments, path, error);
    bool is_sound = scenario && check_and_estimate(scenario, path, threads, &estimate, error);
    if (is_sound) {
        uint64_t cell = scenario_cell_as_written(scenario);
        add_heading(scenario, path, cell, out);
        is_sound = argument_given(arguments, "program") ? explain_program(scenario, cell, out, error)
                                                        : explain_cell(scenario, cell, out, error);
        add_cost(scenario, &estimate, threads, out);
        add_weighing(scenario, out);
    }
    scenario_free(scenario);
    return is_sound;
}

static int check(const Arguments *arguments) {
    Error error;
    uint64_t threads = (uint64_t)survey_default_threads();
    if (!argument_whole(arguments, "threads", 1, MAX_THREADS, &threads, &error)) return cli_fail(&error);
    int worst = EXIT_DONE;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        Text lines = {0};
        if (i) text_add_char(&lines, '\n');
        bool is_sound = check_scenario(arguments, arguments->operands[i], (int)threads, &lines, &error);
        int status = is_sound ? EXIT_DONE : cli_fail(&error);
        if (is_sound) print_lines(&lines);
        if (status > worst) worst = status;
        text_free(&lines);
    }
    return worst;
}

const Command COMMAND_CHECK = {
    .name = "check",
    .operands = "SCENARIO...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Find a scenario's mistakes, and show its derived stats and what it will cost to run.",
    .details =
        "Validates every cell, shows how one cell's numbers arise, and estimates time and disk from a\n"
        "short trial. It writes nothing. Given a ruleset file, it checks a fight between two default\n"
        "combatants.",
    .options = (const Option[]){OPTION_SET,
                                OPTION_TRIALS,
                                OPTION_SEED,
                                OPTION_ENGINE,
                                {"threads", 0, "N",
                                 "Estimate for this many threads. Default: one for each processor.", false},
                                {"program", 0, NULL, "Show the compiled fight in place of the stats.", false},
                                {0}},
    .examples = (const char *const[]){"killtime check configs/sniper.yaml",
                                      "Check it, and see where its numbers come from.",
                                      "killtime check configs/sniper.yaml --set defender.armor=light",
                                      "The same with one value changed.", NULL},
    .run = check};
