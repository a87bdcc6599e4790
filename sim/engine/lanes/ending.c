/* Which of a batch's fights are over, and the tallies of how its members stand. */
#include "engine/lanes/registers.h"

#include "base/sweep.h"

#include <string.h>

/* Where any of the side stands: one of the batch's own columns, `spare`, or a constant. */
static Input side_stands(const Batch *batch, int side, void *spare) {
    const Program *program = batch->program;
    int32_t first = program_side_start(program, side), end = program_side_start(program, side + 1);
    for (int32_t member = first; member < end; member++) {
        Input standing = batch_input(batch, program->fighters[member].standing);
        if (!standing.column && standing.value) return standing;
    }
    Input any = {0};
    for (int32_t member = first; member < end; member++) {
        Input standing = batch_input(batch, program->fighters[member].standing);
        if (!standing.column) continue;
        if (any.column) batch_calculate(batch, spare, DO_OR, any, standing);
        any.column = any.column ? spare : standing.column;
    }
    return any;
}

/* Some of a batch's lanes. */
typedef struct {
    const void *mask;
    int64_t count;
} Lanes;

static Lanes lanes_where(const Batch *batch, Lanes lanes, Input truth, void *out) {
    if (!truth.column) return truth.value ? lanes : (Lanes){lanes.mask, 0};
    return (Lanes){out, batch->loops->narrow[DO_COPY](batch->lanes, out, truth, truth, lanes.mask)};
}

static void add_conditions(const Batch *batch, const Fighter *fighter, Lanes standing, WideSum *conditions) {
    const kt_combatant *combatant = fighter->combatant;
    int64_t rest = standing.count;
    if (combatant->condition_count > 1)
        batch->loops->condition(
            batch->lanes, batch->spare[1],
            batch_column(batch, fighter->left[combatant->condition_layer], batch->spare[1]), combatant);
    for (int32_t i = 1; i < combatant->condition_count; i++) {
        int64_t count = batch_equal(batch, batch->spare[2], batch->spare[1], i, standing.mask);
        conditions[combatant->conditions[i].id] += count;
        rest -= count;
    }
    conditions[combatant->conditions[0].id] += rest;
}

static void add_course(const Batch *batch, const Fighter *fighter, Lanes standing, WideSum *course) {
    course[COURSE_STANDING] += standing.count;
    course[COURSE_HEALTH] +=
        batch_sum(batch, fighter->left[fighter->combatant->vital_layer], standing.mask, standing.count);
    for (int32_t counter = 0; counter < batch->program->counters.count; counter++)
        if (fighter_counter(fighter, counter) != NOWHERE)
            course[COURSE_COUNTERS + id_set_column(&batch->layout->cast.counters, counter)] +=
                batch_sum(batch, fighter->counters[counter], standing.mask, standing.count);
}

static void add_stance(const Batch *batch, Lanes lanes, WideSum *stance) {
    const TallyLayout *layout = batch->layout;
    for (int32_t member = 0; member < batch->program->fighter_count && layout->stance_size > 0; member++) {
        const Fighter *fighter = &batch->program->fighters[member];
        Lanes standing = lanes_where(batch, lanes, batch_input(batch, fighter->standing), batch->spare[0]);
        if (tally_has_conditions(layout, fighter->side)) {
            WideSum *conditions = stance + stance_conditions(layout, fighter->side);
            conditions[layout->condition_count] += lanes.count - standing.count;
            if (standing.count > 0) add_conditions(batch, fighter, standing, conditions);
        }
        if (layout->course_rounds > 0 && standing.count > 0)
            add_course(batch, fighter, standing,
                       stance + stance_course(layout, fighter->side, fighter->place));
    }
}

void ending_record_stance(Batch *batch, int32_t round) {
    memcpy(batch->stance, batch->ended_stance, batch->layout->stance_size * sizeof *batch->stance);
    if (batch->going_on > 0) add_stance(batch, (Lanes){batch->fighting, batch->going_on}, batch->stance);
    accounts_record_changes(&batch->accounts, round, batch->stance, batch->recorded);
}

