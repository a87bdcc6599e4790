/* The kernels for one width of lane. */
#include "engine/kernel/arithmetic.h"
#include "engine/kernel/pools.h"
#include "engine/kernel/tables.h"

static int64_t sum(size_t lanes, const void *values, const void *mask) {
    LaneSum total = {0};
    EACH_VECTOR(i) total = sum_add(total, READ(values, i) & READ(mask, i));
    return sum_total(total);
}

static void nonzero_bits(size_t lanes, uint64_t *bits, const void *values) {
    enum { PER_GROUP = LANE_GROUP / LANES };
    for (size_t group = 0; group < lanes / LANE_GROUP; group++) {
        uint64_t word = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < PER_GROUP; i++)
            word |= lane_nonzero(READ(values, group * PER_GROUP + i)) << i * LANES;
        bits[group] = word;
    }
}

static void count_values(size_t lanes, const void *values, const kt_amount *wanted, int64_t *counts) {
    enum { VECTORS_AT_A_TIME = INT8_MAX }; /* the lanes themselves count, as far as the narrowest can */
    lane sought[VALUES_AT_ONCE];
    for (int k = 0; k < VALUES_AT_ONCE; k++) sought[k] = lane_of(wanted[k]);
    LaneSum totals[VALUES_AT_ONCE] = {{0}};
    for (size_t first = 0, end = 0; first < lanes / LANES; first = end) {
        end = first + VECTORS_AT_A_TIME < lanes / LANES ? first + VECTORS_AT_A_TIME : lanes / LANES;
        lane seen[VALUES_AT_ONCE] = {{0}};
        for (size_t i = first; i < end; i++)
#pragma GCC unroll 4
            for (int k = 0; k < VALUES_AT_ONCE; k++) seen[k] -= (lane)(READ(values, i) == sought[k]);
        for (int k = 0; k < VALUES_AT_ONCE; k++) totals[k] = sum_add(totals[k], seen[k]);
    }
    for (int k = 0; k < VALUES_AT_ONCE; k++) counts[k] = sum_total(totals[k]);
}

static bool fill_gaps(size_t lanes, void *kept, void *rest, const void *values) {
    lane any = {0};
    EACH_VECTOR(i) {
        lane moved = READ(values, i) & lane_equal(READ(kept, i), (lane){0}), left = READ(values, i) ^ moved;
        AT(kept, i) |= moved;
        AT(rest, i) = left;
        any |= left;
    }
    return bytes_any((Bytes)any);
}

static void gather(size_t lanes, void *out, const void *values, const uint16_t *places) {
#pragma GCC unroll 8
    for (size_t at = 0; at < lanes; at++) ((Element *)out)[at] = ((const Element *)values)[places[at]];
}

static void scatter(size_t count, void *out, Input values, const uint16_t *places) {
    Element same = lane_of(values.value)[0];
    const Element *from = values.column ? values.column : &same;
    size_t moves = values.column ? SIZE_MAX : 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++) ((Element *)out)[places[at]] = from[at & moves];
}

static void low_bytes(size_t lanes, uint8_t *out, const void *values, uint8_t bits) {
#if LANE_BYTES == 1
    EACH_VECTOR(i) AT(out, i) = READ(values, i) & (int8_t)bits;
#elif LANE_BYTES == 2
    for (size_t i = 0; i < lanes / VECTOR_BYTES; i++)
        AT(out, i) =
            (lane)words_narrow((Words)READ(values, 2 * i) & bits, (Words)READ(values, 2 * i + 1) & bits);
#else
    for (size_t at = 0; at < lanes; at++) out[at] = (uint8_t)((const Element *)values)[at] & bits;
#endif
}

/* The low half of a word adds less than the count to the product, so it matters only near a carry. */
static size_t rank(size_t lanes, void *out, const uint16_t *words, Input counts, uint16_t *ties) {
    size_t tie_count = 0;
    lane same[STRIDE];
    Stream among = stream_of(counts, same);
    EACH_VECTOR(i) {
        lane own = *stream_at(among, i), ranks = {0}, tied = {0};
        if (LANE_BYTES <= 2) {
            Words ranked[2] = {{0}}, near[2] = {{0}};
            for (size_t half = 0; half < (LANE_BYTES == 1 ? 2 : 1); half++) {
                Words word = *(const Words *)(words + i * LANES + half * WORD_LANES);
                Words count =
                    LANE_BYTES == 2 ? (Words)own : words_widen((const uint8_t *)&own + half * WORD_LANES);
                ranked[half] = words_multiply_high(word, count);
                near[half] = (Words)(word * count + count < count);
            }
            ranks = LANE_BYTES == 2 ? (lane)ranked[0] : (lane)words_narrow(ranked[0], ranked[1]);
            tied = LANE_BYTES == 2 ? (lane)near[0] : (lane)words_narrow(near[0], near[1]);
        }
        for (size_t k = 0; LANE_BYTES > 2 && k < LANES; k++) {
            uint32_t product = (uint32_t)words[i * LANES + k] * (uint16_t)own[k];
            ranks[k] = (Element)(product >> 16);
            tied[k] = (product & UINT16_MAX) + (uint16_t)own[k] > UINT16_MAX;
        }
        AT(out, i) = ranks;
        if (bytes_any((Bytes)tied)) tie_count = list_bits(lane_nonzero(tied), i * LANES, ties, tie_count);
    }
    return tie_count;
}

