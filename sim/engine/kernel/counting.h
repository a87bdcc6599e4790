/* The kernels that count small values, for words.c. */
#pragma once

#include "engine/kernel/vector.h"

static void words_as_bytes(size_t lanes, uint8_t *out, const uint16_t *words) {
#pragma GCC unroll 2
    for (size_t at = 0; at < lanes; at += VECTOR_BYTES)
        *(Bytes *)(out + at) =
            words_pack(*(const Words *)(words + at), *(const Words *)(words + at + WORD_LANES));
}

PRIMITIVE int least_of(Bytes bytes) {
    int8_t all[VECTOR_BYTES], least = INT8_MAX;
    memcpy(all, &bytes, sizeof all);
#pragma omp simd reduction(min : least)
    for (int i = 0; i < VECTOR_BYTES; i++) least = all[i] < least ? all[i] : least;
    return least;
}

/* Bytes compare as signed. Less 129, 0 becomes the greatest of all, and less 128 the least. */
static ByteSpan span_of_bytes(size_t lanes, const uint8_t *bytes) {
    Bytes least = (Bytes){0} + INT8_MAX, most = (Bytes){0} + INT8_MIN;
#pragma GCC unroll 2
    for (size_t at = 0; at < lanes; at += VECTOR_BYTES) {
        least = bytes_min(least, bytes_less_by(*(const Bytes *)(bytes + at), 129));
        most = bytes_max(most, bytes_less_by(*(const Bytes *)(bytes + at), 128));
    }
    return (ByteSpan){least_of(least) + 129, ~least_of(~most) + 128};
}

/* Each shuffle counts two values, one in each half of a byte. */
static void count_bytes(size_t lanes, const uint8_t *bytes, int first, uint32_t *counts) {
    enum { PAIRS = BYTES_AT_ONCE / 2, AT_A_TIME = 15 * VECTOR_BYTES };
    static const int8_t ONES[PAIRS][PART_LANES] = {{1, 16}, {[2] = 1, 16}, {[4] = 1, 16}, {[6] = 1, 16}};
    Quads lows[PAIRS] = {{0}}, wholes[PAIRS] = {{0}};
    for (size_t at = 0; at < lanes;) {
        Bytes seen[PAIRS] = {{0}};
        for (size_t end = lanes - at < AT_A_TIME ? lanes : at + AT_A_TIME; at < end; at += VECTOR_BYTES) {
            Bytes index = bytes_fence(bytes_less_by(*(const Bytes *)(bytes + at), (size_t)first));
#pragma GCC unroll 4
            for (int k = 0; k < PAIRS; k++)
                seen[k] = bytes_add(seen[k], bytes_shuffle(bytes_repeat(ONES[k]), index));
        }
#pragma GCC unroll 4
        for (int k = 0; k < PAIRS; k++) lows[k] += bytes_sum(seen[k] & 15), wholes[k] += bytes_sum(seen[k]);
    }
#pragma GCC unroll 4
    for (size_t k = 0; k < PAIRS; k++) {
        Quads highs = (Quads)((Doubles)(wholes[k] - lows[k]) << 12);
        uint64_t total = quads_total(lows[k] + highs), both = total + (total >> 32);
        counts[2 * k] = both & UINT16_MAX;
        counts[2 * k + 1] = both >> 16 & UINT16_MAX;
    }
}
