"""How the games of two stones a turn weigh a window, by a player's distance from it."""


def _by_distance(*values: int) -> list[int]:
    return [*values, *[0] * (64 - len(values))]


WORTH = _by_distance(200, 70, 48, 22, 9, 3, 1)

# For ordering attacks: what it is worth to place, or to replace, a stone in such a window.
PLACING = _by_distance(0, 20, 20, 45, 15, 3, 1)
REPLACING = _by_distance(0, 10, 10, 8, 15, 13, 2)
RETAKE = 31  # the stalemate rule protects a stone that was taken straight back
UNDOABLE = 25  # any other replacement can be undone
TEAMWORK = 20  # two stones in one window
