#include "report/study_page.h"

#include "base/embedded.h"
#include "base/files.h"
#include "plot/study_figures.h"
#include "report/markup.h"
#include "report/study_grids.h"

#include <inttypes.h>
#include <string.h>

enum { GRID_BYTES = 1500000, INPUT_BYTES = 400000 };

static const char *const STYLES[] = {"sim/report/page.css", "sim/report/media.css", "sim/report/study.css"};

typedef struct {
    const Study *study;
    StudyGrid grids[MOST_STUDY_GRIDS];
    size_t grid_count;
    Arena arena;
    Text out;
} StudyPage;

/* Users' text between two pieces of markup. */
static void add(StudyPage *page, const char *before, const char *text, const char *after) {
    text_add(&page->out, before);
    markup_add_text(&page->out, text, SENTENCE_BYTES);
    text_add(&page->out, after);
}

static void add_top(StudyPage *page) {
    const Study *study = page->study;
    const char *subject = study_is_of_builds(study) ? "Best builds" : "What each number is worth";
    const char *title = *study->title ? study->title : subject;
    add(page,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>",
        title, "</title>\n<style>\n");
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) text_add(&page->out, embedded_text(STYLES[i]));
    add(page, "</style>\n</head>\n<body>\n<header><p class=\"brand\">Killtime report</p><h1>", title,
        "</h1>");
    text_printf(&page->out, "<p class=\"note\">%s", subject);
    if (study->cells > 1) text_printf(&page->out, " · %s cells", number_grouped(study->cells).text);
    text_printf(&page->out,
                " · seed %" PRIu64
                "</p></header>\n<nav aria-label=\"Sections\"><a href=\"#verdict\">Verdict</a>"
                "<a href=\"#charts\">Charts</a>",
                study->seed);
    for (const StudyGrid *grid = page->grids; grid < page->grids + page->grid_count; grid++)
        text_printf(&page->out, "<a href=\"#table-%s\">%s</a>", grid->id, grid->title);
    text_add(&page->out, "<a href=\"#inputs\">Inputs</a></nav>\n<main>\n");
}

static const char *headline(StudyPage *page) {
    const Study *study = page->study;
    if (!study_is_of_builds(study) && study_count_moving(study) == 0)
        return arena_printf(&page->arena, "No %s changes this fight", study_step_words(study));
    const char *const *first = page->grids[0].fields + page->grids[0].columns;
    if (study_is_of_builds(study)) return arena_printf(&page->arena, "%s: %s", first[0], first[2]);
    return arena_printf(&page->arena, "The %s that does most: %s %s", study_step_words(study), first[0],
                        first[2]);
}

static void add_verdict(StudyPage *page) {
    const Study *study = page->study;
    const PlainTable *findings = study_table(study, "findings");
    const char **kinds = plain_table_texts(findings, "kind"), **texts = plain_table_texts(findings, "text");
    add(page, "<section id=\"verdict\"><h2>Verdict</h2>\n<div class=\"verdict\"><p class=\"headline\">",
        headline(page), "</p>");
    add(page, "<p>", study_summary(study), "</p></div>\n<ul id=\"findings\" class=\"panel entries\">\n");
    for (size_t row = 1; row < findings->row_count; row++) {
        bool is_warning = strcmp(kinds[row], REMARK_NAMES[REMARK_WARNING]) == 0;
        add(page, is_warning ? "<li class=\"close\"><span class=\"badge\">" : "<li><span class=\"badge\">",
            kinds[row], "</span>");
        add(page, "<p>", texts[row], "</p></li>\n");
    }
    if (study->shard_count > 1)
        text_printf(&page->out,
                    "<li class=\"close\"><span class=\"badge\">warning</span><p>This is shard %" PRIu64
                    " of %" PRIu64 ", which has only some of the numbers.</p></li>\n",
                    study->shard, study->shard_count);
    text_add(&page->out, "</ul></section>\n");
}

