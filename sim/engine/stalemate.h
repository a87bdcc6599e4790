/* Why a fight does not end. */
#pragma once

#include "base/text.h"
#include "killtime.h"

/* Appends why no trial can end within max_rounds, such as "the best hit does 6, and armor stops 6". False if
 * that cannot be shown. */
bool stalemate_prove(const kt_matchup *matchup, Text *reason);

/* For a cell in which no trial did end: that, or else that regeneration outpaces the average hit. */
bool stalemate_explain(const kt_matchup *matchup, Text *reason);
