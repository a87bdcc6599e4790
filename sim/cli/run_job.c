#include "cli/run_job.h"

#include "base/clock.h"
#include "base/files.h"
#include "cli/present.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "model/limit_key.h"
#include "run/output.h"
#include "store/versions.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>

static const double MOST_ESTIMATE_SECONDS = 0.6;

typedef struct {
    const RunJob *job;
    const RunSettings *settings;
    RunPlan plan;
    Arena arena;
} Session;

static int total_threads(const RunOptions *options) {
    return options->threads + cluster_remote_threads(options->cluster);
}

static void announce(const Session *session, int local_threads) {
    const Scenario *scenario = session->job->scenario;
    const RunOptions *options = &session->settings->run;
    Shard shard = session->job->shard;
    Text line = {0};
    text_printf(&line, "Running %s", session->job->source);
    if (shard.count > 1) text_printf(&line, ", shard %d of %d", shard.number, shard.count);
    uint64_t cells = session->plan.cell_count;
    text_printf(&line, ": %s cell%s", number_grouped(cells).text, plural(cells));
    if (scenario->engine != ENGINE_SAMPLE) text_add(&line, ", solved exactly");
    if (scenario->engine == ENGINE_AUTO) text_add(&line, scenario->precision > 0 ? " or" : " or by a sample");
    if (scenario->engine != ENGINE_EXACT && scenario->precision > 0)
        text_printf(&line, " sampled to within %.6g%%", 100 * scenario->precision);
    else if (scenario->engine != ENGINE_EXACT)
        text_printf(&line, " of %s trial%s", number_grouped(scenario->trials).text, plural(scenario->trials));
    int threads = local_threads + cluster_remote_threads(options->cluster);
    text_printf(&line, ", on %d thread%s", threads, plural((uint64_t)threads));
    if (options->cluster) text_printf(&line, " of %d MPI ranks", cluster_rank_count(options->cluster));
    Simd simd = simd_resolve(options->simd);
    if (scenario->engine != ENGINE_EXACT)
        text_printf(&line, " with the %s kernels", simd == SIMD_OFF ? "portable" : simd_name(simd));
    if (local_threads < options->threads)
        text_printf(&line, "\nA cell takes up to %s of memory, so more threads would take too much.",
                    size_text((double)session->plan.cell_bytes).text);
    fprintf(stderr, "%s\n", line.data);
    text_free(&line);
}

/* The trial that a real estimate needs would double a quick run's time, so it is made only if the disk could
 * not hold every bin of every cell at full width, in the results, the journal and its outdated records. */
static void warn_of_small_disk(Session *session, double share_done) {
    const RunPlan *plan = &session->plan;
    const char *folder = path_folder(&session->arena, session->job->output);
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0) return;
    double room = (double)disk.f_bavail * (double)disk.f_frsize, cells = (double)plan->cell_count;
    if (room > 1e6 + cells * 32 * (double)(plan->layout.count_total + plan->layout.sum_total)) return;
    Estimate whole;
    if (!survey_estimate(plan->scenario, &session->job->survey, 1, session->settings->run.simd,
                         MOST_ESTIMATE_SECONDS, &whole, &(Error){0}))
        return; /* the run will meet the same error */
    double needed = (whole.peak_bytes - share_done * (whole.peak_bytes - whole.results_bytes)) * cells /
                    (double)plan->scenario->sweep.cell_count;
    if (needed > room)
        fprintf(
            stderr,
            "Warning: this run needs about %s in %s, and only %s is free. If the disk fills, make room and "
            "give the same command again.\n",
            size_text(needed).text, folder, size_text(room).text);
}

static void tell_of_start(Session *session, RunState state) {
    if (!state.is_locked)
        fprintf(stderr, "Warning: this file system has no locks, so see to it that no other run writes %s.\n",
                session->job->output);
    warn_of_small_disk(session, state.share_done);
    if (session->settings->is_quiet) return;
    announce(session, state.threads);
    if (state.share_done > 0 && session->plan.cell_count > 0)
        fprintf(stderr, "Resuming, with %.1f%% already done.\n", floor(1000 * state.share_done) / 10);
    for (const char *const *path = output_journals(&session->arena, session->job->output); *path; path++)
        if (strcmp(*path, state.journal_path) != 0)
            fprintf(
                stderr,
                "Note: %s holds unfinished work from other inputs, and is left as it is. Give that file to "
                "`killtime run` to finish it, or delete it.\n",
                *path);
}

int run_job_tell_of_stop(const RunJob *job, double share, const char *of_what, const char *more) {
    int signal_number = *signals_stop_flag();
    fprintf(stderr, "%s, with %.1f%% of %s %s. %s\n", signal_number ? "Interrupted" : "Out of time",
            floor(1000 * share) / 10, job->source, of_what, more);
    return signal_number ? 128 + signal_number : EXIT_OUT_OF_TIME;
}

