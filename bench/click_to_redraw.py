"""Times a click on the real `stones play`, until the redrawn 19x19 board has reached the terminal.

    python bench/click_to_redraw.py

Each click plays a stone, so the time includes saving the game to disk. Needs the `test` extra.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import stonecli

from support.terminal import Terminal

CLICKS = 150


def long_game():
    """The points of a random game that nobody wins."""
    chance, game = random.Random(1), stonecli.new_game("dragon-stones")
    while len(game.history) < CLICKS:
        game.play(chance.choice(list(game.legal_turns())))
        if game.outcome:
            game.undo()
    return [str(played.turn) for played in game.history]


def click_times(size):
    times = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(["play", "dragon-stones"], folder, size) as terminal,
    ):
        terminal.wait_for("to move")
        for name in long_game():
            place = terminal.place_of(name)
            started = time.perf_counter()
            terminal.click(*place)
            terminal.wait_for_frame()
            times.append((time.perf_counter() - started) * 1000)
            assert f"played {name}" in terminal.text, terminal.text
            terminal.wait_for_silence(0.03)
    return sorted(times)


def main():
    print(f"{CLICKS} clicks")
    print("window     median     95th    worst")
    for size in ((80, 24), (200, 50)):
        times = click_times(size)
        figures = (statistics.median(times), times[len(times) * 95 // 100], times[-1])
        print(f"{size[0]}x{size[1]}".ljust(8) + "".join(f"{ms:6.1f} ms" for ms in figures))


if __name__ == "__main__":
    main()
