#include "store/header.h"

#include "store/axis_names.h"
#include "store/study.h"

#include <hdf5_hl.h>
#include <inttypes.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>

static const char *const FORMAT_NAME = "killtime results";

/* Far above what a run writes. They keep an edited file from asking for absurd memory. */
enum { MOST_BINS = 1 << 14, MOST_NAMES = 256, MOST_BUILDS = 1 << 16, MOST_AXIS_VALUES = 1 << 27 };
enum { MOST_CAST = 4096, MOST_CELL_DOUBLES = 1 << 24 };
#define MOST_CELLS (UINT64_C(1) << 48)
#define MOST_STEPS (UINT64_C(1) << 48)

typedef enum { AS_TEXT, AS_NAMES, AS_FLAG, AS_INT, AS_SIZE, AS_UINT64 } AttributeKind;

typedef struct {
    const char *name;
    AttributeKind kind;
    size_t offset;
    uint64_t least, most; /* of a number, or of how many names */
    size_t count_offset;  /* of names */
    bool is_optional;     /* written only when it is not 0, so older files need none */
} Attribute;

#define AT(member) offsetof(ResultsHeader, member)
static const Attribute ATTRIBUTES[] = {
    {"program_version", AS_TEXT, AT(program_version)},
    {"sampler_version", AS_INT, AT(sampler_version), 0, INT_MAX},
    {"seed", AS_UINT64, AT(seed), 0, UINT64_MAX},
    {"title", AS_TEXT, AT(title)},
    {"scenario", AS_TEXT, AT(scenario_text)},
    {"ruleset", AS_TEXT, AT(ruleset_text)},
    {"tables", AS_TEXT, AT(tables_text)},
    {"ruleset_name", AS_TEXT, AT(ruleset_name)},
    {"input_hash", AS_TEXT, AT(input_hash)},
    {"shard", AS_INT, AT(shard), 1, INT_MAX},
    {"shard_count", AS_INT, AT(shard_count), 1, INT_MAX},
    {"record", AS_INT, AT(record), 0, 2 * RECORD_CONDITION - 1},
    {"is_duel", AS_FLAG, AT(is_duel), 0, 1},
    {"has_squad_tables", AS_FLAG, AT(has_squad_tables), 0, 1},
    {"reads_in_seconds", AS_FLAG, AT(reads_in_seconds), 0, 1},
    {"reads_in_milliseconds", AS_FLAG, AT(reads_in_milliseconds), 0, 1, .is_optional = true},
    {"round_bin_count", AS_SIZE, AT(round_bins.count), 1, MOST_BINS},
    {"round_bin_first", AS_UINT64, AT(round_bins.first), 0, MOST_STEPS},
    {"round_bin_width", AS_UINT64, AT(round_bins.width), 1, MOST_STEPS},
    {"steps_per_round", AS_UINT64, AT(round_bins.per_unit), 1, INT64_MAX},
    {"damage_bin_count", AS_SIZE, AT(damage_bins.count), 0, MOST_BINS},
    {"damage_bin_first", AS_UINT64, AT(damage_bins.first), 0, MOST_STEPS},
    {"damage_bin_width", AS_UINT64, AT(damage_bins.width), 1, MOST_STEPS},
    {"steps_per_point", AS_UINT64, AT(damage_bins.per_unit), 1, INT64_MAX},
    {"member_count", AS_SIZE, AT(member_count), 0, MOST_NAMES},
    {"ledger_names", AS_NAMES, AT(ledger_names), 1, MOST_NAMES, AT(ledger_count)},
    {"condition_names", AS_NAMES, AT(condition_names), 0, MOST_NAMES, AT(condition_count)},
    {"build_names", AS_NAMES, AT(build_names), 0, MOST_BUILDS, AT(build_count)},
    {"ability_names", AS_NAMES, AT(ability_names), 0, MOST_CAST, AT(ability_count)},
    {"status_names", AS_NAMES, AT(status_names), 0, MOST_CAST, AT(status_count)},
    {"counter_names", AS_NAMES, AT(counter_names), 0, MOST_CAST, AT(counter_count)},
    {"wave_count", AS_SIZE, AT(wave_count), 0, MOST_NAMES, .is_optional = true},
    {"course_round_count", AS_SIZE, AT(course_rounds), 0, MOST_BINS, .is_optional = true},
};

bool refuse_as_damaged(const char *path, const char *part, Error *error) {
    return error_input(
        error, "%s is damaged: cannot read its %s. Restore it from a copy, or run its scenario again.", path,
        part);
}

static bool write_number(hid_t owner, const char *name, uint64_t value) {
    return h5_write_attribute(owner, name, value > INT64_MAX ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64, &value);
}

static bool write_text(hid_t owner, const char *name, const char *text) {
    return h5_write_attribute(owner, name, h5_text_type(), text ? &text : &(const char *){""});
}

