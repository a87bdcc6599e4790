/* The kernels for one width of lane. Each applies a step or two of core/steps.h to whole columns. */
#include "engine/kernel/lane.h"

#define EACH_VECTOR(i) for (size_t i = 0; (i) < lanes / LANES; (i)++)
#define AT(column, i) (((lane *)(column))[i])
#define READ(column, i) (((const lane *)(column))[i])

static void fill(size_t lanes, void *out, kt_amount value) {
    lane values = lane_of(value);
    EACH_VECTOR(i) AT(out, i) = values;
}

static void combine(size_t lanes, void *out, Combination how, const void *a, const void *b) {
    switch (how) {
    case COMBINE_AND: EACH_VECTOR(i) AT(out, i) = READ(a, i) & READ(b, i); break;
    case COMBINE_OR: EACH_VECTOR(i) AT(out, i) = READ(a, i) | READ(b, i); break;
    case COMBINE_AND_NOT: EACH_VECTOR(i) AT(out, i) = READ(a, i) & ~READ(b, i); break;
    case COMBINE_SUBTRACT: EACH_VECTOR(i) AT(out, i) = READ(a, i) - READ(b, i); break;
    }
}

static int64_t sum(size_t lanes, const void *values, const void *mask) {
    LaneSum total = {0};
    EACH_VECTOR(i) total = sum_add(total, mask ? READ(values, i) & READ(mask, i) : READ(values, i));
    return sum_total(total);
}

static int64_t count(size_t lanes, const void *mask, const void *also) {
    LaneSum total = {0};
    EACH_VECTOR(i) total = sum_count(total, also ? READ(mask, i) & READ(also, i) : READ(mask, i));
    return sum_total(total);
}

static int64_t equal(size_t lanes, void *out, const void *values, kt_amount value, const void *mask) {
    lane wanted = lane_of(value);
    LaneSum total = {0};
    EACH_VECTOR(i) {
        lane matches = (lane)(READ(values, i) == wanted) & READ(mask, i);
        AT(out, i) = matches;
        total = sum_count(total, matches);
    }
    return sum_total(total);
}

static void nonzero_bits(size_t lanes, uint64_t *bits, const void *values) {
    enum { PER_GROUP = LANE_GROUP / LANES };
    for (size_t group = 0; group < lanes / LANE_GROUP; group++) {
        uint64_t word = 0;
        for (size_t i = 0; i < PER_GROUP; i++)
            word |= lane_nonzero(READ(values, group * PER_GROUP + i)) << i * LANES;
        bits[group] = word;
    }
}

static void count_values(size_t lanes, const void *values, const kt_amount wanted[4], int64_t counts[4]) {
    enum { VECTORS_AT_A_TIME = INT8_MAX }; /* so that the narrowest lane can hold its count */
    lane sought[4] = {lane_of(wanted[0]), lane_of(wanted[1]), lane_of(wanted[2]), lane_of(wanted[3])};
    LaneSum totals[4] = {{0}};
    for (size_t first = 0, end = 0; first < lanes / LANES; first = end) {
        end = first + VECTORS_AT_A_TIME < lanes / LANES ? first + VECTORS_AT_A_TIME : lanes / LANES;
        lane seen[4] = {{0}};
        for (size_t i = first; i < end; i++)
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++) seen[k] -= (lane)(READ(values, i) == sought[k]);
        for (int k = 0; k < 4; k++) totals[k] = sum_add(totals[k], seen[k]);
    }
    for (int k = 0; k < 4; k++) counts[k] = sum_total(totals[k]);
}

PRIMITIVE void deal_from(size_t lanes, HitColumns out, DealValues values, size_t entry_count,
                         const uint8_t *entries, const void *mask, bool merge) {
    EACH_VECTOR(i) {
        const uint8_t *own = entries + i * LANES;
        lane dealt = READ(mask, i), none = {0};
        lane total = lane_look_up(values.totals, entry_count, own);
        lane path = lane_look_up(values.paths, entry_count, own);
        if (out.flat)
            AT(out.flat, i) = lane_select(dealt, lane_look_up(values.flats, entry_count, own),
                                          merge ? AT(out.flat, i) : none);
        AT(out.total, i) = lane_select(dealt, total, merge ? AT(out.total, i) : none);
        AT(out.path, i) = lane_select(dealt, path, merge ? AT(out.path, i) : none);
    }
}

static void deal(size_t lanes, HitColumns out, const DealValues *values, const uint8_t *entries,
                 const void *mask, bool merge) {
    if (values->count > 16 || LANE_BYTES > 2)
        deal_from(lanes, out, *values, values->count, entries, mask, merge);
    else
        deal_from(lanes, out, *values, 16, entries, mask, merge);
}

static int64_t follow(size_t lanes, HitColumns out, HitColumns dealt, int path, const void *mask) {
    lane wanted = lane_of(-1 - path);
    LaneSum total = {0};
    EACH_VECTOR(i) {
        lane landed = (lane)(READ(dealt.path, i) == wanted) & READ(mask, i);
        AT(out.path, i) = landed;
        AT(out.total, i) = READ(dealt.total, i) & landed;
        if (out.flat) AT(out.flat, i) = READ(dealt.flat, i);
        total = sum_count(total, landed);
    }
    return sum_total(total);
}

