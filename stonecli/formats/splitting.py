"""Moves through a stream of SGF or psq from one game to the next, in bounded memory."""

import re
from typing import NamedTuple

from stonecli import limits
from stonecli.decoding import decode
from stonecli.formats.importing import TELLING_WORD
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Span
from stonecli.notation.spelling import OTHER_FORMAT, PLAIN_TAG, POINT

# A game is looked for again in the next larger window if it runs to the end of this one.
WINDOW_SIZES = (2048, 65536, limits.RECORD_BYTES)

# A line that starts a game of any format, perhaps after spaces or the bytes of a byte order mark.
ANY_GAME_START = re.compile(
    rf"(?m)^[ \xef\xbb\xbf]{{0,3}}(?:{PLAIN_TAG}|1\. ?{POINT}|{OTHER_FORMAT})"
)

_FIRST_SKIP_BYTES = 256
_SKIP_GROWTH = 16
_FIRST_LINES = 50
_OVERLAP = 4096  # between two windows; longer than any landmark
_NOT_IN_WORDS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())


class Landmark(NamedTuple):
    """What to skip to. Every match holds one of the `substrings`, which are far quicker to find."""

    pattern: re.Pattern[bytes]
    substrings: tuple[bytes, ...]

    def may_be_in(self, data: bytes) -> bool:
        # A single byte is found faster still.
        return any(part[0] in data and part in data for part in self.substrings)


class SkippedText(NamedTuple):
    """What stood between two games."""

    has_words: bool
    game_line: int | None  # where a game of some other format starts in it
    lines: list[Span]  # its first few, and any others with a word that might matter


def window(stream: ReadBuffer, size: int) -> tuple[bytes, bool]:
    """The next `size` bytes, without consuming them, and whether they are the last."""
    stream.fill(size + 1)
    start = stream.position
    return stream.data[start : start + size], len(stream.data) - start <= size


def skip_to(stream: ReadBuffer, landmark: Landmark) -> SkippedText:
    """Moves to the next landmark, or to the end."""
    has_words, game_line = False, None
    lines: list[Span] = []
    size = _FIRST_SKIP_BYTES
    while True:
        data, is_last = window(stream, size)
        found = landmark.pattern.search(data) if landmark.may_be_in(data) else None
        has_arrived = True
        if found and (is_last or found.end() < len(data)):
            count = found.start()
        elif is_last:
            count = len(data)
        else:
            count = outside_crlf(data, max(len(data) - _OVERLAP, 0))
            has_arrived = False
        skipped = data[:count]
        has_words = has_words or bool(skipped.translate(None, _NOT_IN_WORDS))
        if has_words and game_line is None:
            game_line = _line_of_game(skipped, stream.line)
        if has_words and not game_line and len(lines) < 2 * _FIRST_LINES:
            lines += _telling_lines(skipped, stream, wants_all=not lines)
        stream.advance(count)
        if has_arrived:
            return SkippedText(has_words, game_line, lines)
        size = min(size * _SKIP_GROWTH, limits.MB)


def _telling_lines(data: bytes, stream: ReadBuffer, wants_all: bool) -> list[Span]:
    text = with_line_feeds(decode(data))
    if not (wants_all or re.search(TELLING_WORD, text)):
        return []
    lines = [
        Span(line, stream.line + index, 1 if index else stream.column)
        for index, line in enumerate(text.split("\n"))
        if (wants_all and index < _FIRST_LINES) or (line and re.search(TELLING_WORD, line))
    ]
    return lines[: 2 * _FIRST_LINES]


def _line_of_game(data: bytes, first_line: int) -> int | None:
    if not any(byte in data for byte in b'".y('):  # each kind of start has one of these
        return None
    text = with_line_feeds(data.decode("latin-1"))
    game = ANY_GAME_START.search(text)
    return first_line + text.count("\n", 0, game.start()) if game else None


def outside_crlf(data: bytes, offset: int) -> int:
    """The offset, moved back if it parts a CR from its LF, which would count as two lines."""
    return offset - 1 if data[offset - 1 : offset + 1] == b"\r\n" else offset


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
