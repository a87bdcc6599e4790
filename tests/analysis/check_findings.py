"""check_findings.py KILLTIME COUNT: holds the findings in each N.txt against the tables of N.h5.

Each check strikes out the words that it has verified. A count, average or "only" that is left over fails.
"""
import collections
import itertools
import math
import re
import sys
from statistics import mean

from exported import NUMBER, Run, number, percent_reads_as, reads_as, value_of

PERCENT = rf"(?:over |under )?{NUMBER}%"
VALUE = rf"(?:'[^']*'|{NUMBER}%?)"
SETTING = r"[\w.]+ [\w.%]*[\w%](?:, [\w.]+ [\w.%]*[\w%])*"
REGION = r"(?: \((?P<how>only where|wherever|where) (?P<region>[^)]*)\))?"
COUNT = r" in (?:all (?P<all>\d+)|(?P<both>both)|(?P<least>at least )?(?P<count>\d+) of (?P<total>\d+))"
CELLS = rf"(?:{COUNT} (?:finished )?cells{REGION}| at (?P<only>{SETTING}))?"
SETTINGS = rf"(?:{COUNT} settings)"
WHERE_WHOLE = r"(?P<partial>, where (?:cells are finished(?: and )?)?(?:at least 99% of fights end)?)?"
EFFECT = (rf"(?P<verb>raises|lowers|lengthens|shortens) the [\w' ]+? (?:by (?P<over>over )?)?"
          rf"(?P<amount>{NUMBER})(?P<unit>%|-fold| points?| seconds?)")
SAME = (rf": the [\w' ]+? (?:is exactly the same|is the same to within one tick|moves by at most "
        rf"(?P<reach>{NUMBER})(?P<unit>%| points?| seconds?))")
KNOWN = r" in every setting where (?:cells are finished(?: and )?)?(?:fights end)?"
EVERYWHERE = rf"(?:{SETTINGS}|(?P<known>{KNOWN}))?"
CLAIMS = re.compile(r"\d of \d|\b(all|both|every|only|wherever|average|averaged|same)\b", re.IGNORECASE)
CHECKS = []


def check(pattern):
    return lambda function: CHECKS.append((re.compile(pattern), function))


def check_count(found, truth, total):
    if found["count"]:
        count = int(found["count"])
        assert int(found["total"]) == total and (count <= truth if found["least"] else count == truth), truth
    else:
        assert truth == total == (int(found["all"]) if found["all"] else 2 if found["both"] else 1), truth


def is_in_region(run, region, cell):
    for axis, values in (term.split(" is ") for term in region.split(" and ")):
        own, listed = cell[run.axes.index(axis)], [value_of(value) for value in re.findall(VALUE, values)]
        if not (listed[0] <= own <= listed[1] if " to " in values else own in listed):
            return False
    return True


def check_region(run, found, members, population):
    if not found["how"]:
        return
    inside = {cell for cell in population if is_in_region(run, found["region"], cell)}
    if found["how"] != "only where":
        assert inside <= set(members), "wherever"
    if found["how"] == "only where" or not found["least"]:
        assert set(members) <= inside, "only"


def check_cells(run, found, members):
    if found["only"]:
        assert members == run.matching(found["only"], run.done)
    else:
        check_count(found, len(members), len(run.done))
        check_region(run, found, members, run.rows)


@check(rf"The fight never ends within max_(?:rounds|seconds){CELLS}.*")
def endless(run, found):
    check_cells(run, found, [cell for cell in run.done if run.ended(cell) == 0])


@check(rf"Fights often outlast max_(?:rounds|seconds)(?: \(5% of them or more\))?{CELLS}"
       rf".*?(?P<most>{PERCENT}) of them")
def outlasting(run, found):
    check_cells(run, found, [cell for cell in run.done if run.ended(cell) <= 0.95])
    assert percent_reads_as(found["most"], max(1 - run.ended(cell) for cell in run.done if run.ended(cell)))


@check(rf"in the first (?:round|tick){CELLS}.*it happens (?:every time|in (?P<most>{PERCENT}))")
def first_round(run, found):
    rows = [row for row in run.table("kill_round") if row["value"] == "1"]
    shares = {run.cell_of(row): float(row["probability"]) for row in rows}
    check_cells(run, found, list(shares))
    assert percent_reads_as(found["most"] or "100%", max(shares.values()))


def check_effect(run, found, size, gap):
    figures = {"%": 100 * abs(math.expm1(size)), "-fold": math.exp(size),
               " point": 100 * abs(size), " second": abs(gap)}
    unit = found["unit"].rstrip("s")
    assert ((gap if unit == " second" else size) > 0) == (found["verb"] in ("raises", "lengthens"))
    assert reads_as(found["amount"], figures[unit]) or found["over"] and figures[unit] > 99, figures


