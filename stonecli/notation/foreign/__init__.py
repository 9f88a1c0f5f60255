"""Other programs' record formats."""

from collections.abc import Callable, Iterable, Iterator

from stonecli.notation.record import Record
from stonecli.rules.games import Options

Reader = Callable[[Iterable[bytes], Options, str | None], Iterator[Record]]


def foreign_reader(head: bytes) -> Reader | None:
    """The reader for a file that starts with these bytes, unless it is our own notation."""
    return None
