#include "cli/run_options.h"

#include "base/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static const struct {
    const char *names[5];
    double seconds;
} UNITS[] = {{{"d", "day", "days"}, 86400},
             {{"h", "hr", "hrs", "hour", "hours"}, 3600},
             {{"m", "min", "mins", "minute", "minutes"}, 60},
             {{"s", "sec", "secs", "second", "seconds"}, 1},
             {{"ms"}, 0.001}};

static double unit_seconds(const char *name) {
    for (size_t unit = 0; unit < COUNT_OF(UNITS); unit++)
        for (size_t i = 0; i < COUNT_OF(UNITS[unit].names) && UNITS[unit].names[i]; i++)
            if (name_equal(name, UNITS[unit].names[i])) return UNITS[unit].seconds;
    return NAN;
}

/* Reads what of `*at` is among `characters` as a number, or gives NaN. */
static double read_number(const char **at, const char *characters, Arena *arena) {
    size_t length = strspn(*at, characters);
    char *end = NULL;
    double number = strtod(arena_text(arena, *at, length), &end);
    *at += length;
    return length && !*end ? number : NAN;
}

/* Only all three parts: 7:45 could be hours or minutes. */
static double read_clock_time(const char *at, Arena *arena) {
    double seconds = read_number(&at, DIGITS, arena);
    for (int part = 0; part < 2; part++) {
        if (*at++ != ':') return NAN;
        double sixtieths = read_number(&at, DIGITS, arena);
        seconds = sixtieths < 60 ? 60 * seconds + sixtieths : NAN;
    }
    return *at ? NAN : seconds;
}

static double read_duration(const char *text, Arena *arena) {
    if (strchr(text, ':')) return read_clock_time(text, arena);
    double seconds = 0;
    for (const char *at = text; *at && !isnan(seconds); at += strspn(at, " ")) {
        bool is_first = at == text;
        double count = read_number(&at, DIGITS ".", arena);
        if (is_first && !*at) return count;
        at += strspn(at, " ");
        size_t length = strcspn(at, DIGITS ". ");
        seconds += count * unit_seconds(arena_text(arena, at, length));
        at += length;
    }
    return seconds;
}

bool argument_duration(const Arguments *arguments, const char *name, double *seconds, Error *error) {
    const char *text = argument_value(arguments, name);
    if (!text) return true;
    *seconds = read_duration(text, arguments->arena);
    return (*seconds > 0 && isfinite(*seconds)) ||
           error_input(error, "--%s must be a time above 0, such as 8h, 1h30m, 90s or 7:45:00, not '%s'",
                       name, text);
}

bool argument_shard(const Arguments *arguments, Shard *shard, Error *error) {
    const char *text = argument_value(arguments, "shard"), *at = text;
    if (!text) return true;
    double number = read_number(&at, DIGITS, arguments->arena), count = NAN;
    if (*at == '/') at++, count = read_number(&at, DIGITS, arguments->arena);
    if (*at || !(number >= 1 && number <= count && count <= MAX_SHARDS))
        return error_input(error, "--shard must be K/N, with K from 1 to N and N at most %s, not '%s'",
                           number_grouped(MAX_SHARDS).text, text);
    *shard = (Shard){(int)number, (int)count};
    return true;
}

void arguments_write_resuming(const Arguments *arguments, Text *out) {
    for (int at = 0; at < arguments->argc; at++) {
        if (name_equal(arguments->argv[at], "--restart") && argument_given(arguments, "restart")) continue;
        if (at) text_add_char(out, ' ');
        text_add_shell_word(out, arguments->argv[at]);
    }
}
