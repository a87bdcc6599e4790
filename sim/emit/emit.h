/* A compiled matchup as C source, for a game that links libkilltime. */
#pragma once

#include "base/text.h"
#include "model/scenario.h"

/* Appends a file that defines `const kt_matchup NAME`, in C99 that is also C++20. `name` has passed
 * c_text_check_name. The scenario, which has one cell, is only for the opening comment. */
void emit_source(const Scenario *scenario, const kt_matchup *matchup, const char *name, Text *out);

/* The definitions alone: static arrays, then the matchup. */
void emit_definitions(const kt_matchup *matchup, const char *name, Text *out);
