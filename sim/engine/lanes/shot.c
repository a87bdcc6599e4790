/* One shot in every lane: whom it goes to, and what its roll deals. */
#include "engine/lanes/batch.h"

static Address address_of(Address shot, Purpose purpose, uint64_t index) {
    return (Address){shot.side, shot.member, purpose, index};
}

static uint32_t whole_word(Batch *batch, size_t lane, Address address) {
    return random_word(batch->plan->cell->seed, rolls_trial(batch->rolls, lane), address);
}

static void draw_ranks(Batch *batch, Address address, const Side *foes, bool is_first_pick, void *ranks) {
    const LaneKernels *loops = batch->loops;
    void *eligible = batch->stood, *counts = batch->spare[3];
    for (int32_t m = 0; m < foes->count; m++) {
        const Member *foe = &foes->members[m];
        if (!is_first_pick)
            loops->combine(batch->lanes, eligible, COMBINE_AND_NOT, foe->standing, foe->picked);
        loops->combine(batch->lanes, counts, COMBINE_SUBTRACT, m ? counts : batch->zeros,
                       is_first_pick ? foe->standing : eligible);
    }
    uint16_t ties[MOST_LANES];
    size_t tie_count =
        loops->rank(batch->lanes, ranks, rolls_high_halves(batch->rolls, address), counts, ties);
    for (size_t i = 0; i < tie_count; i++) {
        kt_amount among = column_get(counts, loops->width, ties[i]);
        column_set(ranks, loops->width, ties[i], whole_word(batch, ties[i], address) * among >> 32);
    }
}

/* Fills each foe's `picked`, and gives a bit for each foe that is picked in any lane. */
static uint32_t pick_targets(Batch *batch, Address shot, const void *acts, const kt_action *action) {
    const LaneKernels *loops = batch->loops;
    const Side *foes = &batch->sides[!shot.side];
    kt_targeting targeting = batch->matchup->targeting;
    ChoiceColumns choice = {batch->spare[0], batch->spare[1], batch->spare[2]};
    uint32_t picked = 0;
    for (int32_t pick = 0; pick == 0 || (pick < action->targets && pick < foes->count); pick++) {
        if (targeting == KT_TARGET_RANDOM)
            draw_ranks(batch,
                       action_is_area(action)
                           ? address_of(shot, PURPOSE_AREA_TARGET, area_index(shot.index, pick))
                           : address_of(shot, PURPOSE_TARGET, shot.index),
                       foes, pick == 0, choice.countdown);
        for (int32_t m = 0; m < foes->count; m++) {
            const Member *foe = &foes->members[m];
            loops->consider_target(batch->lanes, choice, targeting, m, foe->standing,
                                   pick ? foe->picked : NULL, foe->left[foe->combatant->vital_layer]);
        }
        for (int32_t m = 0; m < foes->count; m++) {
            void *all = foes->members[m].picked, *now = pick ? batch->stood : all;
            if (loops->equal(batch->lanes, now, choice.member, m, acts) == 0) continue;
            if (pick) loops->combine(batch->lanes, all, COMBINE_OR, all, now);
            picked |= UINT32_C(1) << m;
        }
    }
    return picked;
}

static void clear_hits(const Batch *batch, HitColumns hits) {
    batch->loops->fill(batch->lanes, hits.total, 0);
    batch->loops->fill(batch->lanes, hits.path, 0);
    if (hits.flat) batch->loops->fill(batch->lanes, hits.flat, 0);
}

/* For a table too long to search in vectors, or dice too large for any table. */
static void deal_lane_by_lane(Batch *batch, Address address, const Deal *deal, const void *mask,
                              HitColumns out) {
    const RollTable *table = deal->table;
    const uint16_t *high_halves = rolls_high_halves(batch->rolls, address);
    size_t width = batch->loops->width;
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        if (!column_get(mask, width, lane)) continue;
        size_t at = roll_table_find(table, (uint32_t)high_halves[lane] << 16);
        if (table->last_words[at] >> 16 == high_halves[lane])
            at = roll_table_find(table, whole_word(batch, lane, address));
        RollEntry entry = table->entries[at];
        const kt_outcome *outcome = &deal->outcomes[entry.outcome];
        kt_amount total = entry.pips == ROLLED_DIE_BY_DIE
                              ? random_dice(batch->plan->cell->seed, rolls_trial(batch->rolls, lane), address,
                                            &outcome->dice)
                              : roll_total(&outcome->dice, deal->least_rolls[entry.outcome], entry.pips);
        hit_columns_put(out, width, lane, outcome, total, deal->paths[entry.outcome]);
    }
}

