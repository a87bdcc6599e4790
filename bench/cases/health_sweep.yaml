# 3 x 4 x 20 = 240 cells, over the dice, the chance to hit and the last pool.
# health_sweep.cells is the same for the plain loop.
ruleset: sox
attacker: {rank: 2}
defender: {level: 8, armor: light}
rules: {miss_is_fire: false}
trials: 200000
sweep:
  attacker.weapon: [pistol, rifle, harvester]
  attacker.hit_chance: [50%, 65%, 80%, 95%]
  defender.con: 12..50 step 2
