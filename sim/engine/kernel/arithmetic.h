/* The kernels for the fine instructions, for lanes.c. */
#pragma once

#include "engine/kernel/lane.h"

typedef enum { EVERYWHERE, WITHIN_MASK, NARROWING } Writing;

PRIMITIVE lane lane_calculate(Opcode opcode, lane a, lane b, lane c) {
    switch (opcode) {
#define X(name, count, formula)                                                                              \
    case DO_##name: return (formula);
        FOR_EACH_ARITHMETIC(X)
#undef X
    default: return a;
    }
}

PRIMITIVE int64_t calculate(size_t lanes, void *out, Input a, Input b, const void *mask, Opcode opcode,
                            Writing writing) {
    lane same[2][STRIDE], none = {0};
    Stream first = stream_of(a, same[0]), second = opcode == DO_COPY ? first : stream_of(b, same[1]);
    LaneSum count = {0};
    EACH_STRIDE(i) {
        lane seen = none;
        EACH_IN_STRIDE(k) {
            lane x = stream_at(first, i)[k], y = stream_at(second, i)[k];
            lane result = opcode == DO_SELECT ? lane_calculate(opcode, READ(mask, i + k), x, y)
                                              : lane_calculate(opcode, x, y, none);
            if (writing == WITHIN_MASK) result = lane_select(READ(mask, i + k), result, AT(out, i + k));
            if (writing == NARROWING) seen = lane_subtract(seen, result &= READ(mask, i + k));
            AT(out, i + k) = result;
        }
        count = sum_add(count, seen);
    }
    return writing == NARROWING ? sum_total(count) : 0;
}

#define FOR_EACH_WITHIN_MASK(X) X(COPY) X(ADD) X(SUBTRACT) X(MIN) X(MAX) X(AND)
#define FOR_EACH_NARROWING(X) X(COPY) X(LESS) X(EQUAL) X(AND) X(OR) X(AND_NOT)

#define X(name, ...)                                                                                         \
    static void calculate_##name(size_t lanes, void *out, Input a, Input b) {                                \
        if (DO_##name != DO_SELECT) calculate(lanes, out, a, b, NULL, DO_##name, EVERYWHERE);                \
    }
FOR_EACH_ARITHMETIC(X)
#undef X

#define X(name)                                                                                              \
    static void within_##name(size_t lanes, void *out, Input a, Input b, const void *mask) {                 \
        calculate(lanes, out, a, b, mask, DO_##name, WITHIN_MASK);                                           \
    }
FOR_EACH_WITHIN_MASK(X)
#undef X

#define X(name)                                                                                              \
    static int64_t narrow_##name(size_t lanes, void *out, Input a, Input b, const void *mask) {              \
        return calculate(lanes, out, a, b, mask, DO_##name, NARROWING);                                      \
    }
FOR_EACH_NARROWING(X)
#undef X

static void select_by_mask(size_t lanes, void *out, Input a, Input b, const void *mask) {
    calculate(lanes, out, a, b, mask, DO_SELECT, EVERYWHERE);
}

static void scale(size_t lanes, void *out, const void *values, Scaling scaling, kt_amount greatest) {
    LaneFactor quick;
    if (find_reciprocal(scaling, greatest, &quick)) {
        EACH_VECTOR(i) AT(out, i) = lane_scale(READ(values, i), &quick);
        return;
    }
    LaneFactor factor = lane_factor(scaling);
    EACH_VECTOR(i) AT(out, i) = lane_scale(READ(values, i), &factor);
}
