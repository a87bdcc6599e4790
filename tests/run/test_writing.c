/* Results are summarised and compressed by many threads, and written by one. */
#include "run/footprint.h"
#include "run/support_run.h"
#include "run/transcribe.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

TestSuite(writing, .timeout = 300);

/* Several blocks of the journal, of each column and of each histogram. */
#define MANY_CELLS                                                                                           \
    "trials: 3\nrecord: [kill_round, hit_damage]\nsweep: {defender.health: 1..100, attacker.shots: 1..90}\n"

static bool write_with(const Journal *journal, const RunPlan *plan, int threads, Error *error) {
    ResultsHeader header = transcript_header(plan, test_arena());
    ResultsWriter *writer = results_create("out.h5", &header, error);
    cr_assert_not_null(writer, "%s", error->message);
    if (transcribe(journal, plan, &header, writer, (TranscriptOptions){.threads = threads}, error))
        return results_finish(writer, error);
    results_abandon(writer);
    return false;
}

static Journal *finished_journal(RunPlan *plan, const char *path) {
    Journal *journal = journal_continue(path, plan, &(Error){0});
    finish_at_board(journal, plan);
    cr_assert_gt(plan_block_count(plan), 7);
    return journal;
}

Test(writing, the_file_has_the_same_bytes_for_any_number_of_threads) {
    for (int shards = 1; shards <= 2; shards++) {
        RunPlan plan = plan_of(tiny_scenario(MANY_CELLS), (Shard){shards, shards}, 1);
        Journal *journal = finished_journal(&plan, test_printf("journal-%d", shards));
        Error error = {0};
        cr_assert(write_with(journal, &plan, 1, &error), "%s", error.message);
        Text alone = read_bytes("out.h5");
        for (int threads = 2; threads <= 7; threads += 5) {
            cr_assert(write_with(journal, &plan, threads, &error), "%s", error.message);
            Text shared = read_bytes("out.h5");
            cr_assert(shared.length == alone.length && memcmp(shared.data, alone.data, alone.length) == 0);
        }
        journal_close(journal);
    }
}

Test(writing, a_disk_that_fills_while_other_threads_compress_is_told_and_leaves_no_file) {
    RunPlan plan = plan_of(tiny_scenario(MANY_CELLS), (Shard){1, 1}, 1);
    Journal *journal = finished_journal(&plan, "journal");
    Error error = {0};
    cr_assert(write_with(journal, &plan, 4, &error), "%s", error.message);
    size_t whole = read_bytes("out.h5").length;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t quarters = 2; quarters < 4; quarters++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){whole * quarters / 4, usual.rlim_max});
        bool is_written = write_with(journal, &plan, 4, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        cr_assert_not(is_written);
        assert_contains(error.message, "too large");
        cr_assert_neq(access("out.h5", F_OK), 0);
    }
    journal_close(journal);
}

/* They share 256 MiB, and each takes 3 MiB for its chunks. A second one is refused only past 512 MiB. */
Test(writing, fewer_threads_write_where_they_would_hold_too_much) {
    cr_assert_eq(footprint_writing_threads(1024, 1 << 20), 64);
    cr_assert_eq(footprint_writing_threads(16, 1 << 20), 16);
    cr_assert_eq(footprint_writing_threads(16, 200 << 20), 2);
    cr_assert_eq(footprint_writing_threads(16, 300 << 20), 1);
    cr_assert_eq(footprint_writing_threads(1, 1), 1);
}

Test(writing, damage_that_another_thread_meets_in_the_journal_is_told) {
    RunPlan plan = plan_of(tiny_scenario(MANY_CELLS), (Shard){1, 1}, 1);
    Journal *journal = finished_journal(&plan, "journal");
    int descriptor = open("journal", O_WRONLY);
    cr_assert_eq(pwrite(descriptor, "damage", 6, lseek(descriptor, 0, SEEK_END) / 2), 6);
    close(descriptor);
    Error error = {0};
    cr_assert_not(write_with(journal, &plan, 4, &error));
    assert_contains(error.message, "journal is damaged");
    journal_close(journal);
}
