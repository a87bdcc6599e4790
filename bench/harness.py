"""Running and timing whole processes, and printing each figure beside its goal."""

import csv
import io
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
Word = Union[str, int, Path]


@dataclass
class Finished:
    seconds: float
    mebibytes: float
    out: str
    err: str


def run(command: Sequence[Word], folder: Path, stdin: Optional[Path] = None, status: int = 0) -> Finished:
    words = [str(word) for word in command]
    with open(stdin or os.devnull) as source, tempfile.TemporaryFile("w+") as out, \
            tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdin=source, stdout=out, stderr=err, cwd=folder)
        _, wait_status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        out.seek(0)
        err.seek(0)
        finished = Finished(seconds, usage.ru_maxrss / 1024, out.read(), err.read())
    if process.returncode != status:
        raise SystemExit(f"{' '.join(words)} exited {process.returncode}, not {status}:\n{finished.err}")
    return finished


@dataclass
class Bench:
    build: Path
    scratch: Path
    simd: str
    repeats: int
    short: int = 0

    def killtime(self, *words: Word, status: int = 0) -> Finished:
        return run([self.build / "killtime", *words], self.scratch, status=status)

    def simulate(self, scenario: Path, *options: Word, threads: int = 1, status: int = 0) -> Finished:
        """A whole run into a new file, with the default histograms."""
        (self.scratch / "out.h5").unlink(missing_ok=True)
        return self.killtime("run", scenario, "-o", "out.h5", "--no-charts", "--threads", threads,
                             "--simd", self.simd, *options, status=status)

    def summary(self) -> list[dict[str, str]]:
        """Of the last run."""
        return list(csv.DictReader(io.StringIO(self.killtime("export", "out.h5").out)))

    def probe_text(self, *words: Word) -> str:
        return run([self.build / "bench/probe", *words], self.scratch).out.strip()

    def probe(self, *words: Word) -> list[float]:
        return [float(word) for word in self.probe_text(*words).split()]

    def interleave(self, *contenders: Callable[[], Finished]) -> list[Finished]:
        """Each one's last run, with its median time."""
        rounds = [[contender() for contender in contenders] for _ in range(self.repeats)]
        for column, last in enumerate(rounds[-1]):
            last.seconds = statistics.median(row[column].seconds for row in rounds)
        return rounds[-1]

    def by_kernel(self, avx512: float) -> Optional[float]:
        """A goal for AVX-512 is halved for AVX2, and the portable kernels have none."""
        return {"avx512": avx512, "avx2": avx512 / 2}.get(self.simd)

    def show(self, what: str, figure: float, unit: str, note: str = "", least: Optional[float] = None,
             most: Optional[float] = None) -> None:
        goal = f"at least {least:g}" if least is not None else f"under {most:g}" if most is not None else ""
        is_short = (least is not None and figure < least) or (most is not None and figure >= most)
        self.short += is_short
        verdict = "SHORT" if is_short else "ok" if goal else ""
        print(f"  {what:<44}{figure:>8.3g} {unit:<4} {goal:<13} {verdict:<6}{note}".rstrip(), flush=True)


def agree(what: str, got: float, expected: float, tolerance: float) -> None:
    if not abs(got - expected) <= tolerance:
        raise SystemExit(f"Wrong answer: {what} is {got}, not {expected} to within {tolerance:.3g}")
