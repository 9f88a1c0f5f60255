"""Draws one point of a board as a tile: the small rectangle of characters that belongs to it.

A board is either wood with stones on the crossings of its lines, or slate with stones in cells.
Cells are chequered, or else ruled off from each other by lines.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from stonecli.draw.scene import star_points
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.terminal.canvas import StyledChar
from stonecli.terminal.highlights import FIRST_STONE, Highlight
from stonecli.terminal.theme import WOOD, Theme, stone_style

# Characters by their offset, right and down, from the middle of the point.
Tile = dict[tuple[int, int], StyledChar]

# Widths and heights of a tile, largest first. A character is about twice as high as it is wide.
_CROSSING_SIZES = ((4, 2), (2, 1))
_CELL_SIZES_FOR_DISCS = ((19, 9), (15, 7), (11, 5), (7, 3), (4, 2), (3, 1), (2, 1))
_CELL_SIZES_FOR_LETTERS = ((12, 6), (8, 4), (6, 3), (4, 2), (3, 1), (2, 1))

_DARK_SLATE, _LIGHT_SLATE = "#303030", "#3a3a3a"
_RULING_STYLE = f"bg:{_DARK_SLATE} fg:#6c6c6c"
_LINE_INK = "#875f00"
_STAR_INK = "#4e4e4e"
_LOWER_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Grid(NamedTuple):
    """A board at one scale."""

    rules: Rules
    theme: Theme
    tile_width: int
    tile_height: int

    @property
    def ruled(self) -> bool:
        """Whether lines run between the cells."""
        chequered = self.tile_height == 1 or (self.theme.rich and self.tile_height % 2 == 1)
        return self.rules.on_cells and not chequered

    @property
    def ruling(self) -> int:
        """How many columns, and how many rows, of each tile go to those lines."""
        return 1 if self.ruled else 0

    @property
    def columns(self) -> range:
        """The offsets across a tile, without its ruling."""
        width = self.tile_width - self.ruling
        left = -(width // 2)
        return range(left, left + width)

    @property
    def rows(self) -> range:
        """The offsets down a tile, without its ruling."""
        height = self.tile_height - self.ruling
        top = -((height - 1) // 2)
        return range(top, top + height)


def grids(rules: Rules, theme: Theme) -> list[Grid]:
    """Every scale at which this board can be drawn, largest first."""
    sizes: Iterable[tuple[int, int]] = _CROSSING_SIZES
    if rules.on_cells:
        sizes = _CELL_SIZES_FOR_DISCS if theme.rich else _CELL_SIZES_FOR_LETTERS
    return [Grid(rules, theme, width, height) for width, height in sizes]


# The empty board.


@lru_cache(maxsize=4096)
def empty_tile(grid: Grid, point: Point) -> Tile:
    """A point with nothing on it, and its share of the board's lines."""
    if not grid.rules.on_cells:
        return _crossing(grid, point)
    tile = _blank_cell(grid, _background(grid, point, None))
    return tile | _ruling(grid, point) if grid.ruled else tile


def _background(grid: Grid, point: Point, highlight: Highlight | None) -> str:
    if not grid.rules.on_cells:
        return highlight.crossing_colour if highlight else WOOD
    if highlight:
        return highlight.cell_colour
    is_light = not grid.ruled and (point.column + point.row) % 2 == 1
    return _LIGHT_SLATE if is_light else _DARK_SLATE


def _blank_cell(grid: Grid, background: str) -> Tile:
    style = f"bg:{background} fg:#808080"
    tile = {(x, y): (" ", style) for x in grid.columns for y in grid.rows}
    if grid.tile_height == 1:
        tile[0, 0] = (grid.theme.either("·", "."), style)
    return tile


def _ruling(grid: Grid, point: Point) -> Tile:
    """The lines on all four sides of a cell."""
    theme, rules = grid.theme, grid.rules
    # Each side's offset in the tile, and the number of the board's line that runs along it.
    left_and_right = {grid.columns.start - 1: point.column, grid.columns.stop: point.column + 1}
    bottom_and_top = {grid.rows.stop: point.row, grid.rows.start - 1: point.row + 1}
    lines = {(x, y): theme.either("─", "-") for x in grid.columns for y in bottom_and_top}
    lines |= {(x, y): theme.either("│", "|") for x in left_and_right for y in grid.rows}
    for x, column in left_and_right.items():
        for y, row in bottom_and_top.items():
            lines[x, y] = _junction(theme, Point(column, row), Point(rules.width, rules.height))
    return {offset: (character, _RULING_STYLE) for offset, character in lines.items()}


def _crossing(grid: Grid, point: Point) -> Tile:
    """A crossing, and the lines from it to its neighbours on the right and below."""
    theme, rules = grid.theme, grid.rules
    is_star = point in _star_points(rules)
    line_style, star_style = f"bg:{WOOD} fg:{_LINE_INK}", f"bg:{WOOD} fg:{_STAR_INK}"
    if not theme.unicode and grid.tile_height == 1:  # "+-+-+" would drown the stones
        return {(0, 0): ("+" if is_star else ".", star_style)}
    top_right = Point(rules.width - 1, rules.height - 1)
    tile = {(0, 0): (_junction(theme, point, top_right), line_style)}
    if is_star:
        tile[0, 0] = (theme.either("╋", "#"), star_style)
    if point.column < top_right.column:
        tile |= {(x, 0): (theme.either("─", "-"), line_style) for x in range(1, grid.tile_width)}
    if point.row > 0:
        tile |= {(0, y): (theme.either("│", "|"), line_style) for y in range(1, grid.tile_height)}
    return tile


