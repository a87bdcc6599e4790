/* Joins the shards of one run. */
#pragma once

#include "store/results.h"

/* Publishes `output` as results_publish does. A missing, repeated or foreign shard is bad input, and then
 * nothing is written. */
bool results_merge(const char *const *paths, size_t count, const char *output, Text *moved_to, Error *error);
