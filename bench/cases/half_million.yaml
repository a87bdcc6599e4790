# 5 x 4 x 10 x 25 x 100 = 500,000 cells.
ruleset: sox
attacker: {weapon: rifle, hit_chance: 75%}
defender: {level: 10, armor: heavy, electronics: 15, int_mod: 2}
trials: 200
sweep:
  defender.athletics: 0..4
  attacker.rank: 0..3
  rules.armor.heavy.dr: 0..9
  defender.con: 6..30
  rules.armor.heavy.shields: 1..100
