/* UTF-8, and the characters that word processors and web pages slip into a file. */
#pragma once

#include "base/text.h"

enum { CHARACTER_INVALID = -1, CHARACTER_DROPPED = -2 };

/* Reads one character and moves past it. A byte that starts none is passed over as CHARACTER_INVALID. */
int32_t character_read(const char **at, const char *end);
void character_write(Text *out, int32_t character);

static inline bool byte_starts_character(char byte) { return (byte & 0xC0) != 0x80; }

static inline int32_t character_from_surrogates(int32_t high, int32_t low) {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/* Unusual spaces and line ends become plain ones, and invisible marks CHARACTER_DROPPED. */
int32_t character_tidy(int32_t character);
bool character_is_control(int32_t character); /* tab and line feed are not */

/* Whether curly quotes stand where straight ones were meant: around all of `text`, or opened and not closed.
 */
bool is_in_curly_quotes(const char *text);
const char *find_curly_quote(const char *text); /* or NULL */
extern const char CURLY_QUOTES_PROBLEM[];

/* The ``` that comes along with text copied from a chat or a wiki. */
bool is_code_fence(const char *line);
