"""The lines of an empty board, one tile at a time."""

from functools import lru_cache

from stonecli.draw.scene import star_points
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.ui.art.grid import Grid, Tile
from stonecli.ui.theme import DARK_SLATE, Theme

_RULING_STYLE = f"bg:{DARK_SLATE} fg:#6c6c6c"
_LINE_INK, _FAINT_LINE_INK = "#875f00", "#af875f"


def ruling(grid: Grid, point: Point) -> Tile:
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


def crossing(grid: Grid, point: Point, background: str) -> Tile:
    """A crossing, and its lines as far as the sides of its tile."""
    theme, rules = grid.theme, grid.rules
    style = star_style = f"bg:{background} fg:{_LINE_INK}"
    if grid.has_wide_stones:  # a line can't run between two columns, so it misses their middle
        style = f"bg:{background} fg:{_FAINT_LINE_INK}"
    is_star = point in _star_points(rules)
    if not theme.unicode and grid.tile_height == 1:  # "+-+-+" would drown the stones
        return {(0, 0): ("+" if is_star else ".", style)}
    across = [x for x in grid.columns if 0 <= point.column + x / grid.tile_width <= rules.width - 1]
    down = [y for y in grid.rows if 0 <= point.row - y / grid.tile_height <= rules.height - 1]
    if grid.has_lines_between_rows:
        return _crossing_between_rows(grid, point, across, down, style)
    tile = {(x, 0): (theme.either("─", "-"), style) for x in across}
    tile |= {(0, y): (theme.either("│", "|"), style) for y in down}
    tile[0, 0] = (_junction(theme, point, Point(rules.width - 1, rules.height - 1)), style)
    if is_star:
        tile[0, 0] = (theme.either("╋", "#"), star_style)
    return tile


def _crossing_between_rows(
    grid: Grid, point: Point, across: list[int], down: list[int], style: str
) -> Tile:
    rules = grid.rules
    # An underline is as wide as its character, so the outermost lines move out to meet its ends.
    upright = {0: "▏", rules.width - 1: "▕"}.get(point.column, "│")
    characters = {(0, y): upright for y in down if y != 0 or point.row < rules.height - 1}
    if point in _star_points(rules):
        characters |= {(0, 0): "▂", (0, 1): "▔"}
    tile = {offset: (character, style) for offset, character in characters.items()}
    return tile | {(x, 0): (characters.get((x, 0), " "), f"{style} underline") for x in across}


def _junction(theme: Theme, place: Point, top_right: Point) -> str:
    """The character where two lines meet: a corner, a T on an edge, or a cross."""
    bottom, between, top = ("└", "┴", "┘"), ("├", "┼", "┤"), ("┌", "┬", "┐")
    left, middle, right = {0: bottom, top_right.row: top}.get(place.row, between)
    return theme.either({0: left, top_right.column: right}.get(place.column, middle), "+")


@lru_cache(maxsize=8)
def _star_points(rules: Rules) -> frozenset[Point]:
    return frozenset(star_points(rules))
