#include "cli/present.h"

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "cli/verdict.h"
#include "report/report.h"
#include "run/survey.h"
#include "worth/feat_worth.h"

#include <stdlib.h>

bool present_check(const Scenario *scenario, Error *error) {
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        Error cause;
        if (!results_check_axis_name(scenario->sweep.axes[axis].path, &cause))
            return place_error(error, scenario->axis_places[axis], "%s", cause.message);
    }
    Targets targets = {0};
    bool ok = targets_read(scenario, &targets, error) &&
              chart_options_read(scenario, &targets, NULL, &targets.arena, &(ChartOptions){0}, error);
    targets_free(&targets);
    Text warnings = {0};
    if (ok) scenario_warnings(scenario, &warnings);
    fputs(text_string(&warnings), stderr);
    text_free(&warnings);
    return ok;
}

/* The report takes the very images that are saved, and is written even where none can be drawn. */
static bool write_charts_and_report(const Presentation *presentation, Report report, ChartOptions options,
                                    Error *error) {
    const char *folder = presentation->charts_folder;
    ChartSet charts = {0};
    report.charts = &charts;
    if (!charts_draw(report.results, &options, &charts, error)) report.charts_failure = error->message;
    bool has_charts = !report.charts_failure && charts_save(&charts, options.format, folder, error);
    if (has_charts && !presentation->is_quiet) printf("Charts:  %s/\n", folder);

    const char *path = report_path(&charts.arena, folder);
    Error report_error = {0};
    bool has_report = report_write(&report, path, &report_error);
    if (has_report && !presentation->is_quiet) printf("Report:  %s\n", path);
    fflush(stdout);
    if (!has_charts)
        error_append(error, "\nThe results are in %s; `killtime plot` draws them.",
                     presentation->results_path);
    if (!has_report && has_charts) *error = report_error;
    if (!has_report && !has_charts)
        error_append(error, "\nThere is no report either: %s", report_error.message);
    charts_free(&charts);
    return has_charts && has_report;
}

static void show_weighing(void *progress, double share_done) {
    progress_show(progress, PHASE_WEIGHING, share_done);
}

bool present_weigh_feats(const Presentation *presentation, Targets *targets, Error *error) {
    Progress progress = progress_begin(0);
    progress.phase = PHASE_WEIGHING;
    WeighingOptions options = {.threads =
                                   presentation->threads ? presentation->threads : survey_default_threads(),
                               .halt = presentation->halt,
                               .watcher = presentation->is_quiet ? NULL : show_weighing,
                               .context = &progress};
    fflush(stdout);
    bool ok = targets_weigh_feats(targets, options, error);
    progress_clear(&progress);
    if (!ok)
        error_append(error, "\nThe results are in %s; `killtime export` and `killtime plot` can read them.",
                     presentation->results_path);
    return ok;
}

int present_results(const Presentation *presentation) {
    const Scenario *scenario = presentation->scenario;
    bool is_shown = !presentation->is_quiet || presentation->charts_folder;
    if (!is_shown && scenario && !scenario->targets) return EXIT_DONE;
    Error error = {0};
    Results *results = results_open(presentation->results_path, &error);
    if (!results) return cli_fail(&error);
    Targets targets = {0};
    Findings findings = {0};
    bool ok = (presentation->is_quiet || summary_print(results, stdout, &error)) &&
              (scenario ? targets_read(scenario, &targets, &error)
                        : targets_read_stored(results_header(results), &targets, &error));
    Judgement *judgements = memory_zeroed(targets.count + 1, sizeof *judgements);
    ok = ok && present_weigh_feats(presentation, &targets, &error) &&
         targets_judge(&targets, results, judgements, &error) &&
         (!is_shown || findings_make(results, &findings, &error));
    if (ok && !presentation->is_quiet) {
        verdict_print_findings(&findings, results_header(results), presentation->charts_folder != NULL,
                               stdout);
        verdict_print_targets(&targets, judgements, stdout);
        printf("\nResults: %s\n", presentation->results_path);
    }
    fflush(stdout);
    /* A script's log must say why the exit status is 1. */
    if (ok && presentation->is_quiet && !targets_are_met(&targets, judgements))
        verdict_print_targets(&targets, judgements, stderr);
    Report report = {results, scenario, &targets, judgements, &findings};
    ChartOptions options;
    if (ok && presentation->charts_folder)
        ok = chart_options_read(scenario, &targets, judgements, &targets.arena, &options, &error) &&
             write_charts_and_report(presentation, report, options, &error);
    int status = !ok ? cli_fail(&error) : targets_are_met(&targets, judgements) ? EXIT_DONE : EXIT_MISSED;
    free(judgements);
    findings_free(&findings);
    targets_free(&targets);
    results_close(results);
    return status;
}
