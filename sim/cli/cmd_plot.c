#include "analysis/targets.h"
#include "base/files.h"
#include "cli/inputs.h"
#include "cli/output_kind.h"
#include "plot/charts.h"

#include <stdio.h>

static int plot(const Arguments *arguments) {
    const char *path = arguments->operands[0], *folder = argument_value(arguments, "output");
    Error error = {0};
    if (folder && !output_kind_check(folder, OUTPUT_CHARTS, &error)) return cli_fail(&error);
    if (!folder) folder = arena_printf(arguments->arena, "plots/%s", path_stem(arguments->arena, path));
    ChartOptions options = {.format = (ChartFormat)argument_choice(arguments, "format")};
    ChartSet set = {0};
    if (!*folder) {
        error_input(&error, "-o needs the name of a folder; for this one, write `-o .`");
        return cli_fail(&error);
    }
    Results *results = inputs_open_results(path, &error);
    if (!results) return cli_fail(&error);
    Targets targets = {0};
    if (!targets_read_stored(results_header(results), &targets, &error))
        fprintf(stderr, "Note: the charts show no targets, since those cannot be read:\n%s\n", error.message);
    options.bands = targets.bands;
    options.band_count = targets.band_count;
    bool ok =
        charts_draw(results, &options, &set, &error) && charts_save(&set, options.format, folder, &error);
    for (size_t i = 0; ok && i < set.count; i++)
        puts(chart_path(arguments->arena, folder, set.charts[i].name, options.format));
    charts_free(&set);
    targets_free(&targets);
    results_close(results);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Command COMMAND_PLOT = {
    .name = "plot",
    .operands = "RESULTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw charts from a results file.",
    .details =
        "Picks the charts from the shape of the sweep, draws them with gnuplot, and lists their files.\n"
        "It also works on an unfinished or running sweep, whose other cells are marked as pending.",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "The folder for the charts. Default: plots/NAME, after the results file."},
            {"format", 0, "png|svg|pdf", "The kind of image. Default: png."},
            {0},
        },
    .examples =
        (const char *const[]){
            "killtime plot results/ranks.h5",
            "Draw PNG charts into plots/ranks/.",
            "killtime plot results/ranks.h5 --format pdf -o handout",
            "Draw them for print, into handout/.",
            NULL,
        },
    .run = plot,
};
