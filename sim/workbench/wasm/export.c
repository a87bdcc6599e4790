/* `export`'s tables, from the cells that are finished so far. */
#include "workbench/wasm/export.h"

#include "store/tables.h"
#include "workbench/wasm/bridge.h"
#include "workbench/wasm/live_results.h"

#include <string.h>

static const char *table_name(Arena *arena, Table table) {
    const char *name = TABLE_CHOICES;
    for (Table i = 0; i < table; i++) name = strchr(name, '|') + 1;
    return arena_text(arena, name, strcspn(name, "|"));
}

void export_reply_with_names(const ResultsHeader *header, Arena *arena) {
    text_add(&bridge_reply, ",\"tables\":[");
    for (Table table = 0; table < TABLE_COUNT; table++)
        if (table_is_kept(header, table))
            text_printf(&bridge_reply, "%s\"%s\"", table ? "," : "", table_name(arena, table));
    text_add_char(&bridge_reply, ']');
}

static bool add_to_reply(void *context, const Text *piece, Error *error) {
    (void)context;
    (void)error;
    text_add_bytes(&bridge_reply, text_string(piece), piece->length);
    return true;
}

bool answers_table(void) {
    Error error;
    Arena arena = {0};
    Table table = 0;
    while (table < TABLE_COUNT && strcmp(table_name(&arena, table), bridge_request.data) != 0) table++;
    arena_free(&arena);
    const ResultsHeader *header = live_results_header();
    if (!header || table == TABLE_COUNT || !table_is_kept(header, table)) {
        error_input(&error, "the scenario as it stands has no such table");
        return bridge_fail(&error);
    }
    Results *results = live_results_open(false);
    bool ok = table_export(results, table, TABLE_AS_CSV, add_to_reply, NULL, &(uint64_t){0}, &error);
    results_close(results);
    return ok || bridge_fail(&error);
}
