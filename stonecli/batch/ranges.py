"""Finds where on disk the parts of a large file are, so that they need not be sent to workers."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.cuts import FilePart
from stonecli.batch.walk import STDIN


class FileRange(NamedTuple):
    """Bytes that a worker can read for itself, which costs far less than sending them."""

    path: str
    offset: int
    length: int

    def read(self) -> bytes:
        with open(self.path, "rb") as stream:
            stream.seek(self.offset)
            return stream.read(self.length)


class PartLocator:
    """Finds a source's parts on disk, unless unpacking or decoding has changed them.

    The first part is compared with the file. So is each later one, unless the source is still all
    ASCII, which decoding leaves as it is when no encoding is named.
    """

    def __init__(self, file: str, encoding: str | None) -> None:
        self._file = file
        self._is_ascii = encoding is None
        self._path = ""  # set with the first part
        self._differs = file == STDIN

    def watched(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """The source's own blocks, which must be read through this."""
        for block in blocks:
            self._is_ascii = self._is_ascii and block.isascii()
            yield block

    def locate(self, part: FilePart) -> FileRange | bytes:
        """Where the next part is, or else its text."""
        if not self._differs and not (self._path and self._is_ascii):
            self._path = self._path or os.path.realpath(self._file)
            self._differs = not _is_stored(part, self._path)
        if self._differs:
            return bytes(part.text)
        return FileRange(self._path, part.offset, len(part.text))


def _is_stored(part: FilePart, path: str) -> bool:
    if not os.path.isfile(path) or path.startswith("/dev/"):  # /dev/fd/0 differs in each process
        return False
    try:
        stored = FileRange(path, part.offset, len(part.text)).read()
    except OSError:
        return False
    return stored == bytes(part.text)
