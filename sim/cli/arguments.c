#include "base/names.h"
#include "cli/command.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int choice_index(const char *choices, const char *value, Arena *arena) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (name_equal(arena_text(arena, choices, length), value)) return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

static const GivenOption *find_given(const Arguments *arguments, const char *name) {
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].option->name, name) == 0) return &arguments->options[i];
    return NULL;
}

/* `*value` is set where the word holds its own, as in --trials=5 or -oFILE. */
static const Option *find_option(const Arguments *arguments, const char *word, const char **value,
                                 Error *error) {
    bool is_long = word[1] == '-';
    const char *name = word + 1 + is_long;
    size_t length = strcspn(name, "=");
    NearName near = {.wanted = arena_text(arguments->arena, name, length)};
    for (const Option *option = arguments->command->options; option && option->name; option++) {
        if (is_long && name_equal(option->name, near.wanted)) {
            *value = name[length] ? name + length + 1 : NULL;
            return option;
        }
        if (!is_long && option->letter == name[0] && (!name[1] || option->value)) {
            *value = name[1] ? name + 1 : NULL;
            return option;
        }
        name_consider(&near, option->name);
    }
    error_input(error, "%s has no option %s", arguments->command->name, word);
    if (near.best) error_append(error, "; did you mean --%s?", near.best);
    return NULL;
}

static bool read_option(Arguments *arguments, int *at, Error *error) {
    const char *value = NULL;
    const Option *option = find_option(arguments, arguments->argv[*at], &value, error);
    if (!option) return false;
    if (!option->value && value) return error_input(error, "--%s takes no value", option->name);
    if (option->value && !value && *at + 1 < arguments->argc) value = arguments->argv[++*at];
    if (option->value && (!value || !*value))
        return error_input(error, "--%s needs a value: %s", option->name, option->value);
    if (!option->repeats && find_given(arguments, option->name))
        return error_input(error, "--%s is given twice", option->name);
    if (option->value && strchr(option->value, '|') &&
        choice_index(option->value, value, arguments->arena) < 0)
        return error_input(error, "--%s must be one of %s, not '%s'", option->name, option->value, value);
    arguments->options[arguments->option_count++] = (GivenOption){option, value ? value : ""};
    return true;
}

bool arguments_parse(Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    arguments->operands = arena_alloc(arguments->arena, (size_t)arguments->argc, sizeof(char *));
    arguments->options = arena_alloc(arguments->arena, (size_t)arguments->argc, sizeof(GivenOption));
    bool only_operands = false;
    for (int at = 2; at < arguments->argc; at++) {
        const char *word = arguments->argv[at];
        if (only_operands || word[0] != '-' || !word[1])
            arguments->operands[arguments->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            only_operands = true;
        else if (!read_option(arguments, &at, error))
            return false;
    }
    if ((int)arguments->operand_count < command->least_operands)
        return error_input(error, "%s needs %s", command->name, command->operands);
    if (command->most_operands >= 0 && (int)arguments->operand_count > command->most_operands)
        return error_input(error, "%s does not know what to do with '%s'", command->name,
                           arguments->operands[command->most_operands]);
    return true;
}

const char *argument_value(const Arguments *arguments, const char *name) {
    const GivenOption *given = find_given(arguments, name);
    return given ? given->value : NULL;
}

bool argument_given(const Arguments *arguments, const char *name) { return find_given(arguments, name); }

int argument_choice(const Arguments *arguments, const char *name) {
    const GivenOption *given = find_given(arguments, name);
    return given ? choice_index(given->option->value, given->value, arguments->arena) : 0;
}

/* Drops each , or _ that has exactly three digits after it, so that 1,5 stays unreadable. */
static char *without_grouping(Arena *arena, const char *text) {
    char *plain = arena_alloc(arena, strlen(text) + 1, 1), *end = plain;
    for (const char *at = text; *at; at++)
        if (at == text || !strchr(",_", *at) || strspn(at + 1, "0123456789") != 3) *end++ = *at;
    return plain;
}

bool argument_whole(const Arguments *arguments, const char *name, uint64_t least, uint64_t most,
                    uint64_t *number, Error *error) {
    const char *text = argument_value(arguments, name);
    if (!text) return true;
    char *plain = without_grouping(arguments->arena, text + (text[0] == '+')), *end = NULL;
    long double value = strtold(plain, &end);
    if (!isdigit((unsigned char)plain[0]) || strpbrk(plain, "xX") || *end || value != floorl(value) ||
        value < (long double)least || value > (long double)most)
        return error_input(error, "--%s must be a whole number from %s to %s, not '%s'", name,
                           number_grouped(least).text, number_grouped(most).text, text);
    *number = (uint64_t)value;
    return true;
}

int cli_fail(const Error *error) {
    fflush(stdout);
    fprintf(stderr, "%s%s\n", error->has_place ? "" : "killtime: ", error->message);
    return error->status;
}
