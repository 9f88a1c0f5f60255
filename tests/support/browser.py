"""Opens a page in headless Chromium, and reads its board as a person would."""

import os
import shutil

import pytest

# Each stone on show, by the letter and the number that are drawn in line with it.
_STONES = """
const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];
const board = document.querySelector(arguments[0]), [empty, ...pieces] = board.children;
const labels = [...document.querySelectorAll(`${empty.getAttribute("href")} text`)].map((text) => {
  const at = new DOMPoint(text.getAttribute("x"), text.getAttribute("y") - 5);
  const { x, y } = at.matrixTransform(board.getScreenCTM());
  return { name: text.textContent, at: [x, y] };
});
const nearest = (pattern, axis, place) => labels
  .filter((label) => pattern.test(label.name))
  .sort((a, b) => Math.abs(a.at[axis] - place[axis]) - Math.abs(b.at[axis] - place[axis]))[0].name;
return pieces.map((piece) => {
  const place = middle(piece.getBoundingClientRect());
  const name = piece.getAttribute("href").replace(/^#b\\d+-/, "");
  return [nearest(/\\D/, 0, place) + nearest(/\\d/, 1, place), name];
});
"""


def start_browser():
    """Skips the test where there is no Chromium, unless CI requires it."""
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        if os.environ.get("STONECLI_REQUIRE_BROWSER"):
            pytest.fail("chromium and chromedriver are required here, and are missing")
        pytest.skip("needs chromium and chromedriver on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    for flag in f"{flags} disable-component-update disable-sync disable-dev-shm-usage".split():
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # it will not start as root otherwise
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return Browser(webdriver.Chrome(options, webdriver.ChromeService(driver)))


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, fragment="", size=(1200, 800), dark=False, scripts=True):
        command = self.driver.execute_cdp_cmd
        self.driver.get("about:blank")
        self.driver.get_log("performance")
        width, height = size
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        command("Emulation.setDeviceMetricsOverride", screen)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        command("Emulation.setEmulatedMedia", {"features": [scheme]})
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get(path.as_uri() + fragment)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector="body"):
        """What is on show there."""
        return self.find(selector).text

    def press(self, *keys):
        """Keys by their names in selenium, such as ARROW_RIGHT."""
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver, duration=0).send_keys(*(getattr(Keys, k) for k in keys)).perform()

    def wait_for(self, text, selector="body"):
        self.wait_until(lambda: text in self.text(selector), text)

    def wait_until(self, condition, what=""):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.02).until(lambda _: condition(), what)

    def pieces(self, selector="#board"):
        """Each piece on the board, as its point and its name: `K10`, `stone-1`."""
        return [tuple(piece) for piece in self.driver.execute_script(_STONES, selector)]

    def stones(self, selector="#board"):
        pieces = self.pieces(selector)
        return {point: int(name[-1]) for point, name in pieces if name[-1].isdigit()}

    def errors(self):
        """What the console has said since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
