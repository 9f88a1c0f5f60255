"""What a drawing of a board shows, whether it is text, a screen or a picture."""

from collections.abc import Mapping
from typing import NamedTuple

from stonecli.rules.game import Game
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules


class Scene(NamedTuple):
    """A position, and the points in it that a drawing should pick out."""

    rules: Rules
    stones: Mapping[Point, int]  # the player who owns each
    last: tuple[Point, ...] = ()  # played by the last turn
    captured: tuple[Point, ...] = ()  # by the last turn
    line: tuple[Point, ...] = ()  # the winning one
    marked: tuple[Point, ...] = ()  # what the text beside the drawing is about

    @classmethod
    def of(cls, game: Game, marked: tuple[Point, ...] = ()) -> "Scene":
        """The game as it stands."""
        last = game.history[-1].turn.points if game.history else ()
        captured = game.history[-1].captured if game.history else ()
        return cls(game.rules, game.stones(), last, captured, game.winning_line(), marked)


def column_letters(rules: Rules) -> str:
    """The letters of a board's columns from the left, in the case that its game uses."""
    letters = rules.letters[: rules.width]
    return letters.lower() if rules.on_cells else letters


def star_points(rules: Rules) -> list[Point]:
    """The dots that help the eye on a lined board, as in Go. A board of cells has none."""
    if rules.on_cells:
        return []
    shorter_side = min(rules.width, rules.height)
    if shorter_side < 9:
        return [rules.centre]
    inset = 3 if shorter_side >= 13 else 2
    columns, rows = [inset, rules.width - 1 - inset], [inset, rules.height - 1 - inset]
    if shorter_side >= 19:
        columns.append(rules.centre.column)
        rows.append(rules.centre.row)
    return sorted({rules.centre, *(Point(column, row) for column in columns for row in rows)})
