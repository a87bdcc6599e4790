/* The foot of the page: the rulings and the inputs as run. */
#include "report/page.h"

enum { MOST_RULINGS_SHOWN = 100, INPUT_BYTES = 400000 };

static void add_ruling(const Ruling *ruling, Text *out) {
    text_add(out, "<li><p>");
    markup_add_text(out, ruling->text, SENTENCE_BYTES);
    text_add(out, "</p>");
    if (ruling->path) {
        text_add(out, "<p><code>");
        markup_add_text(out, ruling->path, NAME_BYTES);
        text_add(out, ":</code> <b>");
        markup_add_text(out, ruling->value, NAME_BYTES);
        text_add(out, "</b></p>");
    }
    text_add(out, "</li>\n");
}

static void add_rulings(Page *page, Text *out) {
    const Scenario *scenario = page->report->scenario;
    if (scenario->ruling_count == 0) return;
    text_add(
        out,
        "<h3>Rulings</h3>\n<p class=\"note\">A ruling is a reading of the game’s text where that is silent "
        "or can be read two ways. It is not the game’s own word.</p>\n"
        "<ul id=\"rulings\" class=\"panel entries rulings\">\n");
    for (size_t i = 0; i < scenario->ruling_count && i < MOST_RULINGS_SHOWN; i++)
        add_ruling(&scenario->rulings[i], out);
    text_add(out, "</ul>\n");
    if (scenario->ruling_count > MOST_RULINGS_SHOWN)
        page_leave_out(page, page_printf(page, "Of the %s rulings, the first %d are listed.",
                                         number_grouped(scenario->ruling_count).text, MOST_RULINGS_SHOWN));
}

/* `name` is also that of the results file's attribute. */
static void add_input(Page *page, const char *name, const char *heading, const char *text, bool is_open,
                      Text *out) {
    if (!*text) return;
    /* HTML drops a line end that comes straight after <pre>, so the text's own first one is safe after ours.
     */
    text_printf(out, "<details class=\"text%s><summary>%s</summary><pre id=\"%s\">\n",
                is_open ? " printed\" open" : "\"", heading, name);
    bool is_whole = markup_add_text(out, text, INPUT_BYTES);
    text_add(out, "</pre></details>\n");
    if (!is_whole)
        page_leave_out(page, page_printf(page,
                                         "The text of the %s is cut short. The results file has all of it, "
                                         "in the attribute “%s”.",
                                         name, name));
}

void page_add_inputs(Page *page, Text *out) {
    const ResultsHeader *header = page->header;
    add_input(page, "scenario", "The scenario as run", header->scenario_text, true, out);
    add_input(page, "ruleset", "The ruleset", header->ruleset_text, false, out);
    add_input(page, "tables", "The tables", header->tables_text, false, out);
    add_rulings(page, out);
}
