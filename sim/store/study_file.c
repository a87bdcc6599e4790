/* A study as HDF5: each table is a group with a dataset for each column, and the rest are attributes. */
#include "base/files.h"
#include "store/header.h"
#include "store/publish.h"
#include "store/seal.h"
#include "store/study.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COLUMNS = 1024, MOST_ROWS = 1 << 20, MOST_NEEDED = 4 };

typedef struct {
    const char *name;
    size_t offset;
    bool is_text;
} Attribute;

#define TEXT(field)                                                                                          \
    { #field, offsetof(Study, field), true }
#define NUMBER(field)                                                                                        \
    { #field, offsetof(Study, field), false }

static const Attribute ATTRIBUTES[] = {TEXT(command),         TEXT(title),         TEXT(metric),
                                       TEXT(program_version), TEXT(input_hash),    TEXT(scenario_text),
                                       TEXT(ruleset_text),    TEXT(pins),          NUMBER(seed),
                                       NUMBER(trials),        NUMBER(cells),       NUMBER(sampler_version),
                                       NUMBER(shard),         NUMBER(shard_count), NUMBER(minimizes),
                                       NUMBER(is_chance),     NUMBER(is_searched)};

/* Stands for the study's own metric. */
static const char METRIC[] = "metric";

/* The columns that readers rely on. */
typedef struct {
    const char *command, *table;
    const char *figure; /* with its interval; may be NULL */
    const char *texts[MOST_NEEDED], *numbers[MOST_NEEDED];
} Layout;

static const Layout LAYOUTS[] = {
    {"builds", "builds", METRIC, {"build"}, {"points", "trials", "good"}},
    {"builds", "feats", "worth", {"path", "name", "verdict"}, {"points", "good_builds"}},
    {"builds", "ranks", "worth", {"path"}, {"rank", "points"}},
    {"builds", "pairs", "extra", {"path", "other_path"}},
    {"builds", "cells", "gain", {"cell", "build"}, {METRIC, "overall_best"}},
    {"builds", "findings", NULL, {"kind", "text"}},
    {"weights", "weights", "change", {"path", "written", "kind"}, {"value", "step", "inert"}},
    {"weights", "findings", NULL, {"kind", "text"}},
};

static hid_t type_of(bool is_text) { return is_text ? h5_text_type() : H5T_NATIVE_UINT64; }

/* HDF5 takes a slash for a group's end, and a dot alone for the group itself. */
static const char *dataset_name(const char *column, Arena *arena) {
    Text name = {0};
    for (const char *at = column; *at; at++)
        if (*at == '/' || *at == '%' || strcmp(column, ".") == 0)
            text_printf(&name, "%%%02X", (unsigned)*at);
        else
            text_add_char(&name, *at);
    const char *copy = arena_text(arena, text_string(&name), name.length);
    text_free(&name);
    return copy;
}

static bool write_column(hid_t group, const PlainColumn *column, uint64_t rows, Arena *arena) {
    hid_t type = column->numbers ? H5T_NATIVE_DOUBLE : h5_text_type();
    const void *values = column->numbers ? (const void *)column->numbers : (const void *)column->texts;
    hid_t dataset = h5_create_dataset(group, dataset_name(column->name, arena), type, 1, &rows, NULL, NULL);
    bool ok =
        dataset >= 0 && (rows == 0 || H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    return h5_close(dataset) && ok;
}

static bool write_table(hid_t file, const PlainTable *table, Arena *arena) {
    hid_t creation = H5Pcreate(H5P_GROUP_CREATE);
    H5Pset_obj_track_times(creation, false);
    hid_t group = H5Gcreate2(file, table->name, H5P_DEFAULT, creation, H5P_DEFAULT);
    bool ok =
        group >= 0 && h5_write_names(group, "columns", plain_table_names(table, arena), table->column_count);
    for (size_t i = 0; ok && i < table->column_count; i++)
        ok = write_column(group, &table->columns[i], table->row_count, arena);
    h5_close(creation);
    return h5_close(group) && ok;
}

static bool write_file(const Study *study, const char *path, Arena *arena) {
    hid_t file = h5_create_file(path);
    bool ok =
        file >= 0 && h5_write_attribute(file, "format", h5_text_type(), &(const char *){STUDY_FORMAT_NAME}) &&
        h5_write_attribute(file, "format_version", H5T_NATIVE_UINT64, &(uint64_t){STUDY_FORMAT_VERSION});
    for (size_t i = 0; ok && i < COUNT_OF(ATTRIBUTES); i++)
        ok = h5_write_attribute(file, ATTRIBUTES[i].name, type_of(ATTRIBUTES[i].is_text),
                                (const char *)study + ATTRIBUTES[i].offset);
    for (size_t i = 0; ok && i < study->table_count; i++) ok = write_table(file, &study->tables[i], arena);
    return h5_close(file) && ok && seal_append(path);
}

static bool holds_same_study(const char *path, const Study *study, Arena *arena) {
    Study earlier;
    return study_read(path, arena, &earlier, &(Error){0}) &&
           strcmp(earlier.input_hash, study->input_hash) == 0 && earlier.shard == study->shard &&
           earlier.shard_count == study->shard_count;
}

bool study_save(const Study *study, const char *path, Text *moved_to, Error *error) {
    Arena arena = {0};
    const char *temporary = arena_printf(&arena, "%s.%ld.tmp", path, (long)getpid());
    errno = 0;
    bool ok =
        folder_create(path_folder(&arena, path), error) &&
        (write_file(study, temporary, &arena) ||
         error_failed(error, "cannot write %s: %s", path, strerror(errno ? errno : EIO))) &&
        publish_keeping_earlier(temporary, path, holds_same_study(path, study, &arena), moved_to, error);
    if (!ok) unlink(temporary);
    arena_free(&arena);
    return ok;
}

static bool read_attribute(hid_t file, const char *name, bool is_text, void *value, Arena *arena) {
    size_t count = 0;
    const void *found = h5_read_all(file, name, type_of(is_text), 1, &count, arena);
    if (found) memcpy(value, found, is_text ? sizeof(char *) : sizeof(uint64_t));
    return found != NULL;
}

static bool has_study_format(hid_t file, Arena *arena) {
    const char *format = NULL;
    return file >= 0 && read_attribute(file, "format", true, (void *)&format, arena) &&
           strcmp(format, STUDY_FORMAT_NAME) == 0;
}

static SealState seal_of_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    SealState seal = descriptor >= 0 ? seal_check(descriptor) : SEAL_MISSING;
    if (descriptor >= 0) close(descriptor);
    return seal;
}

/* Only a study has this group. Looking for it reads no text, which HDF5 keeps without a checksum. */
bool study_is_in(const char *path) {
    if (!results_is_file(path)) return false;
    hid_t file = h5_open_file(path);
    hid_t group = file >= 0 ? H5Gopen2(file, "findings", H5P_DEFAULT) : -1;
    bool is_in = group >= 0 && H5Aexists(file, "command") > 0;
    h5_close(group);
    h5_close(file);
    return is_in;
}

bool study_may_be_in(const char *path) {
    if (!results_is_file(path)) return false;
    hid_t file = h5_open_file(path);
    h5_close(file);
    return file < 0 || study_is_in(path);
}

static bool read_column(hid_t group, PlainColumn *column, size_t *rows, Arena *arena) {
    hid_t dataset = H5Dopen2(group, dataset_name(column->name, arena), H5P_DEFAULT);
    hid_t stored = H5Dget_type(dataset);
    bool is_text = H5Tis_variable_str(stored) > 0;
    *rows = 0;
    void *values = h5_has_shape(dataset, 1, &(uint64_t){0})
                       ? arena_alloc(arena, 1, sizeof(double))
                       : h5_read_all(dataset, NULL, is_text ? h5_text_type() : H5T_NATIVE_DOUBLE, MOST_ROWS,
                                     rows, arena);
    column->texts = is_text ? values : NULL;
    column->numbers = is_text ? NULL : values;
    h5_close(stored);
    h5_close(dataset);
    return values != NULL;
}

static bool read_table(hid_t file, const char *name, PlainTable *table, Arena *arena) {
    hid_t group = H5Gopen2(file, name, H5P_DEFAULT);
    size_t count = 0;
    const char **names = h5_read_all(group, "columns", h5_text_type(), MOST_COLUMNS, &count, arena);
    *table = plain_table_create(arena, name, 0, count);
    bool ok = names != NULL;
    for (size_t i = 0, rows = 0; ok && i < count; i++) {
        table->columns[table->column_count++].name = names[i];
        ok = read_column(group, &table->columns[i], &rows, arena) && (i == 0 || rows == table->row_count);
        table->row_count = rows;
    }
    h5_close(group);
    return ok;
}

static const char *own_name(const Study *study, const char *name) {
    return name == METRIC ? study->metric : name;
}

static bool fits_layout(const Study *study, const PlainTable *table, const Layout *layout) {
    for (size_t i = 0; i < MOST_NEEDED; i++)
        if ((layout->texts[i] && !plain_table_texts(table, layout->texts[i])) ||
            (layout->numbers[i] && !plain_table_numbers(table, own_name(study, layout->numbers[i]))))
            return false;
    if (!layout->figure) return true;
    FigureColumns figures = figure_columns_find(table, own_name(study, layout->figure));
    return figures.values && figures.lows && figures.highs;
}

static bool fail_damaged(const char *path, const char *part, Error *error) {
    refuse_as_damaged(path, part, error);
    return false;
}

static bool read_contents(hid_t file, const char *path, Arena *arena, Study *study, Error *error) {
    uint64_t version = 0;
    if (!has_study_format(file, arena) || !read_attribute(file, "format_version", false, &version, arena))
        return fail_damaged(path, "format_version", error);
    if (version > STUDY_FORMAT_VERSION)
        return error_input(error,
                           "%s has format_version %" PRIu64
                           ", and this Killtime reads up to %d; use a newer Killtime",
                           path, version, STUDY_FORMAT_VERSION);
    for (const Attribute *own = ATTRIBUTES; own < ATTRIBUTES + COUNT_OF(ATTRIBUTES); own++)
        if (!read_attribute(file, own->name, own->is_text, (char *)study + own->offset, arena))
            return fail_damaged(path, own->name, error);
    if (study->shard < 1 || study->shard > study->shard_count) return fail_damaged(path, "shard", error);
    for (const Layout *layout = LAYOUTS; layout < LAYOUTS + COUNT_OF(LAYOUTS); layout++) {
        if (strcmp(layout->command, study->command) != 0) continue;
        PlainTable *table = &study->tables[study->table_count++];
        if (!read_table(file, layout->table, table, arena) || !fits_layout(study, table, layout))
            return fail_damaged(path, layout->table, error);
    }
    bool has_rows = study->table_count > 0 && (!study_is_of_builds(study) || study->tables[0].row_count > 0);
    return has_rows || fail_damaged(path, "tables", error);
}

bool study_read(const char *path, Arena *arena, Study *study, Error *error) {
    *study = (Study){0};
    if (!file_exists(path)) return error_input(error, "cannot read %s: %s", path, strerror(ENOENT));
    if (!study_may_be_in(path)) return error_input(error, "%s is not from `builds` or `weights`", path);
    SealState seal = seal_of_file(path);
    hid_t file = h5_open_file(path);
    if (file < 0) return fail_damaged(path, "structure, and it may be cut short", error);
    bool is_damaged = seal == SEAL_BROKEN || (seal == SEAL_MISSING && h5_has_bytes_past_end(file));
    bool ok = is_damaged ? fail_damaged(path, "contents, which no longer match their checksum", error)
                         : read_contents(file, path, arena, study, error);
    h5_close(file);
    return ok;
}
