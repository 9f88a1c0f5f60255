"""What a drawing of a board shows, whatever it is drawn with."""

from collections.abc import Mapping
from typing import NamedTuple

from stonecli.rules.game import Game
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules


class Scene(NamedTuple):
    rules: Rules
    stones: Mapping[Point, int]
    last: tuple[Point, ...] = ()
    captured: tuple[Point, ...] = ()  # by the last turn
    line: tuple[Point, ...] = ()  # the winning one
    marked: tuple[Point, ...] = ()  # what the text beside the drawing is about

    @classmethod
    def of(cls, game: Game, marked: tuple[Point, ...] = ()) -> "Scene":
        last = game.history[-1].turn.points if game.history else ()
        captured = game.history[-1].captured if game.history else ()
        return cls(game.rules, game.stones(), last, captured, game.winning_line(), marked)


def star_points(rules: Rules) -> list[Point]:
    """The dots that help the eye on a lined board. Five Stones is played in cells, and has none."""
    if rules.replacing:
        return []
    width, height = rules.width, rules.height
    inset = 3 if min(width, height) >= 13 else 2
    if min(width, height) < 9:
        return [rules.centre]
    columns, rows = [inset, width - 1 - inset], [inset, height - 1 - inset]
    if min(width, height) >= 19:
        columns.append(rules.centre.column)
        rows.append(rules.centre.row)
    return sorted({rules.centre, *(Point(column, row) for column in columns for row in rows)})
