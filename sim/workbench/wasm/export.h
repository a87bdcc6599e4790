#pragma once

#include "store/results.h"

/* Adds the names of the tables that a run keeps to the reply, as a member of a JSON object. */
void export_reply_with_names(const ResultsHeader *header, Arena *arena);
