/* Tallies one trial from its events, plainly, so that the kernels have something simple to agree with. */
#include "engine/trial.h"

#include "base/sweep.h"

typedef struct {
    const TrialRunner *runner;
    const TallyLayout *layout;
    Tally *tally;
    kt_out last_fall;
    size_t conditions[2][KT_MAX_MEMBERS]; /* as last counted, plus 1 */
} Tallier;

static void count_conditions(Tallier *tallier, int32_t round) {
    const TallyLayout *layout = tallier->layout;
    size_t row = tally_condition_row(layout, round);
    if (!(layout->record & RECORD_CONDITION) || row >= layout->round_bins) return;
    for (int side = !layout->is_duel; side < 2; side++) {
        uint64_t *changes =
            tallier->tally->counts + layout->sides[side].condition + row * (layout->condition_count + 1);
        for (int32_t m = 0; m < tallier->tally->facts.members[side]; m++) {
            size_t *counted = &tallier->conditions[side][m];
            if (*counted) changes[*counted - 1]--;
            *counted = 1 + tally_condition_of(layout, &trial_fighters(tallier->runner, side)[m]);
            changes[*counted - 1]++;
        }
    }
}

static void count_hit(Tallier *tallier, const TrialEvent *event) {
    const TallyLayout *layout = tallier->layout;
    const SideLayout *side = &layout->sides[!event->side];
    const kt_combatant *target = event->after->combatant;
    const kt_hit *hit = event->hit;
    uint64_t *counts = tallier->tally->counts;
    WideSum *sums = tallier->tally->sums, *ledger = sums + side->ledger;

    ledger[LEDGER_ROLLED] += hit->rolled;
    for (int32_t i = 0; i < target->layer_count; i++) ledger[1 + target->layers[i].id] += hit->taken[i];
    ledger[layout->layer_count + LEDGER_OVERKILL_PAST_LAYERS] += hit->overkill;
    ledger[layout->layer_count + LEDGER_IGNORED_PAST_LAYERS] += hit->ignored;
    if (layout->has_squad_tables)
        sums[layout->sides[event->side].member_dealt + (size_t)event->member] += hit->rolled;
    if (event->kind == EVENT_SHOT) {
        counts[side->hits]++;
        sums[side->harm] += hit->harm;
        if (layout->record & RECORD_HIT_DAMAGE)
            counts[side->hit_damage + (size_t)(hit->harm >> layout->damage_shift)]++;
    }
    if (hit->out == KT_STANDING) return;
    tallier->last_fall = hit->out;
    counts[side->falls]++;
    if (layout->record & RECORD_OVERKILL)
        counts[side->overkill + (size_t)(hit->overkill >> layout->damage_shift)]++;
}

static void observe(void *context, const TrialEvent *event) {
    Tallier *tallier = context;
    if (event->kind == EVENT_TICK || (event->kind == EVENT_SHOT && event->outcome->lands))
        count_hit(tallier, event);
    if (event->kind == EVENT_ROUND_BEGINS && event->round > 1 &&
        tally_shows_conditions(tallier->layout, event->round - 1))
        count_conditions(tallier, event->round - 1);
}

static void count_members(const Tallier *tallier, int index) {
    const SideLayout *side = &tallier->layout->sides[index];
    Tally *tally = tallier->tally;
    size_t losses = 0;
    for (size_t m = 0; m < (size_t)tally->facts.members[index]; m++) {
        const kt_fighter *fighter = &trial_fighters(tallier->runner, index)[m];
        bool fell = kt_fighter_out(fighter) != KT_STANDING;
        losses += fell;
        tally->counts[side->member_falls + m] += fell;
        tally->sums[side->member_left + m] += kt_fighter_left(fighter, fighter->combatant->vital_layer);
    }
    tally->counts[side->losses + losses]++;
}

void trial_tally(TrialRunner *runner, uint64_t trial, const TallyLayout *layout, Tally *tally) {
    Tallier tallier = {runner, layout, tally};
    tally_note_cell(tally, trial_cell(runner));
    TrialResult result = trial_watch(runner, trial, observe, &tallier);
    tally->trials++;
    count_conditions(&tallier, result.rounds);
    for (int side = 0; side < 2 && layout->has_squad_tables; side++) count_members(&tallier, side);
    if (!result.ended) return;
    tally->counts[layout->ended + (size_t)result.ending]++;
    tally->counts[layout->knockouts] += tallier.last_fall == KT_KNOCKED_OUT;
    tally->counts[layout->kill_round + (size_t)result.rounds - 1]++;
    if (result.ending == ENDED_WIN) tally->sums[layout->win_rounds] += result.rounds;
}
