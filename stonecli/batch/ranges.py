"""Cuts a large file into ranges on disk, which the workers then read for themselves.

That costs far less than sending them the bytes, but holds only while unpacking and decoding would
leave the file as it is.
"""

import os
from collections.abc import Iterable, Iterator
from zlib import crc32

from stonecli.batch.cuts import FilePart, FileRange, count_lines, find_cut
from stonecli.batch.unpack import ByteCounter, cannot_read, read_blocks
from stonecli.batch.walk import STDIN
from stonecli.decoding import transcoded
from stonecli.notation.buffer import ReadBuffer


class StoredFile:
    """A source that may be, byte for byte, a file on disk."""

    def __init__(self, name: str, encoding: str | None, counter: ByteCounter) -> None:
        self._path = os.path.realpath(name)
        is_shared = name != STDIN and not self._path.startswith("/dev/")  # each has its /dev/fd/0
        self._may_be_stored = is_shared and encoding is None and os.path.isfile(self._path)
        self._counter = counter
        self._length = self._checksum = 0  # of the text so far

    def watched(self, text: Iterable[bytes]) -> Iterator[bytes]:
        """The source's text from its start, which the buffer must read through this."""
        for block in text:
            if self._may_be_stored:
                self._length += len(block)
                self._checksum = crc32(block, self._checksum)
            yield block

    def cut_parts(self, buffer: ReadBuffer, sizes: Iterable[int]) -> Iterator[FilePart]:
        """Takes parts of about these sizes from the buffer's stream, for as long as it can."""
        is_stored = self._may_be_stored and crc32(self._read(0, self._length)) == self._checksum
        self._may_be_stored = False
        if not is_stored or buffer.column != 1:
            return
        offset = self._length - len(buffer.data) + buffer.position
        for size in sizes:
            data = self._read(offset, size + 1)
            cut = find_cut(data, 0, size) if len(data) > size else None
            if cut is None or not (data.isascii() or _is_left_by_decoding(data[:cut])):
                return
            part = FilePart(FileRange(self._path, offset, cut), buffer.line)
            offset += cut
            self._counter.count_read(cut)
            buffer.restart(self._text_from(offset), buffer.line + count_lines(data, 0, cut))
            yield part

    def _read(self, offset: int, length: int) -> bytes:
        try:
            return FileRange(self._path, offset, length).read()
        except OSError:  # the stream will meet it too, and report it
            return b""

    def _text_from(self, offset: int) -> Iterator[bytes]:
        try:
            with open(self._path, "rb") as stream:
                stream.seek(offset)
                yield from transcoded(read_blocks(stream, self._counter))
        except OSError as error:
            raise cannot_read(error) from None


def _is_left_by_decoding(data: bytes) -> bool:
    return next(transcoded([data])) == data
