"""Turns an open file into sources: itself, or what is packed in it. Nothing is written to disk."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO, NamedTuple

from stonecli import limits
from stonecli.notation.buffer import ReadBuffer
from stonecli.problems import HIDDEN, NoGames, OverLimit, Unreadable

_FIRST_BLOCK_BYTES = 4096  # enough to know a zip, which is then read from its end
_BLOCK_BYTES = 256 * 1024
_GZIP_MARK = b"\x1f\x8b"
ARCHIVE_MARKS = (_GZIP_MARK, b"PK\x03\x04", b"PK\x05\x06")
_LONGEST_MARK = 4
HIDDEN_BY_WINDOWS = ("desktop.ini", "thumbs.db")


class Source(NamedTuple):
    """A file or an archive member. Reading its blocks may raise Unreadable."""

    name: str
    blocks: Iterable[bytes]  # a list if it is small, which is quicker to open
    file: BinaryIO | None = None  # the open file that they are read from, unless it is an archive


class ByteCounter:
    """Counts the bytes read from disk, for progress, and what they expand to, for the limit."""

    def __init__(self) -> None:
        self.bytes_read = 0
        self._allowance = 0  # how many more bytes the file at hand may expand to

    def start_file(self) -> None:
        self._allowance = limits.FREE_EXPANSION_BYTES

    def count_read(self, count: int) -> None:
        self.bytes_read += count
        self._allowance += count * limits.EXPANSION_RATIO

    def count_expanded(self, count: int) -> None:
        if count > self._allowance:
            raise OverLimit(f"it expands more than {limits.EXPANSION_RATIO} times over")
        self._allowance -= count


def unpack(name: str, stream: BinaryIO, counter: ByteCounter) -> Iterator[Source]:
    """Yields the stream as a source, or each member if it is a gzip or zip archive."""
    counter.start_file()
    return _contents(name, read_blocks(stream, counter), counter, depth=0, stream=stream)


def failing(name: str, error: Unreadable, blocks: Sequence[bytes] = ()) -> Source:
    """A source that gives these blocks, and then raises the error."""
    return Source(name, _FailingBlocks(blocks, error))


def cannot_read(error: Exception) -> Unreadable:
    """The system's reason for not reading a file, worded as our own reasons are."""
    cause = getattr(error, "strerror", None) or str(error)
    return Unreadable(cause[:1].lower() + cause[1:])


class _FailingBlocks:
    """Unlike a generator, this can be sent to another process."""

    def __init__(self, blocks: Sequence[bytes], error: Unreadable) -> None:
        self._blocks = blocks
        self._error = error

    def __iter__(self) -> Iterator[bytes]:
        yield from self._blocks
        raise self._error


def read_blocks(stream: BinaryIO, counter: ByteCounter) -> Iterator[bytes]:
    """The rest of a stream, counted. A fault in it raises Unreadable."""
    read = getattr(stream, "read1", stream.read)  # from a pipe, whatever has arrived
    try:
        size = _FIRST_BLOCK_BYTES
        while block := read(size):
            counter.count_read(len(block))
            yield block
            size = _BLOCK_BYTES
    except OSError as error:
        raise cannot_read(error) from None


def _contents(
    name: str,
    blocks: Iterator[bytes],
    counter: ByteCounter,
    depth: int,
    stream: BinaryIO | None = None,
) -> Iterator[Source]:
    """`depth` counts the archives around these blocks. `stream` is their file, if there is none."""
    try:
        head = b""
        while len(head) < _LONGEST_MARK and (block := next(blocks, b"")):
            head += block
        blocks = chain([head], blocks)
        if not head.startswith(ARCHIVE_MARKS):
            is_small_file = len(head) < _FIRST_BLOCK_BYTES and stream and stream.seekable()
            yield Source(name, list(blocks)) if is_small_file else Source(name, blocks, stream)
        elif depth == limits.ARCHIVE_DEPTH:
            raise OverLimit(f"archives nest more than {limits.ARCHIVE_DEPTH} deep")
        elif head.startswith(_GZIP_MARK):
            yield from _contents(name, _gunzip(blocks, counter), counter, depth + 1)
        else:
            yield from _zip_contents(name, blocks, counter, depth + 1, stream)
    except Unreadable as error:
        yield failing(name, error)


def _zip_contents(
    name: str, blocks: Iterator[bytes], counter: ByteCounter, depth: int, stream: BinaryIO | None
) -> Iterator[Source]:
    from stonecli.batch.zips import members  # zipfile is slow to import

    if stream and stream.seekable():
        listed = members(stream, counter.count_read, counter.count_expanded)
    else:
        listed = members(_in_memory(blocks), None, counter.count_expanded)
    for member, content in listed:
        member_name = f"{name}/{member}"
        if is_hidden(member):
            yield failing(member_name, NoGames(HIDDEN))
        elif isinstance(content, list) and not content[0].startswith(ARCHIVE_MARKS):
            yield Source(member_name, content)
        else:
            yield from _contents(member_name, iter(content), counter, depth)


def is_hidden(entry: str) -> bool:
    """Whether a path inside a folder or archive has a part that its system would not show."""
    if "." not in entry:
        return False
    parts = entry.lower().split("/")
    return parts[-1] in HIDDEN_BY_WINDOWS or any(p.startswith(".") and p.strip(".") for p in parts)


def _in_memory(blocks: Iterator[bytes]) -> BinaryIO:
    stream = io.BytesIO()
    for block in blocks:
        stream.write(block)
        if stream.tell() > limits.BUFFERED_ZIP_BYTES:
            largest = limits.BUFFERED_ZIP_BYTES // limits.MB
            raise OverLimit(f"a zip in a pipe or an archive may hold {largest} MB; name the file")
    return stream


def _gunzip(blocks: Iterator[bytes], counter: ByteCounter) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=_BlockFile(blocks), mode="rb") as unpacked:
            while block := unpacked.read1(_BLOCK_BYTES):
                counter.count_expanded(len(block))
                yield block
    except EOFError:
        raise Unreadable("this gzip file is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("this gzip file is damaged") from None


class _BlockFile(io.RawIOBase):
    """Blocks as a file for `gzip` to read. Like a pipe, it gives what has arrived."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._buffer = ReadBuffer(blocks)

    def read(self, size: int = -1) -> bytes:
        buffer = self._buffer
        buffer.fill(min(size, len(_GZIP_MARK)))  # gzip expects its mark to come in one read
        data = buffer.data[buffer.position : buffer.position + size]
        buffer.position += len(data)
        if not data and buffer.failure:
            raise buffer.failure
        return data
