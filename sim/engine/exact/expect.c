#include "engine/exact/expect.h"

#include "base/sweep.h"

static void expect_hit(void *context, double chance, const Situation *after, int32_t target, int32_t source,
                       const kt_hit *hit, bool is_shot) {
    const Expectation *expectation = context;
    const TallyLayout *layout = expectation->layout;
    const SideLayout *side = &layout->sides[KT_DEFENDER];
    const kt_combatant *struck = after->fighters[target].combatant;
    double *counts = expectation->counts, *sums = expectation->sums, *ledger = sums + side->ledger;

    ledger[LEDGER_ROLLED] += chance * (double)hit->rolled;
    for (int32_t i = 0; i < struck->layer_count; i++)
        ledger[1 + struck->layers[i].id] += chance * (double)hit->taken[i];
    ledger[layout->layer_count + LEDGER_OVERKILL_PAST_LAYERS] += chance * (double)hit->overkill;
    ledger[layout->layer_count + LEDGER_IGNORED_PAST_LAYERS] += chance * (double)hit->ignored;
    if (layout->has_squad_tables)
        sums[layout->sides[KT_ATTACKER].member_dealt + (size_t)source] += chance * (double)hit->rolled;
    if (is_shot) {
        counts[side->hits] += chance;
        sums[side->harm] += chance * (double)hit->harm;
        if (layout->record & RECORD_HIT_DAMAGE)
            counts[side->hit_damage + (size_t)(hit->harm >> layout->damage_shift)] += chance;
    }
    if (hit->out == KT_STANDING) return;
    counts[side->falls] += chance;
    if (layout->record & RECORD_OVERKILL)
        counts[side->overkill + (size_t)(hit->overkill >> layout->damage_shift)] += chance;
}

void expect_members(const Expectation *expectation, double chance, const Situation *at_end) {
    if (!expectation->layout->has_squad_tables) return;
    const SideLayout *side = &expectation->layout->sides[KT_DEFENDER];
    size_t losses = 0;
    for (size_t m = 0; m < (size_t)expectation->matchup->sides[KT_DEFENDER].member_count; m++) {
        const kt_fighter *fighter = &at_end->fighters[m];
        expectation->sums[side->member_left + m] +=
            chance * (double)kt_fighter_left(fighter, fighter->combatant->vital_layer);
        if (kt_fighter_out(fighter) == KT_STANDING) continue;
        expectation->counts[side->member_falls + m] += chance;
        losses++;
    }
    expectation->counts[side->losses + losses] += chance;
}

static void expect_ending(void *context, double chance, const Situation *after, kt_out ending) {
    const Expectation *expectation = context;
    if (ending == KT_KNOCKED_OUT) expectation->counts[expectation->layout->knockouts] += chance;
    if (ending != KT_STANDING) expect_members(expectation, chance, after);
}

MoveObserver expect_observer(Expectation *expectation) {
    return (MoveObserver){expectation, expect_hit, expect_ending};
}

void expect_attackers(const Expectation *expectation) {
    if (!expectation->layout->has_squad_tables) return;
    const SideLayout *side = &expectation->layout->sides[KT_ATTACKER];
    const kt_side *attackers = &expectation->matchup->sides[KT_ATTACKER];
    for (size_t m = 0; m < (size_t)attackers->member_count; m++)
        expectation->sums[side->member_left + m] =
            (double)attackers->members[m].layers[attackers->members[m].vital_layer].size;
    expectation->counts[side->losses] = 1;
}

void expect_conditions(const Expectation *expectation, size_t row, double chance,
                       const Situation *situation) {
    const TallyLayout *layout = expectation->layout;
    double *counts =
        expectation->counts + layout->sides[KT_DEFENDER].condition + row * (layout->condition_count + 1);
    for (int32_t m = 0; m < expectation->matchup->sides[KT_DEFENDER].member_count; m++)
        counts[situation ? tally_condition_of(layout, &situation->fighters[m]) : layout->condition_count] +=
            chance;
}
