#include "cli/study.h"

#include "analysis/phrases.h"
#include "base/files.h"
#include "builds/logbook.h"
#include "cli/output_kind.h"
#include "cli/run_options.h"
#include "cli/signals.h"
#include "cli/summary_grid.h"
#include "cli/verdict.h"
#include "run/launcher.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const double TERMINAL_SECONDS = 0.25, LOG_SECONDS = 5;

static void show_progress(void *context, const char *stage, uint64_t trials) {
    Progress *progress = context;
    double now = clock_seconds();
    if (now - progress->last_line < (progress->is_terminal ? TERMINAL_SECONDS : LOG_SECONDS)) return;
    progress->last_line = now;
    progress->is_drawn = progress->is_terminal;
    fprintf(stderr, "%s%s: %s trials so far%s", progress->is_terminal ? "\r" : "", stage,
            number_grouped(trials).text, progress->is_terminal ? "\033[K" : "\n");
}

static bool read_meter(Study *study) {
    static const Simd SIMD_CHOICES[] = {SIMD_AUTO, SIMD_AVX512, SIMD_AVX2, SIMD_OFF};
    const Arguments *arguments = study->arguments;
    uint64_t threads = (uint64_t)survey_default_threads();
    double seconds = 0;
    if (!argument_whole(arguments, "threads", 1, MAX_THREADS, &threads, &study->error) ||
        !argument_duration(arguments, "max-time", &seconds, &study->error))
        return false;
    study->meter = (Meter){.threads = (int)threads,
                           .simd = SIMD_CHOICES[argument_choice(arguments, "simd")],
                           .halt = {signals_stop_flag(), seconds > 0 ? clock_seconds() + seconds : 0},
                           .watcher = argument_given(arguments, "quiet") ? NULL : show_progress,
                           .context = &study->progress,
                           .save_seconds = 1};
    return simd_is_supported(study->meter.simd) ||
           error_input(&study->error, "this processor lacks %s; leave --simd out to use the best that it has",
                       simd_name(study->meter.simd));
}

static bool name_outputs(Study *study) {
    const Arguments *arguments = study->arguments;
    const char *output = argument_value(arguments, "output"), *command = arguments->command->name;
    const char *name = path_stem(study->arena, output ? output : arguments->operands[0]);
    study->output = output ? output : arena_printf(study->arena, "results/%s.%s.h5", name, command);
    if (!argument_given(arguments, "no-charts"))
        study->charts_folder = arena_printf(study->arena, "plots/%s", name);
    if (launcher_started_ranks())
        return error_input(&study->error,
                           "`%s` cannot share its work among MPI ranks; start it once, and it "
                           "uses every processor",
                           command);
    if (!launcher_refuse_copies(name, &study->error) ||
        !output_kind_check(study->output, OUTPUT_RESULTS, &study->error))
        return false;
    return !file_exists(study->output) || plain_tables_are_in(study->output) ||
           error_input(&study->error,
                       "%s holds something else, which `%s` would replace; give -o another name",
                       study->output, command);
}

bool study_open(Study *study, const Arguments *arguments, bool asks_for_builds) {
    *study = (Study){.arguments = arguments,
                     .arena = arguments->arena,
                     .warns = !asks_for_builds,
                     .progress = progress_begin(0),
                     .prints_findings =
                         argument_choice(arguments, "format") == 0 && !argument_given(arguments, "quiet")};
    if (!read_meter(study) || !name_outputs(study)) return false;
    ScenarioOptions options = inputs_scenario_options(arguments);
    options.asks_for_builds = asks_for_builds;
    study->meter.scenario = study->scenario =
        inputs_load_scenario_with(arguments, arguments->operands[0], &options, &study->error);
    if (!study->scenario) return false;
    if (meter_full_trials(&study->meter) < BLOCKS)
        return error_input(&study->error, "`%s` needs at least %d trials for its intervals",
                           arguments->command->name, BLOCKS);
    return study->scenario->sweep.cell_count <= MOST_COMPARED_CELLS ||
           error_input(&study->error,
                       "`%s` averages over the sweep, which may have up to %s cells; pin some "
                       "axes with --set",
                       arguments->command->name, number_grouped(MOST_COMPARED_CELLS).text);
}

