#include "cli/present.h"

#include "cli/command.h"
#include "cli/summary.h"
#include "cli/verdict.h"
#include "plot/charts.h"

#include <stdlib.h>

bool present_check(const Scenario *scenario, Error *error) {
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        Error cause;
        if (!results_check_axis_name(scenario->sweep.axes[axis].path, &cause))
            return place_error(error, scenario->axis_places[axis], "%s", cause.message);
    }
    Targets targets = {0};
    bool ok = targets_read(scenario, &targets, error);
    targets_free(&targets);
    return ok;
}

static bool draw_charts(const Presentation *presentation, Results *results, const Targets *targets,
                        Error *error) {
    ChartOptions options = {CHART_PNG, targets->bands, targets->band_count};
    ChartSet charts = {0};
    bool ok = charts_draw(results, &options, &charts, error) &&
              charts_save(&charts, options.format, presentation->charts_folder, error);
    if (ok && !presentation->is_quiet) printf("Charts:  %s/\n", presentation->charts_folder);
    if (!ok)
        error_append(error, "\nThe results are in %s; `killtime plot` draws them.",
                     presentation->results_path);
    charts_free(&charts);
    return ok;
}

int present_results(const Presentation *presentation) {
    bool is_shown = !presentation->is_quiet || presentation->charts_folder;
    if (!is_shown && !presentation->scenario->targets) return EXIT_DONE;
    Error error = {0};
    Results *results = results_open(presentation->results_path, &error);
    if (!results) return cli_fail(&error);
    Targets targets = {0};
    Findings findings = {0};
    bool ok = (presentation->is_quiet || summary_print(results, stdout, &error)) &&
              targets_read(presentation->scenario, &targets, &error);
    Judgement *judgements = memory_zeroed(targets.count + 1, sizeof *judgements);
    ok = ok && targets_judge(&targets, results, judgements, &error) &&
         (!is_shown || findings_make(results, &findings, &error));
    if (ok && !presentation->is_quiet) {
        verdict_print_findings(&findings, results_header(results), stdout);
        verdict_print_targets(&targets, judgements, stdout);
        printf("\nResults: %s\n", presentation->results_path);
    }
    fflush(stdout);
    ok = ok && (!presentation->charts_folder || draw_charts(presentation, results, &targets, &error));
    int status = !ok ? cli_fail(&error) : targets_are_met(&targets, judgements) ? EXIT_DONE : EXIT_MISSED;
    free(judgements);
    findings_free(&findings);
    targets_free(&targets);
    results_close(results);
    return status;
}
