# One long exchange: three dice, half the shots missing, and more health than 8 bits hold.
# attrition.cells is the same for the plain loop.
ruleset: sox
attacker: {weapon: harvester, rank: 2, hit_chance: 50%}
defender: {level: 30, con: 160, armor: medium, barrier: 25}
rules: {miss_is_fire: false}
trials: 5000000
