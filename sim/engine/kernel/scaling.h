/* A vector of amounts times a fraction, exactly, for lane.h. */
#pragma once

typedef enum { BY_DIVISION, IN_FIXED_POINT, BY_RECIPROCAL } ScalingMethod;

/* In fixed point, a x ratio is a x whole + (a x fraction + bias) / 2^32. The fraction and the bias are
 * rounded up, by less than 4 / 2^16 in all, and with a denominator of at most 2^14 no exact result lies that
 * close below a whole number. */
typedef struct {
    Scaling exact;
    ScalingMethod method;
    uint16_t whole, fraction_high, fraction_low, bias_high;
    uint16_t num, bias, reciprocal, shift;
} LaneFactor;

PRIMITIVE LaneFactor lane_factor(Scaling scaling) {
    if (scaling.ratio.num == 0) scaling = (Scaling){{0, 1}, 0};
    kt_ratio ratio = scaling.ratio;
    LaneFactor factor = {scaling, BY_DIVISION};
    if (LANE_BYTES > 2 || ratio.den <= 0 || ratio.den > 1 << 14) return factor;
    factor.method = IN_FIXED_POINT;
    uint64_t fraction = (uint64_t)(((ratio.num % ratio.den << 32) + ratio.den - 1) / ratio.den);
    factor.whole = (uint16_t)(ratio.num / ratio.den);
    factor.fraction_high = (uint16_t)(fraction >> 16);
    factor.fraction_low = (uint16_t)fraction;
    factor.bias_high = (uint16_t)((scaling.bias << 16) / ratio.den + 2);
    return factor;
}

/* A quicker way, if there is one for amounts up to `greatest`: where a x num + bias fits a word, it is
 * multiplied by 1 / den, rounded up. That is exact while the rounding adds less than 1 / den. */
PRIMITIVE bool find_reciprocal(Scaling scaling, kt_amount greatest, LaneFactor *factor) {
    if (scaling.ratio.num == 0) scaling = (Scaling){{0, 1}, 0};
    int64_t num = scaling.ratio.num, den = scaling.ratio.den;
    if (LANE_BYTES > 2 || greatest == 0 || den <= 0 || (num | den) > INT16_MAX) return false;
    if (den == 1) num *= 2, den = 2;
    int shift = 31 - __builtin_clz((uint32_t)den - 1);
    int64_t one = INT64_C(1) << (16 + shift), reciprocal = (uint32_t)(one + den - 1) / (uint32_t)den;
    int64_t product = greatest * num + scaling.bias;
    *factor = (LaneFactor){.method = BY_RECIPROCAL,
                           .num = (uint16_t)num,
                           .bias = (uint16_t)scaling.bias,
                           .reciprocal = (uint16_t)reciprocal,
                           .shift = (uint16_t)shift};
    return product <= UINT16_MAX && product * (reciprocal * den - one) < one;
}

PRIMITIVE Words words_scale(Words a, const LaneFactor *factor) {
    if (factor->method == BY_RECIPROCAL)
        return words_multiply_high(a * factor->num + factor->bias, words_of(factor->reciprocal)) >>
               factor->shift;
    Words from_low = words_multiply_high(a, words_of(factor->fraction_low));
    Words rest = a * words_of(factor->fraction_high) + from_low, bias = words_of(factor->bias_high);
    Words scaled = a * words_of(factor->whole) + words_multiply_high(a, words_of(factor->fraction_high));
    return words_count_less(words_count_less(scaled, rest, from_low), rest + bias, bias);
}

/* A double's division truncates to the right whole number while both operands are below 2^53. */
static __attribute__((noinline)) lane lane_scale_by_division(lane a, Scaling scaling) {
    kt_ratio ratio = scaling.ratio;
    Element in[LANES], out[LANES];
    memcpy(in, &a, sizeof a);
    if (LANE_BYTES <= 4 && (WideAmount)ELEMENT_MAX * ratio.num + ratio.den < INT64_C(1) << 53) {
        double num = (double)ratio.num, den = (double)ratio.den, bias = (double)scaling.bias;
#pragma omp simd
        for (int i = 0; i < LANES; i++) out[i] = (Element)(int32_t)(((double)in[i] * num + bias) / den);
    } else {
        for (int i = 0; i < LANES; i++) out[i] = (Element)scale_by(in[i], scaling);
    }
    memcpy(&a, out, sizeof a);
    return a;
}

PRIMITIVE lane lane_scale(lane a, const LaneFactor *factor) {
    if (LANE_BYTES > 2 || factor->method == BY_DIVISION) return lane_scale_by_division(a, factor->exact);
    if (LANE_BYTES == 2) return (lane)words_scale((Words)a, factor);
    /* A lane outside the block may hold anything, and its excess must not spill into its neighbour. */
    Words even = words_scale((Words)a & UINT8_MAX, factor) & UINT8_MAX;
    return (lane)(even | words_scale((Words)a >> 8, factor) << 8);
}
