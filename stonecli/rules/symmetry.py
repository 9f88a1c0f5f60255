"""The ways to turn or mirror a board onto itself: eight for a square, four for an oblong."""

from functools import lru_cache
from itertools import product

from stonecli.rules import codes, packed
from stonecli.rules.arrays import filled
from stonecli.rules.turns import Point


class Symmetries:
    """A board's symmetries, numbered from 0, which moves nothing, up to `count`."""

    def __init__(self, width: int, height: int) -> None:
        transposings = [False, True] if width == height else [False]
        ways = list(product(transposings, [False, True], [False, True]))
        self.count = len(ways)
        self._images = filled(codes.SYMMETRIES * codes.CELLS, codes.NO_CELL)
        self._inverses = filled(codes.SYMMETRIES, 0)
        for symmetry, (transposed, upside_down, mirrored) in enumerate(ways):
            # Transposing exchanges the two flips, so undoing it must exchange them too.
            undoing = (True, mirrored, upside_down) if transposed else ways[symmetry]
            self._inverses[symmetry] = ways.index(undoing)
            for column, row in product(range(width), range(height)):
                across = width - 1 - column if mirrored else column
                up = height - 1 - row if upside_down else row
                image = Point(up, across) if transposed else Point(across, up)
                self._images[symmetry * codes.CELLS + Point(column, row).cell] = image.cell

    def cell_image(self, cell: int, symmetry: int) -> int:
        """Where a symmetry takes a cell. NO_CELL stays NO_CELL."""
        return self._images[symmetry * codes.CELLS + cell]

    def turn_image(self, turn: int, symmetry: int) -> int:
        """Where a symmetry takes a packed turn. Of two stones, the lower cell comes first."""
        if turn < codes.CELLS:  # a single placed stone
            return self.cell_image(turn, symmetry)
        kind, first, second = packed.unpack(turn)
        first, second = self.cell_image(first, symmetry), self.cell_image(second, symmetry)
        if second != codes.NO_CELL and second < first:
            first, second = second, first
        return packed.pack(kind, first, second)

    def inverse(self, symmetry: int) -> int:
        """The symmetry that undoes this one."""
        return self._inverses[symmetry]


symmetries_of = lru_cache(maxsize=64)(Symmetries)