static void tally_members(const Batch *batch, int side, Lanes lanes) {
    const Program *program = batch->program;
    const SideLayout *offsets = &batch->layout->sides[side];
    Tally *tally = batch->accounts.tally;
    int32_t first = program_side_start(program, side), count = program_side_start(program, side + 1) - first;
    int32_t sure = 0, unsure = 0; /* members who are out in all of the lanes, and in only some */
    Input standings = {0};        /* the sum of the latter's */
    int64_t stood = 0;
    for (int32_t place = 0; place < count; place++) {
        const Fighter *fighter = &program->fighters[first + place];
        Input standing = batch_input(batch, fighter->standing);
        int64_t own = lanes_where(batch, lanes, standing, batch->spare[1]).count;
        tally->counts[offsets->member_falls + (size_t)place] += (uint64_t)(lanes.count - own);
        tally->sums[offsets->member_left + (size_t)place] +=
            batch_sum(batch, fighter->left[fighter->combatant->vital_layer], lanes.mask, lanes.count);
        sure += own == 0;
        if (own == 0 || own == lanes.count) continue;
        stood = own;
        if (unsure++) batch_calculate(batch, batch->spare[0], DO_ADD, standings, standing);
        standings.column = unsure > 1 ? batch->spare[0] : standing.column;
    }
    int64_t rest = lanes.count;
    for (int32_t losses = unsure; losses > 0 && rest > 0; losses--) {
        int64_t found =
            unsure > 1 ? batch_equal(batch, batch->spare[1], standings.column, losses - unsure, lanes.mask)
                       : rest - stood;
        tally->counts[offsets->losses + (size_t)(sure + losses)] += (uint64_t)found;
        rest -= found;
    }
    tally->counts[offsets->losses + (size_t)sure] += (uint64_t)rest;
}

/* In the fights that go on, the only member of a side stands. */
static void know_who_stands(Batch *batch) {
    const Program *program = batch->program;
    for (int side = 0; side < 2; side++) {
        int32_t first = program_side_start(program, side);
        Operand standing = program->fighters[first].standing;
        if (program_side_start(program, side + 1) == first + 1 && batch->homes[standing])
            register_put(batch, standing, -1);
    }
}

void ending_judge(Batch *batch) {
    if (!batch->has_falls) return;
    batch->has_falls = false;
    Input attackers = side_stands(batch, KT_ATTACKER, batch->spare[0]);
    Input defenders = side_stands(batch, KT_DEFENDER, batch->spare[1]);
    if (!attackers.column && !defenders.column && attackers.value && defenders.value) return;
    void *fought = batch->fighting;
    int64_t going_on =
        batch->loops->narrow[DO_AND](batch->lanes, batch->spare[3], attackers, defenders, fought);
    Lanes ended = {fought, batch->going_on - going_on};
    if (ended.count == 0) return;
    batch->block->mask = batch->fighting = batch->spare[3];
    batch->block->count = batch->going_on = going_on;
    batch->spare[3] = fought;
    const TallyLayout *layout = batch->layout;
    bool needs_mask = attackers.column || !attackers.value || batch->program->knockout != NOWHERE ||
                      layout->stance_size > 0 || layout->has_squad_tables;
    if (needs_mask) batch_calculate(batch, fought, DO_AND_NOT, (Input){fought}, (Input){batch->fighting});

    Endings endings = {.all = ended.count,
                       .wins = lanes_where(batch, ended, attackers, batch->spare[2]).count};
    if (endings.wins < ended.count)
        endings.losses = lanes_where(batch, ended, defenders, batch->spare[2]).count;
    if (batch->program->knockout != NOWHERE)
        endings.knockouts =
            lanes_where(batch, ended, batch_input(batch, batch->program->knockout), batch->spare[2]).count;
    accounts_add_endings(&batch->accounts, endings, (int32_t)batch->values[batch->program->round]);
    add_stance(batch, ended, batch->ended_stance);
    for (int side = 0; side < 2 && batch->layout->has_squad_tables; side++) tally_members(batch, side, ended);
    know_who_stands(batch);
}

void ending_close_survivals(Batch *batch) {
    for (int side = 0; side < 2 && batch->going_on > 0 && batch->layout->has_squad_tables; side++)
        tally_members(batch, side, (Lanes){batch->fighting, batch->going_on});
}
