"""Draws a round stone with block characters: each is the one that best fits its part of a circle.

Only Unicode's Block Elements are used, which terminals have long had. Sextants and octants would
be finer, but many fonts lack them.
"""

from functools import lru_cache
from itertools import product
from math import hypot

from stonecli.ui.art.grid import Grid, Tile

# A shape is a set of a character's 8 by 8 parts, each counted across and down from its top left.
_Shape = frozenset[tuple[int, int]]


def _rectangle(left: int, top: int, right: int, bottom: int) -> _Shape:
    return frozenset(product(range(left, right), range(top, bottom)))


_WHOLE = _rectangle(0, 0, 8, 8)
_BLOCKS = {
    " ": _Shape(),
    "▘": _rectangle(0, 0, 4, 4),
    "▝": _rectangle(4, 0, 8, 4),
    "▖": _rectangle(0, 4, 4, 8),
    "▗": _rectangle(4, 4, 8, 8),
    **{block: _rectangle(0, 8 - height, 8, 8) for height, block in enumerate("▁▂▃▄▅▆▇", 1)},
    **{block: _rectangle(0, 0, width, 8) for width, block in enumerate("▏▎▍▌▋▊▉", 1)},
}
# With its two colours exchanged, a block draws the rest of the character.
_SHAPES = {
    (block, exchanged): _WHOLE - shape if exchanged else shape
    for block, shape in _BLOCKS.items()
    for exchanged in (False, True)
}


@lru_cache(maxsize=128)
def disc(grid: Grid, fill: str, background: str) -> Tile:
    """A disc that all but fills a tile. The characters that it doesn't reach are left out."""
    tile = {}
    for offset, (block, exchanged) in _blocks(grid).items():
        ink, paper = (background, fill) if exchanged else (fill, background)
        tile[offset] = (block, f"bg:{paper} fg:{ink}")
    return tile


@lru_cache(maxsize=8)
def _blocks(grid: Grid) -> dict[tuple[int, int], tuple[str, bool]]:
    # In characters. Half a column stays free at each side, and an eighth of a row above and below.
    half_width, half_height = grid.tile_width / 2 - 0.5, grid.tile_height / 2 - 0.125
    if grid.rules.on_cells and grid.tile_height >= 5:  # a large cell shows round its stone
        half_width, half_height = half_width - 0.5, half_height - 0.25
    blocks = {}
    for (column, x), (row, y) in product(enumerate(grid.columns), enumerate(grid.rows)):
        # From the middle of the disc to the middle of this character's first part.
        left, top = column + 1 / 16 - grid.tile_width / 2, row + 1 / 16 - grid.tile_height / 2
        covered = frozenset(
            (across, down)
            for across, down in _WHOLE
            if hypot((left + across / 8) / half_width, (top + down / 8) / half_height) <= 1
        )
        best = _best_block(covered)
        if _SHAPES[best]:
            blocks[x, y] = best
    return blocks


@lru_cache(maxsize=256)
def _best_block(shape: _Shape) -> tuple[str, bool]:
    """Of two that fit equally well it takes the smaller, so that a disc's halves match."""
    return min(_SHAPES, key=lambda block: (len(_SHAPES[block] ^ shape), len(_SHAPES[block])))
