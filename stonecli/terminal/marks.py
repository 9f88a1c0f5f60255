"""What can be pointed out on a board."""

from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.rules.turns import Point


class Mark(NamedTuple):
    name: str  # as a legend gives it
    frame: str  # the characters to the left and right of the point, if any
    symbol: str  # shown on the point while it is empty, if anything
    on_slate: str  # the point's background on a board of cells
    on_wood: str  # and on a lined board


LAST = Mark("last move", "()", "", "#626262", "#d7af87")
CAPTURED = Mark("captured", "", "*", "#870000", "#d75f5f")
LINE = Mark("winning line", "==", "", "#d7af00", "#5faf5f")
MARKED = Mark("marked", "><", "", "#870000", "#d75f5f")
PENDING = Mark("first stone", "{}", "", "#8a8a8a", "#5fafaf")
DANGER = Mark("loses by stalemate", "!!", "", "#870000", "#d75f5f")
HINT = Mark("hint", "??", "?", "#005f00", "#5faf5f")
THREAT = Mark("threat", "<>", "!", "#875f00", "#ffaf00")
CURSOR = Mark("cursor", "[]", "", "#5f5f87", "#87afd7")
HOVER = Mark("mouse", "", "", "#4e4e4e", "#d7af87")


def marks_of(scene: Scene) -> dict[Point, Mark]:
    marks: dict[Point, Mark] = {}
    for points, mark in (
        (scene.last, LAST),
        (scene.captured, CAPTURED),
        (scene.line, LINE),
        (scene.marked, MARKED),
    ):
        marks |= dict.fromkeys(points, mark)
    return marks
