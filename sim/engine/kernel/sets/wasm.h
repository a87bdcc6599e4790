/* The primitives of plain.h in WebAssembly's SIMD. */
#pragma once

#include <wasm_simd128.h>

#define OF_BOTH(name, a, b) wasm_##name((v128_t)(a), (v128_t)(b))

#define MULTIPLIES_QUADS 0
PRIMITIVE void doubles_multiply(Doubles a, Doubles b, Doubles *low, Doubles *high) {
    v128_t first = OF_BOTH(u64x2_extmul_low_u32x4, a, b), second = OF_BOTH(u64x2_extmul_high_u32x4, a, b);
    *low = (Doubles)wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
    *high = (Doubles)wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
}

PRIMITIVE Words words_multiply_high(Words a, Words b) {
    Doubles first = (Doubles)OF_BOTH(u32x4_extmul_low_u16x8, a, b) >> 16;
    Doubles second = (Doubles)OF_BOTH(u32x4_extmul_high_u16x8, a, b) >> 16;
    return (Words)OF_BOTH(u16x8_narrow_i32x4, first, second);
}

PRIMITIVE Bytes bytes_select(Bytes mask, Bytes a, Bytes b) {
    return (Bytes)wasm_v128_bitselect((v128_t)a, (v128_t)b, (v128_t)mask);
}
PRIMITIVE Bytes bytes_min(Bytes a, Bytes b) { return (Bytes)OF_BOTH(i8x16_min, a, b); }
PRIMITIVE Bytes bytes_max(Bytes a, Bytes b) { return (Bytes)OF_BOTH(i8x16_max, a, b); }
PRIMITIVE SignedWords words_min(SignedWords a, SignedWords b) {
    return (SignedWords)OF_BOTH(i16x8_min, a, b);
}
PRIMITIVE SignedWords words_max(SignedWords a, SignedWords b) {
    return (SignedWords)OF_BOTH(i16x8_max, a, b);
}
PRIMITIVE Quads words_sum(Words words) { return (Quads)wasm_i32x4_extadd_pairwise_i16x8((v128_t)words); }
PRIMITIVE Quads bytes_sum(Bytes bytes) {
    return words_sum((Words)wasm_u16x8_extadd_pairwise_u8x16((v128_t)bytes));
}

PRIMITIVE Bytes bytes_repeat(const void *part) { return (Bytes)wasm_v128_load(part); }
PRIMITIVE void bytes_store_part(void *out, Bytes bytes, size_t part) {
    (void)part;
    wasm_v128_store(out, (v128_t)bytes);
}

PRIMITIVE Bytes bytes_fence(Bytes index) { return index; }
PRIMITIVE Bytes bytes_shuffle(Bytes table, Bytes index) {
    return (Bytes)OF_BOTH(i8x16_swizzle, table, index);
}
PRIMITIVE Bytes bytes_shuffle_on(Bytes found, Bytes part, Bytes index, size_t first) {
    return found | bytes_shuffle(part, bytes_less_by(index, first));
}

PRIMITIVE Bytes words_pack(Words first, Words second) {
    return (Bytes)OF_BOTH(u8x16_narrow_i16x8, first, second);
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) { return bytes; }
PRIMITIVE Words bytes_interleave(Bytes low, Bytes high, int half) {
    if (half)
        return (Words)wasm_i8x16_shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                         31);
    return (Words)wasm_i8x16_shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
PRIMITIVE Bytes words_narrow(Words first, Words second) {
    return (Bytes)OF_BOTH(i8x16_narrow_i16x8, first, second);
}
PRIMITIVE Words words_widen(const uint8_t *bytes) { return (Words)wasm_u16x8_load8x8(bytes); }

PRIMITIVE uint64_t bytes_nonzero(Bytes bytes) { return (uint32_t)wasm_i8x16_bitmask((v128_t)(bytes != 0)); }
PRIMITIVE bool bytes_any(Bytes bytes) { return wasm_v128_any_true((v128_t)bytes); }
