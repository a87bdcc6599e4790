/* The kernels that do not depend on the lane's width. This file's own draw the random words. */
#include "engine/kernel/counting.h"
#include "engine/kernel/packing.h"
#include "engine/kernel/search.h"
#include "fight/philox.h"

enum { PHILOX_ROUNDS = 10 };

#if MULTIPLIES_QUADS
/* Each 32-bit word lives in the low half of a quad. The high halves hold debris that nothing reads, which
 * spares every shuffle. */
typedef Quads Counter;
PRIMITIVE Counter counter_of(uint32_t value) { return (Quads){0} + value; }

PRIMITIVE void multiply(Counter a, uint32_t by, Counter *low, Counter *high) {
    *low = quads_multiply(a, counter_of(by));
    *high = *low >> 32;
}
#else
typedef Doubles Counter;
PRIMITIVE Counter counter_of(uint32_t value) { return (Doubles){0} + value; }

PRIMITIVE void multiply(Counter a, uint32_t by, Counter *low, Counter *high) {
    doubles_multiply(a, counter_of(by), low, high);
}
#endif

typedef struct {
    Counter start[4], keys[PHILOX_ROUNDS][2];
} Philox;

PRIMITIVE void philox_round(Counter block[4], const Counter key[2]) {
    Counter low[2], high[2];
    multiply(block[0], PHILOX_MULTIPLIERS[0], &low[0], &high[0]);
    multiply(block[2], PHILOX_MULTIPLIERS[1], &low[1], &high[1]);
    block[0] = high[1] ^ (block[1] ^ key[0]);
    block[1] = low[1];
    block[2] = high[0] ^ (block[3] ^ key[1]);
    block[3] = low[0];
}

/* A vector of 16-bit offsets makes this many counters. Their rounds go side by side, as each waits on its
 * products. */
enum { COUNTERS = MULTIPLIES_QUADS ? 4 : 2 };

PRIMITIVE void scramble(const Philox *philox, Counter offsets, Counter blocks[COUNTERS][4]) {
#pragma GCC unroll 4
    for (int i = 0; i < COUNTERS; i++) {
        memcpy(blocks[i], philox->start, sizeof philox->start);
        blocks[i][0] += offsets >> 16 * i & UINT16_MAX;
    }
#pragma GCC unroll 10
    for (int round = 0; round < PHILOX_ROUNDS; round++)
#pragma GCC unroll 4
        for (int i = 0; i < COUNTERS; i++) philox_round(blocks[i], philox->keys[round]);
}

/* One word of the trials in the even lanes, or in the odd ones. */
PRIMITIVE Doubles word_of(Counter blocks[COUNTERS][4], int odd, size_t word) {
#if MULTIPLIES_QUADS
    return (Doubles)bytes_select((Bytes)counter_of(UINT32_MAX), (Bytes)blocks[odd][word],
                                 (Bytes)(blocks[2 + odd][word] << 32));
#else
    return blocks[odd][word];
#endif
}

PRIMITIVE Bytes low_and_high(Doubles low, Doubles high) {
    return bytes_select((Bytes)((Doubles){0} + UINT16_MAX), (Bytes)low, (Bytes)high);
}

static void draw(size_t lanes, uint16_t *rows, size_t stride, const uint16_t *offsets,
                 const uint32_t counter[4], uint64_t seed) {
    Philox philox;
    for (uint32_t round = 0; round < PHILOX_ROUNDS; round++)
        for (int half = 0; half < 2; half++)
            philox.keys[round][half] =
                counter_of((uint32_t)(seed >> 32 * half) + round * PHILOX_KEY_STEPS[half]);
    for (int word = 0; word < 4; word++) philox.start[word] = counter_of(counter[word]);

    for (size_t at = 0; at < lanes; at += WORD_LANES) {
        Counter blocks[COUNTERS][4];
        scramble(&philox, *(const Counter *)(offsets + at), blocks);
#pragma GCC unroll 4
        for (size_t word = 0; word < 4; word++) {
            Doubles even = word_of(blocks, 0, word), odd = word_of(blocks, 1, word);
            *(Bytes *)(rows + 2 * word * stride + at) = low_and_high(even, odd << 16);
            *(Bytes *)(rows + (2 * word + 1) * stride + at) = low_and_high(even >> 16, odd);
        }
    }
}

static void top_bits(size_t lanes, uint64_t *bits, const uint16_t *words) {
    for (size_t at = 0; at < lanes; at += WORD_LANES)
        bits[at / 64] |= words_equal(*(const Words *)(words + at) >> 15, words_of(1)) << at % 64;
}

extern const LaneKernels LANES_1, LANES_2, LANES_4, LANES_8;
extern const Kernels KERNELS;
const Kernels KERNELS = {.by_width = {&LANES_1, &LANES_2, &LANES_4, &LANES_8},
                         .vector_bytes = VECTOR_BYTES,
                         .values_a_pack = SHUFFLES_WORDS ? 4 : VECTOR_BYTES / 2,
                         .draw = draw,
                         .top_bits = top_bits,
                         .find_entries = find_entries,
                         .pack = pack,
                         .plan_packing = plan_packing,
                         .pack_as_planned = pack_as_planned,
                         .thin_out = thin_out,
                         .words_as_bytes = words_as_bytes,
                         .span_of_bytes = span_of_bytes,
                         .count_bytes = count_bytes};
