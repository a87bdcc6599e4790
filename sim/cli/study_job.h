/* What `builds` and `weights` share: their options, MPI, progress, stopping and going on, and what they
 * leave. */
#pragma once

#include "builds/measure.h"
#include "cli/inputs.h"
#include "cli/progress.h"
#include "store/study.h"

#define STUDY_OPTIONS                                                                                        \
    {"format", 0, "text|csv|json", "Print the findings, or the whole table."},                               \
        {"output", 'o', "FILE", "The results file. Default: results/NAME.COMMAND.h5."},                      \
        {"trials", 0, "N", "Trials a cell for the figures that matter most, in place of the file's."},       \
        OPTION_SEED, OPTION_SET, OPTION_ENGINE,                                                              \
        {"threads", 0, "N", "Threads to use. Default: one for each processor."},                             \
        {"simd", 0, "auto|avx512|avx2|off", "The instruction set. All give the same counts."},               \
        {"max-time", 0, "T", "Stop cleanly after this long. The same command goes on."},                     \
        {"save-every", 0, "T", "Save unfinished work this often. Default: 1s."},                             \
        {"restart", 0, NULL, "Discard the unfinished work of these inputs, and begin again."},               \
        {"no-charts", 0, NULL, "Draw no charts and write no report."},                                       \
        {"timings", 0, NULL, "Say how long each part of the work took."}, {                                  \
        "quiet", 'q', NULL, "Print no progress and no findings; a table is still printed."                   \
    }

typedef struct {
    const Arguments *arguments;
    Arena *arena;
    Scenario *scenario;
    Shard shard;
    Meter meter;
    Text inputs;   /* what decides the figures besides the scenario */
    Text warnings; /* about the scenario */
    Study study;
    Error error;

    const char *output;
    Progress progress;
    bool is_leader; /* it alone reads files, writes them and prints */
} StudyJob;

/* Every MPI rank calls both. */
typedef struct {
    bool asks_for_builds;
    const char *why_no_shards;      /* or NULL */
    bool (*prepare)(StudyJob *job); /* sets the meter's goal, `inputs` and `warnings` */
    bool (*measure)(StudyJob *job); /* adds the study's tables */
} StudyKind;

int study_job_run(const Arguments *arguments, const StudyKind *kind); /* gives the exit status */
