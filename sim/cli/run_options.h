/* The values of `run`'s own options. Each leaves its result as it is if the option was not given. */
#pragma once

#include "cli/command.h"
#include "run/plan.h"

/* Such as 8h, 1h30m, 1.5 days or 7:45:00. A bare number is seconds. */
bool argument_duration(const Arguments *arguments, const char *name, double *seconds, Error *error);

bool argument_shard(const Arguments *arguments, Shard *shard, Error *error);

/* The command line as a shell would take it, without --restart. */
void arguments_write_resuming(const Arguments *arguments, Text *out);
