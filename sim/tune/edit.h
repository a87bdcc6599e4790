/* Changes one value in a scenario's text, and leaves the rest as it was typed. */
#pragma once

#include "base/text.h"
#include "config/node.h"

/* Gives the source with `path` set to `value`: where it is written already, or else in the innermost map that
 * can hold it. With `at_top`, a side's stat becomes a top-level key, which outranks every build. NULL with an
 * error if an alias would carry the change to other values. */
const Source *edit_set(Arena *arena, const Source *source, const char *path, const Node *value, bool at_top,
                       Error *error);
