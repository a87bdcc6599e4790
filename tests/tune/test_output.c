/* `tune -o`: the scenario comes back as it was typed, but for the values that changed. */
#include "support/document.h"

#include <sys/stat.h>
#include <unistd.h>

TestSuite(tune_output, .timeout = 300);

/* A toolbox does 15 to 100 health. Five rounds take a force of 20, or health of 75. */
#define HEAD "ruleset: ss13\nrules.lethal: at\n"
#define GOAL "targets: {metric: mean_rounds, max: 5}\n"
#define FORCE GOAL "tune: {rules.weapon.toolbox.force: 10..30}\n"
#define HEALTH GOAL "tune: {defender.health: 50..100}\n"
#define BUILD GOAL "tune: {roster.b.health: 50..100}\n"

static void assert_becomes(const char *before, const char *after) {
    write_file("s.yaml", before);
    Ran ran = KILLTIME("tune", "s.yaml", "-o", "tuned.yaml");
    cr_assert_eq(ran.status, 0, "%s\n%s%s", before, ran.out, ran.err);
    const char *written = read_file("tuned.yaml");
    cr_assert_str_eq(written, after, "wrote\n%s\nnot\n%s", written, after);
}

/* The text around the edit, what it held, what it must hold, and the rest. */
typedef struct {
    const char *head, *before, *after, *tail;
} Case;

static void check_cases(const Case *cases, size_t count) {
    for (const Case *one = cases; one < cases + count; one++)
        assert_becomes(test_printf("%s%s%s", one->head, one->before, one->tail),
                       test_printf("%s%s%s", one->head, one->after, one->tail));
}

Test(tune_output, a_value_changes_where_it_is_written) {
    static const Case CASES[] = {
        {HEAD "rules:\n  weapon.toolbox.force:   ", "15", "20", "   # café\n" FORCE},
        {HEAD "Rules:\n    Weapon:\n        toolbox:\n            FORCE: ", "\"10 + 5\"", "20", "\n\n" FORCE},
        {HEAD "rules: {weapon: {toolbox.force: ", "15", "20", ", laser.force: 15}}\n" FORCE},
        {HEAD "rules.weapon.toolbox.force: ", ">-\n  10\n  + 5", "20", "\n\n# next\n" FORCE},
        {HEAD FORCE "rules.weapon.toolbox.force: ", "15", "20", ""},
        {HEAD GOAL "tune: {attacker.hit_chance: 50%..100% step 25%}\nattacker: {weapon: laser, hit_chance: ",
         "0.5", "100%", "}\n"},
        {HEAD GOAL "tune: {attacker.rotation: [[toolbox, hold], [laser, pistol]]}\nattacker:\n  rotation:",
         "\n  - toolbox\n  - hold", " [laser, pistol]", "\n  shots: 1\n"},
        {HEAD GOAL "roster: {a: {}, b: {weapon: laser}}\ntune: {attacker: all}\nattacker: ", "a", "b", "\n"},
        {HEAD "vars: {x: ", "15", "20.5",
         "}\nrules: {weapon.toolbox.force: vars.x}\n" GOAL "tune: {vars.x: 0.5..30.5}\n"}};
    check_cases(CASES, COUNT_OF(CASES));
}

Test(tune_output, a_value_that_is_not_written_yet_joins_the_innermost_map) {
    static const Case CASES[] = {
        {HEAD "\n", "", "rules:\n  weapon.toolbox.force: 20\n\n", "# Why.\n" FORCE},
        {HEAD "rules:", "", " {weapon.toolbox.force: 20}", "  # none\n" FORCE},
        {HEAD "rules: {", "", "weapon.toolbox.force: 20", "}\n" FORCE},
        {HEAD "rules:\n   weapon:\n      laser: {force: 1}  # weak\n", "", "      toolbox.force: 20\n",
         "\n" FORCE},
        {HEAD FORCE "rules:\n  weapon.laser.force: 1", "", "\n  weapon.toolbox.force: 20\n", ""},
        {HEAD "defender: {armor: none", "", ", health: 75", ", }\n" HEALTH},
        {HEAD, "", "defender:\n  health: 75\n", HEALTH},
        {HEAD "roster: {a: {}}\ndefender: [a]\n", "", "defender.health: 75\n", HEALTH},
        {HEAD "roster: {a: {health: 99}}\ndefender: {}\n", "", "defender.health: 75\n",
         "sweep: {defender: all}\n" HEALTH},
        {HEAD "defender: b\nroster:\n  b:\n    armor: none\n", "", "    health: 75\n", BUILD},
        {HEAD, "", "attacker:\n  weapon: laser\n",
         GOAL "tune: {plan: {keep: {}, arm: {attacker.weapon: laser}}}\n"},
        {"{\n  \"ruleset\": \"ss13\",\n  \"targets\": {\"metric\": \"mean_rounds\", \"max\": 4},\n"
         "  \"tune\": {\"attacker.weapon\": [\"pistol\"]}",
         "", ",\n  \"attacker\": {\"weapon\": \"pistol\"}", "\n}\n"}};
    check_cases(CASES, COUNT_OF(CASES));
}

Test(tune_output, aliases_do_not_carry_the_change_elsewhere) {
    static const Case CASES[] = {
        {HEAD "rules:\n  weapon.laser.force: &f 15\n  weapon.toolbox.force: ", "*f", "20",
         " # alike\n" FORCE},
        {HEAD "defender: b\nroster:\n  a: &a {health: 100}\n  b:\n    <<: *a\n", "", "    health: 75\n",
         BUILD},
        {HEAD "attacker: &both {health: 100}\ndefender: *both\n", "", "defender.health: 75\n", HEALTH}};
    check_cases(CASES, COUNT_OF(CASES));
    write_file("s.yaml", HEAD "rules:\n  weapon.toolbox.force: &f 15\n  weapon.laser.force: *f\n" FORCE);
    Ran ran = KILLTIME("tune", "s.yaml", "-o", "refused.yaml");
    assert_status(ran, 2);
    assert_contains(ran.out, "15 -> 20");
    assert_contains(ran.err, "s.yaml:4:28: cannot change rules.weapon.toolbox.force alone");
    cr_assert_neq(access("refused.yaml", F_OK), 0);
}

