#include "run/journal.h"

#include "base/files.h"
#include "model/corrections.h"
#include "store/versions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define COMPACTING_ENDING ".tmp"

static const char MAGIC[] = "KTJOURNL";

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    VERSION_BYTES = 4,
    SIGNATURE_BYTES = MAGIC_BYTES + VERSION_BYTES,
    LENGTH_BYTES = 4,
    CHECKSUM_BYTES = 8,
    FRAME_BYTES = LENGTH_BYTES + CHECKSUM_BYTES,
    FINISHED = 1000000,       /* a block's progress is kept in millionths */
    MAX_OPEN_BLOCKS = 1 << 20 /* blocks are begun in order, so no number runs further ahead of the records */
};

/* A block's last record, frame included. `length` is 0 if it has none. */
typedef struct {
    uint64_t offset;
    uint32_t length, progress;
} Entry;

struct Journal {
    int descriptor;
    const char *path;
    Arena arena;
    Recipe recipe;
    uint64_t header_end, end, outdated; /* bytes; `header_end` is 0 without a sound header */
    Entry *entries;
    size_t entry_count, entry_capacity;
    Text payload, record;
    int write_cause; /* errno of the write that failed */
    atomic_bool needs_sync;
    bool is_listed_durably; /* its folder has been synced */
};

static void add_fixed(Text *out, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++) text_add_char(out, (char)(number >> 8 * i));
}

static uint64_t fixed_at(const char *at, int bytes) {
    uint64_t number = 0;
    while (bytes-- > 0) number = number << 8 | (uint8_t)at[bytes];
    return number;
}

void journal_add_signature(Text *out) {
    text_add(out, MAGIC);
    add_fixed(out, JOURNAL_FORMAT_VERSION, VERSION_BYTES);
}

void journal_add_record(Text *out, const void *bytes, size_t length) {
    add_fixed(out, length, LENGTH_BYTES);
    add_fixed(out, XXH3_64bits(bytes, length), CHECKSUM_BYTES);
    text_add_bytes(out, bytes, length);
}

/* Reading -------------------------------------------------------------------------------------------------
 */

/* Replaces `out` with up to `length` bytes: fewer where the file ends. */
static bool read_bytes(const Journal *journal, uint64_t offset, size_t length, Text *out, Error *error) {
    out->data = memory_reserve(out->data, &out->capacity, length + 1, 1);
    for (out->length = 0; out->length < length;) {
        ssize_t got = pread(journal->descriptor, out->data + out->length, length - out->length,
                            (off_t)(offset + out->length));
        if (got == 0) break;
        if (got > 0) out->length += (size_t)got;
        if (got < 0 && errno != EINTR)
            return error_failed(error, "cannot read %s: %s", journal->path, strerror(errno));
    }
    out->data[out->length] = '\0';
    return true;
}

/* A record that is cut or damaged is no error, but leaves `*is_sound` false. */
static bool read_record(const Journal *journal, uint64_t offset, uint64_t limit, Text *bytes, bool *is_sound,
                        Error *error) {
    *is_sound = false;
    if (!read_bytes(journal, offset, FRAME_BYTES, bytes, error)) return false;
    if (bytes->length < FRAME_BYTES) return true;
    uint64_t length = fixed_at(bytes->data, LENGTH_BYTES);
    uint64_t checksum = fixed_at(bytes->data + LENGTH_BYTES, CHECKSUM_BYTES);
    if (offset + FRAME_BYTES + length > limit) return true;
    if (!read_bytes(journal, offset + FRAME_BYTES, length, bytes, error)) return false;
    *is_sound = bytes->length == length && XXH3_64bits(bytes->data, length) == checksum;
    return true;
}

static bool read_header(Journal *journal, uint64_t size, Error *error) {
    Text *bytes = &journal->payload;
    if (!read_bytes(journal, 0, SIGNATURE_BYTES, bytes, error)) return false;
    if (bytes->length < SIGNATURE_BYTES || memcmp(bytes->data, MAGIC, MAGIC_BYTES) != 0) return true;
    if (fixed_at(bytes->data + MAGIC_BYTES, VERSION_BYTES) > JOURNAL_FORMAT_VERSION)
        return error_input(error, "%s was written by a newer version of Killtime", journal->path);
    bool is_sound = false;
    if (!read_record(journal, SIGNATURE_BYTES, size, bytes, &is_sound, error)) return false;
    Unpacker in = unpacker_over(bytes);
    if (is_sound && recipe_unpack(&in, &journal->arena, &journal->recipe))
        journal->header_end = journal->end = SIGNATURE_BYTES + FRAME_BYTES + bytes->length;
    return true;
}

/* Notes that the record in `payload` now ends the file. */
static void enter_record(Journal *journal, uint64_t block, uint64_t progress) {
    journal->entries = memory_reserve(journal->entries, &journal->entry_capacity, block + 1, sizeof(Entry));
    while (journal->entry_count <= block) journal->entries[journal->entry_count++] = (Entry){0};
    Entry *entry = &journal->entries[block];
    journal->outdated += entry->length;
    *entry = (Entry){journal->end, (uint32_t)(FRAME_BYTES + journal->payload.length), (uint32_t)progress};
    journal->end += entry->length;
}

