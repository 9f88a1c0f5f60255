"""The ways in which a point of the board can be highlighted."""

from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point


class Highlight(NamedTuple):
    """How a highlighted point looks. The characters say it all, and the colours only repeat it."""

    cell_colour: str  # the point's background on a board of cells
    crossing_colour: str  # and on a board of lines
    frame: str = ""  # two characters, for the left and the right of the point
    symbol: str = ""  # shown on the point while it is empty, in place of the frame
    always_framed: bool = False


LAST_MOVE = Highlight("#626262", "#d7af87", frame="()")
CAPTURED = Highlight("#870000", "#d75f5f", symbol="*")
WINNING_LINE = Highlight("#d7af00", "#5faf5f", frame="==")
FAULT = Highlight("#870000", "#d75f5f", frame="><")
FIRST_STONE = Highlight("#8a8a8a", "#5fafaf", frame="{}")
STALEMATE = Highlight("#870000", "#d75f5f", frame="!!")
HINT = Highlight("#005f00", "#5faf5f", frame="??", symbol="?")
THREAT = Highlight("#875f00", "#ffaf00", frame="<>", symbol="!")
CURSOR = Highlight("#5f5f87", "#87afd7", frame="[]", always_framed=True)
HOVER = Highlight("#4e4e4e", "#d7af87")


def highlights_of(scene: Scene) -> dict[Point, Highlight]:
    """The highlights that a scene asks for. Where a point has two, the later one here shows."""
    return (
        dict.fromkeys(scene.last, LAST_MOVE)
        | dict.fromkeys(scene.captured, CAPTURED)
        | dict.fromkeys(scene.line, WINNING_LINE)
        | dict.fromkeys(scene.marked, FAULT)
    )
