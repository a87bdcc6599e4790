/* What a built-in ruleset has gained since release 1 must not change what an older scenario's words mean. */
#pragma once

#include "config/node.h"

/* Start with `arena` and `ruleset`, which is folded. The editions are read only once they are needed. */
typedef struct Gains {
    Arena *arena;
    const Node *ruleset;
    const Node *first, *today;
} Gains;

bool gains_include_value(Gains *gains, const char *name); /* a stat, derived value, rule or table */
bool gains_include_outcome(Gains *gains, const char *name);

/* For a name that is both a value and an entry, choice or the like: whether the value came later, and the
 * formula is not the built-in's. */
bool gains_yield_to_name(Gains *gains, const char *name, const Node *formula);