static bool read_records(Journal *journal, uint64_t size, Error *error) {
    for (uint64_t records = 0;; records++) {
        bool is_sound = false;
        if (!read_record(journal, journal->end, size, &journal->payload, &is_sound, error)) return false;
        Unpacker in = unpacker_over(&journal->payload);
        uint64_t block = unpack_number(&in, records + MAX_OPEN_BLOCKS),
                 progress = unpack_number(&in, FINISHED);
        if (!is_sound || in.failed) return true;
        enter_record(journal, block, progress);
    }
}

static Journal *read_journal(int descriptor, const char *name, bool with_records, Error *error) {
    Journal *journal = memory_zeroed(1, sizeof *journal);
    journal->descriptor = descriptor;
    journal->path = arena_printf(&journal->arena, "%s", name);
    struct stat found;
    bool ok =
        fstat(descriptor, &found) == 0 || error_failed(error, "cannot read %s: %s", name, strerror(errno));
    ok = ok && read_header(journal, (uint64_t)found.st_size, error);
    if (ok &&
        (!journal->header_end || !with_records || read_records(journal, (uint64_t)found.st_size, error)))
        return journal;
    journal_close(journal);
    return NULL;
}

Journal *journal_read(int descriptor, const char *name, Error *error) {
    return read_journal(descriptor, name, true, error);
}

static Journal *read_path(const char *path, bool with_records, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) return read_journal(descriptor, path, with_records, error);
    error_input(error, "cannot read %s: %s", path, strerror(errno));
    return NULL;
}

Journal *journal_read_path(const char *path, Error *error) { return read_path(path, true, error); }

Journal *journal_read_header(const char *path, Error *error) { return read_path(path, false, error); }

bool journal_is_file(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode)) return false; /* a pipe can be read only once */
    char start[MAGIC_BYTES];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool matches =
        read(descriptor, start, MAGIC_BYTES) == MAGIC_BYTES && memcmp(start, MAGIC, MAGIC_BYTES) == 0;
    close(descriptor);
    return matches;
}

void journal_close(Journal *journal) {
    if (!journal) return;
    close(journal->descriptor);
    arena_free(&journal->arena);
    text_free(&journal->payload);
    text_free(&journal->record);
    free(journal->entries);
    free(journal);
}

const Recipe *journal_recipe(const Journal *journal, Error *error) {
    if (journal->header_end) return &journal->recipe;
    error_input(error, "%s holds no work that can be read", journal->path);
    return NULL;
}

static Entry entry_of(const Journal *journal, uint64_t block) {
    return block < journal->entry_count ? journal->entries[block] : (Entry){0};
}

double journal_share_done(const Journal *journal, uint64_t block) {
    return (double)entry_of(journal, block).progress / FINISHED;
}

static Block *load_record(const Journal *journal, const RunPlan *plan, uint64_t number, Text *bytes,
                          Error *error) {
    Entry entry = entry_of(journal, number);
    bool is_sound = false;
    if (!read_record(journal, entry.offset, journal->end, bytes, &is_sound, error)) return NULL;
    Unpacker in = unpacker_over(bytes);
    is_sound &= unpack_number(&in, number) == number && unpack_number(&in, FINISHED) == entry.progress;
    Block *block = is_sound ? block_unpack(plan, number, &in) : NULL;
    if (block && (block->pending == 0) == (entry.progress == FINISHED)) return block;
    block_free(block);
    error_failed(error, "%s is damaged; `killtime run` with --restart discards it", journal->path);
    return NULL;
}

Block *journal_load(const Journal *journal, const RunPlan *plan, uint64_t number, Error *error) {
    if (entry_of(journal, number).length == 0) return block_create(plan, number);
    Text bytes = {0};
    Block *block = load_record(journal, plan, number, &bytes, error);
    text_free(&bytes);
    return block;
}

/* Writing -------------------------------------------------------------------------------------------------
 */

static bool append(Journal *journal, Error *error) {
    journal_add_record(&journal->record, journal->payload.data, journal->payload.length);
    if (!journal->write_cause &&
        !descriptor_write(journal->descriptor, journal->record.data, journal->record.length))
        journal->write_cause = errno;
    text_clear(&journal->record);
    journal->needs_sync = true;
    return !journal->write_cause ||
           error_failed(error, "cannot write %s: %s", journal->path, strerror(journal->write_cause));
}

static bool write_header(Journal *journal, const RunPlan *plan, Error *error) {
    text_clear(&journal->payload);
    recipe_pack(plan, &journal->payload);
    journal_add_signature(&journal->record);
    journal->header_end = journal->end = SIGNATURE_BYTES + FRAME_BYTES + journal->payload.length;
    Unpacker in = unpacker_over(&journal->payload);
    recipe_unpack(&in, &journal->arena, &journal->recipe);
    return append(journal, error);
}

