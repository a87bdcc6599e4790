/* Full blocks on their way to the file. A gang compresses them, and the leader alone writes them, in the
 * order in which they came: HDF5 takes one thread at a time, and the file's bytes stay the same. For store/
 * alone. */
#pragma once

#include "base/gang.h"
#include "store/chunks.h"

typedef struct Backlog Backlog;

Backlog *backlog_create(Gang *gang); /* which may be NULL */
void backlog_free(Backlog *backlog); /* drops what is unwritten; it may be NULL */

/* As chunks_write, but perhaps later, so that a failure may be an earlier block's. It takes `*values`, which
 * holds `size` bytes, and leaves another buffer of that size there. */
bool backlog_add(Backlog *backlog, ChunkWriter *chunks, const Block *block, double **values, size_t size);
bool backlog_add_pending(Backlog *backlog, ChunkWriter *chunks, const Block *block);
bool backlog_flush(Backlog *backlog);
