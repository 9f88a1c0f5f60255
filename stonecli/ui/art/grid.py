"""The scales at which a board can be drawn.

Each point has a tile: the small rectangle of characters that belongs to it. A board is either wood
with stones on the crossings of its lines, or slate with stones in cells.
"""

from collections.abc import Iterable
from typing import NamedTuple

from stonecli.rules.variants import Rules
from stonecli.ui.canvas import StyledChar
from stonecli.ui.theme import Theme

# Characters by their offset, right and down, from the middle of the point.
Tile = dict[tuple[int, int], StyledChar]

# Widths and heights of a tile, largest first. A character is about twice as high as it is wide.
# A disc's tile has one column more than a square, which keeps it apart from the next disc.
_CROSSING_SIZES_FOR_DISCS = ((11, 5), (7, 3), (5, 2), (2, 1))
_CROSSING_SIZES_FOR_LETTERS = ((4, 2), (2, 1))
_CELL_SIZES_FOR_DISCS = ((19, 9), (15, 7), (11, 5), (7, 3), (5, 2), (3, 1), (2, 1))
_CELL_SIZES_FOR_LETTERS = ((12, 6), (8, 4), (6, 3), (4, 2), (3, 1), (2, 1))
_MAX_CHARACTERS = 8000  # in a board. Every frame compares them all, so more would slow a click


class Grid(NamedTuple):
    """A board at one scale."""

    rules: Rules
    theme: Theme
    tile_width: int
    tile_height: int

    @property
    def has_discs(self) -> bool:
        """Whether a stone is a disc of block characters."""
        return self.theme.rich and self.tile_height > 1

    @property
    def has_wide_stones(self) -> bool:
        """Whether a stone is one double-width character, which is its whole tile."""
        return self.theme.rich and self.tile_height == 1 and not self.rules.on_cells

    @property
    def has_lines_between_rows(self) -> bool:
        """The middle of a disc of even height is between rows, where only an underline runs."""
        return self.has_discs and self.tile_height % 2 == 0 and not self.rules.on_cells

    @property
    def ruled(self) -> bool:
        """Whether lines run between the cells. If not, the cells are chequered."""
        return self.rules.on_cells and self.tile_height > 1 and not self.has_discs

    @property
    def columns(self) -> range:
        """The offsets across a tile, without its ruling."""
        return self._offsets(self.tile_width)

    @property
    def rows(self) -> range:
        """The offsets down a tile, without its ruling."""
        return self._offsets(self.tile_height)

    def _offsets(self, length: int) -> range:
        if self.ruled:
            length -= 1
        first = -((length - 1) // 2)
        return range(first, first + length)


def grids(rules: Rules, theme: Theme) -> list[Grid]:
    """Every scale at which this board can be drawn, largest first."""
    sizes: Iterable[tuple[int, int]]
    if rules.on_cells:
        sizes = _CELL_SIZES_FOR_DISCS if theme.rich else _CELL_SIZES_FOR_LETTERS
    else:
        sizes = _CROSSING_SIZES_FOR_DISCS if theme.rich else _CROSSING_SIZES_FOR_LETTERS
    room = _MAX_CHARACTERS // (rules.width * rules.height)
    return [Grid(rules, theme, width, height) for width, height in sizes if width * height <= room]
