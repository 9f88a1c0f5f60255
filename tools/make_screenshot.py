"""Makes docs/images/screen.png: plays in a pseudo-terminal, and draws the real screen.

    python tools/make_screenshot.py

Needs the `test` extra and the DejaVu Sans Mono font.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image
from screen_picture import MARGIN, screenshot

import stonecli

DOCS = Path(__file__).resolve().parents[1] / "docs"
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.terminal import Terminal  # noqa: E402

NAMES = ["--name", "Ana", "--name", "Ben"]
FIVE_STONES = "c3 d4 c4 d3 b2 e2 d4 b3 b4 e5 c5 c4"
LEVELS, SEED = (2, 4), 4  # of the computer, which makes up the game to be reviewed


def game_in_play(folder):
    with Terminal(["play", *NAMES], folder) as terminal:
        terminal.wait_for("to move")
        terminal.click_point(*FIVE_STONES.split())
        terminal.wait_for("played xc4")
        return screenshot(terminal)


def lost_game():
    game = stonecli.new_game("dragon-stones")
    while not game.outcome:
        game.play(stonecli.choose_turn(game, level=LEVELS[game.to_move - 1], seed=SEED))
    return [str(played.turn) for played in game.history]


def review(folder):
    with Terminal(["play", "dragon-stones", *NAMES], folder) as terminal:
        terminal.wait_for("to move")
        terminal.click_point(*lost_game())
        terminal.click_text(" Review ")
        terminal.wait_for("Try it")
        return screenshot(terminal)


def main():
    with tempfile.TemporaryDirectory() as folder:
        shots = [game_in_play(folder), review(folder)]
    width, height = shots[0].size
    both = Image.new("RGB", (width, 2 * height + MARGIN), "white")
    for index, shot in enumerate(shots):
        both.paste(shot, (0, index * (height + MARGIN)))
    both.save(DOCS / "images" / "screen.png", optimize=True)


if __name__ == "__main__":
    main()
