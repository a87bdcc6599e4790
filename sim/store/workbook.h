/* A results file's tables as an Excel workbook, a sheet for each. */
#pragma once

#include "store/plain_table.h"
#include "store/tables.h"

/* Appends the file's bytes. `only` is one table, or TABLE_COUNT for all that the results keep. */
bool workbook_export(Results *results, Table only, Text *bytes, uint64_t *pending, Error *error);
bool workbook_export_plain(const PlainTable *tables, size_t count, Text *bytes, Error *error);

/* Whether one of those wrote this file, and no spreadsheet program has saved it since. */
bool workbook_is_an_export(const char *path);
