"""Recognises a start position, even rotated or mirrored."""

from stonecli.rules.setups import Setup
from stonecli.rules.symmetry import Symmetries, symmetries_of
from stonecli.rules.variants import Rules


def least_image(rules: Rules, start: Setup) -> tuple[int, list[int]]:
    """A 64-bit hash that the position shares with its images, and the symmetries to the least."""
    from hashlib import blake2b  # slow to load, and few collections need it

    symmetries = symmetries_of(rules.width, rules.height)
    images = [_image(start, symmetries, way) for way in range(symmetries.count)]
    least = min(images)
    text = repr((least, start.to_move, start.captured, start.out, start.mid_turn))
    digest = blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest), [way for way, image in enumerate(images) if image == least]


def _image(start: Setup, symmetries: Symmetries, way: int) -> list[list[int]]:
    """The cells of each player's stones, and then of what each last replaced."""
    replaced = [[point] if point else [] for point in start.last_replaced]
    return [
        sorted(symmetries.cell_image(point.cell, way) for point in points)
        for points in (*start.stones, *replaced)
    ]
