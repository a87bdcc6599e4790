/* Writes a dataset's blocks as HDF5 chunks. It shuffles and deflates them itself, several times faster than
 * HDF5's filters would, into bytes that those filters read. For store/ alone. */
#pragma once

#include "base/text.h"
#include "store/h5.h"

typedef struct ChunkWriter ChunkWriter;

/* Each gives NULL on failure, and keeps a pointer to the shape. */
ChunkWriter *chunks_create(hid_t file, const DatasetShape *shape, const Sweep *sweep, double pending);
ChunkWriter *chunks_reopen(hid_t file, const DatasetShape *shape, const Sweep *sweep, double pending);
hid_t chunks_dataset(const ChunkWriter *writer);

/* One thread's room for compressing. */
typedef struct ChunkPacker ChunkPacker;
ChunkPacker *chunk_packer_create(void);
void chunk_packer_free(ChunkPacker *packer); /* which may be NULL */

/* Replaces `packed` with the chunks of the block's cells. It touches no file, so any thread may call it. */
void chunks_pack(const ChunkWriter *writer, ChunkPacker *packer, const Block *block, const double *values,
                 Text *packed);
bool chunks_write(ChunkWriter *writer, const Block *block, const double *values, const Text *packed);
bool chunks_write_pending(ChunkWriter *writer, ChunkPacker *packer, const Block *block);

/* Frees the writer, which may be NULL. */
bool chunks_close(ChunkWriter *writer);
