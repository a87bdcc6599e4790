/* Every part of a run can be stopped, and loses little: checking, a fight in progress, and writing. How soon
 * it stops is measured by `make bench`; here a part that did not stop would outlast the test. */
#include "base/files.h"
#include "run/output.h"
#include "run/support_run.h"
#include "run/survey_file.h"
#include "run/transcribe.h"

#include <signal.h>
#include <string.h>
#include <time.h>

TestSuite(stopping, .timeout = 300);

#define WIDE_SWEEP                                                                                           \
    "trials: 3\nrecord: [kill_round]\nsweep: {defender.health: 1..100, attacker.shots: 1..50}\n"

/* Hours for one batch of trials. A run of lucky hits could end it, so no proof cuts it short. */
#define DEADLOCK                                                                                             \
    "ruleset: d20\nmode: duel\nmax_rounds: 1000000\ntargeting: random\n"                                     \
    "attacker: &side {count: 32, hp: 5000, regen: 5000, shots: 100}\ndefender: *side\n"

static void assert_can_be_stopped(const char *scenario, const char *output) {
    Ran late = KILLTIME("run", scenario, "--max-time", "1ms", "-o", output);
    assert_status(late, 4);
    assert_contains(late.err, "This run added nothing");

    write_file("background.log", "");
    pid_t child = START(build_path("killtime"), "run", scenario, "-o", output);
    while (!strstr(read_file("background.log"), "Running"))
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    kill(child, SIGTERM);
    cr_assert_eq(wait_for_exit(child), 128 + SIGTERM);
    cr_assert_eq(saved_share(output), 0);

    assert_contains(assert_ok(KILLTIME("check", scenario)), "No estimate of time or disk");
}

Test(stopping, in_the_middle_of_a_fight_that_will_not_end) {
    write_file("deadlock.yaml", DEADLOCK);
    assert_can_be_stopped("deadlock.yaml", "a.h5");
    assert_can_be_stopped(repository_path("bench/cases/will_not_stop.yaml"), "b.h5");
}

Test(stopping, short_runs_of_a_shard_get_through_a_long_check) {
    write_file("s.yaml", tiny_scenario("trials: 3\nsweep: {defender.health: 1..500, seed: 1..600}\n"));
    Ran first = KILLTIME("run", "s.yaml", "--shard", "2/900", "--threads", "1", "--max-time", "1ms");
    assert_status(first, 4);
    assert_contains(first.err, "% of s.yaml checked");
    assert_contains(folder_listing("results"), ".checked");
    static const char *const READERS[] = {"report", "export", "run"};
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        Ran early = KILLTIME(READERS[i], "results/s.shard-2-of-900.h5");
        assert_status(early, 2);
        assert_contains(early.err, "its run has not finished checking the cells");
    }

    Ran next = KILLTIME("run", "s.yaml", "--shard", "2/900", "--max-time", "0.2s");
    assert_contains(next.err, "cells of s.yaml, with ");
    while (next.status == 4) next = KILLTIME("run", "s.yaml", "--shard", "2/900", "--max-time", "0.2s");
    assert_ok(next);
    cr_assert_str_eq(folder_listing("results"), "s.shard-2-of-900.h5 ");

    Ran again = KILLTIME("run", "s.yaml", "--shard", "2/900");
    assert_contains(again.err, "already finished");
    cr_assert_null(strstr(again.err, "Checking"));
}

/* The largest hit is in the first cell, so a check that forgot its first part would choose other bins. */
Test(stopping, a_check_in_parts_gives_the_results_of_one_unbroken) {
    RunPlan plan = plan_of("ruleset: d20\ntrials: 50\nsweep: {attacker.damage_bonus: 99..0 step -1}\n",
                           (Shard){1, 1}, 1);
    assert_ok(RUN_QUIETLY("plan.yaml", "-o", "plain.h5"));
    Survey survey = {0};
    Error error = {0};
    for (int part = 0; part < 5; part++) {
        cr_assert(survey_advance(plan.scenario, 1, 0, &survey, &error));
        cr_assert(survey_save(&survey, plan.scenario, "parts.h5", plan.shard, &error));
        survey = survey_recall(plan.scenario, "parts.h5", plan.shard);
    }
    cr_assert_eq(survey.cells_done, 5);
    cr_assert_eq(survey.bounds.harm, 2 * 8 + 99);

    const char *path =
        output_work_path(test_arena(), "parts.h5", plan.scenario->input_hash, plan.shard, ".checked");
    Text saved = read_bytes(path);
    for (size_t at = 0; at < saved.length; at++) {
        saved.data[at] ^= 1;
        write_bytes(path, saved.data, saved.length);
        cr_assert_eq(survey_recall(plan.scenario, "parts.h5", plan.shard).cells_done, 0);
        saved.data[at] ^= 1;
    }
    write_bytes(path, saved.data, saved.length);
    assert_contains(KILLTIME("run", "plan.yaml", "--no-charts", "-o", "parts.h5").err, "5.0% already done");
    assert_same_results("parts.h5", "plain.h5");
}

