"""Time and memory against stated limits."""

import re
import subprocess
import zlib

from harness import OWN_CASES, ROOT, Bench, Finished, agree

LAST_CELL = ["defender.athletics=4", "attacker.rank=3", "rules.armor.heavy.dr=9", "defender.con=30",
             "rules.armor.heavy.shields=100"]


def scan_summary(bench: Bench, results: str) -> tuple[int, int, bytes]:
    """Its checksum, its count of cells and its last row. It is never held whole: see `scale`."""
    digest, lines, line = 0, 0, b""
    with subprocess.Popen([bench.build / "killtime", "export", results], cwd=bench.scratch,
                          stdout=subprocess.PIPE) as export:
        for line in export.stdout or []:
            digest, lines = zlib.crc32(line, digest), lines + 1
    agree("the export's status", export.returncode, 0, 0)
    return digest, lines - 1, line


def cells(bench: Bench) -> None:
    """500,000 cells of 200 trials"""
    scenario = OWN_CASES / "half_million.yaml"

    def sweep(threads: int) -> Finished:
        return bench.simulate(scenario, "--timings", threads=threads)

    one = bench.few_times(lambda: sweep(1))
    (bench.scratch / "out.h5").rename(bench.scratch / "one.h5")
    bench.show("on one thread", one.seconds, "s")
    two = bench.few_times(lambda: sweep(2))
    bench.show("on two threads", two.seconds, "s", most=20)
    bench.show("", two.mebibytes, "MiB", most=256)
    bench.show("two threads against one", one.seconds / two.seconds, "x", least=1.8)
    writing = [float(re.findall(r"writing ([0-9.]+)", each.err)[0]) for each in (one, two)]
    bench.show("the same, in writing the results", writing[0] / writing[1], "x",
               f"{writing[1]:.1f} s to {writing[0]:.1f} s")
    digest, count, last_cell = scan_summary(bench, "out.h5")
    agree("the cells exported", count, 500_000, 0)
    if digest != scan_summary(bench, "one.h5")[0]:
        raise SystemExit("Wrong answer: the cells differ between one thread and two")
    bench.simulate(scenario, *(word for value in LAST_CELL for word in ["--set", value]))
    if not last_cell.endswith(scan_summary(bench, "out.h5")[2]):
        raise SystemExit("Wrong answer: the sweep's last cell differs from the same cell alone")


def scale(bench: Bench) -> None:
    """Sweeps of 200 trials a cell, on two threads"""
    scenario = OWN_CASES / "million.yaml"
    # A child's peak memory counts its parent's at the start, so nothing large is read until both have run.
    small = bench.simulate(scenario, "--set", "defender.athletics=0", threads=2)
    (bench.scratch / "out.h5").rename(bench.scratch / "small.h5")
    large = bench.few_times(lambda: bench.simulate(scenario, threads=2))
    bench.show("10^6 cells", large.seconds, "s", most=40)
    bench.show("", large.mebibytes, "MiB", most=256)
    bench.show("time, against 10^5 cells", large.seconds / small.seconds, "x", most=13)
    bench.show("memory, against 10^5 cells", large.mebibytes / small.mebibytes, "x", most=1.5)
    export = bench.few_times(lambda: bench.killtime("export", "out.h5"))
    agree("the cells exported", export.out.count("\n") - 1, 10**6, 0)
    if not export.out.startswith(bench.killtime("export", "small.h5").out):
        raise SystemExit("Wrong answer: the cells that both sweeps hold differ")
    bench.show("exporting their summary", export.seconds, "s")
    plot = bench.few_times(lambda: bench.killtime("plot", "out.h5"))
    bench.show("plotting them", plot.seconds, "s")


def journal(bench: Bench) -> None:
    """The journal's share of a 30-second run on one thread, by the run's own clock"""
    stopped = bench.simulate(ROOT / "tests/cases/bench-sweep.yaml", "--trials", 10**9, "--max-time", "30s",
                             "--timings", status=4)
    seconds = float(re.findall(r"journal ([0-9.]+)", stopped.err)[0])
    bench.show("encoding, writing and syncing", 100 * seconds / stopped.seconds, "%", most=2)


def tune(bench: Bench) -> None:
    """Tuning six coupled values over a sweep of ranks"""
    def search() -> Finished:
        (bench.scratch / "tuned.yaml").unlink(missing_ok=True)
        return bench.killtime("tune", OWN_CASES / "tune.yaml", "-o", "tuned.yaml")

    tuned = bench.few_times(search)
    # This exits 0 only if the targets are met.
    bench.killtime("run", "tuned.yaml", "--engine", "exact", "--no-charts")
    bench.show("tune", tuned.seconds, "s", most=20)
    spent = bench.killtime("tune", OWN_CASES / "tune_long.yaml", "--budget", "2e6", "--threads", 1, status=1)
    bench.show("a budget of 2,000,000 steps, in long fights", spent.seconds, "s", most=6)


def demo(bench: Bench) -> None:
    """The demo"""
    finished, = bench.interleave(lambda: bench.killtime("run", ROOT / "configs/sniper.yaml"))
    bench.show("the run, its charts and its report", finished.seconds, "s", most=3)
