#include "cli/command.h"
#include "cli/print_lines.h"
#include "model/explain/explain.h"

static int list_paths(const Arguments *arguments) {
    const char *filter = arguments->operand_count > 1 ? arguments->operands[1] : NULL;
    Error error;
    Text lines = {0};
    Scenario *scenario = scenario_of_ruleset(arguments->operands[0], NULL, &error);
    bool is_done =
        scenario && (explain_paths(scenario, filter, &lines) > 0 ||
                     error_input(&error, "no stat or path of %s holds '%s'", scenario->ruleset_name, filter));
    print_lines(&lines);
    text_free(&lines);
    scenario_free(scenario);
    return is_done ? EXIT_DONE : cli_fail(&error);
}

const Command COMMAND_PATHS = {
    .name = "paths",
    .operands = "RULESET [WORD]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "List a ruleset's stats and paths, with their defaults.",
    .details = "A scenario can set or sweep any of them. With WORD, only those that hold it are listed.",
    .examples =
        (const char *const[]){"killtime paths sox", "All that a SoX scenario can change.",
                              "killtime paths my-game.yaml armor", "Only the paths about armor.", NULL},
    .run = list_paths};
