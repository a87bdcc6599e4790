/* Ranges of numbers: 0..3, 50%..100% step 10%, 10..1 step -1. */
#pragma once

#include "config/node.h"
#include "config/number.h"

typedef struct {
    Number first, last, step; /* `last` as written, which the steps may pass over */
    bool has_step, is_percent;
} Range;

bool range_is_written(const Node *node);
bool range_parse(Arena *arena, const Node *node, Range *range, Error *error);

/* How many values it has. False if that is none or too many, or if it needs a step that it does not state. */
bool range_count(const Range *range, Place place, size_t *count, Error *error);
Number range_value(const Range *range, size_t index);
