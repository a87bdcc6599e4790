# A weapon that is called as the built-in's later rule is.
ruleset: sox
rules: {weapon.melee: {dice: 2d6, source: cqc}}
vars: {held: melee}
attacker: {weapon: vars.held, hit_chance: "if(melee = weapon, 70%, 40%)"}
