/* The measures of an unfinished command, in the order taken. The same inputs ask for the same measures in the
 * same order, so reading them back brings a command to where it stopped. A NULL logbook keeps nothing. */
#pragma once

#include "builds/measure.h"

#define LOGBOOK_ENDING ".unfinished"

typedef struct Logbook Logbook;

/* A measure that has been begun. Start from zero. */
typedef struct {
    uint64_t stints_done;
    Measure cells_done;
    Sums blocks[BLOCKS]; /* of the next cell */
    bool has_sampled;
} Unfinished;

/* `inputs` is any text that differs where the measures would; the file is named `stem` and a hash of that. */
Logbook *logbook_open(const char *stem, const char *inputs, bool restarts, Error *error);
void logbook_close(Logbook *logbook, bool is_finished); /* a finished or empty one is removed */

/* What the file held when it was opened, and a logbook that recalls the same and saves nothing. */
const Text *logbook_bytes(const Logbook *logbook);
Logbook *logbook_of_bytes(const char *inputs, const Text *bytes);

const char *logbook_path(const Logbook *logbook);
bool logbook_has_grown(const Logbook *logbook); /* since it was opened */

bool logbook_recall(Logbook *logbook, Measure *measure); /* the next, or false once all have been read */
void logbook_recall_unfinished(Logbook *logbook, Unfinished *unfinished); /* then this, if there is one */

void logbook_add(Logbook *logbook, const Measure *measure);
void logbook_note_unfinished(Logbook *logbook, const Unfinished *unfinished);
bool logbook_save(Logbook *logbook, Error *error);
