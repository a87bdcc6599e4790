/* Every scenario in configs/ runs, and gives legible charts. */
#include "plot/support_charts.h"

#include <glob.h>
#include <string.h>

TestSuite(examples, .timeout = 300);

static void run_example(const char *path) {
    cr_assert_eq(read_file(path)[0], '#', "%s does not open by saying what it asks", path);
    Ran ran = KILLTIME("run", path, "--trials", "300", "--no-charts", "--quiet", "-o", "example.h5");
    bool may_miss = strstr(read_file(path), "\ntargets:");
    cr_assert(ran.status == EXIT_DONE || (may_miss && ran.status == EXIT_MISSED), "%s exits %d:\n%s", path,
              ran.status, ran.err);

    Error error = {0};
    ChartSet set = {0};
    Results *results = results_open("example.h5", &error);
    cr_assert(results && charts_draw(results, &(ChartOptions){CHART_SVG}, &set, &error), "%s: %s", path,
              error.message);
    const char *title = results_header(results)->title;
    cr_assert(*title, "%s has no title", path);
    cr_assert_geq(set.count, 4, "%s has only %s", path, chart_names(&set));
    word(&set.charts[0], title);
    cr_assert_null(strstr(chart_text(&set.charts[0]), "pending"));
    assert_tidy(&set);
    charts_free(&set);
    results_close(results);
}

Test(examples, each_runs_and_draws) {
    glob_t found;
    cr_assert_eq(glob(repository_path("configs/*.yaml"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) run_example(found.gl_pathv[i]);
    globfree(&found);
}
