"""Draws one point of a board as a tile: empty, or with a stone, a highlight or both."""

from collections.abc import Iterable
from functools import lru_cache

from stonecli.rules.turns import Point
from stonecli.ui.art.discs import disc
from stonecli.ui.art.grid import Grid, Tile
from stonecli.ui.art.highlights import FIRST_STONE, Highlight
from stonecli.ui.art.lines import crossing, ruling
from stonecli.ui.theme import DARK_SLATE, LIGHT_SLATE, WOOD, stone_style


def empty_tile(grid: Grid, point: Point) -> Tile:
    """A point with nothing on it, and its share of the board's lines."""
    tile = _ground(grid, point, _background(grid, point, None))
    return tile | ruling(grid, point) if grid.ruled else tile


@lru_cache(maxsize=4096)
def overlay_tile(grid: Grid, point: Point, owner: int | None, highlight: Highlight | None) -> Tile:
    """What a stone, a highlight or both draw over the empty tile."""
    background = _background(grid, point, highlight)
    tile = _ground(grid, point, background)
    if owner is None:
        if highlight and highlight.ghost and grid.has_discs and not grid.rules.on_cells:
            ghost = _ground(grid, point, WOOD) | disc(grid, background, WOOD)
            return ghost | _text(highlight.symbol, _highlight_style(grid, highlight, background))
        return tile | _vacancy_mark(grid, highlight, background) if highlight else tile
    if grid.has_discs:
        return tile | _disc_stone(grid, owner, highlight, background)
    if grid.has_wide_stones:
        return _wide_stone(grid, owner, background)
    return tile | _glyph_stone(grid, owner, highlight, background)


def _background(grid: Grid, point: Point, highlight: Highlight | None) -> str:
    if not grid.rules.on_cells:
        return highlight.crossing_colour if highlight else WOOD
    if highlight:
        return highlight.cell_colour
    is_light = not grid.ruled and (point.column + point.row) % 2 == 1
    return LIGHT_SLATE if is_light else DARK_SLATE


def _ground(grid: Grid, point: Point, background: str) -> Tile:
    """What lies under a stone: a crossing, or a blank cell."""
    style = f"bg:{background} fg:#808080"
    tile = {(x, y): (" ", style) for x in grid.columns for y in grid.rows}
    if not grid.rules.on_cells:
        return tile | crossing(grid, point, background)
    if grid.tile_height == 1:
        tile[0, 0] = (grid.theme.either("·", "."), style)
    return tile


def _vacancy_mark(grid: Grid, highlight: Highlight, background: str) -> Tile:
    style = _highlight_style(grid, highlight, background)
    symbol = highlight.symbol
    if grid.has_wide_stones:  # the column to the left may be half of a stone
        if highlight.always_framed:
            symbol = highlight.frame[0] + (symbol or highlight.frame)[-1]
        return _text(symbol or highlight.frame, style)
    if symbol and not highlight.always_framed:
        return _text(symbol, style)
    return _frame(highlight, style) | _text(symbol[-1:], style)


def _wide_stone(grid: Grid, owner: int, background: str) -> Tile:
    """It leaves no room for a frame, so a highlight is only the colour round it."""
    stone = stone_style(grid.rules, owner)
    style = f"bg:{background} fg:{stone.fill}"  # the ink is for a font without colour emoji
    return {(0, 0): (stone.wide_shape, style), (1, 0): ("", style)}


def _disc_stone(grid: Grid, owner: int, highlight: Highlight | None, background: str) -> Tile:
    rules = grid.rules
    stone = stone_style(rules, owner)
    fill, ink = stone.fill, stone.ink
    if highlight == FIRST_STONE and rules.on_cells:  # a shadow of the stone that it will be
        fill, ink = ink, fill
    tile = disc(grid, fill, background)
    # Black and white need no glyph to tell them apart, and writing would dent their smallest disc.
    if rules.on_cells or (highlight and highlight.frame and grid.tile_height > 2):
        on_stone = f"bold bg:{fill} fg:{ink}"
        return tile | _text(stone.shape, on_stone) | _frame(highlight, on_stone)
    return tile


def _glyph_stone(grid: Grid, owner: int, highlight: Highlight | None, background: str) -> Tile:
    """A stone that is only its player's glyph, repeated to fill a large cell."""
    rules = grid.rules
    glyph = grid.theme.glyph(rules, owner)
    stone = stone_style(rules, owner)
    # A white letter would be faint on wood.
    paper, ink = (background, stone.fill) if rules.on_cells else (stone.fill, stone.ink)
    style = f"bold bg:{paper} fg:{ink}"
    rows = grid.rows if rules.on_cells else range(1)
    if len(rows) >= 5:  # tall enough for a margin
        rows = rows[1:-1]
    edge = max(-grid.columns.start, 1)
    tile = {(x, y): (glyph, style) for x in range(1 - edge, edge) for y in rows}
    if highlight:
        tile |= _frame(highlight, _highlight_style(grid, highlight, background), edge, rows)
    return tile


def _text(text: str, style: str) -> Tile:
    return {(x, 0): (character, style) for x, character in enumerate(text)}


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


def _highlight_style(grid: Grid, highlight: Highlight, background: str) -> str:
    usual_ink = "#ffffff" if grid.rules.on_cells else "#000000"
    return f"bold bg:{background} fg:{highlight.ink or usual_ink}"