/* The layers' loops are built twice: `plain` for a stage that acts on the total alone, as most do. */
PRIMITIVE Damage load_damage(const StageColumns *columns, size_t i, bool plain) {
    return (Damage){READ(columns->total, i), !plain && columns->flat ? READ(columns->flat, i) : (lane){0}};
}

PRIMITIVE void store_damage(const StageColumns *columns, size_t i, Damage damage, bool plain) {
    AT(columns->total, i) = damage.total;
    if (!plain && columns->flat) AT(columns->flat, i) = damage.flat;
}

PRIMITIVE StageSums meet_reduction(size_t lanes, StageColumns columns, kt_stage stage, bool plain) {
    bool is_percent = !plain && columns.layer->kind == KT_LAYER_PERCENT;
    bool amplifies = !plain && (is_percent ? stage.factor.num > stage.factor.den : stage.amount < 0);
    kt_part part = plain ? KT_PART_ALL : stage.takes;
    LaneFactor factor = {0}, flat_factor = {0};
    if (is_percent) factor = lane_factor(stage.factor, stage.rounding);
    if (is_percent && columns.flat) flat_factor = step_flat_factor(&stage);
    lane amount = lane_of(amplifies ? -stage.amount : stage.amount);
    LaneSum total = {0};
    EACH_VECTOR(i) {
        Damage damage = load_damage(&columns, i, plain);
        lane taken = is_percent
                         ? step_percent_layer(&damage, part, &factor, columns.flat ? &flat_factor : NULL)
                     : amplifies ? step_weakness(&damage, part, amount)
                                 : step_flat_layer(&damage, part, stage.flat_first, amount);
        store_damage(&columns, i, damage, plain);
        total = sum_add(total, amplifies ? -taken : taken);
    }
    return (StageSums){.taken = amplifies ? -sum_total(total) : sum_total(total)};
}

PRIMITIVE StageSums meet_pool(size_t lanes, StageColumns columns, kt_stage stage, bool plain, bool ends) {
    bool scales = !plain && stage_scales_pool(&stage);
    kt_part part = plain ? KT_PART_ALL : stage.takes;
    lane wait = lane_of(pool_wait(columns.layer)), is_body = lane_of(columns.layer->is_body ? -1 : 0);
    LaneFactor factor = {0}, inverse = {0};
    if (scales) factor = lane_factor(stage.factor, stage.rounding), inverse = step_inverse_factor(&stage);
    lane spare = lane_of(!columns.layer->survives_at_zero);
    LaneSum taken_sum = {0}, overkill_sum = {0}, fall_count = {0};
    EACH_VECTOR(i) {
        Damage damage = load_damage(&columns, i, plain);
        lane left_before = READ(columns.left, i), left = left_before, cost;
        if (columns.timer)
            AT(columns.timer, i) =
                step_disturb(AT(columns.timer, i), step_any(step_part(damage, part)), wait);
        lane taken = scales ? step_scaled_pool(&damage, &stage, &factor, &inverse, &left, &cost)
                            : step_pool(&damage, part, stage.flat_first, &left, &cost);
        lane harm = taken & is_body;
        AT(columns.left, i) = left;
        taken_sum = sum_add(taken_sum, taken);
        if (ends) {
            lane falls = step_falls(left_before, cost, spare), overkill = step_overkill(&damage, falls);
            AT(columns.standing, i) &= ~falls;
            AT(columns.overkill, i) = overkill;
            harm += overkill;
            overkill_sum = sum_add(overkill_sum, overkill);
            fall_count = sum_count(fall_count, falls);
        }
        if (ends || columns.harm) AT(columns.harm, i) = READ(columns.harm_before, i) + harm;
        store_damage(&columns, i, damage, plain);
    }
    return (StageSums){sum_total(taken_sum), ends ? sum_total(overkill_sum) : 0,
                       ends ? sum_total(fall_count) : 0};
}

static StageSums meet_layer(size_t lanes, const StageColumns *columns) {
    const kt_stage *stage = columns->stage;
    if (columns->layer->kind != KT_LAYER_POOL) {
        if (!columns->flat && columns->layer->kind == KT_LAYER_FLAT && stage->amount >= 0)
            return meet_reduction(lanes, *columns, *stage, true);
        return meet_reduction(lanes, *columns, *stage, false);
    }
    bool ends = columns->layer->ends != KT_STANDING;
    if (columns->flat || stage_scales_pool(stage)) return meet_pool(lanes, *columns, *stage, false, ends);
    return ends ? meet_pool(lanes, *columns, *stage, true, true)
                : meet_pool(lanes, *columns, *stage, true, false);
}

static void disturb(size_t lanes, void *timer, const void *mask, int32_t wait) {
    lane waits = lane_of(wait);
    EACH_VECTOR(i) AT(timer, i) = step_disturb(AT(timer, i), READ(mask, i), waits);
}

