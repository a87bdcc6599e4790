/* Finds the table in a spreadsheet: its separator, its header and its column of names. */
#include "base/names.h"
#include "config/characters.h"
#include "config/csv_cells.h"
#include "config/dice.h"
#include "config/key_set.h"
#include "config/number.h"
#include "config/read.h"

#include <string.h>

enum { MOST_ROWS_ABOVE_HEADER = 100, MAX_COLUMNS = 256 };

static const char SEPARATORS[] = ",;\t|";
static const char *const TOTALS[] = {"total", "totals", "subtotal", "grand total", "sum"};

typedef struct {
    Arena *arena;
    const char *const *columns;
    size_t column_count;
    Error *error;
    CsvSheet sheet;
    const CsvRow *header;
    size_t name_column;
    KeySet names;
} Table;

static bool is_field(const Table *table, const CsvCell *cell) {
    return name_find(cell->value->text, table->columns, table->column_count) >= 0;
}

static bool heads_notes(const CsvCell *heading) { return heading->value->text[0] == '#'; }

static const CsvCell *cell_at(const CsvRow *row, size_t column) {
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].column == column) return &row->cells[i];
    return NULL;
}

static const CsvCell *name_heading(const CsvRow *row) {
    for (size_t i = 0; i < row->count; i++)
        if (name_equal(row->cells[i].value->text, "name")) return &row->cells[i];
    return NULL;
}

/* The first row that is mostly known columns, or else the one with the most, or else the first of several
 * cells. Gives how well it fits: 0 where nothing does. */
static size_t find_header(const Table *table, const CsvSheet *sheet, const CsvRow **header) {
    size_t best = 0;
    for (size_t i = 0; i < sheet->count && i <= MOST_ROWS_ABOVE_HEADER; i++) {
        const CsvRow *row = &sheet->rows[i];
        size_t fields = 0, notes = 0;
        for (size_t j = 0; j < row->count; j++) {
            fields += is_field(table, &row->cells[j]);
            notes += heads_notes(&row->cells[j]);
        }
        size_t fit = 2 * (fields + (name_heading(row) != NULL)) + (row->count > 1);
        bool is_header = fields && row->count > 1 && 2 * (fields + 1) > row->count - notes;
        if (fit > best || is_header) best = fit, *header = row;
        if (is_header) break;
    }
    return best;
}

static bool split_sheet(Table *table, const Source *source) {
    char separator = SEPARATORS[0];
    size_t best = 0;
    for (const char *candidate = SEPARATORS; *candidate; candidate++) {
        Arena scratch = {0};
        CsvSheet sheet = {0};
        const CsvRow *header = NULL;
        Error reported_later = {0};
        csv_split(&scratch, source, *candidate, &sheet, &reported_later);
        size_t fit = find_header(table, &sheet, &header);
        if (fit > best) best = fit, separator = *candidate;
        arena_free(&scratch);
    }
    if (!csv_split(table->arena, source, separator, &table->sheet, table->error)) return false;
    if (find_header(table, &table->sheet, &table->header)) return true;
    return place_error(table->error, place_start(source),
                       "there is no header row; start with one such as 'name,%s', with commas, semicolons or "
                       "tabs between the columns",
                       table->column_count ? table->columns[0] : "");
}

static bool is_comment(const CsvRow *row) {
    const char *text = row->cells[0].value->text;
    return is_code_fence(text) || (*text == '#' && (row->count == 1 || !text[1] || text[1] == ' '));
}

static bool find_name_column(Table *table) {
    const CsvCell *named = name_heading(table->header), *first = table->header->cells;
    while (heads_notes(first) && first + 1 < table->header->cells + table->header->count) first++;
    table->name_column = named ? named->column : first->column;
    if (named || !is_field(table, first)) return true;
    /* The names may stand under an empty corner. */
    if (table->name_column-- > 0) return true;
    return place_error(table->error, first->value->place,
                       "no column holds the entries' names; put them first, or head their column 'name'");
}

static bool looks_like_value(const char *text) {
    NumberLiteral literal;
    kt_dice dice;
    DiceScan scan;
    NumberStatus status = number_parse(text, &literal);
    return status == NUMBER_OK || status == NUMBER_DECIMAL_COMMA || dice_parse(text, &dice, &scan) == DICE_OK;
}

static bool check_header(const Table *table) {
    const CsvRow *header = table->header;
    if (header->count > MAX_COLUMNS)
        return place_error(table->error, header->cells[MAX_COLUMNS].value->place,
                           "the table has more than the limit of %d columns", MAX_COLUMNS);
    for (size_t i = 0; i < header->count; i++) {
        const Node *heading = header->cells[i].value;
        if (heads_notes(&header->cells[i])) continue;
        for (size_t j = 0; j < i; j++)
            if (name_equal(heading->text, header->cells[j].value->text))
                return place_error(table->error, heading->place, "there are two columns '%s'; keep one",
                                   heading->text);
        if (header->cells[i].column == table->name_column || is_field(table, &header->cells[i])) continue;
        if (looks_like_value(heading->text))
            return place_error(table->error, header->cells[0].value->place,
                               "the header row is missing; above this row, add one that names the columns");
        place_unknown(table->error, heading->place, "column", heading->text, table->columns,
                      table->column_count);
        if (!name_nearest(heading->text, table->columns, table->column_count))
            error_append(table->error, "\nTo keep a column of notes, start its heading with #.");
        return false;
    }
    return true;
}

