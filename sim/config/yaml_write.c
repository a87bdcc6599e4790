/* Writes a tree as a person would: indented, with short lists and maps on one line. */
#include "config/characters.h"
#include "config/read.h"

#include <ctype.h>
#include <string.h>

enum { INDENT = 2, LONGEST_INLINE = 80 };

bool yaml_means_nothing(const char *text) {
    return strcmp(text, "~") == 0 || strcmp(text, "null") == 0 || strcmp(text, "Null") == 0 ||
           strcmp(text, "NULL") == 0;
}

static bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80; }

/* Stricter than YAML, so that nothing written trips the reader's checks for slips. */
static bool can_be_plain(const char *text) {
    bool has_sign = *text == '-' || *text == '+';
    if (!is_word_byte(text[has_sign]) || yaml_means_nothing(text) || is_in_curly_quotes(text)) return false;
    for (const char *at = text; *at; at++)
        if (!is_word_byte(*at) && !strchr(" -+*/.%!", *at)) return false;
    return text[strlen(text) - 1] != ' ';
}

static void write_scalar(const Node *scalar, Text *out) {
    if (!scalar->is_quoted && can_be_plain(scalar->text)) {
        text_add(out, scalar->text);
        return;
    }
    text_add_char(out, '"');
    for (const char *at = scalar->text; *at; at++) {
        static const char ESCAPED[] = "\"\\\n\r\t", LETTERS[] = "\"\\nrt";
        const char *escaped = strchr(ESCAPED, *at);
        if (escaped) text_add_char(out, '\\');
        text_add_char(out, escaped ? LETTERS[escaped - ESCAPED] : *at);
    }
    text_add_char(out, '"');
}

static bool is_collection(const Node *node) { return node->kind == NODE_LIST || node->kind == NODE_MAP; }

static bool fits_inline(const Node *node) {
    size_t length = 0;
    for (size_t i = 0; i < node->count; i++) {
        if (node->items[i]->count) return false;
        length += strlen(node->items[i]->text) + 2;
        if (node->kind == NODE_MAP) length += strlen(node->keys[i]->text) + 2;
    }
    return length <= LONGEST_INLINE;
}

static void write_inline(const Node *node, Text *out) {
    if (node->kind == NODE_EMPTY) text_add(out, "null");
    if (node->kind == NODE_SCALAR) write_scalar(node, out);
    if (!is_collection(node)) return;
    text_add_char(out, node->kind == NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < node->count; i++) {
        if (i) text_add(out, ", ");
        if (node->kind == NODE_MAP) {
            write_scalar(node->keys[i], out);
            text_add(out, ": ");
        }
        write_inline(node->items[i], out);
    }
    text_add_char(out, node->kind == NODE_MAP ? '}' : ']');
}

/* The first line is already indented. */
static void write_block(const Node *node, int indent, Text *out) {
    for (size_t i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        if (i) text_printf(out, "%*s", indent, "");
        if (node->kind == NODE_MAP) write_scalar(node->keys[i], out);
        text_add_char(out, node->kind == NODE_MAP ? ':' : '-');
        if (fits_inline(item)) {
            text_add_char(out, ' ');
            write_inline(item, out);
            text_add_char(out, '\n');
            continue;
        }
        if (node->kind == NODE_MAP) text_printf(out, "\n%*s", indent + 1, "");
        text_add_char(out, ' ');
        write_block(item, indent + INDENT, out);
    }
}

void yaml_write(const Node *node, Text *out) {
    if (node->count) {
        write_block(node, 0, out);
    } else {
        write_inline(node, out);
        text_add_char(out, '\n');
    }
}
