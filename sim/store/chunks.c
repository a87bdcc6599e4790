/* A block's chunks are slices along the cell's longest dimension. Most of a histogram's far slices hold only
 * zeros, which is the dataset's fill value, and so are never written. */
#include "store/chunks.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_DOUBLES = 12 << 10, MOST_PLAIN_DOUBLES = 512, DEFLATE_LEVEL = 1 };

struct ChunkWriter {
    const DatasetShape *shape;
    hid_t dataset;
    double fill, pending;
    bool is_plain; /* too small to gain by chunks */

    /* A cell is rows of `row_length` doubles, and a chunk takes `slice_length` of each row. */
    size_t sliced_dimension, rows_per_cell, row_length, slice_length, doubles_per_step;
    size_t chunk_length;
    Text pending_chunk; /* once it has been needed */
};

struct ChunkPacker {
    double *chunk;
    unsigned char *shuffled;
    size_t room; /* of both, in doubles */
    struct libdeflate_compressor *compressor;
};

/* In a packed block, each chunk's bytes follow one of these. */
typedef struct {
    size_t start, length; /* the former in a row, and the latter in bytes */
} ChunkLabel;

static void choose_chunk(ChunkWriter *writer, const Sweep *sweep, uint64_t chunk[MAX_RANK]) {
    const DatasetShape *shape = writer->shape;
    memcpy(chunk, dataset_block(shape, sweep, 0).extents, MAX_RANK * sizeof *chunk);
    writer->rows_per_cell = writer->row_length = writer->slice_length = writer->doubles_per_step = 1;
    if (shape->cell_rank > 0) {
        size_t sliced = sweep->axis_count;
        for (size_t i = sliced; i < shape->rank; i++)
            if (shape->extents[i] > shape->extents[sliced]) sliced = i;
        for (size_t i = sliced + 1; i < shape->rank; i++) writer->doubles_per_step *= shape->extents[i];
        uint64_t steps = shape->extents[sliced];
        uint64_t slices = (shape->block_cells * shape->size + CHUNK_DOUBLES - 1) / CHUNK_DOUBLES;
        chunk[sliced] = (steps + slices - 1) / slices;
        writer->sliced_dimension = sliced;
        writer->row_length = steps * writer->doubles_per_step;
        writer->slice_length = chunk[sliced] * writer->doubles_per_step;
        writer->rows_per_cell = shape->size / writer->row_length;
    }
    writer->chunk_length = shape->block_cells * writer->rows_per_cell * writer->slice_length;
}

static ChunkWriter *begin(hid_t file, const DatasetShape *shape, const Sweep *sweep, double pending,
                          bool is_new) {
    ChunkWriter *writer = memory_zeroed(1, sizeof *writer);
    *writer = (ChunkWriter){.shape = shape, .pending = pending, .fill = shape->cell_rank ? 0 : pending};
    writer->is_plain = sweep->cell_count <= MOST_PLAIN_DOUBLES / shape->size;
    uint64_t chunk[MAX_RANK];
    choose_chunk(writer, sweep, chunk);
    writer->dataset = !is_new
                          ? H5Dopen2(file, shape->name, H5P_DEFAULT)
                          : h5_create_dataset(file, shape->name, H5T_NATIVE_DOUBLE, shape->rank,
                                              shape->extents, writer->is_plain ? NULL : chunk, &writer->fill);
    if (writer->dataset >= 0) return writer;
    chunks_close(writer);
    return NULL;
}

ChunkWriter *chunks_create(hid_t file, const DatasetShape *shape, const Sweep *sweep, double pending) {
    return begin(file, shape, sweep, pending, true);
}

ChunkWriter *chunks_reopen(hid_t file, const DatasetShape *shape, const Sweep *sweep, double pending) {
    return begin(file, shape, sweep, pending, false);
}

hid_t chunks_dataset(const ChunkWriter *writer) { return writer->dataset; }

ChunkPacker *chunk_packer_create(void) { return memory_zeroed(1, sizeof(ChunkPacker)); }

void chunk_packer_free(ChunkPacker *packer) {
    if (!packer) return;
    libdeflate_free_compressor(packer->compressor);
    free(packer->chunk);
    free(packer->shuffled);
    free(packer);
}

static void make_room(ChunkPacker *packer, size_t doubles) {
    if (doubles <= packer->room) return;
    packer->chunk = memory_resize(packer->chunk, doubles, sizeof(double));
    packer->shuffled = memory_resize(packer->shuffled, doubles, sizeof(double));
    packer->room = doubles;
}

static void set_all(double *values, size_t count, double value) {
    for (size_t i = 0; i < count; i++) values[i] = value;
}

