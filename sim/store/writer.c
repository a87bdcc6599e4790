#include "store/writer.h"

#include "store/header.h"
#include "store/seal.h"

#include <errno.h>
#include <hdf5_hl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* HDF5 does not pass on a system call's error, but it leaves errno alone. */
bool writer_failed(const ResultsWriter *writer, Error *error) {
    return error_failed(error, "cannot write %s: %s", writer->path,
                        errno ? strerror(errno) : "HDF5 refused it");
}

static hid_t cell_scale(ResultsWriter *writer, ScaleKind kind) {
    if (writer->cell_scales[kind] == 0) {
        Scale scale = dataset_scale(writer->header, kind);
        double *numbers = scale.texts ? NULL : memory_zeroed(scale.bins.count, sizeof *numbers);
        for (size_t i = 0; numbers && i < scale.bins.count; i++) numbers[i] = bins_value(&scale.bins, i);
        writer->cell_scales[kind] =
            header_write_scale(writer->file, scale.name, scale.bins.count, numbers, scale.texts);
        free(numbers);
    }
    return writer->cell_scales[kind];
}

static bool attach_scales(ResultsWriter *writer, hid_t dataset, const DatasetShape *shape) {
    size_t axis_count = writer->header->sweep.axis_count;
    for (size_t i = 0; i < shape->rank; i++) {
        hid_t scale =
            i < axis_count ? writer->axis_scales[i] : cell_scale(writer, shape->scales[i - axis_count]);
        if (scale < 0 || H5DSattach_scale(dataset, scale, (unsigned)i) < 0) return false;
    }
    return true;
}

static bool open_stream(ResultsWriter *writer, int dataset) {
    Stream *stream = &writer->streams[dataset];
    const DatasetShape *shape = &stream->shape;
    const Sweep *sweep = &writer->header->sweep;
    if (shape->size == 0) return true;
    if (dataset == COLUMN_STATUS) {
        writer->status_words = h5_create_dataset(writer->file, column_name(COLUMN_STATUS), h5_text_type(),
                                                 shape->rank, shape->extents, NULL, NULL);
        if (writer->status_words < 0 || !attach_scales(writer, writer->status_words, shape)) return false;
    }
    stream->chunks = chunks_create(writer->file, shape, sweep, stream->pending);
    return stream->chunks && attach_scales(writer, chunks_dataset(stream->chunks), shape);
}

ResultsWriter *writer_allocate(const char *path, const ResultsHeader *header) {
    ResultsWriter *writer = memory_zeroed(1, sizeof *writer);
    writer->header = header;
    writer->path = memory_copy_text(path);
    writer->backlog = backlog_create(NULL);
    for (int dataset = 0; dataset < DATASET_COUNT; dataset++) {
        Stream *stream = &writer->streams[dataset];
        stream->shape = dataset_shape(header, dataset);
        if (stream->shape.size == 0) continue;
        stream->pending = dataset == COLUMN_STATUS ? STATUS_PENDING : NAN;
        stream->block = dataset_block(&stream->shape, &header->sweep, 0);
        stream->values = memory_zeroed(stream->shape.block_cells * stream->shape.size, sizeof(double));
    }
    return writer;
}

uint64_t results_next_cell(const ResultsWriter *writer) { return writer->next_cell; }

ResultsWriter *results_create(const char *path, const ResultsHeader *header, Error *error) {
    for (size_t axis = 0; axis < header->sweep.axis_count; axis++)
        if (!results_check_axis_name(header->sweep.axes[axis].path, error)) return NULL;
    ResultsWriter *writer = writer_allocate(path, header);
    errno = 0;
    writer->file = h5_create_file(path);
    if (writer->file >= 0) errno = 0;
    bool ok = writer->file >= 0 && header_write(writer->file, header, writer->axis_scales);
    for (int dataset = 0; ok && dataset < DATASET_COUNT; dataset++) ok = open_stream(writer, dataset);
    if (ok) return writer;
    writer_failed(writer, error);
    results_abandon(writer);
    return NULL;
}

static void fill_as_pending(Stream *stream, uint64_t up_to) {
    for (size_t i = stream->filled * stream->shape.size; i < up_to * stream->shape.size; i++)
        stream->values[i] = stream->pending;
    stream->filled = up_to;
}

