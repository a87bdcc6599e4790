/* Gives store/results.h's readers the session's tallies, in place of a file. */
#pragma once

#include "store/results.h"

const ResultsHeader *live_results_header(void); /* NULL while there is no run */

/* A cell that has only some of its trials is pending, as in a file, or reads as sampled if `is_rough`. Close
 * them before the tallies change. */
Results *live_results_open(bool is_rough);
