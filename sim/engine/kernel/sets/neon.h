/* The primitives of plain.h in Arm's NEON. */
#pragma once

#include <arm_neon.h>

#define MULTIPLIES_QUADS 0
PRIMITIVE void doubles_multiply(Doubles a, Doubles b, Doubles *low, Doubles *high) {
    uint32x4_t first = (uint32x4_t)vmull_u32(vget_low_u32((uint32x4_t)a), vget_low_u32((uint32x4_t)b));
    uint32x4_t second = (uint32x4_t)vmull_high_u32((uint32x4_t)a, (uint32x4_t)b);
    *low = (Doubles)vuzp1q_u32(first, second);
    *high = (Doubles)vuzp2q_u32(first, second);
}

PRIMITIVE Words words_multiply_high(Words a, Words b) {
    uint32x4_t first = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    return (Words)vuzp2q_u16((uint16x8_t)first, (uint16x8_t)vmull_high_u16((uint16x8_t)a, (uint16x8_t)b));
}

PRIMITIVE Bytes bytes_select(Bytes mask, Bytes a, Bytes b) {
    return (Bytes)vbslq_s8((uint8x16_t)mask, (int8x16_t)a, (int8x16_t)b);
}
PRIMITIVE Bytes bytes_min(Bytes a, Bytes b) { return (Bytes)vminq_s8((int8x16_t)a, (int8x16_t)b); }
PRIMITIVE Bytes bytes_max(Bytes a, Bytes b) { return (Bytes)vmaxq_s8((int8x16_t)a, (int8x16_t)b); }
PRIMITIVE SignedWords words_min(SignedWords a, SignedWords b) {
    return (SignedWords)vminq_s16((int16x8_t)a, (int16x8_t)b);
}
PRIMITIVE SignedWords words_max(SignedWords a, SignedWords b) {
    return (SignedWords)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}
PRIMITIVE Quads words_sum(Words words) { return (Quads)vpaddlq_u16((uint16x8_t)words); }
PRIMITIVE Quads bytes_sum(Bytes bytes) { return words_sum((Words)vpaddlq_u8((uint8x16_t)bytes)); }

PRIMITIVE Bytes bytes_repeat(const void *part) { return (Bytes)vld1q_s8(part); }
PRIMITIVE void bytes_store_part(void *out, Bytes bytes, size_t part) {
    (void)part;
    vst1q_s8(out, (int8x16_t)bytes);
}

PRIMITIVE Bytes bytes_fence(Bytes index) { return index; }
PRIMITIVE Bytes bytes_shuffle(Bytes table, Bytes index) {
    return (Bytes)vqtbl1q_s8((int8x16_t)table, (uint8x16_t)index);
}
PRIMITIVE Bytes bytes_shuffle_on(Bytes found, Bytes part, Bytes index, size_t first) {
    return (Bytes)vqtbx1q_s8((int8x16_t)found, (int8x16_t)part, (uint8x16_t)bytes_less_by(index, first));
}

PRIMITIVE Bytes words_pack(Words first, Words second) {
    return (Bytes)vqmovn_high_u16(vqmovn_u16((uint16x8_t)first), (uint16x8_t)second);
}
PRIMITIVE Bytes bytes_reorder(Bytes bytes) { return bytes; }
PRIMITIVE Words bytes_interleave(Bytes low, Bytes high, int half) {
    return (Words)(half ? vzip2q_s8((int8x16_t)low, (int8x16_t)high)
                        : vzip1q_s8((int8x16_t)low, (int8x16_t)high));
}
PRIMITIVE Bytes words_narrow(Words first, Words second) {
    return (Bytes)vuzp1q_s8((int8x16_t)first, (int8x16_t)second);
}
PRIMITIVE Words words_widen(const uint8_t *bytes) { return (Words)vmovl_u8(vld1_u8(bytes)); }

PRIMITIVE uint64_t bytes_nonzero(Bytes bytes) {
    uint8x16_t bits = (uint8x16_t)((Quads)(bytes != 0) & UINT64_C(0x8040201008040201));
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
PRIMITIVE bool bytes_any(Bytes bytes) { return vmaxvq_u32((uint32x4_t)bytes) != 0; }
