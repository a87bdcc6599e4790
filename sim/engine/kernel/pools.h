/* The kernels that lower and refill pools, for lanes.c. Each applies a step or two of core/steps.h. */
#pragma once

#include "engine/kernel/lane.h"

PRIMITIVE int64_t set_out_parts(size_t lanes, void *total, void *flat_part, const void *mask, Input rolled,
                                Input flat) {
    lane same[2][STRIDE];
    Stream rolls = stream_of(rolled, same[0]), flats = stream_of(flat, same[1]);
    LaneSum sum = {0};
    EACH_STRIDE(i) EACH_IN_STRIDE(k) {
        Damage damage = step_damage(stream_at(rolls, i)[k] & READ(mask, i + k),
                                    stream_at(flats, i)[k] & READ(mask, i + k));
        AT(total, i + k) = damage.total;
        if (flat_part) AT(flat_part, i + k) = damage.flat;
        sum = sum_add(sum, damage.total);
    }
    return sum_total(sum);
}

static int64_t set_out(size_t lanes, void *total, void *flat_part, const void *mask, Input rolled,
                       Input flat) {
    return flat_part ? set_out_parts(lanes, total, flat_part, mask, rolled, flat)
                     : set_out_parts(lanes, total, NULL, mask, rolled, flat);
}

/* Each layer's loop is built for any stage, and again for the common ones, with what they lack left out. */
typedef struct {
    kt_part part;
    bool has_flat, flat_first;
    const LaneFactor *factor; /* or NULL */
    const LaneFactor *other;  /* a percent layer's for the flat part, or a scaled pool's inverse */
    bool ends, is_usual;      /* the latter if it has no timer, knockout or harm to write */
} StageShape;

PRIMITIVE Damage load_damage(const void *total, const void *flat, size_t i, StageShape shape) {
    return (Damage){READ(total, i), shape.has_flat ? READ(flat, i) : (lane){0}};
}

PRIMITIVE void store_damage(void *total, void *flat, size_t i, Damage damage, StageShape shape) {
    AT(total, i) = damage.total;
    if (shape.has_flat) AT(flat, i) = damage.flat;
}

PRIMITIVE StageSums meet_reduction(size_t lanes, const StageColumns *columns, StageShape shape,
                                   bool amplifies) {
    void *total = columns->total, *flat = columns->flat;
    lane amount = lane_of(amplifies ? -columns->stage->amount : columns->stage->amount);
    LaneSum sum = {0};
    EACH_VECTOR(i) {
        Damage damage = load_damage(total, flat, i, shape);
        lane taken = shape.factor ? step_percent_layer(&damage, shape.part, shape.factor, shape.other)
                     : amplifies  ? step_weakness(&damage, shape.part, amount)
                                  : step_flat_layer(&damage, shape.part, shape.flat_first, amount);
        store_damage(total, flat, i, damage, shape);
        sum = sum_add(sum, amplifies ? -taken : taken);
    }
    return (StageSums){.taken = amplifies ? -sum_total(sum) : sum_total(sum)};
}

