#include "base/files.h"
#include "cli/inputs.h"
#include "store/tables.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool write_piece(void *context, const Text *piece, Error *error) {
    bool *reader_left = context;
    if (descriptor_write(STDOUT_FILENO, piece->data, piece->length)) return true;
    *reader_left = errno == EPIPE;
    return error_failed(error, "cannot write to standard output: %s", strerror(errno));
}

static int export_command(const Arguments *arguments) {
    Error error = {0};
    Results *results = inputs_open_results(arguments->operands[0], &error);
    if (!results) return cli_fail(&error);
    uint64_t pending = 0, cells = results_header(results)->sweep.cell_count;
    bool reader_left = false;
    bool ok = table_export(results, (Table)argument_choice(arguments, "table"),
                           (TableFormat)argument_choice(arguments, "format"), write_piece, &reader_left,
                           &pending, &error);
    results_close(results);
    if (reader_left) return 128 + SIGPIPE; /* as quietly as where that signal is not ignored */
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
    .summary = "Print a table of results as CSV or JSON.",
    .details =
        "Rows begin with one column per axis. An undefined value is an empty field, or null in JSON.\n"
        "The tables members and losses are for duels and squads. An unfinished run can be exported too.",
    .options = (const Option[]){{"table", 0, TABLE_CHOICES, "The table to print; summary by default."},
                                {"format", 0, TABLE_FORMAT_CHOICES,
                                 "CSV by default. JSON is an array of row objects."},
                                {0}},
    .examples = (const char *const[]){"killtime export results/ranks.h5 > ranks.csv",
                                      "One row per cell, for a spreadsheet.",
                                      "killtime export results/ranks.h5 --table ledger",
                                      "Where the damage went, layer by layer.",
                                      "killtime export results/ranks.h5 --table kill_round --format json",
                                      "The distribution of kill times, for a script.", NULL},
    .run = export_command,
};
