/* Each command is declared once, and that drives parsing, --help, the man page and completion. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* its value in help, such as FILE, or the choices, as csv|json; NULL for a switch */
    const char *help;
    bool repeats;
} Option;

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    const char *operands;                   /* as in help: SCENARIO... */
    int least_operands, most_operands;      /* -1 for any number */
    const char *summary;                    /* one line */
    const char *details;                    /* lines of up to 100 characters; may be NULL */
    const Option *options;                  /* ends with an empty one; may be NULL */
    const char *const *examples;            /* pairs of a command line and what it does; ends with NULL */
    int (*run)(const Arguments *arguments); /* gives the exit status */
} Command;

typedef struct {
    const Option *option;
    const char *value; /* "" for a switch */
} GivenOption;

struct Arguments {
    const Command *command;
    int argc; /* the whole command line */
    char **argv;
    const char **operands;
    size_t operand_count;
    GivenOption *options; /* in the order given */
    size_t option_count;
    Arena *arena; /* lasts as long as the command */
};

extern const Command *const COMMANDS[]; /* ends with NULL */

/* Reads what follows the command's name. A value that is not among an option's choices is refused here. */
bool arguments_parse(Arguments *arguments, Error *error);

const char *argument_value(const Arguments *arguments, const char *name); /* NULL if not given */
bool argument_given(const Arguments *arguments, const char *name);
int argument_choice(const Arguments *arguments, const char *name); /* its index among the choices, or 0 */

/* A whole number such as 20000, 20,000 or 2e4. `*number` is left as it is if the option was not given. */
bool argument_whole(const Arguments *arguments, const char *name, uint64_t least, uint64_t most,
                    uint64_t *number, Error *error);

/* Prints the error on standard error, and gives its exit status. */
int cli_fail(const Error *error);
