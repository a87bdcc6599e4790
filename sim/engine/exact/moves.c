#include "engine/exact/moves.h"

#include "dice.h"
#include "engine/roll_table.h"
#include "scalar.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROLLS_OF_A_SHOT = 1 << 20 }; /* over all its targets and outcomes */

/* In the chain's unit of work. */
enum { WORK_PER_ADDITION = 2, WORK_PER_LOOK = 4, WORK_PER_ROLL_SORTED = 100 };

struct KeptDice {
    struct KeptDice *next;
    const kt_dice *dice;
    DiceChances chances;
};

static void *allot(ShotTables *tables, size_t count, size_t size) {
    tables->bytes += count * size;
    return arena_alloc(tables->arena, count, size);
}

static bool can_afford(ShotTables *tables, uint64_t work) {
    tables->work += work;
    return tables->work <= tables->most_work;
}

static bool tabulate(ShotTables *tables, const kt_dice *dice, DiceChances *out) {
    for (const struct KeptDice *kept = tables->kept; kept; kept = kept->next, tables->work += WORK_PER_LOOK) {
        if (memcmp(kept->dice, dice, sizeof *dice) != 0) continue;
        *out = kept->chances;
        return true;
    }
    size_t count = kt_dice_table_size(dice);
    if (count == 0 || !can_afford(tables, WORK_PER_ADDITION * (uint64_t)dice_table_cost(dice).additions))
        return false;
    double *chances = allot(tables, count, sizeof *chances), *reached = allot(tables, count, sizeof *reached);
    if (!kt_dice_tabulate(dice, chances)) memory_exhausted();
    for (size_t i = 0; i < count; i++)
        reached[i] = i + 1 == count ? 1 : chances[i] + (i ? reached[i - 1] : 0);
    *out = (DiceChances){count, kt_dice_min(dice), dice_unit(dice), chances, reached};
    struct KeptDice *kept = allot(tables, 1, sizeof *kept);
    *kept = (struct KeptDice){tables->kept, dice, *out};
    tables->kept = kept;
    return true;
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void find_stretches(ShotTables *tables, ShotChances *shot, int32_t targets, size_t roll_count) {
    double *ends = allot(tables, roll_count + 1, sizeof *ends);
    size_t count = 0;
    ends[count++] = 1;
    for (int32_t target = 0; target < targets; target++)
        for (const DiceChances *dice = shot->dice[target]; dice < shot->dice[target] + KT_MAX_OUTCOMES;
             dice++)
            for (size_t i = 0; i < dice->count; i++)
                if (dice->reached[i] < 1) ends[count++] = dice->reached[i];
    qsort(ends, count, sizeof *ends, compare_doubles);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || ends[i] > ends[shot->stretch_count - 1]) ends[shot->stretch_count++] = ends[i];
    shot->stretch_ends = ends;
}

const ShotChances *shot_chances(ShotTables *tables, const kt_matchup *matchup, int32_t member,
                                const kt_action *action) {
    int32_t targets = matchup->sides[KT_DEFENDER].member_count;
    kt_fighter attacker = kt_fighter_start(&matchup->sides[KT_ATTACKER].members[member]);
    ShotChances *shot = allot(tables, 1, sizeof *shot);
    shot->attacks = kt_attack_find(action, &attacker, 0, targets);
    shot->dice = allot(tables, (size_t)targets, sizeof *shot->dice);
    size_t roll_count = 0;
    for (int32_t target = 0; target < targets; target++) {
        for (int32_t i = 0; i < shot->attacks[target].outcome_count; i++) {
            const kt_outcome *outcome = &shot->attacks[target].outcomes[i];
            if (outcome->lands && !tabulate(tables, &outcome->dice, &shot->dice[target][i])) return NULL;
            roll_count += shot->dice[target][i].count;
            if (roll_count > MOST_ROLLS_OF_A_SHOT) return NULL;
        }
    }
    if (!action_is_area(action) || targets == 1) return shot;
    if (!can_afford(tables, WORK_PER_ROLL_SORTED * roll_count)) return NULL;
    find_stretches(tables, shot, targets, roll_count);
    return shot;
}

