/* A small table that is held whole, such as a ranking. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "store/table_format.h"

typedef struct {
    const char *name;
    double *numbers; /* by row; NULL in a column of texts */
    const char **texts;
} PlainColumn;

typedef struct {
    const char *name;
    size_t row_count, column_count;
    PlainColumn *columns;
} PlainTable;

PlainTable plain_table_create(Arena *arena, const char *name, size_t rows, size_t most_columns);
double *plain_table_add_numbers(PlainTable *table, Arena *arena, const char *name);
const char **plain_table_add_texts(PlainTable *table, Arena *arena, const char *name);

/* NULL if there is no such column. Where a user's path took a name first, the last column that was given that
 * name is the one found. */
double *plain_table_numbers(const PlainTable *table, const char *name);
const char **plain_table_texts(const PlainTable *table, const char *name);

const char *const *plain_table_names(const PlainTable *table, Arena *arena); /* of its columns */

/* Row i of the new table is row `rows[i]` of the old. */
PlainTable plain_table_pick(const PlainTable *table, const size_t *rows, size_t count, Arena *arena);
PlainTable plain_table_join(const PlainTable *first, const PlainTable *second,
                            Arena *arena); /* of one shape */

void plain_table_write(const PlainTable *table, TableFormat format, Text *out);
