/* The memory that cells take while they are loaded. Most take a few kilobytes, and the largest over 100 MB.
 */
#pragma once

#include "base/memory.h"
#include "model/cell.h"

/* `arena` holds the cell and nothing else. */
size_t footprint_of_cell(const Cell *cell, const Arena *arena);

/* How many of the threads may each hold that many bytes at once: at least 1. */
int footprint_threads(int threads, size_t bytes_each);

/* How many such cells a thread should load together: at least 1. */
size_t footprint_block_cells(int threads, size_t cell_bytes);

/* How many of `threads` may write the results, if each holds that much on the way to the store. */
int footprint_writing_threads(int threads, size_t bytes_each);
