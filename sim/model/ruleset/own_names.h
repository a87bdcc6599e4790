/* A built-in ruleset gains names from release to release, and a ruleset that extends it may have had one of
 * them first. The built-in then gives way: its `range` becomes `built_in_range`. */
#pragma once

#include "config/node.h"

#define MADE_WAY "built_in_"

/* `base` is the folded ruleset that `own` extends. `may_be_old` unless `own` was written after release 1. */
void own_names_make_way(Arena *arena, Node *base, const Node *own, bool may_be_old);

/* Renames in a built-in whatever has made way in `folded`, a ruleset of its family. */
void own_names_follow(Arena *arena, Node *built_in, const Node *folded);
