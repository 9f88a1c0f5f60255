"""A whole turn in one integer, which is how all compiled code holds one.

From the lowest bit up, the fields are the first cell, the second cell and the kind. NO_CELL and
PLACE are both 0, so a single placed stone packs to its own cell.
"""

from stonecli.rules import codes
from stonecli.rules.turns import Point, Turn


def pack(kind: int, first: int, second: int) -> int:
    """The packed turn of this kind on these cells. A cell that it lacks is NO_CELL."""
    return (kind * codes.CELL_VALUES + second) * codes.CELL_VALUES + first


def unpack(turn: int) -> tuple[int, int, int]:
    """The kind, the first cell and the second cell of a packed turn."""
    rest, first = turn // codes.CELL_VALUES, turn % codes.CELL_VALUES
    return rest // codes.CELL_VALUES, first, rest % codes.CELL_VALUES


def pack_turn(turn: Turn) -> int:
    """Packs a Turn. One that no game has becomes one that every game refuses."""
    if len(turn.points) > 2 or (turn.replaces and not turn.points):
        return pack(codes.REPLACE, codes.OUTSIDE, codes.OUTSIDE)
    cells = [point.cell for point in turn.points] + [codes.NO_CELL, codes.NO_CELL]
    return pack(turn.kind, cells[0], cells[1])


def unpack_turn(turn: int) -> Turn:
    """The Turn that a packed turn stands for."""
    kind, first, second = unpack(turn)
    points = [Point.at(cell) for cell in [first, second] if cell != codes.NO_CELL]
    return Turn(tuple(points), replaces=kind == codes.REPLACE)
