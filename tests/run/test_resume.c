/* Stopping, breaking and going on, and looking at what is not finished. */
#include "base/files.h"
#include "run/journal.h"
#include "run/support_run.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestSuite(resume, .timeout = 300);

/* So short that a run does only its first few trials. */
#define AT_ONCE "--max-time", "0.000001s", "--threads", "1"

#define WITH_FAULTS                                                                                          \
    "env", test_printf("LD_PRELOAD=%s", build_path("fault_shim.so")),                                        \
        "ASAN_OPTIONS=abort_on_error=1:verify_asan_link_order=0"

static bool folder_holds_copy_of(const char *folder, Text original) {
    char *names = test_printf("%s", folder_listing(folder)), *rest = NULL;
    for (const char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        Text found = read_bytes(test_printf("%s/%s", folder, name));
        if (found.length == original.length && memcmp(found.data, original.data, found.length) == 0)
            return true;
    }
    return false;
}

/* Gives about how many calls of that kind a run makes. Past the first few, every `stride`th is broken. */
static int break_each(const char *call, bool kills, int stride) {
    write_file("s.yaml", ONE_CELL "trials: 1000\nrecord: [kill_round]\nsweep: {attacker.rank: 1..2}\n");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    assert_ok(RUN_QUIETLY("s.yaml", "--trials", "10", "-o", "earlier.h5"));
    Text earlier = read_bytes("earlier.h5");
    for (int n = 1;; n += n < 4 ? 1 : stride) {
        const char *folder = test_printf("%s%d%s", call, n, kills ? "k" : ""),
                   *output = test_printf("%s/s.h5", folder);
        write_bytes(output, earlier.data, earlier.length);
        Ran broken = RUN(WITH_FAULTS, test_printf("FAULT_CALL=%s", call), test_printf("FAULT_AT=%d", n),
                         kills ? "FAULT_KILLS=1" : "FAULT_FAILS=1", build_path("killtime"), "run", "s.yaml",
                         "--no-charts", "--quiet", "--threads", "1", "-o", output);
        if (rmdir("fault.fired") != 0) {
            assert_ok(broken);
            return n - 1;
        }
        /* A failed hard link has a way round it, by renaming. */
        if (kills || broken.status != 0 || strcmp(call, "rename") != 0)
            assert_status(broken, kills ? 128 + SIGKILL : 3);
        if (broken.status == 3)
            assert_contains(broken.err, strcmp(call, "write") ? "Input/output error" : "No space left");
        cr_assert(folder_holds_copy_of(folder, earlier), "%s", folder);
        cr_assert(results_are_same(output, "earlier.h5") || results_are_same(output, "plain.h5"), "%s",
                  folder);

        assert_ok(RUN_QUIETLY("s.yaml", "-o", output));
        assert_same_results(output, "plain.h5");
        cr_assert(folder_holds_copy_of(folder, earlier), "%s", folder);
        const char *left = folder_listing(folder);
        cr_assert(!strstr(left, "journal") && !strstr(left, "lock") && !strstr(left, "writing") &&
                      !strstr(left, ".h5 s.2"),
                  "%s", left);
    }
}

Test(resume, after_any_write_fails) { cr_assert_geq(break_each("write", false, 1), 5); }

Test(resume, after_a_kill_in_the_middle_of_a_write) { cr_assert_geq(break_each("write", true, 7), 5); }

Test(resume, after_any_sync_or_rename_fails_or_is_the_moment_of_a_kill) {
    for (int kills = 0; kills < 2; kills++) {
        cr_assert_geq(break_each("sync", kills, 1), 3);
        cr_assert_geq(break_each("rename", kills, 1), 2);
    }
}

/* A stop saves unfinished blocks and syncs the journal, which a short run otherwise never does. */
Test(resume, after_any_write_or_sync_of_unfinished_work_fails) {
    write_file("s.yaml", ONE_CELL "trials: 300000\n");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    static const char *const FAULTS[][2] = {{"write", "1"}, {"sync", "1"}, {"sync", "2"}};
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        assert_status(RUN_QUIETLY("s.yaml", AT_ONCE), 4);
        Ran broken =
            RUN(WITH_FAULTS, test_printf("FAULT_CALL=%s", FAULTS[i][0]),
                test_printf("FAULT_AT=%s", FAULTS[i][1]), build_path("killtime"), "run", "s.yaml", AT_ONCE);
        assert_status(broken, 3);
        assert_contains(broken.err, "The same command goes on");
        cr_assert_gt(saved_share("results/s.h5"), 0);
        assert_ok(RUN_QUIETLY("s.yaml"));
        assert_same_results("results/s.h5", "plain.h5");
    }
}

Test(resume, short_stints_add_up_to_an_unbroken_run) {
    static const char *const KINDS[] = {"trials: 100000\n", "precision: 0.3%\n",
                                        "engine: auto\ntrials: 9000\n"};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        write_file("s.yaml", test_printf("%s%s", SWEEP, KINDS[kind]));
        assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
        assert_status(RUN_QUIETLY("s.yaml", AT_ONCE), 4);
        int status = 4;
        for (int stint = 1; status == 4; stint++)
            status = RUN_QUIETLY("s.yaml", "--max-time", test_printf("%dms", 4 * stint * stint), "--threads",
                                 stint % 2 ? "3" : "1")
                         .status;
        cr_assert_eq(status, 0);
        assert_same_results("results/s.h5", "plain.h5");
    }
}

