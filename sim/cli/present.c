#include "cli/present.h"

#include "cli/command.h"
#include "cli/summary.h"
#include "plot/charts.h"

bool present_check(const Scenario *scenario, Error *error) {
    for (size_t axis = 0; axis < scenario->sweep.axis_count; axis++) {
        Error cause;
        if (!results_check_axis_name(scenario->sweep.axes[axis].path, &cause))
            return place_error(error, scenario->axis_places[axis], "%s", cause.message);
    }
    return true;
}

static bool draw_charts(const Presentation *presentation, Results *results, Error *error) {
    ChartOptions options = {.format = CHART_PNG};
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
    if (presentation->is_quiet && !presentation->charts_folder) return EXIT_DONE;
    Error error = {0};
    Results *results = results_open(presentation->results_path, &error);
    if (!results) return cli_fail(&error);
    bool ok = presentation->is_quiet || summary_print(results, stdout, &error);
    if (ok && !presentation->is_quiet) printf("\nResults: %s\n", presentation->results_path);
    fflush(stdout);
    ok = ok && (!presentation->charts_folder || draw_charts(presentation, results, &error));
    results_close(results);
    return ok ? EXIT_DONE : cli_fail(&error);
}
