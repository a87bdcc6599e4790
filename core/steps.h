/* The rules' arithmetic, written once over a `lane`: one integer in the library, a vector of trials in the
 * simulator's kernels. Nothing here branches on a lane's value. Not installed.
 *
 * The includer defines the signed type `lane`, and:
 *   lane_of(amount)                     that amount in every lane
 *   lane_min(a, b), lane_max(a, b)
 *   lane_add(a, b), lane_subtract(a, b), lane_multiply(a, b)    which may wrap in lanes that nothing reads
 *   lane_divide(a, b)                   rounding down, for b above 0
 *   lane_less(a, b), lane_equal(a, b)   a mask: all ones where it holds, and 0 elsewhere
 *   lane_select(mask, a, b)             a where the mask is set, and b elsewhere
 *   lane_factor(scaling)                a LaneFactor: whatever makes the next one quick
 *   lane_scale(a, &factor)              a times that ratio, for a at least 0
 *
 * Damage of 0 passes every step without effect, so lanes that a hit does not concern need no mask.
 */
#pragma once

#include "killtime.h"

#define STEP static inline __attribute__((always_inline))

/* A hit on its way through the layers. Its flat part is min(flat, total): using up the rolled part first then
 * only lowers the total. */
typedef struct {
    lane total, flat;
} Damage;

STEP lane step_any(lane amount) { return lane_less(lane_of(0), amount); }

STEP Damage step_damage(lane rolled, lane flat) {
    return (Damage){lane_max(rolled + flat, lane_of(0)), lane_max(flat, lane_of(0))};
}

STEP lane step_part(Damage damage, kt_part part) {
    if (part == KT_PART_ALL) return damage.total;
    lane flat = lane_min(damage.flat, damage.total);
    return part == KT_PART_FLAT ? flat : damage.total - flat;
}

STEP Damage step_use_up(Damage damage, kt_part part, bool flat_first, lane amount) {
    lane flat = lane_min(damage.flat, damage.total);
    if (part == KT_PART_FLAT || (part == KT_PART_ALL && flat_first))
        damage.flat = lane_max(flat - amount, lane_of(0));
    damage.total -= amount;
    return damage;
}

/* Each layer's step gives what the layer took, which is below 0 where it amplifies. */
STEP lane step_flat_layer(Damage *damage, kt_part part, bool flat_first, lane stops) {
    lane taken = lane_min(step_part(*damage, part), stops);
    *damage = step_use_up(*damage, part, flat_first, taken);
    return taken;
}

STEP lane step_weakness(Damage *damage, kt_part part, lane adds) {
    lane added = step_any(step_part(*damage, part)) & adds;
    *damage = (Damage){damage->total + added, lane_min(damage->flat, damage->total) + added};
    return -added;
}

/* A percent layer scales the flat part with the whole, but rounds it down, so that it stays a part. */
STEP LaneFactor step_flat_factor(const kt_stage *stage) {
    return lane_factor(scaling_of(stage->factor, KT_ROUND_DOWN));
}

/* `flat_factor` may be NULL where no later layer tells the parts apart. */
STEP lane step_percent_layer(Damage *damage, kt_part part, const LaneFactor *factor,
                             const LaneFactor *flat_factor) {
    lane before = step_part(*damage, part), after = lane_scale(before, factor);
    lane flat = lane_min(damage->flat, damage->total);
    if (part == KT_PART_FLAT) flat = after;
    if (part == KT_PART_ALL && flat_factor) flat = lane_scale(flat, flat_factor);
    *damage = (Damage){damage->total - before + after, flat};
    return before - after;
}

/* `cost` is what stopping the whole of the part would take out of the pool. */
STEP lane step_pool(Damage *damage, kt_part part, bool flat_first, lane *left, lane *cost) {
    *cost = step_part(*damage, part);
    lane taken = step_flat_layer(damage, part, flat_first, *left);
    *left -= taken;
    return taken;
}

