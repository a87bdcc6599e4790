#include "cli/study_show.h"

#include "base/files.h"
#include "base/names.h"
#include "cli/output_kind.h"
#include "cli/summary_figures.h"
#include "cli/summary_grid.h"
#include "cli/verdict.h"
#include "plot/study_charts.h"
#include "plot/study_figures.h"
#include "report/report.h"
#include "report/study_grids.h"
#include "report/study_page.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BUILDS = 10, MOST_WEIGHTS = 25 };

static void add_grid(const StudyGrid *grid, size_t rows, Text *out) {
    FieldGrid fields = grid_create(rows + 1, grid->text_columns);
    fields.columns = grid->columns;
    for (size_t i = 0; i < (rows + 1) * grid->columns; i++) grid_add(&fields, grid->fields[i]);
    figures_add_text(out, grid->about);
    text_add_char(out, '\n');
    for (size_t row = 0; row <= rows; row++) grid_add_row_to(out, &fields, row);
    text_add_char(out, '\n');
    arena_free(&fields.arena);
}

static void add_remarks(const Study *study, RemarkKind kind, const char *lead, Text *out) {
    const PlainTable *findings = study_table(study, "findings");
    const char **kinds = plain_table_texts(findings, "kind"), **texts = plain_table_texts(findings, "text");
    for (size_t row = 0; row < findings->row_count; row++)
        if (strcmp(kinds[row], REMARK_NAMES[kind]) == 0) verdict_add_wrapped(out, lead, texts[row]);
}

static void add_builds(const Study *study, const StudyGrid *grids, Text *out) {
    add_grid(&grids[0], grids[0].rows < MOST_BUILDS ? grids[0].rows : MOST_BUILDS, out);
    if (study_table(study, "feats")->row_count) add_grid(&grids[1], grids[1].rows, out);
    text_add(out, "Findings\n");
    add_remarks(study, REMARK_FINDING, "  - ", out);
    text_add_char(out, '\n');
}

static void add_weights(const Study *study, const StudyGrid *grids, Text *out) {
    size_t moving = study_count_moving(study), printed = moving < MOST_WEIGHTS ? moving : MOST_WEIGHTS;
    size_t inert = study->tables[0].row_count - moving;
    Text line = {0};
    add_remarks(study, REMARK_SUMMARY, "", out);
    text_add_char(out, '\n');
    if (printed) add_grid(&grids[0], printed, out);
    if (moving > printed) text_printf(&line, "%zu more had no greater effect. ", moving - printed);
    if (inert) text_printf(&line, "A step of %zu number%s left the fight as it was. ", inert, plural(inert));
    if (line.length) {
        text_add(&line, "--format csv lists all.");
        verdict_add_wrapped(out, "", line.data);
    }
    text_free(&line);
}

void study_print(const Study *study, const char *path) {
    Arena arena = {0};
    Text out = {0};
    StudyGrid grids[MOST_STUDY_GRIDS] = {0};
    study_grids(study, &arena, grids);
    figures_add_text(&out, study->title);
    if (*study->title) text_add(&out, "\n\n");
    (study_is_of_builds(study) ? add_builds : add_weights)(study, grids, &out);
    add_remarks(study, REMARK_NOTE, "", &out);
    add_remarks(study, REMARK_WARNING, "Warning: ", &out);
    printf("%s\nResults: %s\n", text_string(&out), path);
    text_free(&out);
    arena_free(&arena);
}

void study_print_warnings(const Study *study) {
    Text out = {0};
    add_remarks(study, REMARK_WARNING, "Warning: ", &out);
    fflush(stdout);
    fputs(text_string(&out), stderr);
    text_free(&out);
}

