"""Small diagrams. Every stone in one is played through the rules, so none can show a falsehood."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from stonecli.draw.scene import Scene
from stonecli.draw.text import POINT_WIDTH, cropped_lines
from stonecli.rules.codes import MAX_SIDE
from stonecli.rules.game import Game, Outcome
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import ARM_REACH, BOX_REACH, Rules


class Diagram(NamedTuple):
    """The part of a scene from the corner `low` to the corner `high`, and its caption."""

    caption: str
    scene: Scene
    low: Point
    high: Point
    outcome: Outcome | None = None  # how the rules judge the position, which the caption must match

    @property
    def width(self) -> int:
        """The characters in each of its lines: the row's number, and then the points."""
        columns = self.high.column - self.low.column + 1
        return POINT_WIDTH * (1 + columns)

    def lines(self, colour: bool = False) -> list[str]:
        return cropped_lines(self.scene, self.low, self.high, colour)


class Example:
    """A real game, played until its bottom left corner looks like a sketch.

    A sketch has a row of the board in each string, top first. `1` and `2` are the players' stones,
    and letters name the points that `play` will use. The first player is then to move. A player who
    has no more stones in the sketch plays far away, out of sight.

    >>> from stonecli.rules.variants import DRAGON_STONES
    >>> Example(DRAGON_STONES, "122a").play("a").diagram("A capture.").lines()
    [' 1  O  *  * (O)', '    A  B  C  D ']
    """

    def __init__(self, rules: Rules, *sketch: str) -> None:
        rules = rules._replace(centre_first=False, tournament=False, arms=False, players=2)
        self._game = Game(rules._replace(width=MAX_SIDE, height=MAX_SIDE))
        self._top_right = Point(max(map(len, sketch)) - 1, len(sketch) - 1)
        self._points_marked: dict[str, list[Point]] = {}
        for row, marks in enumerate(reversed(sketch)):
            for column, mark in enumerate(marks):
                self._points_marked.setdefault(mark, []).append(Point(column, row))
        # No two of these touch, so they make no line and no capture.
        far_first = range(MAX_SIDE - 1, -1, -2)
        self._far_points = (Point(column, row) for row in far_first for column in far_first)
        self._set_up()
        self._set_up_turns = len(self._game.history)

    def play(self, mark: str) -> Self:
        """The player to move places stones on the points that the sketch marks with this letter."""
        self._place(self._points_marked[mark])
        return self

    def replace(self, point: Point) -> Self:
        """The player to move replaces the stone on this point."""
        self._game.play(Turn((point,), replaces=True))
        return self

    def diagram(self, caption: str) -> Diagram:
        """The sketched corner as it now stands. A turn that only set it up is not marked."""
        scene = Scene.of(self._game)
        if len(self._game.history) == self._set_up_turns:
            scene = scene._replace(last=())
        return Diagram(caption, scene, Point(0, 0), self._top_right, self._game.outcome)

    def _set_up(self) -> None:
        unplaced = {player: self._points_marked.get(str(player), []) for player in (1, 2)}
        while unplaced[1] or unplaced[2] or self._game.to_move != 1:
            player, count = self._game.to_move, self._game.stones_left
            self._place(unplaced[player][:count])
            unplaced[player] = unplaced[player][count:]

    def _place(self, points: Sequence[Point]) -> None:
        """Plays one turn on these points, and on far ones if the turn needs more."""
        far = [next(self._far_points) for _ in range(self._game.stones_left - len(points))]
        self._game.play(Turn((*points, *far)))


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
    scene = Scene(rules, game.stones(), captured=refused)  # a captured point is drawn as `*`
    return Diagram(caption, scene, low, high)
