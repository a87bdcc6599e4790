# The formula, hardiness, the death rule, the toolboxes and the welder are from Yogstation's Guide to Combat.
# The other weapons, the armor, stamina, the rounding and the cooldown are from Yogstation's source.
# The words are from a Goonstation proposal.
# A scenario can change or sweep any value here: `killtime paths ss13` lists them.
format: 1
family: ss13
title: Space Station 13's percent armor, by the Yogstation formula

round_seconds: {default: 0.8, about: One click cooldown}
damage_step: 0.1
damage_types: [brute, burn, tox, oxy, stamina]

rules:
  lethal: {choices: [over, at], ruling: "Whether a mob dies of damage over health - death_at, or already at it"}
  stamina_reset_rounds: {default: 13, kind: whole, min: 0, about: Rounds without stamina damage until it clears}
  weigh_types: {default: false, ruling: "Whether tox and oxy count for less towards death, as they do in the words"}
  tox_weight: {default: 1/2, kind: number, about: What a point of tox costs where types are weighed}
  oxy_weight: {default: 1/3, kind: number, about: What a point of oxy costs where types are weighed}
  critical_states:
    default: false
    ruling: Whether a mob lives through the critical states, and dies only as it becomes FATALLY INJURED

stats:
  mob: {choices: [humanoid, simple], about: A simple mob ignores stamina damage}
  health: {default: 100, kind: number, min: 0}
  death_at: {default: 0, kind: number, about: "The live game's humans have -100, with `lethal: at`"}
  stamina: {default: 100, kind: number, min: 0}
  armor: none
  hardiness: {default: 0, kind: number, min: 0, about: Taken off every hit after armor}
  weapon: toolbox
  hit_chance: 100%
  shots: {default: 1, kind: number, min: 0, about: A round; 0.5 is every other round}
  targets: {default: weapon.targets, kind: whole, min: 1, about: Struck by each shot}

tables:
  weapon:
    fields:
      force: {kind: dice, min: 0}
      type: {kind: damage_type}
      class: {choices: [melee, bullet, laser, energy, bomb, bio, rad, fire, acid], default: }
      ap: {default: 0, kind: number, about: Armor penetration; below 0 it strengthens armor}
      targets: {default: 1, kind: whole, min: 1, about: Above 1 for an area attack}
    toolbox: {force: 15, type: brute, class: melee}
    syndicate_toolbox: {force: 18, type: brute, class: melee}
    syndicate_toolbox_thrown: {force: 21, type: brute, class: melee}
    welder_off: {force: 3, type: brute, class: melee}
    welder_on: {force: 12, type: burn, class: melee}
    baton: {force: 40, type: stamina, class: melee}
    energy_sword: {force: 30, type: brute, class: melee, ap: 35}
    pistol: {force: 30, type: brute, class: bullet}
    pistol_ap: {force: 27, type: brute, class: bullet, ap: 40}
    pistol_hp: {force: 45, type: brute, class: bullet, ap: -45}
    laser: {force: 20, type: burn, class: laser}
    disabler: {force: 30, type: stamina, class: energy}

  armor: # percent stopped, by the weapon's class
    fields:
      melee: &percent {default: 0, kind: number}
      bullet: *percent
      laser: *percent
      energy: *percent
      bomb: *percent
      bio: *percent
      rad: *percent
      fire: *percent
      acid: *percent
    none: {}
    vest: {melee: 30, bullet: 30, laser: 30, energy: 10, bomb: 25, fire: 50, acid: 50}
    bulletproof: {melee: 15, bullet: 60, laser: 10, energy: 10, bomb: 40, fire: 50, acid: 50}
    riot: {melee: 50, bullet: 10, laser: 10, energy: 10, fire: 80, acid: 80}
    reflective: {melee: 10, bullet: 10, laser: 60, energy: 50, fire: 100, acid: 100}
    heavy: {melee: 80, bullet: 80, laser: 50, energy: 50, bomb: 100, bio: 100, rad: 100, fire: 90, acid: 90}

derived:
  # Of the one who is struck.
  class_armor: armor[attacker.weapon.class]
  final_armor: >-
    clamp(if(attacker.weapon.ap >= 0, class_armor - attacker.weapon.ap,
    if(attacker.weapon.ap > -100, class_armor / (1 + attacker.weapon.ap / 100),
    if(class_armor > 0, 100, 0))), 0, 100)

attack:
  dice: weapon.force
  type: weapon.type

# In the order that a hit meets them. A bare name is the defender's own stat.
layers:
  armor:
    multiply: 1 - final_armor / 100
    rounding: half_up
  hardiness:
    reduce: hardiness
  stamina:
    pool: stamina
    when: mob = humanoid
    skip: type != stamina
    ends: knockout
    recharge_after: stamina_reset_rounds
  health:
    # FATALLY INJURED is below -180%, which is 2.8 times health away.
    pool: if(critical_states, floor(28 * health) / 10, health - death_at)
    wear: if(weigh_types and type = tox, tox_weight, if(weigh_types and type = oxy, oxy_weight, 1))
    skip: type = stamina
    ends: kill
    survives_at_zero: lethal = over

# By (health - lethal damage) / health.
conditions:
  pool: health
  full: health
  words:
    HEALTHY: {}
    INJURED: {below: 90%}
    SIGNIFICANTLY INJURED: {below: 60%}
    SEVERELY INJURED: {below: 0%}
    CRITICALLY INJURED: {below: -60%}
    FATALLY INJURED: {below: -180%}

words:
  brute: {NONE: {}, MINOR: {above: 0}, MAJOR: 25, SEVERE: 50, FATAL: {from: 100, multiples: true}}
  burn: {NONE: {}, MINOR: {above: 0}, MAJOR: 25, SEVERE: 50, FATAL: {from: 100, multiples: true}}
  tox: {NONE: {}, MINOR: {above: 0}, MAJOR: 50, SEVERE: 100, FATAL: {from: 200, multiples: true}}
  oxy: {NONE: {}, MINOR: {above: 0}, MAJOR: 75, SEVERE: 150, FATAL: {from: 300, multiples: true}}

rulings:
  - Every hit strikes an armored part; body zones are not modelled.
  - Any damage under 1 is MINOR, and a boundary takes the worse word for a damage type.
  - FATAL x2, x3 and so on start at each multiple of FATAL's threshold.
  - Overall health below -180% is FATALLY INJURED.
  - A mob fights on at full strength for as long as it lives, in the critical states too.
