"""What must hold of the workbench in a browser. test_workbench.c runs these by their names' first word."""
import csv
import pathlib
import re
import shutil
import xml.etree.ElementTree

from selenium.webdriver.common.keys import Keys

from workbench_page import PLAIN, REPOSITORY, assert_counts_agree, field, killtime, run_checks


def with_fewer_trials(path, trials):
    text = re.sub(r"(?m)^trials:.*\n", "", path.read_text())
    pathlib.Path(path.name).write_text(f"{text}trials: {trials}\n")
    return path.name


def counts_of_the_examples(page):
    for table in (REPOSITORY / "configs").glob("*.csv"):
        shutil.copy(table, ".")
    page.start()
    for example in sorted((REPOSITORY / "configs").glob("*.yaml")):
        assert example.name in page.texts("#examples option")
        scenario = with_fewer_trials(example, 3000)
        tables = [table for table in pathlib.Path().glob("*.csv") if table.name in example.read_text()]
        page.give(scenario, *tables)
        assert_counts_agree(page, scenario)


def counts_of_a_party(page):
    scenario = with_fewer_trials(REPOSITORY / "bench/cases/bench-party.yaml", 3000)
    page.start(scenario)
    assert_counts_agree(page, scenario)
    assert {"Harm and healing, by ability", "Statuses", "Mana"} <= set(page.texts("#cards h4"))
    page.find("#watch summary").send_keys(Keys.ENTER)
    page.wait_for(lambda: page.text("#watch h3") == "At the start")
    assert len(page.texts("#watch .card")) == 5 and page.texts("#watch .badge") == []
    page.find("#next-round").send_keys(Keys.ENTER)
    assert "taunting" in page.texts("#watch .badge")
    page.photograph("party")


def counts_with_precision_and_with_either_engine(page):
    page.start("mixed.yaml",
               "ruleset: sox\nengine: auto\nprecision: 0.5%\ntrials: 100000\nmode: duel\nseed: 7\n"
               "attacker: {weapon: rifle, hit_chance: 60%}\nsweep: {defender.con: [1, 12, 60]}\n")
    assert_counts_agree(page, "mixed.yaml")


def counts_of_the_exact_engine(page):
    sniper = (REPOSITORY / "configs/sniper.yaml").read_text()
    duel = ("ruleset: sox\nmode: duel\nattacker: {weapon: rifle, hit_chance: 60%}\n"
            "defender: {con: 12, hit_chance: 45%}\n")
    for text in [sniper, duel]:
        page.start("exact.yaml", f"{text}engine: exact\n")
        assert_counts_agree(page, "exact.yaml")
        assert page.text("#status") == "Done: solved exactly."


def designer_builds_a_fight_by_the_form_and_saves_it(page):
    page.start()
    page.settle()
    page.photograph("opening")
    page.choose("#basic-game", "shooter")
    page.settle()
    page.enter("#basic-trials", "2000")
    page.find("[data-group=defender] summary").send_keys(Keys.ENTER)
    page.wait_for(lambda: page.texts(field("defender.health")))
    page.enter(field("defender.health"), "160")
    page.settle()
    page.photograph("form")
    page.find("[data-path='defender.health'] .sweep").send_keys(Keys.ENTER)
    page.settle()
    assert page.scenario().strip() == ("ruleset: shooter\ntrials: 2000\ndefender:\n  health: 160\n"
                                       "sweep:\n  defender.health: 80..240 step 20")
    assert len(page.texts("#sweep circle")) == 9
    page.photograph("sweep")
    chart = xml.etree.ElementTree.parse(page.download("#sweep .save-chart"))
    assert len(chart.findall(".//{http://www.w3.org/2000/svg}circle")) == 9
    assert_counts_agree(page, page.download("#save"))
    page.find("[data-path='defender.health'] .sweep").send_keys(Keys.ENTER)
    page.settle()
    assert "step" not in page.scenario()