Test(tune_output, a_formula_stays_unless_it_differs_from_the_setting_in_some_cell) {
    const char *kept = HEAD "defender: {health: 50 + 25}\n" HEALTH;
    assert_becomes(kept, kept);
    static const Case VARYING = {
        HEAD "vars: {x: 1}\nsweep: {vars.x: [1, 2]}\ndefender: {health: ", "75 * vars.x", "75", "}\n" HEALTH};
    check_cases(&VARYING, 1);
}

Test(tune_output, the_encoding_and_the_line_ends_stay) {
    static const char *const RECODINGS[] = {"sed 's/$/\\r/'",
                                            "tr '\\n' '\\r'",
                                            "sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/'",
                                            "iconv -f UTF-8 -t WINDOWS-1252",
                                            "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16",
                                            "iconv -f UTF-8 -t UTF-16BE",
                                            "iconv -f UTF-8 -t UTF-32"};
    write_file("before", "# a\u00a0b\u00adc\n" HEAD "\ndefender:  # é\n  armor: none\n\n" HEALTH);
    write_file("after",
               "# a\u00a0b\u00adc\n" HEAD "\ndefender:  # é\n  armor: none\n  health: 75\n\n" HEALTH);
    for (size_t i = 0; i < COUNT_OF(RECODINGS); i++) {
        assert_ok(
            RUN("sh", "-c",
                test_printf("(%s) <before >s.yaml && (%s) <after >wanted", RECODINGS[i], RECODINGS[i])));
        assert_ok(KILLTIME("tune", "s.yaml", "-o", "tuned.yaml"));
        cr_assert_eq(RUN("cmp", "tuned.yaml", "wanted").status, 0, "%s", RECODINGS[i]);
    }
}

Test(tune_output, the_scenario_itself_may_be_the_output) {
    write_file("s.yaml", HEAD "defender: {health: 100}\n" HEALTH);
    cr_assert(chmod("s.yaml", 0640) == 0 && symlink("s.yaml", "link.yaml") == 0);
    Ran full = RUN("sh", "-c", "ulimit -f 0; exec \"$0\" tune link.yaml -o link.yaml >/dev/null",
                   build_path("killtime"));
    assert_status(full, 3);
    assert_contains(read_file("s.yaml"), "{health: 100}");
    assert_ok(KILLTIME("tune", "link.yaml", "-o", "link.yaml"));
    cr_assert_str_eq(read_file("s.yaml"), HEAD "defender: {health: 75}\n" HEALTH);
    struct stat found;
    cr_assert(stat("s.yaml", &found) == 0 && (found.st_mode & 0777) == 0640);
    cr_assert_str_eq(assert_ok(RUN("sh", "-c", "echo s.* link.*")), "s.yaml link.yaml\n");
    assert_contains(assert_ok(KILLTIME("tune", "s.yaml")), "already meet");
}

Test(tune_output, files_are_still_found_from_another_folder) {
    assert_ok(RUN("mkdir", "game"));
    write_file("game/mine.yaml", "extends: ss13\nrules: {lethal: at}\n");
    write_file("game/arms.csv", "name,force,type,class\nclub,15,brute,melee\n");
    write_file("game/s.yaml",
               "ruleset: mine.yaml # ours\ntables: {weapon: arms.csv}\nattacker: {weapon: club}\n" GOAL
               "tune: {rules.weapon.club.force: 10..30}\n");
    assert_ok(KILLTIME("tune", "game/s.yaml", "-o", "gamer/new/t.yaml"));
    assert_contains(read_file("gamer/new/t.yaml"),
                    "ruleset: \"../../game/mine.yaml\" # ours\ntables: {weapon: \"../../game/arms.csv\"}\n");
    assert_ok(KILLTIME("run", "gamer/new/t.yaml", "--no-charts"));
    assert_status(KILLTIME("tune", "game/s.yaml", "-o", "game/mine.yaml"), 2);
    assert_status(KILLTIME("tune", "game/s.yaml", "-o", "game/arms.csv"), 2);
    assert_status(KILLTIME("tune", "game/s.yaml", "-o", "game"), 2);
    assert_status(RUN("sh", "-c", "exec \"$0\" tune game/s.yaml -o log >log", build_path("killtime")), 2);
}

Test(tune_output, the_command_line_pins_a_tuned_value_and_is_otherwise_not_written) {
    const char *tail = GOAL "tune: {defender.health: 50..100, rules.weapon.toolbox.force: 10..30}\n";
    write_file("s.yaml", test_printf(HEAD "defender: {health: 100}\nrules: {}\n%s", tail));
    const char *out = assert_ok(KILLTIME("tune", "s.yaml", "--set", "defender.health=60", "--set",
                                         "defender.armor=riot", "-o", "tuned.yaml"));
    assert_contains(out, "without the command line's other changes");
    cr_assert_str_eq(read_file("tuned.yaml"),
                     test_printf(HEAD "defender: {health: 60}\nrules: {weapon.toolbox.force: 24}\n%s", tail));
}

Test(tune_output, the_walkthrough_holds) { cr_assert_geq(follow_document("docs/walkthrough.md"), 5); }

Test(tune_output, the_reference_holds) { cr_assert_geq(follow_document("docs/tuning.md"), 2); }
