#pragma once

#include "support/program.h"

/* One shot decides, so the chance of a kill is `aim`: 20%, and 10, 6 and 0.5 points for each rank. */
#define GAME                                                                                                 \
    "ruleset:\n"                                                                                             \
    "  stats: {hp: 1, aim: 20%, level: 1}\n"                                                                 \
    "  attack: {dice: 1, chance: aim}\n"                                                                     \
    "  layers: {hp: {pool: hp}}\n"                                                                           \
    "  feats:\n"                                                                                             \
    "    keen: {ranks: 2, cost: [1, 2], changes: {aim: aim + 10% * feats.keen}}\n"                           \
    "    calm: {ranks: 2, changes: {aim: aim + 6% * feats.calm}}\n"                                          \
    "    dull: {ranks: 2, changes: {aim: aim + 0.5% * feats.dull}}\n"                                        \
    "    born: {cost: 0}\n"
#define ASK(rest)                                                                                            \
    "max_rounds: 1\nbuilds: {choose: {attacker.feats: all}, maximize: kill_probability, " rest "}\n"
#define BUILDS(...) KILLTIME("builds", "s.yaml", "--no-charts", __VA_ARGS__)
