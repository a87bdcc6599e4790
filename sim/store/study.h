/* What `builds` or `weights` found: all that its summary, charts and report are made from. docs/builds.md has
 * the tables and the layout of the file. */
#pragma once

#include "store/plain_table.h"

#define STUDY_FORMAT_NAME "killtime study"
#define STUDY_TABLE_CHOICES "builds|feats|ranks|pairs|cells|weights|findings"

enum { STUDY_FORMAT_VERSION = 1, MOST_STUDY_TABLES = 6 };

typedef struct {
    const char *command; /* builds or weights */
    const char *title, *metric, *program_version;
    const char *input_hash; /* of all that decides the figures but the shard */
    const char *scenario_text, *ruleset_text;
    const char *pins; /* the choices that --set pinned, one a line */
    uint64_t seed, trials, cells, sampler_version, shard, shard_count;
    uint64_t minimizes, is_chance, is_searched; /* each 0 or 1 */
    PlainTable tables[MOST_STUDY_TABLES];       /* the main one first */
    size_t table_count;
} Study;

bool study_is_of_builds(const Study *study);
const PlainTable *study_table(const Study *study, const char *name); /* or NULL */

/* A figure's column, and those of its 95% interval. */
typedef struct {
    double *values, *lows, *highs;
} FigureColumns;

FigureColumns figure_columns_add(PlainTable *table, Arena *arena, const char *name);
FigureColumns figure_columns_find(const PlainTable *table, const char *name); /* NULL where one is missing */

/* The rows of the table `findings`. */
typedef enum { REMARK_SUMMARY, REMARK_FINDING, REMARK_NOTE, REMARK_WARNING, REMARK_KINDS } RemarkKind;
extern const char *const REMARK_NAMES[REMARK_KINDS];

PlainTable study_create_remarks(Arena *arena);
void study_add_remark(PlainTable *remarks, RemarkKind kind, Text *line,
                      Arena *arena); /* and empties the line */

/* Puts the largest change first, whichever shard found it. */
void study_sort_weights(Study *study, Arena *arena);

/* Of the shards of one `weights`, in any order. `paths` names them in an error. */
bool study_merge(const Study *parts, const char *const *paths, size_t count, Arena *arena, Study *whole,
                 Error *error);

/* study_file.c. A study that is read has every table and column of its command. */
bool study_is_in(const char *path);
bool study_may_be_in(const char *path); /* or it is HDF5, and too damaged to tell what it holds */
bool study_read(const char *path, Arena *arena, Study *study, Error *error);

/* The file appears whole or not at all. An earlier one from other inputs is kept, as in results_publish. */
bool study_save(const Study *study, const char *path, Text *moved_to, Error *error);