static void add_charts(StudyPage *page, const ChartSet *set, const char *failure) {
    text_add(&page->out, "<section id=\"charts\"><h2>Charts</h2>\n<div class=\"gallery\">\n");
    if (failure) add(page, "<p class=\"panel failure\">", failure, "</p>\n");
    if (!failure && set->count == 0)
        text_add(&page->out, "<p class=\"note\">There is no chart to show.</p>\n");
    for (size_t i = 0; !failure && i < set->count; i++) {
        add(page, "<figure><img alt=\"", set->charts[i].title, "\" src=\"data:image/png;base64,");
        markup_add_base64(&page->out, &set->charts[i].image);
        text_add(&page->out, "\"></figure>\n");
    }
    text_add(&page->out, "</div></section>\n");
}

static void add_row(StudyPage *page, const StudyGrid *grid, size_t row, bool is_marked) {
    text_add(&page->out, is_marked ? "<tr class=\"good\">" : "<tr>");
    for (size_t column = 0; column < grid->columns; column++) {
        const char *tag = row == 0 ? "th" : "td";
        text_printf(&page->out, "<%s%s>", tag, column < grid->text_columns ? " class=\"words\"" : "");
        markup_add_text(&page->out, grid->fields[row * grid->columns + column], SENTENCE_BYTES);
        text_printf(&page->out, "</%s>", tag);
    }
    text_add(&page->out, "</tr>\n");
}

static void add_grid(StudyPage *page, const StudyGrid *grid) {
    const double *good = plain_table_numbers(study_table(page->study, grid->id), "good");
    size_t start = page->out.length, shown = 0;
    text_printf(&page->out, "<section id=\"table-%s\"><h2>%s</h2>\n", grid->id, grid->title);
    add(page, "<p class=\"note\">", grid->about, ".");
    if (good) text_printf(&page->out, " Shaded builds are within %s of the best.", study_margin(page->study));
    text_add(&page->out, "</p>\n<div class=\"scroller\" tabindex=\"0\"><table class=\"study\"><thead>");
    add_row(page, grid, 0, false);
    text_add(&page->out, "</thead><tbody>\n");
    while (shown < grid->rows && page->out.length - start < GRID_BYTES) {
        add_row(page, grid, shown + 1, good && good[shown] != 0);
        shown++;
    }
    text_add(&page->out, "</tbody></table></div>\n");
    if (shown < grid->rows)
        text_printf(&page->out,
                    "<p class=\"note\">These are the first %s of %s rows. “killtime export” has all.</p>\n",
                    number_grouped(shown).text, number_grouped(grid->rows).text);
    text_add(&page->out, "</section>\n");
}

static void add_input(StudyPage *page, const char *heading, const char *text) {
    if (!*text) return;
    text_printf(&page->out, "<details class=\"text\"><summary>%s</summary><pre>\n", heading);
    bool is_whole = markup_add_text(&page->out, text, INPUT_BYTES);
    text_printf(&page->out, "</pre></details>\n%s",
                is_whole ? ""
                         : "<p class=\"note\">That text is cut short. The results file has all of it.</p>\n");
}

static void add_bottom(StudyPage *page) {
    const Study *study = page->study;
    text_add(&page->out, "<section id=\"inputs\"><h2>Inputs</h2>\n");
    add_input(page, "The scenario as run", study->scenario_text);
    add_input(page, "Choices that --set pinned", study->pins);
    add_input(page, "The ruleset", study->ruleset_text);
    add(page, "</section>\n</main>\n<footer class=\"note\">Run by Killtime ", study->program_version, "");
    add(page, " · inputs <code>", study->input_hash, "</code></footer>\n</body>\n</html>\n");
}

bool study_page_write(const Study *study, const ChartSet *charts, const char *charts_failure,
                      const char *path, Error *error) {
    StudyPage page = {.study = study};
    page.grid_count = study_grids(study, &page.arena, page.grids);
    add_top(&page);
    add_verdict(&page);
    add_charts(&page, charts, charts_failure);
    for (size_t i = 0; i < page.grid_count; i++) add_grid(&page, &page.grids[i]);
    add_bottom(&page);
    bool ok = file_write(path, page.out.data, page.out.length, error);
    text_free(&page.out);
    arena_free(&page.arena);
    return ok;
}
