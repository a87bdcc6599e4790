#include "store/study.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const REMARK_NAMES[REMARK_KINDS] = {"summary", "finding", "note", "warning"};

bool study_is_of_builds(const Study *study) { return strcmp(study->command, "builds") == 0; }

const PlainTable *study_table(const Study *study, const char *name) {
    for (size_t i = 0; i < study->table_count; i++)
        if (strcmp(study->tables[i].name, name) == 0) return &study->tables[i];
    return NULL;
}

FigureColumns figure_columns_add(PlainTable *table, Arena *arena, const char *name) {
    FigureColumns columns;
    columns.values = plain_table_add_numbers(table, arena, name);
    columns.lows = plain_table_add_numbers(table, arena, arena_printf(arena, "%s_lo", name));
    columns.highs = plain_table_add_numbers(table, arena, arena_printf(arena, "%s_hi", name));
    return columns;
}

FigureColumns figure_columns_find(const PlainTable *table, const char *name) {
    Arena arena = {0};
    FigureColumns columns = {plain_table_numbers(table, name),
                             plain_table_numbers(table, arena_printf(&arena, "%s_lo", name)),
                             plain_table_numbers(table, arena_printf(&arena, "%s_hi", name))};
    arena_free(&arena);
    return columns;
}

static PlainTable create_remarks(Arena *arena, size_t rows) {
    PlainTable table = plain_table_create(arena, "findings", rows, 2);
    plain_table_add_texts(&table, arena, "kind");
    plain_table_add_texts(&table, arena, "text");
    return table;
}

PlainTable study_create_remarks(Arena *arena) { return create_remarks(arena, 0); }

void study_add_remark(PlainTable *remarks, RemarkKind kind, Text *line, Arena *arena) {
    PlainTable row = create_remarks(arena, 1);
    row.columns[0].texts[0] = REMARK_NAMES[kind];
    row.columns[1].texts[0] = arena_text(arena, text_string(line), line->length);
    *remarks = plain_table_join(remarks, &row, arena);
    text_clear(line);
}

typedef struct {
    size_t row;
    double size;
    const char *path, *written;
} Weighed;

static int compare_weighed(const void *a, const void *b) {
    const Weighed *left = a, *right = b;
    if (left->size != right->size) return left->size > right->size ? -1 : 1;
    int by_path = strcmp(left->path, right->path);
    return by_path ? by_path : strcmp(left->written, right->written);
}

/* A step after which no fight ends has the largest change of all. */
void study_sort_weights(Study *study, Arena *arena) {
    const PlainTable *table = &study->tables[0];
    const double *changes = plain_table_numbers(table, "change"),
                 *inert = plain_table_numbers(table, "inert");
    const char **paths = plain_table_texts(table, "path"), **written = plain_table_texts(table, "written");
    Weighed *weighed = arena_alloc(arena, table->row_count, sizeof *weighed);
    size_t *rows = arena_alloc(arena, table->row_count, sizeof *rows);
    for (size_t i = 0; i < table->row_count; i++) {
        double size = isnan(changes[i]) ? INFINITY : fabs(changes[i]);
        weighed[i] = (Weighed){i, inert[i] != 0 ? -1 : size, paths[i], written[i]};
    }
    qsort(weighed, table->row_count, sizeof *weighed, compare_weighed);
    for (size_t i = 0; i < table->row_count; i++) rows[i] = weighed[i].row;
    study->tables[0] = plain_table_pick(table, rows, table->row_count, arena);
}

static bool have_same_columns(const Study *a, const Study *b) {
    for (size_t table = 0; table < a->table_count; table++) {
        const PlainTable *own = &a->tables[table], *other = &b->tables[table];
        if (own->column_count != other->column_count) return false;
        for (size_t i = 0; i < own->column_count; i++)
            if (strcmp(own->columns[i].name, other->columns[i].name) != 0 ||
                !own->columns[i].numbers != !other->columns[i].numbers)
                return false;
    }
    return true;
}

static bool check_parts(const Study *parts, const char *const *paths, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (study_is_of_builds(&parts[i]))
            return error_input(error, "%s is from `builds`, which has no shards to merge", paths[i]);
        if (strcmp(parts[i].input_hash, parts[0].input_hash) != 0 ||
            parts[i].shard_count != parts[0].shard_count || !have_same_columns(&parts[i], &parts[0]))
            return error_input(error, "%s and %s are not shards of the same command", paths[0], paths[i]);
        for (size_t other = 0; other < i; other++)
            if (parts[other].shard == parts[i].shard)
                return error_input(error, "%s and %s are both shard %" PRIu64, paths[other], paths[i],
                                   parts[i].shard);
    }
    return true;
}

static const Study *find_shard(const Study *parts, size_t count, uint64_t shard) {
    for (size_t i = 0; i < count; i++)
        if (parts[i].shard == shard) return &parts[i];
    return NULL;
}

static PlainTable without_repeats(const PlainTable *remarks, Arena *arena) {
    const char **texts = plain_table_texts(remarks, "text");
    size_t *rows = arena_alloc(arena, remarks->row_count, sizeof *rows), count = 0;
    for (size_t row = 0; row < remarks->row_count; row++) {
        size_t first = 0;
        while (strcmp(texts[first], texts[row]) != 0) first++;
        if (first == row) rows[count++] = row;
    }
    return plain_table_pick(remarks, rows, count, arena);
}

bool study_merge(const Study *parts, const char *const *paths, size_t count, Arena *arena, Study *whole,
                 Error *error) {
    if (!check_parts(parts, paths, count, error)) return false;
    for (uint64_t shard = 1; shard <= parts[0].shard_count; shard++) {
        const Study *part = find_shard(parts, count, shard);
        if (!part)
            return error_input(error, "shard %" PRIu64 " of %" PRIu64 " is missing", shard,
                               parts[0].shard_count);
        if (shard == 1) {
            *whole = *part;
            continue;
        }
        for (size_t i = 0; i < whole->table_count; i++)
            whole->tables[i] = plain_table_join(&whole->tables[i], &part->tables[i], arena);
        whole->tables[1] = without_repeats(&whole->tables[1], arena);
    }
    whole->shard_count = 1;
    study_sort_weights(whole, arena);
    return true;
}
