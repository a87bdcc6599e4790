#include "cli/print_lines.h"

#include "cli/summary_figures.h"

#include <stdio.h>
#include <string.h>

void print_lines(const Text *lines) {
    Text line = {0}, shown = {0};
    for (const char *at = text_string(lines); *at; at += line.length + (at[line.length] == '\n')) {
        text_clear(&line);
        text_clear(&shown);
        text_add_bytes(&line, at, strcspn(at, "\n"));
        figures_add_text(&shown, text_string(&line));
        puts(text_string(&shown));
    }
    text_free(&line);
    text_free(&shown);
}
