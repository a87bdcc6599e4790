/* Stands in for store/reader.c. Summaries are kept, and arrays worked out again whenever they are read. */
#include "workbench/wasm/live_results.h"

#include "store/summarize.h"
#include "workbench/wasm/session.h"

#include <stdlib.h>
#include <string.h>

struct Results {
    ResultsHeader header;
    Summarizer *summarizer;
    bool is_rough;
    CellResult whole;
    CellResult *summaries; /* by cell, without arrays */
};

static void summarize(Results *results, uint64_t cell) {
    const Block *block = session.blocks[cell / session.plan.block_cells];
    size_t offset = (size_t)(cell % session.plan.block_cells);
    CellStatus status = block->statuses[offset];
    if (status == STATUS_PENDING && results->is_rough) status = STATUS_SAMPLED;
    summarize_cell(results->summarizer, &block->tallies[offset], status, &results->whole);
}

const ResultsHeader *live_results_header(void) { return session.block_count ? &session.header : NULL; }

Results *live_results_open(bool is_rough) {
    ResultsHeader header = session.header;
    Results *results = memory_zeroed(1, sizeof *results);
    *results = (Results){.header = header,
                         .is_rough = is_rough,
                         .summarizer = summarizer_create(&session.plan.layout, &session.header),
                         .summaries = memory_zeroed((size_t)header.sweep.cell_count, sizeof(CellResult))};
    cell_result_init(&results->whole, &header);
    for (uint64_t i = 0; i < header.sweep.cell_count; i++) {
        summarize(results, i);
        results->summaries[i] = results->whole;
    }
    return results;
}

void results_close(Results *results) {
    summarizer_free(results->summarizer);
    cell_result_free(&results->whole);
    free(results->summaries);
    free(results);
}

void results_forget_blocks(Results *results) { (void)results; }

const ResultsHeader *results_header(const Results *results) { return &results->header; }

bool results_read(Results *results, uint64_t index, unsigned arrays, CellResult *cell, Error *error) {
    if (index >= results->header.sweep.cell_count) return error_failed(error, "there is no such cell");
    const CellResult *kept = &results->summaries[index];
    memcpy(cell->summary, kept->summary, sizeof cell->summary);
    cell->max_rounds = kept->max_rounds;
    cell->round_seconds = kept->round_seconds;
    if (arrays) summarize(results, index);
    for (CellArray array = 0; array < ARRAY_COUNT; array++)
        if (arrays >> array & 1 && results->whole.arrays[array])
            memcpy(cell->arrays[array], results->whole.arrays[array],
                   results_array_size(&results->header, array) * sizeof(double));
    return true;
}

bool results_read_column(Results *results, Column column, uint64_t first, size_t count, double *values,
                         Error *error) {
    if (first + count > results->header.sweep.cell_count) return error_failed(error, "there is no such cell");
    for (size_t i = 0; i < count; i++) values[i] = results->summaries[first + i].summary[column];
    return true;
}
