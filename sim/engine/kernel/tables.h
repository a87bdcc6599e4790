/* The kernels that look values up in a table, for lanes.c. */
#pragma once

#include "engine/kernel/lane.h"

/* A lane's index is its entry, or else its value in `indices`, held within the table. */
typedef struct {
    const uint8_t *entries;
    const void *indices;
    lane last;
    void *out;
    const void *mask; /* or NULL */
} Search;

PRIMITIVE lane held_index(const Search *search, size_t i) {
    return lane_min(lane_max(READ(search->indices, i), (lane){0}), search->last);
}

PRIMITIVE void put_found(const Search *search, size_t i, lane found) {
    AT(search->out, i) = search->mask ? lane_select(READ(search->mask, i), found, AT(search->out, i)) : found;
}

PRIMITIVE void look_up_one_by_one(size_t lanes, const Search *search, const Element *values) {
    for (size_t i = 0; i < lanes / LANES; i++) {
        lane index = search->indices ? held_index(search, i) : (lane){0}, found = {0};
        for (size_t k = 0; k < LANES; k++)
            found[k] = values[search->indices ? index[k] : search->entries[i * LANES + k]];
        put_found(search, i, found);
    }
}

PRIMITIVE void look_up_by_shuffles(size_t lanes, const Search *search, LaneTable table, size_t count) {
#if LANE_BYTES == 1
    EACH_VECTOR(i) {
        lane index = search->indices ? held_index(search, i) : READ(search->entries, i);
        put_found(search, i, (lane)bytes_look_up(table.values, count, (Bytes)index));
    }
#elif SHUFFLES_WORDS
    EACH_VECTOR(i) {
        Words index =
            search->indices ? (Words)held_index(search, i) : words_widen(search->entries + i * LANES);
        put_found(search, i, (lane)words_look_up(table.values, count, index));
    }
#else
    for (size_t i = 0; i < lanes / LANES; i += 2) {
        Bytes index = search->indices
                          ? words_pack((Words)held_index(search, i), (Words)held_index(search, i + 1))
                          : bytes_reorder((Bytes)READ(search->entries, i / 2));
        Bytes low = bytes_look_up(table.low, count, index);
        Bytes high = table.high ? bytes_look_up(table.high, count, index) : (Bytes){0};
        put_found(search, i, (lane)bytes_interleave(low, high, 0));
        put_found(search, i + 1, (lane)bytes_interleave(low, high, 1));
    }
#endif
}

PRIMITIVE void look_up_in(size_t lanes, const Search *search, const LaneTable *table) {
    size_t count = LANE_BYTES == 1 && table->count > MOST_VECTOR_ENTRIES ? MOST_VECTOR_ENTRIES : table->count;
    if (LANE_BYTES > 2 || count > MOST_VECTOR_ENTRIES)
        look_up_one_by_one(lanes, search, table->values);
    else if (count <= PART_LANES)
        look_up_by_shuffles(lanes, search, *table, PART_LANES);
    else if (count <= (size_t)2 * PART_LANES)
        look_up_by_shuffles(lanes, search, *table, (size_t)2 * PART_LANES);
    else
        look_up_by_shuffles(lanes, search, *table, count);
}

__attribute__((nonnull)) static void look_up(size_t lanes, void *out, const void *indices,
                                             const LaneTable *table) {
    look_up_in(lanes, &(Search){.indices = indices, .last = lane_of((kt_amount)table->count - 1), .out = out},
               table);
}

static void spread_entries(size_t lanes, void *out, const LaneTable *table, const uint8_t *entries,
                           const void *mask) {
    look_up_in(lanes, &(Search){.entries = entries, .out = out, .mask = mask}, table);
}
