/* Errors that point into a file. Whatever the file holds, they are valid UTF-8 without control characters. */
#include "base/names.h"
#include "config/characters.h"
#include "config/node.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Together these leave room in an Error for the excerpt. */
enum { LONGEST_MESSAGE = 1000, LONGEST_FILE_NAME = 300, EXCERPT_WIDTH = 110, MOST_BEFORE_CARET = 80 };
enum { LONGEST_CHOICES = 500 };

Place place_start(const Source *source) { return (Place){source, .line = 1, .column = 1}; }

Place place_advance(Place from, size_t offset) {
    const char *text = from.source->text;
    for (; from.begin < offset && text[from.begin]; from.begin++) {
        if (text[from.begin] == '\n')
            from.line++, from.column = 1;
        else
            from.column += byte_starts_character(text[from.begin]);
    }
    from.end = from.begin;
    return from;
}

Place node_place_at(const Node *scalar, size_t offset) {
    Place place = scalar->place;
    if (!place.source || offset > strlen(scalar->text)) return place;
    size_t first = place.begin + scalar->is_quoted;
    if (first + offset > place.end || strncmp(place.source->text + first, scalar->text, offset) != 0)
        return place;
    Place inside = place_advance(place, first + offset);
    inside.end = place.end;
    return inside;
}

static void add_visible(Text *out, const char **at, const char *end) {
    int32_t character = character_read(at, end);
    bool is_hidden = character == CHARACTER_INVALID || character_is_control(character) ||
                     character_tidy(character) == CHARACTER_DROPPED;
    character_write(out, is_hidden ? '?' : character == '\t' ? ' ' : character_tidy(character));
}

/* A long text loses its middle, since a message ends with the cause or the fix. */
static void add_shortened(Text *out, const char *text, size_t longest) {
    const char *at = text, *end = text + strlen(text);
    if ((size_t)(end - text) > longest) {
        while (at < text + longest / 2) add_visible(out, &at, end);
        text_add(out, "...");
        for (at = end - longest / 2; !byte_starts_character(*at);) at++;
    }
    while (at < end) add_visible(out, &at, end);
}

static void add_excerpt(Text *out, Place place) {
    const char *at = place.source->text;
    for (int line = 1; line < place.line && *at; at++) line += *at == '\n';
    const char *end = at + strcspn(at, "\n");
    if (at == end) return;

    int before = place.column > 1 ? place.column - 1 : 0;
    const char *opening = before > MOST_BEFORE_CARET ? "..." : "";
    for (; *opening && before > MOST_BEFORE_CARET / 2; before--)
        if (at < end) character_read(&at, end);
    text_printf(out, "\n  %s", opening);
    for (int shown = 0; at < end && shown < EXCERPT_WIDTH; shown++) add_visible(out, &at, end);
    text_printf(out, "%s\n  %*s^", at < end ? "..." : "", before + (int)strlen(opening), "");
}

void place_report(Error *error, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    Arena scratch = {0};
    char *message = arena_alloc(&scratch, size, 1);
    va_start(arguments, format);
    vsnprintf(message, size, format, arguments);
    va_end(arguments);

    Text out = {0};
    if (place.source) {
        add_shortened(&out, place.source->name, LONGEST_FILE_NAME);
        text_printf(&out, ":%d:%d: ", place.line, place.column);
    }
    add_shortened(&out, message, LONGEST_MESSAGE);
    if (place.source) add_excerpt(&out, place);
    error_set(error, EXIT_BAD_INPUT, "%s", text_string(&out));
    error->has_place = place.source != NULL;
    text_free(&out);
    arena_free(&scratch);
}

bool place_unknown(Error *error, Place place, const char *what, const char *name, const char *const *choices,
                   size_t choice_count) {
    const char *near = name_nearest(name, choices, choice_count);
    if (near) return place_error(error, place, "unknown %s '%s'; did you mean '%s'?", what, name, near);
    Text list = {0};
    size_t shown = 0;
    for (; shown < choice_count && list.length < LONGEST_CHOICES; shown++)
        text_printf(&list, "%s%s", shown ? ", " : "; the choices are ", choices[shown]);
    if (shown < choice_count) text_printf(&list, " and %zu more", choice_count - shown);
    place_report(error, place, "unknown %s '%s'%s", what, name, text_string(&list));
    text_free(&list);
    return false;
}
