"""The kernels that every processor has, natively and as WebAssembly."""

import csv
import io
from pathlib import Path

from harness import ROOT, Bench, run, trials_of
from speed import CELLS, OWN_CELL, check_against, plain_loop, race


def portable(bench: Bench) -> None:
    """One thread with `--simd off`, against the plain loop"""
    chosen, bench.simd = bench.simd, "off"
    for scenario in filter(bench.wants, [*CELLS, OWN_CELL]):
        race(bench, scenario, "cell")
    bench.simd = chosen


def race_in_node(bench: Bench, module: Path, scenario: Path) -> None:
    plain, ours = bench.interleave(
        lambda: plain_loop(bench, scenario),
        lambda: run(["node", ROOT / "bench/in_node.mjs", module, scenario], bench.scratch))
    rows = list(csv.DictReader(io.StringIO(ours.out)))
    check_against(scenario.stem, rows, plain.out, trials_of(scenario))
    bench.simulate(scenario)
    for column in ["trials", "kill_probability", "mean_rounds", "mean_hit_damage", "mean_overkill"]:
        if rows[0][column] != bench.summary()[0][column]:
            raise SystemExit(f"Wrong answer: {scenario.stem}: {column} differs between Node and the program")
    bench.show(scenario.stem, plain.seconds / ours.seconds, "x",
               f"{ours.seconds:.2f} s to {plain.seconds:.2f} s", least=0.5)


def wasm(bench: Bench) -> None:
    """The workbench's WebAssembly on one thread of Node, against the native plain loop"""
    if not bench.module:
        raise SystemExit("This needs the workbench: run `make setup bench`.")
    for scenario in filter(bench.wants, [*CELLS, OWN_CELL]):
        race_in_node(bench, bench.module, scenario)
