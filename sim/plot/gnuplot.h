/* Runs gnuplot, without a shell. Several threads may do so at once. */
#pragma once

#include "base/text.h"

/* Feeds it the script, and appends what it writes on its standard output to `output`. */
bool gnuplot_run(const Text *script, Text *output, Error *error);
