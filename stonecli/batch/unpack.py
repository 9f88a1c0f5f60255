"""Opens gzip and zip as streams. Nothing is ever written to disk."""

import io
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from stonecli import limits
from stonecli.problems import NoGames, OverLimit, Unreadable

BLOCK_BYTES = 256 * 1024
_GZIP = b"\x1f\x8b"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


class Source(NamedTuple):
    """A file or an archive member. Reading its blocks may raise Unreadable."""

    name: str
    blocks: Iterable[bytes]


class Meter:
    """Counts the bytes read from disk, for progress, and what they expand to, for the limit."""

    def __init__(self) -> None:
        self.bytes_read = 0
        self._allowance = 0

    def start_file(self) -> None:
        self._allowance = limits.FREE_EXPANSION_BYTES

    def read(self, count: int) -> None:
        self.bytes_read += count
        self._allowance += count * limits.EXPANSION_RATIO

    def expand(self, count: int) -> None:
        if count > self._allowance:
            raise OverLimit(f"it expands more than {limits.EXPANSION_RATIO} times over")
        self._allowance -= count


def cannot_read(error: Exception) -> Unreadable:
    cause = getattr(error, "strerror", None) or str(error)
    return Unreadable(cause[:1].lower() + cause[1:])


def failing(name: str, failure: Unreadable) -> Source:
    def blocks() -> Iterator[bytes]:
        yield from ()
        raise failure

    return Source(name, blocks())


def unpack(name: str, stream: BinaryIO, meter: Meter) -> Iterator[Source]:
    """The stream itself, or what is packed in it."""
    meter.start_file()
    return _contents(name, _read_blocks(stream, meter), meter, 0, stream)


def _read_blocks(stream: BinaryIO, meter: Meter) -> Iterator[bytes]:
    read = getattr(stream, "read1", stream.read)  # from a pipe, whatever has arrived
    try:
        size = 4096  # enough to know an archive, which is then read from its end
        while block := read(size):
            meter.read(len(block))
            yield block
            size = BLOCK_BYTES
    except OSError as error:
        raise cannot_read(error) from None


def _contents(
    name: str, blocks: Iterator[bytes], meter: Meter, depth: int, stream: BinaryIO | None = None
) -> Iterator[Source]:
    try:
        head = next(blocks, b"")
        while len(head) < 4 and (more := next(blocks, b"")):
            head += more
        blocks = chain([head], blocks)
        if not head.startswith((_GZIP, *_ZIP)):
            yield Source(name, blocks)
        elif depth == limits.ARCHIVE_DEPTH:
            raise OverLimit(f"archives nest more than {limits.ARCHIVE_DEPTH} deep")
        elif head.startswith(_GZIP):
            yield from _contents(name, _gunzip(blocks, meter), meter, depth + 1)
        else:
            from stonecli.batch.zips import members

            on_disk = stream is not None and stream.seekable()
            whole = stream if stream and on_disk else _buffered(blocks)
            for member, content in members(whole, meter.read if on_disk else None, meter.expand):
                if _is_hidden(member):
                    yield failing(f"{name}/{member}", NoGames("it is hidden"))
                elif isinstance(content, list) and not content[0].startswith((_GZIP, *_ZIP)):
                    yield Source(f"{name}/{member}", content)
                else:
                    yield from _contents(f"{name}/{member}", iter(content), meter, depth + 1)
    except Unreadable as failure:
        yield failing(name, failure)


def _is_hidden(member: str) -> bool:
    return "/." in f"/{member}" and any(
        part.startswith(".") and part.strip(".") for part in member.split("/")
    )


def _buffered(blocks: Iterator[bytes]) -> BinaryIO:
    buffer = io.BytesIO()
    for block in blocks:
        buffer.write(block)
        if buffer.tell() > limits.BUFFERED_ZIP_BYTES:
            largest = limits.BUFFERED_ZIP_BYTES // limits.MB
            raise OverLimit(f"a zip in a pipe or an archive may hold {largest} MB; name the file")
    return buffer


def _gunzip(blocks: Iterator[bytes], meter: Meter) -> Iterator[bytes]:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        for packed in blocks:
            while True:
                if inflater.eof:  # gzip files joined with `cat` are one, and tapes pad with zeros
                    if not (packed := packed.lstrip(b"\0")):
                        break
                    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
                block = inflater.decompress(packed, BLOCK_BYTES)
                packed = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
                if block:
                    meter.expand(len(block))
                    yield block
                elif not packed:
                    break
    except zlib.error:
        raise Unreadable("this gzip file is damaged") from None
    if not inflater.eof:
        raise Unreadable("this gzip file is cut short")
