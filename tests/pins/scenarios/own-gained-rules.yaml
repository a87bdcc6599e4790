# Rules and stats that are called as the built-in's later rules, stats and sections are.
ruleset:
  extends: d20
  rules: {rolled_initiative: true, turn_order: 1, feats: {power_attack: {bonus: 2}}}
  stats: {exposed: true, slots_1: 20%}
  attack: {flat: feats.power_attack.bonus}
mode: duel
initiative: attacker
