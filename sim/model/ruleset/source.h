/* Finds a ruleset, and folds those that it extends into one tree. */
#pragma once

#include "config/node.h"

typedef struct {
    const char *name; /* a built-in's name, or its file's without folder and ending */
    const char *text; /* a ruleset file that stands alone */
    Node *tree;
    bool is_built_in;
} RulesetSource;

/* `named` is a built-in's name, a path, or the ruleset itself. `text`, unless NULL, stands in for it. */
bool ruleset_source_load(Arena *arena, Node *named, const char *text, RulesetSource *source, Error *error);

/* Lays a scenario's own `stats`, `derived`, `abilities` and the like on its ruleset's tree, but not its text.
 */
void ruleset_source_add_sections(Arena *arena, RulesetSource *source, const Node *scenario);

/* fight_merge.c. `is_path` where it was written under `rules`. */
bool fight_has_section(const char *key);
bool fight_has_any_section(const Node *ruleset);
const char *fight_word_taken(const Node *ruleset); /* one that its sections need and a value has, or NULL */
void fight_merge_section(Arena *arena, Node *base, Node *key, Node *value, bool is_path);

bool place_is_built_in(Place place); /* so the user did not write what stands there */

const char *const *ruleset_built_in_names(Arena *arena, size_t *count);
const char *ruleset_built_in_named(Arena *arena, const Node *named); /* NULL if that is a file */

/* Whether release 1 had that built-in, with another text. It spares the milliseconds of reading both. */
bool ruleset_has_grown(Arena *arena, const char *name);

/* A built-in as it stands in that folder of configs/, or NULL if it is not there. */
const Node *ruleset_read_edition(Arena *arena, const char *folder, const char *name);

bool ruleset_declares(const Node *tree, const char *name); /* as a stat, derived value, rule or table */

void ruleset_add_ruling(Arena *arena, Node *tree, const char *sentence);

/* Whether this is a stat or rule written out in full, with keys such as `default`, and not a group of rules.
 */
bool ruleset_is_declaration(const Node *node);

enum { DECLARATION_KEY_COUNT = 8 };
extern const char *const DECLARATION_KEYS[DECLARATION_KEY_COUNT];