bool study_start(Study *study, Goal goal, const char *inputs) {
    const Scenario *scenario = study->scenario;
    Text warnings = {0};
    if (study->warns) scenario_warnings(scenario, &warnings);
    fputs(text_string(&warnings), stderr);
    text_free(&warnings);
    const char *all =
        arena_printf(study->arena, "%s %s %d %s %s\n%s", study->arguments->command->name, kt_version(),
                     SAMPLER_VERSION, scenario->input_hash, inputs, scenario->scenario_text);
    study->meter.goal = goal;
    study->meter.logbook =
        logbook_open(study->output, all, argument_given(study->arguments, "restart"), &study->error);
    if (study->meter.logbook && logbook_bytes(study->meter.logbook)->length && study->meter.watcher)
        fputs("Going on from where this command stopped.\n", stderr);
    if (study->meter.logbook) signals_catch();
    return study->meter.logbook != NULL;
}

void study_stop(Study *study) {
    signals_release();
    progress_clear(&study->progress);
}

bool study_publish(Study *study, const Text *findings, const PlainTable *tables, size_t count) {
    const Scenario *scenario = study->scenario;
    int format = argument_choice(study->arguments, "format");
    Text table = {0};
    if (format > 0) plain_table_write(&tables[0], format == 2, &table);
    fputs(text_string(study->prints_findings ? findings : &table), stdout);
    fflush(stdout);
    text_free(&table);
    const char *const notes[] = {"command",
                                 study->arguments->command->name,
                                 "metric",
                                 column_name(study->meter.goal.column),
                                 "version",
                                 kt_version(),
                                 "scenario_text",
                                 scenario->scenario_text,
                                 "ruleset_text",
                                 scenario->ruleset_text,
                                 NULL};
    if (!plain_tables_save(study->output, tables, count, notes, &study->error)) return false;
    logbook_close(study->meter.logbook, true);
    study->meter.logbook = NULL;
    if (study->prints_findings) printf("\nTables:  %s\n", study->output);
    return true;
}

bool study_draw(Study *study, const char *name, SpanChart chart) {
    if (!study->charts_folder) return true;
    const char *path = chart_path(study->arena, study->charts_folder, name, CHART_PNG);
    if (chart.count == 0) {
        unlink(path);
        return true;
    }
    chart.scenario_title = study->scenario->title;
    chart.source = arena_printf(study->arena, "killtime %s, seed %s", study->arguments->command->name,
                                number_exact((double)study->scenario->seed).text);
    if (!span_chart_save(&chart, path, &study->error)) return false;
    if (study->prints_findings) printf("Chart:   %s\n", path);
    return true;
}

int study_end(Study *study, bool ok) {
    bool is_stopped = !ok && study->error.status == EXIT_OUT_OF_TIME;
    if (is_stopped) logbook_save(study->meter.logbook, &study->error);
    logbook_close(study->meter.logbook, !ok && study->error.status == EXIT_BAD_INPUT);
    scenario_free(study->scenario);
    fflush(stdout);
    if (!is_stopped) return ok ? EXIT_DONE : cli_fail(&study->error);
    Text command = {0};
    arguments_write_resuming(study->arguments, &command);
    fprintf(stderr, "Stopped. To go on:\n  %s\n", text_string(&command));
    text_free(&command);
    return *signals_stop_flag() ? 128 + *signals_stop_flag() : EXIT_OUT_OF_TIME;
}

double study_scale(const Study *study) { return goal_is_chance(study->meter.goal) ? 100 : 1; }

const char *study_figure(Study *study, double value) {
    if (!goal_is_chance(study->meter.goal))
        return arena_printf(study->arena, "%s", figures_rounded(value, fabs(value) < 1 ? 3 : 2).text);
    double percent = 100 * value;
    if (value > 0 && value < 1) percent = fmin(99.9, fmax(0.1, percent));
    return arena_printf(study->arena, "%.1f%%", percent);
}

const char *study_change(Study *study, double change) {
    if (isnan(change)) return "-";
    int decimals = goal_is_chance(study->meter.goal) ? 2 : 3;
    return arena_printf(study->arena, "%+.*f", decimals, change * study_scale(study) + 0.0);
}

const char *study_unit(const Study *study) {
    const char *metric = column_name(study->meter.goal.column);
    return goal_is_chance(study->meter.goal) ? arena_printf(study->arena, "%s, in percentage points", metric)
                                             : metric;
}

void study_say(Text *out, const char *lead, Text *line) {
    verdict_add_wrapped(out, lead, text_string(line));
    text_clear(line);
}
