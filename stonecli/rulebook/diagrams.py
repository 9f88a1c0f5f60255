"""Small diagrams. Every stone in one is played through the rules, so none can show a falsehood."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines
from stonecli.rules.codes import MAX_SIDE
from stonecli.rules.game import Game, Outcome
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import ARM_REACH, BOX_REACH, Rules

_CELL = 3  # characters of a point in `board_lines`, and of the row number before the first
_STYLED_CHARACTER = re.compile(r"(?:\x1b\[[\d;]+m)?[^\x1b](?:\x1b\[0m)?")


class Diagram(NamedTuple):
    """The part of a scene from one corner to another."""

    caption: str
    scene: Scene
    low: Point
    high: Point
    outcome: Outcome | None = None

    @property
    def width(self) -> int:
        return _CELL * (self.high.column - self.low.column + 2)

    def lines(self, colour: bool = False) -> list[str]:
        """Each is `width` wide."""
        _, *rows, letters = board_lines(self.scene, colour)
        rows = rows[::-1][self.low.row : self.high.row + 1][::-1]
        left = _CELL * (self.low.column + 1)
        cropped = []
        for line in (*rows, letters):
            characters = [*_STYLED_CHARACTER.findall(line.replace("+", ".")), " "]
            cropped.append("".join(characters[:_CELL] + characters[left:][: self.width - _CELL]))
        return cropped


class Stage:
    """A position in the corner of a large board. Turns that it has no use for go out of sight.

    A sketch has a row of the board in each string, top first: `1` and `2` are the players' stones,
    and letters name the points that `play` will use.
    """

    def __init__(self, rules: Rules, *sketch: str, to_move: int = 1) -> None:
        free = rules._replace(centre_first=False, tournament=False, arms=False, players=2)
        self._game = Game(free._replace(width=MAX_SIDE, height=MAX_SIDE))
        self._high = Point(max(map(len, sketch)) - 1, len(sketch) - 1)
        self._named: dict[str, list[Point]] = {}
        for row, marks in enumerate(reversed(sketch)):
            for column, mark in enumerate(marks):
                self._named.setdefault(mark, []).append(Point(column, row))
        # No two of these touch, so they make no line and no capture.
        apart = range(MAX_SIDE - 1, -1, -2)
        self._spare = (Point(column, row) for row in apart for column in apart)
        waiting = {player: self._named.get(str(player), [])[::-1] for player in (1, 2)}
        while waiting[1] or waiting[2] or self._game.to_move != to_move:
            mine = waiting[self._game.to_move]
            self._place([mine.pop() for _ in range(min(self._game.stones_left, len(mine)))])
        self._set_up = len(self._game.history)

    def play(self, mark: str) -> "Stage":
        self._place(self._named[mark])
        return self

    def replace(self, point: Point) -> "Stage":
        self._game.play(Turn((point,), replaces=True))
        return self

    def diagram(self, caption: str) -> Diagram:
        scene = Scene.of(self._game)
        if len(self._game.history) == self._set_up:
            scene = scene._replace(last=())
        return Diagram(caption, scene, Point(0, 0), self._high, self._game.outcome)

    def _place(self, points: Sequence[Point]) -> None:
        spare = [next(self._spare) for _ in range(self._game.stones_left - len(points))]
        self._game.play(Turn((*points, *spare)))


def third_stone_diagram(rules: Rules, caption: str) -> Diagram:
    """The centre after two stones, with every empty point that the rules refuse as a `*`."""
    game = Game(rules)
    column, row = rules.centre
    for point in (rules.centre, Point(column + 1, row - 1)):
        game.play(Turn((point,)))
    refused = tuple(point for point in rules.points() if game.check(Turn((point,))))
    reach = 1 + (ARM_REACH if rules.arms else BOX_REACH)
    low = Point(max(column - reach, 0), max(row - reach, 0))
    high = Point(min(column + reach, rules.width - 1), min(row + reach, rules.height - 1))
    return Diagram(caption, Scene(rules, game.stones(), captured=refused), low, high)
