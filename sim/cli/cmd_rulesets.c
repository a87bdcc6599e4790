#include "cli/command.h"
#include "model/explain/explain.h"
#include "model/ruleset/source.h"

#include <stdio.h>

static int show_ruleset(const char *name, bool is_whole) {
    Error error;
    Scenario *scenario = scenario_of_ruleset(name, NULL, &error);
    if (!scenario) return cli_fail(&error);
    if (is_whole)
        fputs(scenario->ruleset_text, stdout);
    else
        printf("%-10s %s\n", name, explain_ruleset_title(scenario));
    scenario_free(scenario);
    return EXIT_DONE;
}

static int show_rulesets(const Arguments *arguments) {
    if (arguments->operand_count > 0) return show_ruleset(arguments->operands[0], true);
    size_t count = 0;
    const char *const *names = ruleset_built_in_names(arguments->arena, &count);
    int status = EXIT_DONE;
    for (size_t i = 0; status == EXIT_DONE && i < count; i++) status = show_ruleset(names[i], false);
    return status;
}

const Command COMMAND_RULESETS = {
    .name = "rulesets",
    .operands = "[RULESET]",
    .most_operands = 1,
    .summary = "List the built-in rulesets, or print one.",
    .details = "A ruleset file is checked, and printed with all that it extends folded in.",
    .examples = (const char *const[]){"killtime rulesets", "Their names and titles.",
                                      "killtime rulesets d20 > my-game.yaml",
                                      "Start your own game from a copy.", NULL},
    .run = show_rulesets};