/* By their bits, since NaN equals nothing. */
static bool all_are(const double *values, size_t count, double value) {
    uint64_t wanted = 0, differences = 0;
    memcpy(&wanted, &value, sizeof wanted);
#pragma omp simd reduction(| : differences)
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        differences |= bits ^ wanted;
    }
    return differences == 0;
}

/* False, with nothing gathered, if the slice holds only the fill value. */
static bool gather_slice(const ChunkWriter *writer, const Block *block, const double *values, size_t start,
                         double *chunk) {
    size_t rows = block->count * writer->rows_per_cell, slice = writer->slice_length;
    size_t length = writer->row_length - start < slice ? writer->row_length - start : slice;
    size_t blank_rows = 0;
    while (blank_rows < rows &&
           all_are(values + blank_rows * writer->row_length + start, length, writer->fill))
        blank_rows++;
    if (blank_rows == rows) return false;
    if (rows * length < writer->chunk_length) set_all(chunk, writer->chunk_length, writer->fill);
    for (size_t row = 0; row < rows; row++)
        memcpy(chunk + row * slice, values + row * writer->row_length + start, length * sizeof *values);
    return true;
}

/* Appends the `length` doubles that the packer holds, compressed. */
static void pack_chunk(ChunkPacker *packer, size_t length, Text *out) {
    const unsigned char *restrict bytes = (const unsigned char *)packer->chunk;
    unsigned char *restrict shuffled = packer->shuffled;
#pragma omp simd
    for (size_t i = 0; i < length; i++)
#pragma GCC unroll 8
        for (size_t byte = 0; byte < sizeof(double); byte++)
            shuffled[byte * length + i] = bytes[i * sizeof(double) + byte];
    if (!packer->compressor) packer->compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!packer->compressor) memory_exhausted();
    size_t room = libdeflate_zlib_compress_bound(packer->compressor, length * sizeof(double));
    out->data = memory_reserve(out->data, &out->capacity, out->length + room + 1, 1);
    out->length += libdeflate_zlib_compress(packer->compressor, shuffled, length * sizeof(double),
                                            out->data + out->length, room);
}

void chunks_pack(const ChunkWriter *writer, ChunkPacker *packer, const Block *block, const double *values,
                 Text *packed) {
    text_clear(packed);
    if (writer->is_plain) return;
    make_room(packer, writer->chunk_length);
    for (size_t start = 0; start < writer->row_length; start += writer->slice_length) {
        if (!gather_slice(writer, block, values, start, packer->chunk)) continue;
        ChunkLabel label = {.start = start};
        size_t label_at = packed->length;
        text_add_bytes(packed, &label, sizeof label);
        pack_chunk(packer, writer->chunk_length, packed);
        label.length = packed->length - label_at - sizeof label;
        memcpy(packed->data + label_at, &label, sizeof label);
    }
}

static bool write_chunk(const ChunkWriter *writer, const Block *block, ChunkLabel label, const char *bytes) {
    hsize_t offset[MAX_RANK];
    for (size_t i = 0; i < writer->shape->rank; i++) offset[i] = block->start[i];
    offset[writer->sliced_dimension] += label.start / writer->doubles_per_step;
    return H5Dwrite_chunk(writer->dataset, H5P_DEFAULT, 0, offset, label.length, bytes) >= 0;
}

bool chunks_write(ChunkWriter *writer, const Block *block, const double *values, const Text *packed) {
    if (writer->is_plain)
        return h5_write_block(writer->dataset, H5T_NATIVE_DOUBLE, writer->shape->rank, block, values);
    for (size_t at = 0; at < packed->length;) {
        ChunkLabel label;
        memcpy(&label, packed->data + at, sizeof label);
        if (!write_chunk(writer, block, label, packed->data + at + sizeof label)) return false;
        at += sizeof label + label.length;
    }
    return true;
}

bool chunks_write_pending(ChunkWriter *writer, ChunkPacker *packer, const Block *block) {
    Text *chunk = &writer->pending_chunk;
    if (!writer->is_plain && writer->shape->cell_rank == 0) return true; /* that is its fill value */
    if (chunk->length == 0) {
        make_room(packer, writer->chunk_length);
        set_all(packer->chunk, writer->chunk_length, writer->pending);
        if (writer->is_plain) return chunks_write(writer, block, packer->chunk, NULL);
        pack_chunk(packer, writer->chunk_length, chunk);
    }
    for (size_t start = 0; start < writer->row_length; start += writer->slice_length)
        if (!write_chunk(writer, block, (ChunkLabel){start, chunk->length}, chunk->data)) return false;
    return true;
}

bool chunks_close(ChunkWriter *writer) {
    if (!writer) return true;
    bool ok = h5_close(writer->dataset);
    text_free(&writer->pending_chunk);
    free(writer);
    return ok;
}
