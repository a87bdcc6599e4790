# A d20 duel of two attacks a turn, with criticals. baselines/melee_loop.c is the same fight as a plain loop.
# Change neither without the other.
ruleset: d20
mode: duel
attacker: {hp: 58, ac: 19, weapon: longsword, shots: 2, attack_bonus: 7, damage_bonus: 6}
defender: {hp: 67, ac: 14, weapon: greatsword, shots: 2, attack_bonus: 7, damage_bonus: 4}
trials: 10000000
