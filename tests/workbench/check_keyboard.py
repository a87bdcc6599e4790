"""A designer's tasks by keyboard alone. Every control is reached by Tab, and the focus must be in sight."""
import pathlib

from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from workbench_page import PLAIN, assert_counts_agree, field, run_checks

# Gives whether the focus is at the selector, whether that comes before it, and what is wrong with it.
LOOK = """
const focused = document.activeElement, wanted = document.querySelector(arguments[0]);
const ringed = focused.closest('.cm-editor') ?? focused, style = getComputedStyle(ringed);
const box = ringed.getBoundingClientRect();
const isInSight = [0.1, 0.5, 0.9].some(share =>
  ringed.contains(document.elementFromPoint(box.x + box.width / 2, box.y + share * box.height)));
const fault = style.outlineStyle === 'none' || style.opacity === '0' ? 'no ring' : isInSight ? '' : 'covered';
return [focused === wanted, Boolean(focused.compareDocumentPosition(wanted) & 2),
        fault && focused !== document.body ? `${fault}: ${focused.outerHTML.slice(0, 200)}` : ''];
"""


def hold(page, modifier, key):
    webdriver.ActionChains(page.driver, 0).key_down(modifier).send_keys(key).key_up(modifier).perform()


def tab_to(page, selector, *keys):
    """The order of the stops is the page's own, or this would never arrive."""
    page.wait_for(lambda: page.texts(selector))
    for step in range(200):
        is_there, is_behind, fault = page.driver.execute_script(LOOK, selector)
        assert not (step and fault), fault
        if is_there:
            page.press(*keys)
            return
        if is_behind:
            hold(page, Keys.SHIFT, Keys.TAB)
        else:
            page.press(Keys.TAB)
    assert False, f"Tab does not reach {selector}"


def keys_do_every_task(page):
    """10 health at 2 a hit is 5 rounds, and 12 is 6. Against 1 armor, 12 is 12."""
    page.start("plain.yaml", PLAIN)
    page.settle()
    tab_to(page, "[data-group=defender] summary", Keys.ENTER)
    tab_to(page, field("defender.health"), "12", Keys.ENTER)
    page.settle()
    tab_to(page, "#pin", Keys.SPACE)  # through the editor, which must let go both ways
    tab_to(page, "[id='slider-defender.armor']", Keys.RIGHT)
    page.settle()
    assert page.texts("#comparison tbody tr:first-child td") == ["6.00", "12.00", "+6"]
    hold(page, Keys.CONTROL, "z")
    page.settle()
    tab_to(page, "[data-path='defender.health'] .sweep", Keys.ENTER)
    page.settle()
    tab_to(page, "[data-path='defender.health'] input[aria-label]", "4, 8", Keys.ENTER)
    page.settle()
    tab_to(page, ".cm-content")
    hold(page, Keys.CONTROL, Keys.END)
    page.press(Keys.ENTER)
    hold(page, Keys.SHIFT, Keys.HOME)
    page.press("sede: 4")
    page.settle("failed")
    tab_to(page, "#problems button", Keys.ENTER)
    page.press("seed")
    page.settle()
    tab_to(page, "#sweep .graph", Keys.END)
    assert page.text("#sweep figcaption") == "At 8: 4.00, pinned 6.00."
    tab_to(page, "#sweep .save-chart")
    assert "<svg" in page.download(None).read_text()
    tab_to(page, "#cell-choice select", Keys.END)
    tab_to(page, "#watch summary", Keys.ENTER)
    page.wait_for(lambda: page.text("#watch h3") == "At the start")
    tab_to(page, "#next-round", Keys.ENTER)
    assert page.text("#watch h3") == "After round 1 of 4"
    tab_to(page, "#save-table")
    assert "mean_rounds" in page.download(None).read_text()
    tab_to(page, "#save")
    assert_counts_agree(page, page.download(None))


def keys_open_a_table_and_a_game_on_a_phone(page):
    page.start("plain.yaml", PLAIN)
    page.resize(390)
    page.settle()
    # The system's own dialog cannot be driven, so it is enough that the button asks for it.
    page.driver.execute_script("document.getElementById('chosen-files').onclick = event => {"
                               "event.preventDefault(); window.wasAsked = true; }")
    tab_to(page, "#open", Keys.ENTER)
    assert page.driver.execute_script("return window.wasAsked")
    tab_to(page, "#basic-game", "sox")
    page.wait_for(lambda: page.scenario() == "ruleset: sox\n")
    pathlib.Path("arms.csv").write_text("Name,Damage,RPM\nClub,50,60\nPea,10,60\n")
    page.drop("arms.csv")
    page.wait_for(lambda: "arms.csv" in page.scenario())
    page.settle()
    page.choose("#examples", "plain.yaml, as sent")
    page.settle()
    tab_to(page, "#save-table")
    scrolled = page.driver.execute_script("return scrollY")
    webdriver.ActionChains(page.driver, 0).move_to_element(page.find("#sliders input")).click().perform()
    page.press(Keys.RIGHT)
    page.settle()
    assert "power: 2}   #" not in page.scenario()
    assert page.driver.execute_script("return scrollY") > scrolled - 100 > 500  # the sliders came along
    tab_to(page, "#examples")


run_checks(globals())