/* Titles and notes above the header are passed over, but an entry that sorting has moved there must not be.
 */
static bool check_above_header(const Table *table, const CsvRow *row) {
    if (is_comment(row) || 2 * row->count <= table->header->count || !cell_at(row, table->name_column))
        return true;
    for (size_t i = 0; i < row->count; i++) {
        const CsvCell *cell = &row->cells[i];
        if (cell->column != table->name_column && cell_at(table->header, cell->column) &&
            looks_like_value(cell->value->text))
            return place_error(
                table->error, row->cells[0].value->place,
                "this looks like an entry, but the header is below it on line %d; move it under "
                "the header, or start it with '# ' if it is a note",
                table->header->cells[0].value->place.line);
    }
    return true;
}

static bool repeats_header(const Table *table, const CsvRow *row) {
    if (row->count != table->header->count) return false;
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].column != table->header->cells[i].column ||
            !name_equal(row->cells[i].value->text, table->header->cells[i].value->text))
            return false;
    return true;
}

static bool is_digits(const Node *value) {
    return !value->is_quoted && !value->text[strspn(value->text, "0123456789")];
}

static bool check_name(Table *table, const CsvRow *row, Node *name) {
    if (strlen(name->text) > MAX_KEY_BYTES)
        return place_error(table->error, name->place, "this name is longer than the limit of %d bytes",
                           MAX_KEY_BYTES);
    if (is_in_curly_quotes(name->text))
        return place_error(table->error, name->place, "%s", CURLY_QUOTES_PROBLEM);
    if (name_find(name->text, TOTALS, COUNT_OF(TOTALS)) >= 0)
        return place_error(table->error, name->place,
                           "this looks like a row of totals; delete it, or start it with '# '");
    if (row->count == 1 && row->follows_empty_row && strchr(name->text, ' '))
        return place_error(
            table->error, name->place,
            "this row has no values; start it with # if it is a note, or give the entry a value");
    Node **first = key_set_slot(&table->names, name_canonical(table->arena, name->text));
    if (*first)
        return place_error(table->error, name->place,
                           "repeated name '%s': line %d already has '%s'; keep one", name->text,
                           (*first)->place.line, (*first)->text);
    *first = name;
    return true;
}

static bool read_fields(const Table *table, const CsvRow *row, Node *fields) {
    for (size_t i = 0; i < row->count; i++) {
        const CsvCell *cell = &row->cells[i], *heading = cell_at(table->header, cell->column);
        Node *value = cell->value;
        bool is_row_number = !heading && i == 0 && cell->column < table->name_column && is_digits(value);
        if (cell->column == table->name_column || is_row_number || (heading && heads_notes(heading)))
            continue;
        if (table->sheet.separator == ',' && i > 0 && is_digits(cell[-1].value) && is_digits(value) &&
            cell[-1].value->place.end + 1 == value->place.begin && *value->text == '0' &&
            strlen(value->text) == 3)
            return place_error(table->error, cell[-1].value->place,
                               "the comma cuts '%s,%s' into two cells; write the number without it",
                               cell[-1].value->text, value->text);
        if (!heading)
            return place_error(table->error, value->place,
                               "'%s' is in a column with no heading; name the column, or if a '%c' has cut a "
                               "value in two, put that value in quotes",
                               value->text, table->sheet.separator);
        node_add(table->arena, fields, node_copy(table->arena, heading->value), value);
    }
    return true;
}

static bool read_entry(Table *table, const CsvRow *row, Node *entries) {
    if (is_comment(row) || repeats_header(table, row)) return true;
    const CsvCell *name = cell_at(row, table->name_column);
    Place start = row->cells[0].value->place;
    if (!name)
        return place_error(table->error, start, "this row has no name; give it one, or delete the row");
    if (entries->count == MAX_KEYS)
        return place_error(table->error, start, "the table has more than the limit of %s rows",
                           number_grouped(MAX_KEYS).text);
    Node *fields = node_new(table->arena, NODE_MAP, name->value->place);
    node_add(table->arena, entries, name->value, fields);
    return check_name(table, row, name->value) && read_fields(table, row, fields);
}

Node *csv_read(Arena *arena, const Source *source, const char *const *columns, size_t column_count,
               Error *error) {
    Table table = {arena, columns, column_count, error};
    if (!split_sheet(&table, source) || !find_name_column(&table) || !check_header(&table)) return NULL;
    Node *entries = node_new(arena, NODE_MAP, table.header->cells[0].value->place);
    bool is_read = true;
    for (const CsvRow *row = table.sheet.rows; is_read && row < table.sheet.rows + table.sheet.count; row++) {
        if (row < table.header) is_read = check_above_header(&table, row);
        if (row > table.header) is_read = read_entry(&table, row, entries);
    }
    key_set_free(&table.names);
    return is_read && csv_settle_values(arena, entries, table.sheet.separator, error) ? entries : NULL;
}
