# `all` is the weapons that the built-in had, and then the scenario's own in their order.
ruleset: ss13
rules:
  weapon.spear: {force: 2d10, type: brute, class: melee}
  weapon.chokehold: {force: 9, type: oxy, class: melee}
attacker: {hit_chance: 80%}
sweep: {attacker.weapon: all}
