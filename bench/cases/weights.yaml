# A duel that the exact engine solves, with a plain number, a chance, dice and a formula to weigh.
mode: duel
trials: 10000
ruleset:
  stats: {hp: 40, aim: 70%, might: 2, guard: 1}
  attack: {dice: 1d8 + 2 * might - target.guard, chance: aim}
  layers: {hp: {pool: hp}}
attacker: {aim: 65%, might: 3}
defender: {guard: 2}