typedef struct {
    const kt_matchup *matchup;
    const Move *move;
    Situation *situation;
    const MoveObserver *observer;
    int32_t defenders;
    size_t ways;
} Branching;

static void arrive(Branching *branching, double chance, kt_out last_fall) {
    for (int32_t m = 0; last_fall != KT_STANDING && m < branching->defenders; m++)
        if (kt_fighter_out(&branching->situation->fighters[m]) == KT_STANDING) last_fall = KT_STANDING;
    branching->observer->arrive(branching->observer->context, chance, branching->situation, last_fall);
    branching->ways++;
}

static void land(Branching *branching, int32_t target, const kt_outcome *outcome, kt_amount roll,
                 double chance) {
    if (chance == 0) return;
    const MoveObserver *observer = branching->observer;
    kt_fighter *fighter = &branching->situation->fighters[target];
    kt_amount before[KT_STATE_SLOTS];
    size_t bytes = (size_t)slot_count(fighter->combatant) * sizeof *before;
    memcpy(before, fighter->slots, bytes);
    kt_hit hit = kt_hit_resolve(fighter, outcome, roll);
    if (outcome->lands && observer->hit)
        observer->hit(observer->context, chance, branching->situation, target, branching->move->member, &hit,
                      true);
    arrive(branching, chance, hit.out);
    memcpy(fighter->slots, before, bytes);
}

static kt_amount roll_reaching(const DiceChances *dice, double luck) {
    size_t first = 0;
    for (size_t count = dice->count; count > 1; count -= count / 2)
        if (dice->reached[first + count / 2 - 1] < luck) first += count / 2;
    return dice->least + (kt_amount)first * dice->unit;
}

static void roll_dice(Branching *branching, int32_t target, int32_t index, double chance) {
    const kt_outcome *outcome = &branching->move->shot->attacks[target].outcomes[index];
    const DiceChances *dice = &branching->move->shot->dice[target][index];
    for (size_t pips = 0; pips < dice->count; pips++)
        land(branching, target, outcome, dice->least + (kt_amount)pips * dice->unit,
             chance * dice->chances[pips]);
}

/* A hit without damage disturbs the pools that the real one will, so it changes nothing in the end. */
static void defer_dice(Branching *branching, int32_t target, int32_t index, double chance) {
    static const kt_outcome HARMLESS_HIT = {.lands = true};
    branching->situation->picked = UINT32_C(1) << target;
    branching->situation->rolled = (uint32_t)index;
    land(branching, target, &HARMLESS_HIT, 0, chance);
    branching->situation->picked = branching->situation->rolled = 0;
}

/* With `luck` above 0 the dice have already been rolled. */
static void strike(Branching *branching, int32_t target, double weight, double luck) {
    const ShotChances *shot = branching->move->shot;
    for (int32_t i = 0; i < shot->attacks[target].outcome_count; i++) {
        const kt_outcome *outcome = &shot->attacks[target].outcomes[i];
        double chance = weight * outcome->chance;
        if (!outcome->lands)
            land(branching, target, outcome, 0, chance);
        else if (luck > 0)
            land(branching, target, outcome, roll_reaching(&shot->dice[target][i], luck), chance);
        else if (branching->move->kind == MOVE_SHOT_OUTCOME)
            defer_dice(branching, target, i, chance);
        else
            roll_dice(branching, target, i, chance);
    }
}

static void pick_target(Branching *branching, double weight) {
    Situation *situation = branching->situation;
    kt_targeting targeting = branching->matchup->targeting;
    uint32_t picked = situation->picked;
    uint64_t choices = 0;
    for (int32_t m = 0; m < branching->defenders; m++)
        choices += kt_fighter_out(&situation->fighters[m]) == KT_STANDING && !(picked >> m & 1);
    if (choices == 0) arrive(branching, weight, KT_STANDING);
    if (choices > 1 && targeting != KT_TARGET_RANDOM) choices = 1;
    for (uint64_t choice = 0; choice < choices; choice++) {
        uint32_t luck = (uint32_t)(((2 * choice + 1) << 31) / choices);
        int32_t target = kt_target_pick(targeting, situation->fighters, branching->defenders, picked, luck);
        if (branching->move->kind != MOVE_AREA_PICK) {
            strike(branching, target, weight / (double)choices, 0);
            continue;
        }
        situation->picked = picked | UINT32_C(1) << target;
        arrive(branching, weight / (double)choices, KT_STANDING);
    }
}

