/* Lines two runs up, by their inputs and their axes' values. For analysis/ alone. */
#pragma once

#include "analysis/diff.h"

/* Fills `inputs`, `axes` and `shared`, from the headers. */
void diff_match(Diff *diff);

/* The cell of the earlier run that has this later cell's values, or NO_MATCH. */
int64_t diff_earlier_cell(const Diff *diff, uint64_t cell);