def slopes(run, axis, may_leave_out):
    """For one unit of the axis: each line's size and gap, from its first whole cell to its last."""
    ends = [[(value, cell) for value, cell in line.items() if run.is_whole(cell)] for line in run.lines(axis)]
    least, *_, most = run.values(axis)
    assert may_leave_out or all(line and (line[0][0], line[-1][0]) == (least, most) for line in ends)
    return [[measure(line[0][1], line[-1][1]) / (line[-1][0] - line[0][0]) for line in ends if len(line) > 1]
            for measure in (run.size, run.gap)]


@check(rf"(?:On average, each|Adding) \+(?P<step>{VALUE}) (?P<axis>\S+) {EFFECT}"
       rf"(?: \((?P<gap>{NUMBER}) \w+\))?{WHERE_WHOLE}")
def worth(run, found):
    size, gap = (mean(each) * number(found["step"]) for each in slopes(run, found["axis"], found["partial"]))
    check_effect(run, found, size, gap)
    assert not found["gap"] or reads_as(found["gap"], abs(gap))


@check(rf"\+(?P<step>{VALUE}) (?P<axis>\S+) (?P<rates>(?:is worth|cancels) about .*), "
       rf"averaged over the sweep{WHERE_WHOLE}")
def exchange_rate(run, found):
    own = mean(slopes(run, found["axis"], found["partial"])[0]) * number(found["step"])
    for amount, axis in re.findall(rf"\+({VALUE}) ([\w.]+)", found["rates"]):
        assert reads_as(amount, abs(own / mean(slopes(run, axis, found["partial"])[0])))


def pairs_of(run, axis, before, after):
    return [(line[value_of(before)], line[value_of(after)]) for line in run.lines(axis)]


@check(rf"(?:For|gap in) (?P<axis>[\w.]+)[,:].*[Tt]aking (?P<to>{VALUE}) in place of (?P<from>{VALUE}) "
       rf"{EFFECT}(?P<average> on average)?{WHERE_WHOLE}(?:(?P<opposite>, but does the opposite){SETTINGS})?")
def gap_between_options(run, found):
    pairs = pairs_of(run, found["axis"], found["from"], found["to"])
    whole = [pair for pair in pairs if all(map(run.is_whole, pair))]
    assert (found["partial"] or whole == pairs) and (found["average"] or len(pairs) == 1)
    check_effect(run, found, mean(run.size(*pair) for pair in whole), mean(run.gap(*pair) for pair in whole))
    if found["opposite"]:
        sign = 1 if found["verb"] in ("raises", "lengthens") else -1
        check_count(found, sum(run.gap(*pair) * sign < 0 for pair in pairs), len(pairs))
    return found.start("to"), found.end()


@check(rf"For (?P<axis>\S+), (?P<to>{VALUE}) differs from (?P<from>{VALUE}){SETTINGS}?")
def differing_options(run, found):
    pairs = pairs_of(run, found["axis"], found["from"], found["to"])
    check_count(found, sum(run.gap(*pair) != 0 for pair in pairs), len(pairs))


def preference(run, axis):
    return (-1 if run.is_timed else 1) * (-1 if axis.startswith("defender") else 1)


@check(rf"For (?P<axis>\S+), (?P<winner>{VALUE}) beats (?P<ties>or ties )?"
       rf"(?P<losers>all \d+ others|{VALUE}(?:(?:, which beats |, | and ){VALUE})*),?{SETTINGS}?")
def outclassed(run, found):
    axis, winner = found["axis"], found["winner"]
    losers = re.findall("'[^']*'", found["losers"]) or [v for v in run.values(axis) if v != value_of(winner)]
    for loser in losers:
        leads = [preference(run, axis) * run.size(*pair) for pair in pairs_of(run, axis, loser, winner)]
        check_count(found, sum(lead > (-0.02 if found["ties"] else 0) for lead in leads), len(leads))


def is_level(run, found, cells):
    reach, unit = number(found["reach"] or "0"), found["unit"] or ""
    if "second" in unit:
        return all(abs(run.gap(cells[0], cell)) <= reach for cell in cells)
    limit = math.log1p(reach / 100) if unit == "%" else reach / 100
    return all(abs(run.size(cells[0], cell)) <= limit for cell in cells)


