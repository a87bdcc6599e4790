/* Keeps a slip in -o from replacing a file of another kind, or from writing one under a misleading name. */
#pragma once

#include "base/error.h"

typedef enum { OUTPUT_RESULTS, OUTPUT_REPORT, OUTPUT_SCENARIO, OUTPUT_SOURCE, OUTPUT_CHARTS } OutputKind;

/* False, with a bad-input error, if the path ends like another kind of file, or holds results that `kind`
 * would replace. */
bool output_kind_check(const char *path, OutputKind kind, Error *error);
