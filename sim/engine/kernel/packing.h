/* The kernels that pack columns down to some of their lanes, for words.c. */
#pragma once

#include "engine/kernel/vector.h"

PRIMITIVE size_t pack_one_by_one(size_t lanes, uint8_t *out, const uint8_t *values, size_t width,
                                 const uint64_t *bits) {
    size_t count = 0;
    for (size_t group = 0; group < lanes / LANE_GROUP; group++)
        for (uint64_t left = bits[group]; left; left &= left - 1)
            memmove(out + count++ * width,
                    values + (group * LANE_GROUP + (size_t)__builtin_ctzll(left)) * width, width);
    return count;
}

#if USE_X86 && SHUFFLES_WORDS
/* The first AVX-512 processors lack these two instructions, and pack by shuffle instead. */
__attribute__((target("avx512vbmi2"))) static size_t
pack_by_compress(size_t lanes, uint8_t *out, const uint8_t *values, size_t width, const uint64_t *bits) {
    uint8_t *at = out;
    for (size_t group = 0; group < lanes / LANE_GROUP && width == 1; group++) {
        __m512i bytes = _mm512_load_si512(values + group * 64);
        uint64_t kept = bits[group];
        _mm512_storeu_si512(at, _mm512_mask_compress_epi8(bytes, kept, bytes));
        at += __builtin_popcountll(kept);
    }
    for (size_t half = 0; half < lanes / WORD_LANES && width == 2; half++) {
        __m512i words = _mm512_load_si512(values + half * 64);
        uint32_t kept = (uint32_t)(bits[half / 2] >> half % 2 * 32);
        _mm512_storeu_si512(at, _mm512_mask_compress_epi16(words, kept, words));
        at += 2 * __builtin_popcount(kept);
    }
    return (size_t)(at - out) >> (width - 1);
}
#endif

/* Moves the lanes of 8 that `kept` names to the front. It reads 16 bytes, and writes those of 8 lanes. */
PRIMITIVE void pack_eight(uint8_t *out, const uint8_t *values, size_t width, uint8_t kept) {
#if USE_X86
    __m128i places = width == 1 ? _mm_loadl_epi64((const void *)packed_bytes[kept])
                                : _mm_loadu_si128((const void *)packed_words[kept]);
    __m128i packed = _mm_shuffle_epi8(_mm_loadu_si128((const void *)values), places);
#else
    Bytes packed = bytes_shuffle(bytes_repeat(values),
                                 bytes_repeat(width == 1 ? packed_bytes[kept] : packed_words[kept]));
#endif
    memcpy(out, &packed, 8 * width);
}

PRIMITIVE size_t pack_narrow(size_t lanes, uint8_t *out, const uint8_t *values, size_t width,
                             const uint64_t *bits) {
#if USE_X86 && SHUFFLES_WORDS
    if (__builtin_cpu_supports("avx512vbmi2")) return pack_by_compress(lanes, out, values, width, bits);
#endif
    size_t count = 0;
    for (size_t group = 0; group < lanes / LANE_GROUP; group++) {
        if (bits[group] == 0) continue;
#pragma GCC unroll 8
        for (size_t at = group * LANE_GROUP; at < (group + 1) * LANE_GROUP; at += 8) {
            uint8_t kept = ((const uint8_t *)bits)[at / 8];
            pack_eight(out + count * width, values + at * width, width, kept);
            count += (size_t)__builtin_popcount(kept);
        }
    }
    return count;
}

static size_t pack(size_t lanes, void *out, const void *values, size_t width, const uint64_t *bits) {
    switch (width) {
    case 1: return pack_narrow(lanes, out, values, 1, bits);
    case 2: return pack_narrow(lanes, out, values, 2, bits);
    case 4: return pack_one_by_one(lanes, out, values, 4, bits);
    default: return pack_one_by_one(lanes, out, values, 8, bits);
    }
}

#if SHUFFLES_WORDS
static void plan_packing(size_t lanes, Packing *packing, const uint64_t *bits) {
    packing->lanes = lanes;
    memcpy(packing->bits, bits, lanes / 8);
}

static void pack_as_planned(const Packing *packing, void *out, const void *values, size_t width) {
    pack(packing->lanes, out, values, width, packing->bits);
}

static void thin_out(Packing *packing, const uint64_t *bits) {
    for (size_t group = 0, at = 0; group < packing->lanes / LANE_GROUP; group++) {
        uint64_t next = bits[at / 64] >> at % 64 | bits[at / 64 + 1] << 1 << (63 - at % 64);
        at += (size_t)__builtin_popcountll(packing->bits[group]);
        packing->bits[group] = bits_deposit(next, packing->bits[group]);
    }
}
#else
/* The places of the lanes to keep in each half of a part. */
PRIMITIVE Quads places_of(unsigned kept) {
    uint64_t first, second;
    memcpy(&first, packed_bytes[kept & UINT8_MAX], sizeof first);
    memcpy(&second, packed_bytes[kept >> 8], sizeof second);
    return (Quads){first, second + UINT64_C(0x0808080808080808)};
}

