/* Which of a batch's fights are over, and the tallies of how its members stand. */
#include "engine/lanes/batch.h"

#include "base/sweep.h"

#include <string.h>

/* The mask of where any of the side stands: one of the batch's own columns, or `out`. */
static const void *side_stands(const Batch *batch, int index, void *out) {
    const Side *side = &batch->sides[index];
    if (index < batch->first_struck) return batch->fighting;
    const void *any = side->members[0].standing;
    for (int32_t m = 1; m < side->count; m++, any = out)
        batch->loops->combine(batch->lanes, out, COMBINE_OR, any, side->members[m].standing);
    return any;
}

void ending_find_going_on(Batch *batch, void *out) {
    batch->loops->combine(batch->lanes, out, COMBINE_AND, side_stands(batch, KT_ATTACKER, batch->spare[0]),
                          side_stands(batch, KT_DEFENDER, batch->spare[1]));
}

/* Adds the side's standing members within `mask`, by the id of their condition. */
static void count_conditions(const Batch *batch, const Side *side, const void *mask, int64_t *counts) {
    const LaneKernels *loops = batch->loops;
    void *counted = batch->spare[0], *conditions = batch->spare[1], *matches = batch->spare[2];
    for (const Member *member = side->members; member < side->members + side->count; member++) {
        const kt_combatant *combatant = member->combatant;
        loops->combine(batch->lanes, counted, COMBINE_AND, mask, member->standing);
        loops->condition(batch->lanes, conditions,
                         combatant->condition_count > 1 ? member->left[combatant->condition_layer] : NULL,
                         combatant);
        for (int32_t i = 0; i < combatant->condition_count; i++)
            counts[combatant->conditions[i].id] +=
                loops->equal(batch->lanes, matches, conditions, i, counted);
    }
}

void ending_record_conditions(Batch *batch) {
    const TallyLayout *layout = batch->layout;
    size_t row = tally_condition_row(layout, batch->round), out = layout->condition_count;
    for (int index = batch->first_struck; index < 2 && row < layout->round_bins; index++) {
        Side *side = &batch->sides[index];
        int64_t counts[KT_MAX_CONDITIONS + 1] = {0}, standing = 0;
        memcpy(counts, side->final_conditions, sizeof side->final_conditions);
        count_conditions(batch, side, batch->fighting, counts);
        for (size_t i = 0; i < out; i++) standing += counts[i];
        counts[out] = (int64_t)batch->trials * side->count - standing;
        uint64_t *changes = batch->tally->counts + layout->sides[index].condition + row * (out + 1);
        for (size_t i = 0; i <= out; i++) changes[i] += (uint64_t)(counts[i] - side->recorded_conditions[i]);
        memcpy(side->recorded_conditions, counts, sizeof counts);
    }
}

static void tally_members(const Batch *batch, int index, const void *mask, int64_t fights) {
    const LaneKernels *loops = batch->loops;
    const Side *side = &batch->sides[index];
    const SideLayout *offsets = &batch->layout->sides[index];
    uint64_t *losses = batch->tally->counts + offsets->losses;
    void *survivors = batch->spare[0];
    for (int32_t m = 0; m < side->count; m++) {
        const Member *member = &side->members[m];
        int32_t vital = member->combatant->vital_layer;
        WideSum *left = &batch->tally->sums[offsets->member_left + (size_t)m];
        if (!member->standing) {
            *left += (WideSum)member->combatant->layers[vital].size * fights;
            continue;
        }
        *left += loops->sum(batch->lanes, member->left[vital], mask);
        loops->combine(batch->lanes, survivors, COMBINE_SUBTRACT, m ? survivors : batch->zeros,
                       member->standing);
    }
    for (int32_t lost = side->count; lost > 0 && fights > 0 && index >= batch->first_struck; lost--) {
        int64_t count = loops->equal(batch->lanes, batch->spare[1], survivors, side->count - lost, mask);
        losses[lost] += (uint64_t)count;
        fights -= count;
    }
    losses[0] += (uint64_t)fights;
}

static void tally_endings(Batch *batch, int64_t ended, int64_t wins, int64_t losses) {
    const TallyLayout *layout = batch->layout;
    uint64_t *counts = batch->tally->counts;
    counts[layout->ended + ENDED_WIN] += (uint64_t)wins;
    counts[layout->ended + ENDED_LOSS] += (uint64_t)losses;
    counts[layout->ended + ENDED_DRAW] += (uint64_t)(ended - wins - losses);
    counts[layout->kill_round + (size_t)batch->round - 1] += (uint64_t)ended;
    batch->tally->sums[layout->win_rounds] += (WideSum)wins * batch->round;
    batch->going_on -= (size_t)ended;
}

static void close_squad_fights(Batch *batch) {
    const LaneKernels *loops = batch->loops;
    const void *attackers = side_stands(batch, KT_ATTACKER, batch->spare[0]);
    const void *defenders = side_stands(batch, KT_DEFENDER, batch->spare[1]);
    void *ended = batch->aimed;
    loops->combine(batch->lanes, ended, COMBINE_AND, attackers, defenders);
    loops->combine(batch->lanes, ended, COMBINE_AND_NOT, batch->fighting, ended);
    int64_t count = loops->count(batch->lanes, ended, NULL);
    if (count == 0) return;
    tally_endings(batch, count, loops->count(batch->lanes, ended, attackers),
                  loops->count(batch->lanes, ended, defenders));
    if (batch->by_knockout)
        batch->tally->counts[batch->layout->knockouts] +=
            (uint64_t)loops->count(batch->lanes, ended, batch->by_knockout);
    for (int index = 0; index < 2; index++) {
        Side *side = &batch->sides[index];
        tally_members(batch, index, ended, count);
        if (index < batch->first_struck) continue;
        if (batch->layout->record & RECORD_CONDITION)
            count_conditions(batch, side, ended, side->final_conditions);
        for (Member *member = side->members; member < side->members + side->count; member++)
            loops->combine(batch->lanes, member->standing, COMBINE_AND_NOT, member->standing, ended);
    }
    loops->combine(batch->lanes, batch->fighting, COMBINE_AND_NOT, batch->fighting, ended);
}

void ending_close_fights(Batch *batch) {
    if (batch->falls == 0) return;
    if (batch->layout->has_squad_tables)
        close_squad_fights(batch);
    else
        tally_endings(batch, batch->falls, batch->falls, 0);
    batch->falls = 0;
}

void ending_close_survivals(Batch *batch) {
    for (int index = 0; index < 2 && batch->going_on > 0 && batch->layout->has_squad_tables; index++)
        tally_members(batch, index, batch->fighting, (int64_t)batch->going_on);
}
