"""A board and its stones as SVG elements: tiles for Five Stones, lines on wood for the others."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from stonecli.draw import svg
from stonecli.draw.scene import Scene, column_letters, star_points
from stonecli.draw.text import glyph
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

MARK_RED = "#c62828"  # round captured stones, and the point of an illegal turn

_WOOD, _WOOD_EDGE, _WOOD_INK = "#e3bb76", "#b98d48", "#5d4523"
_SLATE, _SLATE_INK = "#2f3845", "#b8c2d0"
_TILES = ("#f4efe4", "#e8e1d2")
_WINNING_TILE, _WINNING_HALO = "#ffd54a", "#1f9d55"

# In pixels.
_USUAL_SPAN = 640  # of the points along the longer side
_LEAST_SPACING = 30
_BORDER = 28  # holds the coordinates
_COORDINATE_SIZE = 13
_LARGEST_LABEL = 23


class StoneColours(NamedTuple):
    """A stone is shaded from `highlight` to `body`, and written on in `ink`."""

    body: str
    highlight: str
    ink: str

    @property
    def gradient_id(self) -> str:
        return f"stone-{self.body.lstrip('#')}"


_STONE_COLOURS = {
    "White": StoneColours("#d9d6cd", "#ffffff", "#1c1c1c"),
    "Black": StoneColours("#111114", "#5c5f68", "#ffffff"),
    "Red": StoneColours("#b71c1c", "#f4695c", "#ffffff"),
    "Blue": StoneColours("#12499e", "#5aa0f2", "#ffffff"),
    "Green": StoneColours("#17692f", "#58bd6c", "#ffffff"),
    "Yellow": StoneColours("#dfa400", "#ffe98a", "#1c1c1c"),
    "Purple": StoneColours("#5f2491", "#b174e0", "#ffffff"),
    "Cyan": StoneColours("#17a9ba", "#a5f1f7", "#1c1c1c"),
}


class SvgStone:
    """Draws one player's stones at one size."""

    def __init__(self, rules: Rules, player: int, radius: float) -> None:
        colour = rules.colour(player)
        self._colours = _STONE_COLOURS[colour]
        self._radius = radius
        # Anyone can tell black from white. A stone of any other colour has a letter too.
        self.letter = "" if colour in ("White", "Black") else glyph(rules, player)

    def gradient(self) -> str:
        """The shading that `body` refers to, which the document must hold once."""
        colours = self._colours
        return (
            f'<radialGradient id="{colours.gradient_id}" cx="0.35" cy="0.35" r="0.75">'
            f'<stop stop-color="{colours.highlight}"/>'
            f'<stop offset="1" stop-color="{colours.body}"/>'
            "</radialGradient>"
        )

    def body(self, x: int, y: int) -> Iterator[svg.Shape]:
        """The stone, on its shadow."""
        drop = max(round(self._radius / 12), 1)
        yield svg.circle(x + drop // 2, y + drop, self._radius + 0.5, "#000000", opacity=0.28)
        yield svg.circle(x, y, self._radius, f"url(#{self._colours.gradient_id})")

    def label(self, x: int, y: int, label: str) -> svg.Shape:
        """A letter or number on the stone. The longer it is, the smaller it is written."""
        size = min(round(self._radius * min(0.98, 2.25 / len(label))), _LARGEST_LABEL)
        baseline = y + round(size * 0.36 + 0.5)
        return svg.text(x + 1, baseline, label, size, self._colours.ink, bold=True, anchor="middle")

    def last_turn_ring(self, x: int, y: int) -> svg.Shape:
        """The ring on a stone that was just played. It goes round the letter, if there is one."""
        radius = self._radius * (0.72 if self.letter else 0.45)
        return svg.ring(x, y, radius, self._colours.ink, max(self._radius / 10, 2))


class SvgBoard:
    """Draws a game's board with its top left corner at `left`, `top`."""

    def __init__(self, rules: Rules, left: int = 0, top: int = 0) -> None:
        self._rules, self._left, self._top = rules, left, top
        most_spacing = 80 if rules.on_cells else 56
        spacing = _USUAL_SPAN // max(rules.width, rules.height)
        spacing = min(max(spacing, _LEAST_SPACING), most_spacing)
        self._spacing = spacing - spacing % 2  # even, so that each centre is a whole pixel
        self._radius = self._spacing * (0.38 if rules.on_cells else 0.465)
        self.width = rules.width * self._spacing + 2 * _BORDER + 1
        self.height = rules.height * self._spacing + 2 * _BORDER + 1

    def empty(self) -> Iterator[svg.Shape]:
        """The board and its coordinates, with nothing on it."""
        yield from self._tiles() if self._rules.on_cells else self._lines()
        yield from self._coordinates()

    def position(self, scene: Scene, numbers: Mapping[Point, int] | None) -> Iterator[svg.Shape]:
        """What stands on the board. With `numbers`, each stone shows its own."""
        radius = self._radius
        for point in scene.line:
            if self._rules.on_cells:
                yield self._tile(point, _WINNING_TILE)
            else:
                yield svg.circle(*self.centre(point), radius * 1.27, _WINNING_HALO)
        for x, y in map(self.centre, scene.captured):
            yield svg.ring(x, y, radius * 0.62, MARK_RED, radius / 8, fill=_WOOD)
            yield svg.circle(x, y, radius * 0.18, MARK_RED)
        for point, player in scene.stones.items():
            stone = SvgStone(self._rules, player, radius)
            x, y = self.centre(point)
            yield from stone.body(x, y)
            if label := str(numbers[point]) if numbers else stone.letter:
                yield stone.label(x, y, label)
            if point in scene.last and not numbers:
                yield stone.last_turn_ring(x, y)
        for point in filter(self._rules.contains, scene.marked):
            x, y = self.centre(point)
            yield svg.ring(x, y, radius * 1.15, "#ffffff", radius * 0.36)
            yield svg.ring(x, y, radius * 1.15, MARK_RED, radius * 0.2)

    def centre(self, point: Point) -> tuple[int, int]:
        inset = _BORDER + self._spacing // 2
        rows_above = self._rules.height - 1 - point.row
        return (
            self._left + inset + point.column * self._spacing,
            self._top + inset + rows_above * self._spacing,
        )

    def _tile(self, point: Point, fill: str) -> svg.Shape:
        x, y = self.centre(point)
        gap = 2 if self._spacing > 40 else 1
        half = self._spacing // 2 - gap
        side = 2 * half + 1
        return svg.rect(x - half, y - half, side, side, fill, corner=self._spacing // 10)

    def _tiles(self) -> Iterator[svg.Shape]:
        yield svg.rect(self._left, self._top, self.width, self.height, _SLATE, corner=12)
        for point in self._rules.points():
            yield self._tile(point, _TILES[(point.column + point.row) % 2])

    def _lines(self) -> Iterator[svg.Shape]:
        x, y, width, height = self._left, self._top, self.width, self.height
        yield svg.rect(x, y, width, height, _WOOD_EDGE, corner=12)
        yield svg.rect(x + 2, y + 2, width - 4, height - 4, _WOOD, corner=10)
        left, bottom = self.centre(Point(0, 0))
        right, top = self.centre(Point(self._rules.width - 1, self._rules.height - 1))
        for x in range(left, right + 1, self._spacing):
            yield svg.rect(x, top, 1, bottom - top + 1, _WOOD_INK)
        for y in range(top, bottom + 1, self._spacing):
            yield svg.rect(left, y, right - left + 1, 1, _WOOD_INK)
        for point in star_points(self._rules):
            yield svg.circle(*self.centre(point), 3.5, _WOOD_INK)

    def _coordinates(self) -> Iterator[svg.Shape]:
        rules = self._rules
        ink = _SLATE_INK if rules.on_cells else _WOOD_INK
        inset = _BORDER // 2 + (1 if rules.on_cells else 3)

        def centred(x: int, y: int, name: str) -> svg.Shape:
            return svg.text(x, y + 5, name, _COORDINATE_SIZE, ink, anchor="middle")

        for column, letter in enumerate(column_letters(rules)):
            x, _ = self.centre(Point(column, 0))
            yield centred(x + 1, self._top + inset, letter)
            yield centred(x + 1, self._top + self.height - inset, letter)
        for row in range(rules.height):
            _, y = self.centre(Point(0, row))
            yield centred(self._left + inset, y, str(row + 1))
            yield centred(self._left + self.width - inset, y, str(row + 1))
