"""Points and turns, and their names."""

from typing import NamedTuple

from stonecli.rules.codes import MARGIN, MAX_SIDE, OUTSIDE, PLACE, REPLACE, RESIGN, STRIDE

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
# No board has a column I, but a record can name it, and the referee has to say so.
COLUMN_I = -(10**9)


class Point(NamedTuple):
    """A place on or off a board, counted from 0 at the bottom left."""

    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Point":
        """The point that `K10` or `c3` names."""
        letter, digits = name[:1].upper(), name[1:]
        if not (name.isascii() and letter.isalpha() and digits.isdigit()):
            raise ValueError(f"{name!r} is not a point, such as K10 or c3")
        return cls(COLUMN_I if letter == "I" else COLUMNS.index(letter), int(digits) - 1)

    @classmethod
    def at(cls, cell: int) -> "Point":
        row, column = divmod(cell, STRIDE)
        return cls(column - MARGIN, row - MARGIN)

    @property
    def cell(self) -> int:
        column, row = self
        if 0 <= column < MAX_SIDE and 0 <= row < MAX_SIDE:
            return (row + MARGIN) * STRIDE + column + MARGIN
        return OUTSIDE

    @property
    def has_name(self) -> bool:
        """False only for an offset from the centre that lands left of A or below row 0."""
        return (0 <= self.column < len(COLUMNS) or self.column == COLUMN_I) and self.row >= -1

    def __str__(self) -> str:
        if not self.has_name:
            return f"(column {self.column + 1}, row {self.row + 1})"
        return f"{'I' if self.column == COLUMN_I else COLUMNS[self.column]}{self.row + 1}"


class Turn(NamedTuple):
    """What one player does: places one or two stones, replaces one, or resigns."""

    points: tuple[Point, ...]
    replaces: bool = False

    @property
    def kind(self) -> int:
        return REPLACE if self.replaces else PLACE if self.points else RESIGN

    def __str__(self) -> str:
        return "x" * self.replaces + "+".join(map(str, self.points)) or "resign"


RESIGNATION = Turn(())
