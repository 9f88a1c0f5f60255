"""Cuts a file of our notation into parts that read as the whole would. It is compiled."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO, NamedTuple
from zlib import crc32

from stonecli.batch.fast.titles import shape_of
from stonecli.batch.unpack import ByteCounter, Source, read_blocks
from stonecli.decoding import transcoded
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.spelling import (
    PLAIN_NUMBER,
    PLAIN_RESULT,
    PLAIN_TAG,
    PLAIN_TURN,
    POINT,
    SEAT_OR_POINT,
)

_TURN = rf"{PLAIN_TURN}[*x]?[!?]*+(?:,|(?![^ {{\r\n]))"
_NUMBER = rf"(?:{PLAIN_NUMBER}(?:\.\.)? *+)"
_COMMENT = r"\{[^{}\r\n]*+\}"
_PLAIN_LINE = (
    rf"(?!{SEAT_OR_POINT})(?:{_NUMBER}?{_TURN} *+(?:{_COMMENT} *+)*+)++"
    rf"(?:{PLAIN_RESULT}(?: {_COMMENT})?)?"
)
_ANNOTATED_LINE = rf"{_NUMBER}{_TURN}(?:[^{{}}\[\r\n]++|{_COMMENT})*+"
_BREAKS = r"(?: *+\r?\n)++"
# Tags after a line of moves always start a game.
_LAST_LINES = (
    rf"\n(?:(?:{PLAIN_TAG} *+)*+| ++)(?:{_PLAIN_LINE}|{_ANNOTATED_LINE}){_BREAKS}"
    rf"(?:{PLAIN_RESULT}{_BREAKS})?"
)
_SOME_TAGS = r"(?:\[[^\]\n]*+\]\s*+){0,64}?"
_LATER_ROUND = rf'(?={_SOME_TAGS}\[Match "){_SOME_TAGS}\[Round "(?!1")'  # needs the one before it
_BEFORE_TAGS = rf"{_LAST_LINES}(?={PLAIN_TAG})(?!{_LATER_ROUND})"
# A title below a blank line does if it is plain, and if it cannot be the result of the game above.
_BEFORE_TITLES = (
    rf"{_LAST_LINES}(?=(?P<titles>(?:(?!x?{POINT})[-=#A-Za-z\x80-\xff][^\n]{{0,99}}+{_BREAKS}){{1,8}}+)"
    rf"(?:(?P<tag>{PLAIN_TAG})|1\. ?{POINT}))"
)
# But a lone stone above `1.` is prose.
_BEFORE_FIRST_MOVE = rf"\n(?!{_TURN} *+[{{\r\n]){_PLAIN_LINE}{_BREAKS}(?=1\. ?{POINT})"
_NEAR_BYTES = 4096
_MOST_TRIES = 8  # of titles, which the grammar may have to read


class FileRange(NamedTuple):
    """Bytes of the file that has this status, and that was at this path when it was opened."""

    path: str
    status: os.stat_result
    offset: int
    length: int

    def read(self, file: BinaryIO | None = None) -> bytes:
        """Reads them from the file, if it is open here. Raises OSError if the path has lost it."""
        if file is None:
            if not os.path.samestat(os.stat(self.path), self.status):  # a pipe would never open
                raise FileNotFoundError(self.path)
            with open(self.path, "rb") as reopened:
                return self.read(reopened)
        if not os.path.samestat(os.fstat(file.fileno()), self.status):
            raise FileNotFoundError(self.path)
        position = file.tell()
        file.seek(self.offset)
        data = file.read(self.length)
        file.seek(position)
        return data


class FilePart(NamedTuple):
    """Whole games as UTF-8, or where that is stored, with the line that they start on."""

    text: bytes | FileRange
    line: int

    def read(self, file: BinaryIO | None = None) -> bytes:
        return self.text if isinstance(self.text, bytes) else self.text.read(file)


def cut_parts(buffer: ReadBuffer, sizes: Iterable[int]) -> Iterator[FilePart]:
    """Takes parts of about these sizes, until the end is near or no place to cut is found."""
    for size in sizes if buffer.column == 1 else ():
        buffer.fill(size + 1)
        data, start = buffer.data, buffer.position
        cut = find_cut(data, start, start + size) if start + size < len(data) else None
        if cut is None:
            return
        part = FilePart(data[start:cut], buffer.line)
        buffer.position = cut
        buffer.line += count_lines(data, start, cut)
        yield part


def is_amid_match(buffer: ReadBuffer) -> bool:
    """Whether the next game is a round of a match that needs the one before it."""
    buffer.fill(_NEAR_BYTES)
    return bool(re.compile(rf"\s*+{_LATER_ROUND}".encode()).match(buffer.data, buffer.position))


def put_back(buffer: ReadBuffer, parts: list[FilePart], file: BinaryIO | None = None) -> None:
    """Restores the parts that were taken last. `file` is the open one that they are from."""
    buffer.data = b"".join([part.read(file) for part in parts] + [buffer.data[buffer.position :]])
    buffer.position, buffer.line = 0, parts[0].line


def find_cut(data: bytes, start: int, end: int) -> int | None:
    """A place near `end` where a game certainly begins, given that one begins at `start`."""
    before_tags = re.compile(_BEFORE_TAGS.encode())
    before_first_move = re.compile(_BEFORE_FIRST_MOVE.encode())
    for first in (max(end - _NEAR_BYTES, start), start):
        found = (
            before_tags.search(data, first, end)
            or before_first_move.search(data, first, end)
            or _before_titles(data, first, end)
        )
        # Moves in a comment that is left open are no moves, and so end no game.
        if found and data.rfind(b"{", start, found.end()) <= data.rfind(b"}", start, found.end()):
            return found.end()
    return None


def _before_titles(data: bytes, start: int, end: int) -> re.Match[bytes] | None:
    for found in islice(
        re.compile(_BEFORE_TITLES.encode()).finditer(data, start, end), _MOST_TRIES
    ):
        above = found[0].split().pop()
        has_ended = found["titles"].startswith(b"# ") or re.fullmatch(PLAIN_RESULT.encode(), above)
        is_parted = found[0].count(b"\n", len(found[0].rstrip())) > 1
        moves = data[data.rfind(b"\n1. ", 0, found.end()) + 1 : found.end()]
        is_closed = moves.count(b"(") <= moves.count(b")")
        if has_ended and is_parted and is_closed and shape_of(found["titles"], bool(found["tag"])):
            return found
    return None


def count_lines(data: bytes, start: int, end: int) -> int:
    """How many lines end between the offsets, in LF, CR or both. Some text must follow `end`.

    `bytes.count` is several times slower, and one process does this for all the others.
    """
    text = data  # when compiled, a pointer to it
    total = 0
    while start < end:
        # A count of one byte, with no branch, lets the C compiler look at sixteen bytes at once.
        stop = min(start + 240, end)
        count = 0
        for index in range(start, stop):
            is_lone_return = (text[index] == ord("\r")) & (text[index + 1] != ord("\n"))
            count += (text[index] == ord("\n")) | is_lone_return
        total += count
        start = stop
    return total


class StoredFile:
    """A source that may be, byte for byte, a file on disk, whose ranges the workers can then read.

    That costs far less than sending them the bytes. This process reads only the file that it has
    opened, and takes back any range that a worker no longer finds at the path.
    """

    def __init__(self, source: Source, encoding: str | None, counter: ByteCounter) -> None:
        self._file = file = source.file
        self._path = os.path.realpath(source.name)
        self._status: os.stat_result | None = None  # unless a worker could not read it
        with suppress(OSError, ValueError):
            if file and encoding is None and os.path.isfile(self._path):
                status = os.fstat(file.fileno())
                self._status = status if os.path.samestat(status, os.stat(self._path)) else None
        self._counter = counter
        self._length = self._checksum = 0  # of the text so far

    def watched(self, text: Iterable[bytes]) -> Iterator[bytes]:
        """The source's text from its start, which the buffer must read through this."""
        for block in text:
            if self._status:
                self._length += len(block)
                self._checksum = crc32(block, self._checksum)
            yield block

    def cut_parts(self, buffer: ReadBuffer, sizes: Iterable[int]) -> Iterator[FilePart]:
        """Takes parts of about these sizes from the buffer's stream, for as long as it can."""
        file, status, self._status = self._file, self._status, None
        if not (file and status) or buffer.column != 1:
            return

        def read(offset: int, length: int) -> bytes:
            with suppress(OSError):  # the stream will meet it too, and report it
                return FileRange(self._path, status, offset, length).read(file)
            return b""

        def text_from(offset: int) -> Iterator[bytes]:
            file.seek(offset)
            yield from transcoded(read_blocks(file, self._counter))

        if crc32(read(0, self._length)) != self._checksum:
            return
        offset = self._length - len(buffer.data) + buffer.position
        for size in sizes:
            data = read(offset, size + 1)
            cut = find_cut(data, 0, size) if len(data) > size else None
            if cut is None or not (data.isascii() or _is_left_by_decoding(data[:cut])):
                return
            part = FilePart(FileRange(self._path, status, offset, cut), buffer.line)
            offset += cut
            self._counter.count_read(cut)
            buffer.restart(text_from(offset), buffer.line + count_lines(data, 0, cut))
            yield part


def _is_left_by_decoding(data: bytes) -> bool:
    return next(transcoded([data])) == data
