#include "base/files.h"
#include "cli/chart_flags.h"
#include "cli/inputs.h"
#include "cli/output_kind.h"
#include "cli/study_show.h"
#include "plot/charts.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    Results *results;
    const ResultsHeader *header;
    Scenario *styled; /* gives the labels and `charts`; NULL if the stored scenario cannot be read */
    Targets targets;
    ChartOptions options;
    Error error;
} Plotting;

static bool have_same_values(const Axis *a, const Axis *b) {
    if (strcmp(a->path, b->path) != 0 || a->count != b->count || !a->numbers != !b->numbers) return false;
    for (size_t i = 0; i < a->count; i++)
        if (a->numbers ? a->numbers[i] != b->numbers[i] : strcmp(a->texts[i], b->texts[i]) != 0) return false;
    return true;
}

/* So that a night's results can be given other words and charts without running them again. */
static bool load_style(Plotting *plotting, const char *path) {
    const Scenario *scenario = plotting->styled = scenario_load(path, NULL, &plotting->error);
    if (!scenario) return false;
    const Sweep *own = &plotting->header->sweep;
    bool is_same =
        scenario->sweep.axis_count == own->axis_count && scenario->is_duel == plotting->header->is_duel;
    for (size_t axis = 0; is_same && axis < own->axis_count; axis++)
        is_same = have_same_values(&scenario->sweep.axes[axis], &own->axes[axis]);
    if (!is_same)
        return error_input(&plotting->error,
                           "%s has another sweep or mode than these results; run it to get its charts", path);
    if (scenario->label_warnings) fputs(scenario->label_warnings, stderr);
    return true;
}

/* The figures can be drawn even where the stored scenario cannot be read. */
static void read_stored_scenario(Plotting *plotting) {
    const ResultsHeader *header = plotting->header;
    Error error = {0};
    if (!targets_read_stored(header, &plotting->targets, &error)) {
        fprintf(stderr, "Note: the charts show no targets, since those cannot be read:\n%s\n", error.message);
        targets_free(&plotting->targets);
        plotting->targets.sweep = header->sweep;
    }
    if (plotting->styled || !*header->scenario_text) return;
    plotting->styled =
        scenario_parse("the stored scenario", header->scenario_text, header->ruleset_text, NULL, &error);
    if (!plotting->styled)
        fprintf(stderr, "Note: any `charts` of the scenario are left out, since it cannot be read:\n%s\n",
                error.message);
}

static bool choose_options(Plotting *plotting) {
    const Arguments *arguments = plotting->arguments;
    const char *style = argument_value(arguments, "style");
    ChartOptions *options = &plotting->options;
    Targets *targets = &plotting->targets;
    if (style && !load_style(plotting, style)) return false;
    read_stored_scenario(plotting);
    if (style) targets->sweep = plotting->styled->sweep;
    Judgement *judgements = arena_alloc(arguments->arena, targets->count, sizeof *judgements);
    if (!chart_options_read(plotting->styled, targets, judgements, arguments->arena, options,
                            &plotting->error))
        return false;
    options->format = (ChartFormat)argument_choice(arguments, "format");
    options->labelled = &targets->sweep;
    if (style) options->title = plotting->styled->title;
    const Node *asked = NULL;
    if (!chart_flags_read(arguments, &asked, &plotting->error)) return false;
    options->draws_only_requests = asked != NULL;
    ChartSubject subject = {options->labelled, plotting->header->is_duel, plotting->header->reads_in_seconds};
    if (asked) return requests_read(asked, subject, arguments->arena, &options->requests, &plotting->error);
    return targets_judge(targets, plotting->results, judgements, &plotting->error);
}

static int plot(const Arguments *arguments) {
    const char *path = arguments->operands[0], *folder = argument_value(arguments, "output");
    Plotting plotting = {.arguments = arguments};
    Error *error = &plotting.error;
    if (folder && !output_kind_check(folder, OUTPUT_CHARTS, error)) return cli_fail(error);
    if (!folder) folder = arena_printf(arguments->arena, "plots/%s", path_stem(arguments->arena, path));
    if (!*folder) {
        error_input(error, "-o needs the name of a folder; for this one, write `-o .`");
        return cli_fail(error);
    }
    if (study_is_in(path)) return study_plot(arguments, folder);
    plotting.results = inputs_open_results(path, error);
    if (!plotting.results) return cli_fail(error);
    plotting.header = results_header(plotting.results);
    ChartSet set = {0};
    bool ok = choose_options(&plotting) && charts_draw(plotting.results, &plotting.options, &set, error) &&
              charts_save(&set, plotting.options.format, folder, error);
    for (size_t i = 0; ok && i < set.count; i++)
        puts(chart_path(arguments->arena, folder, set.charts[i].name, plotting.options.format));
    charts_free(&set);
    targets_free(&plotting.targets);
    scenario_free(plotting.styled);
    results_close(plotting.results);
    return ok ? EXIT_DONE : cli_fail(error);
}

const Command COMMAND_PLOT = {
    .name = "plot",
    .operands = "RESULTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw charts from a results file.",
    .details =
        "Picks the charts from the shape of the sweep, draws them with gnuplot, and lists their files.\n"
        "It also works on an unfinished or running sweep, whose other cells are marked as pending.\n"
        "With any option from --metric on, it draws just the one chart that those describe.",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "The folder for the charts. Default: plots/NAME, after the results file."},
            {"format", 0, "png|svg|pdf", "The kind of image. Default: png."},
            {"style", 0, "SCENARIO",
             "Take the title, labels and charts from this file, edited since the run."},
            {"metric", 0, "COLUMN",
             "The summary column to draw. Default: the kill time, or a duel's win rate."},
            {"kind", 0, "auto|lines|rows|map", "The kind of chart."},
            {"x", 0, "AXIS", "The axis to run along."},
            {"by", 0, "AXIS", "The axis that gives the lines, the groups of rows, or a map's rows."},
            {"panels", 0, "AXIS", "The axis that gives the panels."},
            {"where", 0, "AXIS=VALUES", "Keep to a value, a [list] or a range. May be repeated.", true},
            {"min", 0, "N", "Where the figure's scale starts."},
            {"max", 0, "N", "Where it ends."},
            {"scale", 0, "auto|linear|log", "The kind of scale."},
            {"order", 0, "best|ascending|descending|listed|name", "The order of names. Default: best first."},
            {"title", 0, "TEXT", "The chart's heading."},
            {"name", 0, "NAME", "Its file's name, without the ending. Default: chart."},
            {0},
        },
    .examples =
        (const char *const[]){
            "killtime plot results/ranks.h5",
            "Draw PNG charts into plots/ranks/.",
            "killtime plot results/ranks.h5 --format pdf -o handout",
            "Draw them for print, into handout/.",
            "killtime plot results/ranks.h5 --metric p95_rounds --where attacker.rank=1..3",
            "Draw the slow fights of three ranks, as plots/ranks/chart.png.",
            NULL,
        },
    .run = plot,
};