Test(stopping, a_journal_spares_the_check_but_its_bounds_are_not_trusted) {
    RunPlan plan = plan_of(SWEEP "trials: 50\n", (Shard){1, 1}, 1);
    plan.bounds.harm = 3;
    Error error = {0};
    journal_close(journal_continue(
        output_journal_path(test_arena(), "out.h5", plan.scenario->input_hash, plan.shard), &plan, &error));
    cr_assert_eq(survey_recall(plan.scenario, "out.h5", plan.shard).cells_done, 40);
    Ran ran = RUN_QUIETLY("plan.yaml", "-o", "out.h5");
    assert_status(ran, 3);
    assert_contains(ran.err, "smaller fights than these");
    assert_ok(RUN_QUIETLY("plan.yaml", "-o", "out.h5", "--restart"));
}

static bool allows_a_few_blocks(void *context, double share_done, Error *error) {
    (void)share_done, (void)error;
    return ++*(int *)context % 9 != 0;
}

/* Gives how many sittings it took. */
static int write_in_sittings(Journal *journal, const RunPlan *plan, const ResultsHeader *header,
                             int threads) {
    Error error = {0};
    ResultsWriter *writer = results_create("parts.h5", header, &error);
    int calls = 0, sittings = 1;
    TranscriptOptions options = {.threads = threads, .watcher = allows_a_few_blocks, .context = &calls};
    for (; !transcribe(journal, plan, header, writer, options, &error); sittings++) {
        cr_assert(results_pause(writer, "kept", &error), "%s", error.message);
        writer = results_resume("kept", "parts.h5", header);
        cr_assert_not_null(writer);
    }
    cr_assert(results_finish(writer, &error), "%s", error.message);
    return sittings;
}

Test(stopping, results_written_in_sittings_are_those_written_at_once) {
    for (int shards = 1; shards <= 3; shards += 2) {
        RunPlan plan = plan_of(tiny_scenario(WIDE_SWEEP), (Shard){shards, shards}, 1);
        assert_ok(
            RUN_QUIETLY("plan.yaml", "--shard", test_printf("%d/%d", shards, shards), "-o", "plain.h5"));
        Journal *journal = journal_continue(test_printf("journal-%d", shards), &plan, &(Error){0});
        finish_at_board(journal, &plan);
        ResultsHeader header = transcript_header(&plan, test_arena());
        for (int threads = 1; threads <= 3; threads += 2) {
            cr_assert_gt(write_in_sittings(journal, &plan, &header, threads), 5);
            assert_same_results("parts.h5", "plain.h5");
            assert_ok(RUN("h5diff", "parts.h5", "plain.h5"));
        }
        journal_close(journal);
    }
}

Test(stopping, half_written_results_that_are_damaged_or_foreign_are_begun_again) {
    RunPlan plan = plan_of(tiny_scenario(WIDE_SWEEP), (Shard){1, 1}, 1);
    ResultsHeader header = transcript_header(&plan, test_arena()), other = header;
    other.scenario_text = "labelled otherwise";
    Error error = {0};
    cr_assert(results_pause(results_create("half", &header, &error), "kept", &error), "%s", error.message);
    Text kept = read_bytes("kept");
    cr_assert_null(results_resume("kept", "half", &other));
    write_bytes("kept", kept.data, kept.length - 1);
    cr_assert_null(results_resume("kept", "half", &header));
    kept.data[kept.length / 2] ^= 1;
    write_bytes("kept", kept.data, kept.length);
    cr_assert_null(results_resume("kept", "half", &header));
    cr_assert(!file_exists("kept") && !file_exists("half"));
}

Test(stopping, large_cells_are_loaded_few_at_a_time_by_few_threads) {
    const char *actions = "{rank: 0}", *members = "{armor: light}";
    for (int i = 1; i < 32; i++) {
        actions = test_printf("%s, {rank: %d}", actions, i);
        members = test_printf("%s, {fortification: %d}", members, i);
    }
    write_file("s.yaml",
               test_printf("ruleset: sox\ntrials: 10\nmax_rounds: 2\nattacker: {count: 32, rotation: [%s]}\n"
                           "defender: [%s]\nsweep: {seed: 1..64}\n",
                           actions, members));
    Error error = {0};
    Scenario *scenario = scenario_load("s.yaml", NULL, &error);
    Survey survey = {0};
    cr_assert(scenario && survey_advance(scenario, 1, 0, &survey, &error), "%s", error.message);
    /* However much is shared, 32 actions on 32 different targets are that many different outcomes. */
    cr_assert_gt(survey.cell_bytes, sizeof(kt_outcome) * 32 * 32);
    static const size_t SIZES[] = {1 << 20, 30 << 20, 400 << 20};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        survey.cell_bytes = SIZES[i];
        for (int threads = 1; threads <= MAX_THREADS; threads *= 4) {
            RunPlan plan = plan_of_survey(scenario, &survey, (Shard){1, 1}, threads);
            cr_assert_leq(plan.block_cells * SIZES[i] * (size_t)plan_threads(&plan, threads), 512 << 20);
            if (threads <= 16 && i < 2) cr_assert_eq(plan_threads(&plan, threads), threads);
        }
    }
    scenario_free(scenario);
}
