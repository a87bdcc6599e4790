/* The files of `builds` and `weights`, and what `export`, `plot` and `report` make of them. */
#include "base/files.h"
#include "builds/game.h"

#include <string.h>

TestSuite(study_files, .timeout = 300);

/* Written by the first release that had this format, from tests/builds/stored/sample.yaml with the exact
 * engine. They are never made again. */
static const char *stored(const char *command) {
    return repository_path(test_printf("tests/builds/stored/version-1.%s.h5", command));
}

static const char *exported(const char *command, const char *table) {
    return assert_ok(KILLTIME("export", stored(command), "--table", table));
}

/* Over the two levels flint and steel add 15% or 45% to 20%, and keen and calm add 16%. */
Test(study_files, builds_of_version_1_open_whole) {
    const char *csv = assert_ok(KILLTIME("export", stored("builds")));
    cr_assert_eq(csv_rows(csv), 1 + 4 + 6 + 1);
    cr_assert_str_eq(csv_field(csv, 0, "build"), "flint 1, steel 1");
    cr_assert_float_eq(csv_number(csv, 0, "kill_probability"), 0.5, 1e-6);
    cr_assert_float_eq(csv_number(exported("builds", "pairs"), 0, "extra"), 0.3, 1e-6);
    cr_assert_float_eq(csv_number(exported("builds", "cells"), 0, "gain"), 0.36 - 0.35, 1e-6);
    cr_assert_eq(csv_rows(exported("builds", "ranks")), 6);
    cr_assert_eq(csv_rows(exported("builds", "feats")), 4);
    assert_contains(exported("builds", "findings"), "The best build changes at attacker.level 1");
    assert_ok(KILLTIME("report", stored("builds"), "-o", "page.html"));
    const char *page = read_file("page.html");
    assert_contains(page, "flint 1, steel 1: 50.0%");
    assert_contains(page, "<td class=\"words\">attacker.level 1</td><td class=\"words\">keen 1, calm 1</td>");
    assert_contains(page, "alt=\"Where the best build changes\" src=\"data:image/png;base64,iVBOR");
}

/* One hit kills, so the mean is 1 / aim. */
Test(study_files, weights_of_version_1_open_whole) {
    const char *csv = exported("weights", "weights");
    size_t row = 0;
    while (strcmp(csv_field(csv, row, "path"), "attacker.aim") != 0) row++;
    cr_assert_float_eq(csv_number(csv, row, "change"), 1 / 0.25 - 1 / 0.2, 1e-6);
    assert_contains(assert_ok(KILLTIME("plot", stored("weights"), "--format", "svg", "-o", "out")),
                    "out/weights.svg");
    assert_contains(read_file("out/weights.svg"), "attacker.aim +5%");
    assert_ok(KILLTIME("export", stored("weights"), "-o", "w.xlsx"));
    assert_contains(
        assert_ok(
            RUN("python3", "-c", "import zipfile; print(zipfile.ZipFile('w.xlsx').read('xl/workbook.xml'))")),
        "<sheet name=\"findings\"");
}

Test(study_files, what_does_not_fit_the_file_is_refused) {
    Ran ran = KILLTIME("export", stored("weights"), "--table", "ledger");
    assert_status(ran, 2);
    assert_contains(ran.err, "it has weights, findings");
    assert_contains(KILLTIME("plot", stored("builds"), "--metric", "mean_rounds").err,
                    "only -o and --format");
    assert_contains(KILLTIME("diff", stored("builds"), stored("builds")).err, "and not a run");
    assert_contains(KILLTIME("merge", stored("builds"), "-o", "m.h5").err, "no shards");
    assert_ok(RUN("sh", "-c", "sed s/flint/flank/ \"$0\" >damaged.h5", stored("builds")));
    ran = KILLTIME("export", "damaged.h5");
    assert_status(ran, 2);
    assert_contains(ran.err, "damaged");
}

