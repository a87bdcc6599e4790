"""The exact engine's time, with its answers checked."""

from harness import OWN_CASES, Bench, agree, trials_of
from speed import RECHARGE, SWEEP, check_against, expected_mean_rounds, plain_loop


def exact(bench: Bench) -> None:
    """The exact engine"""
    solved = bench.timed_probe("exact", RECHARGE)
    seconds, mean_rounds = solved.seconds, float(solved.out.split()[1])
    agree("the exact mean_rounds", mean_rounds, expected_mean_rounds("bench-recharge"), 1e-7)
    bench.show("bench-recharge, in process", seconds * 1000, "ms", most=5)
    plain, ours = bench.interleave(lambda: plain_loop(bench, SWEEP),
                                   lambda: bench.simulate(SWEEP, "--engine", "exact"))
    check_against("bench-sweep", bench.summary(), plain.out, trials_of(SWEEP))
    bench.show("bench-sweep, against the plain loop", plain.seconds / ours.seconds, "x",
               f"{ours.seconds:.2f} s", least=1)
    too_large = OWN_CASES / "too_large.yaml"
    refusal = bench.few_times(lambda: bench.simulate(too_large, "--engine", "exact", status=2))
    bench.show("refusing a scenario that is too large", refusal.seconds, "s", most=2)
    bench.show("", refusal.mebibytes, "MiB", most=512)
