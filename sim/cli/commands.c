#include "cli/command.h"

/* Weak, so that the program links with whichever commands it has. */
extern const Command COMMAND_RUN __attribute__((weak)), COMMAND_CHECK __attribute__((weak)),
    COMMAND_EXPORT __attribute__((weak)), COMMAND_PLOT __attribute__((weak)),
    COMMAND_REPORT __attribute__((weak)), COMMAND_REPLAY __attribute__((weak)),
    COMMAND_TUNE __attribute__((weak)), COMMAND_DIFF __attribute__((weak)),
    COMMAND_MERGE __attribute__((weak)), COMMAND_DESCRIBE __attribute__((weak)),
    COMMAND_NEW __attribute__((weak)), COMMAND_RULESETS __attribute__((weak)),
    COMMAND_PATHS __attribute__((weak)), COMMAND_EMIT __attribute__((weak)),
    COMMAND_MANUAL __attribute__((weak));

const Command *COMMANDS[16];

__attribute__((constructor)) static void list_commands(void) {
    const Command *all[] = {&COMMAND_RUN,    &COMMAND_CHECK,    &COMMAND_EXPORT, &COMMAND_PLOT,
                            &COMMAND_REPORT, &COMMAND_REPLAY,   &COMMAND_TUNE,   &COMMAND_DIFF,
                            &COMMAND_MERGE,  &COMMAND_DESCRIBE, &COMMAND_NEW,    &COMMAND_RULESETS,
                            &COMMAND_PATHS,  &COMMAND_EMIT,     &COMMAND_MANUAL};
    for (size_t i = 0, count = 0; i < COUNT_OF(all); i++)
        if (all[i]) COMMANDS[count++] = all[i];
}
