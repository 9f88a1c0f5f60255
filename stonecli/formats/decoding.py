"""Turns the bytes of a file, in whatever encoding people saved it, into UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator

from stonecli import limits
from stonecli.notation.buffer import ReadBuffer
from stonecli.problems import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a byte order mark or the zeros beside ASCII letters show it."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if b"\0" in head[:2] and len(head) > 3:
        for zeros, letters, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
            if not any(head[zeros:16:2]) and all(head[letters:16:2]):
                return encoding
    return None


def utf8_blocks(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[bytes]:
    """Valid UTF-8, decoded by the byte order mark, else UTF-8, else cp1252, line by line."""
    raw = ReadBuffer(iter(blocks))
    raw.fill(16)
    encoding, blocks = encoding or wide_encoding(raw.data), raw.rest()
    return _unmarked(_transcoded(blocks, encoding) if encoding else _repaired(blocks))


def _transcoded(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        for block in blocks:
            yield decoder.decode(block).encode(errors="replace")
        yield decoder.decode(b"", final=True).encode(errors="replace")
    except UnicodeError as error:
        raise Unreadable(f"it cannot be read as {encoding}: {error}") from None


def _repaired(blocks: Iterable[bytes]) -> Iterator[bytes]:
    unfinished = b""
    try:
        for block in blocks:
            if not unfinished and block.isascii():
                yield block
                continue
            block = unfinished + block
            cut = max(block.rfind(b"\n"), block.rfind(b"\r")) + 1
            if len(block) - cut > limits.RECORD_BYTES:
                cut = len(block)
            unfinished = block[cut:]
            yield _as_utf8(block[:cut])
    except Unreadable:
        yield _as_utf8(unfinished)
        raise
    yield _as_utf8(unfinished)


def _unmarked(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """A mark inside a line stays: it shows where `cat` joined a file that lacked its last break."""
    before = b"\n"
    for block in blocks:
        if codecs.BOM_UTF8[0] in block:
            block = re.sub(rb"([\r\n])(?:%b)+" % codecs.BOM_UTF8, rb"\1", before + block)[1:]
        before = block[-1:] or before
        yield block


def _as_utf8(lines: bytes) -> bytes:
    try:
        lines.decode()
    except UnicodeDecodeError:
        parts = lines.splitlines(keepends=True)
        if len(parts) == 1:
            pieces = lines.split(codecs.BOM_UTF8)
            return "\ufeff".join(piece.decode("cp1252", "replace") for piece in pieces).encode()
        return b"".join(part if part.isascii() else _as_utf8(part) for part in parts)
    return lines
