#include "plot/support_charts.h"

#include "base/files.h"

#include <stdlib.h>

TestSuite(plot_command, .timeout = 300);

static void write_ranks(void) {
    ResultsHeader header = HEADER(range_axis("rank", 0, 3));
    header.record = 0;
    write_results("ranks.h5", &header, fill_rising);
}

Test(plot_command, draws_png_into_a_folder_named_after_the_results_and_lists_the_files) {
    write_ranks();
    cr_assert_str_eq(assert_ok(KILLTIME("plot", "ranks.h5")),
                     "plots/ranks/kill_time.png\nplots/ranks/damage_by_layer.png\n");
    assert_contains(read_file("plots/ranks/kill_time.png"), "PNG");
}

Test(plot_command, takes_a_format_and_a_folder_of_any_name) {
    write_ranks();
    assert_ok(KILLTIME("plot", "ranks.h5", "--format", "svg", "-o", "it's `here`/"));
    assert_contains(read_file("it's `here`/kill_time.svg"), "<title>Kill time by rank</title>");
    assert_ok(KILLTIME("plot", "ranks.h5", "--format", "pdf", "-o", "print"));
    assert_contains(read_file("print/kill_time.pdf"), "%PDF");
    cr_assert_not(file_exists("plots"));
}

Test(plot_command, bad_input_exits_2) {
    write_ranks();
    write_file("notes.txt", "not results");
    assert_status(KILLTIME("plot", "missing.h5"), EXIT_BAD_INPUT);
    assert_status(KILLTIME("plot", "notes.txt"), EXIT_BAD_INPUT);
    assert_status(KILLTIME("plot", "ranks.h5", "--format", "gif"), EXIT_BAD_INPUT);
    assert_status(KILLTIME("plot", "ranks.h5", "-o", ""), EXIT_BAD_INPUT);
}

Test(plot_command, without_gnuplot_a_run_keeps_its_results_and_exits_3) {
    const char *path = test_printf("%s", getenv("PATH"));
    setenv("PATH", "no-programs", 1);
    Ran ran = KILLTIME("run", repository_path("configs/sniper.yaml"), "--trials", "100");
    assert_status(ran, EXIT_FAILED);
    assert_contains(ran.err, "apt install gnuplot-nox");
    assert_status(KILLTIME("plot", "results/sniper.h5"), EXIT_FAILED);
    setenv("PATH", path, 1);
    assert_ok(KILLTIME("plot", "results/sniper.h5", "--format", "svg"));
}