PRIMITIVE StageSums meet_pool(size_t lanes, const StageColumns *columns, StageShape shape) {
    const kt_layer *layer = columns->layer;
    const kt_stage stage = {.takes = shape.part, .flat_first = shape.flat_first};
    void *total = columns->total, *flat = columns->flat, *lefts = columns->left, *harms = columns->harm;
    void *timer = shape.is_usual ? NULL : columns->timer,
         *knockout = shape.is_usual ? NULL : columns->knockout;
    void *standing = columns->standing, *overkills = columns->overkill;
    bool does_harm = !shape.is_usual && harms, takes_all = shape.ends && !does_harm;
    lane wait = lane_of(pool_wait(layer)), is_body = lane_of(-layer->is_body), same[2][STRIDE];
    lane spare = lane_of(!layer->survives_at_zero), knocks_out = lane_of(-(layer->ends == KT_KNOCKED_OUT));
    Stream harm_before = {0}, stood = {0};
    if (does_harm) harm_before = stream_of(columns->harm_before, same[0]);
    if (shape.ends) stood = stream_of(columns->stood, same[1]);
    LaneSum taken_sum = {0}, overkill_sum = {0}, fall_count = {0};
    EACH_VECTOR(i) {
        Damage damage = load_damage(total, flat, i, shape);
        lane left_before = READ(lefts, i), left = left_before, cost;
        if (timer) AT(timer, i) = step_disturb(AT(timer, i), step_any(step_part(damage, shape.part)), wait);
        /* Scaling is slow, and such a pool is often empty for much of the fight. */
        if (shape.factor && !does_harm && !bytes_any((Bytes)lane_min(left, damage.total))) continue;
        lane taken = shape.factor ? step_scaled_pool(&damage, &stage, shape.factor, shape.other, &left, &cost)
                                  : step_pool(&damage, shape.part, shape.flat_first, &left, &cost);
        lane harm = taken & is_body;
        AT(lefts, i) = left;
        taken_sum = sum_add(taken_sum, taken);
        if (shape.ends) {
            lane falls = step_falls(left_before, cost, spare), overkill = step_overkill(&damage, falls);
            AT(standing, i) = *stream_at(stood, i) & ~falls;
            AT(overkills, i) = overkill;
            if (knockout) AT(knockout, i) = lane_select(falls, knocks_out, AT(knockout, i));
            harm += overkill;
            overkill_sum = sum_add(overkill_sum, overkill);
            fall_count = sum_count(fall_count, falls);
        }
        if (does_harm) AT(harms, i) = *stream_at(harm_before, i) + harm;
        if (!takes_all) store_damage(total, flat, i, damage, shape);
    }
    return (StageSums){takes_all ? 0 : sum_total(taken_sum), shape.ends ? sum_total(overkill_sum) : 0,
                       shape.ends ? sum_total(fall_count) : 0};
}

PRIMITIVE StageShape shape_of(const StageColumns *columns) {
    return (StageShape){.part = columns->stage->takes,
                        .has_flat = columns->flat != NULL,
                        .flat_first = columns->stage->flat_first,
                        .ends = columns->layer->ends != KT_STANDING};
}

#define APART static __attribute__((noinline))

APART StageSums meet_live_reduction(size_t lanes, const StageColumns *columns) {
    StageShape shape = shape_of(columns);
    LaneSum stopped = {0}, added = {0};
    EACH_VECTOR(i) {
        Damage damage = load_damage(columns->total, columns->flat, i, shape);
        lane amount = READ(columns->amounts, i), none = {0};
        added =
            sum_add(added, -step_weakness(&damage, shape.part, lane_max(lane_subtract(none, amount), none)));
        stopped =
            sum_add(stopped, step_flat_layer(&damage, shape.part, shape.flat_first, lane_max(amount, none)));
        store_damage(columns->total, columns->flat, i, damage, shape);
    }
    return (StageSums){.taken = sum_total(stopped) - sum_total(added)};
}

APART StageSums meet_flat_layer(size_t lanes, const StageColumns *columns) {
    bool amplifies = columns->stage->amount < 0;
    if (!columns->flat && !amplifies) return meet_reduction(lanes, columns, (StageShape){KT_PART_ALL}, false);
    return meet_reduction(lanes, columns, shape_of(columns), amplifies);
}

APART StageSums meet_percent_layer(size_t lanes, const StageColumns *columns) {
    const kt_stage *stage = columns->stage;
    Scaling scaling = scaling_of(stage->factor, stage->rounding);
    bool amplifies = stage->factor.num > stage->factor.den;
    LaneFactor quick;
    if (!columns->flat && find_reciprocal(scaling, columns->greatest, &quick))
        return meet_reduction(lanes, columns, (StageShape){KT_PART_ALL, .factor = &quick}, amplifies);
    LaneFactor factor = lane_factor(scaling), flat_factor = step_flat_factor(stage);
    StageShape shape = shape_of(columns);
    shape.factor = &factor;
    shape.other = shape.has_flat ? &flat_factor : NULL;
    return meet_reduction(lanes, columns, shape, amplifies);
}