/* From what a scaled pool has left to the damage that it can still stop. */
static inline Scaling stage_inverse_scaling(const kt_stage *stage) {
    return scaling_of((kt_ratio){stage->factor.den, stage->factor.num}, KT_ROUND_UP);
}

STEP LaneFactor step_inverse_factor(const kt_stage *stage) {
    return lane_factor(stage_inverse_scaling(stage));
}

STEP lane step_scaled_pool(Damage *damage, const kt_stage *stage, const LaneFactor *factor,
                           const LaneFactor *inverse, lane *left, lane *cost) {
    lane part = step_part(*damage, stage->takes);
    *cost = lane_scale(part, factor);
    /* An empty pool stops nothing, even a hit so small that its cost rounds to 0. */
    lane breaks = lane_less(*left, lane_max(*cost, lane_of(1))), held = lane_scale(*left & breaks, inverse);
    lane taken = lane_select(breaks, held, part);
    *damage = step_use_up(*damage, stage->takes, stage->flat_first, taken);
    *left = lane_max(*left - *cost, lane_of(0));
    return taken;
}

/* The mask of those whom a pool that ends the fight has just put out. `spare` is 0 for a pool that survives
 * at zero, and otherwise 1. */
STEP lane step_falls(lane left_before, lane cost, lane spare) {
    return lane_less(lane_max(left_before - spare, lane_of(0)), cost);
}

STEP lane step_overkill(Damage *damage, lane falls) {
    lane overkill = damage->total & falls;
    damage->total -= overkill;
    return overkill;
}

/* A pool's timer counts down through the longer of its two waits, and the round of the disturbance itself. */
static inline int32_t pool_wait(const kt_layer *pool) {
    return pool->regen_delay > pool->recharge_after ? pool->regen_delay : pool->recharge_after;
}

STEP lane step_disturb(lane timer, lane disturbed, lane wait) {
    return lane_max(timer, disturbed & (wait + lane_of(1)));
}

STEP lane step_count_down(lane timer, lane rounds) { return lane_max(timer - rounds, lane_of(0)); }

STEP lane step_quiet_for(lane timer, lane wait, lane rounds) { return ~lane_less(wait - rounds, timer); }

/* What is left of `pay`, which is for `span` rounds, where a round pays only if it counts the timer down to
 * `quiet` or less. `rate` gives the pay of the first so many of those rounds, and is NULL for a span of 1. */
STEP lane step_pay_when_quiet(lane pay, lane timer, lane quiet, lane span, const LaneFactor *rate) {
    lane missed = lane_min(lane_max(timer - quiet - lane_of(1), lane_of(0)), span);
    return rate ? pay - lane_scale(missed, rate) : pay & ~step_any(missed);
}

/* Gives what did not fit. */
STEP lane step_refill(lane *left, lane size, lane amount) {
    lane put = lane_min(amount, size - *left);
    *left += put;
    return amount - put;
}

STEP lane step_start_effect(lane rounds_left, lane landed, lane rounds) {
    return lane_max(rounds_left, landed & rounds);
}

STEP lane step_condition(lane so_far, lane left, lane at_most, lane index) {
    return lane_select(lane_less(at_most, left), so_far, index);
}

/* Members are considered in order, and the eligible one with the least key wins: the first on a tie. Start
 * with member -1. For random targeting, `countdown` starts at the chosen one's rank among the eligible. */
typedef struct {
    lane member, key, countdown;
} TargetChoice;

STEP TargetChoice step_consider_target(TargetChoice choice, kt_targeting targeting, lane member,
                                       lane eligible, lane own_key) {
    lane key = lane_of(0);
    if (targeting == KT_TARGET_WEAKEST) key = own_key;
    if (targeting == KT_TARGET_RANDOM) key = lane_min(choice.countdown, lane_of(1));
    lane better = eligible & (lane_less(choice.member, lane_of(0)) | lane_less(key, choice.key));
    return (TargetChoice){lane_select(better, member, choice.member), lane_select(better, key, choice.key),
                          lane_max(lane_add(choice.countdown, eligible), lane_of(0))};
}
