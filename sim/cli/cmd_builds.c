#include "cli/builds_findings.h"

static bool read_budget(StudyJob *job, uint64_t *budget) {
    *budget = DEFAULT_SEARCH_BUDGET;
    return argument_whole(job->arguments, "budget", 1, MAX_TRIALS, budget, &job->error);
}

/* Not all of the scenario's warnings: a value that is idle as the file stands may matter to another build. */
static bool prepare(StudyJob *job) {
    uint64_t budget = 0;
    if (!job->scenario->builds)
        return error_input(&job->error,
                           "%s does not say what a player may choose. Add lines such as:\n"
                           "builds:\n  choose: {attacker.feats: all}\n  points: 7",
                           job->arguments->operands[0]);
    if (!read_budget(job, &budget)) return false;
    text_add(&job->inputs, number_grouped(budget).text);
    return goal_of_builds(job->scenario, &job->meter.goal, &job->error) &&
           choices_check(job->scenario, &job->warnings, &job->error);
}

static bool measure(StudyJob *job) {
    uint64_t budget = 0;
    Ranking ranking = {0};
    bool ok = read_budget(job, &budget) && builds_rank(&job->meter, budget, &ranking, &job->error) &&
              builds_weigh_feats(&job->meter, &ranking, &job->error);
    if (ok) builds_add_tables(job, &ranking);
    ranking_free(&ranking);
    return ok;
}

static int run_builds(const Arguments *arguments) {
    static const StudyKind KIND = {
        .asks_for_builds = true,
        .why_no_shards =
            "`builds` cannot be split into shards, since each heat of its race needs the results of "
            "every build in the last. To use several machines, start it with Open MPI's mpirun",
        .prepare = prepare,
        .measure = measure};
    return study_job_run(arguments, &KIND);
}

const Command COMMAND_BUILDS = {
    .name = "builds",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the best builds for a budget, and what each feat is worth.",
    .details =
        "The scenario's `builds` says what may be chosen, and with how many points. Up to 5,000 legal\n"
        "builds are all raced and listed. Among more, it searches, and lists the finalists. The figures\n"
        "come from fresh trials, which had no part in picking the winner.",
    .options = (const Option[]){STUDY_OPTIONS,
                                {"shard", 0, "K/N",
                                 "Only 1/1: a race cannot be split. Use mpirun for several machines."},
                                {"budget", 0, "N", "Trials after which a search stops. Default: 8,000,000."},
                                {0}},
    .examples =
        (const char *const[]){"killtime builds party.yaml", "Show the best builds, the traps and the pairs.",
                              "killtime builds party.yaml --set builds.points=4 --format csv",
                              "Print the whole ranking for another budget.",
                              "mpirun -n 4 --bind-to none killtime builds party.yaml",
                              "Share the work among MPI ranks.", NULL},
    .run = run_builds};
