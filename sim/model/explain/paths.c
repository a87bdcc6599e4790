/* The list of a ruleset's stats and paths. */
#include "base/names.h"
#include "model/explain/explain.h"
#include "model/model.h"

#include <string.h>

enum { STAT_WIDTH = 18, PATH_WIDTH = 44, DEFAULT_WIDTH = 14 };

const char *explain_ruleset_title(const Scenario *scenario) { return scenario->model->ruleset.title; }

static void write_default(const Slots *slots, const Slot *slot, Text *out) {
    while (!slot->node && slot->fallback != NO_SLOT) slot = &slots->items[slot->fallback];
    size_t start = out->length;
    text_add(out, slot->node ? slot->node->text : "(no default)");
    for (size_t i = start; i < out->length; i++)
        if (out->data[i] == '\n') out->data[i] = ' ';
}

static void write_line(const Slots *slots, const Slot *slot, const char *name, int width, bool shows_domain,
                       Text *out) {
    text_printf(out, "  %-*s ", width, name);
    size_t start = out->length;
    write_default(slots, slot, out);
    Domain domain = slot->domain;
    const Formula *formula = slot->setting.formula;
    if ((domain.kind == KIND_ANY || domain.kind == KIND_DICE) && formula && !formula->root &&
        formula->constant.type == VALUE_NUMBER)
        domain.kind = KIND_NUMBER; /* whether dice would do depends on where it is used */
    if (shows_domain) {
        size_t used = out->length - start;
        text_printf(out, "%*s  ", used < DEFAULT_WIDTH ? (int)(DEFAULT_WIDTH - used) : 0, "");
        domain_write(&domain, out);
    }
    if (slot->about) text_printf(out, ". %s", slot->about);
    if (slot->ruling) text_printf(out, ". A ruling: %s", slot->ruling);
    text_add_char(out, '\n');
}

/* A table's fields say what they hold once, not at every entry. */
static bool is_entry_field(const Ruleset *ruleset, int32_t slot) {
    for (size_t i = 0; i < ruleset->table_count; i++) {
        const Table *table = &ruleset->tables[i];
        if (slot >= table->first_slot &&
            slot < table->first_slot + (int32_t)(table->entries.count * table->fields.count))
            return true;
    }
    return false;
}

static size_t write_section(const ScenarioModel *model, bool of_stats, const char *filter, Text *out) {
    static const char *const HEADINGS[] = {
        "Paths, for `sweep` and --set; under a scenario's `rules`, leave out `rules.`:\n",
        "Stats, for `attacker`, `defender` and `roster`; as a path, attacker.NAME:\n"};
    const Slots *slots = &model->slots;
    size_t count = 0;
    for (int32_t i = 0; i < model->first_var; i++) {
        const Slot *slot = &slots->items[i];
        bool is_stat = i >= slots->first_stat && i < slots->first_stat + (int32_t)slots->stats.count;
        const char *name = is_stat ? slots->stats.names[i - slots->first_stat] : slot->path;
        if (is_stat != of_stats || !strstr(name, filter)) continue;
        if (count++ == 0) text_printf(out, "%s%s", out->length ? "\n" : "", HEADINGS[of_stats]);
        bool is_formula = !is_stat && slot->setting.formula && slot->setting.formula->root && !slot->about;
        write_line(slots, slot, name, is_stat ? STAT_WIDTH : PATH_WIDTH,
                   !is_formula && !is_entry_field(&model->ruleset, i), out);
    }
    return count;
}

size_t explain_paths(const Scenario *scenario, const char *filter, Text *out) {
    Arena arena = {0};
    filter = name_canonical(&arena, filter ? filter : "");
    size_t count = write_section(scenario->model, true, filter, out);
    count += write_section(scenario->model, false, filter, out);
    arena_free(&arena);
    return count;
}
