#include "run/run.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/latch.h"
#include "run/output.h"
#include "run/survey_file.h"
#include "run/transcribe.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* With a save each second, a tile's work is on the disk at most 1.5 s after it began. */
static const double LONGEST_TILE_SECONDS = 0.5, TICK_SECONDS = 0.1;

/* Writing goes on for at least the first, and past the deadline if it will be over within the second. */
static const double LEAST_WRITING_SECONDS = 0.3, WRITING_OVERTIME_SECONDS = 1;

struct Run {
    RunPlan plan;
    RunOptions options;
    const char *output, *journal_path, *temporary, *half_written;
    const char *made_folder; /* the output's folder, if it was made for this run */
    Arena arena;
    OutputLock lock;
    Journal *journal;
    Board *board;
    ResultsHeader header;
    ResultsWriter *writer; /* of `temporary`, from the start of the work until it is filled */
    Latch work_is_over;
    double next_tick, writing_start, first_share_written, share_written;
    bool is_writing_stopped;
};

static void tell_watcher(const Run *run, RunPhase phase, double share_done) {
    if (run->options.watcher) run->options.watcher(run->options.context, phase, share_done);
}

static bool open_files(Run *run, Error *error) {
    const char *folder = path_folder(&run->arena, run->output);
    if (!file_exists(folder)) run->made_folder = folder;
    if (!folder_create(folder, error) || !output_lock(&run->lock, &run->arena, run->output, error))
        return false;
    if (run->options.restart) unlink(run->half_written);
    if (run->options.restart && !journal_remove(run->journal_path, error)) return false;
    run->journal = journal_continue(run->journal_path, &run->plan, error);
    if (run->journal && !run->plan.has_sought_correction)
        survey_forget(run->plan.scenario, run->output, run->plan.shard);
    return run->journal != NULL;
}

Run *run_open(const RunPlan *plan, const char *output, const RunOptions *options, Error *error) {
    Run *run = memory_zeroed(1, sizeof *run);
    *run = (Run){.plan = *plan, .options = *options, .output = output};
    run->journal_path = output_journal_path(&run->arena, output, plan->scenario->input_hash, plan->shard);
    run->temporary = arena_printf(&run->arena, "%s.writing", output);
    run->half_written =
        output_work_path(&run->arena, output, plan->scenario->input_hash, plan->shard, ".written");
    run->header = transcript_header(plan, &run->arena);
    latch_init(&run->work_is_over);
    if (!open_files(run, error)) {
        run_close(run);
        return NULL;
    }
    run->options.threads = plan_threads(&run->plan, options->threads);
    BoardOptions dealing = {.local_seats = run->options.threads,
                            .remote_seats = cluster_remote_threads(options->cluster),
                            .tile_seconds = fmin(options->save_seconds / 2, LONGEST_TILE_SECONDS),
                            .deadline = options->deadline,
                            .stop = options->stop};
    run->board = board_create(&run->plan, run->journal, &dealing);
    return run;
}

void run_close(Run *run) {
    if (!run) return;
    results_abandon(run->writer);
    board_free(run->board);
    journal_close(run->journal);
    output_unlock(&run->lock);
    latch_destroy(&run->work_is_over);
    arena_free(&run->arena);
    free(run);
}

RunState run_state(const Run *run) {
    BoardState state = board_state(run->board);
    return (RunState){.journal_path = run->journal_path,
                      .is_locked = run->lock.is_enforced,
                      .is_in_vain = state.is_in_vain,
                      .threads = run->options.threads,
                      .share_done = state.share_done,
                      .share_written = run->share_written,
                      .journal_seconds = state.journal_seconds};
}

/* A thread of its own, so that no worker waits for the disk or the terminal. It saves at once on a halt, in
 * case a tile never comes back and the process is killed. */
static void *keep_watch(void *context) {
    Run *run = context;
    double next_save = clock_seconds() + run->options.save_seconds;
    while (!latch_wait(&run->work_is_over, fmin(clock_seconds() + TICK_SECONDS, next_save))) {
        BoardState state = board_state(run->board);
        tell_watcher(run, PHASE_SIMULATING, state.share_done);
        if (!state.is_halted && clock_seconds() < next_save) continue;
        next_save = clock_seconds() + run->options.save_seconds;
        board_save(run->board);
    }
    return NULL;
}

static void *serve_other_ranks(void *context) {
    Run *run = context;
    cluster_lead(run->options.cluster, &run->plan, run->board, run->options.threads);
    return NULL;
}

