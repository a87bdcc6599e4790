#include "engine/tally.h"

#include "base/memory.h"
#include "fight/program.h"
#include "model/bounds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MOST_IDS > MAX_ABILITIES + MAX_TRIGGERS, "an IdSet must hold every deed");

void id_set_add(IdSet *set, size_t id) {
    set->count += !id_set_has(set, id);
    set->bits[id / 64] |= UINT64_C(1) << id % 64;
}

static void id_set_merge(IdSet *set, const IdSet *other) {
    for (size_t id = 0, seen = 0; seen < other->count; id++) {
        if (id_set_has(other, id)) id_set_add(set, id);
        seen += id_set_has(other, id);
    }
}

void cast_merge(Cast *cast, const Cast *other) {
    id_set_merge(&cast->deeds, &other->deeds);
    id_set_merge(&cast->statuses, &other->statuses);
    id_set_merge(&cast->counters, &other->counters);
    if (other->waves > cast->waves) cast->waves = other->waves;
}

static void cast_include(Cast *cast, const Program *program) {
    for (const Fighter *fighter = program->fighters; fighter < program->fighters + program->fighter_count;
         fighter++) {
        for (int32_t id = DEED_ATTACK + 1; id < program->deeds.count; id++)
            if (fighter_has_deed(fighter, id)) id_set_add(&cast->deeds, (size_t)id);
        for (int32_t id = 0; id < program->statuses.count; id++)
            if (fighter_stacks(fighter, id) != NOWHERE) id_set_add(&cast->statuses, (size_t)id);
        for (int32_t id = 0; id < program->counters.count; id++)
            if (fighter_counter(fighter, id) != NOWHERE) id_set_add(&cast->counters, (size_t)id);
    }
    if (program->has_waves && (size_t)program->wave_count > cast->waves)
        cast->waves = (size_t)program->wave_count;
}

uint64_t cell_shots_per_trial(const Cell *cell) {
    return (uint64_t)cell->program->shots_per_round * (uint64_t)cell->matchup.max_rounds;
}

void bounds_include_cell(SweepBounds *bounds, const Cell *cell) {
    const kt_matchup *matchup = &cell->matchup;
    if (matchup->max_rounds > bounds->max_rounds) bounds->max_rounds = matchup->max_rounds;
    if (cell->program->most_harm > bounds->harm) bounds->harm = cell->program->most_harm;
    if (cell_shots_per_trial(cell) > bounds->shots_per_trial)
        bounds->shots_per_trial = cell_shots_per_trial(cell);
    for (int side = 0; side < 2; side++)
        if (matchup->sides[side].member_count > bounds->members[side])
            bounds->members[side] = matchup->sides[side].member_count;
    if (cell->is_scripted) cast_include(&bounds->cast, cell->program);
}

void bounds_merge(SweepBounds *bounds, const SweepBounds *other) {
    if (other->max_rounds > bounds->max_rounds) bounds->max_rounds = other->max_rounds;
    if (other->harm > bounds->harm) bounds->harm = other->harm;
    if (other->shots_per_trial > bounds->shots_per_trial) bounds->shots_per_trial = other->shots_per_trial;
    for (int side = 0; side < 2; side++)
        if (other->members[side] > bounds->members[side]) bounds->members[side] = other->members[side];
    cast_merge(&bounds->cast, &other->cast);
}

