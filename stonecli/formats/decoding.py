"""Turns the bytes of a source into UTF-8, which is what the readers work on."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from stonecli.notation.buffer import ReadBuffer
from stonecli.problems import Unreadable

UTF_8 = "utf_8"
WESTERN = "cp1252"
UNKNOWN_ENCODING = "it is not UTF-8, UTF-16 or cp1252; name its encoding with --encoding"

_WIDE = ("utf_32", "utf_16")  # recognised only by their byte order mark
_NARROW = ("ascii", UTF_8, WESTERN)  # nearly any bytes can be read as cp1252, so it comes last

_ASCII_BYTES = bytes(range(128))
_LONGEST_SAMPLE = 65536
# Groups of four bytes, the last ending in two below 128: that cuts no UTF-16 or UTF-32 character.
_WIDE_SAMPLE = rb"(?s)(?:....)*?..[\x00-\x7f]{2}"
# The rest of a line or, if that is very long, a part that cuts no UTF-8 character.
_LINE_SAMPLE = rb"[^\r\n]*+[\r\n]"
_PART_OF_LINE_SAMPLE = rb"(?s).+(?=[^\x80-\xbf])"
_MARKS_AT_LINE_START = rb"([\r\n])(?:%b)+" % codecs.BOM_UTF8


def detect_encoding(sample: bytes, candidates: tuple[str, ...] = _NARROW) -> str | None:
    """The first candidate that fits a sample, if any. It must not end inside a character."""
    from charset_normalizer import from_bytes

    # Moves and names look like noise to the library, which is tuned for prose. So it is told to
    # rule out only what cannot be decoded, and our order of preference replaces its ranking.
    matches = from_bytes(
        sample, cp_isolation=list(candidates), threshold=float("inf"), preemptive_behaviour=False
    )
    return min((match.encoding for match in matches), key=candidates.index, default=None)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a source that starts with these bytes is marked as one of them."""
    if head[:4].isascii():
        return None
    sample = re.match(_WIDE_SAMPLE, head[:_LONGEST_SAMPLE])
    return detect_encoding(sample[0] if sample else head, _WIDE)


def utf8_blocks(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[bytes]:
    """The same text as valid UTF-8. Bytes that the encoding lacks become U+FFFD.

    Without an encoding, the first line that is not ASCII decides between UTF-8 and cp1252 for the
    rest of the source. If neither fits, Unreadable is raised, after the text up to there.
    """
    decoded = _transcoded(blocks, encoding) if encoding else _detected(iter(blocks))
    return _without_marks(decoded)


def _detected(blocks: Iterator[bytes]) -> Iterator[bytes]:
    for block in blocks:
        if block.isascii():
            yield block
            continue
        undecided = block.lstrip(_ASCII_BYTES)
        yield block.removesuffix(undecided)
        stream = ReadBuffer(chain([undecided], blocks))
        encoding = detect_encoding(_line_sample(stream))
        if encoding is None:
            raise Unreadable(UNKNOWN_ENCODING)
        yield from _transcoded(stream.rest(), encoding)
        return


def _line_sample(stream: ReadBuffer) -> bytes:
    """The first line of a stream. No more is waited for, and the sizes of blocks do not matter."""
    while True:
        head = stream.data[:_LONGEST_SAMPLE]
        if line := re.match(_LINE_SAMPLE, head):
            return line[0]
        if len(head) == _LONGEST_SAMPLE:
            part = re.match(_PART_OF_LINE_SAMPLE, head)
            return part[0] if part else head
        if stream.exhausted:
            return head
        stream.fill(len(head) + 1)


def _transcoded(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    try:
        for block in blocks:
            yield decoder.decode(block).encode(errors="replace")
        yield decoder.decode(b"", final=True).encode(errors="replace")
    except UnicodeError as error:
        raise Unreadable(f"it cannot be read as {encoding}: {error}") from None


def _without_marks(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Drops the byte order marks that start a line.

    A mark inside a line stays: it shows where `cat` joined a file that lacked its last line break.
    """
    previous_byte = b"\n"
    for block in blocks:
        if codecs.BOM_UTF8[0] in block:  # one byte is found many times faster than three
            block = re.sub(_MARKS_AT_LINE_START, rb"\1", previous_byte + block)[1:]
        previous_byte = block[-1:] or previous_byte
        yield block
