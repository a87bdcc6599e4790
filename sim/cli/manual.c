#include "cli/manual.h"

#include "killtime.h"

#include <string.h>

static const char PAGE_OPENING[] =
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "killtime \\- simulate how long it takes to kill, to balance a game\n"
    ".SH SYNOPSIS\n"
    ".B killtime\n.I COMMAND\n.RI [ OPERAND ...]\n.RI [ OPTION ...]\n.br\n"
    ".B killtime\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n"
    ".B killtime \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "A ruleset describes a game's combat. A scenario, in YAML, names a ruleset, says who fights, and lists\n"
    "the values to sweep. Each combination of those values is a cell. Killtime plays each cell many times,\n"
    "or solves it exactly, and writes the results as HDF5, a summary, charts and a report.\n"
    "Errors and progress go to standard error.\n"
    ".SH COMMANDS\n";

static const char PAGE_CLOSING[] =
    ".SH EXIT STATUS\nThe highest that applies:\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nA target was missed or too close to call, or tune found nothing.\n"
    ".TP\n.B 2\nBad input or usage.\n"
    ".TP\n.B 3\nThe run failed, as on a full disk or without gnuplot.\n"
    ".TP\n.B 4\nStopped by \\-\\-max\\-time.\n"
    ".TP\n.B 128 + N\nInterrupted by signal N.\n"
    ".SH FILES\n"
    ".TP\n.I results/NAME.h5\nThe results of the scenario NAME.yaml.\n"
    ".TP\n.I plots/NAME/\nIts charts.\n"
    ".TP\n.I share/doc/killtime/\n"
    "Under the installation's prefix: a tutorial, the formats of scenarios, rulesets and results, and "
    "examples.\n"
    ".SH SEE ALSO\n.BR gnuplot (1),\n.BR h5dump (1)\n";

/* Left alone, roff would take some of these for requests, and set the rest as typographic marks. */
static void add_roff(Text *out, const char *text) {
    static const char *const ESCAPES[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga",
        ['"'] = "\\(dq", ['~'] = "\\(ti", ['^'] = "\\(ha"};
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte == '.' && out->data[out->length - 1] == '\n') text_add(out, "\\&");
        if (byte < COUNT_OF(ESCAPES) && ESCAPES[byte])
            text_add(out, ESCAPES[byte]);
        else
            text_add_char(out, *at);
    }
}

static void add_between(Text *out, const char *before, const char *text, const char *after) {
    text_add(out, before);
    add_roff(out, text);
    text_add(out, after);
}

static void write_section(const Command *command, Text *out) {
    add_between(out, ".SS \"killtime ", command->name, "");
    add_between(out, *command->operands ? " " : "", command->operands, "\"\n");
    add_between(out, "", command->summary, "\n");
    if (command->details) add_between(out, ".PP\n", command->details, "\n");
    for (const Option *option = command->options; option && option->name; option++) {
        text_add(out, ".TP\n");
        if (option->letter) text_printf(out, "\\fB\\-%c\\fR, ", option->letter);
        add_between(out, "\\fB\\-\\-", option->name, "\\fR");
        if (option->value) add_between(out, " \\fI", option->value, "\\fR");
        add_between(out, "\n", option->help, "\n");
    }
    text_add(out, ".PP\nExamples:\n");
    for (const char *const *example = command->examples; *example; example += 2) {
        add_between(out, ".TP 4\n\\fB", example[0], "\\fR\n");
        add_between(out, "", example[1], "\n");
    }
}

void manual_write_page(Text *out) {
    text_printf(out, ".TH KILLTIME 1 \"\" \"Killtime %s\" \"User Commands\"\n%s", kt_version(), PAGE_OPENING);
    for (const Command *const *command = COMMANDS; *command; command++) write_section(*command, out);
    text_add(out, PAGE_CLOSING);
}

/* Adds `csv json ` for `csv|json`, and nothing for a placeholder. */
static void add_choices(Text *out, const char *choices) {
    if (!strchr(choices, '|')) return;
    for (size_t length = 0; *choices; choices += length + (choices[length] == '|')) {
        length = strcspn(choices, "|");
        text_printf(out, "%.*s ", (int)length, choices);
    }
}

static void write_cases(const Command *command, Text *out) {
    for (const Option *option = command->options; option && option->name; option++) {
        if (!option->value) continue;
        text_printf(out, "    '%s --%s '*", command->name, option->name);
        if (option->letter) text_printf(out, " | '%s -%c '*", command->name, option->letter);
        text_add(out, ") words='");
        add_choices(out, option->value);
        bool is_path = strcmp(option->value, "FILE") == 0 || strcmp(option->value, "DIR") == 0;
        text_printf(out, "'%s ;;\n", is_path ? " files=1" : "");
    }
    text_printf(out, "    '%s '*' -'*) words='", command->name);
    for (const Option *option = command->options; option && option->name; option++)
        text_printf(out, "--%s ", option->name);
    text_printf(out, "--help' ;;\n    '%s '*) words='", command->name);
    add_choices(out, command->operands);
    text_printf(out, "'%s ;;\n", strchr(command->operands, '|') ? "" : " files=1");
}

void manual_write_completion(Text *out) {
    text_add(out, "# Completion for killtime, from `killtime manual bash`.\n"
                  "_killtime() {\n"
                  "    local command='' current=$2 previous=$3 words='' files=''\n"
                  "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
                  "    # Bash splits --format=csv at the sign.\n"
                  "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                  "    case \"$command $previous $current\" in\n"
                  "    ' '*' -'*) words='--help --version' ;;\n"
                  "    ' '* | 'help help '*) words='");
    for (const Command *const *command = COMMANDS; *command; command++)
        text_printf(out, "%s ", (*command)->name);
    text_add(out, "help' ;;\n");
    for (const Command *const *command = COMMANDS; *command; command++) write_cases(*command, out);
    text_add(out, "    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                  "    [[ -z $files ]] || compopt -o default 2>/dev/null\n"
                  "    return 0\n"
                  "}\n"
                  "complete -F _killtime killtime\n");
}