Test(study_files, the_file_gives_what_the_command_printed_and_drew) {
    write_file("s.yaml", GAME
               "title: <b>`date`</b>\ntrials: 500\n"
               "builds: {choose: {attacker.feats: all, points: {a/<i>: {attacker.level: 2}}}, points: 2}\n");
    const char *json = assert_ok(KILLTIME("builds", "s.yaml", "--format", "json"));
    cr_assert_str_eq(assert_ok(KILLTIME("export", "results/s.builds.h5", "--format", "json")), json);
    const char *page = read_file("plots/s.builds/report.html");
    cr_assert(!strstr(page, "<b>") && !strstr(page, "<i>") && strstr(page, "a/&lt;i&gt;"));
    assert_ok(RUN("mv", "plots", "first"));
    assert_ok(KILLTIME("plot", "results/s.builds.h5"));
    assert_ok(KILLTIME("report", "results/s.builds.h5"));
    assert_ok(RUN("diff", "-r", "first", "plots"));
}

Test(study_files, nothing_from_other_inputs_is_replaced) {
    write_file("s.yaml", GAME ASK("points: 1") "trials: 100\n");
    assert_ok(KILLTIME("run", "s.yaml", "-o", "r.h5", "--no-charts"));
    assert_status(BUILDS("-o", "r.h5"), 2);
    assert_status(KILLTIME("export", "r.h5", "--table", "ranks"), 2);
    assert_ok(KILLTIME("export", "r.h5"));
    assert_ok(BUILDS("-o", "b.h5"));
    cr_assert_null(strstr(BUILDS("-o", "b.h5").err, "is kept as"));
    assert_contains(BUILDS("-o", "b.h5", "--set", "builds.points=2").err, "is kept as b.2");
}

Test(study_files, a_file_that_is_cut_short_is_called_damaged_and_can_be_made_again) {
    write_file("s.yaml", GAME ASK("points: 1") "trials: 100\n");
    assert_ok(RUN("sh", "-c", "head -c 9000 \"$0\" >cut.h5", stored("weights")));
    assert_contains(KILLTIME("export", "cut.h5", "--table", "findings").err, "cut.h5 is damaged");
    assert_contains(KILLTIME("merge", stored("weights"), "cut.h5", "-o", "m.h5").err, "cut.h5 is damaged");
    assert_contains(KILLTIME("export", "absent.h5", "--table", "feats").err, "No such file");
    Ran ran = BUILDS("-o", "cut.h5");
    assert_ok(ran);
    assert_contains(ran.err, "cannot be read, and is kept as cut.2");
    assert_ok(KILLTIME("export", "cut.h5", "--table", "feats"));
}

Test(study_files, a_shard_speaks_only_of_its_own_numbers) {
    write_file("s.yaml", GAME "trials: 100\n");
    assert_ok(KILLTIME("weights", "s.yaml", "--shard", "90/100", "-o", "empty.h5"));
    assert_contains(KILLTIME("plot", "empty.h5").err, "no step of this shard changes");
    assert_ok(KILLTIME("report", "empty.h5", "-o", "page.html"));
    assert_contains(read_file("page.html"), "No step of this shard changes");
    assert_ok(KILLTIME("weights", "s.yaml", "--shard", "1/2", "-o", "half.h5"));
    assert_ok(KILLTIME("report", "half.h5", "-o", "page.html"));
    assert_contains(read_file("page.html"), "The step of this shard that does most");
}

Test(study_files, a_chart_breaks_a_name_only_between_words) {
    write_file("s.yaml", GAME "trials: 100\nbuilds: {choose: {kit: {"
                              "'the plate that the smith sells at 1,250 gold': {attacker.level: 2}}}}\n");
    assert_ok(BUILDS("-o", "b.h5"));
    assert_ok(KILLTIME("plot", "b.h5", "--format", "svg", "-o", "out"));
    assert_contains(read_file("out/builds.svg"), "1,250 gold");
}
