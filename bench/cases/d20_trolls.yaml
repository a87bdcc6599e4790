# Three d20 heroes against two trolls, in a rolled turn order: area spells, regrowth that fire stops, and the
# fallen brought back. baselines/d20_trolls_loop.c is the same fight. Change neither without the other.
ruleset: d20
mode: duel
trials: 1000000

rules:
  rolled_initiative: true
  weapon.bite: {dice: 1d6, type: piercing}
  weapon.claw: {dice: 2d6, type: slashing}

statuses:
  scorched: {turns: 1}
feats:
  troll_blood:
    cost: 0
    triggers:
      scorch: {on: struck, if: type = fire, do: {apply: scorched, to: self}}
      regrow: {on: turn_start, if: now.scorched = 0, do: {heal: 10}}

roster:
  barbarian:
    {hp: 65, ac: 15, initiative_bonus: 2, weapon: greatsword, shots: 2, attack_bonus: 7, damage_bonus: 6,
     roll: advantage}
  cleric:
    {hp: 43, ac: 18, weapon: mace, attack_bonus: 5, damage_bonus: 2, healing_bonus: 4, slots_1: 4,
     priority: [rouse, attack]}
  wizard:
    {hp: 32, ac: 13, initiative_bonus: 2, weapon: fire_bolt, attack_bonus: 7, save_dc: 15, slots_3: 2,
     priority: [fireball, attack]}
  troll:
    {hp: 84, ac: 15, save_bonus: 1, initiative_bonus: 1, attack_bonus: 7, damage_bonus: 4, weapon: bite,
     second_weapon: claw, second_shots: 2, feats: [troll_blood], targeting: random, priority: [multiattack]}

attacker: [barbarian, cleric, wizard]
defender: [troll, troll]
