/* The attack roll and the turn order of the d20 loops. */
#include "loop.h"

typedef struct { int hp, ac, initiative, save, shots, to_hit, dice, sides, flat; } Stats;

/* How often the damage dice are rolled: 0 for a miss, and 2 for a critical hit. No attack in these fights has so
 * great or so small a bonus that a natural 1 could hit, or a natural 20 miss. */
static inline int attack_roll(Rng *rng, int to_hit, int ac, int has_advantage) {
    int natural = roll(rng, 1, 20);
    if (has_advantage) natural = max(natural, roll(rng, 1, 20));
    return (natural + to_hit >= ac) + (natural == 20);
}

/* One coin says which side goes first in every tie. */
static inline void roll_initiative(Rng *rng, int order[], const Stats stats[], int heroes, int members) {
    int key[16], coin = below(rng, 2);
    for (int i = 0; i < members; i++) key[i] = 2 * (roll(rng, 1, 20) + stats[i].initiative) + (coin == (i < heroes));
    sort_turns(order, key, members);
}
