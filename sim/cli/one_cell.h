/* For the commands that look at a single cell. */
#pragma once

#include "cli/inputs.h"

typedef struct {
    Scenario *scenario;
    CellCompiler *compiler;
    Cell cell;
} OneCell;

/* Loads the first operand and compiles its cell. A sweep that --set has not pinned is bad input. Close it
 * whether or not it opened. */
bool one_cell_open(const Arguments *arguments, OneCell *one, Error *error);
void one_cell_close(OneCell *one);
