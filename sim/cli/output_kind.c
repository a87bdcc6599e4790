#include "cli/output_kind.h"

#include "base/names.h"
#include "run/journal.h"
#include "store/results.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_ENDINGS = 4 };

/* After the kinds that -o writes come others that a user may have in mind. */
static const struct {
    const char *what, *example, *hint;
    const char *endings[MOST_ENDINGS];
} KINDS[] = {
    [OUTPUT_RESULTS] = {"a results file", "results/mine.h5", "", {"h5", "hdf5"}},
    [OUTPUT_REPORT] = {"a web page", "report.html", " `killtime report` writes the page.", {"html", "htm"}},
    [OUTPUT_SCENARIO] = {"a scenario or ruleset", "mine.yaml", "", {"yaml", "yml", "json"}},
    [OUTPUT_SOURCE] = {"C source", "matchup.c", "", {"c", "h"}},
    [OUTPUT_CHARTS] = {"a folder of charts", "plots/mine", ""},
    {"a table", NULL, " `killtime export` prints tables.", {"csv", "tsv", "xlsx", "ods"}},
    {"a chart", NULL, " `killtime plot` draws charts.", {"png", "svg", "pdf", "jpg"}},
};

static bool has_ending_of(const char *path, size_t kind) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < MOST_ENDINGS && KINDS[kind].endings[i]; i++)
        if (name_equal(dot + 1, KINDS[kind].endings[i])) return true;
    return false;
}

bool output_kind_check(const char *path, OutputKind kind, Error *error) {
    struct stat found;
    bool exists = stat(path, &found) == 0, is_ordinary = exists && S_ISREG(found.st_mode);
    if (exists && S_ISDIR(found.st_mode) && kind == OUTPUT_CHARTS) return true;
    if (is_ordinary && (journal_is_file(path) || (kind != OUTPUT_RESULTS && results_is_file(path))))
        return error_input(error, "%s holds results, which -o would replace; give it a name such as %s", path,
                           KINDS[kind].example);
    for (size_t other = 0; other < COUNT_OF(KINDS); other++)
        if (other != kind && has_ending_of(path, other))
            return error_input(error, "-o writes %s, but %s is named like %s; give it a name such as %s.%s",
                               KINDS[kind].what, path, KINDS[other].what, KINDS[kind].example,
                               kind == OUTPUT_CHARTS ? "" : KINDS[other].hint);
    return true;
}
