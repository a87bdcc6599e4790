"""What finding the best build costs, and whether the intervals of `builds` and `weights` hold."""

import csv
import io
import re
from pathlib import Path
from statistics import mean

from harness import Bench, Word, agree

HERE = Path(__file__).resolve().parent
FEATS = ["brutality", "toughness", "venom", "mending", "executioner"]
PARTY_SEEDS, WEIGHTS_SEEDS = 20, 200
PLANTED_BEST = {"flint": 3, "steel": 3, "f03": 3, "f09": 3, "f13": 3, "f16": 3, "f07": 2}


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def covers(row: dict[str, str], column: str, truth: float) -> bool:
    return float(row[f"{column}_lo"]) <= truth <= float(row[f"{column}_hi"])


def party(bench: Bench) -> None:
    known = rows_of((HERE.parent / "tests/builds/party_builds.csv").read_text())
    rates = {tuple(row[feat] for feat in FEATS): float(row["win_probability"]) for row in known}
    first, second = sorted(rates.values(), reverse=True)[:2]
    each = 1.96**2 * (first * (1 - first) + second * (1 - second)) / (first - second)**2
    bests = traps = 0
    held: list[bool] = []
    shares: list[float] = []
    races: list[float] = []
    for seed in range(1, PARTY_SEEDS + 1):
        out = bench.killtime("builds", HERE / "cases/bench-party.yaml", "--no-charts", "--simd", bench.simd,
                             "--set", "builds={choose: {attacker.feats: all}, points: 7}",
                             "--seed", seed, "-o", f"party-{seed}.h5").out
        rows = rows_of(bench.killtime("export", f"party-{seed}.h5").out)
        truths = [rates.get(tuple(row[f"attacker.feats.{feat}"] for feat in FEATS)) for row in rows]
        bests += truths[0] == first
        traps += re.findall(r"(\w+) is a trap", out) == ["executioner"]
        held += [covers(row, "win_probability", truth) for row, truth in zip(rows, truths) if truth]
        spent = [int(count.replace(",", ""))
                 for count in re.findall(r"Trials: (\S+) to find the best, (\S+) fresh\D+(\S+)", out)[0]]
        shares.append(sum(spent) / (each * len(rows)))
        races.append(spent[0] / (each * len(rows)))
    bench.show("the party's best build, of 20 seeds", bests, "", least=19)
    bench.show("its trap and no other, of 20 seeds", traps, "", least=19)
    bench.show("its intervals that hold the known rate", 100 * mean(held), "%", least=93)
    bench.show("all its trials, against an even split", mean(shares), "x",
               f"{min(shares):.3f} to {max(shares):.3f} by seed; the race alone {mean(races):.3f}", most=0.2)


def weights(bench: Bench) -> None:
    def table(*options: Word) -> dict[tuple[str, str], dict[str, str]]:
        (bench.scratch / "weights.h5").unlink(missing_ok=True)
        out = bench.killtime("weights", HERE / "cases/weights.yaml", "--no-charts", "--format", "csv",
                             "--simd", bench.simd, "-o", "weights.h5", *options).out
        return {(row["path"], row["written"]): row for row in rows_of(out)}

    exact = {number: float(row["change"]) for number, row in table("--engine", "exact").items()}
    moving = [number for number, change in exact.items() if abs(change) > 1e-9]
    runs = [table("--seed", seed) for seed in range(1, WEIGHTS_SEEDS + 1)]
    share = 100 * mean(covers(run[number], "change", exact[number]) for run in runs for number in moving)
    bench.show("weights' intervals that hold the exact change", share, "%",
               f"{len(moving)} numbers, {WEIGHTS_SEEDS} seeds", least=93, most=97)
    bench.simulate(HERE / "cases/weights.yaml", "--quiet")
    today = bench.summary()[0]
    unpaired = 2**0.5 * (float(today["win_probability_hi"]) - float(today["win_probability_lo"]))
    rows = [run["defender.hp", ""] for run in runs]
    paired = mean(float(row["change_hi"]) - float(row["change_lo"]) for row in rows)
    bench.show("their width for 5% more health, to unpaired", paired / unpaired, "x", most=0.5)


def planted(bench: Bench) -> None:
    scenario = HERE / "cases/planted.yaml"

    def rate_of(ranks: dict[str, int]) -> float:
        bench.simulate(scenario, "--quiet", *(f"--set=attacker.feats.{feat}={rank}"
                                              for feat, rank in ranks.items()))
        return float(bench.summary()[0]["win_probability"])

    search = bench.killtime("builds", scenario, "--no-charts", "--format", "csv", "--threads", 2,
                            "--simd", bench.simd)
    best = {path.removeprefix("attacker.feats."): int(rank)
            for path, rank in rows_of(search.out)[0].items() if path.startswith("attacker.feats.")}
    agree("the win rate of the build that the search found", rate_of(best), rate_of(PLANTED_BEST), 0.01)
    bench.show("a search among 20 feats of 3 ranks", search.seconds, "s",
               f"{search.processor_seconds:.1f} s of processor time", most=60)
    bench.show("its memory", search.mebibytes, "MiB", most=512)


def builds(bench: Bench) -> None:
    """Finding the best build"""
    party(bench)
    planted(bench)
    weights(bench)
