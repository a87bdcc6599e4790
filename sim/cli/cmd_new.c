#include "base/embedded.h"
#include "base/files.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/output_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool write_new_file(Arena *arena, const char *path, const char *text, Error *error) {
    if (!output_kind_check(path, OUTPUT_SCENARIO, error) || !folder_create(path_folder(arena, path), error))
        return false;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST)
        return error_input(error, "%s already exists; choose another name", path);
    if (file < 0) return error_failed(error, "cannot create %s: %s", path, strerror(errno));
    int cause = descriptor_write(file, text, strlen(text)) ? 0 : errno;
    if (close(file) != 0 && !cause) cause = errno;
    if (!cause) return true;
    unlink(path);
    return error_failed(error, "cannot write %s: %s", path, strerror(cause));
}

static int write_starter(const Arguments *arguments) {
    const char *kind = name_canonical(arguments->arena, arguments->operands[0]),
               *path = argument_value(arguments, "output");
    const char *text = embedded_text(arena_printf(arguments->arena, "configs/starters/%s.yaml", kind));
    Error error;
    if (!text) {
        error_set(&error, EXIT_BAD_INPUT, "there is no starter '%s'; ask for a scenario or a ruleset",
                  arguments->operands[0]);
        return cli_fail(&error);
    }
    if (path && !write_new_file(arguments->arena, path, text, &error)) return cli_fail(&error);
    if (path)
        printf("Wrote %s. Next: killtime %s %s\n", path, strcmp(kind, "scenario") == 0 ? "run" : "paths",
               path);
    else
        fputs(text, stdout);
    return EXIT_DONE;
}

const Command COMMAND_NEW = {
    .name = "new",
    .operands = "scenario|ruleset",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a commented scenario or ruleset to start from.",
    .options =
        (const Option[]){
            {"output", 'o', "FILE", "Write it there, not to standard output. Never overwrites.", false}, {0}},
    .examples =
        (const char *const[]){"killtime new scenario -o question.yaml", "A scenario that runs as it is.",
                              "killtime new ruleset -o my-game.yaml", "A small game to make your own.", NULL},
    .run = write_starter};