def _junction(theme: Theme, place: Point, top_right: Point) -> str:
    """The character where two lines meet: a corner, a T on an edge, or a cross."""
    bottom, between, top = ("└", "┴", "┘"), ("├", "┼", "┤"), ("┌", "┬", "┐")
    left, middle, right = {0: bottom, top_right.row: top}.get(place.row, between)
    return theme.either({0: left, top_right.column: right}.get(place.column, middle), "+")


@lru_cache(maxsize=8)
def _star_points(rules: Rules) -> frozenset[Point]:
    return frozenset(star_points(rules))


# What goes on it.


@lru_cache(maxsize=4096)
def overlay_tile(grid: Grid, point: Point, owner: int | None, highlight: Highlight | None) -> Tile:
    """What a stone, a highlight or both draw over the empty tile."""
    background = _background(grid, point, highlight)
    tile = _blank_cell(grid, background) if grid.rules.on_cells else {}
    if owner is None:
        return tile | _highlighted_vacancy(grid, point, highlight, background)
    if grid.theme.rich and grid.tile_height > 1:
        return tile | _round_stone(grid, owner, highlight, background)
    return tile | _glyph_stone(grid, owner, highlight, background)


def _highlighted_vacancy(
    grid: Grid, point: Point, highlight: Highlight | None, background: str
) -> Tile:
    style = _highlight_style(grid, background)
    tile = _frame(highlight, style)
    if highlight and highlight.symbol:
        symbol = {(0, 0): (highlight.symbol, style)}
        return tile | symbol if highlight.always_framed else symbol
    if not grid.rules.on_cells:
        crossing, _ = empty_tile(grid, point)[0, 0]
        tile[0, 0] = (crossing, f"bg:{background} fg:{_LINE_INK}")
    return tile


def _round_stone(grid: Grid, owner: int, highlight: Highlight | None, background: str) -> Tile:
    """A stone of coloured blocks, with its player's glyph in the middle."""
    stone = stone_style(grid.rules, owner)
    fill, ink = stone.fill, stone.ink
    if highlight == FIRST_STONE and grid.rules.on_cells:  # a shadow of the stone that it will be
        fill, ink = ink, fill
    on_stone = f"bold bg:{fill} fg:{ink}"
    glyph = {(0, 0): (grid.theme.glyph(grid.rules, owner), on_stone)}
    if grid.tile_height > 2:
        return _disc(grid, fill, background) | glyph | _frame(highlight, on_stone)
    # So small a stone has no room for a frame, which goes beside it.
    edge = f"bg:{background} fg:{fill}"
    edges = {(-1, 0): ("▐", edge), (1, 0): ("▌", edge)}
    return edges | glyph | _frame(highlight, _highlight_style(grid, background), distance=2)


def _disc(grid: Grid, fill: str, background: str) -> Tile:
    """A filled circle. Its heights are counted in eighths of a character."""
    radius = grid.tile_width // 2 - 0.5  # in character widths, each about four eighths high
    tile = {}
    for x in range(-int(radius), int(radius) + 1):
        # A little flatter at the top than a circle, or its middle column would stand out.
        half_height = round(4 * (radius - 0.2) * (1 - (abs(x) / radius) ** 3) ** 0.5)
        for y in grid.rows:
            near_edge = 8 * abs(y) - 4  # of this row, from the middle of the disc
            covered = half_height - near_edge
            if covered >= 8 or y == 0:
                tile[x, y] = (" ", f"bg:{fill}")
            elif covered > 0 and y < 0:
                tile[x, y] = (_LOWER_EIGHTHS[covered], f"bg:{background} fg:{fill}")
            elif covered > 0:  # there are no upper eighths, so the colours change places
                tile[x, y] = (_LOWER_EIGHTHS[8 - covered], f"bg:{fill} fg:{background}")
    return tile


def _glyph_stone(grid: Grid, owner: int, highlight: Highlight | None, background: str) -> Tile:
    """A stone that is only its player's glyph, repeated to fill a large cell."""
    rules = grid.rules
    glyph = grid.theme.glyph(rules, owner)
    style = f"bold bg:{background} fg:{stone_style(rules, owner).fill}"
    rows = grid.rows if rules.on_cells else range(1)
    if len(rows) >= 5:  # tall enough for a margin
        rows = rows[1:-1]
    edge = max(grid.columns[-1], 1)
    tile = {(x, y): (glyph, style) for x in range(1 - edge, edge) for y in rows}
    return tile | _frame(highlight, _highlight_style(grid, background), edge, rows)


def _frame(
    highlight: Highlight | None, style: str, distance: int = 1, rows: Iterable[int] = (0,)
) -> Tile:
    """The highlight's two characters, so far to the left and the right of the middle."""
    tile = {}
    if highlight and highlight.frame:
        for y in rows:
            tile[-distance, y] = (highlight.frame[0], style)
            tile[distance, y] = (highlight.frame[1], style)
    return tile


def _highlight_style(grid: Grid, background: str) -> str:
    return f"bold bg:{background} fg:{'#ffffff' if grid.rules.on_cells else '#000000'}"
