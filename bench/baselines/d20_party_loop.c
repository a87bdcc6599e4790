/* The speed baseline for d20_party.yaml; see loop.h. */
#include "d20.h"

enum { FIGHTER, ROGUE, CLERIC, WIZARD, GIANT, HEROES = GIANT, MEMBERS = GIANT + 3, SAVE_DC = 14 };

static const Stats STATS[MEMBERS] = {
    /* hp  ac init save shots hit dice sides flat */
    {36,  17,  1,  0,   2,    6,  1,   8,    3},
    {27,  15,  4,  0,   1,    6,  1,   6,    4},
    {31,  16,  0,  0,   1,    4,  1,   6,    2},
    {22,  12,  2,  0,   1,    6,  1,   10,   0},
    {85,  13, -1,  2,   2,    8,  3,   8,    5},
    {15,  13,  1,  0,   1,    5,  1,   12,   3},
    {15,  13,  1,  0,   1,    5,  1,   12,   3}};

/* The one who lacks most, of those at half or less; or -1. */
static inline int patient(const int hp[]) {
    int pick = -1, most = 0;
    for (int i = 0; i < HEROES; i++)
        if (hp[i] > 0 && 2 * hp[i] <= STATS[i].hp && STATS[i].hp - hp[i] > most) pick = i, most = STATS[i].hp - hp[i];
    return pick;
}

static inline int first_alert_foe(const int hp[], const int stunned[]) {
    for (int i = GIANT; i < MEMBERS; i++)
        if (hp[i] > 0 && !stunned[i]) return i;
    return -1;
}

static void simulate(long trials) {
    static Tally tally;
    Rng rng = SEED;
    for (long trial = 0; trial < trials; trial++) {
        int hp[MEMBERS], order[MEMBERS], stunned[MEMBERS] = {0};
        int heroes = HEROES, foes = MEMBERS - HEROES, round = 0, breaths = 1, cures = 4, dazes = 2;
        for (int i = 0; i < MEMBERS; i++) hp[i] = STATS[i].hp;
        roll_initiative(&rng, order, STATS, HEROES, MEMBERS);
        while (heroes && foes && round < MAX_ROUNDS) {
            round++;
            for (int place = 0; place < MEMBERS && heroes && foes; place++) {
                int who = order[place], is_hero = who < HEROES, other;
                const Stats *me = &STATS[who];
                if (hp[who] <= 0) continue;
                if (stunned[who]) {
                    stunned[who] = 0;
                    continue;
                }
                if (who == FIGHTER && breaths && 2 * hp[who] <= me->hp) {
                    breaths--, hp[who] += roll(&rng, 1, 10) + 4;
                } else if (who == CLERIC && cures && (other = patient(hp)) >= 0) {
                    cures--, hp[other] = min(STATS[other].hp, hp[other] + roll(&rng, 1, 8) + 3);
                    continue;
                } else if (who == WIZARD && dazes && (other = first_alert_foe(hp, stunned)) >= 0) {
                    dazes--, stunned[other] = roll(&rng, 1, 20) + STATS[other].save < SAVE_DC;
                    continue;
                }
                for (int shot = 0; shot < me->shots && heroes && foes; shot++) {
                    int target = is_hero ? first_standing(hp, GIANT) : pick_at_random(&rng, hp, 0, heroes);
                    int times = attack_roll(&rng, me->to_hit, STATS[target].ac, stunned[target]);
                    if (!times) continue;
                    int damage = roll(&rng, times * me->dice, me->sides) + me->flat;
                    tally.hit_damage[is_hero][damage]++;
                    if (who == ROGUE && (stunned[target] || heroes > 1)) damage += roll(&rng, 2 * times, 6);
                    if ((hp[target] -= damage) <= 0) foes -= is_hero, heroes -= !is_hero;
                }
            }
        }
        count_duel(&tally, round, HEROES, heroes, foes);
    }
    print_duel(&tally);
}
