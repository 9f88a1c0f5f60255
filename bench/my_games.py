"""Times My games on the real screen, from the key to the whole list, beside hashing the saves.

    python bench/my_games.py [SAVES]

Needs the `test` extra.
"""

import hashlib
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from click.testing import CliRunner

from stonecli.cli import stones

from support.terminal import F, Terminal

RUNS = 7


def fill(folder, saves):
    os.environ["STONES_DATA_DIR"] = str(folder)
    for seed in range(saves):
        game = "five-stones" if seed % 2 else "dragon-stones"
        seats = ["--computer=1", "--computer=2", "--level=1", f"--seed={seed}"]
        CliRunner().invoke(stones, ["play", game, *seats], catch_exceptions=False)


def seconds_to_list(home, saves):
    with Terminal(["play", "five-stones"], home) as terminal:
        terminal.wait_for("to move")
        started = time.perf_counter()
        terminal.send(F[4])
        while f"{saves:,} games ─" not in terminal.text:
            terminal.wait_for_frame()
            seconds = time.perf_counter() - started
        return seconds


def seconds_to_hash(folder):
    started = time.perf_counter()
    for path in folder.glob("*.txt"):
        hashlib.sha256(path.read_bytes())
    return time.perf_counter() - started


def main():
    saves = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as home:
        fill(folder := Path(home, "data"), saves)
        runs = [(seconds_to_list(home, saves), seconds_to_hash(folder)) for _ in range(RUNS)]
    listing, hashing = map(statistics.median, zip(*runs, strict=True))
    print(f"{saves:,} saves: {listing * 1000:.0f} ms, {listing / hashing:.1f}x hashing them")


if __name__ == "__main__":
    main()
