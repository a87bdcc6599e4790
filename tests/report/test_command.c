#include "base/files.h"
#include "report/support_pages.h"

#include <stdio.h>
#include <string.h>

TestSuite(report_command, .timeout = 300);

Test(report_command, writes_the_page_that_run_wrote) {
    write_file("one.yaml", DARTS "trials: 100\nrecord: [kill_round]\nattacker: {weapon: dart, rank: 2}\n");
    assert_ok(KILLTIME("run", "one.yaml", "--quiet"));
    const char *page = read_file("plots/one/report.html");
    assert_contains(page, "The defender falls in 2.0 rounds on average.");
    cr_assert(remove("plots/one/report.html") == 0);
    cr_assert_str_eq(assert_ok(KILLTIME("report", "results/one.h5")), "plots/one/report.html\n");
    cr_assert(strcmp(read_file("plots/one/report.html"), page) == 0);
}

Test(report_command, no_charts_means_no_report) {
    simulate_for_page("ranks", RANKS "trials: 10\n");
    cr_assert_not(file_exists("plots"));
}

Test(report_command, run_writes_it_without_gnuplot) {
    write_file("ranks.yaml", RANKS "trials: 10\n");
    Ran ran = RUN("env", "PATH=no-programs", build_path("killtime"), "run", "ranks.yaml");
    assert_status(ran, 3);
    assert_contains(ran.out, "plots/ranks/report.html");
    assert_contains(read_file("plots/ranks/report.html"), "sudo apt install gnuplot-nox");
}

Test(report_command, exits_1_for_a_missed_target) {
    simulate_for_page("slow", DARTS "trials: 10\nrecord: [kill_round]\nattacker: {weapon: dart, rank: 2}\n"
                                    "targets: [{metric: mean_rounds, max: 1.5}]\n");
    Ran ran = KILLTIME("report", "results/slow.h5", "-o", "for/the team.html");
    assert_status(ran, 1);
    assert_contains(ran.err, "missed");
    assert_contains(read_file("for/the team.html"), "<div class=\"verdict missed\">");
}

Test(report_command, looks_at_an_unfinished_run) {
    write_file("long.yaml", RANKS "trials: 1000000000\n");
    assert_status(KILLTIME("run", "long.yaml", "--max-time", "0.000001s", "--threads", "1", "--no-charts"),
                  4);
    const char *page = report_without_charts("long");
    assert_contains(page, "No cell has finished yet.");
    assert_contains(page, "pending in 3 of 3 cells");
}

Test(report_command, warns_of_capped_cells) {
    /* Only rank 1 has any spread in its mean, but no share is known to 0.001% from so few trials. */
    simulate_for_page("capped", RANKS "precision: 0.001%\ntrials: 20000\n");
    assert_contains(report_without_charts("capped"), "<code>precision</code> was reached in 3 of 3 cells");
}

Test(report_command, lists_the_worst_of_many_targets) {
    const char *scenario = RANKS "engine: exact\ntargets:\n";
    for (int i = 0; i < 120; i++)
        scenario = test_printf("%s  - {metric: mean_rounds, max: %d}\n", scenario, 121 - i);
    simulate_for_page("many", scenario);
    const char *page = report_without_charts("many");
    assert_contains(page, "class=\"panel entries\">\n<li><span class=\"badge missed\">");
    assert_contains(page, "Of the 120 targets, the 50 that fared worst are listed.");
}

Test(report_command, refuses_bad_names_and_loses_nothing) {
    simulate_for_page("ranks", RANKS "trials: 10\n");
    static const char *const REFUSALS[][3] = {
        {"results/ranks.h5", "results/ranks.h5", "holds results"},
        {"results/ranks.h5", "results", "needs the name of a file"},
        {"results/ranks.h5", "new/", "needs the name of a file"},
        {"ranks.yaml", "page.html", "not a results file"},
        {"absent.h5", "page.html", "cannot read absent.h5"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        Ran ran = KILLTIME("report", REFUSALS[i][0], "-o", REFUSALS[i][1]);
        assert_status(ran, 2);
        assert_contains(ran.err, REFUSALS[i][2]);
    }
    cr_assert_not(file_exists("page.html"));
    cr_assert_eq(csv_rows(assert_ok(KILLTIME("export", "results/ranks.h5"))), 3);
    Ran ran = KILLTIME("report", "results/ranks.h5", "-o", "ranks.yaml/page.html");
    assert_status(ran, 3);
    assert_contains(ran.err, "cannot create the folder ranks.yaml");
}
