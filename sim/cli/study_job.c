#include "cli/study_job.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/names.h"
#include "builds/logbook.h"
#include "cli/output_kind.h"
#include "cli/run_options.h"
#include "cli/signals.h"
#include "cli/study_show.h"
#include "run/launcher.h"
#include "run/output.h"
#include "run/packing.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const double TERMINAL_SECONDS = 0.25, LOG_SECONDS = 5;

static void show_progress(void *context, const char *stage, uint64_t trials) {
    StudyJob *job = context;
    Progress *progress = &job->progress;
    double now = clock_seconds();
    if (now - progress->last_line < (progress->is_terminal ? TERMINAL_SECONDS : LOG_SECONDS)) return;
    progress->last_line = now;
    progress->is_drawn = progress->is_terminal;
    fprintf(stderr, "%s%s: %.0f%% of this step", progress->is_terminal ? "\r" : "", stage,
            floor(100 * job->meter.share_done));
    if (trials) fprintf(stderr, ", and %s trials so far", number_grouped(trials).text);
    fputs(progress->is_terminal ? "\033[K" : "\n", stderr);
}

static bool read_options(StudyJob *job, const StudyKind *kind) {
    static const Simd SIMD_CHOICES[] = {SIMD_AUTO, SIMD_AVX512, SIMD_AVX2, SIMD_OFF};
    const Arguments *arguments = job->arguments;
    uint64_t threads = 0;
    double seconds = 0, save_seconds = 1;
    if (!argument_whole(arguments, "threads", 1, MAX_THREADS, &threads, &job->error) ||
        !argument_duration(arguments, "max-time", &seconds, &job->error) ||
        !argument_duration(arguments, "save-every", &save_seconds, &job->error) ||
        !argument_shard(arguments, &job->shard, &job->error))
        return false;
    job->meter = (Meter){.threads = (int)threads,
                         .simd = SIMD_CHOICES[argument_choice(arguments, "simd")],
                         .halt = {signals_stop_flag(), seconds > 0 ? clock_seconds() + seconds : 0},
                         .context = job,
                         .stage = "Checking",
                         .save_seconds = save_seconds,
                         .saved_at = clock_seconds()};
    if (job->shard.count > 1 && kind->why_no_shards)
        return error_input(&job->error, "%s", kind->why_no_shards);
    const char *output = argument_value(arguments, "output");
    const char *name = path_stem(job->arena, output ? output : arguments->operands[0]);
    const char *part = job->shard.count > 1
                           ? arena_printf(job->arena, ".shard-%d-of-%d", job->shard.number, job->shard.count)
                           : "";
    job->output = output
                      ? output
                      : arena_printf(job->arena, "results/%s.%s%s.h5", name, arguments->command->name, part);
    if (argument_given(arguments, "shard") || launcher_refuse_copies(name, &job->error)) return true;
    if (kind->why_no_shards) error_append(&job->error, "\nBut %s.", kind->why_no_shards);
    return false;
}

static bool check_output(StudyJob *job) {
    if (!output_kind_check(job->output, OUTPUT_RESULTS, &job->error)) return false;
    if (job->output[strlen(job->output) - 1] == '/')
        return error_input(&job->error,
                           "-o needs the name of a file, such as results/mine.h5, and '%s' is not one",
                           job->output);
    return !file_exists(job->output) || study_may_be_in(job->output) ||
           error_input(&job->error, "%s holds something else, which `%s` would replace; give -o another name",
                       job->output, job->arguments->command->name);
}

static bool prepare(StudyJob *job, const StudyKind *kind) {
    const char *command = job->arguments->command->name;
    job->meter.scenario = job->scenario;
    if (!job->scenario) return false;
    if (!simd_is_supported(job->meter.simd))
        return error_input(&job->error,
                           "this processor lacks %s; leave --simd out to use the best that it has",
                           simd_name(job->meter.simd));
    if (meter_full_trials(&job->meter) < BLOCKS)
        return error_input(&job->error, "`%s` needs at least %d trials for its intervals", command, BLOCKS);
    if (job->scenario->sweep.cell_count > MOST_COMPARED_CELLS)
        return error_input(
            &job->error,
            "`%s` averages over the sweep, which may have up to %s cells; pin some axes with --set", command,
            number_grouped(MOST_COMPARED_CELLS).text);
    text_printf(&job->inputs, "%s %s %d %s ", command, kt_version(), SAMPLER_VERSION,
                job->scenario->input_hash);
    return kind->prepare(job);
}

/* A --set may pin a choice, which the same line in the scenario's text does not. */
static const char *list_pins(const StudyJob *job, const ScenarioOptions *options) {
    const BuildQuestion *question = job->scenario->builds;
    const char *pins = "";
    for (size_t i = 0; options->asks_for_builds && i < options->change_count; i++) {
        const char *change = options->changes[i];
        size_t length = strcspn(change, "=");
        while (length > 0 && change[length - 1] == ' ') length--;
        for (size_t choice = 0; choice < question->choice_count; choice++)
            if (name_equal(arena_text(job->arena, change, length), question->choices[choice].axis.path))
                pins = arena_printf(job->arena, "%s%s\n", pins, change);
    }
    return pins;
}

