/* A ruleset's own name that was more likely meant as the built-in's, since nothing reads it. */
#include "model/ruleset/own_names.h"

#include "base/names.h"
#include "model/tree.h"
#include "model/warn/warn.h"

#include <string.h>

static bool is_mentioned(const ScenarioModel *model, const char *name) {
    for (size_t i = 0; i < model->slots.count; i++)
        if (tree_mentions(model->slots.items[i].node, name)) return true;
    for (size_t i = 0; i < model->root->count; i++)
        if (!name_equal(model->root->keys[i]->text, "ruleset") && tree_mentions(model->root->items[i], name))
            return true;
    return false;
}

/* Not an entry's field, nor a combatant's stat. */
static bool is_declaration(const char *path, const char *name) {
    static const char *const HOMES[] = {"rules.", "rules.stats.", "rules.derived."};
    size_t length = (size_t)(name - path);
    for (size_t i = 0; i < COUNT_OF(HOMES); i++)
        if (length == strlen(HOMES[i]) && strncmp(path, HOMES[i], length) == 0) return true;
    return strstr(path, ".fields.");
}

void warn_of_unread_own_names(const Scenario *scenario, Text *out) {
    const ScenarioModel *model = scenario->model;
    const Node *family = node_get(node_get(model->root, "ruleset"), "family");
    Text path = {0};
    for (size_t i = 0; family && i < model->slots.count; i++) {
        const char *built_in = model->slots.items[i].path, *renamed = strstr(built_in, MADE_WAY);
        if (!renamed || !is_declaration(built_in, renamed)) continue;
        const char *name = renamed + strlen(MADE_WAY);
        text_clear(&path);
        text_printf(&path, "%.*s%s", (int)(renamed - built_in), built_in, name);
        int32_t own = slots_find(&model->slots, text_string(&path));
        if (own == NO_SLOT || is_mentioned(model, name)) continue;
        warn_at(out, model->slots.items[own].place,
                "this `%s` is the ruleset's own, and no formula reads it; to mean the one that `%s` has, add "
                "`family: %s` beside `extends`",
                name, family->text, family->text);
    }
    text_free(&path);
}
