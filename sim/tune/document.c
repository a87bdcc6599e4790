#include "tune/document.h"

#include "base/files.h"
#include "base/names.h"
#include "config/read.h"
#include "model/model.h"
#include "model/ruleset/source.h"
#include "model/tree.h"
#include "tune/edit.h"
#include "tune/encoding.h"
#include "tune/fingerprint.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Ways of writing a setting, as bits. The fewer, the less the text changes. */
enum { STATS_AT_TOP = 1, UNCHANGED_TOO = 2, WAYS = 4 };

static bool read_bytes(const char *path, Text *bytes, Error *error) {
    FILE *file = fopen(path, "rbe");
    char buffer[BUFSIZ];
    for (size_t length; file && bytes->length <= (size_t)MAX_FILE_MIB << 20 &&
                        (length = fread(buffer, 1, sizeof buffer, file)) > 0;)
        text_add_bytes(bytes, buffer, length);
    bool is_read =
        (file && !ferror(file)) || error_input(error, "cannot read '%s': %s", path, strerror(errno));
    if (file) fclose(file);
    return is_read;
}

bool document_open(Document *document, const char *path, const ScenarioOptions *options, Error *error) {
    Arena *arena = &document->arena;
    if (!read_bytes(path, &document->bytes, error)) return false;
    document->source = source_decode(arena, path, document->bytes.data, document->bytes.length, error);
    const Node *root = document->source ? yaml_read(arena, document->source, error) : NULL;
    if (!root) return false;
    const char **all = arena_alloc(arena, options->change_count, sizeof *all);
    const char **others = arena_alloc(arena, options->change_count, sizeof *others);
    document->changes.changes = others;
    for (size_t i = 0; i < options->change_count; i++) {
        const char *change = options->changes[i];
        size_t length = strcspn(change, "=");
        while (length > 0 && change[length - 1] == ' ') length--;
        bool pins = node_get(node_get(root, "tune"), arena_text(arena, change, length));
        all[i] = pins ? arena_printf(arena, "tune.%s", change) : change;
        if (!pins) others[document->changes.change_count++] = change;
    }
    document->scenario = scenario_parse(path, document->source->text, NULL,
                                        &(ScenarioOptions){all, options->change_count, true}, error);
    return document->scenario != NULL;
}

void document_free(Document *document) {
    scenario_free(document->scenario);
    text_free(&document->bytes);
    arena_free(&document->arena);
}

static void add_if_file(Arena *arena, const char *path, Node *value, bool may_be_built_in, Leaves *files) {
    if (!value || value->kind != NODE_SCALAR || (may_be_built_in && ruleset_built_in_named(arena, value)))
        return;
    files->items = memory_reserve(files->items, &files->capacity, files->count + 1, sizeof(Leaf));
    files->items[files->count++] = (Leaf){.path = path, .value = value};
}

/* A path alone, or under `file`. */
static void add_if_sheet(Arena *arena, const char *path, Node *value, Leaves *files) {
    add_if_file(arena, path, value, false, files);
    add_if_file(arena, arena_printf(arena, "%s.file", path), node_get(value, "file"), false, files);
}

/* The values that name other files. */
static Leaves named_files(Document *document) {
    Arena *arena = &document->arena;
    const Node *root = yaml_read(arena, document->source, &(Error){0}), *tables = node_get(root, "tables");
    Leaves files = {0};
    add_if_file(arena, "ruleset", node_get(root, "ruleset"), true, &files);
    add_if_file(arena, "ruleset.extends", node_get(node_get(root, "ruleset"), "extends"), true, &files);
    for (size_t i = 0; tables && tables->kind == NODE_MAP && i < tables->count; i++)
        add_if_sheet(arena, name_canonical(arena, arena_printf(arena, "tables.%s", tables->keys[i]->text)),
                     tables->items[i], &files);
    add_if_sheet(arena, "roster", node_get(root, "roster"), &files);
    return files;
}

