/* The keys by which a target bounds what a point in a feat is worth. For analysis/ alone. */
#pragma once

#include "analysis/yardstick.h"

#define WORTH_METRIC "worth"
#define WORTH_KEYS "feat", "rank"

/* Whether a target's map has that metric or one of those keys. */
bool worth_is_asked_for(const Node *map);

/* A yardstick for each feat that the map names. They point into the scenario. */
bool worth_read(const Scenario *scenario, const Node *map, Arena *arena, Yardstick **yardsticks,
                size_t *count, Error *error);
