"""The list of formats, and the opening of a source in the one that its content shows."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from stonecli.decoding import transcoded, wide_encoding
from stonecli.formats import detection
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record
from stonecli.rules.variants import Options

# Takes a source's bytes, the rule flags, and its encoding if that is known.
RecordReader = Callable[[Iterable[bytes], Options, str | None], Iterator[Record]]

_FIRST_BYTES = 16  # all that a slow pipe has to give, if it starts with a tag or a move
_LONGEST_PREAMBLE = 65536  # of text above the first game of another format


class Format(NamedTuple):
    """A way of writing records. One without `detect` and `read` is read as our own notation."""

    name: str  # as `convert --to` takes it
    write: Callable[[Record], str]  # raises CannotHold
    between: str  # what is written between two games
    detect: Callable[[str], int | None] | None = None  # where its first game starts in a text
    read: RecordReader | None = None


def _lazy(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported only when it is first called."""
    load = cache(lambda: getattr(import_module(module), function))
    return lambda *arguments: load()(*arguments)


FORMATS = (
    Format("stones", write=_lazy("stonecli.notation.writer", "write_record"), between="\n"),
    Format(
        "pente-org",
        write=_lazy("stonecli.formats.pente_org", "write_pente_org"),
        between="\r\n",
    ),
    Format(
        "sgf",
        detect=detection.find_sgf,
        read=_lazy("stonecli.formats.sgf.reader", "read_sgf"),
        write=_lazy("stonecli.formats.sgf.writer", "write_sgf"),
        between="\n",
    ),
    Format(
        "psq",
        detect=detection.find_psq,
        read=_lazy("stonecli.formats.psq.reader", "read_psq"),
        write=_lazy("stonecli.formats.psq.writer", "write_psq"),
        between="",
    ),
)


def open_games(
    blocks: Iterable[bytes], flags: Options, encoding: str | None
) -> ReadBuffer | Iterator[Record]:
    """Opens a source: as a buffer if it is in our notation, and otherwise as its records.

    Raises NoGames if it is not game records, and Unreadable if it cannot be read.
    """
    if isinstance(blocks, list) and len(blocks) == 1 and encoding in (None, "utf-8"):
        # A small file, a member of a zip or a converted game. There may be a great many.
        (whole,) = blocks
        if whole.isascii() and detection.starts_plainly(whole):
            detection.check_is_not_playok(whole)
            return ReadBuffer.holding(whole)

    source = ReadBuffer(iter(blocks))
    source.fill(_FIRST_BYTES)
    if not detection.starts_plainly(source.data):
        source.fill(_LONGEST_PREAMBLE)
    if detection.starts_plainly(source.data):
        detection.check_is_not_playok(source.data)
        return ReadBuffer(transcoded(source.rest(), encoding))

    head = source.data[:_LONGEST_PREAMBLE]
    detection.check_is_supported(head)
    encoding = encoding or wide_encoding(head)
    if encoding:
        head = b"".join(transcoded([head], encoding))
        detection.check_is_supported(head)
    if read := foreign_reader(head):
        return read(source.rest(), flags._replace(first=None), encoding)  # it has its own colours
    detection.check_is_text(head)
    from stonecli.formats.game_or_prose import refusal_of  # a plain game does without it

    text = ReadBuffer(transcoded(source.rest(), encoding))
    refused = refusal_of(text, flags)
    return iter([refused]) if refused else text


def foreign_reader(head: bytes) -> RecordReader | None:
    """The reader of the format whose game comes first in these bytes. None for our notation."""
    text = head.decode(errors="replace").replace("\ufeff", "").replace("\r", "\n")
    readers_by_start = {
        start: format.read
        for format in FORMATS
        if format.detect and (start := format.detect(text)) is not None
    }
    first = min(readers_by_start, default=None)
    if first is None or detection.is_only_mentioned(text, first):
        return None
    return readers_by_start[first]