/* Gives where the next part's lanes go. */
PRIMITIVE size_t plan_part(Packing *packing, size_t part, size_t start, unsigned kept, Quads places) {
    uint8_t *shuffle = packing->shuffles + part * PART_LANES;
    uint64_t first = places[0], second = places[1];
    packing->starts[part] = (uint16_t)start;
    memcpy(shuffle, &first, sizeof first);
    memcpy(shuffle + __builtin_popcount(kept & UINT8_MAX), &second, sizeof second);
    return start + (size_t)__builtin_popcount(kept);
}

static void plan_packing(size_t lanes, Packing *packing, const uint64_t *bits) {
    size_t start = 0;
#pragma GCC unroll 2
    for (size_t part = 0; part < lanes / PART_LANES; part++) {
        unsigned kept = ((const uint16_t *)bits)[part];
        start = plan_part(packing, part, start, kept, places_of(kept));
    }
    packing->starts[lanes / PART_LANES] = (uint16_t)start;
    packing->lanes = lanes;
}

/* Shuffles the shuffles, since depositing bits is very slow on some processors. */
static void thin_out(Packing *packing, const uint64_t *bits) {
    size_t start = 0, parts = packing->lanes / PART_LANES;
    for (size_t part = 0, from = 0; part < parts; part++) {
        size_t to = packing->starts[part + 1];
        uint32_t nearby;
        memcpy(&nearby, (const uint8_t *)bits + from / 8, sizeof nearby);
        unsigned kept = nearby >> from % 8 & ((1U << (to - from)) - 1);
        Bytes places =
            bytes_shuffle(bytes_repeat(packing->shuffles + part * PART_LANES), (Bytes)places_of(kept));
        start = plan_part(packing, part, start, kept, (Quads)places);
        from = to;
    }
    packing->starts[parts] = (uint16_t)start;
}

PRIMITIVE Bytes shuffle_at(const Packing *packing, size_t at, Bytes bytes) {
    Bytes places;
    memcpy(&places, packing->shuffles + at, sizeof places);
    return bytes_shuffle(bytes, places);
}

PRIMITIVE void pack_bytes(const Packing *packing, uint8_t *out, const uint8_t *values) {
    const uint16_t *starts = packing->starts;
#pragma GCC unroll 2
    for (size_t at = 0, lanes = packing->lanes; at < lanes; at += VECTOR_BYTES, starts += PARTS) {
        Bytes kept = shuffle_at(packing, at, *(const Bytes *)(values + at));
        for (size_t part = 0; part < PARTS; part++) bytes_store_part(out + starts[part], kept, part);
    }
}

PRIMITIVE void pack_words(const Packing *packing, uint16_t *out, const uint16_t *values) {
    const uint16_t *starts = packing->starts;
    for (size_t at = 0, lanes = packing->lanes; at < lanes; at += VECTOR_BYTES, starts += PARTS) {
        Words first = *(const Words *)(values + at), second = *(const Words *)(values + at + WORD_LANES);
        Bytes low = shuffle_at(packing, at, bytes_reorder(words_low_bytes(first, second)));
        Bytes high = shuffle_at(packing, at, bytes_reorder(words_high_bytes(first, second)));
        for (size_t part = 0; part < PARTS; part++) {
            uint16_t *to = out + starts[part];
            bytes_store_part(to, (Bytes)bytes_interleave(low, high, 0), part);
            bytes_store_part(to + PART_LANES / 2, (Bytes)bytes_interleave(low, high, 1), part);
        }
    }
}

PRIMITIVE void pack_wide(const Packing *packing, uint8_t *out, const uint8_t *values, size_t width) {
    for (size_t part = 0; part < packing->lanes / PART_LANES; part++) {
        const uint8_t *place = packing->shuffles + part * PART_LANES;
        for (size_t at = packing->starts[part], end = packing->starts[part + 1]; at < end; at++)
            memmove(out + at * width, values + (part * PART_LANES + *place++) * width, width);
    }
}

static void pack_as_planned(const Packing *packing, void *out, const void *values, size_t width) {
    switch (width) {
    case 1: pack_bytes(packing, out, values); break;
    case 2: pack_words(packing, out, values); break;
    case 4: pack_wide(packing, out, values, 4); break;
    default: pack_wide(packing, out, values, 8); break;
    }
}
#endif
