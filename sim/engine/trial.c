#include "engine/trial.h"

#include "engine/random.h"
#include "engine/roll_table.h"

#include <stdlib.h>

struct TrialRunner {
    const Cell *cell;
    RollTables tables;
    struct {
        const kt_attack *attack;
        const RollTable *table;
    } recent[64];

    uint64_t trial;
    int32_t round;
    TrialObserver *observer;
    void *context;
    kt_fighter fighters[2][KT_MAX_MEMBERS];
    kt_fighter defenders_at_start[KT_MAX_MEMBERS]; /* of the round, under simultaneous initiative */
    kt_schedule schedules[2][KT_MAX_MEMBERS];
    uint64_t shots_scheduled[2][KT_MAX_MEMBERS];
};

TrialRunner *trial_runner_create(const Cell *cell) {
    TrialRunner *runner = memory_zeroed(1, sizeof *runner);
    runner->cell = cell;
    return runner;
}

void trial_runner_free(TrialRunner *runner) {
    if (runner) roll_tables_free(&runner->tables);
    free(runner);
}

const Cell *trial_cell(const TrialRunner *runner) { return runner->cell; }
const kt_fighter *trial_fighters(const TrialRunner *runner, int side) { return runner->fighters[side]; }

static int32_t member_count(const TrialRunner *runner, int side) {
    return runner->cell->matchup.sides[side].member_count;
}

static bool side_stands(const TrialRunner *runner, int side) {
    for (int32_t m = 0; m < member_count(runner, side); m++)
        if (kt_fighter_out(&runner->fighters[side][m]) == KT_STANDING) return true;
    return false;
}

static bool fight_goes_on(const TrialRunner *runner) {
    return side_stands(runner, KT_ATTACKER) && side_stands(runner, KT_DEFENDER);
}

static void announce(const TrialRunner *runner, TrialEvent event) {
    event.round = runner->round;
    if (runner->observer) runner->observer(runner->context, &event);
}

static uint32_t word_for(const TrialRunner *runner, Address shot, Purpose purpose, uint64_t index) {
    return random_word(runner->cell->seed, runner->trial, (Address){shot.side, shot.member, purpose, index});
}

static RollEntry entry_for(const RollTable *table, uint32_t word) {
    return table->entries[roll_table_find(table, word)];
}

static const RollTable *table_for(TrialRunner *runner, const kt_attack *attack) {
    size_t slot = (uintptr_t)attack / sizeof *attack % COUNT_OF(runner->recent);
    if (runner->recent[slot].attack != attack) {
        runner->recent[slot].attack = attack;
        runner->recent[slot].table = roll_table_of_attack(&runner->tables, attack);
    }
    return runner->recent[slot].table;
}

static void roll_shot(TrialRunner *runner, Address shot, const kt_attack *attack, TrialEvent *event) {
    uint32_t word = word_for(runner, shot, PURPOSE_ROLL, shot.index);
    bool is_area = action_is_area(event->action);
    RollEntry entry =
        is_area
            ? entry_for(roll_table_of_outcomes(&runner->tables, attack),
                        word_for(runner, shot, PURPOSE_AREA_OUTCOME, area_index(shot.index, event->target)))
            : entry_for(table_for(runner, attack), word);
    event->outcome = &attack->outcomes[entry.outcome];
    if (!event->outcome->lands) return;
    const kt_dice *dice = &event->outcome->dice;
    if (is_area) entry = entry_for(roll_table_of_dice(&runner->tables, dice), word);
    event->dice_total = entry.pips == ROLLED_DIE_BY_DIE
                            ? random_dice(runner->cell->seed, runner->trial, shot, dice)
                            : roll_total(dice, kt_dice_min(dice), entry.pips);
}

static uint32_t pick_targets(const TrialRunner *runner, Address shot, const kt_action *action) {
    kt_targeting targeting = runner->cell->matchup.targeting;
    uint32_t picked = 0;
    for (int32_t pick = 0; pick < action->targets || pick == 0; pick++) {
        uint32_t luck = 0;
        if (targeting == KT_TARGET_RANDOM)
            luck = action_is_area(action)
                       ? word_for(runner, shot, PURPOSE_AREA_TARGET, area_index(shot.index, pick))
                       : word_for(runner, shot, PURPOSE_TARGET, shot.index);
        int32_t target = kt_target_pick(targeting, runner->fighters[!shot.side],
                                        member_count(runner, !shot.side), picked, luck);
        if (target >= 0) picked |= UINT32_C(1) << target;
    }
    return picked;
}