/* Readers of netCDF stumble on an empty attribute, so an empty list is left out. */
static bool write_names(hid_t owner, const char *name, const char *const *names, size_t count) {
    return count == 0 || h5_write_names(owner, name, names, count);
}

static bool write_attribute(hid_t file, const Attribute *attribute, const ResultsHeader *header) {
    const void *member = (const char *)header + attribute->offset;
    const void *count = (const char *)header + attribute->count_offset;
    switch (attribute->kind) {
    case AS_TEXT: return write_text(file, attribute->name, *(const char *const *)member);
    case AS_NAMES:
        return write_names(file, attribute->name, *(const char *const *const *)member,
                           *(const size_t *)count);
    case AS_FLAG:
        return (attribute->is_optional && !*(const bool *)member) ||
               write_number(file, attribute->name, *(const bool *)member);
    case AS_INT: return write_number(file, attribute->name, *(const unsigned *)member);
    case AS_SIZE:
        return (attribute->is_optional && *(const size_t *)member == 0) ||
               write_number(file, attribute->name, *(const size_t *)member);
    default: return write_number(file, attribute->name, *(const uint64_t *)member);
    }
}

hid_t header_write_scale(hid_t file, const char *name, size_t count, const double *numbers,
                         const char *const *texts) {
    hid_t type = numbers ? H5T_NATIVE_DOUBLE : h5_text_type();
    hid_t scale = h5_create_dataset(file, name, type, 1, &(uint64_t){count}, NULL, NULL);
    const void *values = numbers ? (const void *)numbers : (const void *)texts;
    if (scale >= 0 && h5_write_block(scale, type, 1, &(Block){.extents = {count}}, values) &&
        H5DSset_scale(scale, name) >= 0)
        return scale;
    h5_close(scale);
    return -1;
}

/* Not `units`, by which xarray would turn an axis in seconds into time spans. */
static bool write_labels(hid_t scale, const Axis *axis) {
    return (!axis->label || write_text(scale, "label", axis->label)) &&
           (!axis->unit || write_text(scale, "unit", axis->unit)) &&
           (!axis->value_labels || write_names(scale, "value_labels", axis->value_labels, axis->count));
}

bool header_write(hid_t file, const ResultsHeader *header, hid_t axis_scales[MAX_AXES]) {
    bool ok = write_text(file, "format", FORMAT_NAME) &&
              write_number(file, "format_version", RESULTS_FORMAT_VERSION);
    for (size_t i = 0; ok && i < COUNT_OF(ATTRIBUTES); i++)
        ok = write_attribute(file, &ATTRIBUTES[i], header);
    if (header->build_labels)
        ok = ok && write_names(file, "build_labels", header->build_labels, header->build_count);
    const char *paths[MAX_AXES], *names[MAX_AXES];
    Arena arena = {0};
    axis_names_in_file(&header->sweep, &arena, names);
    for (size_t i = 0; ok && i < header->sweep.axis_count; i++) {
        const Axis *axis = &header->sweep.axes[i];
        paths[i] = axis->path;
        axis_scales[i] = header_write_scale(file, names[i], axis->count, axis->numbers, axis->texts);
        ok = axis_scales[i] >= 0 && write_number(axis_scales[i], "is_percent", axis->is_percent) &&
             write_number(axis_scales[i], "is_ruling", axis->is_ruling) && write_labels(axis_scales[i], axis);
    }
    arena_free(&arena);
    return ok && write_names(file, "axes", paths, header->sweep.axis_count);
}

static bool read_number(hid_t owner, const char *name, uint64_t *value, Arena *arena) {
    const uint64_t *found = h5_read_all(owner, name, H5T_NATIVE_UINT64, 1, &(size_t){0}, arena);
    if (found) *value = *found;
    return found;
}

static const char *read_text(hid_t owner, const char *name, Arena *arena) {
    const char *const *found = h5_read_all(owner, name, h5_text_type(), 1, &(size_t){0}, arena);
    return found ? *found : NULL;
}

static bool read_names(hid_t owner, const char *name, size_t most, const char *const **names, size_t *count,
                       Arena *arena) {
    *count = 0;
    if (H5Aexists(owner, name) == 0) return true;
    *names = h5_read_all(owner, name, h5_text_type(), most, count, arena);
    return *names;
}

static bool read_attribute(hid_t file, const Attribute *attribute, ResultsHeader *header, Arena *arena) {
    void *member = (char *)header + attribute->offset;
    size_t *count = (void *)((char *)header + attribute->count_offset);
    if (attribute->is_optional && H5Aexists(file, attribute->name) == 0) return true;
    if (attribute->kind == AS_TEXT) return (*(const char **)member = read_text(file, attribute->name, arena));
    if (attribute->kind == AS_NAMES)
        return read_names(file, attribute->name, attribute->most, member, count, arena) &&
               *count >= attribute->least;
    uint64_t value = 0;
    if (!read_number(file, attribute->name, &value, arena) || value < attribute->least ||
        value > attribute->most)
        return false;
    switch (attribute->kind) {
    case AS_FLAG: *(bool *)member = value; break;
    case AS_INT: *(unsigned *)member = (unsigned)value; break;
    case AS_SIZE: *(size_t *)member = value; break;
    default: *(uint64_t *)member = value;
    }
    return true;
}

