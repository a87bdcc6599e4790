"""The form on squads, waves and rotations."""
import pathlib

from selenium.webdriver.common.keys import Keys

from workbench_page import field, run_checks

HEAD = """\
ruleset:
  stats: {health: 12, power: 1}
  attack: {dice: power}
  layers: {body: {pool: health}}
trials: 10
roster:
  page: {power: 2}
  ogre: {health: 24}
"""


def value(page, path):
    return page.find(field(path)).get_attribute("value")


def unfold(page, group):
    page.find(f"[data-group='{group}'] > summary").send_keys(Keys.ENTER)
    page.wait_for(lambda: page.texts(f"[data-group='{group}'] > :nth-child(2)"))


def squad_members_show_what_they_have_and_change_alone(page):
    """24 health at 2 + 2 + 1 a round takes 5 rounds; at 2 + 5 + 1, 3; and at 4 + 4 + 4, 2."""
    page.start("squad.yaml", HEAD + "attacker: [page, page, {}]\ndefender: ogre\n")
    page.settle()
    assert page.tile("Mean rounds") == "5.00"
    for group in ["attacker", "attacker.#2", "all attackers", "defender"]:
        unfold(page, group)
    assert page.texts("[data-group=attacker] .group > summary") == [
        "1. page", "2. page", "3. unnamed", "All of them at once"]
    assert [value(page, path) for path in ["attacker.#2.power", "attacker.power", "attacker.health",
                                           "defender.health"]] == ["2", "", "12", "24"]
    page.enter(field("attacker.#2.power"), "4")
    page.settle()
    page.find("[data-path='attacker.#2.power'] .slide").send_keys(Keys.ENTER)
    page.find("[id='slider-attacker.#2.power']").send_keys(Keys.RIGHT)
    page.settle()
    assert "attacker: [page, {build: page, power: 5}, {}]" in page.scenario()
    assert page.tile("Mean rounds") == "3.00"
    page.photograph("squad")
    page.enter(field("attacker.power"), "4")
    page.settle()
    assert page.tile("Mean rounds") == "2.00"
    assert not page.find(field("attacker.#2.power")).is_enabled()
    assert page.text("[data-path='attacker.#2.power'] small") == "set by attacker.power"


def squad_text_keeps_its_shape(page):
    """Each case is a text, a value that the form sets, and what the text must become."""
    cases = [("attacker:\n  - page # first\n  - power: 3\n", "attacker.#1.health", "5",
              "attacker:\n  - {build: page, health: 5} # first\n  - power: 3\n"),
             ("attacker:\n  - page\n  - power: 3\n", "attacker.#2.health", "5",
              "attacker:\n  - page\n  - power: 3\n    health: 5\n"),
             ("attacker:\n  - power: 3\n    health: 5\n  - page\n", "attacker.#1.power", "",
              "attacker:\n  - health: 5\n  - page\n"),
             ("attacker:\n  - power: 3\n  - page\n", "attacker.#1.power", "",
              "attacker:\n  - {}\n  - page\n"),
             ("attacker: [power: 3, page]", "attacker.#1.health", "5",
              "attacker: [{power: 3, health: 5}, page]"),
             ("waves: [page, [page, ogre]]", "waves.#2.#2.power", "5",
              "waves: [page, [page, {build: ogre, power: 5}]]"),
             ("waves: [page, [page, ogre]]", "waves.#1.#1.health", "5",
              "waves: [{build: page, health: 5}, [page, ogre]]"),
             ("attacker: {power: 3}", "attacker.rotation", "attack, hold",
              "attacker: {power: 3, rotation: [attack, hold]}"),
             ("attacker:\n  power: 3", "attacker.rotation", "{power: 1, repeat: 2}, hold",
              "attacker:\n  power: 3\n  rotation: [{power: 1, repeat: 2}, hold]"),
             ("attacker: {}", "attacker.rotation", "[{power: 1, repeat: 2}, hold]",
              "attacker: {rotation: [{power: 1, repeat: 2}, hold]}"),
             ("attacker: [&a {power: 3}, *a]", "attacker.#2.health", "5", "attacker: [&a {power: 3}, *a]")]
    page.start("squad.yaml", HEAD)
    for before, path, typed, after in cases:
        pathlib.Path("typed.yaml").write_text(HEAD + before)
        page.give("typed.yaml")
        page.settle()
        page.search(path)
        page.enter(field(path), typed or Keys.DELETE)
        page.settle()
        assert page.scenario() == HEAD + after, page.scenario()
    assert "change it in the text" in page.text("#notice")


def squad_feats_are_swept_over_their_ranks(page):
    page.start("feats.yaml", HEAD + "feats: {keen: {ranks: 2, changes: {power: power + feats.keen}}}\n")
    page.settle()
    page.search("attacker keen")
    page.find(".row .sweep").send_keys(Keys.ENTER)
    page.settle()
    assert page.scenario().strip().endswith("attacker.feats.keen: 0..2")


run_checks(globals())
