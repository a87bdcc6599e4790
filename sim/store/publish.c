/* An earlier file gets its second name before it loses its first, so it has one at every instant. */
#include "store/publish.h"

#include "base/files.h"
#include "store/results.h"
#include "store/versions.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool holds_same_run(const char *path, const ResultsHeader *header) {
    Results *earlier = results_open(path, &(Error){0});
    if (!earlier) return false;
    const ResultsHeader *found = results_header(earlier);
    bool same = strcmp(found->input_hash, header->input_hash) == 0 && found->shard == header->shard &&
                found->shard_count == header->shard_count &&
                (found->sampler_version == header->sampler_version || !results_outdated(found));
    results_close(earlier);
    return same;
}

/* As results/ranks.2031-05-17-231502.h5, by when it was written. An attempt that was cut short may have given
 * the file such a name already, and then `*is_linked` is set. */
static const char *name_aside(const char *path, const struct stat *earlier, Arena *arena, bool *is_linked) {
    char stamp[32] = "earlier";
    struct tm written;
    if (localtime_r(&earlier->st_mtime, &written)) strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &written);
    const char *slash = strrchr(path, '/');
    int stem_end = (int)((slash ? (size_t)(slash + 1 - path) : 0) + strlen(path_stem(arena, path)));
    for (int copy = 1;; copy++) {
        const char *suffix = copy > 1 ? arena_printf(arena, "-%d", copy) : "";
        const char *name = arena_printf(arena, "%.*s.%s%s%s", stem_end, path, stamp, suffix, path + stem_end);
        struct stat found;
        if (lstat(name, &found) != 0) return name;
        *is_linked = found.st_dev == earlier->st_dev && found.st_ino == earlier->st_ino;
        if (*is_linked) return name;
    }
}

static bool keep_aside(const char *path, const char *aside, Error *error) {
    /* Some file systems have no hard links. Renaming loses nothing either, but leaves `path` empty a moment.
     */
    if (link(path, aside) == 0 || (errno != EEXIST && rename(path, aside) == 0))
        return folder_sync_parent(aside, error);
    return error_failed(error, "cannot move the earlier %s aside to %s: %s", path, aside, strerror(errno));
}

bool publish_keeping_earlier(const char *temporary, const char *path, bool is_same, Text *moved_to,
                             Error *error) {
    struct stat earlier;
    if (stat(path, &earlier) != 0) {
        if (errno == ENOENT) return file_publish(temporary, path, error);
        return error_failed(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (!S_ISREG(earlier.st_mode))
        return error_failed(error, "cannot write %s: it is %s", path,
                            S_ISDIR(earlier.st_mode) ? "a folder" : "not an ordinary file");
    if (is_same) return file_publish(temporary, path, error);

    Arena arena = {0};
    bool is_linked = false;
    const char *aside = name_aside(path, &earlier, &arena, &is_linked);
    bool ok = is_linked || keep_aside(path, aside, error);
    if (ok) text_add(moved_to, aside);
    ok = ok && file_publish(temporary, path, error);
    if (!ok && !file_exists(path)) error_append(error, "; the earlier file is now %s", aside);
    arena_free(&arena);
    return ok;
}

bool results_publish(const char *temporary, const char *path, const ResultsHeader *header, Text *moved_to,
                     Error *error) {
    return publish_keeping_earlier(temporary, path, holds_same_run(path, header), moved_to, error);
}
