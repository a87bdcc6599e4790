# melee.yaml with four a side, where each attack picks its target at random. baselines/melee_loop.c plays it too.
ruleset: d20
mode: duel
attacker: {hp: 58, ac: 19, weapon: longsword, shots: 2, attack_bonus: 7, damage_bonus: 6, count: 4}
defender: {hp: 67, ac: 14, weapon: greatsword, shots: 2, attack_bonus: 7, damage_bonus: 4, count: 4}
targeting: random
trials: 2000000