def check_level_everywhere(run, found, values):
    lines = [[line[value] for value in values] for line in run.lines(found["axis"])]
    assert all(is_level(run, found, cells) for cells in lines)
    if not found["known"]:
        compared = [cells for cells in lines if all(run.pair(cells[0], cell) for cell in cells)]
        check_count(found, len(compared), len(lines))


def stretch(run, axis, first, last):
    return [value for value in run.values(axis) if value_of(first) <= value <= value_of(last)]


@check(rf"(?:Raising|The choice of|The ruling) (?P<axis>\S+) "
       rf"(?:from {VALUE} to {VALUE} buys (?:next to )?nothing|changes (?:next to )?nothing|"
       rf"hardly changes the answer|does not change the answer){SAME}{EVERYWHERE}")
def idle_axis(run, found):
    check_level_everywhere(run, found, run.values(found["axis"]))


@check(rf"Raising (?P<axis>\S+) buys nothing (?P<stretches>from [^:]*){SAME}{EVERYWHERE}")
def flat_everywhere(run, found):
    for first, last in re.findall(rf"from ({VALUE}) to ({VALUE})", found["stretches"]):
        check_level_everywhere(run, found, stretch(run, found["axis"], first, last))


@check(rf"For (?P<axis>\S+), there is nothing to choose (?P<groups>[^:]*){SAME}{EVERYWHERE}")
def twins(run, found):
    for group in found["groups"].split("; "):
        check_level_everywhere(run, found, [value_of(value) for value in re.findall("'[^']*'", group)])


@check(rf"Raising (?P<axis>\S+) from (?P<first>{VALUE}) to (?P<last>{VALUE}) buys nothing{SETTINGS}"
       rf"{REGION}[^:]*(?:{SAME}|: the [\w' ]+ stays at (?P<about>about )?)")
def flat_somewhere(run, found):
    values = stretch(run, found["axis"], found["first"], found["last"])
    lines = [[line[value] for value in values] for line in run.lines(found["axis"])]
    margin = {"reach": "2.1", "unit": "%" if run.is_timed else "points"} if found["about"] else found
    members = [cells[0] for cells in lines if is_level(run, margin, cells)]
    check_count(found, len(members), len(lines))
    check_region(run, found, members, [cells[0] for cells in lines])


def check_lines(run, found, holds):
    lines = [list(line.values()) for line in run.lines(found["axis"])]
    check_count(found, sum(map(holds, lines)), len(lines))


@check(rf"The ruling (?P<axis>\S+) changes the answer{SETTINGS}?")
def ruling(run, found):
    check_lines(run, found, lambda cells: any(run.gap(cells[0], cell) for cell in cells))


@check(rf"From (?P<axis>\S+) (?P<from>{VALUE}) to (?P<to>{VALUE}) .*That step is a jump{SETTINGS}")
def jump(run, found):
    pairs = pairs_of(run, found["axis"], found["from"], found["to"])
    check_count(found, sum(abs(run.size(*pair)) >= 0.08 for pair in pairs), len(pairs))


@check(rf"The fight changes hands as (?P<axis>\S+) rises{SETTINGS}")
def changing_hands(run, found):
    def has_both_leaders(cells):
        leads = [run.get(cell, "win_probability") - run.get(cell, "loss_probability") for cell in cells]
        return any(lead > 0 for lead in leads) and any(lead < 0 for lead in leads)
    check_lines(run, found, has_both_leaders)


@check(rf"The effect of (?P<axis>\S+) turns back{SETTINGS}")
def turning_back(run, found):
    def gaps(cells):
        return [run.gap(a, b) for a, b in zip(cells, cells[1:])]
    check_lines(run, found, lambda cells: min(gaps(cells)) < 0 < max(gaps(cells)))


@check(rf"For (?P<axis>\S+), the \w+ choice changes (?:at|between) (?P<along>\S+) [^:]*?"
       rf"(?:, with (?P<setting>[^:]*))?: (?P<early>{VALUE}) [\w ]+ than (?P<late>{VALUE}) "
       rf"(?P<before>up to|at) (?P<last>{VALUE}), and it is the other way round "
       rf"(?P<after>from|at) (?P<first>{VALUE})(?: on)?(?:\. It changes{SETTINGS})?")
