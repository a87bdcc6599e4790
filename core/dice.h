/* A term's range, in pips. Not installed. */
#pragma once

#include "killtime.h"

static inline kt_amount dice_unit(const kt_dice *dice) { return dice->unit ? dice->unit : 1; }

static inline int64_t term_min(const kt_dice_term *term) {
    if (term->keep == 0) return term->count;
    return term->keep > 0 ? term->keep : -term->keep;
}

static inline int64_t term_max(const kt_dice_term *term) {
    return term_min(term) * term->sides * (term->explosions + 1);
}
