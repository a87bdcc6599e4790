/* A cell as the page's scripts read it: JSON of a bounded size, however many bins the results have. */
#pragma once

#include "store/results.h"

/* Distributions are kept as whole parts of this many. */
enum { DISTRIBUTION_PARTS = 100000 };

/* The cell needs all its arrays. */
void cell_add_json(const ResultsHeader *header, uint64_t index, const CellResult *cell, Text *out);
