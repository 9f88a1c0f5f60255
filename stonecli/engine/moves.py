"""A whole turn in one integer: the first cell, the second shifted by SECOND, and a flag."""

from stonecli.rules.turns import Point, Turn

NO_MOVE = 0
CELL_BITS = 0x7FF
SECOND = 11
REPLACES = 1 << 22
LIST_ROOM = 2200  # the longest list of moves: every turn on 8x8


def turn_of(move: int) -> Turn:
    cells = (move & CELL_BITS, move >> SECOND & CELL_BITS)
    return Turn(tuple(sorted(Point.at(cell) for cell in cells if cell)), bool(move & REPLACES))


def move_of(turn: Turn) -> int:
    cells = sorted(point.cell for point in turn.points)
    return (
        sum(cell << SECOND * place for place, cell in enumerate(cells)) | REPLACES * turn.replaces
    )