def crossover(run, found):
    axis, at = found["axis"], run.axes.index(found["along"])
    last, first = value_of(found["last"]), value_of(found["first"])
    leads = collections.defaultdict(set)
    for late, early in pairs_of(run, axis, found["late"], found["early"]):
        lead = preference(run, axis) * run.gap(late, early)
        if run.matching(found["setting"], [late]):
            assert lead > 0 or not (late[at] == last or late[at] < last and found["before"] == "up to")
            assert lead < 0 or not (late[at] == first or late[at] > first and found["after"] == "from")
    for line in run.lines(axis):
        cells = list(line.values())
        best = [a for a in line if all(preference(run, axis) * run.gap(cell, line[a]) >= 0 for cell in cells)]
        leads[cells[0][:at] + cells[0][at + 1:]].add(tuple(best))
    if found["count"] or found["all"] or found["both"]:
        check_count(found, sum(len(leaders) > 1 for leaders in leads.values()), len(leads))


def win_rate(run, build, foes):
    """Over both seats."""
    seats = [("win_probability", f"attacker {build}, defender {foe}") for foe in foes]
    seats += [("loss_probability", f"attacker {foe}, defender {build}") for foe in foes]
    return mean(run.get(cell, column) for column, seat in seats for cell in run.matching(seat, run.rows))


def others(run, build):
    return [foe for foe in run.values("attacker") if foe != build]


@check(rf"(?P<lead>Nothing counters|The counter to|No build clearly beats|Every other build beats) "
       rf"(?P<build>\w+).*?wins (?P<rate>{PERCENT}) of (?:all )?its duels")
def roster(run, found):
    build = found["build"]
    assert percent_reads_as(found["rate"], win_rate(run, build, others(run, build)))
    leads = [win_rate(run, build, [foe]) - win_rate(run, foe, [build]) for foe in others(run, build)]
    assert found["lead"] != "Nothing counters" or min(leads) > 0
    assert found["lead"] != "Every other build beats" or max(leads) < 0


@check(r"(?P<count>\d+) of the (?P<total>\d+) builds would never be played")
def unplayed(run, found):
    hopeful = {row["build"] for row in run.table("equilibrium")
               if float(row["share_hi"]) > 0 or float(row["shortfall"]) == 0}
    assert int(found["count"]) + len(hopeful) == int(found["total"]) == len(run.values("attacker"))


@check(r"Players who pick to win would play (?P<mixes>.*)")
def played(run, found):
    rows = run.table("equilibrium")
    for build, share in re.findall(rf"(b\d+) \(({PERCENT})\)", found["mixes"]):
        assert any(row["build"] == build and percent_reads_as(share, float(row["share"])) for row in rows)
    shares = {tuple(row[axis] for axis in run.axes[:-2]) + (row["build"],): float(row["share"])
              for row in rows}
    gains = collections.Counter()
    for cell, row in run.rows.items():
        *setting, attacker, defender = (row[axis] for axis in run.axes)
        lead = (run.get(cell, "win_probability") - run.get(cell, "loss_probability")) / 2
        gains[(*setting, attacker)] += lead * shares[(*setting, defender)]
        gains[(*setting, defender)] -= lead * shares[(*setting, attacker)]
    assert max(gains.values()) <= 1e-6


@check(r"On average, the best (?P<axis>\S+) depends on (?P<foes>\S+): (?P<answers>.*)")
def answers(run, found):
    for best, foes in re.findall(r"('[^']*') counters ([^;]*)", found["answers"]):
        for foe, other in itertools.product(re.findall("'([^']*)'", foes), run.values(found["axis"])):
            pairs = [pair for pair in pairs_of(run, found["axis"], other, best)
                     if run.matching(f"{found['foes']} {foe}", pair)]
            assert preference(run, found["axis"]) * sum(run.size(*pair) for pair in pairs) >= 0


def check_sentence(run, sentence, tally):
    left = sentence
    for pattern, function in CHECKS:
        if found := pattern.search(sentence):
            start, end = function(run, found) or found.span()
            left = left[:start] + " " * (end - start) + left[end:]
            tally[function.__name__] += 1
    assert not CLAIMS.search(left.replace("cuts both ways", "")), f"unchecked: {left.strip()}"


def main(killtime, count):
    tally, failures = collections.Counter(), 0
    for index in range(int(count)):
        with open(f"{index}.txt") as file:
            heading, *sentences = file.read().splitlines()
        run = Run(killtime, f"{index}.h5", heading.split()[0], int(heading.split()[1]))
        for sentence in sentences:
            try:
                check_sentence(run, sentence, tally)
            except AssertionError as error:
                failures += 1
                if failures <= 10:
                    print(f"sweep {index}: {sentence}\n  {error!r}")
    print(f"{failures} false or unchecked; checked: {dict(tally)}")
    unmet = [function.__name__ for _, function in CHECKS if function.__name__ not in tally]
    sys.exit(f"no sweep called for {unmet}" if unmet else 1 if failures else 0)


main(*sys.argv[1:])
