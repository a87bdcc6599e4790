"""No edit is lost: not to a reload, another scenario, a second tab, or a Save that passes over it."""
import pathlib

from selenium.webdriver.common.keys import Keys

from workbench_page import PLAIN, killtime, run_checks

RULES = "stats: {health: 8}\nattack: {dice: 2}\nlayers: {body: {pool: health}}\n"


def type_at_end(page, text):
    page.find(".cm-content").send_keys(Keys.CONTROL, Keys.END)
    page.press(text)
    page.settle()


def kept(page):
    return [words.split(",")[0] for words in page.texts("#kept span")]


def resume(page):
    if not page.find("#kept-part").get_attribute("open"):
        page.find("#kept-part summary").send_keys(Keys.ENTER)
    page.find("#kept .resume").send_keys(Keys.ENTER)
    page.settle()


def keeps_edits_when_another_scenario_is_opened(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    type_at_end(page, "# mine")
    pathlib.Path("other.yaml").write_text("ruleset: sox\ntrials: 10\n")
    page.drop("other.yaml")
    page.wait_for(lambda: page.text("#title") == "other.yaml")
    assert page.scenario() == "ruleset: sox\ntrials: 10\n"
    assert page.text("#notice") == "Your unsaved edits to plain.yaml are under “Kept edits”."
    page.find("#undo").send_keys(Keys.ENTER)
    assert page.scenario() == PLAIN + "# mine" and kept(page) == []
    page.find("#redo").send_keys(Keys.ENTER)
    page.reload()
    assert page.text("#title") == "other.yaml" and kept(page) == ["plain.yaml"]
    type_at_end(page, "# too")
    resume(page)
    assert page.scenario() == PLAIN + "# mine" and kept(page) == ["other.yaml"]
    page.photograph("kept")
    page.find("#kept .forget").send_keys(Keys.ENTER)
    page.driver.switch_to.alert.accept()
    page.download("#save")
    page.give("other.yaml")
    assert kept(page) == [] and page.text("#notice") == ""


def keeps_two_tabs_apart(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    type_at_end(page, "# one")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.driver.get(page.url)
    page.settle()
    type_at_end(page, " and two")
    page.wait_for(lambda: kept(page) == ["plain.yaml"])
    second = page.driver.current_window_handle
    page.driver.switch_to.window(first)
    page.reload()
    assert page.scenario() == PLAIN + "# one"
    type_at_end(page, " only")
    page.driver.switch_to.window(second)
    page.reload()
    assert page.scenario() == PLAIN + "# one and two"
    page.driver.close()
    page.driver.switch_to.window(first)
    resume(page)
    assert page.scenario() == PLAIN + "# one and two" and kept(page) == ["plain.yaml"]


def keeps_and_saves_an_edited_ruleset(page):
    pathlib.Path("base.yaml").write_text(RULES)
    pathlib.Path("hard.yaml").write_text("extends: base.yaml\n")
    page.start("fight.yaml", "ruleset: hard.yaml\ntrials: 10\n")
    page.settle()
    page.choose("#file", "hard.yaml")
    type_at_end(page, "stats: {health: 14}")
    page.give("hard.yaml")
    page.reload()
    assert page.tile("Mean rounds") == "4.00" and kept(page) == ["hard.yaml"]
    resume(page)
    assert page.tile("Mean rounds") == "7.00"
    saved = pathlib.Path("saved")
    saved.mkdir()
    for file in page.downloads("#save", 2):
        file.replace(saved / file.name)
    assert page.text("#notice").startswith("Saved fight.yaml, hard.yaml. It also reads base.yaml, which")
    page.photograph("saved")
    page.download("#notice button:last-of-type").replace(saved / "base.yaml")
    killtime("run", saved / "fight.yaml", "-o", "saved.h5", "--no-charts", "--quiet")
    assert page.table("summary") == killtime("export", "saved.h5")


def keeps_edits_made_in_a_report(page):
    pathlib.Path("plain.yaml").write_text(PLAIN)
    killtime("run", "plain.yaml", "--quiet")
    for rounds in ["5.00", "10.00"]:
        page.open("plots/plain/report.html")
        page.find("#try").send_keys(Keys.ENTER)
        page.driver.switch_to.frame(page.find("dialog iframe"))
        page.wait_for(lambda: page.texts("#status"))
        page.settle()
        assert page.tile("Mean rounds") == rounds
        page.find("[id='slider-defender.armor']").send_keys(Keys.RIGHT)


def keeps_its_word_when_the_storage_is_full(page):
    page.start("plain.yaml", PLAIN)
    page.settle()
    page.driver.execute_script("for (let size = 1 << 23; size; size >>= 1) "
                               "try { localStorage.setItem(size, 'x'.repeat(size)); } catch {}")
    type_at_end(page, "# mine")
    assert "will not keep your edits" in page.text("#notice")
    page.reload()
    assert page.scenario() == PLAIN + "# mine"
    page.choose("#examples", "plain.yaml, as sent")
    assert "will not keep your unsaved edits to plain.yaml" in page.text("#notice")
    page.driver.execute_script("localStorage.clear()")


run_checks(globals())
