#include "model/ruleset/gains.h"

#include "base/names.h"
#include "model/ruleset/own_names.h"
#include "model/ruleset/source.h"

#include <string.h>

static bool read_editions(Gains *gains) {
    if (gains->today) return true;
    const Node *family = node_get(gains->ruleset, "family");
    if (!family || !ruleset_has_grown(gains->arena, family->text)) return false;
    gains->first = ruleset_read_edition(gains->arena, "release-1", family->text);
    gains->today = ruleset_read_edition(gains->arena, "rulesets", family->text);
    return true;
}

static bool holds_text(const Node *node, const char *text) {
    for (size_t i = 0; i < node->count; i++)
        if (holds_text(node->items[i], text)) return true;
    return node->kind == NODE_SCALAR && strcmp(node->text, text) == 0;
}

bool gains_include_value(Gains *gains, const char *name) {
    if (!ruleset_declares(gains->ruleset, name) || !read_editions(gains)) return false;
    bool is_own = ruleset_declares(gains->ruleset, arena_printf(gains->arena, "%s%s", MADE_WAY, name));
    return !is_own && ruleset_declares(gains->today, name) && !ruleset_declares(gains->first, name);
}

/* A stored ruleset no longer shows where each formula came from, so the built-in's are known by their text.
 */
bool gains_yield_to_name(Gains *gains, const char *name, const Node *formula) {
    return !place_is_built_in(formula->place) && gains_include_value(gains, name) &&
           (name_equal(formula->text, name) || !holds_text(gains->today, formula->text));
}

static bool has_outcome(const Node *ruleset, const char *name) {
    return node_get(node_get(node_get(ruleset, "attack"), "outcomes"), name);
}

bool gains_include_outcome(Gains *gains, const char *name) {
    if (!read_editions(gains) ||
        has_outcome(gains->ruleset, arena_printf(gains->arena, "%s%s", MADE_WAY, name)))
        return false;
    if (strncmp(name, MADE_WAY, strlen(MADE_WAY)) == 0) name += strlen(MADE_WAY);
    return has_outcome(gains->today, name) && !has_outcome(gains->first, name);
}