static void deal_within(Batch *batch, Address address, const Deal *deal, const void *mask, HitColumns out,
                        bool merge) {
    if (deal->table->is_small) {
        batch->loops->deal(batch->lanes, out, &deal->values,
                           rolls_entries(batch->rolls, address, deal->table), mask, merge);
        return;
    }
    if (!merge) clear_hits(batch, out);
    deal_lane_by_lane(batch, address, deal, mask, out);
}

static void deal_attack(Batch *batch, Address shot, int32_t target, const AttackPlan *attack,
                        const void *mask, HitColumns out, bool merge) {
    if (attack->deal_count == 1) {
        deal_within(batch, shot, attack->deals, mask, out, merge);
        return;
    }
    HitColumns outcomes = {.total = batch->spare[1], .path = batch->spare[2]};
    deal_within(batch, address_of(shot, PURPOSE_AREA_OUTCOME, area_index(shot.index, target)), attack->deals,
                mask, outcomes, false);
    if (!merge) clear_hits(batch, out);
    for (int outcome = 0; outcome + 1 < attack->deal_count; outcome++) {
        const Deal *dice = &attack->deals[1 + outcome];
        if (dice->table &&
            batch->loops->equal(batch->lanes, batch->spare[2], outcomes.total, outcome, mask) > 0)
            deal_within(batch, shot, dice, batch->spare[2], out, true);
    }
}

static void deal_volley(Batch *batch, Address shot, int32_t target, const Member *actor,
                        const kt_action *action, const Volley *volley, const void *mask, HitColumns out) {
    if (action->condition_count == 1 || !actor->standing) {
        int32_t condition = action->condition_count == 1 ? 0 : actor->fixed_condition;
        deal_attack(batch, shot, target, &volley->attacks[condition], mask, out, false);
        return;
    }
    bool merge = false;
    for (int32_t condition = 0; condition < action->condition_count; condition++) {
        if (batch->loops->equal(batch->lanes, batch->spare[0], actor->condition, condition, mask) == 0)
            continue;
        deal_attack(batch, shot, target, &volley->attacks[condition], batch->spare[0], out, merge);
        merge = true;
    }
    if (!merge) clear_hits(batch, out);
}

static HitColumns columns_for(const Volley *volley, HitColumns columns) {
    if (!volley->tells_parts_apart) columns.flat = NULL;
    return columns;
}

/* With one target and one path, the dealt columns are already the hit. */
static void land(Batch *batch, Address shot, int32_t target, const Volley *volley, const void *aimed,
                 bool is_alone) {
    HitColumns dealt = columns_for(volley, batch->dealt), followed = columns_for(volley, batch->followed);
    strike_disturb(batch, &batch->sides[!shot.side].members[target], KT_BY_SHOT, aimed);
    if (is_alone && volley->path_count == 1) {
        strike_with_shot(batch, shot, target, volley->paths[0], dealt,
                         batch->loops->count(batch->lanes, dealt.path, NULL));
        return;
    }
    for (int path = 0; path < volley->path_count; path++)
        strike_with_shot(batch, shot, target, volley->paths[path], followed,
                         batch->loops->follow(batch->lanes, followed, dealt, path, aimed));
}

void shot_fire(Batch *batch, Address shot, const Member *actor, const void *acts, const kt_action *action) {
    const Side *foes = &batch->sides[!shot.side];
    const Volley **volleys = batch->plan->members[shot.side][shot.member].volleys +
                             (action - actor->combatant->actions) * foes->count;
    if (foes->count == 1) {
        const void *aimed = foes->members[0].standing;
        if (acts) {
            batch->loops->combine(batch->lanes, batch->aimed, COMBINE_AND, acts, aimed);
            aimed = batch->aimed;
        }
        deal_volley(batch, shot, 0, actor, action, volleys[0], aimed, columns_for(volleys[0], batch->dealt));
        land(batch, shot, 0, volleys[0], aimed, true);
        return;
    }
    if (!acts) acts = batch->fighting;
    uint32_t picked = pick_targets(batch, shot, acts, action);
    int32_t dealt_for = -1;
    for (int32_t target = 0; target < foes->count; target++) {
        if (!(picked >> target & 1)) continue;
        const Volley *volley = volleys[target];
        if (dealt_for < 0 || volley != volleys[dealt_for] || action_is_area(action))
            deal_volley(batch, shot, target, actor, action, volley, acts, columns_for(volley, batch->dealt));
        dealt_for = target;
        land(batch, shot, target, volley, foes->members[target].picked, false);
    }
}
