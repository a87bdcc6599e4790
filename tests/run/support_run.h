/* What the tests of running share. */
#pragma once

#include "run/board.h"
#include "support/program.h"

#include <sys/types.h>

/* 40 cells, so several blocks, of fights that last a few rounds. Add `trials`. */
#define SWEEP                                                                                                \
    "ruleset: sox\n"                                                                                         \
    "attacker: {weapon: rifle, hit_chance: 75%}\n"                                                           \
    "defender: {level: 4, con: 14, armor: light}\n"                                                          \
    "record: [kill_round, hit_damage, overkill, condition]\n"                                                \
    "max_rounds: 12\n"                                                                                       \
    "sweep: {attacker.rank: 0..3, defender.con: 10..19}\n"

#define ONE_CELL                                                                                             \
    "ruleset: sox\nattacker: {weapon: sniper, rank: 3}\ndefender: {level: 10, con: 14, armor: heavy}\n"

/* More than any test waits for. */
#define ENDLESS "trials: 1e12\n"

#define RUN_QUIETLY(...) KILLTIME("run", "--no-charts", "--quiet", __VA_ARGS__)

/* Every summary column and array of every cell, bit for bit. */
bool results_are_same(const char *path, const char *other_path);
void assert_same_results(const char *path, const char *other_path);

/* The names in a folder, sorted, each followed by a space. */
const char *folder_listing(const char *folder);

/* The newest journal of a results file, which must have one. */
const char *journal_of(const char *output);

Text read_bytes(const char *path); /* in the test's arena */
void write_bytes(const char *path, const void *bytes, size_t length);

/* Writes the scenario to `plan.yaml`, and plans it. The scenario lasts until the test ends. */
RunPlan plan_of(const char *scenario_text, Shard shard, int threads);

/* Starts a command, with both its streams in `background.log`. It is killed if the test dies. */
pid_t start_command(const char *const *argv);
#define START(...) start_command((const char *const[]){__VA_ARGS__, NULL})
int wait_for_exit(pid_t child); /* 128 + the signal if it was killed */

/* Of the first block, in the journal of `output`; 0 without one. */
double saved_share(const char *output);
void wait_for_saved_work(const char *output, double more_than); /* or for the finished file */

/* A scenario, ending with `more`, of a game so small that its journal is a few hundred bytes. */
const char *tiny_scenario(const char *more);

/* Does what work is left, into the journal, and gives the share that was already done. */
double finish_at_board(Journal *journal, const RunPlan *plan);
