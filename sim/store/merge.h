/* Joins the shards of one run. */
#pragma once

#include "store/results.h"

#include <stdatomic.h>

/* Publishes `output` as results_publish does. A missing, repeated or foreign shard is bad input, and then
 * nothing is written. Nor is it once `*stop`, unless NULL, is set. The caller holds the output's lock. */
bool results_merge(const char *const *paths, size_t count, const char *output, const atomic_int *stop,
                   Text *moved_to, Error *error);
