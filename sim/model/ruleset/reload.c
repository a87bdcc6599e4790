/* The two ways to write a reload in seconds.
 *
 * Release 1 had only `reload_rounds`, and its rulesets rounded each reload to whole rounds with the formula
 * below, which drifts. A ruleset that has either spelling gets both. So a stored copy is mended, and its
 * input hash, which reads only the older one, stays as it was. */
#include "model/ruleset/builder.h"
#include "model/tree.h"

#include <string.h>

static const char IN_WHOLE_ROUNDS[] =
    "if(weapon.reload > 0 and shots > 0, ceil(max(weapon.reload / round_seconds, 1 / shots)) - 1, 0)";
static const char IN_TIME[] = "weapon.reload / round_seconds";

static const char *past_spaces(const char *text) { return text + strspn(text, " \t\n"); }

static bool reads(const Node *node, const char *formula) {
    if (!node || node->kind != NODE_SCALAR) return false;
    const char *text = past_spaces(node->text);
    while (*text && *text == *formula) {
        text = past_spaces(text + 1);
        formula = past_spaces(formula + 1);
    }
    return !*text && !*formula;
}

bool declare_reload(Builder *builder, Node *attack) {
    const Node *rounds = node_get(attack, "reload_rounds"), *time = node_get(attack, "reload_time");
    bool is_usual_time = reads(time, IN_TIME), is_usual_rounds = reads(rounds, IN_WHOLE_ROUNDS);
    Arena *arena = builder->arena;
    if (is_usual_rounds && !time)
        tree_put(arena, attack, "reload_time", node_scalar(arena, IN_TIME, rounds->place));
    else if (is_usual_time && !rounds && reads(node_get(attack, "shots"), "shots"))
        tree_put(arena, attack, "reload_rounds", node_scalar(arena, IN_WHOLE_ROUNDS, time->place));
    else if (is_usual_time && rounds && !is_usual_rounds) /* an extending ruleset has a reload of its own */
        tree_put(arena, attack, "reload_time", node_scalar(arena, "0", rounds->place));
    if (is_usual_time && rounds && rounds->kind == NODE_EMPTY) /* or it removes release 1's */
        tree_put(arena, attack, "reload_rounds", node_scalar(arena, "0", rounds->place));
    return !time || reads(time, "0") || (is_usual_time && node_get(attack, "reload_rounds"));
}
