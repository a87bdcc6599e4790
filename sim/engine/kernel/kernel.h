/* The kernels: short loops over columns, built once for each instruction set. A column holds one quantity for
 * a batch of trials, a lane each. engine/lanes/ strings the loops together into fights.
 *
 * `lanes` is a multiple of LANE_GROUP and at most MOST_LANES. Columns are aligned to 64 bytes, and have
 * LANE_GROUP lanes to spare at the end. A mask column holds -1 or 0. Sums are of amounts of at least 0. */
#pragma once

#include "engine/roll_table.h"

enum { LANE_GROUP = 64, MOST_LANES = 4096, LANE_WIDTHS = 4 };

static inline size_t lanes_padded(size_t count) { return (count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP; }

/* What each entry of a small RollTable deals, as columns of MOST_VECTOR_ENTRIES lanes. */
typedef struct {
    size_t count;
    void *totals, *flats, *paths;
} DealValues;

/* A shot's damage, and the path that it takes: 0 for a miss, and otherwise -1 - the path's index. */
typedef struct {
    void *total, *flat, *path; /* `flat` is NULL where no layer tells the parts apart */
} HitColumns;

typedef struct {
    const kt_stage *stage;
    const kt_layer *layer;
    void *total, *flat;        /* `flat` is NULL if this stage need not read or change it */
    void *left, *timer;        /* of a pool; `timer` is NULL unless damage is to disturb it */
    const void *harm_before;   /* with `harm`, for a pool that is part of the body or ends the fight */
    void *harm;                /* otherwise NULL */
    void *standing, *overkill; /* for a pool that ends the fight */
} StageColumns;

typedef struct {
    int64_t taken, overkill, falls;
} StageSums;

typedef struct {
    const kt_layer *pool;
    const void *standing;
    void *left, *timer; /* `timer` is NULL for a pool that never waits */
    void *overflow;     /* or NULL */
    kt_amount pay, overflow_size;
} PoolColumns;

typedef struct {
    void *member, *key, *countdown;
} ChoiceColumns;

typedef enum { COMBINE_AND, COMBINE_OR, COMBINE_AND_NOT, COMBINE_SUBTRACT } Combination;

/* The loops for one width of lane. An output may be one of the inputs. */
typedef struct {
    size_t width; /* bytes */
    void (*fill)(size_t lanes, void *out, kt_amount value);
    void (*combine)(size_t lanes, void *out, Combination how, const void *a, const void *b);
    int64_t (*sum)(size_t lanes, const void *values, const void *mask); /* `mask` may be NULL */
    int64_t (*count)(size_t lanes, const void *mask, const void *also); /* and so may `also` */
    int64_t (*equal)(size_t lanes, void *out, const void *values, kt_amount value, const void *mask);
    void (*nonzero_bits)(size_t lanes, uint64_t *bits, const void *values);
    void (*count_values)(size_t lanes, const void *values, const kt_amount wanted[4], int64_t counts[4]);

    /* Outside `mask` it writes 0, or with `merge` leaves what is there. */
    void (*deal)(size_t lanes, HitColumns out, const DealValues *values, const uint8_t *entries,
                 const void *mask, bool merge);
    /* Keeps the hits within `mask` that take one path. `out.path` becomes their mask. Gives how many. */
    int64_t (*follow)(size_t lanes, HitColumns out, HitColumns dealt, int path, const void *mask);
    StageSums (*meet_layer)(size_t lanes, const StageColumns *columns);
    void (*disturb)(size_t lanes, void *timer, const void *mask, int32_t wait);
    void (*start_effect)(size_t lanes, void *rounds_left, const void *landed, int32_t rounds);
    void (*tick_effect)(size_t lanes, HitColumns out, void *rounds_left, const void *mask, kt_amount damage);
    void (*regenerate)(size_t lanes, const PoolColumns *columns); /* counts the timer down first */
    void (*recharge)(size_t lanes, const PoolColumns *columns, bool counts_down);
    void (*condition)(size_t lanes, void *out, const void *left, const kt_combatant *combatant);

    /* `passed_over` may be NULL. */
    void (*consider_target)(size_t lanes, ChoiceColumns choice, kt_targeting targeting, int32_t member,
                            const void *standing, const void *passed_over, const void *vital_left);
    /* Each word's rank among `counts`. Lists the lanes that need the word's low half, and gives how many. */
    size_t (*rank)(size_t lanes, void *out, const uint16_t *words, const void *counts, uint16_t *ties);
} LaneKernels;

typedef struct {
    const LaneKernels *by_width[LANE_WIDTHS]; /* 1, 2, 4 and 8 bytes */

    /* The high halves of WORDS_PER_CALL words for each lane, in rows `stride` apart. A lane's counter is
     * `counter` with its offset added to the first word. */
    void (*draw)(size_t lanes, uint16_t *rows, size_t stride, const uint16_t *offsets,
                 const uint32_t counter[4], uint64_t seed);
    /* Each word's entry in a small table, with ties as in `rank`. */
    size_t (*find_entries)(size_t lanes, uint8_t *entries, const uint16_t *words, const RollTable *table,
                           uint16_t *ties);
    void (*top_bits)(size_t lanes, uint64_t *bits, const uint16_t *words); /* into bits that start at 0 */
    /* Packs the lanes whose bit is set, and gives how many. `out` may be `values`, and need not be aligned.
     */
    size_t (*pack)(size_t lanes, void *out, const void *values, size_t width, const uint64_t *bits);
    /* Clears the nth set bit of `bits` where the nth bit of `kept` is clear. `kept` has a word to spare. */
    void (*thin_out)(size_t lanes, uint64_t *bits, const uint64_t *kept);
} Kernels;

extern const Kernels portable_kernels, avx2_kernels, avx512_kernels;

/* For packing by byte shuffle: by each pattern of 8 bits, the places of the bytes to keep. */
extern uint8_t packed_bytes[256][8], packed_words[256][16];