APART StageSums meet_scaled_pool(size_t lanes, const StageColumns *columns) {
    const kt_stage *stage = columns->stage;
    Scaling scaling = scaling_of(stage->factor, stage->rounding);
    StageShape shape = shape_of(columns);
    LaneFactor quick, quick_inverse;
    if (!shape.has_flat && !shape.ends && find_reciprocal(scaling, columns->greatest, &quick) &&
        find_reciprocal(stage_inverse_scaling(stage), columns->greatest, &quick_inverse))
        return meet_pool(lanes, columns,
                         (StageShape){KT_PART_ALL, .factor = &quick, .other = &quick_inverse});
    LaneFactor factor = lane_factor(scaling), inverse = step_inverse_factor(stage);
    shape.factor = &factor;
    shape.other = &inverse;
    return meet_pool(lanes, columns, shape);
}

APART StageSums meet_plain_pool(size_t lanes, const StageColumns *columns) {
    StageShape shape = shape_of(columns);
    if (shape.has_flat && shape.part == KT_PART_ROLLED && !shape.ends)
        return meet_pool(lanes, columns, (StageShape){KT_PART_ROLLED, .has_flat = true});
    if (shape.has_flat) return meet_pool(lanes, columns, shape);
    bool is_usual = !columns->timer && !columns->harm && !(shape.ends && columns->knockout);
    if (!is_usual) return meet_pool(lanes, columns, (StageShape){KT_PART_ALL, .ends = shape.ends});
    return shape.ends ? meet_pool(lanes, columns, (StageShape){KT_PART_ALL, .ends = true, .is_usual = true})
                      : meet_pool(lanes, columns, (StageShape){KT_PART_ALL, .is_usual = true});
}

static StageSums meet_layer(size_t lanes, const StageColumns *columns) {
    if (columns->amounts) return meet_live_reduction(lanes, columns);
    if (columns->layer->kind == KT_LAYER_FLAT) return meet_flat_layer(lanes, columns);
    if (columns->layer->kind == KT_LAYER_PERCENT) return meet_percent_layer(lanes, columns);
    return stage_scales_pool(columns->stage) ? meet_scaled_pool(lanes, columns)
                                             : meet_plain_pool(lanes, columns);
}

PRIMITIVE void regenerate_by(size_t lanes, PoolColumns columns, const LaneFactor *rate) {
    lane quiet = lane_of(pool_wait(columns.pool) - columns.pool->regen_delay), span = lane_of(columns.span);
    lane size = lane_of(columns.pool->size), overflow_size = lane_of(columns.overflow_size), same[STRIDE];
    Stream pays = stream_of(columns.pay, same);
    EACH_VECTOR(i) {
        lane pay = *stream_at(pays, i), mask = READ(columns.mask, i);
        if (columns.timer) {
            pay = step_pay_when_quiet(pay, AT(columns.timer, i), quiet, span, rate);
            AT(columns.timer, i) = step_count_down(AT(columns.timer, i), span & mask);
        }
        lane rest = step_refill(&AT(columns.left, i), size, pay & mask);
        if (columns.overflow) step_refill(&AT(columns.overflow, i), overflow_size, rest);
    }
}

static void regenerate(size_t lanes, const PoolColumns *columns) {
    if (columns->span == 1 || !columns->timer) {
        regenerate_by(lanes, *columns, NULL);
        return;
    }
    LaneFactor rate = lane_factor((Scaling){columns->pool->regen, columns->bias});
    regenerate_by(lanes, *columns, &rate);
}

static void recharge(size_t lanes, const PoolColumns *pool_columns, bool counts_down) {
    PoolColumns columns = *pool_columns;
    lane wait = lane_of(pool_wait(columns.pool)), after = lane_of(columns.pool->recharge_after);
    lane size = lane_of(columns.pool->size), span = lane_of(columns.span);
    EACH_VECTOR(i) {
        lane timer = READ(columns.timer, i), mask = READ(columns.mask, i);
        if (counts_down) AT(columns.timer, i) = timer = step_count_down(timer, span & mask);
        step_refill(&AT(columns.left, i), size, size & mask & step_quiet_for(timer, wait, after));
    }
}