def designer_slides_compares_undoes_and_reloads(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    assert page.tile("Mean rounds") == "5.00"
    page.find("#pin").send_keys(Keys.ENTER)
    page.find("[id='slider-defender.armor']").send_keys(Keys.RIGHT)
    page.settle()
    assert page.scenario() == PLAIN.replace("armor: 0   #", "armor: 1   #")
    assert page.texts("#comparison tbody tr:first-child td") == ["5.00", "10.00", "+5"]
    page.search("defender armor")
    assert page.find(field("defender.armor")).get_attribute("value") == "1"
    assert "Off each hit" in page.text(".row small") and "0 or more" in page.text(".row small")
    page.photograph("pinned")
    page.find("#undo").send_keys(Keys.ENTER)
    page.settle()
    assert page.scenario() == PLAIN
    assert page.find("[id='slider-defender.armor']").get_attribute("value") == "0"
    page.find("#undo").send_keys(Keys.CONTROL, "y")
    page.driver.refresh()
    page.settle()
    assert page.tile("Mean rounds") == "10.00"


def designer_reads_a_small_change_and_every_row_of_a_map(page):
    """At 1 ms a round, one more round is 0.001 s. With n health and p power, a kill takes ceil(n / p)."""
    page.start("fine.yaml", PLAIN + "time_unit: seconds\nrules: {round_seconds: 0.001}\n")
    page.settle()
    page.find("#pin").send_keys(Keys.ENTER)
    page.search("defender health")
    page.enter(field("defender.health"), "8")
    page.settle()
    assert page.texts("#comparison tbody tr:first-child td") == ["0.004", "0.003", "-0.001"]
    page.start("map.yaml", PLAIN + "sweep: {defender.health: 1..24, attacker.power: 1..12}\n")
    page.settle()
    page.choose("#cell-choice label:last-child select", "12")
    page.find("#sweep .graph").send_keys(Keys.END)
    assert "11: 3.00; 12: 2.00." in page.text("#sweep figcaption")


ONE_IN_A_HUNDRED = "ruleset: {attack: {dice: 1, chance: 1%}, layers: {body: {pool: 1}}}\n"


def designer_reads_a_coarser_pinned_curve_at_its_own_round(page):
    """1 - 0.99^n is 4.9% by round 5, 6.8% by 7 and 9.6% by 10. A thousand rounds are drawn in fives."""
    page.start("long.yaml", ONE_IN_A_HUNDRED + "engine: exact\nmax_rounds: 1000\n")
    page.settle()
    page.find("#pin").send_keys(Keys.ENTER)
    page.search("max_rounds")
    page.enter(field("max_rounds"), "20")
    page.settle()
    caption = "#comparison .graph + figcaption"
    page.find("#comparison .graph").send_keys(Keys.HOME, *[Keys.RIGHT] * 6)
    assert page.text(caption) == "By round 7: 6.8%, and 4.9% by 5 as pinned.", page.text(caption)
    page.press(*[Keys.RIGHT] * 3)
    assert page.text(caption) == "By round 10: 9.6%, and 9.6% as pinned.", page.text(caption)


def designer_reads_no_interval_below_zero(page):
    page.start("few.yaml", ONE_IN_A_HUNDRED + "trials: 2\nmax_rounds: 1000\n")
    page.settle()
    [row] = csv.DictReader(page.table("summary").splitlines())
    assert float(row["mean_rounds_ci95"]) > float(row["mean_rounds"]), row
    page.find("#pin").send_keys(Keys.ENTER)
    page.wait_for(lambda: page.texts("#comparison td"))
    assert re.search(r"\(0(\.0+)? to ", page.texts("#comparison td")[0]), page.texts("#comparison td")


def designer_is_offered_only_what_can_be_swept(page):
    page.start("timed.yaml", "ruleset: shooter\ntrials: 10\nmax_seconds: 8\n")
    page.settle()
    page.search("damage_step")
    assert page.texts(field("rules.damage_step")) and page.texts(".row .sweep") == []
    page.search("max_")
    assert page.texts(".row label") == ["max_seconds"], page.texts(".row label")
    page.find(".row .sweep").send_keys(Keys.ENTER)
    page.settle()
    assert page.scenario().strip().endswith("sweep:\n  max_seconds: 4..12")


def designer_keeps_the_text_as_it_was_typed(page):
    """Each case is a text, a value that the form sets, and what the text must become."""
    head = "ruleset: sox\ntrials: 10\n"
    cases = [("attacker: {}\n", "attacker.rank", "2", "attacker: {rank: 2}\n"),
             ("attacker:   # him\n", "attacker.rank", "2", "attacker: {rank: 2}   # him\n"),
             ("Attacker: {Rank: 1, level: 3}", "attacker.rank", "", "Attacker: {level: 3}"),
             ("attacker:\n  rank: 1 # old\n  level: 3\n", "attacker.rank", "", "attacker:\n  level: 3\n"),
             ("attacker: {rank: 1}", "attacker.rank", "max(1, 2)", 'attacker: {rank: "max(1, 2)"}'),
             ("attacker: [{}, {}]\n", "attacker.rank", "2", "attacker: [{}, {}]\nattacker.rank: 2\n"),
             ("rules:\n    armor: {heavy: {dr: 4}} # low\n", "rules.armor.heavy.dr", "5",
              "rules:\n    armor: {heavy: {dr: 5}} # low\n"),
             ("rules:\n    armor: {light: {dr: 1}}\nseed: 3", "rules.armor.heavy.dr", "5",
              "rules:\n    armor: {light: {dr: 1}}\n    armor.heavy.dr: 5\nseed: 3")]
    page.start()
    for before, path, value, after in cases:
        pathlib.Path("typed.yaml").write_text(head + before)
        page.give("typed.yaml")
        page.settle()
        page.search(path)
        page.enter(field(path), value or Keys.DELETE)
        page.settle()
        assert page.scenario() == head + after, page.scenario()


def designer_mends_a_typo_from_its_message(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    page.find(".cm-content").send_keys(Keys.CONTROL, Keys.END)
    page.press("  helth: 4")
    page.settle("failed")
    assert page.text("#problems") == "plain.yaml, line 12unknown stat 'helth'; did you mean 'health'?"
    assert page.text(".cm-lintRange-error") == "helth"
    page.photograph("typo")
    page.find("#problems button").send_keys(Keys.ENTER)
    page.press("hea")
    page.wait_for(lambda: page.texts(".cm-completionLabel") == ["health"])
    page.driver.execute_async_script("setTimeout(arguments[0], 200)")  # it ignores a key that comes at once
    page.press(Keys.ENTER)
    page.settle()
    assert page.scenario() == PLAIN + "  health: 4"
    assert page.text("#problems") == "" and page.tile("Mean rounds") == "2.00"


def designer_loads_a_table_and_a_ruleset(page):
    page.start()
    table = pathlib.Path("my guns.csv")
    table.write_bytes("Name,Damage,RPM\nÉpée,50,60\nPea,10,60\n".encode("utf-16"))
    page.give(table)
    page.settle()
    assert "my guns.csv" in page.scenario()
    assert {"Épée", "Pea"} <= set(page.texts("#cell-choice option"))
    page.photograph("table")
    pathlib.Path("mine.yaml").write_text(
        "stats: {health: 9}\nattack: {dice: 3}\nlayers: {body: {pool: health}}\n")
    page.give("mine.yaml")
    page.settle()
    assert page.tile("Mean rounds") == "3.00"
    pathlib.Path("book.xlsx").write_text("PK")
    page.give("book.xlsx")
    assert "Save the sheet as CSV" in page.text("#notice")


def designer_opens_a_scenario_whose_name_ends_another(page):
    rules = "stats: {health: 9}\nattack: {dice: 3}\nlayers: {body: {pool: health}}\n"
    pathlib.Path("boss fight (2).yaml").write_text(rules)
    page.start("first.yaml", "ruleset: boss fight (2).yaml\n")
    pathlib.Path("fight (2).yaml").write_text(PLAIN)
    pathlib.Path("boss fight (2).yaml").write_text(rules.replace("9", "12"))
    for name, rounds in [("boss fight (2).yaml", "4.00"), ("fight (2).yaml", "5.00")]:
        page.give(name)
        page.settle()
        assert page.tile("Mean rounds") == rounds
    assert page.texts("#file option") == ["fight (2).yaml", "boss fight (2).yaml"]


def designer_keeps_a_table_that_an_example_names_too(page):
    pathlib.Path("guns.csv").write_text("name,health\nrat,6\n")
    page.start("rats.yaml", PLAIN.split("defender:")[0] + "roster: guns.csv\ndefender: rat\n")
    page.settle()
    page.choose("#examples", "guns.yaml")
    page.settle()
    assert page.texts("#file option") == ["guns.yaml", "guns.csv", "example-guns.csv"]
    page.find("#undo").send_keys(Keys.ENTER)
    page.settle()
    assert page.tile("Mean rounds") == "3.00"


def designer_gets_the_files_that_the_scenario_names(page):
    pathlib.Path("game/rules").mkdir(parents=True)
    pathlib.Path("game/rules/base.yaml").write_text(
        "stats: {health: 8}\nattack: {dice: 2}\nlayers: {body: {pool: health}}\n")
    pathlib.Path("game/rules/hard.yaml").write_text("extends: base.yaml\nstats: {health: 14}\n")
    page.start("game/fight.yaml", "ruleset: rules/hard.yaml # mine\ntrials: 10\n")
    page.settle()
    assert page.texts("#file option") == ["fight.yaml", "rules/hard.yaml", "rules/base.yaml"]
    assert page.tile("Mean rounds") == "7.00"


def designer_watches_a_fight(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    page.find("#watch summary").send_keys(Keys.ENTER)
    page.wait_for(lambda: page.text("#watch h3") == "At the start")
    page.find("#next-round").send_keys(Keys.ENTER, Keys.ENTER)
    assert page.text("#watch h3") == "After round 2 of 5" and page.texts(".pool")[-1] == "body6 / 10"
    assert page.text("#watch pre").strip() in killtime("replay", "plain.yaml", "--trial", "0")
    page.photograph("watch")


def designer_tries_a_change_from_a_report(page):
    pathlib.Path("plain.yaml").write_text(PLAIN)
    killtime("run", "plain.yaml", "--quiet")
    page.open("plots/plain/report.html")
    page.find("#try").send_keys(Keys.ENTER)
    page.driver.switch_to.frame(page.find("dialog iframe"))
    page.wait_for(lambda: page.texts("#status"))
    page.settle()
    page.find("[id='slider-defender.armor']").send_keys(Keys.RIGHT)
    page.settle()
    assert page.tile("Mean rounds") == "10.00"
    assert "armor: 1" in page.download("#save").read_text()
    page.driver.switch_to.default_content()
    page.photograph("report")
    page.find("dialog button").send_keys(Keys.ENTER)
    assert page.tile("Mean rounds") == "5.00" and not page.find("dialog").is_displayed()


def limits_an_endless_run_can_be_stopped_or_changed(page):
    page.start("endless.yaml", "ruleset: sox\ntrials: 1000000000\nmax_rounds: 1000000\n"
                               "attacker: {hit_chance: 0.0001%}\ndefender: {con: 500}\n")
    page.wait_for(lambda: page.text("#title") == "endless.yaml")
    page.find("#stop").send_keys(Keys.ENTER)
    page.settle("stopped")
    page.find("#stop").send_keys(Keys.ENTER)
    assert page.state() == "running"
    page.choose("#examples", "sniper.yaml")
    page.settle()
    assert page.text("#status") == "Done: 1,000,000 trials a cell."


def limits_a_table_of_an_unfinished_run_is_pending(page):
    page.start("long.yaml", "ruleset: sox\ntrials: 1000000000000\nsweep: {defender.con: [10, 11]}\n")
    page.wait_for(lambda: re.match(r"Rough so far: [1-9]", page.text("#status")))
    for is_stopped in [False, True]:
        if is_stopped:
            page.find("#stop").send_keys(Keys.ENTER)
            page.settle("stopped")
        rows = list(csv.DictReader(page.table("summary").splitlines()))
        assert [(row["status"], row["mean_rounds"]) for row in rows] == [("pending", "")] * 2
        assert "no figures for 2 pending cells" in page.text("#notice")


def limits_a_huge_sweep_shows_its_cost(page):
    page.start("huge one.yaml", "ruleset: sox\nsweep: {defender.con: 1..1000, defender.level: 1..1000}\n")
    page.settle("too large")
    assert re.search(r"1,000,000 cells .* would take about \d", page.text("#overnight"))
    assert page.text("#overnight pre") == "killtime run './huge one.yaml'"


def limits_markup_stays_text(page):
    markup = "</script><img src=x onerror=alert(1)>"
    page.start("markup.yaml", f"title: '{markup}'\nruleset: sox\ntrials: 500\nsweep:\n  '<u>foe':\n"
                              f"    '<b>frail': {{defender.con: 5}}\n    '{markup}': {{defender.con: 30}}\n"
                              "targets: [{metric: mean_rounds, max: 1}]\n")
    page.settle()
    assert page.text("#title") == markup
    assert markup in page.text("#verdict") and markup in page.text("#cell-choice")
    assert page.texts("img, u, #verdict b b") == []


def memory_running_out_gives_a_message_and_keeps_the_text(page):
    text = "ruleset: sox\ntrials: 10\nmax_rounds: 9000\nsweep: {defender.con: 1..50, defender.level: 1..50}"
    page.start("large.yaml", text)
    page.settle("failed")
    assert "ran out of memory" in page.text("#problems") and page.scenario() == text
    page.enter("#basic-title", "Still here")
    page.settle("failed")
    page.choose("#examples", "sniper.yaml")
    page.settle()


run_checks(globals())
