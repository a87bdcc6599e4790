/* The core's steps over a vector of trials, LANE_BYTES each. */
#pragma once

#include "engine/kernel/vector.h"
#include "scale.h"

#if LANE_BYTES == 1
typedef int8_t Element;
VECTOR_OF(uint8_t, WrappingLane);
#elif LANE_BYTES == 2
typedef int16_t Element;
VECTOR_OF(uint16_t, WrappingLane);
#elif LANE_BYTES == 4
typedef int32_t Element;
VECTOR_OF(uint32_t, WrappingLane);
#else
typedef int64_t Element;
VECTOR_OF(uint64_t, WrappingLane);
#endif
VECTOR_OF(Element, lane);

enum { LANES = VECTOR_BYTES / LANE_BYTES };
#define ELEMENT_MAX ((int64_t)(UINT64_MAX >> (65 - 8 * LANE_BYTES)))

/* An amount past the lane's range stands for "more than any hit or pool", which its greatest value is too. */
PRIMITIVE lane lane_of(kt_amount amount) {
    return (lane){0} + (Element)(amount > ELEMENT_MAX    ? ELEMENT_MAX
                                 : amount < -ELEMENT_MAX ? -ELEMENT_MAX - 1
                                                         : amount);
}

PRIMITIVE lane lane_less(lane a, lane b) { return (lane)(a < b); }
PRIMITIVE lane lane_equal(lane a, lane b) { return (lane)(a == b); }
PRIMITIVE lane lane_add(lane a, lane b) { return (lane)((WrappingLane)a + (WrappingLane)b); }
PRIMITIVE lane lane_subtract(lane a, lane b) { return (lane)((WrappingLane)a - (WrappingLane)b); }
PRIMITIVE lane lane_multiply(lane a, lane b) { return (lane)((WrappingLane)a * (WrappingLane)b); }
PRIMITIVE lane lane_select(lane mask, lane a, lane b) {
    return (lane)bytes_select((Bytes)mask, (Bytes)a, (Bytes)b);
}

PRIMITIVE lane lane_min(lane a, lane b) {
    if (LANE_BYTES == 1) return (lane)bytes_min((Bytes)a, (Bytes)b);
    if (LANE_BYTES == 2) return (lane)words_min((SignedWords)a, (SignedWords)b);
#if USE_X86 && LANE_BYTES == 4
    return (lane)OF_BOTH(min_epi32, a, b);
#else
    return lane_select(lane_less(a, b), a, b);
#endif
}

PRIMITIVE lane lane_max(lane a, lane b) {
    if (LANE_BYTES == 1) return (lane)bytes_max((Bytes)a, (Bytes)b);
    if (LANE_BYTES == 2) return (lane)words_max((SignedWords)a, (SignedWords)b);
#if USE_X86 && LANE_BYTES == 4
    return (lane)OF_BOTH(max_epi32, a, b);
#else
    return lane_select(lane_less(a, b), b, a);
#endif
}

/* Narrow lanes divide as floats and wider ones as doubles, in which the quotient truncates rightly. */
PRIMITIVE lane lane_divide(lane a, lane b) {
    Element in[LANES], by[LANES], out[LANES];
    memcpy(in, &a, sizeof a);
    memcpy(by, &b, sizeof b);
#pragma omp simd
    for (int i = 0; i < LANES; i++)
        out[i] = LANE_BYTES <= 2   ? (Element)(int32_t)((float)in[i] / (float)by[i])
                 : LANE_BYTES == 4 ? (Element)(int32_t)((double)in[i] / (double)by[i])
                                   : (Element)(in[i] / by[i]);
    lane quotient;
    memcpy(&quotient, out, sizeof quotient);
    return quotient + lane_less(a, lane_multiply(quotient, b));
}

#include "engine/kernel/scaling.h"

#include "steps.h"

#define EACH_VECTOR(i) _Pragma("GCC unroll 2") for (size_t i = 0; (i) < lanes / LANES; (i)++)
#define AT(column, i) (((lane *)(column))[i])
#define READ(column, i) (((const lane *)(column))[i])

/* The shortest loops take several vectors at a stride, as many as a group of lanes is sure to have. */
enum { STRIDE = LANE_GROUP / LANES < 4 ? LANE_GROUP / LANES : 4 };
#define EACH_STRIDE(i) for (size_t i = 0; (i) < lanes / LANES; (i) += STRIDE)
#define EACH_IN_STRIDE(k) _Pragma("GCC unroll 4") for (size_t k = 0; (k) < STRIDE; (k)++)

/* Reads an Input as a column, which for a constant never moves on from `same`. */
typedef struct {
    const lane *column;
    size_t moves;
} Stream;

PRIMITIVE Stream stream_of(Input input, lane same[STRIDE]) {
    if (input.column) return (Stream){input.column, SIZE_MAX};
    EACH_IN_STRIDE(k) same[k] = lane_of(input.value);
    return (Stream){same, 0};
}

/* The vector at `i`, and the rest of a stride that starts there. */
PRIMITIVE const lane *stream_at(Stream stream, size_t i) { return stream.column + (i & stream.moves); }

/* A bit for each lane that is not 0. */
PRIMITIVE uint64_t lane_nonzero(lane values) {
    if (LANE_BYTES == 1) return bytes_nonzero((Bytes)values);
    if (LANE_BYTES == 2) return words_equal((Words)values, (Words){0}) ^ (UINT64_MAX >> (64 - WORD_LANES));
    uint64_t bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (uint64_t)(values[i] != 0) << i;
    return bits;
}

/* Adds up amounts of at least 0, in fields wide enough for MOST_LANES of them. Start from zero. */
typedef Quads LaneSum;

PRIMITIVE LaneSum sum_add(LaneSum sum, lane values) {
    if (LANE_BYTES == 1) return sum + bytes_sum((Bytes)values);
    if (LANE_BYTES == 2) return sum + words_sum((Words)values);
    if (LANE_BYTES == 4) return sum + ((Quads)values & UINT32_MAX) + ((Quads)values >> 32);
    return sum + (Quads)values;
}

PRIMITIVE LaneSum sum_count(LaneSum sum, lane mask) { return sum_add(sum, mask & 1); }

PRIMITIVE int64_t sum_total(LaneSum sum) {
    uint64_t total = quads_total(sum);
    return (int64_t)(LANE_BYTES <= 2 ? (total & UINT32_MAX) + (total >> 32) : total);
}
