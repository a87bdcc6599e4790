#include "engine/tally.h"

#include "base/memory.h"
#include "base/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint64_t cell_shots_per_trial(const Cell *cell) {
    const kt_matchup *matchup = &cell->matchup;
    uint64_t total = 0;
    for (int side = 0; side < (matchup->is_duel ? 2 : 1); side++) {
        for (int32_t m = 0; m < matchup->sides[side].member_count; m++) {
            const kt_combatant *member = &matchup->sides[side].members[m];
            int64_t most = 1;
            for (int32_t i = 0; i < member->action_count; i++) {
                kt_ratio rate = member->actions[i].shots;
                int64_t shots = rate.num ? (rate.num - 1) / rate.den + 1 : 0;
                if (shots > most) most = shots;
            }
            total += (uint64_t)most;
        }
    }
    return total * (uint64_t)matchup->max_rounds;
}

void bounds_include_cell(SweepBounds *bounds, const Cell *cell) {
    const kt_matchup *matchup = &cell->matchup;
    SweepBounds own = {.max_rounds = matchup->max_rounds,
                       .members = {matchup->sides[0].member_count, matchup->sides[1].member_count},
                       .harm = kt_matchup_bounds(matchup).harm,
                       .shots_per_trial = cell_shots_per_trial(cell)};
    bounds_merge(bounds, &own);
}

void bounds_merge(SweepBounds *bounds, const SweepBounds *other) {
    if (other->max_rounds > bounds->max_rounds) bounds->max_rounds = other->max_rounds;
    if (other->harm > bounds->harm) bounds->harm = other->harm;
    if (other->shots_per_trial > bounds->shots_per_trial) bounds->shots_per_trial = other->shots_per_trial;
    for (int side = 0; side < 2; side++)
        if (other->members[side] > bounds->members[side]) bounds->members[side] = other->members[side];
}

static int shift_to_fit(int64_t greatest) {
    int shift = 0;
    while (greatest >> shift >= MAX_BINS) shift++;
    return shift;
}

static size_t claim(size_t *total, size_t count) {
    *total += count;
    return *total - count;
}

static void lay_out_side(TallyLayout *layout, int index) {
    SideLayout *side = &layout->sides[index];
    size_t *counts = &layout->count_total, *sums = &layout->sum_total;
    size_t members = layout->has_squad_tables ? layout->members[index] : 0;
    bool is_hit = layout->is_duel || index == KT_DEFENDER;
    unsigned record = is_hit ? layout->record : 0;
    side->hits = claim(counts, 1);
    side->falls = claim(counts, 1);
    side->hit_damage = claim(counts, record & RECORD_HIT_DAMAGE ? layout->damage_bins : 0);
    side->overkill = claim(counts, record & RECORD_OVERKILL ? layout->damage_bins : 0);
    side->condition =
        claim(counts, record & RECORD_CONDITION ? layout->round_bins * (layout->condition_count + 1) : 0);
    side->member_falls = claim(counts, members);
    side->losses = claim(counts, members ? members + 1 : 0);
    side->harm = claim(sums, 1);
    side->ledger = claim(sums, layout->ledger_rows);
    side->member_dealt = claim(sums, members);
    side->member_left = claim(sums, members);
}

TallyLayout tally_layout(const SweepBounds *bounds, unsigned record, bool is_duel, size_t layer_count,
                         size_t condition_count) {
    TallyLayout layout = {.record = record,
                          .is_duel = is_duel,
                          .has_squad_tables = is_duel || bounds->members[0] > 1 || bounds->members[1] > 1,
                          .max_rounds = (size_t)bounds->max_rounds,
                          .members = {(size_t)bounds->members[0], (size_t)bounds->members[1]},
                          .layer_count = layer_count,
                          .ledger_rows = layer_count + LEDGER_IGNORED_PAST_LAYERS + 1,
                          .condition_count = condition_count,
                          .damage_shift = shift_to_fit(bounds->harm),
                          .round_shift = shift_to_fit(bounds->max_rounds - 1)};
    layout.damage_bins = (size_t)(bounds->harm >> layout.damage_shift) + 1;
    layout.round_bins = (size_t)((bounds->max_rounds - 1) >> layout.round_shift) + 1;
    layout.ended = claim(&layout.count_total, ENDED_KINDS);
    layout.knockouts = claim(&layout.count_total, 1);
    layout.kill_round = claim(&layout.count_total, layout.max_rounds);
    layout.win_rounds = claim(&layout.sum_total, 1);
    lay_out_side(&layout, KT_ATTACKER);
    lay_out_side(&layout, KT_DEFENDER);
    return layout;
}

