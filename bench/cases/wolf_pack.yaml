# Three heroes against a pack, with misses, criticals, a frost that changes the turn order, and the fallen brought
# back. baselines/wolf_pack_loop.c is the same fight as a plain loop. Change neither without the other.
ruleset: rpg
mode: duel
trials: 1000000

roster:
  knight: {job: knight, targeting: weakest, priority: [potion, sweep, attack]}
  mage: {job: mage, targeting: weakest, priority: [potion, frost, attack]}
  cleric: {job: cleric, targeting: weakest, priority: [revive, cure, attack]}
  wolf: {job: wolf, targeting: random}

attacker: [knight, mage, cleric]
defender: [wolf, wolf, wolf, wolf, wolf]
