#pragma once

#include "support/program.h"

/* Runs a scenario to answers.h5, and gives what the run printed. */
const char *run_scenario(const char *yaml);
const char *table(const char *name); /* of answers.h5, as CSV */

/* The number in the one row whose fields, joined by commas, begin with `start`. */
double figure(const char *csv, const char *start, const char *column);
