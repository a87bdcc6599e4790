/* The figures of the terminal summary, rounded for people. */
#pragma once

#include "store/results.h"

/* Appends users' text with its control characters made harmless, so that it cannot steer the terminal. */
void figures_add_text(Text *out, const char *text);

NumberText figures_percent(double share); /* never 0% or 100% unless it is exactly that */

/* One cell in full, from its summary, ledger and members. */
void figures_add_cell(Text *out, const ResultsHeader *header, const CellResult *cell);

typedef struct {
    uint64_t index;
    CellResult cell;     /* its summary alone */
    const char *heading; /* a line above this row, or NULL */
} FiguresRow;

void figures_add_table(Text *out, const ResultsHeader *header, const FiguresRow *rows, size_t count);
