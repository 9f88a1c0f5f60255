"""What can be wrong with a record, or worth a remark."""

from typing import NamedTuple

CODES = (
    "unreadable",
    "syntax",
    "bad-tag",
    "unknown-game",
    "ambiguous-game",
    "off-board",
    "occupied",
    "same-point",
    "not-opponent",
    "short-turn",
    "wrong-turn",
    "opening",
    "after-end",
    "wrong-result",
    "unfinished",
    "match",
    "limit",
)
NOTE_CODES = ("move-number", "repeat", "repetition", "overridden-tag", "unknown-tag", "match", "encoding")


class Problem(NamedTuple):
    """A problem or a note. Lines, columns and turns count from 1; `length` is in characters."""

    code: str
    message: str
    line: int | None = None
    column: int | None = None
    length: int = 1
    turn: int | None = None
    hint: str | None = None


class Unreadable(Exception):
    """Input that gives no game, or no more. The text is the cause, in one line."""

    code = "unreadable"


class NoGames(Unreadable):
    """Input that is sound, but is not game records. Folder and archive walks skip it."""


class OverLimit(Unreadable):
    code = "limit"
