/* Each reason is shown by putting the best hit there is through the core. */
#include "engine/stalemate.h"

#include "scalar.h"

#include <string.h>

/* The one defender who is looked at, and what the attackers can do to it in a whole fight. */
typedef struct {
    const kt_matchup *matchup;
    int32_t target;
    const kt_combatant *defender;
    bool fires, lands, has_effects;
    const kt_outcome *best; /* against bare body pools */
    kt_hit best_hit;
} Siege;

enum { MOST_SHOTS_TRIED = 200000 };

static kt_fighter without_outer_pools(const kt_combatant *defender) {
    kt_fighter fighter = kt_fighter_start(defender);
    for (int32_t i = 0; i < defender->layer_count; i++)
        if (!defender->layers[i].is_body && defender->layers[i].ends == KT_STANDING)
            fighter.slots[slot_left(i)] = 0;
    return fighter;
}

static const kt_attack *attack_on(const Siege *siege, int32_t member, const kt_action *action) {
    kt_fighter attacker = kt_fighter_start(&siege->matchup->sides[KT_ATTACKER].members[member]);
    return kt_attack_find(action, &attacker, siege->target, siege->matchup->sides[KT_DEFENDER].member_count);
}

static void try_attack(Siege *siege, const kt_attack *attack) {
    siege->fires = true;
    for (const kt_outcome *outcome = attack->outcomes; outcome < attack->outcomes + attack->outcome_count;
         outcome++) {
        if (!outcome->lands || outcome->chance == 0) continue;
        kt_fighter fighter = without_outer_pools(siege->defender);
        kt_hit hit = kt_hit_resolve(&fighter, outcome, kt_dice_max(&outcome->dice));
        siege->lands = true;
        siege->has_effects = siege->has_effects || outcome->effect_rounds > 0;
        if (siege->best && (hit.harm < siege->best_hit.harm ||
                            (hit.harm == siege->best_hit.harm && hit.rolled <= siege->best_hit.rolled)))
            continue;
        siege->best = outcome;
        siege->best_hit = hit;
    }
}

static void try_every_action(Siege *siege) {
    const kt_side *attackers = &siege->matchup->sides[KT_ATTACKER];
    for (int32_t m = 0; m < attackers->member_count; m++) {
        const kt_combatant *member = &attackers->members[m];
        for (int32_t i = 0; i < member->turn_count; i++) {
            const kt_action *action = &member->actions[member->rotation[i].action];
            if (action->attacks && action->shots.num > 0) try_attack(siege, attack_on(siege, m, action));
        }
    }
}

static NumberText in_points(const Siege *siege, kt_amount steps) {
    return number_exact((double)steps / (double)siege->matchup->steps_per_point);
}

static void add_layer_name(const kt_layer *layer, Text *reason) {
    for (const char *letter = layer->name ? layer->name : "a layer"; *letter; letter++)
        text_add_char(reason, *letter == '_' ? ' ' : *letter);
}

static void explain_harmless(const Siege *siege, Text *reason) {
    const kt_hit *hit = &siege->best_hit;
    text_printf(reason, "the best hit does %s", in_points(siege, hit->rolled).text);
    for (int32_t i = 0; i < siege->defender->layer_count; i++) {
        if (hit->taken[i] == 0) continue;
        text_add(reason, ", and ");
        add_layer_name(&siege->defender->layers[i], reason);
        text_printf(reason, " %s %s", hit->taken[i] > 0 ? "stops" : "adds",
                    in_points(siege, hit->taken[i] > 0 ? hit->taken[i] : -hit->taken[i]).text);
    }
    if (hit->ignored > 0) text_add(reason, ", and the target is immune to it");
}

static void take_best_hit(kt_fighter *fighter, const kt_attack *attack) {
    kt_fighter worst_off = *fighter;
    kt_amount most = -1;
    for (const kt_outcome *outcome = attack->outcomes; outcome < attack->outcomes + attack->outcome_count;
         outcome++) {
        if (outcome->chance == 0) continue;
        kt_fighter after = *fighter;
        kt_hit hit = kt_hit_resolve(&after, outcome, outcome->lands ? kt_dice_max(&outcome->dice) : 0);
        kt_amount worth = hit.out != KT_STANDING ? INT64_MAX : hit.harm + hit.rolled + outcome->lands;
        if (worth >= most) most = worth, worst_off = after;
    }
    *fighter = worst_off;
}

/* A fight in which every shot is the best there is. */
typedef struct {
    bool is_whole, falls;
    double lost, regenerated; /* by all pools, in the fight's second half */
    int32_t recharged_layer;  /* one that refilled then, or -1 */
} LuckiestFight;

