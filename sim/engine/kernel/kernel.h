/* The kernels: short loops over columns, built once for each instruction set. A column holds one quantity for
 * a batch of trials, a lane each. engine/lanes/ strings the loops together into fights.
 *
 * `lanes` is a multiple of LANE_GROUP and at most MOST_LANES. Columns are aligned to 64 bytes, and have
 * LANE_GROUP lanes to spare at the end. A mask column holds -1 or 0. Sums are of amounts of at least 0. */
#pragma once

#include "engine/odds_index.h"

enum { LANE_GROUP = 64, PART_LANES = 16, MOST_LANES = 32768, LANE_WIDTHS = 4 };

static inline size_t lanes_padded(size_t count) { return (count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP; }

/* A column, or where that is NULL one value for every lane. */
typedef struct {
    const void *column;
    kt_amount value;
} Input;

/* Values to look up, as a column of lanes_padded(count). In lanes of 2 bytes, a table of at most
 * MOST_VECTOR_ENTRIES also has its low and its high bytes apart; `high` is NULL if they are all 0. */
typedef struct {
    size_t count;
    void *values;
    int8_t *low, *high;
} LaneTable;

typedef struct {
    const kt_stage *stage;
    const kt_layer *layer;
    kt_amount greatest;  /* that any damage or pool can be; 0 if not known */
    void *total, *flat;  /* `flat` is NULL if this stage need not read or change it */
    const void *amounts; /* of a flat layer, in place of the stage's; or NULL */
    void *left, *timer;  /* of a pool; `timer` is NULL unless damage is to disturb it */
    /* NULL if this stage adds none. NULL too for a pool that ends the fight, where all that reaches it is
     * harm: then `total` is left as it is, and what it took is not summed. */
    void *harm;
    void *standing, *overkill; /* for a pool that ends the fight */
    void *knockout;            /* likewise, or NULL */
    Input harm_before, stood;
} StageColumns;

typedef struct {
    int64_t taken, overkill, falls;
} StageSums;

typedef struct {
    const kt_layer *pool;
    const void *mask;
    void *left, *timer; /* `timer` is NULL for a pool that never waits */
    void *overflow;     /* or NULL */
    Input pay;
    kt_amount overflow_size, span, bias;
} PoolColumns;

/* Which lanes to keep of several columns: as bits for AVX-512, and otherwise as each part's byte shuffle and
 * the place where its lanes go. */
typedef struct {
    size_t lanes;
    uint64_t bits[MOST_LANES / LANE_GROUP];
    uint16_t starts[MOST_LANES / PART_LANES + 1];
    uint8_t shuffles[MOST_LANES];
} Packing;

/* Of the bytes that are not 0. */
typedef struct {
    int least, most;
} ByteSpan;

enum { VALUES_AT_ONCE = 4, BYTES_AT_ONCE = 8 };

/* The loops for one width of lane. An output may be one of the inputs. */
typedef struct {
    size_t width; /* bytes */

    /* By opcode, but for SELECT. The second writes only within the mask, and the third gives the lanes of the
     * mask in which a truth holds, and how many. Those two are NULL for opcodes that seldom serve so. */
    void (*calculate[ARITHMETIC_COUNT])(size_t lanes, void *out, Input a, Input b);
    void (*calculate_within[ARITHMETIC_COUNT])(size_t lanes, void *out, Input a, Input b, const void *mask);
    int64_t (*narrow[ARITHMETIC_COUNT])(size_t lanes, void *out, Input a, Input b, const void *mask);
    void (*select)(size_t lanes, void *out, Input a, Input b, const void *mask);
    void (*scale)(size_t lanes, void *out, const void *values, Scaling scaling, kt_amount greatest);
    void (*look_up)(size_t lanes, void *out, const void *indices, const LaneTable *table);

    int64_t (*sum)(size_t lanes, const void *values, const void *mask);
    void (*nonzero_bits)(size_t lanes, uint64_t *bits, const void *values);
    void (*count_values)(size_t lanes, const void *values, const kt_amount *wanted, int64_t *counts);
    /* Moves values into the lanes of `kept` that are 0, leaves the others in `rest`, and gives whether any
     * is. */
    bool (*fill_gaps)(size_t lanes, void *kept, void *rest, const void *values);
    /* Into a column from those places of another, and for the first `count` lanes back again. */
    void (*gather)(size_t lanes, void *out, const void *values, const uint16_t *places);
    void (*scatter)(size_t count, void *out, Input values, const uint16_t *places);
    void (*low_bytes)(size_t lanes, uint8_t *out, const void *values, uint8_t bits);

    /* Each lane's entry of the table, within `mask` if there is one. */
    void (*spread_entries)(size_t lanes, void *out, const LaneTable *table, const uint8_t *entries,
                           const void *mask);
    /* Each word's rank among `counts`. Lists the lanes that need the word's low half, and gives how many. */
    size_t (*rank)(size_t lanes, void *out, const uint16_t *words, Input counts, uint16_t *ties);
    /* The eligible member of each lane's rank, or -1. */
    void (*pick_by_rank)(size_t lanes, void *out, Input rank, const Input *eligible, int32_t count);
    /* Members are considered in order, from 0. */
    void (*consider_weakest)(size_t lanes, void *choice, void *least, int32_t member, Input eligible,
                             Input key);
    void (*condition)(size_t lanes, void *out, const void *left, const kt_combatant *combatant);

    /* Gives the sum of the damage, which is 0 outside `mask`. `flat_part` may be NULL. */
    int64_t (*set_out)(size_t lanes, void *total, void *flat_part, const void *mask, Input rolled,
                       Input flat);
    StageSums (*meet_layer)(size_t lanes, const StageColumns *columns);
    void (*regenerate)(size_t lanes, const PoolColumns *columns); /* counts the timer down first */
    void (*recharge)(size_t lanes, const PoolColumns *columns, bool counts_down);
} LaneKernels;

typedef struct {
    const LaneKernels *by_width[LANE_WIDTHS]; /* 1, 2, 4 and 8 bytes */
    size_t vector_bytes;
    size_t values_a_pack; /* `count_values` looks for this many in the time that `pack` takes */

    /* The high halves of WORDS_PER_CALL words for each lane, in rows `stride` apart. A lane's counter is
     * `counter` with its offset added to the first word. */
    void (*draw)(size_t lanes, uint16_t *rows, size_t stride, const uint16_t *offsets,
                 const uint32_t counter[4], uint64_t seed);
    void (*top_bits)(size_t lanes, uint64_t *bits, const uint16_t *words); /* into bits that start at 0 */
    /* Each word's entry in the tree, with ties as in `rank`. Where the tree holds several tables, `entries`
     * starts with the table of each lane. */
    size_t (*find_entries)(size_t lanes, uint8_t *entries, const uint16_t *words, const SearchTree *tree,
                           uint16_t *ties);

    /* Packs the lanes whose bit is set, and gives how many. `out` may be `values`, and need not be aligned.
     */
    size_t (*pack)(size_t lanes, void *out, const void *values, size_t width, const uint64_t *bits);
    void (*plan_packing)(size_t lanes, Packing *packing, const uint64_t *bits);
    void (*pack_as_planned)(const Packing *packing, void *out, const void *values, size_t width);
    /* Drops the nth lane of those that it keeps, where the nth bit is clear. `bits` has a word to spare. */
    void (*thin_out)(Packing *packing, const uint64_t *bits);

    /* Words of at least 0 as bytes that stop at 255, in any order. */
    void (*words_as_bytes)(size_t lanes, uint8_t *out, const uint16_t *words);
    ByteSpan (*span_of_bytes)(size_t lanes, const uint8_t *bytes);
    /* How many are `first`, and each of the next: BYTES_AT_ONCE counts in all. */
    void (*count_bytes)(size_t lanes, const uint8_t *bytes, int first, uint32_t *counts);
} Kernels;

extern const Kernels portable_kernels, sse4_kernels, avx2_kernels, avx512_kernels;

/* For packing by byte shuffle: by each pattern of 8 bits, the places of the bytes to keep. A row is
 * read 16 bytes at a time. */
extern uint8_t packed_bytes[256 + 1][8], packed_words[256][16];
void packing_tables_prepare(void); /* before any kernel packs */
