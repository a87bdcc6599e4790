/* The few primitives that differ between instruction sets. The build sets VECTOR_BYTES, and USE_X86 to 1 for
 * SSE4, AVX2 or AVX-512 at that size. sets/plain.h says what each primitive does. */
#pragma once

#include "engine/kernel/kernel.h"

#include <string.h>

#define PRIMITIVE static inline __attribute__((always_inline))
#define VECTOR_OF(type, name) typedef type name __attribute__((vector_size(VECTOR_BYTES)))

/* AVX-512 shuffles words and packs lanes by itself. The others must do both by shuffling bytes. */
#define SHUFFLES_WORDS (VECTOR_BYTES == 64)

VECTOR_OF(int8_t, Bytes);
VECTOR_OF(uint8_t, UnsignedBytes);
VECTOR_OF(uint16_t, Words);
VECTOR_OF(int16_t, SignedWords);
VECTOR_OF(uint32_t, Doubles);
VECTOR_OF(uint64_t, Quads);

/* A byte shuffle stays within each part of a vector. */
enum { WORD_LANES = VECTOR_BYTES / 2, PARTS = VECTOR_BYTES / PART_LANES };

PRIMITIVE Words words_of(unsigned value) { return (Words){0} + (uint16_t)value; }
PRIMITIVE Bytes bytes_add(Bytes a, Bytes b) { return (Bytes)((UnsignedBytes)a + (UnsignedBytes)b); }
PRIMITIVE Bytes bytes_less_by(Bytes a, size_t b) { return (Bytes)((UnsignedBytes)a - (uint8_t)b); }

#if USE_X86
#include "engine/kernel/sets/x86.h"
#elif VECTOR_BYTES == 16 && defined(__aarch64__) && defined(__AARCH64EL__)
#include "engine/kernel/sets/neon.h"
#elif VECTOR_BYTES == 16 && defined(__wasm_simd128__)
#include "engine/kernel/sets/wasm.h"
#else
#include "engine/kernel/sets/plain.h"
#endif

/* table[index] for indices below `count`, which is at most 128. The table is readable to a whole part. */
PRIMITIVE Bytes bytes_look_up(const int8_t *table, size_t count, Bytes index) {
    Bytes found = bytes_shuffle(bytes_repeat(table), index);
    for (size_t first = PART_LANES; first < count; first += PART_LANES)
        found = bytes_shuffle_on(found, bytes_repeat(table + first), index, first);
    return found;
}

PRIMITIVE Bytes words_low_bytes(Words first, Words second) {
    return words_pack(first & UINT8_MAX, second & UINT8_MAX);
}
PRIMITIVE Bytes words_high_bytes(Words first, Words second) { return words_pack(first >> 8, second >> 8); }

/* index + 1 where a is less than b, and index elsewhere. */
PRIMITIVE Words words_count_less(Words index, Words a, Words b) {
#if USE_X86 && SHUFFLES_WORDS
    return (Words)_mm512_mask_add_epi16((__m512i)index, _mm512_cmplt_epu16_mask((__m512i)a, (__m512i)b),
                                        (__m512i)index, (__m512i)words_of(1));
#else
    return index - (Words)(a < b);
#endif
}

/* A bit for each lane in which the two are equal. */
PRIMITIVE uint64_t words_equal(Words a, Words b) {
#if USE_X86 && SHUFFLES_WORDS
    return _mm512_cmpeq_epi16_mask((__m512i)a, (__m512i)b);
#else
    return bytes_nonzero(words_narrow((Words)(a == b), (Words){0}));
#endif
}

PRIMITIVE uint64_t quads_total(Quads quads) {
    uint64_t total = 0;
    for (int i = 0; i < VECTOR_BYTES / 8; i++) total += quads[i];
    return total;
}

static inline size_t list_bits(uint64_t bits, size_t first_lane, uint16_t *list, size_t count) {
    for (; bits; bits &= bits - 1) list[count++] = (uint16_t)(first_lane + (size_t)__builtin_ctzll(bits));
    return count;
}
