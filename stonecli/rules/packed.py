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


def pack_untrusted(turn: Turn, turn_type: type[Turn]) -> tuple[int, Turn]:
    """Packs a caller's turn, and gives it back as that type, in plain integers.

    The board trusts its cells, and other numbers, such as NumPy's, can overflow in making one.
    Raises TypeError if it is no turn.
    """
    if not _is_plain(turn):
        try:
            points, replaces = turn
            plain = Turn(tuple([Point(int(x), int(y)) for x, y in points]), bool(replaces))
        except (TypeError, ValueError, OverflowError):
            plain = None
        if plain is None or plain != turn:
            raise TypeError(f"{turn!r} is not a Turn with a tuple of Points in whole numbers")
        turn = plain
    return pack_turn(turn), turn_type(*turn)


def _is_plain(turn: Turn) -> bool:
    if not isinstance(turn, Turn):
        return False
    if type(turn.points) is not tuple or type(turn.replaces) is not bool:
        return False
    for point in turn.points:
        if type(point) is not Point or type(point.column) is not int or type(point.row) is not int:
            return False
    return True


def unpack_turn(turn: int) -> Turn:
    """The Turn that a packed turn stands for."""
    kind, first, second = unpack(turn)
    points = [Point.at(cell) for cell in [first, second] if cell != codes.NO_CELL]
    return Turn(tuple(points), replaces=kind == codes.REPLACE)
