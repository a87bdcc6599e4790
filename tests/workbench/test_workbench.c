/* What must hold in the browser is in the check_*.py beside this file. */
#include "report/workbench_page.h"
#include "support/program.h"

TestSuite(workbench, .timeout = 300);

static void need_page(void) {
    if (!workbench_is_built())
        cr_skip_test("built without the workbench: `make setup test` fetches its tools");
}

static void check(const char *script, const char *prefix) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("every build has the same page, which the sanitizers cannot see into");
#endif
    need_page();
    assert_ok(RUN("env", test_printf("KILLTIME=%s", build_path("killtime")), "/usr/bin/python3", "-B",
                  repository_path(test_printf("tests/workbench/%s", script)), prefix));
}

Test(workbench, gives_the_command_lines_counts) { check("check_workbench.py", "counts_"); }

Test(workbench, does_what_a_designer_asks) { check("check_workbench.py", "designer_"); }

Test(workbench, loses_no_edit) { check("check_keeping.py", "keeps_"); }

Test(workbench, sets_the_members_of_a_squad) { check("check_squads.py", "squad_"); }

Test(workbench, works_by_keyboard_alone) { check("check_keyboard.py", "keys_"); }

Test(workbench, copes_with_the_endless_the_huge_and_markup) { check("check_workbench.py", "limits_"); }

Test(workbench, says_when_memory_runs_out) { check("check_workbench.py", "memory_"); }

Test(workbench, is_written_or_says_what_to_install) {
    Ran ran = KILLTIME("workbench");
    assert_status(ran, workbench_is_built() ? 0 : 3);
    if (workbench_is_built())
        assert_contains(read_file("workbench.html"), "</html>");
    else
        assert_contains(ran.err, "make setup workbench");
}

Test(workbench, refuses_a_mistake_and_a_misleading_name) {
    need_page();
    write_file("typo.yaml", "ruleset: sox\nattacker: {rnak: 3}\n");
    Ran ran = KILLTIME("workbench", "typo.yaml");
    assert_status(ran, 2);
    assert_contains(ran.err, "typo.yaml:2:12:");
    assert_status(KILLTIME("workbench", "-o", "typo.yaml"), 2);
    assert_contains(read_file("typo.yaml"), "rnak");
}

Test(workbench, holds_the_scenario_of_a_results_file) {
    need_page();
    write_file("mine.yaml", "title: An odd title\nruleset: sox\ntrials: 10\n");
    assert_ok(KILLTIME("run", "mine.yaml", "--no-charts", "--quiet"));
    assert_ok(KILLTIME("workbench", "results/mine.h5"));
    assert_contains(read_file("workbench.html"), "An odd title");
}
