/* The report's own verdict and data, and `export`'s tables, from the tallies so far. */
#include "report/page.h"
#include "store/tables.h"
#include "workbench/wasm/bridge.h"
#include "workbench/wasm/session.h"

#include <string.h>

enum { DATA_BYTES = 20000000 };

static const char *table_name(Arena *arena, Table table) {
    const char *name = TABLE_CHOICES;
    for (Table i = 0; i < table; i++) name = strchr(name, '|') + 1;
    return arena_text(arena, name, strcspn(name, "|"));
}

static void reply_with_table_names(Arena *arena) {
    text_add(&bridge_reply, ",\"tables\":[");
    for (Table table = 0; table < TABLE_COUNT; table++)
        if (table_is_kept(&session.header, table))
            text_printf(&bridge_reply, "%s\"%s\"", table ? "," : "", table_name(arena, table));
    text_add_char(&bridge_reply, ']');
}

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
        reply_with_table_names(&page.arena);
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

static bool add_to_text(void *text, const Text *piece, Error *error) {
    (void)error;
    text_add_bytes(text, text_string(piece), piece->length);
    return true;
}

static size_t count_pending(void) {
    size_t count = 0;
    for (size_t i = 0; i < session.block_count; i++) count += session.blocks[i]->pending;
    return count;
}

bool answers_table(void) {
    Error error;
    Arena arena = {0};
    Table table = 0;
    while (table < TABLE_COUNT && strcmp(table_name(&arena, table), bridge_request.data) != 0) table++;
    arena_free(&arena);
    if (session.block_count == 0 || table == TABLE_COUNT || !table_is_kept(&session.header, table)) {
        error_input(&error, "the scenario as it stands has no such table");
        return bridge_fail(&error);
    }
    Text csv = {0};
    Results *results = live_results_open(false);
    bool ok = table_export(results, table, TABLE_AS_CSV, add_to_text, &csv, &(uint64_t){0}, &error);
    results_close(results);
    text_printf(&bridge_reply, "{\"pending\":%zu,\"csv\":", count_pending());
    bridge_reply_string(text_string(&csv));
    text_add_char(&bridge_reply, '}');
    text_free(&csv);
    return ok || bridge_fail(&error);
}
