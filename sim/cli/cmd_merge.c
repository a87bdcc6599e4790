#include "base/files.h"
#include "cli/inputs.h"
#include "cli/output_kind.h"
#include "cli/present.h"
#include "cli/signals.h"
#include "cli/study_show.h"
#include "run/output.h"
#include "store/merge.h"

#include <stdio.h>
#include <sys/resource.h>

/* Every part is open at once, and a job array may have more of them than the usual soft limit allows. */
static void allow_many_open_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool check_parts_are_finished(const Arguments *arguments, Error *error) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *journal = inputs_unfinished_run(arguments->arena, arguments->operands[i]);
        if (journal)
            return error_input(error, "%s is not finished; `killtime run %s` goes on with it",
                               arguments->operands[i], journal);
    }
    return true;
}

static bool merge_under_lock(const Arguments *arguments, const char *output, Text *moved_to, Error *error) {
    OutputLock lock = {0};
    signals_catch();
    bool ok = folder_create(path_folder(arguments->arena, output), error) &&
              output_lock(&lock, arguments->arena, output, error) &&
              results_merge(arguments->operands, arguments->operand_count, output, signals_stop_flag(),
                            moved_to, error);
    output_unlock(&lock);
    signals_release();
    return ok;
}

static int merge_command(const Arguments *arguments) {
    Error error = {0};
    const char *output = argument_value(arguments, "output");
    if (!output) {
        error_input(&error, "merge needs -o FILE, the results file to write");
        return cli_fail(&error);
    }
    if (study_is_in(arguments->operands[0])) return study_merge_command(arguments, output);
    allow_many_open_files();
    Text moved_to = {0};
    bool ok = output_kind_check(output, OUTPUT_RESULTS, &error) &&
              check_parts_are_finished(arguments, &error) &&
              merge_under_lock(arguments, output, &moved_to, &error);
    int signal_number = *signals_stop_flag(), status = ok ? EXIT_DONE : cli_fail(&error);
    if (ok && !signal_number) status = present_results(&(Presentation){.results_path = output});
    if (ok)
        printf(
            "Merged %s shard%s. `killtime plot` draws the charts, and `killtime report` writes the page.\n",
            number_grouped(arguments->operand_count).text, plural(arguments->operand_count));
    if (moved_to.length)
        printf("The earlier %s came from other inputs, and is kept as %s\n", output, moved_to.data);
    text_free(&moved_to);
    return signal_number ? 128 + signal_number : status;
}

const Command COMMAND_MERGE = {
    .name = "merge",
    .operands = "PART...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Join the shards of a run into one results file.",
    .details = "The parts may come in any order. A missing, repeated or foreign shard is refused by name.\n"
               "A file at the output that came from other inputs is moved aside, not replaced.\n"
               "It judges the targets, which shards do not: the exit status is 1 if one is missed or too "
               "close to call.",
    .options = (const Option[]){{"output", 'o', "FILE", "The results file to write. Required."}, {0}},
    .examples = (const char *const[]){"killtime merge results/big.shard-*-of-8.h5 -o results/big.h5",
                                      "Join what `killtime run big.yaml --shard K/8` wrote.", NULL},
    .run = merge_command,
};
