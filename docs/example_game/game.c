/* A small game on libkilltime, in C that is also C++. The game owns the dice and the order of play; the
 * library resolves each hit by the numbers that were balanced in bridge.yaml.
 *
 *   ./game [SEED]          tells one fight
 *   ./game SEED FIGHTS     plays many in silence, and prints the share that the party won
 */
#include <killtime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bridge.inc"

typedef struct {
    uint64_t random;
    bool is_told;
    kt_fighter fighters[2][KT_MAX_MEMBERS];
    kt_schedule schedules[2][KT_MAX_MEMBERS];
} Game;

static uint32_t next_luck(Game *game) {
    game->random = game->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(game->random >> 32);
}

static int32_t roll_die(void *game, int32_t sides) {
    return 1 + (int32_t)((uint64_t)next_luck((Game *)game) * (uint64_t)sides >> 32);
}

static double points(kt_amount steps) { return (double)steps / (double)bridge.steps_per_point; }

static bool stands(const Game *game, int side) {
    for (int32_t m = 0; m < bridge.sides[side].member_count; m++)
        if (kt_fighter_out(&game->fighters[side][m]) == KT_STANDING) return true;
    return false;
}

static bool goes_on(const Game *game) { return stands(game, KT_ATTACKER) && stands(game, KT_DEFENDER); }

static void tell(const kt_fighter *actor, const kt_fighter *target, const kt_outcome *outcome, kt_hit hit) {
    const kt_combatant *struck = target->combatant;
    printf("  %s attacks %s: %s", actor->combatant->name, struck->name, outcome->name);
    if (outcome->lands)
        printf(" for %g, leaving %g, %s", points(hit.harm),
               points(kt_fighter_left(target, struck->vital_layer)),
               hit.out != KT_STANDING ? "down" : struck->conditions[kt_fighter_condition(target)].name);
    putchar('\n');
}

static void shoot(Game *game, int side, const kt_fighter *actor, const kt_action *action) {
    int32_t foe_count = bridge.sides[!side].member_count;
    int32_t foe = kt_target_pick(bridge.targeting, game->fighters[!side], foe_count, 0, next_luck(game));
    kt_fighter *target = &game->fighters[!side][foe];

    const kt_attack *attack = kt_attack_find(action, actor, foe, foe_count);
    const kt_outcome *outcome = kt_attack_pick(attack, next_luck(game));
    kt_amount dice = outcome->lands ? kt_dice_roll(&outcome->dice, roll_die, game) : 0;
    kt_hit hit = kt_hit_resolve(target, outcome, dice);
    if (game->is_told) tell(actor, target, outcome, hit);
}

static void take_turn(Game *game, int side) {
    for (int32_t m = 0; m < bridge.sides[side].member_count; m++) {
        const kt_fighter *actor = &game->fighters[side][m];
        int32_t shots = 0;
        const kt_action *action = kt_schedule_next(&game->schedules[side][m], actor->combatant, &shots);
        for (; shots > 0 && kt_fighter_out(actor) == KT_STANDING && goes_on(game); shots--)
            shoot(game, side, actor, action);
    }
}

static void end_round(Game *game, int32_t round) {
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < bridge.sides[side].member_count; m++) {
            kt_fighter *fighter = &game->fighters[side][m];
            kt_hit hit;
            for (int32_t effect = 0; effect < fighter->combatant->effect_count; effect++)
                kt_effect_tick(fighter, effect, &hit);
            kt_round_end(fighter, round);
        }
    }
}

static bool party_wins(Game *game) {
    memset(game->schedules, 0, sizeof game->schedules);
    for (int side = 0; side < 2; side++)
        for (int32_t m = 0; m < bridge.sides[side].member_count; m++)
            game->fighters[side][m] = kt_fighter_start(&bridge.sides[side].members[m]);

    int first = roll_die(game, 2) - 1;
    for (int32_t round = 1; round <= bridge.max_rounds && goes_on(game); round++) {
        if (game->is_told) printf("Round %d\n", (int)round);
        take_turn(game, first);
        take_turn(game, !first);
        if (goes_on(game)) end_round(game, round);
    }
    return stands(game, KT_ATTACKER) && !stands(game, KT_DEFENDER);
}

int main(int argc, char **argv) {
    static Game game;
    const char *fault = kt_matchup_check(&bridge);
    long fights = argc > 2 ? strtol(argv[2], NULL, 10) : 1, wins = 0;
    if (fault || fights < 1) {
        fprintf(stderr, "%s\n", fault ? fault : "usage: game [SEED [FIGHTS]]");
        return 2;
    }
    game.random = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    game.is_told = fights == 1;
    for (long fight = 0; fight < fights; fight++) wins += party_wins(&game);
    if (game.is_told)
        puts(wins ? "The party crosses the bridge." : "The troll keeps the bridge.");
    else
        printf("%.4f\n", (double)wins / (double)fights);
    return 0;
}