/* The one who is picked comes after all those up to whom no more than `rank` are eligible. */
static void pick_by_rank(size_t lanes, void *out, Input rank, const Input *eligible, int32_t count) {
    lane same[1 + KT_MAX_MEMBERS][STRIDE], nobody = lane_of(-1), all = lane_of(count);
    Stream ranks = stream_of(rank, same[0]), members[KT_MAX_MEMBERS];
    for (int32_t member = 0; member < count; member++)
        members[member] = stream_of(eligible[member], same[1 + member]);
    EACH_STRIDE(i) {
        lane left[STRIDE], passed[STRIDE] = {{0}};
        EACH_IN_STRIDE(k) left[k] = stream_at(ranks, i)[k];
        for (int32_t member = 0; member < count; member++) {
            EACH_IN_STRIDE(k) {
                left[k] = lane_add(left[k], stream_at(members[member], i)[k]);
                passed[k] -= lane_less(nobody, left[k]);
            }
        }
        EACH_IN_STRIDE(k) AT(out, i + k) = passed[k] | lane_equal(passed[k], all);
    }
}

static void consider_weakest(size_t lanes, void *choices, void *least, int32_t member, Input eligible,
                             Input key) {
    lane members = lane_of(member), same[2][STRIDE];
    Stream eligibles = stream_of(eligible, same[0]), keys = stream_of(key, same[1]);
    EACH_VECTOR(i) {
        TargetChoice choice = {lane_of(-1), {0}, {0}};
        if (member > 0) choice = (TargetChoice){READ(choices, i), READ(least, i), {0}};
        choice = step_consider_target(choice, KT_TARGET_WEAKEST, members, *stream_at(eligibles, i),
                                      *stream_at(keys, i));
        AT(choices, i) = choice.member;
        AT(least, i) = choice.key;
    }
}

static void condition(size_t lanes, void *out, const void *left, const kt_combatant *combatant) {
    int32_t condition_count = combatant->condition_count;
    lane bounds[KT_MAX_CONDITIONS];
    for (int32_t k = 1; k < condition_count; k++) bounds[k] = lane_of(combatant->conditions[k].at_most);
    EACH_STRIDE(i) {
        lane found[STRIDE] = {{0}}, index = {0};
        for (int32_t k = 1; k < condition_count; k++) {
            index += 1;
            EACH_IN_STRIDE(j) found[j] = step_condition(found[j], READ(left, i + j), bounds[k], index);
        }
        EACH_IN_STRIDE(j) AT(out, i + j) = found[j];
    }
}

#define EVERYWHERE_ENTRY(name, ...) [DO_##name] = calculate_##name,
#define WITHIN_ENTRY(name) [DO_##name] = within_##name,
#define NARROW_ENTRY(name) [DO_##name] = narrow_##name,

extern const LaneKernels KERNELS;
const LaneKernels KERNELS = {.width = LANE_BYTES,
                             .calculate = {FOR_EACH_ARITHMETIC(EVERYWHERE_ENTRY)},
                             .calculate_within = {FOR_EACH_WITHIN_MASK(WITHIN_ENTRY)},
                             .narrow = {FOR_EACH_NARROWING(NARROW_ENTRY)},
                             .select = select_by_mask,
                             .scale = scale,
                             .look_up = look_up,
                             .sum = sum,
                             .nonzero_bits = nonzero_bits,
                             .count_values = count_values,
                             .fill_gaps = fill_gaps,
                             .gather = gather,
                             .scatter = scatter,
                             .low_bytes = low_bytes,
                             .spread_entries = spread_entries,
                             .rank = rank,
                             .pick_by_rank = pick_by_rank,
                             .consider_weakest = consider_weakest,
                             .condition = condition,
                             .set_out = set_out,
                             .meet_layer = meet_layer,
                             .regenerate = regenerate,
                             .recharge = recharge};
