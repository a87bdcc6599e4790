# A variable may hold an outcome, and `all` leaves out the one that the built-in has gained.
ruleset: shooter
vars: {unarmored: hit}
rules: {layers.armor.skip: outcome = vars.unarmored}
attacker: {crit_chance: 30%}
defender: {armor: 100}
sweep: {vars.unarmored: all}
