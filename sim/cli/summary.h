/* The short account of a results file that ends a run. */
#pragma once

#include "store/results.h"

#include <stdio.h>

/* Prints the title, the figures and any warnings, in flat memory. False if the file cannot be read. */
bool summary_print(Results *results, FILE *out, Error *error);
