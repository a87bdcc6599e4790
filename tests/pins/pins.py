"""What release 1 did, which no later release may change.

    pins.py make BUILD_DIR                writes release-1/ from release 1's own program and library
    pins.py check BUILD_DIR GROUP [WORD]  holds a build to it; WORD picks scenarios by a part of their name

The groups are sampled, exact, stored, layout and game. CC and CFLAGS choose the compiler.
"""
import csv
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fingerprints import differences, fingerprint

HERE = Path(__file__).resolve().parent
SCENARIOS, PINNED, CORE = HERE / "scenarios", HERE / "release-1", HERE.parent.parent / "core"
TABLES = ["summary", "kill_round", "hit_damage", "overkill", "ledger", "condition", "members", "losses"]

# The part of a scenario that release 1 solves exactly in little time; None for no part.
EXACT_PARTS = {
    "bench-shooter": None,
    "case-bench-layers": ["max_rounds=14"],
    "case-bench-sweep": ["rules.armor.heavy.shields=30", "rules.armor.heavy.dr=4"],
    "example-shooter": ["attacker.weapon=hand_cannon"],
    "fight-large-dice": ["size=hundreds"],
}
# Scenarios whose results, shards and stopped journal are stored, with trials enough to stop them midway.
STORED = {"fight-targeting": ["--trials", "50000"], "fight-initiative": ["--trials", "1000000"],
          "fight-knockouts": ["--trials", "500000"], "fight-magazines": ["--trials", "50000"],
          "own-stat-names": [], "own-names-over-built-in": ["--trials", "1000000"],
          "own-all-weapons": ["--trials", "300000"], "own-gained-names": ["--trials", "1000000"],
          "fight-precision": ["--set", "precision=0.1%", "--trials", "3000000"]}
GAME_FIGHTS = {
    "skirmish": ["fight-targeting", "initiative=random", "targeting=weakest"],
    "burning": ["fight-burning-duel", "initiative=random"],
    "reloading": ["fight-reloading-duel", "attacker.magazine=3", "attacker.reload=3"],
    "layered": ["fight-layers", "rules.rounding=up", "rules.part=dice"],
    "exploding": ["fight-dice", "attacker.damage=2d4!3"],
}


class Failed(Exception):
    pass


def command(*words, allowed=(0,)):
    ran = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    if ran.returncode not in allowed:
        raise Failed(f"{shlex.join(ran.args)} exited {ran.returncode}:\n{ran.stderr}")
    return ran


def run(build, source, *options, allowed=(0, 1)):
    words = ["run", source, "--no-charts", "--threads", "1", *options]
    return command(build / "killtime", *words, allowed=allowed)


def scenario(name):
    return SCENARIOS / f"{name}.yaml"


def settings(changes):
    return [word for change in changes for word in ("--set", change)]


def run_group(build, group, name):
    if group == "exact":
        options = ["--engine", "exact"] + settings(EXACT_PARTS.get(name, []))
    else:
        options = [] if name == "fight-precision" else ["--trials", "5000"]
    run(build, scenario(name), "-q", "-o", f"{group}-{name}.h5", *options)
    return f"{group}-{name}.h5"


def corrected_cells(group, name):
    for line in (HERE / "corrected.txt").read_text().splitlines():
        if line.split()[:1] == [f"{group}/{name}"]:
            return {int(cell) for cell in line.split()[1].split(",")}
    return set()


def check_counts(build, group, word):
    pins = [pin for pin in sorted((PINNED / group).iterdir()) if word in pin.stem]
    if not pins:
        yield f"no scenario's name has '{word}'"
    for pin in pins:
        try:
            found = differences(run_group(build, group, pin.stem), pin.read_text(),
                                corrected_cells(group, pin.stem))
        except Failed as failure:
            found = [failure]
        yield from (f"{group}/{pin.stem}: {difference}" for difference in found)


def export(build, results, table):
    return command(build / "killtime", "export", results, "--table", table, allowed=(0, 2)).stdout


def exports_differ(build, folder):
    """Today's columns must begin with release 1's."""
    for pinned in sorted(folder.glob("*.csv")):
        old = list(csv.reader(io.StringIO(pinned.read_text())))
        new = csv.reader(io.StringIO(export(build, folder / "whole.h5", pinned.stem)))
        if [row[:len(old[0])] for row in new] != old:
            yield f"the stored results export another {pinned.stem} table"


def remade_results(build, name, folder):
    """Each way from release 1's files to whole results, and the file that it made."""
    shards, options = [folder / "shard-1.h5", folder / "shard-2.h5"], STORED[name]
    command(build / "killtime", "merge", *shards, "-o", "merged.h5")
    yield "old shards merged", "merged.h5"
    run(build, scenario(name), *options, "--shard", "2/2", "-o", "shard-2.h5")
    command(build / "killtime", "merge", shards[0], "shard-2.h5", "-o", "mixed.h5")
    yield "an old shard merged with a new one", "mixed.h5"
    journal, = folder.glob("*.journal")
    ways = {"by its command": [scenario(name), *options, "-o", "stopped.h5"], "alone": [journal.name]}
    for way, words in ways.items():
        shutil.copyfile(journal, journal.name)
        if "Resuming, with" not in run(build, *words).stderr:
            raise Failed(f"the journal, {way}, was begun again and not resumed")
        yield f"the journal resumed {way}", "stopped.h5"
        os.remove("stopped.h5")
    run(build, folder / "whole.h5", "-o", "repeated.h5")
    yield "the results run again", "repeated.h5"


