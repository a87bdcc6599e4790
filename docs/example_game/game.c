/* A small game on libkilltime, in C that is also C++. The library plays the fight that was balanced in
 * bridge.yaml. The game brings the dice, the player's choices and the words.
 *
 *   ./game tell [SEED]         tells one fight, rolled with the game's own dice
 *   ./game play [SEED]         the same, but you choose what the party does
 *   ./game roll SEED FIGHTS    counts how many such fights are won
 *   ./game count SEED FIGHTS   the same, with the very rolls of `killtime run --seed SEED --trials FIGHTS`
 */
#include <killtime_fight.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bridge.inc"

typedef struct {
    kt_program *program;
    kt_fight *fight;
    uint64_t random;
} Game;

static int32_t roll_die(void *context, int32_t sides) {
    Game *game = (Game *)context;
    game->random = game->random * UINT64_C(6364136223846793005) + 1;
    return 1 + (int32_t)((game->random >> 32) * (uint64_t)sides >> 32);
}

static const char *name_in(const Game *game, kt_list list, int32_t index) {
    const char *name = kt_program_name(game->program, list, index);
    return name ? name : "?";
}

static double points(const Game *game, kt_amount steps) {
    return (double)steps / (double)kt_program_facts(game->program).steps_per_point;
}

static double health(const Game *game, int32_t member) {
    int32_t layer = kt_program_member(game->program, member).combatant->vital_layer;
    return points(game, kt_fight_left(game->fight, member, layer));
}

static void tell(void *context, const kt_event *event) {
    const Game *game = (const Game *)context;
    const char *member = name_in(game, KT_MEMBERS, event->member);
    const char *target = name_in(game, KT_MEMBERS, event->target);
    switch (event->kind) {
    case KT_EVENT_ROUND: printf("Round %d\n", (int)event->amount); break;
    case KT_EVENT_USE:
        if (event->deed > 0) printf("  %s uses %s\n", member, name_in(game, KT_DEEDS, event->deed));
        break;
    case KT_EVENT_AIM: printf("  %s attacks %s\n", member, target); break;
    case KT_EVENT_MISS: puts("    and misses"); break;
    case KT_EVENT_HIT:
    case KT_EVENT_HURT:
        printf("    %s takes %g, leaving %g\n", target, points(game, event->amount),
               health(game, event->target));
        break;
    case KT_EVENT_HEAL: printf("    %s heals %g\n", target, points(game, event->amount)); break;
    case KT_EVENT_APPLY: printf("    %s is %s\n", target, name_in(game, KT_STATUSES, event->subject)); break;
    default: break;
    }
}

/* An empty line, or the end of the input, leaves the choice to the rules. */
static void ask_player(Game *game) {
    kt_question question = kt_fight_question(game->fight);
    for (;;) {
        printf("What does %s do?", name_in(game, KT_MEMBERS, question.member));
        for (int32_t i = 0; i < question.action_count; i++)
            printf(" %d %s", (int)i + 1, question.actions[i] ? question.actions[i] : "attack");
        putchar('\n');
        char line[80];
        long number = fgets(line, sizeof line, stdin) ? strtol(line, NULL, 10) : 0;
        const char *fault = kt_fight_choose(game->fight, (int32_t)(number - 1), -1);
        if (!fault) return;
        puts(fault);
    }
}

static kt_result play_out(Game *game) {
    for (;;) {
        switch (kt_fight_step(game->fight)) {
        case KT_WANTS_ROLL: kt_fight_roll(game->fight, roll_die, game); break;
        case KT_WANTS_CHOICE: ask_player(game); break;
        case KT_ROUND_ENDED: break;
        default: return kt_fight_result(game->fight);
        }
    }
}

static void tell_fight(Game *game, bool player_chooses) {
    for (int32_t member = 0; member < kt_program_facts(game->program).attacker_count; member++)
        kt_fight_control(game->fight, member, player_chooses);
    kt_fight_listen(game->fight, tell, game);
    puts(play_out(game) == KT_WON ? "The party crosses the bridge." : "The troll keeps the bridge.");
}

static void count_fights(Game *game, bool as_a_run, uint64_t seed, long fights) {
    long won = 0, lost = 0, rounds = 0;
    for (long trial = 0; trial < fights; trial++) {
        if (as_a_run)
            kt_fight_start_seeded(game->fight, seed, (uint64_t)trial);
        else
            kt_fight_start(game->fight);
        kt_result result = play_out(game);
        won += result == KT_WON;
        lost += result == KT_LOST;
        rounds += kt_fight_round(game->fight);
    }
    printf("%ld won, %ld lost, %ld rounds\n", won, lost, rounds);
}

static bool run(Game *game, int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "tell";
    long fights = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
    game->random = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    if (strcmp(mode, "tell") == 0 || strcmp(mode, "play") == 0)
        tell_fight(game, strcmp(mode, "play") == 0);
    else if (fights > 0 && (strcmp(mode, "roll") == 0 || strcmp(mode, "count") == 0))
        count_fights(game, strcmp(mode, "count") == 0, game->random, fights);
    else
        return false;
    return true;
}

int main(int argc, char **argv) {
    const char *fault = NULL;
    Game game = {kt_program_load(bridge_program, bridge_program_size, &fault), NULL, 0};
    if (game.program) game.fight = kt_fight_create(game.program);
    if (game.program && !game.fight) fault = "memory ran out";
    if (!fault && !run(&game, argc, argv))
        fault = "usage: game tell|play [SEED], or game roll|count SEED FIGHTS";
    if (fault) fprintf(stderr, "%s\n", fault);
    kt_fight_free(game.fight);
    kt_program_free(game.program);
    return fault ? 2 : 0;
}
