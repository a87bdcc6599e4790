"""A live exchange beside its fixed twin, and a party beside its plain loop."""

import math

from harness import OWN_CASES, Bench, agree, run

LIVE, PARTY = OWN_CASES / "live.yaml", OWN_CASES / "bench-party.yaml"
PARTY_TRIALS = 2_000_000
FEATS = {"brutality": 2, "toughness": 1, "venom": 2, "mending": 1, "executioner": 1}


def shots_a_second(bench: Bench, *options: str) -> float:
    """The exchange fires one shot a round. Its answer is held against the exact engine's."""
    bench.simulate(LIVE, *options, "--engine", "exact")
    expected = float(bench.summary()[0]["mean_rounds"])
    seconds = bench.interleave(lambda: bench.simulate(LIVE, *options))[0].seconds
    row = bench.summary()[0]
    agree("live: mean_rounds", float(row["mean_rounds"]), expected,
          5 * float(row["sd_rounds"]) / math.sqrt(int(row["trials"])))
    return int(row["trials"]) * float(row["mean_rounds"]) / seconds


def race_party(bench: Bench, what: str, feats: dict[str, int]) -> None:
    options = [word for name, rank in feats.items() for word in ["--set", f"attacker.feats.{name}={rank}"]]
    plain, ours = bench.interleave(
        lambda: run([bench.build / "bench/party_loop", PARTY_TRIALS, *feats.values()], bench.scratch),
        lambda: bench.simulate(PARTY, "--trials", PARTY_TRIALS, *options))
    row = bench.summary()[0]
    wins, rounds, _ = map(float, plain.out.split())
    error = 5 * math.sqrt(2 / PARTY_TRIALS)
    agree(f"{what}: win_probability", float(row["win_probability"]), wins, error / 2)
    agree(f"{what}: mean_rounds", float(row["mean_rounds"]), rounds, error * float(row["sd_rounds"]))
    bench.show(what, plain.seconds / ours.seconds, "x", f"{ours.seconds:.2f} s to {plain.seconds:.2f} s",
               least=bench.goal("party"))


def parties(bench: Bench) -> None:
    """Live formulas against their fixed twin, and a party against its own plain loop"""
    if bench.wants(LIVE):
        fixed, live = shots_a_second(bench, "--set", "vars.live=false"), shots_a_second(bench)
        bench.show("a live exchange, in shots a second", live / fixed, "x", f"{live / 1e6:,.0f} M shots/s",
                   least=0.5)
    if bench.wants(PARTY):
        race_party(bench, "bench-party", {})
        race_party(bench, "bench-party, with feats", FEATS)
