# A question for Killtime.
#   killtime check THIS_FILE   finds mistakes, and shows how each number arises
#   killtime run THIS_FILE     answers it, with charts
title: A rifle against each kind of armor

# `killtime rulesets` lists the built-in games. For your own, give its file: my-game.yaml
ruleset: sox

# `killtime paths sox` lists every stat and rule. What you leave out keeps its default.
attacker:
  weapon: rifle
  hit_chance: 75%
defender:
  level: 5
  con: 14

# Every combination is simulated.
sweep:
  attacker.rank: 0..3
  defender.armor: [light, medium, heavy]

# Remove the # to try these.
# trials: 1000000
# mode: duel                # the defender shoots back
# rules:
#   armor.heavy.dr: 5       # change the game's own numbers
# targets:
#   - {metric: p50_rounds, max: 10}
