"""Points and turns, and their usual names."""

from typing import NamedTuple

from stonecli.rules.codes import MARGIN, MAX_SIDE, OUTSIDE, PLACE, REPLACE, RESIGN, STRIDE

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
COLUMNS_WITH_I = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # as most Gomoku and Connect6 sources letter them
# The usual lettering has no column I, but a record can name it, and the referee has to say so.
COLUMN_I = -(10**9)


class Point(NamedTuple):
    """A place on or off a board, counted from 0 at the bottom left."""

    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Point":
        """The point that a name such as `K10` or `c3` gives. ValueError if it is no name."""
        letter, digits = name[:1].upper(), name[1:]
        if not (name.isascii() and letter.isalpha() and digits.isdigit()):
            raise ValueError(f"{name!r} is not a point, such as K10 or c3")
        return cls(COLUMN_I if letter == "I" else COLUMNS.index(letter), int(digits) - 1)

    @classmethod
    def at(cls, cell: int) -> "Point":
        """The point at this index of a board's cells."""
        row, column = divmod(cell, STRIDE)
        return cls(column - MARGIN, row - MARGIN)

    @property
    def cell(self) -> int:
        """This point's index in a board's cells, or OUTSIDE if no board reaches it."""
        column, row = self
        if 0 <= column < MAX_SIDE and 0 <= row < MAX_SIDE:
            return (row + MARGIN) * STRIDE + column + MARGIN
        return OUTSIDE

    def name(self, letters: str = COLUMNS) -> str | None:
        """The name where columns have these letters. An offset far from the centre has none."""
        if self.row < -1 or not (0 <= self.column < len(letters) or self.column == COLUMN_I):
            return None
        return f"{'I' if self.column == COLUMN_I else letters[self.column]}{self.row + 1}"

    def text(self, letters: str = COLUMNS) -> str:
        """The name, or else the column and row in words."""
        return self.name(letters) or f"(column {self.column + 1}, row {self.row + 1})"

    def __str__(self) -> str:
        return self.text()


class Turn(NamedTuple):
    """What one player does: places one or two stones, replaces one, or resigns."""

    points: tuple[Point, ...]
    replaces: bool = False

    @classmethod
    def named(cls, text: str) -> "Turn":
        """The turn that `c3+d4`, `xc3`, `K10` or `resign` gives. ValueError for any other text."""
        words = text.strip().lower()
        if words == "resign":
            return cls(())
        replaces = words.startswith("x") and not words[1:2].isdigit()  # X is a column too
        names = (words[1:] if replaces else words).split("+")
        try:
            return cls(tuple([Point.named(name.strip()) for name in names]), replaces)
        except ValueError:
            raise ValueError(f"{text[:40]!r} is not a turn, such as K10, c3+d4 or xc3") from None

    @property
    def kind(self) -> int:
        if self.replaces:
            return REPLACE
        return PLACE if self.points else RESIGN

    def text(self, letters: str = COLUMNS) -> str:
        """The turn as it is written where columns have these letters."""
        stones = "+".join([point.text(letters) for point in self.points])
        return f"x{stones}" if self.replaces else stones or "resign"

    def __str__(self) -> str:
        return self.text()


class LowerCaseTurn(Turn):
    """A turn of a game played on cells. It is equal to the plain Turn, but prints as `c3+d4`."""

    __slots__ = ()

    def __str__(self) -> str:
        return self.text().lower()

    def __repr__(self) -> str:
        return repr(Turn(*self))


RESIGNATION = Turn(())


def same_turn(one: Turn, other: Turn) -> bool:
    """Whether two turns differ at most in the order of their stones."""
    return one.replaces == other.replaces and set(one.points) == set(other.points)


class Played(NamedTuple):
    """A turn that was played, and what it did."""

    player: int
    turn: Turn
    captured: tuple[Point, ...] = ()
    repeated: bool = False  # the same replacement as on the player's previous turn
    occurrence: int = 1  # how often the position after it has stood