/* Leaves `*labels` NULL where the file has none. */
static bool read_labels(hid_t owner, const char *name, size_t count, const char ***labels, Arena *arena) {
    if (H5Aexists(owner, name) == 0) return true;
    size_t found = 0;
    *labels = h5_read_all(owner, name, h5_text_type(), count, &found, arena);
    return *labels && found == count;
}

static bool read_axis_labels(hid_t scale, Axis *axis, Arena *arena) {
    if (H5Aexists(scale, "label") > 0) axis->label = read_text(scale, "label", arena);
    if (H5Aexists(scale, "unit") > 0) axis->unit = read_text(scale, "unit", arena);
    return read_labels(scale, "value_labels", axis->count, &axis->value_labels, arena);
}

static bool read_axis(hid_t file, const char *name, Axis *axis, Arena *arena) {
    hid_t scale = H5Dopen2(file, name, H5P_DEFAULT);
    uint64_t is_percent = 0, is_ruling = 0;
    axis->numbers = h5_read_all(scale, NULL, H5T_NATIVE_DOUBLE, MOST_AXIS_VALUES, &axis->count, arena);
    if (!axis->numbers)
        axis->texts = h5_read_all(scale, NULL, h5_text_type(), MOST_AXIS_VALUES, &axis->count, arena);
    bool ok = (axis->numbers || axis->texts) && read_number(scale, "is_percent", &is_percent, arena) &&
              read_number(scale, "is_ruling", &is_ruling, arena) && read_axis_labels(scale, axis, arena);
    axis->is_percent = is_percent;
    axis->is_ruling = is_ruling;
    h5_close(scale);
    return ok;
}

static bool read_sweep(hid_t file, int format_version, Sweep *sweep, Arena *arena) {
    const char *const *paths = NULL;
    if (!read_names(file, "axes", MAX_AXES, &paths, &sweep->axis_count, arena)) return false;
    for (size_t i = 0; i < sweep->axis_count; i++) sweep->axes[i].path = paths[i];
    const char *names[MAX_AXES];
    axis_names_in_file(sweep, arena, names);
    sweep->cell_count = 1;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        Axis *axis = &sweep->axes[i];
        /* Release 1 named every scale by its path. */
        if (format_version == 1 && H5Lexists(file, axis->path, H5P_DEFAULT) > 0) names[i] = axis->path;
        if (!read_axis(file, names[i], axis, arena) || axis->count > MOST_CELLS / sweep->cell_count)
            return false;
        sweep->cell_count *= axis->count;
    }
    return true;
}

/* Readers take one of a party's arrays as a promise of the others. */
static bool party_is_sound(const ResultsHeader *header) {
    if (!results_have_party(header))
        return header->status_count + header->counter_count + header->wave_count + header->course_rounds == 0;
    return header->has_squad_tables && header->member_count > 0 && header->course_rounds > 0 &&
           results_array_size(header, ARRAY_COURSE_STANDING) <= MOST_CELL_DOUBLES &&
           results_array_size(header, ARRAY_COURSE_COUNTER) <= MOST_CELL_DOUBLES;
}

bool header_read(hid_t file, const char *path, ResultsHeader *header, int *format_version, Arena *arena,
                 Error *error) {
    const char *format = read_text(file, "format", arena);
    uint64_t version = 0;
    if (format && strcmp(format, STUDY_FORMAT_NAME) == 0)
        return error_input(
            error,
            "%s holds the tables of `builds` or `weights`, and not a run; `export`, `plot` and "
            "`report` read it",
            path);
    if (!format || strcmp(format, FORMAT_NAME) != 0)
        return error_input(error, "%s is an HDF5 file, but not a Killtime results file", path);
    if (!read_number(file, "format_version", &version, arena) || version == 0)
        return refuse_as_damaged(path, "format_version", error);
    if (version > RESULTS_FORMAT_VERSION)
        return error_input(error,
                           "%s has format_version %" PRIu64
                           ", and this Killtime reads up to %d; use a newer Killtime",
                           path, version, RESULTS_FORMAT_VERSION);
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++)
        if (!read_attribute(file, &ATTRIBUTES[i], header, arena))
            return refuse_as_damaged(path, ATTRIBUTES[i].name, error);
    if (header->shard > header->shard_count) return refuse_as_damaged(path, "shard", error);
    if (!party_is_sound(header)) return refuse_as_damaged(path, "ability_names", error);
    *format_version = (int)version;
    const char **build_labels = NULL;
    if (!read_labels(file, "build_labels", header->build_count, &build_labels, arena))
        return refuse_as_damaged(path, "build_labels", error);
    header->build_labels = build_labels;
    return read_sweep(file, *format_version, &header->sweep, arena) || refuse_as_damaged(path, "axes", error);
}