Test(resume, signals_stop_cleanly_and_a_kill_loses_nothing_saved) {
    write_file("it's.yaml", ONE_CELL "trials: 2e10\n");
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        const char *output = test_printf("%zu.h5", i);
        pid_t child = START(build_path("killtime"), "run", "it's.yaml", "--restart", "--save-every", "20ms",
                            "-o", output);
        wait_for_saved_work(output, 0);
        double before = saved_share(output);
        Ran second = RUN_QUIETLY("it's.yaml", "--trials", "5", "-o", output);
        assert_status(second, 3);
        assert_contains(second.err, "another run is already writing");
        cr_assert_str_eq(csv_field(assert_ok(KILLTIME("export", output)), 0, "status"), "pending");

        kill(child, SIGNALS[i]);
        cr_assert_eq(wait_for_exit(child), 128 + SIGNALS[i]);
        if (SIGNALS[i] != SIGKILL)
            assert_contains(read_file("background.log"),
                            test_printf("run 'it'\\''s.yaml' --save-every 20ms -o %s\n", output));
        Ran again = KILLTIME("run", "it's.yaml", AT_ONCE, "-o", output);
        assert_status(again, 4);
        assert_contains(again.err, "Resuming");
        cr_assert_geq(saved_share(output), before);
        cr_assert_not(file_exists(output) || file_exists(test_printf("%s.lock", output)));
    }
}

Test(resume, changed_inputs_neither_resume_old_work_nor_destroy_it) {
    write_file("s.yaml", SWEEP "trials: 50000\n");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    assert_status(RUN_QUIETLY("s.yaml", AT_ONCE), 4);
    const char *journal = journal_of("results/s.h5");
    Text before = read_bytes(journal);

    write_file("s.yaml", SWEEP "trials: 50\n");
    Ran changed = KILLTIME("run", "s.yaml", "--no-charts", "--restart");
    assert_ok(changed);
    assert_contains(changed.err, journal);
    cr_assert(folder_holds_copy_of("results", before));
    Ran look = KILLTIME("export", "results/s.h5");
    cr_assert_eq(csv_number(assert_ok(look), 0, "trials"), 50);
    assert_contains(look.err, journal);

    assert_status(RUN_QUIETLY(journal, "--seed", "9"), 2);
    assert_contains(KILLTIME("run", journal, "--no-charts").err, "Resuming");
    assert_same_results("results/s.h5", "plain.h5");
    cr_assert_not(file_exists(journal));
}

Test(resume, restart_discards_the_unfinished_work) {
    write_file("s.yaml", ONE_CELL "trials: 300000\n");
    assert_status(RUN_QUIETLY("s.yaml", AT_ONCE), 4);
    Ran ran = KILLTIME("run", "s.yaml", "--restart", "--no-charts");
    assert_ok(ran);
    cr_assert_null(strstr(ran.err, "Resuming"));
}

/* Rewrites the journal's header with another first byte, which is the sampler's version. */
Test(resume, work_of_another_sampler_or_a_newer_format_is_refused_and_kept) {
    RunPlan plan = plan_of(ONE_CELL "trials: 300000\n", (Shard){1, 1}, 1);
    assert_status(RUN_QUIETLY("plan.yaml", AT_ONCE), 4);
    const char *journal = journal_of("results/plan.h5");
    Text recipe = {0}, file = {0};
    recipe_pack(&plan, &recipe);
    recipe.data[0]++;
    journal_add_signature(&file);
    journal_add_record(&file, recipe.data, recipe.length);
    static const char *const CAUSES[] = {"sampler version", "newer version"};
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++, file.data[strlen("KTJOURNL")]++) {
        write_bytes(journal, file.data, file.length);
        Ran ran = RUN_QUIETLY("plan.yaml");
        assert_status(ran, 2);
        assert_contains(ran.err, CAUSES[i]);
        cr_assert(folder_holds_copy_of("results", file));
    }
    assert_ok(RUN_QUIETLY("plan.yaml", "--restart"));
    text_free(&recipe);
    text_free(&file);
}

/* The exact engine finishes one cell in each stint. */
Test(resume, export_and_plot_show_the_finished_cells_and_leave_the_rest_pending) {
    write_file("s.yaml", SWEEP "engine: exact\n");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    const char *plain = assert_ok(KILLTIME("export", "plain.h5"));
    for (int stint = 0; stint < 3; stint++) assert_status(RUN_QUIETLY("s.yaml", AT_ONCE), 4);
    unlink("s.yaml");
    Ran look = KILLTIME("export", "results/s.h5");
    assert_contains(look.err, "unfinished");
    cr_assert_eq(csv_rows(assert_ok(look)), 40);
    for (size_t row = 0; row < 40; row++) {
        cr_assert_str_eq(csv_field(look.out, row, "status"), row < 3 ? "exact" : "pending");
        cr_assert_str_eq(csv_field(look.out, row, "mean_rounds"),
                         row < 3 ? csv_field(plain, row, "mean_rounds") : "");
    }
    cr_assert_str_eq(assert_ok(KILLTIME("export", journal_of("results/s.h5"))), look.out);
    assert_ok(KILLTIME("plot", "results/s.h5", "--format", "svg"));
    assert_contains(folder_listing("plots/s"), ".svg ");
}

Test(resume, a_disk_that_is_too_small_is_foreseen) {
    write_file("s.yaml", SWEEP "trials: 100\n");
    Ran ran =
        RUN(WITH_FAULTS, "FAULT_FREE_BYTES=20000", build_path("killtime"), "run", "s.yaml", "--no-charts");
    assert_ok(ran);
    assert_contains(ran.err, "only 20 kB is free");
    ran = RUN(WITH_FAULTS, "FAULT_FREE_BYTES=900000", build_path("killtime"), "run", "s.yaml", "--no-charts");
    assert_ok(ran);
    cr_assert_null(strstr(ran.err, "Warning"));
}
