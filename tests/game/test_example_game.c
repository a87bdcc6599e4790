#include "base/text.h"
#include "support/program.h"

#include <math.h>
#include <string.h>

TestSuite(example_game, .timeout = 300);

enum { TRIALS = 3000 };

static const char *shell(const char *command) {
    return assert_ok(
        RUN("sh", "-c", command, "sh", repository_path("core"), repository_path("docs/example_game")));
}

/* From the core's sources, as the manual says that a game may. */
static void build_core(void) { shell("cc -std=c11 -ffp-contract=off -c \"$1\"/*.c \"$1\"/fight/*.c"); }

static void build_game(const char *scenario) {
    assert_ok(KILLTIME("emit", scenario, "--name", "bridge", "-o", "bridge.inc"));
    shell(
        "cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -I. -I\"$1\" \"$2\"/game.c ./*.o -o game");
}

static void assert_counts_are_the_runs(const char *scenario) {
    const char *trials = test_printf("%d", TRIALS);
    shell("rm -f run.h5");
    assert_ok(KILLTIME("run", scenario, "--seed", "41", "--trials", trials, "--engine", "sample",
                       "--no-charts", "--quiet", "-o", "run.h5"));
    const char *summary = assert_ok(KILLTIME("export", "run.h5"));
    long won = lround(csv_number(summary, 0, "win_probability") * TRIALS);
    long lost = lround(csv_number(summary, 0, "loss_probability") * TRIALS);
    long rounds = lround(csv_number(summary, 0, "mean_rounds") * TRIALS);
    cr_assert(won > 0 && lost > 0 && won + lost == TRIALS, "%s", scenario);
    build_game(scenario);
    cr_assert_str_eq(assert_ok(RUN("./game", "count", "41", trials)),
                     test_printf("%ld won, %ld lost, %ld rounds\n", won, lost, rounds), "%s", scenario);
}

Test(example_game, with_a_runs_seed_it_gets_the_runs_counts) {
    build_core();
    write_file("fixed.yaml",
               "{ruleset: d20, mode: duel, targeting: random, defender: {count: 3, hp: 40, regen: 1},"
               " attacker: {count: 2, hp: 25, rotation: [fireball, {weapon: dagger, repeat: 3}]}}");
    assert_counts_are_the_runs("fixed.yaml");
    assert_counts_are_the_runs(repository_path("docs/example_game/bridge.yaml"));
}

Test(example_game, the_player_chooses) {
    build_core();
    build_game(repository_path("docs/example_game/bridge.yaml"));
    const char *told = shell("./game tell 3");
    assert_contains(told, "the bridge.");
    cr_assert_str_eq(shell("./game play 3 </dev/null | grep -v '^What does'"), told);
    assert_contains(shell("printf '1\\n1\\n' | ./game play 3"),
                    "that ability has no target"); /* nobody is hurt */
    assert_contains(shell("echo 9 | ./game play 3"), "no such action");
    cr_assert_str_neq(shell("seq 99 | sed 's/.*/2/; G' | ./game play 3 | grep -v '^What does\\|no such'"),
                      told);
}

Test(example_game, a_game_of_single_hits_links_without_the_fight_folder) {
    write_file("fight.yaml", "{ruleset: d20}");
    assert_ok(KILLTIME("emit", "fight.yaml", "-o", "fight.inc"));
    write_file("old.c",
               "#include \"fight.inc\"\nint main(void) { return kt_matchup_check(&matchup) != NULL; }\n");
    shell("cc -I\"$1\" \"$1\"/*.c old.c -o old && ./old");
}
