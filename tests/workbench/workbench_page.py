"""The workbench in a headless browser, with the network off, used as a designer would use it.

The browser is Chromium, or Firefox if GECKODRIVER gives the path of its driver."""
import contextlib
import csv
import io
import os
import pathlib
import subprocess
import sys
import time

from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service
from selenium.webdriver.support.ui import WebDriverWait

REPOSITORY = pathlib.Path(__file__).resolve().parents[2]
sys.path.append(str(REPOSITORY / "tests/report"))
from browser import FLAGS, Page, browser, installed  # noqa: E402

DOWNLOADS = pathlib.Path("downloads").resolve()
KINDS_SAVED = (".csv", ".yaml", ".svg")

# 10 health at 2 a hit is 5 rounds, and at 1 a hit 10.
PLAIN = """\
# Who falls when?
ruleset:
  stats: {health: 10, power: 2, armor: {default: 0, kind: whole, min: 0, about: Off each hit}}
  attack: {dice: power}
  layers:
    plate: {reduce: armor}
    body: {pool: health}
trials: 1000
attacker: {power: 2}   # a dagger
defender:
  armor: 0   # none yet
"""


def killtime(*words):
    ran = subprocess.run([os.environ["KILLTIME"], *map(str, words)], capture_output=True, text=True)
    assert ran.returncode in (0, 1), ran.stderr  # 1 is a missed target
    return ran.stdout


def run_natively(scenario):
    pathlib.Path("native.h5").unlink(missing_ok=True)
    killtime("run", scenario, "-o", "native.h5", "--no-charts", "--quiet")


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def assert_same_table(ours, native, what):
    """Whole numbers, and so all counts, must be equal. The rest may differ by 1e-12."""
    ours, native = rows_of(ours), rows_of(native)
    assert len(ours) == len(native), what
    for our_row, native_row in zip(ours, native):
        assert len(our_row) == len(native_row), what
        for got, expected in zip(our_row, native_row):
            if got != expected:
                assert not (got.isdigit() and expected.isdigit()), (what, our_row, native_row)
                error = abs(float(got) - float(expected)) / max(1, abs(float(expected)))
                assert error <= 1e-12, (what, our_row, native_row)


def field(path):
    return f"[id='field-{path}']"


def assert_counts_agree(page, scenario):
    page.settle()
    run_natively(scenario)
    for table in page.texts("#table option"):
        native = killtime("export", "native.h5", "--table", table)
        assert_same_table(page.table(table), native, (scenario, table))


class Workbench(Page):
    def start(self, scenario=None, text=None):
        """A page of its own, so that no earlier check's work is recalled."""
        if text:
            pathlib.Path(scenario).write_text(text)
        page = f"page-{time.monotonic_ns()}.html"
        killtime("workbench", *([scenario] if scenario else []), "-o", page)
        self.open(page)
        self.wait_for(lambda: self.texts("#examples option"))

    def state(self):
        return self.find("#status").get_attribute("data-state")

    def settle(self, state="done"):
        WebDriverWait(self.driver, 200, 0.05).until(lambda _: self.state() != "running")
        assert self.state() == state, (self.state(), self.text("#status, #problems, #notice"))
        self.driver.execute_async_script("setTimeout(arguments[0], 60)")  # the cards follow the chart

    def scenario(self):
        return "\n".join(self.texts(".cm-line"))

    def enter(self, selector, text):
        self.find(selector).send_keys(Keys.CONTROL, "a")
        self.press(text, Keys.ENTER)

    def search(self, words):
        self.find("#find").send_keys(Keys.CONTROL, "a")
        self.press(words)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def give(self, *paths):
        self.find("#chosen-files").send_keys("\n".join(str(pathlib.Path(path).resolve()) for path in paths))
        self.wait_for(lambda: self.find("#chosen-files").get_attribute("value") == "")

    def drop(self, *paths):
        """As the system would, on the middle of the text."""
        x, y = self.driver.execute_script(
            "const box = document.getElementById('editor'); box.scrollIntoView({block: 'center'});"
            "const {x, y, width, height} = box.getBoundingClientRect();"
            "return [x + width / 2, y + height / 2]")
        files = [str(pathlib.Path(path).resolve()) for path in paths]
        for kind in ["dragEnter", "dragOver", "drop"]:
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", {
                "type": kind, "x": x, "y": y, "data": {"items": [], "files": files, "dragOperationsMask": 1}})

    def reload(self):
        self.driver.refresh()
        self.settle()

    def downloads(self, selector, count):
        """Presses the button, or with None whatever has the focus."""
        for file in DOWNLOADS.iterdir():
            file.unlink()

        def have_come():
            files = list(DOWNLOADS.iterdir())
            return len(files) == count and all(
                file.suffix in KINDS_SAVED and file.stat().st_size for file in files)

        (self.find(selector) if selector else self.driver.switch_to.active_element).send_keys(Keys.ENTER)
        self.wait_for(have_come)
        return sorted(DOWNLOADS.iterdir())

    def download(self, selector):
        [file] = self.downloads(selector, 1)
        return file.replace(f"saved{file.suffix}")

    def table(self, name):
        self.choose("#table", name)
        return self.download("#save-table").read_text()

    def photograph(self, name):
        """It must fit a phone. SCREENSHOTS names a folder for the pictures."""
        folder = os.environ.get("SCREENSHOTS")
        for width in (390, 1280):
            self.resize(width)
            self.driver.execute_async_script("setTimeout(arguments[0], 150)")
            assert not self.overflows(), (name, width)
            if folder and width == 390:
                self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                    "width": width, "height": 2600, "deviceScaleFactor": 1, "mobile": False})
            if folder:
                self.driver.save_screenshot(f"{folder}/{name}-{width}.png")

    def console(self):
        return self.driver.get_log("browser")


class FirefoxWorkbench(Workbench):
    """Its driver cannot read the console, or make a window as narrow as a phone."""

    def open(self, path):
        self.url = pathlib.Path(path).resolve().as_uri()
        self.driver.get(self.url)

    def photograph(self, name):
        if "SCREENSHOTS" in os.environ:
            self.driver.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}-firefox.png")

    def console(self):
        return []


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    for argument in ["-headless", "-offline", "--width=1280", "--height=990"]:
        options.add_argument(argument)
    for name, value in {"folderList": 2, "dir": str(DOWNLOADS), "alwaysOpenPanel": False}.items():
        options.set_preference(f"browser.download.{name}", value)
    return webdriver.Firefox(service=Service(os.environ["GECKODRIVER"]), options=options)


@contextlib.contextmanager
def workbench():
    DOWNLOADS.mkdir(exist_ok=True)
    if "GECKODRIVER" in os.environ:
        with firefox() as driver:
            assert driver.execute_script("return navigator.onLine") is False
            yield FirefoxWorkbench(driver)
        return
    with browser(f"profile-{time.monotonic_ns()}") as page:
        page.driver.set_network_conditions(offline=True, latency=0, throughput=0)
        page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(DOWNLOADS)})
        yield Workbench(page.driver)


def run_checks(names):
    """Runs the functions whose names start with one of the program's arguments, in one browser."""
    checks = [check for name, check in names.items() if name.startswith(tuple(sys.argv[1:]))]
    assert checks
    if sys.argv[1].startswith("memory"):
        FLAGS.append("--js-flags=--wasm-max-mem-pages=1024")  # 64 MiB
    with workbench() as page:
        for check in checks:
            check(page)
            console = page.console()
            assert console == [], (check.__name__, console)
