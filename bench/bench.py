"""Measures Killtime's speed and memory. Exits 1 if an answer is wrong or a figure is short of its goal."""

import argparse
import sys
import tempfile
from pathlib import Path

import builds
import fights
import limits
import long_runs
import parties
import portable
import sheets
import solving
import speed
import threads
import ticks
import workbench
from harness import Bench

SECTIONS = {section.__name__: section for section in [
    speed.speed, speed.numpy, speed.shots, parties.parties, fights.fights, portable.portable, portable.wasm,
    threads.threads, solving.exact, limits.demo, limits.tune, long_runs.stop, long_runs.memory,
    limits.cells, limits.scale, limits.journal,
    sheets.sheets, workbench.workbench, ticks.ticks, builds.builds]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--simd", choices=["auto", "avx512", "avx2", "off"], default="auto")
    parser.add_argument("--repeats", type=int, default=5, help="interleaved runs of each contender")
    parser.add_argument("--against", type=Path, help="the folder of another build, to time beside this one")
    parser.add_argument("--module", type=Path, help="the workbench's WebAssembly")
    parser.add_argument("--only", default="", help="race only the scenarios whose names match this pattern")
    options = parser.parse_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"unknown section '{name}'")

    with tempfile.TemporaryDirectory(dir=options.build) as scratch:
        bench = Bench(options.build.resolve(), Path(scratch).resolve(), options.simd, options.repeats,
                      options.against and options.against.resolve(),
                      options.module and options.module.resolve(), options.only)
        bench.simd = bench.probe_text("kernels", options.simd)
        print(f"Kernels: {bench.simd}. Times are medians of {bench.repeats} interleaved whole processes.")
        for name in options.sections or SECTIONS:
            print(f"\n{SECTIONS[name].__doc__}", flush=True)
            SECTIONS[name](bench)
    print(f"\nFigures short of their goal: {bench.short}")
    return 1 if bench.short else 0


if __name__ == "__main__":
    sys.exit(main())