static void begin_study(StudyJob *job, const char *scenario_text, const char *pins) {
    const Scenario *scenario = job->scenario;
    const char *all = arena_printf(job->arena, "%s\n%s%s", text_string(&job->inputs), pins, scenario_text);
    XXH128_hash_t hash = XXH3_128bits(all, strlen(all));
    job->study =
        (Study){.command = job->arguments->command->name,
                .title = scenario->title,
                .metric = column_name(job->meter.goal.column),
                .program_version = kt_version(),
                .input_hash = arena_printf(job->arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64),
                .scenario_text = scenario_text,
                .ruleset_text = scenario->ruleset_text,
                .pins = pins,
                .seed = scenario->seed,
                .trials = meter_full_trials(&job->meter),
                .cells = scenario->sweep.cell_count,
                .sampler_version = SAMPLER_VERSION,
                .shard = (uint64_t)job->shard.number,
                .shard_count = (uint64_t)job->shard.count,
                .minimizes = job->meter.goal.minimizes,
                .is_chance = goal_is_chance(job->meter.goal)};
}

static const char *logbook_inputs(const StudyJob *job) {
    return arena_printf(job->arena, "%s %d/%d", job->study.input_hash, job->shard.number, job->shard.count);
}

static void announce(StudyJob *job) {
    const Crew *crew = job->meter.crew;
    int threads = crew ? crew->seat_count : job->meter.threads;
    if (job->scenario->targets)
        fprintf(stderr, "Note: `%s` does not judge the scenario's targets; `run` does.\n",
                job->study.command);
    if (crew) fprintf(stderr, "Working on %d threads of %d MPI ranks.\n", threads, crew->rank_count);
    if (logbook_bytes(job->meter.logbook)->length)
        fputs("Resuming from where this command stopped.\n", stderr);
    for (const char *const *path = output_work_files(job->arena, job->output, LOGBOOK_ENDING); *path; path++)
        if (strcmp(*path, logbook_path(job->meter.logbook)) != 0)
            fprintf(stderr,
                    "Note: %s holds unfinished work from other inputs, and is left as it is. To finish it, "
                    "give the same command on the same scenario as then. Or delete it.\n",
                    *path);
    job->meter.watcher = show_progress;
}

static bool start_as_leader(StudyJob *job, const StudyKind *kind) {
    const Arguments *arguments = job->arguments;
    ScenarioOptions options = inputs_scenario_options(arguments);
    options.asks_for_builds = kind->asks_for_builds;
    if (!check_output(job)) return false;
    job->scenario = inputs_load_scenario_with(arguments, arguments->operands[0], &options, &job->error);
    if (!prepare(job, kind)) return false;
    fputs(text_string(&job->warnings), stderr);
    begin_study(job, job->scenario->scenario_text, list_pins(job, &options));
    job->meter.logbook =
        logbook_open(job->output, logbook_inputs(job), argument_given(arguments, "restart"), &job->error);
    if (!job->meter.logbook) return false;
    if (!argument_given(arguments, "quiet")) announce(job);
    Text brief = {0}, all = {0};
    const char *const texts[] = {job->study.scenario_text, job->study.ruleset_text, job->study.pins,
                                 job->study.input_hash};
    for (size_t i = 0; i < COUNT_OF(texts); i++) pack_string(&brief, texts[i]);
    const Text *work = logbook_bytes(job->meter.logbook);
    text_add_bytes(&brief, text_string(work), work->length);
    bool ok = crew_meet(job->meter.crew, &brief, &all, &job->error);
    text_free(&brief);
    text_free(&all);
    return ok;
}

static bool read_brief(StudyJob *job, const StudyKind *kind, const Text *brief) {
    Unpacker in = unpacker_over(brief);
    const char *scenario_text = unpack_string(&in, job->arena),
               *ruleset_text = unpack_string(&in, job->arena);
    const char *pins = unpack_string(&in, job->arena), *input_hash = unpack_string(&in, job->arena);
    const char **changes = arena_alloc(job->arena, strlen(pins), sizeof *changes);
    ScenarioOptions options = {.changes = changes, .asks_for_builds = kind->asks_for_builds};
    for (const char *pin = pins; *pin; pin += strcspn(pin, "\n") + 1)
        changes[options.change_count++] = arena_text(job->arena, pin, strcspn(pin, "\n"));
    job->scenario =
        scenario_parse("the leader's scenario", scenario_text, ruleset_text, &options, &job->error);
    if (!prepare(job, kind)) return false;
    begin_study(job, scenario_text, pins);
    if (strcmp(job->study.input_hash, input_hash) != 0)
        return error_failed(&job->error, "rank %d runs another version of Killtime than rank 0",
                            job->meter.crew->rank);
    job->meter.logbook = logbook_of_bytes(logbook_inputs(job),
                                          &(Text){.data = (char *)in.at, .length = (size_t)(in.end - in.at)});
    return true;
}

