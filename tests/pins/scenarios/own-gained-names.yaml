# Names that the built-in has gained stay the ruleset's own, though no formula reads them.
ruleset:
  extends: shooter
  stats: {headshot_share: 20%, range: 30}
  tables:
    weapon:
      fields: {rpm: 0, pellets: 3, falloff_share: 50%}
  attack:
    reload_rounds:
    outcomes:
      hit: {chance: 60%}
      graze: {chance: 10%, flat: 1}
      head_hit: {chance: 10%, flat: 5}
rules: {weapon.pistol.rpm: 900}
sweep: {attacker.weapon: [pistol, sniper_rifle]}
