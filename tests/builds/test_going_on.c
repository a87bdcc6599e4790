/* `builds` and `weights` on other threads, ranks and shards, and after a stop: all give the same answer. */
#include "base/files.h"
#include "builds/game.h"

#include <glob.h>
#include <string.h>

TestSuite(studies_going_on, .timeout = 300);

#define SWEPT GAME "sweep: {defender.hp: [9, 14]}\nbuilds: {choose: {attacker.feats: all}, points: 3}\n"
#define WEIGHTS(...) KILLTIME("weights", "s.yaml", "--no-charts", __VA_ARGS__)

static size_t count_unfinished(void) {
    glob_t found = {0};
    size_t count = glob("results/*.unfinished", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

Test(studies_going_on, threads_and_stops_change_nothing) {
    write_file("s.yaml", SWEPT);
    const char *alone = assert_ok(BUILDS("--threads", "1"));
    Ran ran = BUILDS("--threads", "3", "--timings", "--save-every", "1ms", "--shard", "1/1");
    cr_assert_str_eq(assert_ok(ran), alone);
    assert_contains(ran.err, "Seconds: checking");
    ran = BUILDS("--max-time", "0.000001s");
    assert_status(ran, 4);
    assert_contains(ran.err, "too short to add anything");
    for (int milliseconds = 10; ran.status == 4; milliseconds += milliseconds / 2)
        ran = BUILDS("--max-time", test_printf("%dms", milliseconds), "--threads",
                     milliseconds % 2 ? "1" : "2");
    cr_assert_str_eq(assert_ok(ran), alone);
    cr_assert_eq(count_unfinished(), 0);
}

/* Each of these fights is far longer than the first runs are given. */
Test(studies_going_on, work_is_saved_within_one_fight) {
    write_file("s.yaml", "ruleset:\n  stats: {hp: 30}\n  attack: {dice: 1d2}\n  layers: {hp: {pool: hp}}\n"
                         "trials: 3000000\n");
    const char *whole = assert_ok(WEIGHTS("--format", "csv"));
    Ran ran = {.status = 4};
    for (int milliseconds = 4; ran.status == 4; milliseconds += milliseconds / 4)
        ran = WEIGHTS("--format", "csv", "--max-time", test_printf("%dms", milliseconds));
    cr_assert_str_eq(assert_ok(ran), whole);
    /* On these threads all the steps are saved at once, so what a resumed run adds is part of a fight. */
    ran = (Ran){.err = ""};
    for (int milliseconds = 20; !strstr(ran.err, "Resuming") || strstr(ran.err, "too short");
         milliseconds *= 2) {
        ran = WEIGHTS("--trials", "1e12", "--threads", "4", "--max-time", test_printf("%dms", milliseconds));
        assert_status(ran, 4);
    }
    assert_contains(ran.err, "The work so far is saved");
    cr_assert_null(strstr(WEIGHTS("--trials", "1e12", "--max-time", "1ms", "--restart").err, "Resuming"));
}

/* With so many cells and so few trials, much of the time goes in choosing the steps. They are of every kind:
 * up, down, a tenth, inert, and none. */
Test(studies_going_on, steps_that_are_read_back_are_those_that_were_chosen) {
    write_file("s.yaml",
               GAME "attacker: {aim: 100%}\nsweep: {defender.level: 1..300}\ntrials: 32\nmax_rounds: 20\n");
    assert_ok(WEIGHTS("-o", "plain.h5"));
    Ran ran = {.status = 4};
    for (int milliseconds = 4; ran.status == 4; milliseconds += milliseconds / 4)
        ran = WEIGHTS("--max-time", test_printf("%dms", milliseconds), "--threads",
                      milliseconds % 2 ? "1" : "2");
    assert_ok(ran);
    assert_ok(RUN("cmp", "plain.h5", "results/s.weights.h5"));
}

Test(studies_going_on, work_from_other_inputs_is_named_and_left) {
    write_file("s.yaml", SWEPT);
    for (int milliseconds = 20; count_unfinished() == 0; milliseconds *= 2)
        assert_status(WEIGHTS("--trials", "1e12", "--max-time", test_printf("%dms", milliseconds)), 4);
    cr_assert_null(strstr(WEIGHTS("--trials", "1e12", "--max-time", "1ms").err, "other inputs"));
    Ran ran = WEIGHTS("--trials", "100");
    assert_ok(ran);
    assert_contains(ran.err, ".unfinished holds unfinished work from other inputs");
    cr_assert(!strstr(ran.err, "Resuming") && count_unfinished() == 1);
}

Test(studies_going_on, shards_of_weights_merge_into_the_plain_answer) {
    write_file("s.yaml", SWEPT "trials: 500\n");
    assert_ok(WEIGHTS("-o", "plain.h5"));
    const char *parts[3];
    for (int i = 0; i < 3; i++) {
        assert_ok(WEIGHTS("--shard", test_printf("%d/3", i + 1)));
        parts[i] = test_printf("results/s.weights.shard-%d-of-3.h5", i + 1);
    }
    assert_ok(KILLTIME("merge", parts[2], parts[0], parts[1], "-o", "merged.h5"));
    assert_ok(RUN("cmp", "plain.h5", "merged.h5"));
    assert_contains(KILLTIME("merge", parts[2], parts[0], "-o", "m.h5").err, "shard 2 of 3 is missing");
    assert_contains(KILLTIME("merge", parts[0], parts[0], "-o", "m.h5").err, "both shard 1");
    assert_ok(WEIGHTS("--shard", "2/3", "--seed", "9", "-o", "other.h5"));
    assert_contains(KILLTIME("merge", parts[0], "other.h5", parts[2], "-o", "m.h5").err,
                    "not shards of the same");
    cr_assert_not(file_exists("m.h5"));
    Ran ran = BUILDS("--shard", "1/2");
    assert_status(ran, 2);
    assert_contains(ran.err, "each heat of its race needs");
}

#ifdef KILLTIME_MPI

#include "support/mpirun.h"

#define ON_RANKS(ranks, command, ...)                                                                        \
    RUN(MPIRUN(ranks), build_path("killtime"), command, "s.yaml", "--no-charts", __VA_ARGS__)

Test(studies_going_on, ranks_write_the_file_of_one_process) {
    write_file("s.yaml", SWEPT "trials: 40000\n");
    const char *alone = assert_ok(BUILDS("--set", "attacker.feats.dull=1"));
    assert_ok(RUN("mv", "results/s.builds.h5", "alone.h5"));
    Ran ran = ON_RANKS("3", "builds", "--set", "attacker.feats.dull=1", "--threads", "2");
    cr_assert_str_eq(assert_ok(ran), alone);
    assert_contains(ran.err, "on 6 threads of 3 MPI ranks");
    assert_ok(RUN("cmp", "alone.h5", "results/s.builds.h5"));
}

Test(studies_going_on, ranks_finish_what_one_process_began) {
    write_file("s.yaml", SWEPT);
    Ran ran = {.status = 4};
    const char *trials = NULL;
    for (int doublings = 0; count_unfinished() == 0; doublings++) {
        trials = test_printf("%d", 200000 << doublings);
        ran.status = 4;
        for (int milliseconds = 5; ran.status == 4 && count_unfinished() == 0; milliseconds *= 2)
            ran = WEIGHTS("--trials", trials, "--max-time", test_printf("%dms", milliseconds));
    }
    ran = ON_RANKS("2", "weights", "--trials", trials, "--format", "csv");
    assert_contains(ran.err, "Resuming");
    cr_assert_str_eq(assert_ok(ran), assert_ok(WEIGHTS("--trials", trials, "--format", "csv")));
}

Test(studies_going_on, a_refusal_or_a_stop_is_told_once_and_ends_every_rank) {
    write_file("s.yaml", GAME ASK("points: plenty"));
    Ran ran = ON_RANKS("2", "builds", "-q");
    assert_status(ran, 2);
    const char *told = strstr(ran.err, "`points` is the most");
    cr_assert(told && !strstr(told + 1, "`points` is the most"), "%s", ran.err);
    write_file("s.yaml", SWEPT);
    assert_status(ON_RANKS("2", "weights", "--trials", "1e12", "--max-time", "0.5s"), 4);
}

#endif
