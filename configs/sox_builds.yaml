# Six points to spend on weapon ranks and defences: what should a SoX character buy?
#   killtime builds configs/sox_builds.yaml
# The prices are this example's own, not the game's. docs/builds.md follows it from the question to the patch.
title: Six points against a veteran
ruleset: sox
mode: duel

vars:
  plating: 4             # the damage that each rank of it stops
  barrier: 1

feats:
  marksman: {ranks: 3, cost: [1, 2, 3], changes: {rank: rank + feats.marksman}}
  plating: {ranks: 3, changes: {fortification: fortification + vars.plating * feats.plating}}
  barrier: {ranks: 3, changes: {barrier: barrier + vars.barrier * feats.barrier}}
  hardy: {ranks: 3, changes: {con: con + 3 * feats.hardy}}

attacker: {level: 5, con: 14, armor: light, weapon: rifle, rank: 2, hit_chance: 70%}
defender: {level: 8, con: 20, armor: medium, weapon: rifle, rank: 3, hit_chance: 70%}

builds:
  choose:                # `attacker.feats: all` would offer the ruleset's own feats too
    attacker.feats.marksman: all
    attacker.feats.plating: all
    attacker.feats.barrier: all
    attacker.feats.hardy: all
  points: 6
