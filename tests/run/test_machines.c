/* Shards and MPI ranks. */
#include "base/files.h"
#include "run/support_run.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

TestSuite(machines, .timeout = 300);

Test(machines, shards_merged_in_any_order_give_the_tables_of_a_plain_run) {
    write_file("s.yaml", SWEEP "precision: 0.6%\n");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    assert_status(RUN_QUIETLY("s.yaml", "--shard", "2/3", "--max-time", "0.000001", "--threads", "1"), 4);
    for (int shard = 1; shard <= 3; shard++)
        assert_ok(KILLTIME("run", "s.yaml", "--shard", test_printf("%d/3", shard), "--threads",
                           test_printf("%d", shard)));
    cr_assert_str_eq(folder_listing("results"), "s.shard-1-of-3.h5 s.shard-2-of-3.h5 s.shard-3-of-3.h5 ");
    cr_assert_not(file_exists("plots"));
    static const char *const ORDERS[] = {"123", "132", "213", "231", "312", "321"};
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        const char *parts[3], *merged = test_printf("%s.h5", ORDERS[i]);
        for (int k = 0; k < 3; k++) parts[k] = test_printf("results/s.shard-%c-of-3.h5", ORDERS[i][k]);
        assert_ok(KILLTIME("merge", parts[0], parts[1], parts[2], "-o", merged));
        assert_same_results("plain.h5", merged);
    }
}

/* More tasks than cells, so one shard is empty. */
Test(machines, the_slurm_script_runs_a_shard_for_each_task_and_only_once) {
    write_file("s.yaml", ONE_CELL "sweep: {attacker.rank: 1..2}\n");
    assert_ok(RUN_QUIETLY("s.yaml", "--trials", "500", "-o", "plain.h5"));
    for (int task = 0; task < 4; task++) {
        Ran ran = RUN("env", test_printf("SLURM_ARRAY_TASK_ID=%d", task % 3 + 1), "SLURM_ARRAY_TASK_MAX=3",
                      test_printf("KILLTIME=%s", build_path("killtime")), "sh",
                      repository_path("configs/slurm.sh"), "s.yaml", "--trials", "500");
        assert_ok(ran);
        assert_contains(ran.err, task < 3 ? "Running" : "already finished");
    }
    assert_ok(KILLTIME("merge", "results/s.shard-3-of-3.h5", "results/s.shard-1-of-3.h5",
                       "results/s.shard-2-of-3.h5", "-o", "merged.h5"));
    assert_same_results("plain.h5", "merged.h5");
}

#ifdef KILLTIME_MPI

#include "support/mpirun.h"

#define RUN_ON(ranks) MPIRUN(ranks), build_path("killtime"), "run", "--no-charts"

Test(machines, one_two_and_three_ranks_give_the_tables_of_plain_runs) {
    write_file("sweep.yaml", SWEEP "engine: auto\nprecision: 0.5%\n");
    write_file("cell.yaml", ONE_CELL "trials: 3000000\n");
    assert_ok(RUN_QUIETLY("sweep.yaml", "-o", "sweep.h5"));
    assert_ok(RUN_QUIETLY("cell.yaml", "-o", "cell.h5"));
    for (int ranks = 1; ranks <= 3; ranks++) {
        Ran ran = RUN(RUN_ON(test_printf("%d", ranks)), "sweep.yaml", "cell.yaml", "--threads", "2");
        assert_ok(ran);
        assert_contains(ran.err, test_printf("on %d threads", 2 * ranks));
        cr_assert_str_eq(folder_listing("results"), "cell.h5 sweep.h5 ");
        assert_same_results("results/sweep.h5", "sweep.h5");
        assert_same_results("results/cell.h5", "cell.h5");
        assert_ok(RUN("rm", "-r", "results"));
    }
}

Test(machines, a_refusal_is_told_once_and_ends_every_rank) {
    write_file(
        "s.yaml",
        "ruleset: sox\nrules.weapon.pistol.dice: 3d1000000\nengine: exact\nsweep: {attacker.rank: 0..3}\n");
    Ran ran = RUN(RUN_ON("3"), "s.yaml");
    assert_status(ran, 2);
    const char *told = strstr(ran.err, "s.yaml:3:9: the exact engine");
    cr_assert(told && !strstr(told + 1, "s.yaml:3:9"), "%s", ran.err);
}

/* Each rank notes its process id, and then becomes the program. */
static const char NOTE_ID[] = "echo $$ >rank$OMPI_COMM_WORLD_RANK; exec \"$@\"";

/* Kills the rank once more work is saved. False if the work was done before the kill took effect. */
static bool run_and_kill(const char *ranks, const char *victim) {
    double before = saved_share("results/s.h5");
    pid_t mpirun = START(MPIRUN(ranks), "sh", "-c", NOTE_ID, "sh", build_path("killtime"), "run", "s.yaml",
                         "--threads", "1", "--save-every", "4ms", "--no-charts");
    wait_for_saved_work("results/s.h5", before);
    if (!file_exists("results/s.h5")) kill((pid_t)strtol(read_file(victim), NULL, 10), SIGKILL);
    return wait_for_exit(mpirun) != 0 && !file_exists("results/s.h5") && saved_share("results/s.h5") < 1;
}

Test(machines, after_a_follower_and_then_the_leader_are_killed_other_ranks_finish_the_run) {
    for (long long trials = 150000000;; trials *= 2) {
        write_file("s.yaml", test_printf("%srecord: [kill_round]\ntrials: %lld\n", ONE_CELL, trials));
        if (run_and_kill("3", "rank2") && run_and_kill("2", "rank0")) break;
        assert_ok(RUN("rm", "-r", "results"));
    }
    Ran again = RUN(RUN_ON("3"), "s.yaml");
    assert_ok(again);
    assert_contains(again.err, "Resuming");
    assert_ok(RUN_QUIETLY("s.yaml", "-o", "plain.h5"));
    assert_same_results("results/s.h5", "plain.h5");
}

#else

Test(machines, several_ranks_are_refused_by_a_build_without_mpi) {
    write_file("s.yaml", ONE_CELL);
    Ran ran = RUN("env", "OMPI_COMM_WORLD_SIZE=2", build_path("killtime"), "run", "s.yaml");
    assert_status(ran, 2);
    assert_contains(ran.err, "without MPI");
}

#endif
