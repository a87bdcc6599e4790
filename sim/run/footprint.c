#include "run/footprint.h"

#include "engine/sampler.h"

/* Half of the gibibyte that a run keeps under; the rest is for tallies, trials and the compiler. */
enum { ALL_THREADS_BYTES = 512 << 20, BLOCK_BYTES = 8 << 20 };

/* What simulating has freed may stay with the process, so writing has a share of its own. Each of its threads
 * has a compressor, and chunks that wait for the file. */
enum { WRITING_BYTES = 256 << 20, CHUNK_BYTES_A_THREAD = 3 << 20, FEWEST_WRITERS = 2 };

size_t footprint_of_cell(const Cell *cell, const Arena *arena) {
    return arena_bytes(arena) + sampler_bytes_for(cell);
}

static size_t how_many_fit(size_t room, size_t each) { return each >= room ? 1 : room / (each ? each : 1); }

int footprint_threads(int threads, size_t bytes_each) {
    size_t most = how_many_fit(ALL_THREADS_BYTES, bytes_each);
    return most < (size_t)threads ? (int)most : threads;
}

int footprint_writing_threads(int threads, size_t bytes_each) {
    size_t most = how_many_fit(WRITING_BYTES, bytes_each + CHUNK_BYTES_A_THREAD);
    if (most < FEWEST_WRITERS) most = FEWEST_WRITERS;
    return footprint_threads(most < (size_t)threads ? (int)most : threads, bytes_each);
}

size_t footprint_block_cells(int threads, size_t cell_bytes) {
    size_t share = ALL_THREADS_BYTES / (size_t)threads;
    return how_many_fit(share < BLOCK_BYTES ? share : BLOCK_BYTES, cell_bytes);
}