static bool start_as_follower(StudyJob *job, const StudyKind *kind) {
    Text brief = {0};
    bool ok = crew_meet(job->meter.crew, &(Text){0}, &brief, &job->error) && read_brief(job, kind, &brief);
    text_free(&brief);
    return ok;
}

/* Keeps what can be gone on with, and gives the exit status. */
static int tell_of_failure(StudyJob *job) {
    Logbook *logbook = job->meter.logbook;
    bool is_stopped = job->error.status == EXIT_OUT_OF_TIME;
    if (!logbook || job->error.status == EXIT_BAD_INPUT) return cli_fail(&job->error);
    Error unsaved = {0};
    if (!logbook_save(logbook, &unsaved)) return cli_fail(is_stopped ? &unsaved : &job->error);
    bool has_work = logbook_has_grown(logbook) || logbook_bytes(logbook)->length > 0;
    int signal_number = *signals_stop_flag(), status = is_stopped ? EXIT_OUT_OF_TIME : cli_fail(&job->error);
    if (is_stopped)
        fputs(signal_number || !argument_given(job->arguments, "max-time") ? "Interrupted.\n"
                                                                           : "Out of time.\n",
              stderr);
    if (has_work) fprintf(stderr, "The work so far is saved in %s.\n", logbook_path(logbook));
    if (is_stopped && !signal_number && !logbook_has_grown(logbook))
        fputs("The time was too short to add anything, so allow more.\n", stderr);
    Text command = {0};
    arguments_write_resuming(job->arguments, &command);
    if (is_stopped || has_work) fprintf(stderr, "To go on:\n  %s\n", text_string(&command));
    text_free(&command);
    return is_stopped && signal_number ? 128 + signal_number : status;
}

static bool publish(StudyJob *job) {
    Text moved_to = {0};
    bool is_sound = study_read(job->output, job->arena, &(Study){0}, &(Error){0});
    bool ok = study_save(&job->study, job->output, &moved_to, &job->error);
    if (moved_to.length)
        fprintf(stderr, "The earlier %s %s, and is kept as %s\n", job->output,
                is_sound ? "came from other inputs" : "cannot be read", moved_to.data);
    text_free(&moved_to);
    return ok;
}

static int show(StudyJob *job) {
    const Arguments *arguments = job->arguments;
    int format = argument_choice(arguments, "format");
    bool is_quiet = format > 0 || argument_given(arguments, "quiet");
    Text table = {0};
    if (format > 0)
        plain_table_write(&job->study.tables[0], format == 1 ? TABLE_AS_CSV : TABLE_AS_JSON, &table);
    fputs(text_string(&table), stdout);
    text_free(&table);
    if (job->shard.count > 1 && !is_quiet)
        printf("Shard %d of %d: %s\nWhen all are done, `killtime merge` joins them.\n", job->shard.number,
               job->shard.count, job->output);
    if (job->shard.count > 1) return EXIT_DONE;
    if (is_quiet)
        study_print_warnings(&job->study);
    else
        study_print(&job->study, job->output);
    if (argument_given(arguments, "no-charts")) return EXIT_DONE;
    return study_draw_and_report(&job->study, job->output, is_quiet);
}

static int work(StudyJob *job, const StudyKind *kind) {
    double start = clock_seconds();
    bool ok = job->is_leader ? start_as_leader(job, kind) : start_as_follower(job, kind);
    double started = clock_seconds();
    signals_catch();
    ok = ok && kind->measure(job);
    crew_part(job->meter.crew, ok ? NULL : &job->error);
    progress_clear(&job->progress);
    double measured = clock_seconds();
    ok = ok && (!job->is_leader || publish(job));
    int status = ok || !job->is_leader ? EXIT_DONE : tell_of_failure(job);
    logbook_close(job->meter.logbook, ok || job->error.status == EXIT_BAD_INPUT);
    if (!job->is_leader) return EXIT_DONE;
    signals_release();
    if (argument_given(job->arguments, "timings") && job->meter.logbook)
        fprintf(stderr, "Seconds: checking %.4f, simulating %.4f, writing %.4f, journal %.4f\n",
                started - start, measured - started, clock_seconds() - measured, job->meter.saving_seconds);
    return ok ? show(job) : status;
}

int study_job_run(const Arguments *arguments, const StudyKind *kind) {
    StudyJob job = {
        .arguments = arguments, .arena = arguments->arena, .shard = {1, 1}, .progress = progress_begin(0)};
    Cluster *cluster = NULL;
    if (!read_options(&job, kind) ||
        !cluster_join(&cluster, &job.meter.threads, signals_stop_flag(), &job.error))
        return cli_fail(&job.error);
    job.is_leader = cluster_is_leader(cluster);
    if (cluster) job.meter.crew = crew_form(job.meter.threads);
    int status = work(&job, kind);
    fflush(stdout);
    if (!job.is_leader) cluster_follow(cluster, job.meter.simd); /* only to wait for the leader to leave */
    cluster_leave(cluster);
    free(job.meter.crew);
    text_free(&job.inputs);
    text_free(&job.warnings);
    scenario_free(job.scenario);
    return status;
}
