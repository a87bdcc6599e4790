#include "tune/encoding.h"

#include "config/read.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROWTH = 4, MOST_LINES_SKIPPED = 200 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool convert(const char *from, const char *to, const Text *in, Text *out) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) return false;
    size_t left = in->length, room = MOST_GROWTH * left + 1;
    char *buffer = memory_zeroed(room, 1), *next_in = in->data, *next_out = buffer;
    bool is_whole = iconv(converter, &next_in, &left, &next_out, &room) == 0;
    text_clear(out);
    text_add_bytes(out, buffer, (size_t)(next_out - buffer));
    iconv_close(converter);
    free(buffer);
    return is_whole;
}

static bool reads_as(const char *bytes, size_t length, const char *text) {
    Arena arena = {0};
    Error ignored;
    const Source *source = source_decode(&arena, "", bytes, length, &ignored);
    bool is_same = source && strcmp(source->text, text) == 0;
    arena_free(&arena);
    return is_same;
}

static size_t line_length(const char *line) { return strcspn(line, "\r\n"); }

static const char *next_line(const char *line) {
    line += line_length(line);
    return line + (*line == '\r' && line[1] == '\n') + (*line != '\0');
}

/* The first line from `from` on that reads as `wanted`, or NULL. */
static const char *find_line(const char *from, const char *wanted) {
    for (int i = 0; *from && i < (*wanted ? MOST_LINES_SKIPPED : 1); i++, from = next_line(from))
        if (reads_as(from, line_length(from), wanted)) return from;
    return NULL;
}

/* `original` is UTF-8, but otherwise as it was typed. */
static void merge_lines(const char *original, const char *edited, Text *out) {
    Arena arena = {0};
    const char *first_end = original + line_length(original);
    const char *line_end =
        *first_end ? arena_text(&arena, first_end, (size_t)(next_line(original) - first_end)) : "\n";
    if (strncmp(original, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text_add(out, BYTE_ORDER_MARK);
        original += strlen(BYTE_ORDER_MARK);
    }
    for (const char *line = edited; *line; line = next_line(line)) {
        size_t length = line_length(line);
        const char *kept = find_line(original, arena_text(&arena, line, length));
        if (kept) original = next_line(kept);
        bool keeps_end = kept && kept[line_length(kept)];
        text_add_bytes(out, kept ? kept : line,
                       keeps_end ? (size_t)(original - kept)
                       : kept    ? line_length(kept)
                                 : length);
        if (line[length] && !keeps_end) text_add(out, line_end);
    }
    arena_free(&arena);
}

/* The file's encoding is the first in which it reads as it did. */
void encode_like(const Text *original, const char *decoded, const char *edited, Text *out) {
    static const char *const ENCODINGS[] = {"UTF-8",    "WINDOWS-1252", "UTF-32LE",
                                            "UTF-32BE", "UTF-16LE",     "UTF-16BE"};
    Text typed = {0}, merged = {0}, encoded = {0};
    bool is_done = false;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS) && !is_done; i++) {
        if (!convert(ENCODINGS[i], "UTF-8", original, &typed) || strlen(typed.data) != typed.length ||
            !reads_as(typed.data, typed.length, decoded))
            continue;
        text_clear(&merged);
        merge_lines(text_string(&typed), edited, &merged);
        is_done = convert("UTF-8", ENCODINGS[i], &merged, &encoded) &&
                  reads_as(encoded.data, encoded.length, edited);
    }
    text_add_bytes(out, is_done ? encoded.data : edited, is_done ? encoded.length : strlen(edited));
    text_free(&typed);
    text_free(&merged);
    text_free(&encoded);
}
