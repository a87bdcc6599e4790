# A shotgun of eight pellets, with headshots, and a reload long enough for the shield to come back.
# baselines/pellets_loop.c is the same fight as a plain loop. Change neither without the other.
ruleset: shooter
attacker: {weapon: pump, hit_chance: 55%, headshot_share: 10%}
defender: {health: 110, armor: 25, shield: 60}
rules:
  weapon.pump: {damage: 9, pellets: 8, fire_rate: 1.25, magazine: 4, reload: 4}
trials: 10000000
