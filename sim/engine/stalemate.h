/* Why a fight does not end. */
#pragma once

#include "base/text.h"
#include "killtime.h"

/* Appends a reason such as "the best hit does 6, and armor stops 6". False if none can be shown. */
bool stalemate_explain(const kt_matchup *matchup, Text *reason);