void tally_init(Tally *tally, const TallyLayout *layout) {
    *tally = (Tally){.counts = memory_zeroed(layout->count_total, sizeof *tally->counts),
                     .sums = memory_zeroed(layout->sum_total, sizeof *tally->sums)};
}

void tally_clear(Tally *tally, const TallyLayout *layout) {
    free(tally->expected);
    *tally = (Tally){.counts = memset(tally->counts, 0, layout->count_total * sizeof *tally->counts),
                     .sums = memset(tally->sums, 0, layout->sum_total * sizeof *tally->sums)};
}

void tally_free(Tally *tally) {
    free(tally->counts);
    free(tally->sums);
    free(tally->expected);
    *tally = (Tally){0};
}

void tally_make_exact(Tally *tally, const TallyLayout *layout) {
    free(tally->expected);
    tally->expected = memory_zeroed(layout->count_total + layout->sum_total, sizeof *tally->expected);
    tally->is_exact = true;
}

void tally_note_cell(Tally *tally, const Cell *cell) {
    const kt_matchup *matchup = &cell->matchup;
    tally->facts = (CellFacts){.round_seconds = matchup->round_seconds,
                               .max_rounds = matchup->max_rounds,
                               .members = {matchup->sides[0].member_count, matchup->sides[1].member_count}};
    for (int side = 0; side < 2; side++)
        for (int32_t m = 0; m < tally->facts.members[side]; m++)
            tally->facts.builds[side][m] = cell->builds[side][m];
}

static void total_conditions(const Tally *tally, const TallyLayout *layout, size_t first, double *totals) {
    size_t width = layout->condition_count + 1;
    for (size_t condition = 0; condition < width; condition++) {
        uint64_t count = 0;
        for (size_t row = 0, at = first + condition; row < layout->round_bins; row++, at += width) {
            count += tally->counts[at];
            totals[at] = (double)count;
        }
    }
}

void tally_totals(const Tally *tally, const TallyLayout *layout, double *totals) {
    if (tally->is_exact) {
        memcpy(totals, tally->expected, (layout->count_total + layout->sum_total) * sizeof *totals);
        return;
    }
    for (size_t i = 0; i < layout->count_total; i++) totals[i] = (double)tally->counts[i];
    for (size_t i = 0; i < layout->sum_total; i++) totals[layout->count_total + i] = (double)tally->sums[i];
    for (int side = !layout->is_duel; side < 2 && layout->record & RECORD_CONDITION; side++)
        total_conditions(tally, layout, layout->sides[side].condition, totals);
}

bool tally_ledger_balances(const Tally *tally, const TallyLayout *layout) {
    for (int side = 0; side < 2; side++) {
        size_t ledger = layout->sides[side].ledger;
        WideSum unexplained = 0;
        double error = 0, scale = 0;
        for (size_t row = 0; row < layout->ledger_rows; row++) {
            int sign = row == LEDGER_ROLLED ? 1 : -1;
            unexplained += sign * tally->sums[ledger + row];
            if (!tally->is_exact) continue;
            error += sign * tally->expected[layout->count_total + ledger + row];
            scale += fabs(tally->expected[layout->count_total + ledger + row]);
        }
        if (unexplained != 0 || !(fabs(error) <= 1e-9 * scale)) return false;
    }
    return true;
}
