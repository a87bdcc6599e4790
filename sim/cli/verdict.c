#include "cli/verdict.h"

#include "cli/summary_figures.h"

#include <string.h>

enum { LINE_WIDTH = 100, MOST_CELLS_IN_SUMMARY = 40 };

void verdict_add_wrapped(Text *out, const char *lead, const char *text) {
    Text safe = {0};
    figures_add_text(&safe, text);
    size_t indent = strlen(lead), column = indent;
    text_add(out, lead);
    for (const char *word = text_string(&safe); *word; word += *word == ' ') {
        size_t length = strcspn(word, " "), width = 0;
        for (size_t i = 0; i < length; i++) width += (word[i] & 0xc0) != 0x80;
        if (column > indent && column + 1 + width > LINE_WIDTH) {
            text_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            text_add_char(out, ' ');
            column++;
        }
        text_add_bytes(out, word, length);
        column += width;
        word += length;
    }
    text_add_char(out, '\n');
    text_free(&safe);
}

void verdict_print_targets(const Targets *targets, const Judgement *judgements, FILE *out) {
    if (targets->count == 0) return;
    Text text = {0}, line = {0};
    text_add(&text, "\nTargets: ");
    targets_sum_up(targets, judgements, &text);
    text_add_char(&text, '\n');
    for (int outcome = OUTCOME_MISSED; outcome >= OUTCOME_MET; outcome--)
        for (size_t i = 0; i < targets->count; i++) {
            if (judgements[i].outcome != (Outcome)outcome) continue;
            text_clear(&line);
            text_printf(&line, "%s: %s. ", outcome_name(judgements[i].outcome),
                        targets->items[i].description);
            line.data[0] += 'A' - 'a';
            target_explain(targets, i, &judgements[i], &line);
            verdict_add_wrapped(&text, "  - ", line.data);
        }
    fputs(text.data, out);
    text_free(&text);
    text_free(&line);
}

void verdict_print_findings(const Findings *findings, const ResultsHeader *header, bool has_report,
                            FILE *out) {
    /* A small sweep's summary has just shown each cell that does not end, and why. */
    bool skips_endless = header->sweep.cell_count <= MOST_CELLS_IN_SUMMARY;
    Text text = {0};
    size_t count = 0;
    for (const Finding *finding = findings->items; finding < findings->items + findings->count; finding++) {
        if (skips_endless && finding->kind == FINDING_ENDLESS) continue;
        if (count++ < MAIN_FINDINGS) verdict_add_wrapped(&text, "  - ", finding->sentence);
    }
    if (count > MAIN_FINDINGS)
        text_printf(&text, "  %s lists %zu more.\n", has_report ? "The report" : "`killtime report`",
                    count - MAIN_FINDINGS);
    if (count > 0 && findings->note) verdict_add_wrapped(&text, "  ", findings->note);
    if (count > 0) fprintf(out, "\nFindings\n%s", text.data);
    text_free(&text);
}
