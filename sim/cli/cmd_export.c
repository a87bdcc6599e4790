#include "base/files.h"
#include "base/names.h"
#include "cli/inputs.h"
#include "cli/study_show.h"
#include "store/workbook.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *mark; /* goes before the first piece */
    bool reader_left;
} Output;

static bool write_piece(void *context, const Text *piece, Error *error) {
    Output *output = context;
    bool is_written = descriptor_write(STDOUT_FILENO, output->mark, strlen(output->mark)) &&
                      descriptor_write(STDOUT_FILENO, piece->data, piece->length);
    output->mark = "";
    if (is_written) return true;
    output->reader_left = errno == EPIPE;
    return error_failed(error, "cannot write to standard output: %s", strerror(errno));
}

static bool is_named_xlsx(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && name_equal(ending, ".xlsx");
}

/* The designer's own workbook may lie close by, so only an earlier export is replaced. */
static bool check_options(const Arguments *arguments, TableFormat format, Error *error) {
    const char *path = argument_value(arguments, "output");
    struct stat found;
    if (argument_given(arguments, "bom") && format != TABLE_AS_CSV)
        return error_input(error, "--bom is for CSV alone; other formats show accents without it");
    if (path && (format != TABLE_AS_XLSX || !is_named_xlsx(path)))
        return error_input(error, "-o writes a workbook, such as results.xlsx; for CSV and JSON write > %s",
                           path);
    if (path && stat(path, &found) == 0 && !(S_ISREG(found.st_mode) && workbook_is_an_export(path)))
        return error_input(error, "%s is not an untouched export, so it is not replaced; choose another name",
                           path);
    if (!path && format == TABLE_AS_XLSX && isatty(STDOUT_FILENO))
        return error_input(error, "a workbook is not text; name its file, as in -o results.xlsx");
    return true;
}

static bool deliver(const Arguments *arguments, const Text *bytes, Output *output, Error *error) {
    const char *path = argument_value(arguments, "output");
    if (!path) return write_piece(output, bytes, error);
    if (!file_write(path, bytes->data, bytes->length, error)) return false;
    printf("Wrote %s.\n", path);
    return true;
}

static const PlainTable *choose_table(const Arguments *arguments, const Study *study, Error *error) {
    const char *name = argument_value(arguments, "table");
    for (size_t i = 0; i < study->table_count; i++)
        if (!name || name_equal(name, study->tables[i].name)) return &study->tables[i];
    error_input(error, "%s is from `%s`, and has no table %s; it has ", arguments->operands[0],
                study->command, name);
    for (size_t i = 0; i < study->table_count; i++)
        error_append(error, "%s%s", i ? ", " : "", study->tables[i].name);
    return NULL;
}

static int export_study(const Arguments *arguments, TableFormat format, Output *output) {
    Study study;
    Error error = {0};
    Text bytes = {0};
    if (!study_read(arguments->operands[0], arguments->arena, &study, &error)) return cli_fail(&error);
    const PlainTable *table = choose_table(arguments, &study, &error);
    if (!table) return cli_fail(&error);
    size_t sheets = argument_given(arguments, "table") ? 1 : study.table_count;
    if (format != TABLE_AS_XLSX) plain_table_write(table, format, &bytes);
    bool ok = (format != TABLE_AS_XLSX || workbook_export_plain(table, sheets, &bytes, &error)) &&
              deliver(arguments, &bytes, output, &error);
    text_free(&bytes);
    if (output->reader_left) return 128 + SIGPIPE;
    if (ok) study_note_shard(&study);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static bool export_workbook(const Arguments *arguments, Results *results, Output *output, uint64_t *pending,
                            Error *error) {
    Table only =
        argument_given(arguments, "table") ? (Table)argument_choice(arguments, "table") : TABLE_COUNT;
    Text bytes = {0};
    bool ok =
        workbook_export(results, only, &bytes, pending, error) && deliver(arguments, &bytes, output, error);
    text_free(&bytes);
    return ok;
}

static int export_command(const Arguments *arguments) {
    Error error = {0};
    TableFormat format = (TableFormat)argument_choice(arguments, "format");
    if (!argument_given(arguments, "format") && is_named_xlsx(argument_value(arguments, "output")))
        format = TABLE_AS_XLSX;
    if (!check_options(arguments, format, &error)) return cli_fail(&error);
    Output output = {.mark = argument_given(arguments, "bom") ? "\xEF\xBB\xBF" : ""};
    if (study_is_in(arguments->operands[0])) return export_study(arguments, format, &output);
    Results *results = inputs_open_results(arguments->operands[0], &error);
    if (!results) return cli_fail(&error);
    if (argument_choice(arguments, "table") >= TABLE_COUNT) {
        results_close(results);
        error_input(&error,
                    "the table %s is in the results of `builds` or `weights`, and %s is not such a file",
                    argument_value(arguments, "table"), arguments->operands[0]);
        return cli_fail(&error);
    }
    uint64_t pending = 0, cells = results_header(results)->sweep.cell_count;
    bool ok = format == TABLE_AS_XLSX ? export_workbook(arguments, results, &output, &pending, &error)
                                      : table_export(results, (Table)argument_choice(arguments, "table"),
                                                     format, write_piece, &output, &pending, &error);
    results_close(results);
    if (output.reader_left) return 128 + SIGPIPE; /* as quietly as where that signal is not ignored */
    if (!ok) return cli_fail(&error);
    if (pending)
        fprintf(stderr, "Note: pending cells have no figures yet (%s of %s).\n", number_grouped(pending).text,
                number_grouped(cells).text);
    return EXIT_DONE;
}

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "RESULTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a table of results as CSV or JSON, or write them all as a workbook.",
    .details =
        "Rows begin with one column per axis. An undefined value is an empty field, or null in JSON.\n"
        "The tables members and losses are for duels and squads, and equilibrium is for a round robin.\n"
        "Those from abilities on are for fights with abilities, triggers, statuses, counters or waves.\n"
        "Those from builds on are for the results of `builds` and `weights`, whose default is their "
        "ranking.\n"
        "An unfinished run can be exported too.",
    .options =
        (const Option[]){
            {"table", 0, TABLE_CHOICES "|" STUDY_TABLE_CHOICES, "The table to print; summary by default."},
            {"format", 0, TABLE_FORMAT_CHOICES,
             "CSV by default. JSON is an array of row objects. xlsx has a sheet for each table."},
            {"output", 'o', "FILE", "Write the workbook there. It replaces only an earlier export."},
            {"bom", 0, NULL, "Begin the CSV with the mark that Excel needs to show accents."},
            {0}},
    .examples =
        (const char *const[]){
            "killtime export results/ranks.h5 > ranks.csv", "One row per cell, for a spreadsheet.",
            "killtime export results/ranks.h5 --format xlsx -o ranks.xlsx", "Every table, as one workbook.",
            "killtime export results/ranks.h5 --table ledger", "Where the damage went, layer by layer.",
            "killtime export results/ranks.h5 --table kill_round --format json",
            "The distribution of kill times, for a script.", NULL},
    .run = export_command,
};