def check_stored(build, word):
    for name in (name for name in STORED if word in name):
        folder = PINNED / "stored" / name
        pinned = fingerprint(folder / "whole.h5")
        os.chdir(tempfile.mkdtemp(dir="."))
        try:
            yield from (f"stored/{name}: {difference}" for difference in exports_differ(build, folder))
            for way, path in remade_results(build, name, folder):
                yield from (f"stored/{name}, {way}: {difference}" for difference in differences(path, pinned))
        except Failed as failure:
            yield f"stored/{name}: {failure}"
        os.chdir("..")


def compile_and_run(*words):
    flags = shlex.split(os.environ.get("CFLAGS", ""))
    command(*shlex.split(os.environ.get("CC", "cc")), "-std=c11", *flags, *words, "-lm", "-o", "program")
    return command("./program").stdout


def layout_under(header_folder):
    """Sizes, offsets and values of all that release 1's header names. Its prototypes must still fit, too."""
    header = re.sub(r"/\*.*?\*/", "", (PINNED / "killtime.h").read_text(), flags=re.S)
    facts = ["KT_MAX_AMOUNT", "KT_VERSION_MAJOR", "sizeof(kt_amount)"]
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, flags=re.S):
        facts += [f"sizeof({name})", f"_Alignof({name})"]
        for field in re.findall(r"(\w+)(?:\[\w+\])?\s*[,;]", body):
            if field != "reserved":
                facts += [f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})"]
    for name, body in re.findall(r"enum (\w*) ?\{(.*?)\}", header, flags=re.S):
        facts += [item.split()[0] for item in body.split(",")] + ([f"sizeof({name})"] if name else [])
    prototypes = re.findall(r"^(?!typedef)\w[\w ]*[ *]kt_\w+\([^;]*\);", header, flags=re.M)
    prints = [f'printf("{fact} = %lld\\n", (long long){fact});' for fact in facts]
    lines = ["#include <killtime.h>", "#include <stdio.h>", *prototypes, "int main(void) {", *prints, "}", ""]
    Path("layout.c").write_text("\n".join(lines))
    return compile_and_run("-I", header_folder, "layout.c")


def play_game(build):
    return compile_and_run("-I", PINNED, HERE / "game.c", build / "libkilltime.a")


def changed_lines(pin, text):
    old, new = (PINNED / pin).read_text().splitlines(), text.splitlines()
    if len(old) != len(new):
        yield f"{pin}: {len(old)} lines became {len(new)}"
    yield from (f"{pin}: `{was}` became `{now}`" for was, now in zip(old, new) if was != now)


def check(build, group, word=""):
    if group == "layout":
        return changed_lines("layout.txt", layout_under(CORE))
    if group == "game":
        return changed_lines("game.txt", play_game(build))
    return check_stored(build, word) if group == "stored" else check_counts(build, group, word)


def stop_midway(build, name, output):
    for milliseconds in range(4, 2000, 4):
        ran = run(build, scenario(name), *STORED[name], "--max-time", f"{milliseconds / 1000}s", "-o", output,
                  allowed=(4,))
        share = re.search(r"Out of time, with ([\d.]+)%", ran.stderr)
        if share and float(share[1]) >= 10:
            return


def make_stored(build, name):
    folder = PINNED / "stored" / name
    folder.mkdir(parents=True)
    run(build, scenario(name), *STORED[name], "-o", folder / "whole.h5")
    for shard in 1, 2:
        run(build, scenario(name), *STORED[name], "--shard", f"{shard}/2", "-o", folder / f"shard-{shard}.h5")
    stop_midway(build, name, folder / "stopped.h5")
    for table in TABLES if name in ("fight-initiative", "own-names-over-built-in") else ["summary"]:
        if text := export(build, folder / "whole.h5", table):
            (folder / f"{table}.csv").write_text(text)


def make(build):
    if command(build / "killtime", "--version").stdout.split()[1] != "1.0.0":
        raise Failed("pins are made from release 1 alone")
    shutil.rmtree(PINNED, ignore_errors=True)
    for group in "sampled", "exact":
        (PINNED / group).mkdir(parents=True)
        for path in sorted(SCENARIOS.glob("*.yaml")):
            is_solvable = "mode: duel" not in path.read_text() and EXACT_PARTS.get(path.stem, True)
            if group == "sampled" or is_solvable:
                results = run_group(build, group, path.stem)
                (PINNED / group / f"{path.stem}.txt").write_text(fingerprint(results))
    for name in STORED:
        make_stored(build, name)
    shutil.copyfile(build.parent / "core" / "killtime.h", PINNED / "killtime.h")
    (PINNED / "layout.txt").write_text(layout_under(PINNED))
    (PINNED / "fights.inc").write_text("".join(
        command(build / "killtime", "emit", scenario(source), *settings(changes), "--name", name).stdout
        for name, (source, *changes) in GAME_FIGHTS.items()))
    (PINNED / "game.txt").write_text(play_game(build))


def main(action, build, *more):
    build = Path(build).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            found = make(build) if action == "make" else list(check(build, *more))
        except Failed as failure:
            found = [str(failure)]
    return "\n".join(found) if found else None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
