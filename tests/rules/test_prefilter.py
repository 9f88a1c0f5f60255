"""The prefilter's contract: it never misses a win or a capture."""

import random
import runpy
from itertools import product
from pathlib import Path

import pytest

from stonecli import Point
from stonecli.rules import codes, prefilter
from stonecli.rules.board import Board
from stonecli.rules.packed import pack_turn
from stonecli.rules.variants import GAMES, Options, configure

from support import random_game

AXES = (codes.ACROSS, codes.UP, codes.RISING, codes.FALLING)
REACH = 4


def wins_or_captures(cells, cell, player, longest_capture):
    """The rules, read off each line through the cell as text."""
    for step in AXES:
        line = "".join(
            "*" if distance == 0 else str(cells[cell + distance * step])
            for distance in range(-REACH, REACH + 1)
        )
        if str(player) * 5 in line.replace("*", str(player)):
            return True
        for length in range(2, longest_capture + 1):
            trap = f"*{str(3 - player) * length}{player}"
            if trap in line or trap[::-1] in line:
                return True
    return False


@pytest.mark.parametrize("step", AXES)
@pytest.mark.parametrize(("player", "longest_capture"), [(1, 0), (1, 2), (2, 2), (2, 3)])
def test_every_arrangement_of_one_line(step, player, longest_capture):
    # Compiled, the function is not callable from Python, so its source is run.
    source = Path(prefilter.__file__).with_name("prefilter.py")
    may_win_or_capture = runpy.run_path(str(source))["may_win_or_capture"]
    cells, centre = [codes.EMPTY] * codes.CELLS, Point(9, 9).cell
    around = [centre + distance * step for distance in range(-REACH, REACH + 1) if distance]
    for contents in product((codes.EMPTY, 1, 2), repeat=len(around)):
        for cell, content in zip(around, contents, strict=True):
            cells[cell] = content
        if not may_win_or_capture(cells, centre, player, longest_capture):
            assert not wins_or_captures(cells, centre, player, longest_capture), contents


@pytest.mark.parametrize(
    "options",
    [*(Options(game, size=(7, 7)) for game in GAMES), Options(players=6, size=(5, 5))],
    ids=lambda options: options.game or "six players",
)
def test_the_boards_of_random_games(options):
    rules, chance = configure(options), random.Random(repr(options))
    board, found, passed_over = Board(rules), 0, 0
    for _ in range(150 if rules.players > 2 else 12):
        board.reset()
        for played in random_game(rules, chance).history:
            board.play(pack_turn(played.turn))
        cells = board.cells
        for point, player in product(rules.points(), range(1, rules.players + 1)):
            is_real = wins_or_captures(cells, point.cell, player, rules.longest_capture)
            is_possible = board.may_win_or_capture(point.cell, player)
            assert is_possible or not is_real, (cells, point, player)
            found += is_real
            passed_over += not is_possible
    assert 0 < found < passed_over
