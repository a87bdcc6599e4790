# Five deep pools, some of which recover, have far more states than the exact engine takes.
ruleset: sox
attacker: {weapon: harvester, rank: 3, hit_chance: 50%}
defender: {race: krogan, level: 400, con: 2000, armor: heavy, tech_armor: 300, barrier: 300, defensive_matrix: 200}
rules: {miss_is_fire: false, weapon.harvester.dice: 6d20}
