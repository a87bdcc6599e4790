/* The kernel that finds random words' entries in a table, for words.c. */
#pragma once

#include "engine/kernel/vector.h"

#if SHUFFLES_WORDS
PRIMITIVE size_t search(size_t lanes, uint8_t *restrict entries, const uint16_t *words,
                        const SearchTree *restrict tree, uint16_t *restrict ties, int top, int depth) {
    size_t tie_count = 0;
    for (size_t at = 0; at < lanes; at += VECTOR_BYTES) {
        Words found[2];
        uint64_t tied[2];
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            Words word = *(const Words *)(words + at + half * WORD_LANES);
            Words node = top ? words_widen(entries + at + half * WORD_LANES)
                             : words_count_less((Words){0}, words_of(tree->nodes[1]), word);
#pragma GCC unroll 6
            for (int level = 1; level < depth; level++)
                if (level >= top)
                    node = words_count_less(
                        node + node, words_look_up(tree->nodes + (1 << level), 1U << level, node), word);
            found[half] = node;
            tied[half] = words_equal(words_look_up(tree->in_order, 1U << depth, node), word);
        }
        *(Bytes *)(entries + at) = words_narrow(found[0], found[1]);
        if (__builtin_expect((tied[0] | tied[1]) != 0, 0))
            tie_count = list_bits(tied[0] | tied[1] << WORD_LANES, at, ties, tie_count);
    }
    return tie_count;
}
#else
enum { SMALL_CROWD = 2 };

/* Searches by each word's top byte, and then steps past the few entries that end within that byte. */
PRIMITIVE size_t search(size_t lanes, uint8_t *restrict entries, const uint16_t *words,
                        const SearchTree *restrict tree, uint16_t *restrict ties, int top, int depth) {
    size_t tie_count = 0, count = (size_t)1 << depth;
    int crowd = tree->crowd;
    for (size_t at = 0; at < lanes; at += VECTOR_BYTES) {
        Words first = *(const Words *)(words + at), second = *(const Words *)(words + at + WORD_LANES);
        Bytes high = words_high_bytes(first, second) ^ INT8_MIN,
              low = words_low_bytes(first, second) ^ INT8_MIN;
        Bytes found = top ? bytes_reorder(*(Bytes *)(entries + at)) : -(Bytes)(high > tree->node_bytes[1]);
#pragma GCC unroll 6
        for (int level = 1; level < depth; level++)
            if (level >= top)
                found = found + found -
                        (Bytes)(high > bytes_look_up(tree->node_bytes + (1 << level), 1U << level, found));
        Bytes tied = {0};
        int step = 0;
        do {
            Bytes shares_high = (Bytes)(high == bytes_look_up(tree->high_bytes, count, found));
            Bytes bound = bytes_look_up(tree->low_bytes, count, found);
            tied |= shares_high & (Bytes)(low == bound);
            Bytes passes = shares_high & (Bytes)(low > bound);
            found -= passes;
            if (crowd > SMALL_CROWD && !bytes_any(passes)) break;
        } while (++step < crowd);
        *(Bytes *)(entries + at) = bytes_reorder(found);
        if (__builtin_expect(bytes_any(tied), 0))
            tie_count = list_bits(bytes_nonzero(bytes_reorder(tied)), at, ties, tie_count);
    }
    return tie_count;
}
#endif

PRIMITIVE size_t search_from(size_t lanes, uint8_t *entries, const uint16_t *words, const SearchTree *tree,
                             uint16_t *ties, int top) {
    switch (tree->depth) {
    case 1: return search(lanes, entries, words, tree, ties, top, 1);
    case 2: return search(lanes, entries, words, tree, ties, top, 2);
    case 3: return search(lanes, entries, words, tree, ties, top, 3);
    case 4: return search(lanes, entries, words, tree, ties, top, 4);
    case 5: return search(lanes, entries, words, tree, ties, top, 5);
    case 6: return search(lanes, entries, words, tree, ties, top, 6);
    default: return search(lanes, entries, words, tree, ties, top, 7);
    }
}

static size_t find_entries(size_t lanes, uint8_t *entries, const uint16_t *words, const SearchTree *tree,
                           uint16_t *ties) {
    return tree->top ? search_from(lanes, entries, words, tree, ties, tree->top)
                     : search_from(lanes, entries, words, tree, ties, 0);
}