static bool is_open_as(int descriptor, const char *path) {
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 && S_ISREG(named.st_mode) &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool document_check_output(Document *document, const char *path, Error *error) {
    Arena *arena = &document->arena;
    struct stat found;
    if (!*path || path[strlen(path) - 1] == '/' || (stat(path, &found) == 0 && S_ISDIR(found.st_mode)))
        return error_input(error, "-o needs the name of a file, such as tuned.yaml, not the folder '%s'",
                           path);
    if (is_open_as(STDOUT_FILENO, path) || is_open_as(STDERR_FILENO, path))
        return error_input(
            error, "-o names %s, where this command's messages go; give the scenario a file of its own",
            path);
    Leaves files = named_files(document);
    bool is_needed = file_is_ruleset(path);
    for (size_t i = 0; i < files.count; i++)
        is_needed |= strcmp(path_real(arena, tree_file_path(arena, files.items[i].value)),
                            path_real(arena, path)) == 0;
    free(files.items);
    return !is_needed ||
           error_input(error, "-o writes a scenario, and would replace the ruleset or table in %s", path);
}

/* The source as it must read in the folder of `path`. */
static const Source *moved_source(Document *document, const char *path, Error *error) {
    Arena *arena = &document->arena;
    const char *folder = path_real(arena, path_folder(arena, path));
    bool stays = strcmp(folder, path_real(arena, path_folder(arena, document->source->name))) == 0;
    const Source *source = document->source;
    Leaves files = named_files(document);
    for (size_t i = 0; source && !stays && i < files.count; i++) {
        const Node *old = files.items[i].value;
        if (old->text[0] == '/') continue;
        const char *moved = path_seen_from(arena, folder, tree_file_path(arena, old));
        source =
            edit_set(arena, source, files.items[i].path, node_scalar(arena, moved, old->place), false, error);
    }
    free(files.items);
    return source;
}

static const Node *range_candidate(Arena *arena, const Axis *axis, const AxisPlan *plan, size_t position) {
    const Formula *first = plan->settings[0].formula;
    Number number =
        number_add(first->constant.number, number_multiply(plan->step, number_from_int((int64_t)position)));
    NumberText percent = number_to_text(number_multiply(number, number_from_int(100)));
    const char *text = axis->is_percent && !strchr(percent.text, '/')
                           ? arena_printf(arena, "%s%%", percent.text)
                           : arena_printf(arena, "%s", number_to_text(number).text);
    return node_scalar(arena, text, first->node->place);
}

/* A candidate as it is written, or NULL for a label that leaves this slot alone. */
static const Node *listed_candidate(const Slot *slot, Setting setting) {
    if (setting.formula == slot->setting.formula) return NULL;
    return slot->domain.kind == KIND_SQUAD      ? setting.squad->node
           : slot->domain.kind == KIND_ROTATION ? setting.rotation->node
                                                : setting.formula->node;
}

static const Source *apply_setting(Document *document, const Source *source, const Space *space,
                                   uint64_t setting, unsigned way, Error *error) {
    const ScenarioModel *model = document->scenario->model;
    size_t position[MAX_AXES];
    sweep_position(&space->settings, setting, position);
    for (size_t axis = 0; axis < space->settings.axis_count; axis++) {
        const AxisPlan *plan = &model->axes[axis];
        if (space->knobs[axis].changes[position[axis]] == 0 && !(way & UNCHANGED_TOO)) continue;
        for (size_t i = 0; source && i < plan->slot_count; i++) {
            const Slot *slot = &model->slots.items[plan->slots[i]];
            const Node *value =
                plan->is_range
                    ? range_candidate(&document->arena, space->knobs[axis].axis, plan, position[axis])
                    : listed_candidate(slot, plan->settings[position[axis] * plan->slot_count + i]);
            if (value)
                source = edit_set(&document->arena, source, slot->path, value, way & STATS_AT_TOP, error);
        }
    }
    return source;
}

static bool fingerprint_of(CellCompiler *compiler, uint64_t index, Key *key, Error *error) {
    Arena arena = {0};
    Cell cell;
    bool is_sound = cell_compile(compiler, index, &arena, &cell, error);
    if (is_sound) *key = cell_fingerprint(&cell);
    arena_free(&arena);
    return is_sound;
}

static bool verify(const Document *document, const char *name, const char *text, const Space *space,
                   uint64_t setting, Error *error) {
    Scenario *edited = scenario_parse(name, text, NULL, &document->changes, error);
    if (!edited) return false;
    CellCompiler *wanted = cell_compiler_create(document->scenario), *written = cell_compiler_create(edited);
    uint64_t cells = document->scenario->sweep.cell_count / space->settings.cell_count;
    bool is_same = edited->sweep.cell_count == cells;
    error_input(error, "written out, these values would give other fights than the ones that were judged");
    for (uint64_t cell = 0; is_same && cell < cells; cell++) {
        Key a, b;
        is_same = fingerprint_of(wanted, setting * cells + cell, &a, error) &&
                  fingerprint_of(written, cell, &b, error) && a.low == b.low && a.high == b.high;
    }
    cell_compiler_free(wanted);
    cell_compiler_free(written);
    scenario_free(edited);
    return is_same;
}

/* A file that is there keeps its permissions, and a link to it stays a link. */
static bool replace_file(Arena *arena, const char *path, const Text *bytes, Error *error) {
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return file_write(path, bytes->data, bytes->length, error);
    const char *real = path_real(arena, path),
               *temporary = arena_printf(arena, "%s.%ld.new", real, (long)getpid());
    if (access(real, W_OK) != 0) return error_failed(error, "cannot write %s: %s", path, strerror(errno));
    bool ok = file_write(temporary, bytes->data, bytes->length, error);
    if (ok) chmod(temporary, found.st_mode & ~(mode_t)S_IFMT);
    ok = ok && file_publish(temporary, real, error);
    if (!ok) unlink(temporary);
    return ok;
}

bool document_save(Document *document, const Space *space, uint64_t setting, const char *path, Error *error) {
    Arena *arena = &document->arena;
    struct stat found;
    bool is_device = stat(path, &found) == 0 && !S_ISREG(found.st_mode);
    const char *name = is_device ? document->source->name : path;
    if (!folder_create(path_folder(arena, path), error)) return false;
    const Source *moved = moved_source(document, name, error), *edited = NULL;
    for (unsigned way = 0; moved && !edited && way < WAYS; way++) {
        edited = apply_setting(document, moved, space, setting, way, error);
        if (edited && !verify(document, name, edited->text, space, setting, error)) edited = NULL;
    }
    if (!edited) {
        error_append(error, "\n%s was not written. Copy the values into the scenario by hand.", path);
        return false;
    }
    Text bytes = {0};
    encode_like(&document->bytes, document->source->text, edited->text, &bytes);
    bool is_written = replace_file(arena, path, &bytes, error);
    text_free(&bytes);
    return is_written;
}
