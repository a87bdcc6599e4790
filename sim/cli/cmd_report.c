#include "base/files.h"
#include "cli/inputs.h"
#include "cli/output_kind.h"
#include "cli/present.h"
#include "cli/study_show.h"
#include "report/report.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool check_output(const char *output, Error *error) {
    struct stat found;
    bool exists = stat(output, &found) == 0;
    if (!*output || output[strlen(output) - 1] == '/' || (exists && S_ISDIR(found.st_mode)))
        return error_input(error, "-o needs the name of a file, such as report.html, and '%s' is not one",
                           output);
    return output_kind_check(output, OUTPUT_REPORT, error);
}

static int say_outcome(const Targets *targets, const Judgement *judgements) {
    if (targets->count == 0) return EXIT_DONE;
    Text sum = {0};
    targets_sum_up(targets, judgements, &sum);
    fprintf(stderr, "%s.\n", text_string(&sum));
    text_free(&sum);
    for (size_t i = 0; i < targets->count; i++)
        if (judgements[i].cells[OUTCOME_MISSED] || judgements[i].cells[OUTCOME_TOO_CLOSE]) return EXIT_MISSED;
    return EXIT_DONE;
}

/* A page without charts is still worth having, so their failure comes last. */
static int draw_and_write(Report report, const char *output, Arena *arena) {
    ChartOptions options;
    ChartSet charts = {0};
    Error error = {0}, charts_error = {0};
    if (!chart_options_read(report.scenario, report.targets, report.judgements, arena, &options, &error))
        return cli_fail(&error);
    report.charts = &charts;
    if (!charts_draw(report.results, &options, &charts, &charts_error))
        report.charts_failure = charts_error.message;
    bool ok = report_write(&report, output, &error);
    charts_free(&charts);
    if (!ok) return cli_fail(&error);
    puts(output);
    fflush(stdout);
    int status = say_outcome(report.targets, report.judgements);
    if (!report.charts_failure) return status;
    error_append(&charts_error, "\nThe report has everything but the charts.");
    return cli_fail(&charts_error);
}

static int report(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    const char *path = arguments->operands[0], *output = argument_value(arguments, "output");
    if (!output) output = report_path(arena, arena_printf(arena, "plots/%s", path_stem(arena, path)));
    Error error = {0};
    if (!check_output(output, &error)) return cli_fail(&error);
    if (study_is_in(path)) return study_report(arguments, output);
    Results *results = inputs_open_results(path, &error);
    if (!results) return cli_fail(&error);
    const ResultsHeader *header = results_header(results);
    Scenario *scenario = scenario_parse(path, header->scenario_text, header->ruleset_text, NULL, &error);
    Targets targets = {0};
    Findings findings = {0};
    bool ok = scenario && targets_read_stored(header, &targets, &error);
    Judgement *judgements = arena_alloc(arena, targets.count, sizeof *judgements);
    ok = ok && present_weigh_feats(&(Presentation){.results_path = path}, &targets, &error) &&
         targets_judge(&targets, results, judgements, &error) && findings_make(results, &findings, &error);
    int status =
        ok ? draw_and_write((Report){results, scenario, &targets, judgements, &findings}, output, arena)
           : cli_fail(&error);
    findings_free(&findings);
    targets_free(&targets);
    scenario_free(scenario);
    results_close(results);
    return status;
}

const Command COMMAND_REPORT = {
    .name = "report",
    .operands = "RESULTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write one web page with the verdict, charts and figures.",
    .details =
        "The page is a single file that works offline, so it can be sent as it is. `run` writes it too.\n"
        "It also works on an unfinished or running sweep. The exit status is 1 if a target is missed or too\n"
        "close to call.",
    .options =
        (const Option[]){
            {"output", 'o', "FILE", "The page. Default: plots/NAME/report.html, after the results file."},
            {0},
        },
    .examples =
        (const char *const[]){
            "killtime report results/ranks.h5",
            "Write plots/ranks/report.html.",
            "killtime report results/ranks.h5 -o ranks-for-the-team.html",
            "Write it under another name.",
            NULL,
        },
    .run = report,
};
