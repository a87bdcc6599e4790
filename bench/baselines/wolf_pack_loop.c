/* The speed baseline for wolf_pack.yaml; see loop.h. */
#include "loop.h"

enum { KNIGHT, MAGE, CLERIC, WOLF, HEROES = WOLF, MEMBERS = WOLF + 5 };
enum { MANA = 30, FROST_COST = 6, CURE_COST = 6, REVIVE_COST = 15, CURE = 50, MAGE_MAG = 28, WOLF_RES = 8 };

typedef struct { int hp, atk, def, speed; } Stats;

static const Stats STATS[MEMBERS] = {{150, 24, 24, 6}, {80, 10, 10, 10}, {100, 16, 14, 8}, {70, 26, 8, 15},
                                     {70, 26, 8, 15},  {70, 26, 8, 15},  {70, 26, 8, 15},  {70, 26, 8, 15}};

/* Rounded half up, and counted in `seen`. Power is in hundredths. */
static inline int harm(Rng *rng, uint64_t seen[BINS], int power, int force, int guard) {
    unsigned top = power * force * force * (90 + below(rng, 21)), bottom = (force + guard) * 10000;
    int damage = (top + bottom / 2) / bottom;
    seen[damage]++;
    return damage;
}

/* Of 400 blows, 20 miss and 19 are critical. */
static inline int blow(Rng *rng, uint64_t seen[BINS], int power, int atk, int def) {
    int luck = below(rng, 400);
    return luck < 20 ? 0 : harm(rng, seen, luck < 39 ? power * 3 / 2 : power, atk, def);
}

static inline int weakest_wolf(const int hp[]) {
    int pick = first_standing(hp, WOLF);
    for (int i = pick + 1; i < MEMBERS; i++)
        if (hp[i] > 0 && hp[i] < hp[pick]) pick = i;
    return pick;
}

/* The one who lacks most, of those under half; or -1. */
static inline int patient(const int hp[]) {
    int pick = -1, most = 0;
    for (int i = 0; i < HEROES; i++)
        if (hp[i] > 0 && 2 * hp[i] < STATS[i].hp && STATS[i].hp - hp[i] > most) pick = i, most = STATS[i].hp - hp[i];
    return pick;
}

static void simulate(long trials) {
    static Tally tally;
    Rng rng = SEED;
    for (long trial = 0; trial < trials; trial++) {
        int hp[MEMBERS], order[MEMBERS], speed[MEMBERS], slowed[MEMBERS] = {0};
        int potion[HEROES] = {1, 1, 0}, mana[HEROES] = {0, MANA, MANA};
        int heroes = HEROES, foes = MEMBERS - HEROES, round = 0, sweep_wait = 0;
        for (int i = 0; i < MEMBERS; i++) hp[i] = STATS[i].hp;
        while (heroes && foes && round < MAX_ROUNDS) {
            round++;
            for (int i = 0; i < MEMBERS; i++) speed[i] = slowed[i] ? STATS[i].speed : 2 * STATS[i].speed;
            sort_turns(order, speed, MEMBERS);
            for (int place = 0; place < MEMBERS && heroes && foes; place++) {
                int who = order[place], other;
                const Stats *me = &STATS[who];
                if (hp[who] <= 0) continue;
                if (who >= WOLF) {
                    other = pick_at_random(&rng, hp, 0, heroes);
                    heroes -= (hp[other] -= blow(&rng, tally.hit_damage[0], 100, me->atk, STATS[other].def)) <= 0;
                    if (slowed[who]) slowed[who]--;
                    continue;
                }
                if (who == KNIGHT && sweep_wait) sweep_wait--;
                if (potion[who] && 10 * hp[who] < 3 * me->hp) {
                    potion[who] = 0, hp[who] += me->hp * 2 / 5;
                } else if (who == KNIGHT && !sweep_wait) {
                    sweep_wait = 3;
                    for (int i = WOLF; i < MEMBERS; i++)
                        if (hp[i] > 0) foes -= (hp[i] -= blow(&rng, tally.hit_damage[1], 60, me->atk, STATS[i].def)) <= 0;
                } else if (who == MAGE && mana[who] >= FROST_COST) {
                    mana[who] -= FROST_COST, other = weakest_wolf(hp), slowed[other] = 2;
                    foes -= (hp[other] -= harm(&rng, tally.hit_damage[1], 150, MAGE_MAG, WOLF_RES)) <= 0;
                } else if (who == CLERIC && mana[who] >= REVIVE_COST && heroes < HEROES) {
                    mana[who] -= REVIVE_COST, other = hp[KNIGHT] <= 0 ? KNIGHT : MAGE;
                    hp[other] = (STATS[other].hp + 2) / 4, heroes++;
                } else if (who == CLERIC && mana[who] >= CURE_COST && (other = patient(hp)) >= 0) {
                    mana[who] -= CURE_COST, hp[other] = min(STATS[other].hp, hp[other] + CURE);
                } else {
                    other = weakest_wolf(hp);
                    foes -= (hp[other] -= blow(&rng, tally.hit_damage[1], 100, me->atk, STATS[other].def)) <= 0;
                }
            }
        }
        count_duel(&tally, round, HEROES, heroes, foes);
    }
    print_duel(&tally);
}
