#include "cli/command.h"
#include "cli/summary.h"
#include "store/merge.h"

#include <sys/resource.h>

/* Every part is open at once, and a job array may have more of them than the usual soft limit allows. */
static void allow_many_open_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool print_outcome(const char *output, size_t part_count, Error *error) {
    Results *results = results_open(output, error);
    bool ok = results && summary_print(results, stdout, error);
    results_close(results);
    if (ok)
        printf("\nMerged %s shard%s into %s\n", number_grouped(part_count).text, part_count == 1 ? "" : "s",
               output);
    return ok;
}

static int merge_command(const Arguments *arguments) {
    Error error = {0};
    const char *output = argument_value(arguments, "output");
    if (!output) {
        error_input(&error, "merge needs -o FILE, the results file to write");
        return cli_fail(&error);
    }
    allow_many_open_files();
    Text moved_to = {0};
    bool ok = results_merge(arguments->operands, arguments->operand_count, output, &moved_to, &error) &&
              print_outcome(output, arguments->operand_count, &error);
    if (moved_to.length)
        printf("The earlier %s came from other inputs, and is kept as %s\n", output, moved_to.data);
    text_free(&moved_to);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Command COMMAND_MERGE = {
    .name = "merge",
    .operands = "PART...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Join the shards of a run into one results file.",
    .details = "The parts may come in any order. A missing, repeated or foreign shard is refused by name.\n"
               "A file at the output that came from other inputs is moved aside, not replaced.",
    .options = (const Option[]){{"output", 'o', "FILE", "The results file to write. Required."}, {0}},
    .examples = (const char *const[]){"killtime merge results/big.shard-*-of-8.h5 -o results/big.h5",
                                      "Join what `killtime run big.yaml --shard K/8` wrote.", NULL},
    .run = merge_command,
};