static bool write_status_words(const ResultsWriter *writer, const Stream *stream) {
    const char **words = memory_zeroed(stream->block.count, sizeof *words);
    for (size_t i = 0; i < stream->block.count; i++)
        words[i] = status_name(i < stream->filled ? (CellStatus)stream->values[i] : STATUS_PENDING);
    bool ok = h5_write_block(writer->status_words, h5_text_type(), stream->shape.rank, &stream->block, words);
    free(words);
    return ok;
}

static bool hand_over_block(ResultsWriter *writer, Stream *stream) {
    errno = 0;
    if (stream->filled) fill_as_pending(stream, stream->block.count);
    /* The words are written at once, so all that came before them must be, for the file to come out the same.
     */
    bool is_status = stream == &writer->streams[COLUMN_STATUS];
    if (is_status && !(backlog_flush(writer->backlog) && write_status_words(writer, stream))) return false;
    if (!stream->filled) return backlog_add_pending(writer->backlog, stream->chunks, &stream->block);
    return backlog_add(writer->backlog, stream->chunks, &stream->block, &stream->values,
                       stream->shape.block_cells * stream->shape.size * sizeof(double));
}

/* Hands over every block that ends before `cell`. */
static bool advance(ResultsWriter *writer, Stream *stream, uint64_t cell) {
    const Sweep *sweep = &writer->header->sweep;
    for (uint64_t end; (end = stream->block.first + stream->block.count) <= cell;) {
        if (!hand_over_block(writer, stream)) return false;
        if (end == sweep->cell_count) break;
        stream->block = dataset_block(&stream->shape, sweep, end);
        stream->filled = 0;
    }
    return true;
}

bool results_put(ResultsWriter *writer, uint64_t index, const CellResult *cell, Error *error) {
    if (index < writer->next_cell || index >= writer->header->sweep.cell_count)
        return error_failed(error, "cannot write %s: cell %s is out of order", writer->path,
                            number_grouped(index).text);
    writer->next_cell = index + 1;
    if (cell_result_status(cell) == STATUS_PENDING) return true;
    for (int dataset = 0; dataset < DATASET_COUNT; dataset++) {
        Stream *stream = &writer->streams[dataset];
        if (!stream->chunks) continue;
        if (!advance(writer, stream, index)) return writer_failed(writer, error);
        fill_as_pending(stream, index - stream->block.first);
        memcpy(stream->values + stream->filled++ * stream->shape.size, dataset_of_cell(cell, dataset),
               stream->shape.size * sizeof(double));
    }
    return true;
}

bool results_use_gang(ResultsWriter *writer, Gang *gang, Error *error) {
    bool ok = backlog_flush(writer->backlog) || writer_failed(writer, error);
    writer->has_lost_blocks |= !ok;
    backlog_free(writer->backlog);
    writer->backlog = backlog_create(gang);
    return ok;
}

bool writer_close_file(ResultsWriter *writer) {
    bool ok = h5_close(writer->status_words);
    for (int dataset = 0; dataset < DATASET_COUNT; dataset++)
        ok &= chunks_close(writer->streams[dataset].chunks);
    for (size_t axis = 0; axis < MAX_AXES; axis++) ok &= h5_close(writer->axis_scales[axis]);
    for (int kind = 0; kind < SCALE_COUNT; kind++) ok &= h5_close(writer->cell_scales[kind]);
    return h5_close(writer->file) && ok && !writer->has_lost_blocks;
}

void writer_release(ResultsWriter *writer, bool keep_file) {
    if (!keep_file) unlink(writer->path);
    for (int dataset = 0; dataset < DATASET_COUNT; dataset++) free(writer->streams[dataset].values);
    backlog_free(writer->backlog);
    free(writer->path);
    free(writer);
}

bool results_finish(ResultsWriter *writer, Error *error) {
    bool ok = true;
    for (int dataset = 0; ok && dataset < DATASET_COUNT; dataset++)
        if (writer->streams[dataset].chunks)
            ok = advance(writer, &writer->streams[dataset], writer->header->sweep.cell_count);
    ok = writer_close_file(writer) && ok && seal_append(writer->path);
    if (!ok) writer_failed(writer, error);
    writer_release(writer, ok);
    return ok;
}

void results_abandon(ResultsWriter *writer) {
    if (!writer) return;
    writer_close_file(writer);
    writer_release(writer, false);
}