/* While the other threads are already at work: it takes some milliseconds, and a quick run has few. */
static void begin_results(Run *run) {
    Error error;
    if (board_state(run->board).is_finished)
        run->writer = results_resume(run->half_written, run->temporary, &run->header);
    if (!run->writer) run->writer = results_create(run->temporary, &run->header, &error);
    if (!run->writer) board_halt(run->board, &error);
}

static void work_at_seat(Run *run, int seat) {
    if (seat == 0) begin_results(run);
    Worker *worker = NULL;
    TileResult result = {0};
    for (Tile tile; board_swap(run->board, seat, worker ? &result : NULL, &tile) == DEAL_TILE;) {
        if (!worker) worker = worker_create(&run->plan, run->options.simd);
        worker_set_halt_flag(worker, board_drop_flag(run->board));
        worker_do(worker, &tile, board_yield_flag(run->board, seat), &result);
    }
    worker_free(worker);
    text_free(&result.tallies);
}

static bool start_thread(Run *run, pthread_t *thread, void *(*job)(void *)) {
    int cause = pthread_create(thread, NULL, job, run);
    if (cause == 0) return true;
    Error error;
    error_failed(&error, "cannot start a thread: %s", strerror(cause));
    board_halt(run->board, &error);
    return false;
}

static void work(Run *run) {
    pthread_t keeper, server;
    bool has_keeper = start_thread(run, &keeper, keep_watch);
    bool has_server = run->options.cluster && start_thread(run, &server, serve_other_ranks);
    int threads = run->options.threads;
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (int seat = 0; seat < threads; seat++) work_at_seat(run, seat);
    if (has_server) pthread_join(server, NULL);
    latch_open(&run->work_is_over);
    if (has_keeper) pthread_join(keeper, NULL);
}

static void discard(Run *run) {
    results_abandon(run->writer);
    run->writer = NULL;
    journal_remove(run->journal_path, &(Error){0});
    output_unlock(&run->lock);
    if (run->made_folder) rmdir(run->made_folder);
}

RunEnd run_simulate(Run *run, Error *error) {
    work(run);
    BoardState state = board_state(run->board);
    if (state.is_finished) return RUN_DONE;
    if (state.error && state.error->status == EXIT_BAD_INPUT)
        discard(run);
    else
        board_save(run->board);
    state = board_state(run->board);
    if (state.error) *error = *state.error;
    return state.error ? RUN_FAILED : RUN_STOPPED;
}

static bool is_asked_to_stop(const Run *run) { return run->options.stop && *run->options.stop; }

static bool is_too_late_to_write(const Run *run, double now) {
    double spent = now - run->writing_start, gained = run->share_written - run->first_share_written;
    double deadline = run->options.deadline;
    if (deadline == 0 || now < deadline || spent < LEAST_WRITING_SECONDS || gained <= 0) return false;
    return now + spent * (1 - run->share_written) / gained > deadline + WRITING_OVERTIME_SECONDS;
}

/* The journal's last records are synced only if the writing takes a while: a short run never waits for it. */
static bool watch_writing(void *context, double share_done, Error *error) {
    Run *run = context;
    double now = clock_seconds();
    if (run->writing_start == 0) {
        run->writing_start = now;
        run->first_share_written = share_done;
    }
    run->share_written = share_done;
    run->is_writing_stopped = is_asked_to_stop(run) || is_too_late_to_write(run, now);
    if (run->is_writing_stopped) return error_failed(error, "stopped");
    if (now < run->next_tick) return true;
    run->next_tick = now + TICK_SECONDS;
    tell_watcher(run, PHASE_WRITING, share_done);
    return journal_sync(run->journal, error);
}

RunEnd run_write(Run *run, Text *moved_to, Error *error) {
    ResultsWriter *writer = run->writer;
    run->writer = NULL;
    run->next_tick = clock_seconds() + TICK_SECONDS;
    TranscriptOptions options = {.threads = run->options.threads, .watcher = watch_writing, .context = run};
    bool is_filled = transcribe(run->journal, &run->plan, &run->header, writer, options, error);
    if (run->is_writing_stopped) {
        bool is_kept = results_pause(writer, run->half_written, error);
        return journal_sync(run->journal, error) && is_kept ? RUN_STOPPED : RUN_FAILED;
    }
    if (!is_filled) results_abandon(writer);
    if (is_filled && results_finish(writer, error) &&
        results_publish(run->temporary, run->output, &run->header, moved_to, error)) {
        unlink(run->half_written); /* left only if the journal had lost work since */
        survey_forget(run->plan.scenario, run->output, run->plan.shard);
        return journal_remove(run->journal_path, error) ? RUN_DONE : RUN_FAILED;
    }
    unlink(run->temporary);
    journal_sync(run->journal, error);
    return RUN_FAILED;
}
