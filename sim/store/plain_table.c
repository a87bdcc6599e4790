#include "store/plain_table.h"

#include "base/names.h"
#include "store/rows.h"

#include <string.h>

PlainTable plain_table_create(Arena *arena, const char *name, size_t rows, size_t most_columns) {
    return (PlainTable){name, rows, 0, arena_alloc(arena, most_columns, sizeof(PlainColumn))};
}

static PlainColumn *add_column(PlainTable *table, Arena *arena, const char *name) {
    for (size_t i = 0; i < table->column_count; i++)
        if (name_equal(table->columns[i].name, name))
            return add_column(table, arena, arena_printf(arena, "%s_", name));
    table->columns[table->column_count].name = name;
    return &table->columns[table->column_count++];
}

double *plain_table_add_numbers(PlainTable *table, Arena *arena, const char *name) {
    return add_column(table, arena, name)->numbers = arena_alloc(arena, table->row_count, sizeof(double));
}

const char **plain_table_add_texts(PlainTable *table, Arena *arena, const char *name) {
    return add_column(table, arena, name)->texts = arena_alloc(arena, table->row_count, sizeof(char *));
}

static PlainColumn find_column(const PlainTable *table, const char *name) {
    size_t length = strlen(name);
    for (size_t i = table->column_count; i-- > 0;) {
        const char *own = table->columns[i].name;
        if (strncmp(own, name, length) == 0 && !own[length + strspn(own + length, "_")])
            return table->columns[i];
    }
    return (PlainColumn){0};
}

double *plain_table_numbers(const PlainTable *table, const char *name) {
    return find_column(table, name).numbers;
}

const char **plain_table_texts(const PlainTable *table, const char *name) {
    return find_column(table, name).texts;
}

static PlainTable create_alike(const PlainTable *model, size_t rows, Arena *arena) {
    PlainTable table = plain_table_create(arena, model->name, rows, model->column_count);
    for (const PlainColumn *column = model->columns; column < model->columns + model->column_count; column++)
        if (column->numbers)
            plain_table_add_numbers(&table, arena, column->name);
        else
            plain_table_add_texts(&table, arena, column->name);
    return table;
}

static void copy_row(const PlainTable *from, size_t row, PlainTable *to, size_t new_row) {
    for (size_t i = 0; i < from->column_count; i++)
        if (from->columns[i].numbers)
            to->columns[i].numbers[new_row] = from->columns[i].numbers[row];
        else
            to->columns[i].texts[new_row] = from->columns[i].texts[row];
}

PlainTable plain_table_pick(const PlainTable *table, const size_t *rows, size_t count, Arena *arena) {
    PlainTable picked = create_alike(table, count, arena);
    for (size_t i = 0; i < count; i++) copy_row(table, rows[i], &picked, i);
    return picked;
}

PlainTable plain_table_join(const PlainTable *first, const PlainTable *second, Arena *arena) {
    PlainTable joined = create_alike(first, first->row_count + second->row_count, arena);
    for (size_t i = 0; i < first->row_count; i++) copy_row(first, i, &joined, i);
    for (size_t i = 0; i < second->row_count; i++) copy_row(second, i, &joined, first->row_count + i);
    return joined;
}

const char *const *plain_table_names(const PlainTable *table, Arena *arena) {
    const char **names = arena_alloc(arena, table->column_count, sizeof *names);
    for (size_t i = 0; i < table->column_count; i++) names[i] = table->columns[i].name;
    return names;
}

void plain_table_write(const PlainTable *table, TableFormat format, Text *out) {
    Arena arena = {0};
    Rows rows;
    rows_begin(&rows, format, plain_table_names(table, &arena), table->column_count);
    for (size_t row = 0; row < table->row_count; row++) {
        for (const PlainColumn *column = table->columns; column < table->columns + table->column_count;
             column++)
            if (column->numbers)
                rows_add_number(&rows, column->numbers[row]);
            else
                rows_add_text(&rows, column->texts[row]);
    }
    rows_end(&rows);
    text_add(out, text_string(&rows.text));
    rows_free(&rows);
    arena_free(&arena);
}
