/* Users' text is drawn as typed, and a missing or broken gnuplot is reported. */
#include "plot/support_charts.h"

#include "base/files.h"
#include "plot/lettering.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(chart_text, .timeout = 300);

static const char *const AWKWARD[] = {
    "'Élan' \"50%\" `touch ran` a_b^c",
    "{/Bold x} @y \\n \\101 \\U+221E $0 # ;",
    "<b>&amp;</b> ]]> &#x41; %s %n",
};

static ResultsHeader awkward_header(const char *title) {
    ResultsHeader header = HEADER(NAMED_AXIS("100%_`touch ran`", AWKWARD[0], AWKWARD[1], AWKWARD[2]));
    header.title = title;
    return header;
}

static void assert_well_formed(const ChartSet *set) {
    Error error = {0};
    cr_assert(charts_save(set, CHART_SVG, "out", &error), "%s", error.message);
    assert_ok(RUN("/usr/bin/python3", "-c",
                  "import glob, xml.dom.minidom as m; assert [m.parse(f) for f in glob.glob('out/*')]"));
}

Test(chart_text, quotes_backquotes_percent_underscores_and_accents_are_drawn_as_typed) {
    const char *title = test_printf("%s %s", AWKWARD[0], AWKWARD[2]);
    ResultsHeader header = awkward_header(title);
    const ChartSet *set = draw(&header, fill_rising);
    for (size_t i = 0; i < set->count; i++) word(&set->charts[i], title);
    for (size_t i = 0; i < COUNT_OF(AWKWARD); i++) word(chart_named(set, "kill_time"), AWKWARD[i]);
    cr_assert(word(chart_named(set, "kill_time"), "Kill time by 100%_`touch ran`")->is_bold);
    assert_well_formed(set);
    cr_assert_not(file_exists("ran"));
}

Test(chart_text, png_and_pdf_take_such_text_too) {
    ResultsHeader header = awkward_header(AWKWARD[0]);
    header.record = 0;
    const ChartSet *set = draw_with(&header, fill_rising, &(ChartOptions){CHART_PNG});
    cr_assert_arr_eq(set->charts[0].image.data, "\x89PNG", 4);
    set = draw_with(&header, fill_rising, &(ChartOptions){CHART_PDF});
    cr_assert_arr_eq(set->charts[0].image.data, "%PDF", 4);
    cr_assert_not(file_exists("ran"));
}

Test(chart_text, a_character_that_no_font_has_is_left_out_of_png_and_kept_in_svg) {
    ResultsHeader header = HEADER({0});
    header.record = 0;
    header.title = "Ωж";
    cr_assert_str_eq(draw_with(&header, fill_rising, &(ChartOptions){CHART_PNG})->charts[0].left_out, "");
    header.title = "a \U000DEAD0 b"; /* not assigned */
    assert_contains(draw_with(&header, fill_rising, &(ChartOptions){CHART_PNG})->charts[0].left_out,
                    "no installed font");
    word(&draw(&header, fill_rising)->charts[0], header.title);
}

Test(chart_text, control_characters_and_broken_utf8_cannot_break_an_image) {
    ResultsHeader header =
        awkward_header("a\nb\x01\x1b c\xff d\xc0\xaf e\xed\xa0\x80 f\xef\xbf\xbf 剣\xe2\x82");
    header.record = 0;
    const ChartSet *set = draw(&header, fill_rising);
    word(&set->charts[0], "a b   c\uFFFD d\uFFFD e\uFFFD f\uFFFD 剣\uFFFD");
    assert_well_formed(set);
}

Test(chart_text, text_is_cut_and_wrapped_between_characters) {
    Font font = {10};
    const char *text = "ééééééééééééééééééééZ";
    for (int width = 30; width < 140; width += 7) {
        const char *cut = lettering_fit(test_arena(), text, font, width), *rest = text;
        cr_assert_leq(lettering_width(cut, font), width);
        cr_assert(strstr(cut, "é…") && strchr(cut, 'Z'), "%s", cut);
        cr_assert_str_eq(lettering_clean(test_arena(), cut), cut);
        const char *line = lettering_next_line(test_arena(), &rest, font, width);
        cr_assert_str_eq(lettering_clean(test_arena(), line), line);
        cr_assert_str_eq(test_printf("%s%s", line, rest), text);
    }
}

/* Draws with `script` as the only gnuplot on the PATH, or with none. */
static const char *failure_with(const char *script) {
    ResultsHeader header = HEADER(range_axis("x", 0, 100), range_axis("y", 0, 100));
    header.record = 0;
    write_results("made.h5", &header, fill_rising);
    if (script) write_file("bin/gnuplot", test_printf("#!/bin/sh\n%s\n", script));
    chmod("bin/gnuplot", 0700);
    setenv("PATH", "bin", 1);
    Error error = {0};
    ChartSet set;
    Results *results = results_open("made.h5", &error);
    cr_assert_not(charts_draw(results, &(ChartOptions){CHART_SVG}, &set, &error));
    results_close(results);
    cr_assert_eq(error.status, EXIT_FAILED);
    cr_assert_eq(set.count, 0);
    return test_printf("%s", error.message);
}

Test(chart_text, without_gnuplot_the_error_says_how_to_install_it) {
    assert_contains(failure_with(NULL), "sudo apt install gnuplot-nox");
}

Test(chart_text, a_gnuplot_that_fails_or_stops_short_is_reported) {
    assert_contains(failure_with("echo 'line 2: unknown terminal' >&2; exit 1"),
                    "status 1: line 2: unknown terminal");
    assert_contains(failure_with("echo '<svg>'"), "no whole image");
    assert_contains(failure_with("kill -9 $$"), "signal 9");
}

Test(chart_text, saving_removes_outdated_charts_and_nothing_else) {
    const char *const kept[] = {"out/notes.svg", "out/ranking.png", "out/hit_damage.svg"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) write_file(kept[i], "old");
    write_file("out/ranking.svg", "old");
    write_file("out/target_p50_rounds.svg", "old");
    ResultsHeader header = HEADER({0});
    const ChartSet *set = draw(&header, fill_rising);
    Error error = {0};
    cr_assert(charts_save(set, CHART_SVG, "out/", &error));
    for (size_t i = 0; i < COUNT_OF(kept); i++) cr_assert(file_exists(kept[i]));
    cr_assert_not(file_exists("out/ranking.svg") || file_exists("out/target_p50_rounds.svg"));
    assert_contains(read_file("out/hit_damage.svg"), "</svg>");
    cr_assert_not(charts_save(set, CHART_SVG, "out/notes.svg", &error));
    assert_contains(error.message, "out/notes.svg: Not a directory");
}
