"""What a picture of a game says, before it has a size or a format."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.game import Played
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules


class Figure(NamedTuple):
    scene: Scene
    names: Sequence[str | None]
    tallies: Sequence[str]  # what each player has captured, in a game with captures
    event: str = ""
    caption: str = ""
    verdict: str = ""  # how the game ended, or why it could not go on
    numbers: Mapping[Point, int] | None = None  # the turn that put each stone there
    footnote: str = ""


def numbered(figure: Figure, history: Sequence[Played]) -> Figure:
    """The figure as a numbered diagram, whose footnote has the stones that are there no longer."""
    rules = figure.scene.rules
    numbers: dict[Point, int] = {}
    gone: list[tuple[int, Point]] = []
    for turn, played in enumerate(history, 1):
        for point in _stones_put(rules, played):
            if point in numbers:
                gone.append((numbers[point], point))
            numbers[point] = turn
        gone += ((numbers.pop(point), point) for point in played.captured)
    listed = ", ".join(f"{turn}\xa0at\xa0{rules.spell(point)}" for turn, point in sorted(gone))
    footnote = f"{'Replaced' if rules.replacing else 'Captured'}: {listed}" if gone else ""
    return figure._replace(numbers=numbers, footnote=footnote)


def _stones_put(rules: Rules, played: Played) -> tuple[Point, ...]:
    """A turn that loses by stalemate leaves the board as it was."""
    return () if played.repeated and rules.stalemate else played.turn.points