static double in_all_pools(const kt_fighter *fighter) {
    double left = 0;
    for (int32_t i = 0; i < fighter->combatant->layer_count; i++) left += (double)kt_fighter_left(fighter, i);
    return left;
}

static void end_round(kt_fighter *fighter, int32_t round, LuckiestFight *fight) {
    kt_hit hit;
    for (int32_t i = 0; i < fighter->combatant->effect_count; i++) kt_effect_tick(fighter, i, &hit);
    kt_fighter before = *fighter;
    kt_round_end(fighter, round);
    for (int32_t i = 0; i < fighter->combatant->layer_count; i++) {
        kt_amount gain = kt_fighter_left(fighter, i) - kt_fighter_left(&before, i);
        fight->regenerated += (double)gain;
        if (gain > 0 && fighter->combatant->layers[i].recharge_after > 0) fight->recharged_layer = i;
    }
}

static LuckiestFight fight_luckiest(const Siege *siege) {
    const kt_side *attackers = &siege->matchup->sides[KT_ATTACKER];
    kt_schedule schedules[KT_MAX_MEMBERS] = {{0}};
    kt_fighter fighter = kt_fighter_start(siege->defender);
    LuckiestFight fight = {.recharged_layer = -1};
    int32_t round = 1, max_rounds = siege->matchup->max_rounds;
    for (int64_t tried = 0; round <= max_rounds && tried < MOST_SHOTS_TRIED && !fight.falls; round++) {
        if (round == max_rounds / 2 + 1)
            fight = (LuckiestFight){.lost = in_all_pools(&fighter), .recharged_layer = -1};
        for (int32_t m = 0, shots = 0; m < attackers->member_count; m++) {
            const kt_action *action = kt_schedule_next(&schedules[m], &attackers->members[m], &shots);
            for (; shots > 0; shots--, tried++) take_best_hit(&fighter, attack_on(siege, m, action));
        }
        end_round(&fighter, round, &fight);
        fight.falls = kt_fighter_out(&fighter) != KT_STANDING;
    }
    fight.is_whole = round > max_rounds;
    fight.lost -= in_all_pools(&fighter);
    return fight;
}

static bool explain_survival(const Siege *siege, Text *reason) {
    LuckiestFight fight = fight_luckiest(siege);
    if (fight.falls || !fight.is_whole) return false;
    bool holds_steady = fight.regenerated > 0 && fight.lost * 10 <= fight.regenerated;
    if (holds_steady && fight.recharged_layer >= 0) {
        text_add(reason, "the recharge of ");
        add_layer_name(&siege->defender->layers[fight.recharged_layer], reason);
        text_add(reason, " keeps up, even with the best hit every time");
    } else if (holds_steady) {
        text_add(reason, "regeneration keeps up, even with the best hit every time");
    } else {
        text_printf(reason, "even the best hit every time needs more than %s rounds (max_rounds)",
                    number_grouped((uint64_t)siege->matchup->max_rounds).text);
    }
    return true;
}

static bool explain_defender(const kt_matchup *matchup, int32_t target, Text *reason) {
    Siege siege = {matchup, target, &matchup->sides[KT_DEFENDER].members[target]};
    try_every_action(&siege);
    if (!siege.fires)
        text_add(reason, "no shot is fired");
    else if (!siege.lands)
        text_add(reason, "no shot can hit");
    else if (siege.best_hit.harm == 0 && siege.best_hit.out == KT_STANDING && !siege.has_effects)
        explain_harmless(&siege, reason);
    else
        return explain_survival(&siege, reason);
    return true;
}

static bool explain_side(const kt_matchup *matchup, Text *reason) {
    for (int32_t target = 0; target < matchup->sides[KT_DEFENDER].member_count; target++)
        if (explain_defender(matchup, target, reason)) return true;
    return false;
}

bool stalemate_explain(const kt_matchup *matchup, Text *reason) {
    if (!matchup->is_duel) return explain_side(matchup, reason);
    kt_matchup mirrored = *matchup;
    mirrored.sides[KT_ATTACKER] = matchup->sides[KT_DEFENDER];
    mirrored.sides[KT_DEFENDER] = matchup->sides[KT_ATTACKER];
    Text attack = {0}, defence = {0};
    bool is_shown = explain_side(matchup, &attack) && explain_side(&mirrored, &defence);
    if (is_shown)
        text_printf(reason, "against the defender, %s; against the attacker, %s", attack.data, defence.data);
    text_free(&attack);
    text_free(&defence);
    return is_shown;
}
