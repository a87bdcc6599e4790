# A d20 party against a giant and two orcs, in a rolled turn order, with a healer, a stun and a sneak attack.
# baselines/d20_party_loop.c is the same fight as a plain loop. Change neither without the other.
ruleset: d20
mode: duel
trials: 1000000

rules:
  rolled_initiative: true
  weapon.tree_trunk: {dice: 3d8, type: bludgeoning}

roster:
  fighter:
    {hp: 36, ac: 17, initiative_bonus: 1, weapon: longsword, shots: 2, attack_bonus: 6, damage_bonus: 3,
     healing_bonus: 4, priority: [catch_breath, attack]}
  rogue:
    {hp: 27, ac: 15, initiative_bonus: 4, weapon: shortbow, attack_bonus: 6, damage_bonus: 4,
     feats: {sneak_attack: 2}}
  cleric:
    {hp: 31, ac: 16, weapon: mace, attack_bonus: 4, damage_bonus: 2, healing_bonus: 3, slots_1: 4,
     priority: [cure, attack]}
  wizard:
    {hp: 22, ac: 12, initiative_bonus: 2, weapon: fire_bolt, attack_bonus: 6, save_dc: 14, slots_2: 2,
     priority: [daze, attack]}
  giant:
    {hp: 85, ac: 13, initiative_bonus: -1, save_bonus: 2, weapon: tree_trunk, shots: 2, attack_bonus: 8,
     damage_bonus: 5, targeting: random}
  orc:
    {hp: 15, ac: 13, initiative_bonus: 1, weapon: greataxe, attack_bonus: 5, damage_bonus: 3, targeting: random}

attacker: [fighter, rogue, cleric, wizard]
defender: [giant, orc, orc]
