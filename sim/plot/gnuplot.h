#pragma once

#include "base/text.h"

/* Feeds gnuplot the script, and appends what it writes on its standard output to `output`. */
bool gnuplot_run(const Text *script, Text *output, Error *error);
