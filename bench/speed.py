"""Speed as ratios to the baselines, with every answer checked."""

import csv
import math
import sys
from pathlib import Path

from harness import CASES, OWN_CASES, ROOT, Bench, Finished, agree, run, trials_of

CELLS = [CASES / f"bench-{name}.yaml" for name in ["sniper", "recharge", "layers"]]
RECHARGE, SWEEP = CASES / "bench-recharge.yaml", CASES / "bench-sweep.yaml"
OWN_CELL, OWN_SWEEP = OWN_CASES / "attrition.yaml", OWN_CASES / "health_sweep.yaml"
MEANS = ["mean_rounds", "mean_hit_damage", "mean_overkill"]
DAMAGE_SPREAD = 6  # a bound on the standard deviation of a hit, and of overkill, in the bench cases


def plain_loop(bench: Bench, scenario: Path, share: int = 1) -> Finished:
    return run([bench.build / "bench/plain_loop", trials_of(scenario) // share], bench.scratch,
               scenario.with_suffix(".cells"))


def check_against(case: str, rows: list[dict[str, str]], baseline: str, trials: int) -> None:
    """The baselines' cells are in the sweep's order, and their samples are their own."""
    lines = baseline.splitlines()
    agree(f"{case}: the number of cells", len(rows), len(lines), 0)
    for cell, (row, line) in enumerate(zip(rows, lines)):
        for column, figure in zip(MEANS, line.split()):
            spread = float(row["sd_rounds"]) if column == "mean_rounds" else DAMAGE_SPREAD
            agree(f"{case}, cell {cell}: {column}", float(row[column]), float(figure),
                  5 * spread * math.sqrt(2 / trials))


def race(bench: Bench, scenario: Path, kind: str) -> None:
    case, trials = scenario.stem, trials_of(scenario)
    plain, ours = bench.interleave(lambda: plain_loop(bench, scenario), lambda: bench.simulate(scenario))
    rows = bench.summary()
    check_against(case, rows, plain.out, trials)
    agree(f"{case}: trials", min(int(row["trials"]) for row in rows), trials, 0)
    rate = trials * sum(float(row["mean_rounds"]) for row in rows) / ours.seconds
    bench.show(case, plain.seconds / ours.seconds, "x", least=bench.goal(kind),
               note=f"{ours.seconds:.3f} s to {plain.seconds:.2f} s; {rate / 1e6:,.0f} M shots/s")


def speed(bench: Bench) -> None:
    """One thread against the plain loop"""
    for scenario in filter(bench.wants, [*CELLS, OWN_CELL]):
        race(bench, scenario, "cell")
    for scenario in filter(bench.wants, [SWEEP, OWN_SWEEP]):
        race(bench, scenario, "sweep")
    words_a_second = 1 / bench.timed_probe("words", bench.simd, to_seconds=lambda rate: 1 / rate).seconds
    bench.show("random words alone", words_a_second / 1e9, "G/s", "one is drawn for each shot")


def numpy(bench: Bench) -> None:
    """One thread against the NumPy script, which runs a tenth of the trials"""
    for scenario in filter(bench.wants, [*CELLS, SWEEP]):
        case, trials = scenario.stem, trials_of(scenario) // 10
        command = [sys.executable, str(ROOT / "bench/baselines/numpy_loop.py"), str(trials)]
        script, ours = bench.interleave(lambda: run(command, bench.scratch, scenario.with_suffix(".cells")),
                                        lambda: bench.simulate(scenario))
        check_against(case, bench.summary(), script.out, trials)
        bench.show(case, 10 * script.seconds / ours.seconds, "x", "in trials a second")


def expected_mean_rounds(case: str) -> float:
    with open(CASES / "expected.csv") as file:
        return next(float(row["mean_rounds"]) for row in csv.DictReader(file) if row["case"] == case)


def shots(bench: Bench) -> None:
    """Other games, duels and squads, in shots a second against the plain loop on bench-recharge"""
    share = 5
    plain_shots = trials_of(RECHARGE) // share * expected_mean_rounds("bench-recharge")
    for name, kind in [("ss13", ""), ("shooter", "shooter"), ("duel", "duel"), ("squads", "four a side")]:
        scenario = OWN_CASES / f"{name}.yaml"
        if not bench.wants(scenario):
            continue
        shots_a_trial, scalar_rounds, scalar_trials = bench.probe("shots", scenario)
        plain, ours = bench.interleave(lambda: plain_loop(bench, RECHARGE, share),
                                       lambda: bench.simulate(scenario))
        row = bench.summary()[0]
        agree(f"{name}: mean_rounds", float(row["mean_rounds"]), scalar_rounds,
              5 * float(row["sd_rounds"]) / math.sqrt(scalar_trials))
        rate = int(row["trials"]) * shots_a_trial / ours.seconds
        bench.show(name, rate / (plain_shots / plain.seconds), "x", f"{rate / 1e6:,.0f} M shots/s",
                   least=bench.goal(kind) if kind else None)
