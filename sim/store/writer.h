/* The inside of a ResultsWriter. For store/ alone. */
#pragma once

#include "store/backlog.h"

/* A dataset, and the block that is being filled. */
typedef struct {
    DatasetShape shape;
    ChunkWriter *chunks; /* NULL if these results do not keep it */
    double pending;      /* what a pending cell holds */
    Block block;
    double *values;
    uint64_t filled; /* cells */
} Stream;

struct ResultsWriter {
    const ResultsHeader *header;
    char *path;
    hid_t file, status_words;
    hid_t axis_scales[MAX_AXES], cell_scales[SCALE_COUNT];
    Stream streams[DATASET_COUNT];
    Backlog *backlog;
    bool has_lost_blocks; /* so the file must not be kept, even half written */
    uint64_t next_cell;
};

ResultsWriter *writer_allocate(const char *path, const ResultsHeader *header); /* with no file open */
bool writer_close_file(
    ResultsWriter *writer); /* on a full disk every write may succeed, and only this fail */
bool writer_failed(const ResultsWriter *writer, Error *error);
void writer_release(ResultsWriter *writer, bool keep_file);
