/* The scenario file that is being tuned: reading it once, and writing it with a setting applied. */
#pragma once

#include "tune/space.h"

/* Start from zero. */
typedef struct {
    Text bytes; /* as saved */
    const Source *source;
    Scenario *scenario;      /* with tune_as_axes */
    ScenarioOptions changes; /* those of the command line that pin no tuned value; they are never written */
    Arena arena;
} Document;

/* A change to a tuned path makes that its only candidate. Free the document after a failure too. */
bool document_open(Document *document, const char *path, const ScenarioOptions *options, Error *error);
void document_free(Document *document);

/* Refuses an output that is a folder, a file that the scenario needs, or the one that takes our messages. */
bool document_check_output(Document *document, const char *path, Error *error);

/* Writes the file whole or not at all, and only if every cell of the new text is that of the setting. */
bool document_save(Document *document, const Space *space, uint64_t setting, const char *path, Error *error);
