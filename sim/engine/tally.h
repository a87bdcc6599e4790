/* What trials add up to. Sampled tallies are integers, so they add up the same in any order. */
#pragma once

#include "base/sweep.h"
#include "base/text.h"
#include "model/cell.h"

enum { MAX_BINS = 4096 };

__extension__ typedef __int128 WideSum;

/* Some of a ruleset's deeds, statuses or counters. Tables have a column for each, in the ruleset's order. */
enum { MOST_IDS = 3072 };
typedef struct {
    size_t count;
    uint64_t bits[MOST_IDS / 64];
} IdSet;

void id_set_add(IdSet *set, size_t id);
static inline bool id_set_has(const IdSet *set, size_t id) { return set->bits[id / 64] >> id % 64 & 1; }
static inline size_t id_set_column(const IdSet *set, int32_t id) {
    size_t column = (size_t)__builtin_popcountll(set->bits[id / 64] & ((UINT64_C(1) << id % 64) - 1));
    for (int32_t word = 0; word < id / 64; word++) column += (size_t)__builtin_popcountll(set->bits[word]);
    return column;
}

/* What some member has in some cell. A fixed script's `attack` counts only beside something else. */
typedef struct {
    IdSet deeds, statuses, counters;
    size_t waves; /* 0 in a scenario that has none */
} Cast;

static inline bool cast_is_empty(const Cast *cast) {
    return cast->deeds.count + cast->statuses.count + cast->counters.count + cast->waves == 0;
}
void cast_merge(Cast *cast, const Cast *other);

/* The whole sweep's extremes, which fix every tally's size before the run. Start from zero. */
typedef struct {
    int64_t max_rounds, members[2];
    kt_amount harm;
    uint64_t shots_per_trial; /* at most, with a round that has no shot counted as one */
    Cast cast;
} SweepBounds;

uint64_t cell_shots_per_trial(const Cell *cell);
void bounds_include_cell(SweepBounds *bounds, const Cell *cell);
void bounds_merge(SweepBounds *bounds, const SweepBounds *other);
bool bounds_give_same_layout(const SweepBounds *a, const SweepBounds *b);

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
    /* Into `sums` too, and of the layout's `detailed_trials` alone. */
    size_t healed; /* [layer_count], by id: what this side's pools gained */
    size_t member_harm,
        member_healing; /* [members], if has_squad_tables: what foes' pools took; what it healed */
    size_t turns;       /* [members], if has_party_tables, like the next three */
    size_t deeds, statuses, counters; /* [members][the cast's][their figures] */
} SideLayout;

/* FIGURE_HAS counts the trials in which the member has the thing at all. */
enum { FIGURE_HAS };
enum { DEED_USES = FIGURE_HAS + 1, DEED_HARM, DEED_HEALING, DEED_FIGURES };
enum { STATUS_TURNS = FIGURE_HAS + 1, STATUS_FIGURES }; /* the member's turns that began with it */
enum { COUNTER_RAN_SHORT = FIGURE_HAS + 1, COUNTER_FIGURES };
/* WAVE_MEMBERS is its size, times the trials. */
enum { WAVE_REACHED, WAVE_CLEARED, WAVE_ROUNDS, WAVE_MEMBERS, WAVE_FIGURES };

/* The attackers' shots in the fights that ended, and how many fights that is. */
enum { SHOTS_FIGHTS, SHOTS_FIRED, SHOTS_LANDED, SHOT_FIGURES };

/* A member's course: at a round's end, the trials in which it stands, and the sums over those of its vital
 * pool and of each of the cast's counters. Like `condition` it is kept as changes. */
enum { COURSE_STANDING, COURSE_HEALTH, COURSE_COUNTERS };
enum { MOST_COURSE_ROUNDS = 100, MOST_COURSE_FIGURES = 50000 };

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

    /* Into `sums`, after all that journals of format 1 hold. Their trials have none of these figures. */
    size_t detailed_trials;
    size_t shots;          /* [SHOT_FIGURES] */
    size_t waves;          /* [cast.waves][WAVE_FIGURES] */
    size_t course;         /* [course_rounds][members of both sides][course_width] */
    bool has_party_tables; /* the cast is not empty; then there are squad tables too */
    Cast cast;
    size_t course_rounds, course_width, stance_size;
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
static inline bool tally_has_conditions(const TallyLayout *layout, int side) {
    return layout->record & RECORD_CONDITION && (layout->is_duel || side == KT_DEFENDER);
}
/* Whether a table shows the members as they stand between those two rounds. `next` is 0 after the last. */
static inline bool tally_watches(const TallyLayout *layout, int32_t round, int32_t next) {
    if ((size_t)round <= layout->course_rounds) return true;
    return layout->record & RECORD_CONDITION &&
           (next == 0 || tally_condition_row(layout, round) != tally_condition_row(layout, next));
}

/* What a summary needs to know of a cell, kept with its tally so that the cell need not be compiled again. */
typedef struct {
    double round_seconds;
    int32_t max_rounds, members[2];
    uint16_t builds[2][MAX_MEMBERS_IN_ALL_WAVES];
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

/* The first count from `index` on that is not 0, or count_total. A fine tick leaves most kill rounds at 0. */
size_t tally_skip_zeros(const Tally *tally, const TallyLayout *layout, size_t index);
static inline size_t tally_next_count(const Tally *tally, const TallyLayout *layout, size_t index) {
    return index >= layout->count_total || tally->counts[index] ? index
                                                                : tally_skip_zeros(tally, layout, index);
}

/* Appends a compact, byte-order-free form. */
void tally_encode(const Tally *tally, const TallyLayout *layout, Text *out);

/* Adds the encoded tally at `*at` into `tally`, and moves `*at` past it. False if the bytes are unsound. */
bool tally_decode_add(Tally *tally, const TallyLayout *layout, const uint8_t **at, const uint8_t *end);

/* Either kind as doubles: count_total counts, then sum_total sums. */
void tally_totals(const Tally *tally, const TallyLayout *layout, double *totals);

/* Whether each side's other ledger rows sum to `rolled`: exactly, or to rounding in an exact tally. */
bool tally_ledger_balances(const Tally *tally, const TallyLayout *layout);
