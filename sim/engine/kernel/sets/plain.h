/* The primitives in plain C, at any size, for vector.h. The other files here give the same in one or two
 * instructions each. */
#pragma once

/* The whole products of each lane's low 32 bits. A set without this has doubles_multiply: see words.c. */
#define MULTIPLIES_QUADS 1
PRIMITIVE Quads quads_multiply(Quads a, Quads b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }

PRIMITIVE Words words_multiply_high(Words a, Words b) {
    Doubles even = ((Doubles)a & UINT16_MAX) * ((Doubles)b & UINT16_MAX),
            odd = ((Doubles)a >> 16) * ((Doubles)b >> 16);
    return (Words)(even >> 16 | (odd & 0xffff0000));
}

/* For a mask of lanes of any width. */
PRIMITIVE Bytes bytes_select(Bytes mask, Bytes a, Bytes b) { return b ^ ((a ^ b) & mask); }

PRIMITIVE Bytes bytes_min(Bytes a, Bytes b) { return bytes_select((Bytes)(a < b), a, b); }
PRIMITIVE Bytes bytes_max(Bytes a, Bytes b) { return bytes_select((Bytes)(a < b), b, a); }
PRIMITIVE SignedWords words_min(SignedWords a, SignedWords b) {
    return (SignedWords)bytes_select((Bytes)(a < b), (Bytes)a, (Bytes)b);
}
PRIMITIVE SignedWords words_max(SignedWords a, SignedWords b) {
    return (SignedWords)bytes_select((Bytes)(a < b), (Bytes)b, (Bytes)a);
}

/* Adds neighbours into the low or both halves of each quad. Bytes are unsigned, and words below 2^15. */
PRIMITIVE Quads words_sum(Words words) {
    return (Quads)(((Doubles)words & UINT16_MAX) + ((Doubles)words >> 16));
}
PRIMITIVE Quads bytes_sum(Bytes bytes) { return words_sum(((Words)bytes & UINT8_MAX) + ((Words)bytes >> 8)); }

/* The same 16 bytes in every part; and one part of a vector. Neither address need be aligned. */
PRIMITIVE Bytes bytes_repeat(const void *part) {
    Bytes bytes = {0};
    for (int i = 0; i < VECTOR_BYTES; i++) bytes[i] = ((const int8_t *)part)[i % PART_LANES];
    return bytes;
}
PRIMITIVE void bytes_store_part(void *out, Bytes bytes, size_t part) {
    memcpy(out, (const int8_t *)&bytes + part * PART_LANES, PART_LANES);
}

/* table[index] within each part. An index past 15 gives anything, or 0 if it has been through bytes_fence. */
PRIMITIVE Bytes bytes_fence(Bytes index) { return index; }
PRIMITIVE Bytes bytes_shuffle(Bytes table, Bytes index) {
    Bytes found = {0};
    for (int i = 0; i < VECTOR_BYTES; i++)
        found[i] = table[i - i % PART_LANES + (index[i] & (PART_LANES - 1))];
    return found & (Bytes)((UnsignedBytes)index < PART_LANES);
}

/* Goes on to the part of a longer table that starts at `first`. */
PRIMITIVE Bytes bytes_shuffle_on(Bytes found, Bytes part, Bytes index, size_t first) {
    return found | bytes_shuffle(part, bytes_less_by(index, first));
}

/* Two vectors of words below 2^15 as bytes that stop at 255, in an order of the set's own. Except at 64
 * bytes, bytes_reorder goes between that order and the true one, either way; and bytes_interleave makes two
 * vectors of words again from their low and high bytes. */
PRIMITIVE Bytes words_pack(Words first, Words second) {
    Bytes bytes = {0};
    first |= (Words)(first > UINT8_MAX);
    second |= (Words)(second > UINT8_MAX);
    for (int i = 0; i < WORD_LANES; i++)
        bytes[i] = (int8_t)first[i], bytes[WORD_LANES + i] = (int8_t)second[i];
    return bytes;
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) { return bytes; }
PRIMITIVE Words bytes_interleave(Bytes low, Bytes high, int half) {
    Words words = {0};
    for (int i = 0; i < WORD_LANES; i++)
        words[i] =
            (uint16_t)((uint8_t)low[half * WORD_LANES + i] | (uint8_t)high[half * WORD_LANES + i] << 8);
    return words;
}

/* Two vectors of values from -128 to 127, in order, as one. */
PRIMITIVE Bytes words_narrow(Words first, Words second) {
    return words_pack(first & UINT8_MAX, second & UINT8_MAX);
}

PRIMITIVE Words words_widen(const uint8_t *bytes) {
    Words words = {0};
    for (int i = 0; i < WORD_LANES; i++) words[i] = bytes[i];
    return words;
}

/* A bit for each byte that is not 0, and whether there is one. */
PRIMITIVE uint64_t bytes_nonzero(Bytes bytes) {
    uint64_t bits = 0;
    for (int i = 0; i < VECTOR_BYTES; i++) bits |= (uint64_t)(bytes[i] != 0) << i;
    return bits;
}
PRIMITIVE bool bytes_any(Bytes bytes) {
    uint64_t any = 0;
    for (int i = 0; i < VECTOR_BYTES / 8; i++) any |= ((Quads)bytes)[i];
    return any != 0;
}

#if SHUFFLES_WORDS
/* table[index] for indices below `count`. The table is readable to the next multiple of 32 entries. */
PRIMITIVE Words words_look_up(const uint16_t *table, size_t count, Words index) {
    Words found = {0};
    for (int i = 0; i < WORD_LANES; i++) found[i] = index[i] < count ? table[index[i]] : 0;
    return found;
}

/* Spreads the low bits of `source` over the set bits of `places`. */
PRIMITIVE uint64_t bits_deposit(uint64_t source, uint64_t places) {
    uint64_t bits = 0;
    for (; places; places &= places - 1, source >>= 1) bits |= places & -places & -(source & 1);
    return bits;
}
#endif
