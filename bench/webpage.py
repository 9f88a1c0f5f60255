"""Measures a page of 200 games: its size, and the times to write it and to open it in Chromium.

    python bench/webpage.py FILE

The peer is the same browser opening a page of one of those games. Needs the `test` extra, chromium
and chromedriver.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import stonecli

from support.browser import start_browser

GAMES, RUNS = 200, 5
# Milliseconds from asking for the page to the first frame after it has loaded.
FIRST_FRAME = "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))"


def measure(browser, records, page):
    text = "\n".join(map(stonecli.write, records)).encode()
    started = time.perf_counter()
    command = [sys.executable, "-m", "stonecli", "replay", "--output", page]
    subprocess.run(command, input=text, capture_output=True)
    writing = time.perf_counter() - started
    openings = []
    for _ in range(RUNS):
        browser.open(page)
        openings.append(browser.driver.execute_async_script(FIRST_FRAME))
    return page.stat().st_size, writing, statistics.median(openings)


def main(source):
    records, browser = list(islice(stonecli.read_file(source), GAMES)), start_browser()
    try:
        with tempfile.TemporaryDirectory() as folder:
            one = measure(browser, records[:1], Path(folder, "one.html"))
            many = measure(browser, records, Path(folder, "many.html"))
    finally:
        browser.driver.quit()
    for games, (size, writing, opening) in ((1, one), (len(records), many)):
        print(
            f"{games:4} games  {size / 1000:6,.0f} kB  written in {writing:.2f} s  "
            f"opened in {opening:4.0f} ms ({opening / one[2]:.1f}x)"
        )


if __name__ == "__main__":
    main(sys.argv[1])
