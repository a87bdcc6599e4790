"""Running and timing whole processes, and printing each figure beside its goal."""

import csv
import io
import os
import re
import signal
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
CASES, OWN_CASES = ROOT / "tests/cases", ROOT / "bench/cases"
Word = Union[str, int, Path]
Status = Union[int, tuple[int, ...]]
SLOWEST_RATIO = 1.1  # to the time of the build that this one is held against

# Times a plain loop on one thread, by the kind of work and the kernels in use.
GOALS: dict[str, dict[str, float]] = {
    "cell": {"avx512": 9, "avx2": 4, "off": 1},
    "sweep": {"avx512": 20, "avx2": 8},
    "duel": {"avx512": 5, "avx2": 2},
    "four a side": {"avx512": 3, "avx2": 1.25},
    "shooter": {"avx512": 4, "avx2": 2},
    "party": {"avx512": 3, "avx2": 1.5},
    "d20 party": {"avx512": 2, "avx2": 1},
}


@dataclass
class Finished:
    seconds: float
    mebibytes: float
    out: str
    err: str
    processor_seconds: float = 0  # of all its threads; 0 where it is not known


class Refused(SystemExit):
    """A program ended with another status than it should."""


def run(command: Sequence[Word], folder: Path, stdin: Optional[Path] = None, status: Status = 0,
        terminate_after: float = 0) -> Finished:
    words = [str(word) for word in command]
    with open(stdin or os.devnull) as source, tempfile.TemporaryFile("w+") as out, \
            tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdin=source, stdout=out, stderr=err, cwd=folder)
        if terminate_after:
            time.sleep(terminate_after)
            os.kill(process.pid, signal.SIGTERM)
        _, wait_status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        out.seek(0)
        err.seek(0)
        finished = Finished(seconds, usage.ru_maxrss / 1024, out.read(), err.read(),
                            usage.ru_utime + usage.ru_stime)
    if process.returncode not in (status if isinstance(status, tuple) else [status]):
        raise Refused(f"{' '.join(words)} exited {process.returncode}, not {status}:\n{finished.err}")
    return finished


@dataclass
class Comparison:
    """Two builds, by each one's fastest run, which a busy machine disturbs least."""
    name: str
    ours: list[Finished]
    theirs: list[Finished]

    def ratio(self, measure: Callable[[Finished], float]) -> float:
        return min(map(measure, self.ours)) / min(map(measure, self.theirs))


@dataclass
class Bench:
    build: Path
    scratch: Path
    simd: str
    repeats: int
    against: Optional[Path] = None  # another build's folder
    module: Optional[Path] = None  # the workbench's WebAssembly
    only: str = ""  # a pattern for the scenarios to race
    short: int = 0
    own_runs: int = 0
    comparisons: list[Comparison] = field(default_factory=list)  # until their row is shown

    def wants(self, scenario: Path) -> bool:
        return re.search(self.only, scenario.stem) is not None

    def killtime(self, *words: Word, status: Status = 0, terminate_after: float = 0) -> Finished:
        self.own_runs += 1
        return run([self.build / "killtime", *words], self.scratch, status=status,
                   terminate_after=terminate_after)

    def simulate(self, scenario: Path, *options: Word, threads: int = 1, status: int = 0) -> Finished:
        """A whole run into a new file, with the default histograms."""
        (self.scratch / "out.h5").unlink(missing_ok=True)
        return self.killtime("run", scenario, "-o", "out.h5", "--no-charts", "--threads", threads,
                             "--simd", self.simd, *options, status=status)

    def summary(self) -> list[dict[str, str]]:
        """Of the last run."""
        return list(csv.DictReader(io.StringIO(self.killtime("export", "out.h5").out)))

    def probe_text(self, *words: Word) -> str:
        self.own_runs += 1
        return run([self.build / "bench/probe", *words], self.scratch).out.strip()

    def probe(self, *words: Word) -> list[float]:
        return [float(word) for word in self.probe_text(*words).split()]

    def run_other_build(self, other: Path, contender: Callable[[], Finished]) -> list[Finished]:
        """No run if it is refused. It has its own folder, so that neither build meets the other's files."""
        own = self.build, self.scratch
        self.build, self.scratch = other, self.scratch / "against"
        self.scratch.mkdir(exist_ok=True)
        try:
            return [contender()]
        except Refused:
            return []
        finally:
            self.build, self.scratch = own

    def interleave(self, *contenders: Callable[[], Finished], names: Sequence[str] = (),
                   repeats: int = 0) -> list[Finished]:
        """Each one's last run, with its median time. The other build runs all but the baselines."""
        runs: list[list[Finished]] = [[] for _ in contenders]
        others: dict[int, list[Finished]] = {}
        for _ in range(repeats or self.repeats):
            for column, contender in enumerate(contenders):
                before = self.own_runs
                runs[column].append(contender())
                if self.against and self.own_runs > before:
                    others.setdefault(column, []).extend(self.run_other_build(self.against, contender))
        for column, theirs in others.items():
            self.comparisons.append(Comparison(names[column] if names else "time", runs[column], theirs))
        return [replace(own[-1], seconds=statistics.median(each.seconds for each in own)) for own in runs]

    def few_times(self, contender: Callable[[], Finished]) -> Finished:
        """For work that is long: once, or up to three times where two builds are compared."""
        return self.interleave(contender, repeats=min(self.repeats, 3) if self.against else 1)[0]

    def timed_probe(self, *words: Word, to_seconds: Callable[[float], float] = float) -> Finished:
        """A probe whose first figure is its own measure of time."""
        def contender() -> Finished:
            out = self.probe_text(*words)
            return Finished(to_seconds(float(out.split()[0])), 0, out, "")

        return self.few_times(contender)

    def goal(self, kind: str) -> Optional[float]:
        return GOALS[kind].get(self.simd)

    def show(self, what: str, figure: float, unit: str, note: str = "", least: Optional[float] = None,
             most: Optional[float] = None) -> None:
        goal = f"at least {least:g}" if least is not None else f"under {most:g}" if most is not None else ""
        is_short = (least is not None and figure < least) or (most is not None and figure >= most)
        self.short += is_short
        verdict = "SHORT" if is_short else "ok" if goal else ""
        print(f"  {what:<44}{figure:>8.3g} {unit:<4} {goal:<13} {verdict:<6}{note}".rstrip(), flush=True)
        comparisons, self.comparisons = self.comparisons, []
        for comparison in comparisons:
            self.show_comparison(comparison)

    def show_comparison(self, comparison: Comparison) -> None:
        if not comparison.theirs:
            print("    the other build cannot run this")
            return
        note = ""
        if all(each.processor_seconds for each in comparison.theirs):
            note = f"{comparison.ratio(lambda each: each.processor_seconds):.2f}x in processor time"
        self.show(f"  {comparison.name}, against the other build",
                  comparison.ratio(lambda each: each.seconds), "x", note, most=SLOWEST_RATIO)


def trials_of(scenario: Path) -> int:
    return int(re.findall(r"^trials: (\d+)", scenario.read_text(), re.MULTILINE)[0])


def agree(what: str, got: float, expected: float, tolerance: float) -> None:
    if not abs(got - expected) <= tolerance:
        raise SystemExit(f"Wrong answer: {what} is {got}, not {expected} to within {tolerance:.3g}")
