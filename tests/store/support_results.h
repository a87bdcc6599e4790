/* Made-up results, in which every figure is a known function of its place. */
#pragma once

#include "store/tables.h"
#include "support/program.h"

/* An exchange with the default histograms, and axes a0, a1, ... that count from 0. */
ResultsHeader made_header(size_t axis_count, const size_t *counts);
#define MADE_HEADER(...) made_header(COUNT_OF(((const size_t[]){__VA_ARGS__})), (const size_t[]){__VA_ARGS__})
void make_a_duel(ResultsHeader *header); /* of up to three a side, with every array */

void made_cell(const ResultsHeader *header, uint64_t index, CellResult *cell);

typedef bool CellFilter(const ResultsHeader *header, uint64_t index);

/* Cells that `is_done` refuses are pending. NULL takes them all. */
void write_made(const char *path, const ResultsHeader *header, CellFilter *is_done);
void assert_holds_made(const char *path, CellFilter *is_done);

void write_cells(const char *path, const ResultsHeader *header, const CellResult *cells);
Results *open_results(const char *path);
const char *refusal_of(const char *path); /* asserts that opening or reading it is bad input */
const char *table_text(const char *path, Table table, TableFormat format);
const char *python(const char *program); /* its output */
