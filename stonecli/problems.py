"""What can be wrong with a record, or worth a remark."""

from typing import NamedTuple

from stonecli import limits

HOLDS_NO_GAME = "it holds no game"
HIDDEN = "it is hidden"
MIXED_FORMATS = "records in another format start here; give each format a file of its own"
TOO_LONG = f"this record is longer than {limits.RECORD_BYTES // limits.MB} MB"
TOO_MANY_TURNS = f"this record has more than {limits.TURNS:,} turns"
TOO_DEEP = f"variations nest more than {limits.VARIATION_DEPTH:,} deep"

# These remark on the play, or on what the user asked for. Any other note doubts the reading.
_NOT_ABOUT_READING = ("repeat", "repetition", "overridden-tag")


class Problem(NamedTuple):
    """A problem or a note. Lines, columns and turns count from 1; `length` is in characters."""

    code: str
    message: str
    line: int | None = None
    column: int | None = None
    length: int = 1
    turn: int | None = None
    hint: str | None = None


def is_about_reading(note: Problem) -> bool:
    """Whether a note is about how a record was read, so that `verify --strict` fails on it."""
    return note.code not in _NOT_ABOUT_READING


class Unreadable(Exception):
    """Input that gives no game, or no more. The text is the cause, in one line."""

    code = "unreadable"


class NoGames(Unreadable):
    """Input that is sound, but is not game records. Folder and archive walks skip it."""


class OverLimit(Unreadable):
    code = "limit"
