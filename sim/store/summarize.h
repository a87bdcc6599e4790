/* From an engine's tallies to what a results file holds. Nothing here touches HDF5, so any thread may call
 * it.
 */
#pragma once

#include "engine/tally.h"
#include "model/scenario.h"
#include "store/results.h"

/* For a whole run, shard 1 of 1. The header points into the scenario and the arena. */
ResultsHeader summarize_header(const Scenario *scenario, const TallyLayout *layout, Arena *arena);

/* One per thread. It keeps pointers to the layout and the header. */
typedef struct Summarizer Summarizer;
Summarizer *summarizer_create(const TallyLayout *layout, const ResultsHeader *header);
void summarizer_free(Summarizer *summarizer);

/* Overwrites all of `cell`, which cell_result_init prepared for the same header. An exact tally is
 * STATUS_EXACT whatever `status` says, and a tally with no trials is pending. */
void summarize_cell(Summarizer *summarizer, const Tally *tally, CellStatus status, CellResult *cell);

/* Whether each probability's 95% interval lies within `precision` of its estimate, and the mean's within that
 * share of the mean. The mean is waived where under 1% of trials end. */
bool summarize_is_precise(const Tally *tally, const TallyLayout *layout, double precision);
