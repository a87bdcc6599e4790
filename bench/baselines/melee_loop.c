/* The speed baseline for melee.yaml; see loop.h. melee_squads_loop.c builds it for four a side. */
#include "d20.h"

#ifndef SIDE
#define SIDE 1
#endif

static const Stats STATS[2] = {
    /* hp ac init save shots hit dice sides flat */
    {58, 19,  0,  0,   2,    7,  1,   8,    6},
    {67, 14,  0,  0,   2,    7,  2,   6,    4}};

/* Gives whether the other side still stands. */
static inline int take_turns(Rng *rng, Tally *tally, int side, int hp[2][SIDE], int standing[2]) {
    const Stats *me = &STATS[side];
    int foe = !side;
    for (int shot = standing[side] * me->shots; shot > 0; shot--) {
        int times = attack_roll(rng, me->to_hit, STATS[foe].ac, 0);
        if (!times) continue;
        int target = SIDE == 1 ? 0 : below(rng, standing[foe]);
        int damage = roll(rng, times * me->dice, me->sides) + me->flat;
        tally->hit_damage[foe][damage]++;
        if ((hp[foe][target] -= damage) > 0) continue;
        if (!--standing[foe]) return 0;
        hp[foe][target] = hp[foe][standing[foe]]; /* those who stand are kept first */
    }
    return 1;
}

static void simulate(long trials) {
    static Tally tally;
    Rng rng = SEED;
    for (long trial = 0; trial < trials; trial++) {
        int hp[2][SIDE], standing[2] = {SIDE, SIDE}, round = 1, first = below(&rng, 2);
        for (int i = 0; i < SIDE; i++) hp[0][i] = STATS[0].hp, hp[1][i] = STATS[1].hp;
        for (; round <= MAX_ROUNDS; round++) {
            if (first == 0 && !take_turns(&rng, &tally, 0, hp, standing)) break;
            if (!take_turns(&rng, &tally, 1, hp, standing)) break;
            if (first == 1 && !take_turns(&rng, &tally, 0, hp, standing)) break;
        }
        count_duel(&tally, round, SIDE, standing[0], standing[1]);
    }
    print_duel(&tally);
}