static void roll_for_area(Branching *branching, double weight) {
    const ShotChances *shot = branching->move->shot;
    for (uint32_t i = 0; i < shot->stretch_count; i++) {
        double chance = shot->stretch_ends[i] - (i ? shot->stretch_ends[i - 1] : 0);
        branching->situation->rolled = i;
        if (chance > 0) arrive(branching, weight * chance, KT_STANDING);
    }
}

static void strike_next_picked(Branching *branching, double weight) {
    Situation *situation = branching->situation;
    if (situation->picked == 0) {
        arrive(branching, weight, KT_STANDING);
        return;
    }
    int32_t target = __builtin_ctz(situation->picked);
    uint32_t rolled = situation->rolled;
    situation->picked &= situation->picked - 1;
    if (situation->picked == 0) situation->rolled = 0;
    if (branching->move->kind == MOVE_SHOT_DICE)
        roll_dice(branching, target, (int32_t)rolled, weight);
    else
        strike(branching, target, weight, branching->move->shot->stretch_ends[rolled]);
}

static void end_round(Branching *branching, double weight) {
    const MoveObserver *observer = branching->observer;
    kt_out last_fall = KT_STANDING;
    for (int32_t m = 0; m < branching->defenders; m++) {
        kt_fighter *fighter = &branching->situation->fighters[m];
        for (int32_t i = 0; i < fighter->combatant->effect_count; i++) {
            kt_hit hit;
            if (!kt_effect_tick(fighter, i, &hit)) continue;
            if (hit.out != KT_STANDING) last_fall = hit.out;
            if (observer->hit)
                observer->hit(observer->context, weight, branching->situation, m,
                              fighter->combatant->effects[i].source, &hit, false);
        }
        kt_round_end(fighter, branching->move->round);
    }
    arrive(branching, weight, last_fall);
}

bool shots_are_best_split(const kt_matchup *matchup) {
    const kt_side *defenders = &matchup->sides[KT_DEFENDER];
    for (int32_t m = 0; m < defenders->member_count; m++) {
        for (int32_t i = 0; i < defenders->members[m].layer_count; i++) {
            const kt_layer *layer = &defenders->members[m].layers[i];
            if (pool_wait(layer) > 1 && layer->disturbed_by == KT_BY_HIT) return true;
        }
    }
    return false;
}

bool move_can_hit(const kt_matchup *matchup, const Move *move) {
    const kt_side *defenders = &matchup->sides[KT_DEFENDER];
    for (int32_t m = 0; move->kind == MOVE_ROUND_END && m < defenders->member_count; m++)
        if (defenders->members[m].effect_count > 0) return true;
    return move->kind == MOVE_SHOT || move->kind == MOVE_SHOT_DICE || move->kind == MOVE_AREA_STRIKE;
}

size_t move_branch(const kt_matchup *matchup, const Move *move, Situation *situation, double weight,
                   const MoveObserver *observer) {
    Branching branching = {matchup, move, situation, observer, matchup->sides[KT_DEFENDER].member_count};
    switch (move->kind) {
    case MOVE_SHOT:
    case MOVE_SHOT_OUTCOME:
    case MOVE_AREA_PICK: pick_target(&branching, weight); break;
    case MOVE_AREA_ROLL: roll_for_area(&branching, weight); break;
    case MOVE_SHOT_DICE:
    case MOVE_AREA_STRIKE: strike_next_picked(&branching, weight); break;
    case MOVE_ROUND_END: end_round(&branching, weight); break;
    }
    return branching.ways;
}
