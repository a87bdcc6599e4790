"""Fights that each have a plain loop of their own, which plays as many trials by the same rules."""

import math

from harness import OWN_CASES, Bench, agree, run, trials_of

KINDS = {"melee": "duel", "melee_squads": "four a side", "pellets": "shooter", "wolf_pack": "party",
         "d20_party": "d20 party", "d20_trolls": "d20 party"}
COLUMNS_CHECKED = 4


def race(bench: Bench, name: str, kind: str) -> None:
    scenario = OWN_CASES / f"{name}.yaml"
    trials = trials_of(scenario)
    plain, ours = bench.interleave(lambda: run([bench.build / f"bench/{name}_loop", trials], bench.scratch),
                                   lambda: bench.simulate(scenario))
    row = bench.summary()[0]
    agree(f"{name}: trials", int(row["trials"]), trials, 0)
    agree(f"{name}: the loop's figures", len(plain.out.splitlines()), COLUMNS_CHECKED, 0)
    for column, mean, spread in map(str.split, plain.out.splitlines()):
        # Five standard errors, and a few trials more for a share so near 1 that the loop saw no spread.
        agree(f"{name}: {column}", float(row[column]), float(mean),
              5 * float(spread) * math.sqrt(2 / trials) + 5 / trials)
    bench.show(f"{name} ({kind})", plain.seconds / ours.seconds, "x",
               f"{ours.seconds:.2f} s to {plain.seconds:.2f} s", least=bench.goal(kind))


def fights(bench: Bench) -> None:
    """More duels, shooters and parties, each against a plain loop written for it"""
    for name, kind in KINDS.items():
        if bench.wants(OWN_CASES / f"{name}.yaml"):
            race(bench, name, kind)