static void fire(TrialRunner *runner, Address shot, const kt_fighter *actor, const kt_action *action) {
    uint32_t picked = pick_targets(runner, shot, action);
    int32_t foes = member_count(runner, !shot.side);
    for (int32_t target = 0; target < foes; target++) {
        if (!(picked >> target & 1)) continue;
        kt_fighter *struck = &runner->fighters[!shot.side][target], before = *struck;
        TrialEvent event = {EVENT_SHOT,       .side = shot.side, .member = shot.member, .target = target,
                            .action = action, .before = &before, .after = struck};
        roll_shot(runner, shot, kt_attack_find(action, actor, target, foes), &event);
        kt_hit hit = kt_hit_resolve(struck, event.outcome, event.dice_total);
        event.hit = &hit;
        announce(runner, event);
    }
}

static void side_acts(TrialRunner *runner, int side, const kt_fighter *actors) {
    for (int32_t m = 0; m < member_count(runner, side); m++) {
        int32_t shots = 0;
        const kt_action *action = kt_schedule_next(&runner->schedules[side][m], actors[m].combatant, &shots);
        Address shot = {side, m, PURPOSE_ROLL, runner->shots_scheduled[side][m]};
        runner->shots_scheduled[side][m] += (uint64_t)shots;
        if (kt_fighter_out(&actors[m]) != KT_STANDING || !side_stands(runner, !side)) continue;
        if (shots == 0 && actors[m].combatant->turn_count > 0)
            announce(runner, (TrialEvent){EVENT_NO_SHOT, .side = side, .member = m, .action = action});
        for (; shots > 0 && side_stands(runner, !side); shots--, shot.index++)
            fire(runner, shot, &actors[m], action);
    }
}

static void tick_effects(TrialRunner *runner, int side) {
    for (int32_t m = 0; m < member_count(runner, side); m++) {
        kt_fighter *fighter = &runner->fighters[side][m];
        for (int32_t i = 0; i < fighter->combatant->effect_count; i++) {
            const kt_effect *effect = &fighter->combatant->effects[i];
            kt_fighter before = *fighter;
            kt_hit hit;
            if (kt_effect_tick(fighter, i, &hit))
                announce(runner,
                         (TrialEvent){EVENT_TICK, .side = !side, .member = effect->source, .target = m,
                                      .effect = effect, .hit = &hit, .before = &before, .after = fighter});
        }
    }
}

static void recover(TrialRunner *runner, int side) {
    for (int32_t m = 0; m < member_count(runner, side); m++) {
        kt_fighter *fighter = &runner->fighters[side][m], before = *fighter;
        if (kt_fighter_out(fighter) != KT_STANDING) continue;
        kt_round_end(fighter, runner->round);
        announce(runner, (TrialEvent){EVENT_RECOVERED, .side = !side, .target = m, .before = &before,
                                      .after = fighter});
    }
}

static void fight_round(TrialRunner *runner, int first_side) {
    const kt_matchup *matchup = &runner->cell->matchup;
    bool at_once = matchup->is_duel && matchup->initiative == KT_INITIATIVE_SIMULTANEOUS;
    for (int32_t m = 0; at_once && m < member_count(runner, KT_DEFENDER); m++)
        runner->defenders_at_start[m] = runner->fighters[KT_DEFENDER][m];
    announce(runner, (TrialEvent){.kind = EVENT_ROUND_BEGINS});
    side_acts(runner, first_side, runner->fighters[first_side]);
    if (matchup->is_duel)
        side_acts(runner, !first_side, at_once ? runner->defenders_at_start : runner->fighters[!first_side]);
    if (!fight_goes_on(runner)) return;
    for (int side = !matchup->is_duel; side < 2; side++) tick_effects(runner, side);
    if (!fight_goes_on(runner)) return;
    for (int side = !matchup->is_duel; side < 2; side++) recover(runner, side);
}

static int first_side_of(const Cell *cell, uint64_t trial) {
    if (!cell->matchup.is_duel) return KT_ATTACKER;
    if (cell->matchup.initiative != KT_INITIATIVE_RANDOM)
        return cell->matchup.initiative == KT_INITIATIVE_DEFENDER;
    return (int)(random_word(cell->seed, trial, (Address){.purpose = PURPOSE_INITIATIVE}) >> 31);
}

TrialResult trial_watch(TrialRunner *runner, uint64_t trial, TrialObserver *observer, void *context) {
    const kt_matchup *matchup = &runner->cell->matchup;
    runner->trial = trial;
    runner->observer = observer;
    runner->context = context;
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < member_count(runner, side); m++) {
            runner->fighters[side][m] = kt_fighter_start(&matchup->sides[side].members[m]);
            runner->schedules[side][m] = (kt_schedule){0};
            runner->shots_scheduled[side][m] = 0;
        }
    }
    TrialResult result = {.first_side = first_side_of(runner->cell, trial)};
    while (!result.ended && result.rounds < matchup->max_rounds) {
        runner->round = ++result.rounds;
        fight_round(runner, result.first_side);
        result.ended = !fight_goes_on(runner);
    }
    if (!side_stands(runner, KT_ATTACKER))
        result.ending = side_stands(runner, KT_DEFENDER) ? ENDED_LOSS : ENDED_DRAW;
    return result;
}
