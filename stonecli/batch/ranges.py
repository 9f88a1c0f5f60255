"""Cuts a large file into ranges on disk, which the workers then read for themselves.

That costs far less than sending them the bytes, but holds only while unpacking and decoding would
leave the file as it is. This process reads only the file that it has opened, and takes back any
range that a worker no longer finds at the path.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from zlib import crc32

from stonecli.batch.cuts import FilePart, FileRange, count_lines, find_cut
from stonecli.batch.unpack import ByteCounter, Source, read_blocks
from stonecli.decoding import transcoded
from stonecli.notation.buffer import ReadBuffer


class StoredFile:
    """A source that may be, byte for byte, a file on disk."""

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
