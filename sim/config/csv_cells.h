/* A spreadsheet's text, cut into rows and cells, and what those cells mean as values. */
#pragma once

#include "config/node.h"

typedef struct {
    size_t column; /* from 0 */
    Node *value;   /* trimmed, and never empty */
} CsvCell;

typedef struct {
    const CsvCell *cells; /* the filled ones: at least one */
    size_t count;
    bool follows_empty_row;
} CsvRow;

typedef struct {
    char separator;
    CsvRow *rows; /* those with something in them */
    size_t count;
} CsvSheet;

/* On failure the sheet still holds the rows before the fault. */
bool csv_split(Arena *arena, const Source *source, char separator, CsvSheet *sheet, Error *error);

/* Rewrites the numbers among a table's values in plain form, and refuses what a spreadsheet has spoilt. */
bool csv_settle_values(Arena *arena, Node *table, char separator, Error *error);
