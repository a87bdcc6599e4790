#include "config/csv_cells.h"
#include "config/read.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *text, *at;
    char ends[3]; /* of a cell: the separator and the line feed */
    Place place;  /* at or before `at` */
    Text cell;
    Error *error;
} Splitter;

static const char *skip_blanks(const Splitter *splitter, const char *at) {
    while ((*at == ' ' || *at == '\t') && *at != splitter->ends[0]) at++;
    return at;
}

/* The text from `at` to the closing quote, which it gives; NULL if there is none. */
static const char *take_quoted(const char *at, Text *cell) {
    for (; *at; at++) {
        if (*at == '"' && *++at != '"') return at - 1;
        text_add_char(cell, *at);
    }
    return NULL;
}

/* Spreadsheets keep text from becoming a date as ="1-2" or '1-2. Line breaks in a cell are only layout. */
static const char *cell_text(Arena *arena, const Text *cell) {
    const char *at = text_string(cell), *end = at + cell->length;
    if (end - at >= 3 && at[0] == '=' && at[1] == '"' && end[-1] == '"') at += 2, end--;
    if (*at == '\'' && !strchr(at + 1, '\'')) at++;
    char *text = arena_alloc(arena, (size_t)(end - at) + 1, 1), *to = text;
    for (bool has_gap = false; at < end; at++) {
        bool is_blank = strchr(" \t\n", *at);
        if (!is_blank && has_gap && to > text) *to++ = ' ';
        if (!is_blank) *to++ = *at;
        has_gap = is_blank;
    }
    return text;
}

/* Leaves `*value` NULL for an empty cell. */
static bool read_cell(Splitter *splitter, Node **value) {
    const char *start = splitter->at = skip_blanks(splitter, splitter->at), *end = NULL;
    if (strchr(splitter->ends, *start)) return true;
    splitter->place = place_advance(splitter->place, (size_t)(start - splitter->text));
    text_clear(&splitter->cell);
    bool is_quoted = *start == '"';
    if (is_quoted) {
        end = take_quoted(start + 1, &splitter->cell);
        splitter->at = end ? skip_blanks(splitter, ++end) : start;
        is_quoted = end && strchr(splitter->ends, *splitter->at);
        if (!is_quoted && (!end || memchr(start, '\n', (size_t)(end - start))))
            return place_error(splitter->error, splitter->place,
                               "this quote is never closed; inside quotes, write a quote as \"\"");
    }
    if (!is_quoted) {
        end = splitter->at += strcspn(splitter->at, splitter->ends);
        text_clear(&splitter->cell);
        text_add_bytes(&splitter->cell, start, (size_t)(end - start));
    }
    if (strspn(text_string(&splitter->cell), " \t\n") == splitter->cell.length) return true;
    const char *text = cell_text(splitter->arena, &splitter->cell);
    if (!*text) return true;
    *value = node_new(splitter->arena, NODE_SCALAR, splitter->place);
    (*value)->place.end = (size_t)(end - splitter->text);
    (*value)->text = text;
    (*value)->is_quoted = is_quoted;
    return true;
}

bool csv_split(Arena *arena, const Source *source, char separator, CsvSheet *sheet, Error *error) {
    Splitter splitter = {arena,         source->text, source->text, {separator, '\n'}, place_start(source),
                         .error = error};
    CsvCell *cells = NULL;
    CsvRow *rows = NULL;
    size_t cell_room = 0, row_room = 0, row_count = 0, filled = 0, total = 0;
    bool is_split = true, follows_empty_row = false;
    for (size_t column = 0; is_split; column++) {
        Node *value = NULL;
        is_split = read_cell(&splitter, &value);
        if (value && ++total > MAX_VALUES)
            is_split = place_error(error, value->place, "the file has more than the limit of %s cells",
                                   number_grouped(MAX_VALUES).text);
        if (value) {
            cells = memory_reserve(cells, &cell_room, filled + 1, sizeof *cells);
            cells[filled++] = (CsvCell){column, value};
        }
        char end = *splitter.at++;
        if (end == separator) continue;
        if (filled) {
            rows = memory_reserve(rows, &row_room, row_count + 1, sizeof *rows);
            rows[row_count++] =
                (CsvRow){arena_copy(arena, cells, filled, sizeof *cells), filled, follows_empty_row};
        }
        if (!end) break;
        follows_empty_row = !filled;
        filled = 0;
        column = SIZE_MAX; /* the loop makes it 0 */
    }
    *sheet = (CsvSheet){separator, arena_copy(arena, rows, row_count, sizeof *rows), row_count};
    free(cells);
    free(rows);
    text_free(&splitter.cell);
    return is_split;
}
