/* The primitives of plain.h in SSE4, AVX2 and AVX-512, which mostly differ by a prefix. */
#pragma once

#include <immintrin.h>

#if VECTOR_BYTES == 64
typedef __m512i Native;
#define NATIVE(name) _mm512_##name
#elif VECTOR_BYTES == 32
typedef __m256i Native;
#define NATIVE(name) _mm256_##name
#else
typedef __m128i Native;
#define NATIVE(name) _mm_##name
#endif
#define OF_BOTH(name, a, b) NATIVE(name)((Native)(a), (Native)(b))

#define MULTIPLIES_QUADS 1
PRIMITIVE Quads quads_multiply(Quads a, Quads b) { return (Quads)OF_BOTH(mul_epu32, a, b); }
PRIMITIVE Words words_multiply_high(Words a, Words b) { return (Words)OF_BOTH(mulhi_epu16, a, b); }
PRIMITIVE Bytes bytes_min(Bytes a, Bytes b) { return (Bytes)OF_BOTH(min_epi8, a, b); }
PRIMITIVE Bytes bytes_max(Bytes a, Bytes b) { return (Bytes)OF_BOTH(max_epi8, a, b); }
PRIMITIVE SignedWords words_min(SignedWords a, SignedWords b) {
    return (SignedWords)OF_BOTH(min_epi16, a, b);
}
PRIMITIVE SignedWords words_max(SignedWords a, SignedWords b) {
    return (SignedWords)OF_BOTH(max_epi16, a, b);
}
PRIMITIVE Quads words_sum(Words words) { return (Quads)OF_BOTH(madd_epi16, words, words_of(1)); }
PRIMITIVE Quads bytes_sum(Bytes bytes) { return (Quads)OF_BOTH(sad_epu8, bytes, words_of(0)); }
PRIMITIVE Bytes bytes_fence(Bytes index) { return (Bytes)OF_BOTH(adds_epu8, index, words_of(0x7070)); }
PRIMITIVE Bytes bytes_shuffle(Bytes table, Bytes index) { return (Bytes)OF_BOTH(shuffle_epi8, table, index); }
PRIMITIVE Bytes words_pack(Words first, Words second) { return (Bytes)OF_BOTH(packus_epi16, first, second); }

PRIMITIVE Words bytes_interleave(Bytes low, Bytes high, int half) {
    return (Words)(half ? OF_BOTH(unpackhi_epi8, low, high) : OF_BOTH(unpacklo_epi8, low, high));
}

#if VECTOR_BYTES == 64
PRIMITIVE Bytes bytes_select(Bytes mask, Bytes a, Bytes b) { return b ^ ((a ^ b) & mask); }
PRIMITIVE Bytes bytes_repeat(const void *part) {
    return (Bytes)_mm512_broadcast_i32x4(_mm_loadu_si128(part));
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) {
    return (Bytes)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), (Native)bytes);
}
PRIMITIVE Words words_widen(const uint8_t *bytes) {
    return (Words)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes));
}
PRIMITIVE uint64_t bytes_nonzero(Bytes bytes) { return OF_BOTH(test_epi8_mask, bytes, bytes); }
PRIMITIVE bool bytes_any(Bytes bytes) { return bytes_nonzero(bytes) != 0; }
PRIMITIVE uint64_t bits_deposit(uint64_t source, uint64_t places) { return _pdep_u64(source, places); }

PRIMITIVE Words words_look_up(const uint16_t *table, size_t count, Words index) {
    __m512i found = _mm512_permutexvar_epi16((__m512i)index, _mm512_loadu_si512(table));
    for (unsigned first = 32; first < count; first += 32)
        found = _mm512_mask_permutexvar_epi16(found, OF_BOTH(cmpge_epu16_mask, index, words_of(first)),
                                              (__m512i)index, _mm512_loadu_si512(table + first));
    return (Words)found;
}
#else
PRIMITIVE Bytes bytes_select(Bytes mask, Bytes a, Bytes b) {
    return (Bytes)NATIVE(blendv_epi8)((Native)b, (Native)a, (Native)mask);
}
PRIMITIVE uint64_t bytes_nonzero(Bytes bytes) {
    return (uint32_t)NATIVE(movemask_epi8)((Native)(bytes == 0)) ^ (UINT32_MAX >> (32 - VECTOR_BYTES));
}
#endif

#if VECTOR_BYTES == 32
PRIMITIVE Bytes bytes_repeat(const void *part) {
    return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128(part));
}
PRIMITIVE void bytes_store_part(void *out, Bytes bytes, size_t part) {
    _mm_storeu_si128(out, part ? _mm256_extracti128_si256((Native)bytes, 1)
                               : _mm256_castsi256_si128((Native)bytes));
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) { return (Bytes)_mm256_permute4x64_epi64((Native)bytes, 0xd8); }
PRIMITIVE Words words_widen(const uint8_t *bytes) {
    return (Words)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
}
PRIMITIVE bool bytes_any(Bytes bytes) { return !OF_BOTH(testz_si256, bytes, bytes); }
#elif VECTOR_BYTES == 16
PRIMITIVE Bytes bytes_repeat(const void *part) { return (Bytes)_mm_loadu_si128(part); }
PRIMITIVE void bytes_store_part(void *out, Bytes bytes, size_t part) {
    (void)part;
    _mm_storeu_si128(out, (Native)bytes);
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) { return bytes; }
PRIMITIVE Words words_widen(const uint8_t *bytes) {
    return (Words)_mm_cvtepu8_epi16(_mm_loadl_epi64((const void *)bytes));
}
PRIMITIVE bool bytes_any(Bytes bytes) { return !OF_BOTH(testz_si128, bytes, bytes); }
#endif

PRIMITIVE Bytes bytes_shuffle_on(Bytes found, Bytes part, Bytes index, size_t first) {
    return bytes_select((Bytes)(index > (int8_t)(first - 1)), bytes_shuffle(part, index), found);
}

PRIMITIVE Bytes words_narrow(Words first, Words second) {
    return bytes_reorder((Bytes)OF_BOTH(packs_epi16, first, second));
}