bool bounds_give_same_layout(const SweepBounds *a, const SweepBounds *b) {
    return a->max_rounds == b->max_rounds && a->harm == b->harm && a->members[0] == b->members[0] &&
           a->members[1] == b->members[1] && memcmp(&a->cast, &b->cast, sizeof a->cast) == 0;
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

static void lay_out_details(TallyLayout *layout) {
    size_t *sums = &layout->sum_total, everyone = layout->members[0] + layout->members[1];
    Cast *cast = &layout->cast;
    if (layout->has_party_tables) id_set_add(&cast->deeds, DEED_ATTACK);
    layout->detailed_trials = claim(sums, 1);
    layout->shots = claim(sums, SHOT_FIGURES);
    for (int index = 0; index < 2; index++) {
        SideLayout *side = &layout->sides[index];
        size_t members = layout->has_squad_tables ? layout->members[index] : 0;
        side->healed = claim(sums, layout->has_party_tables ? layout->layer_count : 0);
        side->member_harm = claim(sums, members);
        side->member_healing = claim(sums, members);
        side->turns = claim(sums, layout->has_party_tables ? members : 0);
        side->deeds = claim(sums, members * cast->deeds.count * DEED_FIGURES);
        side->statuses = claim(sums, members * cast->statuses.count * STATUS_FIGURES);
        side->counters = claim(sums, members * cast->counters.count * COUNTER_FIGURES);
    }
    layout->waves = claim(sums, cast->waves * WAVE_FIGURES);
    if (layout->has_party_tables && everyone > 0) {
        layout->course_width = COURSE_COUNTERS + cast->counters.count;
        size_t affordable = MOST_COURSE_FIGURES / (everyone * layout->course_width) + 1;
        layout->course_rounds =
            layout->max_rounds < MOST_COURSE_ROUNDS ? layout->max_rounds : MOST_COURSE_ROUNDS;
        if (layout->course_rounds > affordable) layout->course_rounds = affordable;
    }
    layout->course = claim(sums, layout->course_rounds * everyone * layout->course_width);
    if (layout->record & RECORD_CONDITION || layout->has_party_tables)
        layout->stance_size = 2 * (layout->condition_count + 1) + everyone * layout->course_width;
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
    layout.cast = bounds->cast;
    layout.has_party_tables = !cast_is_empty(&bounds->cast);
    layout.has_squad_tables |= layout.has_party_tables;
    layout.damage_bins = (size_t)(bounds->harm >> layout.damage_shift) + 1;
    layout.round_bins = (size_t)((bounds->max_rounds - 1) >> layout.round_shift) + 1;
    layout.ended = claim(&layout.count_total, ENDED_KINDS);
    layout.knockouts = claim(&layout.count_total, 1);
    layout.kill_round = claim(&layout.count_total, layout.max_rounds);
    layout.win_rounds = claim(&layout.sum_total, 1);
    lay_out_side(&layout, KT_ATTACKER);
    lay_out_side(&layout, KT_DEFENDER);
    lay_out_details(&layout);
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

size_t tally_skip_zeros(const Tally *tally, const TallyLayout *layout, size_t index) {
    enum { STEP = 4, RUN = 128 };
    static const uint64_t ZEROS[RUN];
    const uint64_t *counts = tally->counts;
    size_t end = layout->count_total;
    for (size_t first = index; index + STEP <= end;) {
        if (counts[index] | counts[index + 1] | counts[index + 2] | counts[index + 3]) break;
        index += STEP;
        if (index - first != RUN) continue;
        while (index + RUN <= end && memcmp(counts + index, ZEROS, sizeof ZEROS) == 0) index += RUN;
    }
    while (index < end && counts[index] == 0) index++;
    return index;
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

static void total_course(const Tally *tally, const TallyLayout *layout, double *totals) {
    size_t width = (layout->members[0] + layout->members[1]) * layout->course_width;
    for (size_t figure = 0; figure < width; figure++) {
        WideSum sum = 0;
        for (size_t row = 0, at = layout->course + figure; row < layout->course_rounds; row++, at += width) {
            sum += tally->sums[at];
            totals[layout->count_total + at] = (double)sum;
        }
    }
}

void tally_totals(const Tally *tally, const TallyLayout *layout, double *totals) {
    if (tally->is_exact) {
        memcpy(totals, tally->expected, (layout->count_total + layout->sum_total) * sizeof *totals);
        return;
    }
    memset(totals, 0, layout->count_total * sizeof *totals);
    for (size_t i = 0; i < layout->count_total; i++) {
        if (tally->counts[i] == 0) i = tally_next_count(tally, layout, i);
        if (i < layout->count_total) totals[i] = (double)tally->counts[i];
    }
    for (size_t i = 0; i < layout->sum_total; i++) totals[layout->count_total + i] = (double)tally->sums[i];
    for (int side = !layout->is_duel; side < 2 && layout->record & RECORD_CONDITION; side++)
        total_conditions(tally, layout, layout->sides[side].condition, totals);
    total_course(tally, layout, totals);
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