static bool check_is_for(const Journal *journal, RunPlan *plan, Error *error) {
    const Recipe *recipe = &journal->recipe;
    const SweepBounds *was = &recipe->bounds, *is = &plan->bounds;
    bool is_known = plan->has_sought_correction && recipe->sampler_version == UNCORRECTED_SAMPLER_VERSION;
    const char *outdated =
        is_known ? plan->correction : counts_outdated(recipe->sampler_version, plan->scenario);
    if (outdated)
        return error_input(
            error,
            "%s was begun with sampler version %d, under which %s. This program has version %d, "
            "whose counts differ. Discard it with --restart, or finish it with the program that began it.",
            journal->path, recipe->sampler_version, outdated, SAMPLER_VERSION);
    if (strcmp(recipe->input_hash, plan->scenario->input_hash) == 0 &&
        recipe->shard.number == plan->shard.number && recipe->shard.count == plan->shard.count &&
        bounds_give_same_layout(was, is) && plan_adopt_blocks(plan, recipe))
        return true;
    return error_input(error, "%s holds the work of another run. Move it away, or discard it with --restart.",
                       journal->path);
}

static bool cut_unsound_tail(const Journal *journal, Error *error) {
    if (lseek(journal->descriptor, 0, SEEK_END) == (off_t)journal->end ||
        ftruncate(journal->descriptor, (off_t)journal->end) == 0)
        return true;
    return error_failed(error, "cannot write %s: %s", journal->path, strerror(errno));
}

static int open_for_appending(const char *path, int flags, Error *error) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) error_failed(error, "cannot write %s: %s", path, strerror(errno));
    return descriptor;
}

Journal *journal_continue(const char *path, RunPlan *plan, Error *error) {
    int descriptor = open_for_appending(path, 0, error);
    Journal *journal = descriptor < 0 ? NULL : journal_read(descriptor, path, error);
    if (!journal) return NULL;
    bool is_new = journal->header_end == 0;
    if ((is_new || check_is_for(journal, plan, error)) && cut_unsound_tail(journal, error) &&
        (!is_new || write_header(journal, plan, error)))
        return journal;
    if (is_new) unlink(path);
    journal_close(journal);
    return NULL;
}

bool journal_save(Journal *journal, const Block *block, Error *error) {
    /* Rounding must make an unfinished block look neither finished nor untouched. */
    uint64_t progress = block->pending ? 1 + (uint64_t)(block_share_done(block) * (FINISHED - 2)) : FINISHED;
    text_clear(&journal->payload);
    pack_number(&journal->payload, block->number);
    pack_number(&journal->payload, progress);
    block_pack(block, &journal->payload);
    if (!append(journal, error)) return false;
    enter_record(journal, block->number, progress);
    return true;
}

bool journal_sync(Journal *journal, Error *error) {
    if (!atomic_exchange(&journal->needs_sync, false)) return true;
    if (fsync(journal->descriptor) != 0)
        return error_failed(error, "cannot sync %s: %s", journal->path, strerror(errno));
    if (!journal->is_listed_durably) journal->is_listed_durably = folder_sync_parent(journal->path, error);
    return journal->is_listed_durably;
}

static bool copy_bytes(Journal *journal, uint64_t offset, size_t length, int to, Error *error) {
    Text *bytes = &journal->payload;
    if (!read_bytes(journal, offset, length, bytes, error)) return false;
    if (bytes->length < length) return error_failed(error, "%s was cut short while in use", journal->path);
    return descriptor_write(to, bytes->data, length) ||
           error_failed(error, "cannot rewrite %s: %s", journal->path, strerror(errno));
}

static void follow_compacted(Journal *journal, int descriptor) {
    close(journal->descriptor);
    journal->descriptor = descriptor;
    journal->outdated = 0;
    journal->end = journal->header_end;
    for (Entry *entry = journal->entries; entry < journal->entries + journal->entry_count; entry++) {
        entry->offset = journal->end;
        journal->end += entry->length;
    }
}

bool journal_compact(Journal *journal, uint64_t spare_bytes, Error *error) {
    if (journal->outdated <= spare_bytes || journal->outdated <= journal->end - journal->outdated)
        return true;
    Text temporary = {0};
    text_printf(&temporary, "%s" COMPACTING_ENDING, journal->path);
    int descriptor = open_for_appending(temporary.data, O_TRUNC, error);
    bool ok = descriptor >= 0 && copy_bytes(journal, 0, journal->header_end, descriptor, error);
    for (size_t i = 0; ok && i < journal->entry_count; i++)
        ok = copy_bytes(journal, journal->entries[i].offset, journal->entries[i].length, descriptor, error);
    ok = ok && file_publish(temporary.data, journal->path, error);
    if (ok) {
        follow_compacted(journal, descriptor);
    } else if (descriptor >= 0) {
        close(descriptor);
        unlink(temporary.data);
    }
    text_free(&temporary);
    return ok;
}

bool journal_remove(const char *path, Error *error) {
    Text temporary = {0};
    text_printf(&temporary, "%s" COMPACTING_ENDING, path);
    unlink(temporary.data);
    text_free(&temporary);
    return unlink(path) == 0 || errno == ENOENT ||
           error_failed(error, "cannot remove %s: %s", path, strerror(errno));
}
