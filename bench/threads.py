"""What a second thread gains, with the same counts."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import CASES, OWN_CASES, Bench, Finished

WORK = [(CASES / "bench-recharge.yaml", 500_000_000), (CASES / "bench-sweep.yaml", 200_000),
        (CASES / "bench-sweep.yaml", 2_000_000), (OWN_CASES / "bench-party.yaml", 5_000_000)]


def side_by_side(bench: Bench, scenario: Path, trials: int) -> Finished:
    """Two one-thread runs at once, as the time for one run's work: all that the machine can give."""
    def run_into(name: str) -> Finished:
        output = f"{name}-{scenario.stem}-{trials}.h5"
        return bench.killtime("run", scenario, "--trials", trials, "-o", output, "--no-charts",
                              "--threads", 1, "--simd", bench.simd)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(run_into, ["first", "second"])
    first.seconds = 1 / (1 / first.seconds + 1 / second.seconds)
    return first


def threads(bench: Bench) -> None:
    """Two threads against one"""
    if len(os.sched_getaffinity(0)) < 2:
        print("  not measured: this machine has one processor")
        return
    for scenario, trials in WORK:
        if not bench.wants(scenario):
            continue
        case = scenario.stem
        one, apart, two = bench.interleave(lambda: bench.simulate(scenario, "--trials", trials),
                                           lambda: side_by_side(bench, scenario, trials),
                                           lambda: bench.simulate(scenario, "--trials", trials, threads=2),
                                           names=["one thread", "two processes", "two threads"])
        rows = bench.summary()
        bench.simulate(scenario, "--trials", trials)
        if rows != bench.summary():
            raise SystemExit(f"Wrong answer: {case} differs between one thread and two")
        bench.show(f"{case}, {trials:,} trials", one.seconds / two.seconds, "x",
                   f"{two.seconds:.3f} s to {one.seconds:.3f} s; "
                   f"two processes give {one.seconds / apart.seconds:.2f}x", least=1.8)
