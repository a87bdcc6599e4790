/* A term's range, in pips, and what a table of chances costs. Not installed. */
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

static inline bool term_is_plain(const kt_dice_term *term) {
    return term->keep == 0 && term->explosions == 0;
}

typedef struct {
    double values, additions;
} TableCost;

static inline TableCost dice_table_cost(const kt_dice *dice) {
    TableCost cost = {.values = 1};
    for (int64_t i = 0; i < dice->term_count; i++) {
        const kt_dice_term *term = &dice->terms[i];
        double own = (double)(term_max(term) - term_min(term) + 1), kept = (double)term_min(term);
        cost.values += own - 1;
        cost.additions += cost.values * (term_is_plain(term) ? term->count : own);
        if (term->keep != 0) cost.additions += term->sides * kept * (kept * own + term->count);
    }
    return cost;
}