static int tell_of_stop(Session *session, RunState state) {
    const Scenario *scenario = session->job->scenario;
    const char *more = arena_printf(&session->arena, "The work so far is saved in %s.", state.journal_path);
    if (state.share_done == 1)
        return run_job_tell_of_stop(session->job, state.share_written, "written, and all of it simulated",
                                    more);
    if (state.is_in_vain && !*signals_stop_flag())
        more = arena_printf(&session->arena,
                            "%s\nThis run added nothing to it: the least that can be saved takes longer than "
                            "--max-time. Allow more time, or lower %s.",
                            more, limit_key(scenario->scenario_text, scenario->reads_in_seconds));
    return run_job_tell_of_stop(session->job, state.share_done, "done", more);
}

static int simulate_and_write(Session *session) {
    const RunJob *job = session->job;
    Progress progress;
    RunOptions options = session->settings->run;
    options.watcher = session->settings->is_quiet ? NULL : progress_show;
    options.context = &progress;
    Error error = {0};
    double start = clock_seconds();
    Run *run = run_open(&session->plan, job->output, &options, &error);
    if (!run) return cli_fail(&error);
    tell_of_start(session, run_state(run));
    progress = progress_begin(run_state(run).share_done);

    Text moved_to = {0};
    RunEnd end = run_simulate(run, &error);
    double simulated = clock_seconds();
    if (end == RUN_DONE) end = run_write(run, &moved_to, &error);
    progress_clear(&progress);

    RunState state = run_state(run);
    if (moved_to.length)
        fprintf(stderr, "The earlier %s came from other inputs, and is kept as %s\n", job->output,
                moved_to.data);
    if (session->settings->shows_timings)
        fprintf(stderr, "Seconds: checking %.4f, simulating %.4f, writing %.4f, journal %.4f\n",
                job->check_seconds, simulated - start, clock_seconds() - simulated, state.journal_seconds);
    if (end == RUN_FAILED && error.status == EXIT_FAILED && file_exists(state.journal_path))
        error_append(&error, "\nThe work saved so far is in %s. The same command goes on from there.",
                     state.journal_path);
    int status = end == RUN_DONE     ? EXIT_DONE
                 : end == RUN_FAILED ? cli_fail(&error)
                                     : tell_of_stop(session, state);
    text_free(&moved_to);
    run_close(run);
    return status;
}

/* Without this, going on after a stop would begin by repeating what had finished before it. */
bool run_job_was_finished(const RunJob *job, const RunSettings *settings) {
    Arena arena = {0};
    bool has_journal =
        file_exists(output_journal_path(&arena, job->output, job->scenario->input_hash, job->shard));
    arena_free(&arena);
    if (!settings->is_one_of_many || settings->run.restart || has_journal) return false;
    Results *results = results_open(job->output, &(Error){0});
    if (!results) return false;
    const ResultsHeader *found = results_header(results);
    bool is_same = strcmp(found->input_hash, job->scenario->input_hash) == 0 &&
                   strcmp(found->scenario_text, job->scenario->scenario_text) == 0 &&
                   found->shard == job->shard.number && found->shard_count == job->shard.count &&
                   !counts_outdated(found->sampler_version, job->scenario);
    results_close(results);
    return is_same;
}

static int present(Session *session) {
    const RunJob *job = session->job;
    const RunSettings *settings = session->settings;
    if (job->shard.count > 1) {
        if (!settings->is_quiet)
            printf("Shard %d of %d: %s\nWhen all are done, `killtime merge` joins them.\n", job->shard.number,
                   job->shard.count, job->output);
        return EXIT_DONE;
    }
    const char *folder = arena_printf(&session->arena, "plots/%s", path_stem(&session->arena, job->output));
    return present_results(&(Presentation){.scenario = job->scenario,
                                           .results_path = job->output,
                                           .charts_folder = settings->draws_charts ? folder : NULL,
                                           .is_quiet = settings->is_quiet,
                                           .threads = settings->run.threads,
                                           .halt = {settings->run.stop, settings->run.deadline}});
}

int run_job(const RunJob *job, const RunSettings *settings) {
    Session session = {job, settings};
    int status = EXIT_DONE;
    if (job->is_finished && !settings->is_quiet)
        fprintf(stderr, "%s is already finished, from the same inputs. --restart runs it again.\n",
                job->output);
    if (!job->is_finished) {
        session.plan = plan_of_survey(job->scenario, &job->survey, job->shard, total_threads(&settings->run));
        signals_catch();
        status = simulate_and_write(&session);
        signals_release();
    }
    if (status == EXIT_DONE) status = present(&session);
    arena_free(&session.arena);
    return status;
}
