/* What trials add up to. Sampled tallies are integers, so they add up the same in any order. */
#pragma once

#include "base/text.h"
#include "model/cell.h"

enum { MAX_BINS = 4096 };

__extension__ typedef __int128 WideSum;

/* The whole sweep's extremes, which fix every tally's size before the run. Start from zero. */
typedef struct {
    int64_t max_rounds, members[2];
    kt_amount harm;
    uint64_t shots_per_trial; /* at most, with a round that has no shot counted as one */
} SweepBounds;

uint64_t cell_shots_per_trial(const Cell *cell);
void bounds_include_cell(SweepBounds *bounds, const Cell *cell);
void bounds_merge(SweepBounds *bounds, const SweepBounds *other);

enum { ENDED_WIN, ENDED_LOSS, ENDED_DRAW, ENDED_KINDS }; /* an exchange's kills are wins */

/* Ledger rows are `rolled`, then 1 + each layer's id, then these two past the last layer. */
enum { LEDGER_ROLLED = 0, LEDGER_OVERKILL_PAST_LAYERS = 1, LEDGER_IGNORED_PAST_LAYERS = 2 };

/* Offsets of one side's figures: the damage that it took, and how its members fared. */
typedef struct {
    /* Into `counts`. */
    size_t hits, falls;          /* landed hits taken; members put out */
    size_t hit_damage, overkill; /* [damage_bins], if recorded */
    size_t condition;            /* [round_bins][condition_count + 1], `out` last, if recorded: see below */
    size_t member_falls;         /* [members], if has_squad_tables */
    size_t losses;               /* [members + 1], likewise */
    /* Into `sums`, in steps. */
    size_t harm;         /* of landed hits, not of timed effects */
    size_t ledger;       /* [ledger_rows] */
    size_t member_dealt; /* [members], likewise: each one's share of the foes' `rolled` */
    size_t member_left;  /* [members], likewise: in its vital pool as the fight ends */
} SideLayout;

/* `condition` counts members at the end of each round bin's first round. A fight that has ended or run out
 * of rounds stays as it was left. It is kept as changes: row r is the count at r less the count at r - 1,
 * modulo 2^64, so that a finished trial costs nothing more. tally_totals gives the counts themselves. */
typedef struct {
    unsigned record;                /* RECORD_ bits */
    bool is_duel, has_squad_tables; /* the latter in a duel, or where a side has several members */
    size_t max_rounds, members[2], layer_count, ledger_rows, condition_count;
    size_t damage_bins, round_bins;
    int damage_shift, round_shift; /* bin = steps >> damage_shift, or (round - 1) >> round_shift */

    size_t ended, knockouts; /* into `counts`: [ENDED_KINDS]; fights whose last fall was a knockout */
    size_t kill_round;       /* into `counts`: [max_rounds] by round - 1, never binned, always kept */
    size_t win_rounds;       /* into `sums`: the rounds of the fights won */
    SideLayout sides[2];     /* in an exchange the attackers have only their squad tables */
    size_t count_total, sum_total;
} TallyLayout;

TallyLayout tally_layout(const SweepBounds *bounds, unsigned record, bool is_duel, size_t layer_count,
                         size_t condition_count);

/* Whether `condition` has a row for the end of this round; the first row that shows that moment or a later
 * one, which may be past the last; and a fighter's place in a row. */
static inline bool tally_shows_conditions(const TallyLayout *layout, int32_t round) {
    return (round - 1) % (1 << layout->round_shift) == 0;
}
static inline size_t tally_condition_row(const TallyLayout *layout, int32_t round) {
    return (size_t)((round - 1) >> layout->round_shift) + !tally_shows_conditions(layout, round);
}
static inline size_t tally_condition_of(const TallyLayout *layout, const kt_fighter *fighter) {
    if (kt_fighter_out(fighter) != KT_STANDING) return layout->condition_count;
    return (size_t)fighter->combatant->conditions[kt_fighter_condition(fighter)].id;
}

/* What a summary needs to know of a cell, kept with its tally so that the cell need not be compiled again. */
typedef struct {
    double round_seconds;
    int32_t max_rounds, members[2];
    uint16_t builds[2][KT_MAX_MEMBERS];
} CellFacts;

typedef struct {
    uint64_t trials; /* 0 in an exact tally */
    bool is_exact;
    CellFacts facts; /* set by whichever engine fills the tally */
    uint64_t *counts;
    WideSum *sums;
    double *expected; /* of an exact tally: one trial's expected counts, then its sums */
} Tally;

void tally_init(Tally *tally, const TallyLayout *layout);
void tally_clear(Tally *tally, const TallyLayout *layout);
void tally_free(Tally *tally);
void tally_make_exact(Tally *tally, const TallyLayout *layout); /* with `expected` all 0 */
void tally_note_cell(Tally *tally, const Cell *cell);

/* Appends a compact, byte-order-free form. */
void tally_encode(const Tally *tally, const TallyLayout *layout, Text *out);

/* Adds the encoded tally at `*at` into `tally`, and moves `*at` past it. False if the bytes are unsound. */
bool tally_decode_add(Tally *tally, const TallyLayout *layout, const uint8_t **at, const uint8_t *end);

/* Either kind as doubles: count_total counts, then sum_total sums. */
void tally_totals(const Tally *tally, const TallyLayout *layout, double *totals);

/* Whether each side's other ledger rows sum to `rolled`: exactly, or to rounding in an exact tally. */
bool tally_ledger_balances(const Tally *tally, const TallyLayout *layout);
