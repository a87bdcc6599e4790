/* The report's own verdict and data, from the tallies so far. */
#include "report/page.h"
#include "workbench/wasm/bridge.h"
#include "workbench/wasm/export.h"
#include "workbench/wasm/live_results.h"
#include "workbench/wasm/session.h"

enum { DATA_BYTES = 20000000 };

bool answers_show(void) {
    Error error;
    Findings findings = {0};
    Text verdict = {0}, data = {0};
    Report report = {.results = live_results_open(true),
                     .scenario = session.scenario,
                     .targets = &session.targets,
                     .findings = &findings};
    Page page = {.report = &report, .header = &session.header};
    Judgement *judgements = arena_alloc(&page.arena, session.targets.count + 1, sizeof *judgements);
    report.judgements = judgements;
    bool ok = overview_make(report.results, &page.arena, &page.overview, &error);
    /* A verdict on some of the cells would change under the reader's eyes. */
    bool has_verdict = ok && page.overview.statuses[STATUS_PENDING] == 0;
    if (has_verdict)
        ok = targets_judge(&session.targets, report.results, judgements, &error) &&
             findings_make(report.results, &findings, &error);
    if (ok && has_verdict) page_add_verdict(&page, &verdict);
    ok = ok && page_add_data(&page, DATA_BYTES, &data, &error);
    if (ok && page.left_out.length)
        text_printf(&verdict, "<ul id=\"left-out\" class=\"panel\">%s</ul>", page.left_out.data);
    if (ok) {
        text_printf(&bridge_reply, "{\"packed\":%s,\"verdict\":", data.data);
        bridge_reply_string(text_string(&verdict));
        export_reply_with_names(&session.header, &page.arena);
        text_add_char(&bridge_reply, '}');
    }
    text_free(&verdict);
    text_free(&data);
    text_free(&page.left_out);
    arena_free(&page.arena);
    findings_free(&findings);
    results_close(report.results);
    return ok || bridge_fail(&error);
}

bool answers_pending(void) {
    size_t count = 0;
    for (size_t i = 0; i < session.block_count; i++) count += session.blocks[i]->pending;
    text_printf(&bridge_reply, "%zu", count);
    return true;
}