/* The report takes the very images that are saved, and is written even where none can be drawn. */
int study_draw_and_report(const Study *study, const char *path, bool is_quiet) {
    ChartSet charts = {0};
    Error error = {0}, report_error = {0};
    const char *folder = arena_printf(&charts.arena, "plots/%s", path_stem(&charts.arena, path));
    const char *report = report_path(&charts.arena, folder);
    bool are_drawn = study_charts_draw(study, CHART_PNG, &charts, &error);
    bool has_report =
        study_page_write(study, &charts, are_drawn ? NULL : error.message, report, &report_error);
    bool has_charts = are_drawn && study_charts_save(&charts, CHART_PNG, folder, &error);
    if (has_charts && charts.count && !is_quiet) printf("Charts:  %s/\n", folder);
    if (has_report && !is_quiet) printf("Report:  %s\n", report);
    charts_free(&charts);
    if (has_charts) return has_report ? EXIT_DONE : cli_fail(&report_error);
    error_append(&error, "\nThe results are in %s; `killtime plot` draws them.", path);
    if (!has_report) error_append(&error, "\nThere is no report either: %s", report_error.message);
    return cli_fail(&error);
}

static bool check_plot_options(const Arguments *arguments, const Study *study, Error *error) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i].option->name;
        if (!name_equal(name, "output") && !name_equal(name, "format"))
            return error_input(
                error,
                "--%s is for the cells of a run. %s is from `%s`, whose charts take only -o and --format",
                name, arguments->operands[0], study->command);
    }
    return true;
}

int study_plot(const Arguments *arguments, const char *folder) {
    ChartFormat format = (ChartFormat)argument_choice(arguments, "format");
    Study study;
    ChartSet set = {0};
    Error error = {0};
    bool ok = study_read(arguments->operands[0], arguments->arena, &study, &error) &&
              check_plot_options(arguments, &study, &error) &&
              study_charts_draw(&study, format, &set, &error) &&
              study_charts_save(&set, format, folder, &error);
    if (ok) study_note_shard(&study);
    for (size_t i = 0; ok && i < set.count; i++)
        puts(chart_path(arguments->arena, folder, set.charts[i].name, format));
    if (ok && set.count == 0)
        fprintf(stderr, "Note: no %s changes this fight, so there is no chart.\n", study_step_words(&study));
    charts_free(&set);
    return ok ? EXIT_DONE : cli_fail(&error);
}

int study_report(const Arguments *arguments, const char *output) {
    Study study;
    ChartSet set = {0};
    Error error = {0}, charts_error = {0};
    if (!study_read(arguments->operands[0], arguments->arena, &study, &error)) return cli_fail(&error);
    bool are_drawn = study_charts_draw(&study, CHART_PNG, &set, &charts_error);
    bool ok = study_page_write(&study, &set, are_drawn ? NULL : charts_error.message, output, &error);
    charts_free(&set);
    if (!ok) return cli_fail(&error);
    puts(output);
    if (are_drawn) return EXIT_DONE;
    error_append(&charts_error, "\nThe report has everything but the charts.");
    return cli_fail(&charts_error);
}

int study_merge_command(const Arguments *arguments, const char *output) {
    size_t count = arguments->operand_count;
    Study *parts = arena_alloc(arguments->arena, count, sizeof *parts), whole;
    Error error = {0};
    Text moved_to = {0};
    bool ok = output_kind_check(output, OUTPUT_RESULTS, &error);
    for (size_t i = 0; ok && i < count; i++)
        ok = study_read(arguments->operands[i], arguments->arena, &parts[i], &error);
    ok = ok && study_merge(parts, arguments->operands, count, arguments->arena, &whole, &error) &&
         study_save(&whole, output, &moved_to, &error);
    if (ok) {
        study_print(&whole, output);
        printf("Merged %s shard%s. `killtime plot` draws the chart, and `killtime report` writes the page.\n",
               number_grouped(count).text, plural(count));
    }
    if (moved_to.length)
        printf("The earlier %s came from other inputs, and is kept as %s\n", output, moved_to.data);
    text_free(&moved_to);
    return ok ? EXIT_DONE : cli_fail(&error);
}

void study_note_shard(const Study *study) {
    if (study->shard_count > 1)
        fprintf(stderr,
                "Note: this is shard %" PRIu64 " of %" PRIu64 ", which has only some of the numbers.\n",
                study->shard, study->shard_count);
}
