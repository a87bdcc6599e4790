/* From a journal to a results file, a block at a time. */
#pragma once

#include "run/journal.h"

/* Called before each block. False gives up. */
typedef bool TranscriptWatcher(void *context, double share_done, Error *error);

typedef struct {
    int threads;                /* at most; the file is the same for any number */
    TranscriptWatcher *watcher; /* or NULL; only the caller's thread calls it */
    void *context;
} TranscriptOptions;

/* Puts in a writer of that header the cells that it does not have yet. Unfinished cells are pending. */
bool transcribe(const Journal *journal, const RunPlan *plan, const ResultsHeader *header,
                ResultsWriter *writer, TranscriptOptions options, Error *error);

ResultsHeader transcript_header(const RunPlan *plan, Arena *arena);

/* What an unfinished run has so far, from its journal alone, in a temporary file that has no name. */
Results *transcribe_snapshot(Journal *journal, const char *name, Error *error);
