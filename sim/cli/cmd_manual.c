#include "cli/manual.h"

#include "base/names.h"

#include <stdio.h>

static int run_manual(const Arguments *arguments) {
    const char *form = arguments->operands[0];
    Error error = {0};
    if (!name_equal(form, "man") && !name_equal(form, "bash")) {
        error_input(&error, "manual writes man or bash, not '%s'", form);
        return cli_fail(&error);
    }
    Text text = {0};
    (name_equal(form, "man") ? manual_write_page : manual_write_completion)(&text);
    fputs(text.data, stdout);
    text_free(&text);
    return EXIT_DONE;
}

const Command COMMAND_MANUAL = {
    .name = "manual",
    .operands = "man|bash",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write the man page, or the completion script for bash.",
    .details = "`make install` installs both.",
    .examples = (const char *const[]){"killtime manual man | man -l -", "Read the manual.",
                                      "source <(killtime manual bash)",
                                      "Complete commands and options in this shell.", NULL},
    .run = run_manual,
};