static void start_effect(size_t lanes, void *rounds_left, const void *landed, int32_t rounds) {
    lane lasts = lane_of(rounds);
    EACH_VECTOR(i) AT(rounds_left, i) = step_start_effect(AT(rounds_left, i), READ(landed, i), lasts);
}

static void tick_effect(size_t lanes, HitColumns out, void *rounds_left, const void *mask, kt_amount amount) {
    lane amounts = lane_of(amount);
    EACH_VECTOR(i) {
        Damage damage = step_damage(lane_of(0), amounts & step_any(AT(rounds_left, i)) & READ(mask, i));
        AT(rounds_left, i) = step_count_down(AT(rounds_left, i));
        AT(out.total, i) = damage.total;
        if (out.flat) AT(out.flat, i) = damage.flat;
    }
}

static void regenerate(size_t lanes, const PoolColumns *pool_columns) {
    PoolColumns columns = *pool_columns;
    lane wait = lane_of(pool_wait(columns.pool)), delay = lane_of(columns.pool->regen_delay);
    lane size = lane_of(columns.pool->size), overflow_size = lane_of(columns.overflow_size);
    lane rate = lane_of(columns.pay);
    EACH_VECTOR(i) {
        lane pay = rate & READ(columns.standing, i);
        if (columns.timer) {
            AT(columns.timer, i) = step_count_down(AT(columns.timer, i));
            pay &= step_quiet_for(AT(columns.timer, i), wait, delay);
        }
        lane rest = step_refill(&AT(columns.left, i), size, pay);
        if (columns.overflow) step_refill(&AT(columns.overflow, i), overflow_size, rest);
    }
}

static void recharge(size_t lanes, const PoolColumns *pool_columns, bool counts_down) {
    PoolColumns columns = *pool_columns;
    lane wait = lane_of(pool_wait(columns.pool)), after = lane_of(columns.pool->recharge_after);
    lane size = lane_of(columns.pool->size);
    EACH_VECTOR(i) {
        lane timer = READ(columns.timer, i);
        if (counts_down) AT(columns.timer, i) = timer = step_count_down(timer);
        step_refill(&AT(columns.left, i), size,
                    size & READ(columns.standing, i) & step_quiet_for(timer, wait, after));
    }
}

static void condition(size_t lanes, void *out, const void *left, const kt_combatant *combatant) {
    int32_t condition_count = combatant->condition_count;
    lane bounds[KT_MAX_CONDITIONS];
    for (int32_t k = 1; k < condition_count; k++) bounds[k] = lane_of(combatant->conditions[k].at_most);
    EACH_VECTOR(i) {
        lane found = {0}, index = {0};
        for (int32_t k = 1; k < condition_count; k++)
            found = step_condition(found, READ(left, i), bounds[k], index += 1);
        AT(out, i) = found;
    }
}

static void consider_target(size_t lanes, ChoiceColumns columns, kt_targeting targeting, int32_t member,
                            const void *standing, const void *passed_over, const void *vital_left) {
    lane members = lane_of(member);
    EACH_VECTOR(i) {
        TargetChoice choice = {lane_of(-1), {0}, {0}};
        if (member > 0) choice.member = READ(columns.member, i);
        if (member > 0 && targeting != KT_TARGET_FOCUS) choice.key = READ(columns.key, i);
        if (targeting == KT_TARGET_RANDOM) choice.countdown = READ(columns.countdown, i);
        lane eligible = passed_over ? READ(standing, i) & ~READ(passed_over, i) : READ(standing, i);
        choice = step_consider_target(choice, targeting, members, eligible, READ(vital_left, i));
        AT(columns.member, i) = choice.member;
        if (targeting != KT_TARGET_FOCUS) AT(columns.key, i) = choice.key;
        if (targeting == KT_TARGET_RANDOM) AT(columns.countdown, i) = choice.countdown;
    }
}

static size_t rank(size_t lanes, void *out, const uint16_t *words, const void *counts, uint16_t *ties) {
    size_t tie_count = 0;
    EACH_VECTOR(i) {
        const Element *among = (const Element *)counts + i * LANES;
        Element *ranks = (Element *)out + i * LANES, carries[LANES];
#pragma omp simd
        for (size_t k = 0; k < LANES; k++) {
            uint32_t product = (uint32_t)words[i * LANES + k] * (uint16_t)among[k];
            carries[k] = (Element)((product & UINT16_MAX) + (uint16_t)among[k] > UINT16_MAX + 1);
            ranks[k] = (Element)(product >> 16);
        }
        lane tied;
        memcpy(&tied, carries, sizeof tied);
        tie_count = list_bits(lane_nonzero(tied), i * LANES, ties, tie_count);
    }
    return tie_count;
}

extern const LaneKernels KERNELS;
const LaneKernels KERNELS = {LANE_BYTES, fill,         combine,         sum,         count,
                             equal,      nonzero_bits, count_values,    deal,        follow,
                             meet_layer, disturb,      start_effect,    tick_effect, regenerate,
                             recharge,   condition,    consider_target, rank};
