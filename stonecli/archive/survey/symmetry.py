"""The ways to turn or mirror a board onto itself: eight for a square, four for an oblong."""

from functools import lru_cache
from itertools import product

from stonecli.rules.codes import CELLS, MARGIN, NO_CELL, STRIDE


def symmetry_count(width: int, height: int) -> int:
    return 8 if width == height else 4


@lru_cache(maxsize=32)
def cell_images(width: int, height: int) -> list[int]:
    """Where each cell goes, at symmetry * CELLS + cell. Symmetry 0 moves nothing."""
    images = [NO_CELL] * (8 * CELLS)
    corner = MARGIN * STRIDE + MARGIN
    for symmetry in range(symmetry_count(width, height)):
        for column, row in product(range(width), range(height)):
            across = width - 1 - column if symmetry & 1 else column
            up = height - 1 - row if symmetry & 2 else row
            image = across * STRIDE + up if symmetry & 4 else up * STRIDE + across
            images[symmetry * CELLS + corner + row * STRIDE + column] = corner + image
    return images
