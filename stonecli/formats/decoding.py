"""Turns the bytes of a source into UTF-8, which is what the readers work on."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from stonecli.problems import Unreadable
from stonecli.words import quoted

UTF_8 = "utf_8"
WESTERN = "cp1252"
UNKNOWN_ENCODING = "it is not UTF-8, UTF-16 or cp1252; name its encoding with --encoding"

_WIDE = ("utf_32", "utf_16")  # recognised only by their byte order mark
_NARROW = ("ascii", UTF_8, WESTERN)  # nearly any bytes can be read as cp1252, so it comes last

_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_UTF_8_CONTINUATIONS = bytes(range(0x80, 0xC0))
_LONGEST_SAMPLE = 65536
# Groups of four bytes, the last ending in two below 128: that cuts no UTF-16 or UTF-32 character.
_WIDE_SAMPLE = rb"(?s)(?:....)*?..[\x00-\x7f]{2}"
_MARKS_AT_LINE_START = rb"([\r\n])(?:%b)+" % codecs.BOM_UTF8
# Western text has few accents in a row, and one that starts a word has plain letters after it.
# Other code pages have letters where cp1252 has signs, so that `Michał` becomes `Micha³`.
_LIKE_ANOTHER_SCRIPT = (
    rb"[\x80-\xff]{3}|(?<![A-Za-z\x80-\xff])[\x80-\xff](?![A-Za-z]{2})[@-\\^-|~\x80-\xff]"
    rb"|[A-Za-z][\xa3\xa5\xaf\xb3\xb9\xbc\xbe\xbf]|[\xa3\xa5\xaf\xb3\xb9\xbc\xbe][a-z]"
)


def detect_encoding(sample: bytes, candidates: tuple[str, ...] = _NARROW) -> str | None:
    """The first candidate that fits a sample, if any. It must not end inside a character."""
    from charset_normalizer import from_bytes

    # Moves and names look like noise to the library, which is tuned for prose. So it is told to
    # rule out only what cannot be decoded, and our order of preference replaces its ranking.
    matches = from_bytes(
        sample, cp_isolation=list(candidates), threshold=float("inf"), preemptive_behaviour=False
    )
    return min((match.encoding for match in matches), key=candidates.index, default=None)


def check_is_text_encoding(name: str) -> None:
    """Raises LookupError unless a file of text can be read so. `hex` and `idna` are codecs too."""
    try:
        b"a".decode(name, "replace")
        codecs.getincrementaldecoder(name)
    except ValueError:
        raise LookupError(f"{name!r} is not a text encoding") from None


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a source that starts with these bytes is marked as one of them."""
    if head[:4].isascii():
        return None
    sample = re.match(_WIDE_SAMPLE, head[:_LONGEST_SAMPLE])
    return detect_encoding(sample[0] if sample else head, _WIDE)


def utf8_blocks(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[bytes]:
    """The same text as valid UTF-8. Bytes that the encoding lacks become U+FFFD.

    Without an encoding, each line is UTF-8 or cp1252 by itself, since `cat` joins files of both.
    If a line is neither, Unreadable is raised, but only after all the text.
    """
    decoded = _transcoded(blocks, encoding) if encoding else _detected(blocks)
    return _without_marks(decoded)


def decodes_without_doubt(blocks: Iterable[bytes], encoding: str | None) -> bool:
    """Whether `utf8_blocks` replaces no byte, and takes nothing for cp1252 that may be otherwise.

    Text that fails this may still be judged, but must never be written back over its source.
    """
    try:
        if encoding:
            for _ in codecs.iterdecode(blocks, encoding):
                pass
            return True
    except UnicodeError:
        return False
    lines = (line for block in _with_whole_lines(blocks) for line in _lines_beyond_utf8(block))
    return all(_encoding_of(line) and not re.search(_LIKE_ANOTHER_SCRIPT, line) for line in lines)


def _lines_beyond_utf8(block: bytes) -> list[bytes]:
    if block.isascii() or detect_encoding(block) == UTF_8:
        return []
    return [
        line for line in block.splitlines() if not line.isascii() and _encoding_of(line) != UTF_8
    ]


def _detected(blocks: Iterable[bytes]) -> Iterator[bytes]:
    undecodable = ""
    for block in _with_whole_lines(blocks):
        if block.isascii() or detect_encoding(block) == UTF_8:
            yield block
            continue
        lines = block.splitlines(keepends=True)
        for index, line in enumerate(lines):
            if not line.isascii():
                encoding = _encoding_of(b" ".join(_NOT_ASCII.findall(line)))
                text = line.decode(encoding or WESTERN, errors="replace")
                if encoding is None and not undecodable:
                    undecodable = text.strip()
                lines[index] = text.encode()
        yield b"".join(lines)
    if undecodable:
        raise Unreadable(f"{UNKNOWN_ENCODING} (see the line {quoted(undecodable)})")


_encoding_of = lru_cache(maxsize=256)(detect_encoding)  # the same few accents come again and again


def _with_whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in blocks that do not end within a line that is not ASCII."""
    held = b""
    for block in blocks:
        block = held + block
        end = max(block.rfind(b"\n"), block.rfind(b"\r")) + 1
        if block[end:].isascii():
            end = len(block)
        elif len(block) - end > _LONGEST_SAMPLE:  # too long to hold: keep only its last character
            end = max(len(block.rstrip(_UTF_8_CONTINUATIONS)) - 1, len(block) - 4)
        held = block[end:]
        yield block[:end]
    yield held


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
