"""A board and its stones as shapes: cells for Five Stones, lines on wood for the others."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from stonecli.draw.scene import Scene, star_points
from stonecli.draw.shapes import Box, Disc, Shape, Text
from stonecli.draw.text import glyph
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

ALARM = "#c62828"

_WOOD, _WOOD_EDGE, _WOOD_INK = "#e3bb76", "#b98d48", "#5d4523"
_SLATE, _SLATE_INK, _TILES = "#2f3845", "#b8c2d0", ("#f4efe4", "#e8e1d2")
_WINNING_TILE, _WINNING_HALO = "#ffd54a", "#1f9d55"
_SPAN = 640  # pixels that the longer side's points may take
_BORDER = 28  # holds the coordinates


class Paint(NamedTuple):
    fill: str
    shine: str
    ink: str  # for writing on the stone


_PAINTS = {
    "White": Paint("#d9d6cd", "#ffffff", "#1c1c1c"),
    "Black": Paint("#111114", "#5c5f68", "#ffffff"),
    "Red": Paint("#b71c1c", "#f4695c", "#ffffff"),
    "Blue": Paint("#12499e", "#5aa0f2", "#ffffff"),
    "Green": Paint("#17692f", "#58bd6c", "#ffffff"),
    "Yellow": Paint("#dfa400", "#ffe98a", "#1c1c1c"),
    "Purple": Paint("#5f2491", "#b174e0", "#ffffff"),
    "Cyan": Paint("#17a9ba", "#a5f1f7", "#1c1c1c"),
}


def stone_shapes(rules: Rules, player: int, x: int, y: int, radius: float) -> Iterator[Shape]:
    fill, shine, _ = _PAINTS[rules.colour(player)]
    drop = max(round(radius / 12), 1)
    yield Disc(x + drop // 2, y + drop, radius + 0.5, "#000000", opacity=0.28)
    yield Disc(x, y, radius, fill, shine)


def stone_label(rules: Rules, player: int, x: int, y: int, radius: float, label: str) -> Text:
    size = min(round(radius * min(0.98, 2.25 / len(label))), 23)
    ink = _PAINTS[rules.colour(player)].ink
    return Text(x + 1, y + round(size * 0.36 + 0.5), label, size, ink, True, "middle")


def initial(rules: Rules, player: int) -> str:
    """Anyone can tell black from white. A stone of any other colour has a letter too."""
    return "" if rules.colour(player) in ("White", "Black") else glyph(rules, player)


class BoardShapes:
    """A board whose top left corner is at `left`, `top`."""

    def __init__(self, rules: Rules, left: int = 0, top: int = 0) -> None:
        self._rules, self._left, self._top = rules, left, top
        widest = 80 if rules.replacing else 56
        self._pitch = min(max(_SPAN // max(rules.width, rules.height), 30), widest) // 2 * 2
        self._radius = self._pitch * (0.38 if rules.replacing else 0.465)
        self.width = rules.width * self._pitch + 2 * _BORDER + 1
        self.height = rules.height * self._pitch + 2 * _BORDER + 1

    def centre_of(self, point: Point) -> tuple[int, int]:
        inset = _BORDER + self._pitch // 2
        return (
            self._left + inset + point.column * self._pitch,
            self._top + inset + (self._rules.height - 1 - point.row) * self._pitch,
        )

    def empty(self) -> Iterator[Shape]:
        yield from self._cells() if self._rules.replacing else self._lines()
        yield from self._coordinates()

    def position(self, scene: Scene, numbers: Mapping[Point, int] | None) -> Iterator[Shape]:
        rules, radius = self._rules, self._radius
        for point in scene.line:
            if rules.replacing:
                yield self._tile(point, _WINNING_TILE)
            else:
                yield Disc(*self.centre_of(point), radius * 1.27, _WINNING_HALO)
        for point in scene.captured:
            x, y = self.centre_of(point)
            yield Disc(x, y, radius * 0.62, _WOOD, stroke=ALARM, stroke_width=radius / 8)
            yield Disc(x, y, radius * 0.18, ALARM)
        for point, player in scene.stones.items():
            yield from stone_shapes(rules, player, *self.centre_of(point), radius)
        for point, player in scene.stones.items():
            x, y = self.centre_of(point)
            label = str(numbers[point]) if numbers else initial(rules, player)
            if label:
                yield stone_label(rules, player, x, y, radius, label)
            if point in scene.last and not numbers:
                ring = radius * (0.72 if label else 0.45)
                ink = _PAINTS[rules.colour(player)].ink
                yield Disc(x, y, ring, stroke=ink, stroke_width=max(radius / 10, 2))
        for point in filter(rules.contains, scene.marked):
            x, y = self.centre_of(point)
            yield Disc(x, y, radius * 1.15, stroke="#ffffff", stroke_width=radius * 0.36)
            yield Disc(x, y, radius * 1.15, stroke=ALARM, stroke_width=radius * 0.2)

    def _tile(self, point: Point, fill: str) -> Box:
        x, y = self.centre_of(point)
        half = self._pitch // 2 - (2 if self._pitch > 40 else 1)
        return Box(x - half, y - half, 2 * half + 1, 2 * half + 1, fill, self._pitch // 10)

    def _cells(self) -> Iterator[Shape]:
        yield Box(self._left, self._top, self.width, self.height, _SLATE, 12)
        for point in self._rules.points():
            yield self._tile(point, _TILES[sum(point) % 2])

    def _lines(self) -> Iterator[Shape]:
        rules = self._rules
        yield Box(self._left, self._top, self.width, self.height, _WOOD_EDGE, 12)
        yield Box(self._left + 2, self._top + 2, self.width - 4, self.height - 4, _WOOD, 10)
        left, bottom = self.centre_of(Point(0, 0))
        right, top = self.centre_of(Point(rules.width - 1, rules.height - 1))
        for x in range(left, right + 1, self._pitch):
            yield Box(x, top, 1, bottom - top + 1, _WOOD_INK)
        for y in range(top, bottom + 1, self._pitch):
            yield Box(left, y, right - left + 1, 1, _WOOD_INK)
        for point in star_points(rules):
            yield Disc(*self.centre_of(point), 3.5, _WOOD_INK)

    def _coordinates(self) -> Iterator[Shape]:
        rules = self._rules
        ink = _SLATE_INK if rules.replacing else _WOOD_INK
        inset = _BORDER // 2 + (1 if rules.replacing else 3)
        for column in range(rules.width):
            x, _ = self.centre_of(Point(column, 0))
            for y in (self._top + inset, self._top + self.height - inset):
                yield Text(x + 1, y + 5, rules.spell(Point(column, 0))[0], 13, ink, anchor="middle")
        for row in range(rules.height):
            _, y = self.centre_of(Point(0, row))
            for x in (self._left + inset, self._left + self.width - inset):
                yield Text(x, y + 5, str(row + 1), 13, ink, anchor="middle")
