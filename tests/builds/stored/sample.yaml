# The stored files came from:
#   killtime builds sample.yaml -o version-1.builds.h5
#   killtime weights sample.yaml -o version-1.weights.h5 --set max_rounds=500
title: One shot decides
ruleset:
  stats: {hp: 1, aim: 20%, level: 1}
  attack: {dice: 1, chance: aim}
  layers: {hp: {pool: hp}}
  feats:
    keen: {ranks: 2, cost: [1, 2], changes: {aim: aim + 10% * feats.keen}}
    calm: {ranks: 2, changes: {aim: aim + 6% * feats.calm}}
    flint: {changes: {aim: aim + 15% * level * feats.steel}}
    steel: {}
engine: exact
max_rounds: 1
sweep: {attacker.level: [1, 3]}
builds: {choose: {attacker.feats: all}, points: 2, maximize: kill_probability}
