/* The speed baseline for pellets.yaml; see loop.h. It goes from shot to shot, and skips the ticks between them.
 * Damage is in tenths. */
#include "loop.h"

enum { HEALTH = 1100, SHIELD = 600, REGEN = 20, DELAY = 30, DAMAGE = 90, PELLETS = 8 };
enum { MAGAZINE = 4, BETWEEN_SHOTS = 8, RELOAD = 40 };
enum { HITS = 550, HEAD_HITS = 55 }; /* of 1,000 pellets */

static void simulate(long trials) {
    static uint64_t kills[2], rounds[BINS], hit_damage[BINS], overkill[BINS];
    Rng rng = SEED;
    for (long trial = 0; trial < trials; trial++) {
        int health = HEALTH, shield = SHIELD, shots = 0, regen_from = 0, tick = 1;
        while (tick <= MAX_ROUNDS) {
            if (tick > regen_from) shield = min(SHIELD, shield + REGEN * (tick - regen_from)), regen_from = tick;
            for (int pellet = 0; pellet < PELLETS && health > 0; pellet++) {
                int luck = below(&rng, 1000);
                if (luck >= HITS) continue;
                int damage = luck < HEAD_HITS ? 2 * DAMAGE : DAMAGE, absorbed = min(shield, damage);
                damage = (8 * (damage - absorbed) + 5) / 10;
                shield -= absorbed, health -= damage, regen_from = tick + DELAY;
                hit_damage[damage]++;
            }
            if (health <= 0) break;
            tick += ++shots % MAGAZINE ? BETWEEN_SHOTS : RELOAD;
        }
        kills[health <= 0]++;
        if (health <= 0) rounds[tick]++, overkill[-health]++;
    }
    print_column("kill_probability", kills, 2, 1);
    print_column("mean_rounds", rounds, BINS, 1);
    print_column("mean_hit_damage", hit_damage, BINS, 0.1);
    print_column("mean_overkill", overkill, BINS, 0.1);
}
