/* The file is its entries and then at most one tail, which the next save writes over. Both are in this
 * machine's own layout. Another's fail their checks, and are measured again. */
#include "builds/logbook.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

enum { ENTRY_BYTES = sizeof(Measure) + sizeof(uint64_t), TAIL_BYTES = sizeof(Unfinished) + sizeof(uint64_t) };

struct Logbook {
    Arena arena;
    const char *path;
    int descriptor;
    uint64_t key;
    Text stored, unwritten;
    size_t stored_count, recalled, written_count, count; /* of entries */
    Unfinished tail;
    bool has_grown;
};

static void add_record(const Logbook *logbook, const void *record, size_t size, Text *out) {
    text_add_bytes(out, record, size);
    uint64_t check =
        XXH3_64bits_withSeed(out->data + out->length - size, size, logbook->key + logbook->count);
    text_add_bytes(out, &check, sizeof check);
}

static bool read_record(const Logbook *logbook, size_t index, void *record, size_t size) {
    uint64_t check = 0;
    if (logbook->stored.length < index * ENTRY_BYTES + size + sizeof check) return false;
    const char *bytes = logbook->stored.data + index * ENTRY_BYTES;
    memcpy(&check, bytes + size, sizeof check);
    if (check != XXH3_64bits_withSeed(bytes, size, logbook->key + index)) return false;
    memcpy(record, bytes, size);
    return true;
}

static void keep_sound_records(Logbook *logbook) {
    Measure measure;
    while (read_record(logbook, logbook->count, &measure, sizeof measure)) logbook->count++;
    bool has_tail = read_record(logbook, logbook->count, &logbook->tail, sizeof logbook->tail);
    logbook->stored_count = logbook->written_count = logbook->count;
    logbook->stored.length = logbook->count * ENTRY_BYTES + (has_tail ? TAIL_BYTES : 0);
}

static bool fail_to(const Logbook *logbook, const char *verb, Error *error) {
    return error_failed(error, "cannot %s %s: %s", verb, logbook->path, strerror(errno));
}

static bool read_file(Logbook *logbook) {
    char piece[1 << 16];
    while (true) {
        ssize_t length = read(logbook->descriptor, piece, sizeof piece);
        if (length <= 0) return length == 0;
        text_add_bytes(&logbook->stored, piece, (size_t)length);
    }
}

static bool open_file(Logbook *logbook, bool restarts, Error *error) {
    if (!folder_create(path_folder(&logbook->arena, logbook->path), error)) return false;
    logbook->descriptor = open(logbook->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (logbook->descriptor < 0) return fail_to(logbook, "open", error);
    if (flock(logbook->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_failed(error, "the same command is running already, and keeps its work in %s",
                            logbook->path);
    if (!restarts && !read_file(logbook)) return fail_to(logbook, "read", error);
    keep_sound_records(logbook);
    return ftruncate(logbook->descriptor, (off_t)logbook->stored.length) == 0 ||
           fail_to(logbook, "write", error);
}

static Logbook *create(const char *inputs) {
    Logbook *logbook = memory_zeroed(1, sizeof *logbook);
    logbook->descriptor = -1;
    logbook->key = XXH3_64bits(inputs, strlen(inputs));
    return logbook;
}

static void release(Logbook *logbook) {
    if (logbook->descriptor >= 0) close(logbook->descriptor);
    text_free(&logbook->stored);
    text_free(&logbook->unwritten);
    arena_free(&logbook->arena);
    free(logbook);
}

Logbook *logbook_open(const char *stem, const char *inputs, bool restarts, Error *error) {
    Logbook *logbook = create(inputs);
    logbook->path =
        arena_printf(&logbook->arena, "%s.%08" PRIx32 LOGBOOK_ENDING, stem, (uint32_t)logbook->key);
    if (open_file(logbook, restarts, error)) return logbook;
    release(logbook);
    return NULL;
}

Logbook *logbook_of_bytes(const char *inputs, const Text *bytes) {
    Logbook *logbook = create(inputs);
    text_add_bytes(&logbook->stored, text_string(bytes), bytes->length);
    keep_sound_records(logbook);
    return logbook;
}

void logbook_close(Logbook *logbook, bool is_finished) {
    if (!logbook) return;
    bool is_empty = logbook->stored.length == 0 && !logbook->has_grown;
    if (logbook->path && (is_finished || is_empty)) unlink(logbook->path);
    release(logbook);
}

const Text *logbook_bytes(const Logbook *logbook) { return &logbook->stored; }
const char *logbook_path(const Logbook *logbook) { return logbook->path; }
bool logbook_has_grown(const Logbook *logbook) { return logbook && logbook->has_grown; }

bool logbook_recall(Logbook *logbook, Measure *measure) {
    return logbook && logbook->recalled < logbook->stored_count &&
           read_record(logbook, logbook->recalled++, measure, sizeof *measure);
}

void logbook_recall_unfinished(Logbook *logbook, Unfinished *unfinished) {
    if (logbook) *unfinished = logbook->tail;
}

void logbook_add(Logbook *logbook, const Measure *measure) {
    if (!logbook) return;
    if (logbook->path) add_record(logbook, measure, sizeof *measure, &logbook->unwritten);
    logbook->count++;
    logbook->tail = (Unfinished){0};
    logbook->has_grown = true;
}

void logbook_note_unfinished(Logbook *logbook, const Unfinished *unfinished) {
    if (!logbook) return;
    logbook->has_grown |= unfinished->stints_done > logbook->tail.stints_done;
    logbook->tail = *unfinished;
}

bool logbook_save(Logbook *logbook, Error *error) {
    if (!logbook || !logbook->path || !logbook->has_grown) return true;
    Text *bytes = &logbook->unwritten;
    size_t entry_bytes = bytes->length;
    if (logbook->tail.stints_done) add_record(logbook, &logbook->tail, sizeof logbook->tail, bytes);
    bool ok = lseek(logbook->descriptor, (off_t)(logbook->written_count * ENTRY_BYTES), SEEK_SET) >= 0 &&
              descriptor_write(logbook->descriptor, bytes->data, bytes->length) &&
              fsync(logbook->descriptor) == 0;
    bytes->length = ok ? 0 : entry_bytes;
    if (ok) logbook->written_count = logbook->count;
    return ok || fail_to(logbook, "write", error);
}
