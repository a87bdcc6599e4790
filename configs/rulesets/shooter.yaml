# A real-time shooter, in ticks of a tenth of a second. The weapons are examples: add your own game's.
# A scenario can change or sweep any value here: `killtime paths shooter` lists them.
format: 1
family: shooter
title: A shooter with shields, armor, magazines and damage over time

round_seconds: {default: 0.1, about: One tick; the default 200 rounds are 20 seconds}
time_unit: seconds
damage_step: 0.1
damage_types: [kinetic, energy, explosive, incendiary]

rules:
  armor_scale: {default: 100, about: The armor that halves damage}

stats:
  # Defence
  health: {default: 100, kind: number, min: 0}
  armor: {default: 0, kind: number, about: Guards health but not the shield}
  shield: {default: 0, kind: number, min: 0}
  shield_regen: {default: 20, kind: number, min: 0, about: Points a second}
  shield_delay: {default: 3, kind: number, min: 0, about: Seconds without damage until the shield regenerates}
  # Attack
  weapon: assault_rifle
  hit_chance: 100%
  crit_chance: {default: 0%, about: Of the shots that hit}
  headshot_share: {default: 0%, about: Of the shots that hit; a headshot is never also critical}
  range: {default: 0, about: To the target; in the unit of the weapons' falloff}
  shots: {default: weapon.fire_rate * round_seconds, kind: number, min: 0, about: A tick}
  targets: {default: weapon.targets, kind: whole, min: 1, about: Struck by each shot}

tables:
  versus: # what a point of each type of damage does
    fields:
      kinetic: &multiplier {default: 1, kind: number, min: 0}
      energy: *multiplier
      explosive: *multiplier
      incendiary: *multiplier
    shield: {energy: 1.5, explosive: 0.5, incendiary: 0.5}
    health: {energy: 0.75, explosive: 1.25, incendiary: 1}

  weapon:
    fields:
      damage: {kind: dice, min: 0}
      type: {default: kinetic, kind: damage_type}
      fire_rate: {default: weapon.rpm / 60, or_from: rpm, kind: number, min: 0, about: Shots a second}
      magazine: {default: 0, kind: whole, min: 0, about: 0 for no limit}
      reload: {default: 0, kind: number, min: 0, about: Seconds from the last shot to the next}
      crit_multiplier: {default: 2, kind: number, min: 0}
      dot: {default: 0, kind: number, min: 0, about: Damage over time in points a second}
      dot_seconds: {default: 0, kind: number, min: 0}
      targets: {default: 1, kind: whole, min: 1, about: Above 1 for an area attack}
      rpm: {default: 0, kind: number, min: 0, about: Rounds a minute; give this or fire_rate}
      headshot_multiplier: {default: 2, kind: number, min: 0}
      falloff_start:
        {default: 0, kind: number, min: 0, idle_while: {falloff_share: 100%}, about: The range up to which damage is full}
      falloff_end:
        {default: 0, kind: number, min: 0, idle_while: {falloff_share: 100%}, about: The range from which it is least}
      falloff_share: {default: 100%, about: Of the damage; what is left from falloff_end on}
      pellets: {default: 1, kind: whole, min: 1, about: In one shot; each has its own roll to hit and its own damage}
    pistol: {damage: 20, fire_rate: 4, magazine: 12, reload: 1.2}
    smg: {damage: 8, fire_rate: 15, magazine: 40, reload: 1.8, crit_multiplier: 1.5}
    assault_rifle: {damage: 14, fire_rate: 10, magazine: 30, reload: 2}
    shotgun: {damage: 8d12, fire_rate: 1.25, magazine: 6, reload: 3, crit_multiplier: 1.5}
    sniper_rifle: {damage: 90, fire_rate: 0.8, magazine: 4, reload: 3, crit_multiplier: 2.5}
    plasma_rifle: {damage: 16, type: energy, fire_rate: 8, magazine: 24, reload: 2.2}
    rocket_launcher: {damage: 120, type: explosive, fire_rate: 1, magazine: 1, reload: 3, crit_multiplier: 1, targets: 3}
    flare_gun: {damage: 20, type: incendiary, fire_rate: 0.5, dot: 10, dot_seconds: 4}

derived:
  falloff_left: >- # the share of the damage at this range, in a straight line from start to end
    if(weapon.falloff_share = 1 or range <= weapon.falloff_start, 1,
    if(range >= weapon.falloff_end, weapon.falloff_share,
    1 - (1 - weapon.falloff_share) * (range - weapon.falloff_start) / (weapon.falloff_end - weapon.falloff_start)))

attack:
  dice: weapon.damage
  type: weapon.type
  pellets: weapon.pellets
  first_shot_ready: true
  magazine: weapon.magazine
  reload_time: weapon.reload / round_seconds
  effect_damage: weapon.dot * round_seconds
  effect_rounds: ceil(weapon.dot_seconds / round_seconds)
  outcomes: # from worst to best; a miss has the chance that is left
    hit: {chance: hit_chance * (1 - headshot_share) * (1 - crit_chance)}
    critical: {chance: hit_chance * (1 - headshot_share) * crit_chance}
    head_hit: {chance: hit_chance * headshot_share}

# In the order that a hit meets them. A bare name is the defender's own stat.
layers:
  critical: # and all else that scales a shot before it lands: headshots and falloff
    multiply: >-
      if(outcome = effect, 1, attacker.falloff_left) * if(outcome = critical, attacker.weapon.crit_multiplier,
      if(outcome = head_hit, attacker.weapon.headshot_multiplier, 1))
  shield:
    pool: shield
    skip: versus.shield[type] = 0
    wear: versus.shield[type]
    regen: shield_regen * round_seconds
    regen_delay: ceil(shield_delay / round_seconds)
  armor:
    multiply: armor_scale / (armor_scale + armor)
  damage_type:
    multiply: versus.health[type]
  health:
    pool: health
    ends: kill

conditions:
  words:
    unhurt: {}
    hurt: {below: 100%}
    critical: {at_most: 25%}

rulings:
  - The first shot falls at time 0, and a shot that falls between two ticks is fired in the earlier one.
  - A reload never brings the next shot sooner than the fire rate would.
  - Damage rounds half up to a tenth at each layer.
  - Damage over time strikes every tick, is never critical, and is refreshed rather than stacked by a new hit.
  - A type of damage that does nothing to shields passes through them.
