/* The file that keeps a run's finished work until the results file is whole. docs/overnight.md has the
 * format.
 *
 * Records are only ever appended. Each holds the whole state of one block, and the last sound record of a
 * block is the one that counts, so any prefix of a journal is a journal of less work.
 */
#pragma once

#include "run/block.h"

enum { JOURNAL_FORMAT_VERSION = 2 };

/* One thread at a time, but journal_sync may run beside journal_save and the functions that only read. */
typedef struct Journal Journal;

bool journal_is_file(const char *path); /* by its signature alone */

/* Reads any bytes safely, up to the first unsound record, and takes over the descriptor. It may be one that
 * a run is still writing. */
Journal *journal_read(int descriptor, const char *name, Error *error);
Journal *journal_read_path(const char *path, Error *error);
Journal *journal_read_header(const char *path, Error *error); /* as if it had no other record */

/* A bad-input error if not even the header is whole. */
const Recipe *journal_recipe(const Journal *journal, Error *error);

/* For writing: goes on with the journal at `path`, whose block size the plan then takes, or begins one. */
Journal *journal_continue(const char *path, RunPlan *plan, Error *error);
void journal_close(Journal *journal);
bool journal_remove(const char *path,
                    Error *error); /* if it is there, and what a compaction cut short left */

double journal_share_done(const Journal *journal, uint64_t block); /* 1 only when it is finished */

/* The block as last saved, or a new one. While nothing is saved, several threads may load at once. */
Block *journal_load(const Journal *journal, const RunPlan *plan, uint64_t number, Error *error);

/* After one failure it writes no more, since nothing behind a torn record would be read. */
bool journal_save(Journal *journal, const Block *block, Error *error);
bool journal_sync(Journal *journal, Error *error);

/* Replaces the file by one without outdated records, if they outweigh both the rest and `spare_bytes`. */
bool journal_compact(Journal *journal, uint64_t spare_bytes, Error *error);

/* The pieces of a journal, for making one by other means: its start, and a length and checksum before bytes.
 */
void journal_add_signature(Text *out);
void journal_add_record(Text *out, const void *bytes, size_t length);
