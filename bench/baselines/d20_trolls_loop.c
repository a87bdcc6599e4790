/* The speed baseline for d20_trolls.yaml; see loop.h. */
#include "d20.h"

enum { BARBARIAN, CLERIC, WIZARD, TROLL, HEROES = TROLL, MEMBERS = TROLL + 2, SAVE_DC = 15, REGROWTH = 10 };

static const Stats STATS[MEMBERS] = {
    /* hp ac init save shots hit dice sides flat */
    {65, 15,  2,  0,   2,    7,  2,   6,    6},
    {43, 18,  0,  0,   1,    5,  1,   6,    2},
    {32, 13,  2,  0,   1,    7,  1,   10,   0},
    {84, 15,  1,  1,   3,    7,  2,   6,    4},
    {84, 15,  1,  1,   3,    7,  2,   6,    4}};

static void simulate(long trials) {
    static Tally tally;
    Rng rng = SEED;
    for (long trial = 0; trial < trials; trial++) {
        int hp[MEMBERS], order[MEMBERS], scorched[MEMBERS] = {0};
        int heroes = HEROES, foes = MEMBERS - HEROES, round = 0, rouses = 4, fireballs = 2;
        for (int i = 0; i < MEMBERS; i++) hp[i] = STATS[i].hp;
        roll_initiative(&rng, order, STATS, HEROES, MEMBERS);
        while (heroes && foes && round < MAX_ROUNDS) {
            round++;
            for (int place = 0; place < MEMBERS && heroes && foes; place++) {
                int who = order[place], is_hero = who < HEROES, target = -1;
                const Stats *me = &STATS[who];
                if (hp[who] <= 0) continue;
                if (!is_hero) {
                    if (!scorched[who]) hp[who] = min(me->hp, hp[who] + REGROWTH);
                    scorched[who] = 0;
                } else if (who == CLERIC && rouses && heroes < HEROES) {
                    rouses--, heroes++, hp[hp[BARBARIAN] <= 0 ? BARBARIAN : WIZARD] = roll(&rng, 1, 4) + 4;
                } else if (who == WIZARD && fireballs) {
                    int blast = roll(&rng, 8, 6);
                    fireballs--;
                    for (int i = TROLL; i < MEMBERS; i++) {
                        if (hp[i] <= 0) continue;
                        int damage = roll(&rng, 1, 20) + STATS[i].save >= SAVE_DC ? blast / 2 : blast;
                        tally.hit_damage[1][damage]++;
                        scorched[i] = 1, foes -= (hp[i] -= damage) <= 0;
                    }
                    continue;
                }
                /* A troll's bite and two claws keep to one target while it stands. */
                for (int shot = 0; shot < me->shots && heroes && foes; shot++) {
                    if (target < 0 || hp[target] <= 0)
                        target = is_hero ? first_standing(hp, TROLL) : pick_at_random(&rng, hp, 0, heroes);
                    int times = attack_roll(&rng, me->to_hit, STATS[target].ac, who == BARBARIAN);
                    if (!times) continue;
                    int is_bite = !is_hero && !shot;
                    int damage = roll(&rng, times * (me->dice - is_bite), me->sides) + me->flat;
                    tally.hit_damage[is_hero][damage]++;
                    scorched[target] |= who == WIZARD;
                    if ((hp[target] -= damage) <= 0) foes -= is_hero, heroes -= !is_hero;
                }
            }
        }
        count_duel(&tally, round, HEROES, heroes, foes);
    }
    print_duel(&tally);
}
