#include "config/characters.h"

#include <string.h>

const char CURLY_QUOTES_PROBLEM[] =
    "these are curly quotes, as a word processor types them; use straight quotes (\") or none";

int32_t character_read(const char **at, const char *end) {
    static const int32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*(*at)++;
    if (lead < 0x80) return lead;
    int more = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (!more || lead > 0xF4 || end - *at < more) return CHARACTER_INVALID;
    int32_t character = lead & (0x3F >> more);
    for (int i = 0; i < more; i++) {
        if (byte_starts_character((*at)[i])) return CHARACTER_INVALID;
        character = character << 6 | ((*at)[i] & 0x3F);
    }
    if (character < LEAST[more] || character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF))
        return CHARACTER_INVALID;
    *at += more;
    return character;
}

void character_write(Text *out, int32_t character) {
    static const int32_t LEAD[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    text_add_char(out, (char)(LEAD[more] | character >> 6 * more));
    while (more--) text_add_char(out, (char)(0x80 | (character >> 6 * more & 0x3F)));
}

int32_t character_tidy(int32_t character) {
    if (character == 0xA0 || (character >= 0x2000 && character <= 0x200A) || character == 0x202F) return ' ';
    if (character == 0x85 || character == 0x2028 || character == 0x2029) return '\n';
    bool sets_direction = character == 0x200E || character == 0x200F ||
                          (character >= 0x202A && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    if (sets_direction || character == 0xAD || character == 0x200B || character == 0x2060 ||
        character == 0xFEFF)
        return CHARACTER_DROPPED;
    return character;
}

bool character_is_control(int32_t character) {
    if (character == '\t' || character == '\n') return false;
    return (character >= 0 && character < ' ') || (character >= 0x7F && character <= 0x9F) ||
           character == 0xFFFE || character == 0xFFFF;
}

/* U+2018 to U+201B are single, and U+201C to U+201F double. 0 for neither. */
static int curly_strokes(const char *at) {
    if (strncmp(at, "\xE2\x80", 2) != 0) return 0;
    unsigned char last = (unsigned char)at[2];
    return last >= 0x98 && last <= 0x9F ? 1 + (last >= 0x9C) : 0;
}

const char *find_curly_quote(const char *text) {
    for (; *text; text++)
        if (curly_strokes(text)) return text;
    return NULL;
}

bool is_in_curly_quotes(const char *text) {
    int strokes = curly_strokes(text);
    if (!strokes) return false;
    const char *closing = find_curly_quote(text + 1);
    while (closing && curly_strokes(closing) != strokes) closing = find_curly_quote(closing + 1);
    return !closing || !closing[strlen("\u201d")];
}

bool is_code_fence(const char *line) { return strncmp(line, "```", 3) == 0; }
