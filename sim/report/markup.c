#include "report/markup.h"

#include <inttypes.h>

typedef const char *Escape(unsigned char byte);

static bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7F; }

static const char *escape_html(unsigned char byte) {
    switch (byte) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\t':
    case '\n': return NULL;
    default: return is_control(byte) ? " " : NULL;
    }
}

static const char *escape_json(unsigned char byte) {
    switch (byte) {
    case '<': return "\\u003c";
    case '"': return "\\\"";
    case '\\': return "\\\\";
    default: return is_control(byte) ? " " : NULL;
    }
}

/* Bytes that are not UTF-8 may pass: a browser shows them as U+FFFD, and never takes ASCII along with them.
 */
static bool add_escaped(Text *out, const char *text, size_t most, Escape *escape) {
    enum { LONGEST_CHARACTER = 4 };
    for (size_t end = out->length + most; *text; text++) {
        bool is_inside_character = (*text & 0xC0) == 0x80;
        if (out->length >= end + (is_inside_character ? LONGEST_CHARACTER : 0)) {
            text_add(out, "…");
            return false;
        }
        const char *escaped = escape((unsigned char)*text);
        if (escaped)
            text_add(out, escaped);
        else
            text_add_char(out, *text);
    }
    return true;
}

bool markup_add_text(Text *out, const char *text, size_t most) {
    return add_escaped(out, text, most, escape_html);
}

void markup_add_json(Text *out, const char *text, size_t most) {
    text_add_char(out, '"');
    add_escaped(out, text, most, escape_json);
    text_add_char(out, '"');
}

size_t markup_base64_length(const Text *bytes) { return (bytes->length + 2) / 3 * 4; }

void markup_add_base64(Text *out, const Text *bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->length; at += 3) {
        size_t taken = bytes->length - at < 3 ? bytes->length - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++)
            bits |= (uint32_t)(unsigned char)bytes->data[at + i] << (16 - 8 * i);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= taken; i++) group[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        text_add_bytes(out, group, sizeof group);
    }
}

void markup_add_cell_link(Text *out, uint64_t cell) {
    text_printf(out, " <a href=\"#cell-%" PRIu64 "\">Show this cell</a>", cell);
}
