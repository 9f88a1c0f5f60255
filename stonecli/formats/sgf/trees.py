# cython: boundscheck=True, wraparound=True
"""Cuts a stream of SGF into the text of each game, so that a broken game costs only itself.

This is done on bytes, because each game names its own encoding. It is compiled.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from stonecli import limits
from stonecli.decoding import UNKNOWN_ENCODING, UTF_8, WESTERN, transcoded
from stonecli.formats.sgf import charsets
from stonecli.formats.sgf.syntax import VALUE
from stonecli.formats.splitting import (
    WINDOW_SIZES,
    Landmark,
    SkippedText,
    outside_crlf,
    skip_to,
    window,
    with_line_feeds,
)
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Span
from stonecli.problems import TOO_DEEP, TOO_LONG, TOO_MANY_TURNS, Problem, Unreadable

_GAME_START = Landmark(
    re.compile(
        rb"""  \( \s*+ ; (?!\s*+[-)])      # but not a smiley
             | \( \s*+ (?:FF|GM) \[        # a game that lacks its `;`
             | ; \s*+ (?:FF|GM|B|W) \[     # or its `(`, which must be reported too""",
        re.VERBOSE,
    ),
    (b";", b"FF[", b"GM["),
)
_GAP = re.compile(rb"\s{0,99}+(?=\(;[A-Z])")  # all that stands between most games
_NO_TEXT = SkippedText(has_words=False, game_line=None, lines=[])
# A first node with FF, GM or SZ. No value can hold this, so it starts a game wherever it stands.
_ROOT_NODE = Landmark(
    re.compile(
        rb"\(\s{0,9}+;\s{0,9}+"
        rb"(?:[A-Z]{1,9}+\[[^\[\]\\]{0,120}+\]\s{0,9}+){0,20}?"  # other properties
        rb"(?:FF|GM|SZ)\[[0-9:]{1,9}\]"
    ),
    (b"FF[", b"GM[", b"SZ["),
)
# In a file whose games lack those properties, a game is taken to start at the left margin.
_ROOT_NODE_OR_MARGIN = Landmark(
    re.compile(_ROOT_NODE.pattern.pattern + rb"|(?<=[\r\n])\(;"),
    (b"\n(;", b"\r(;", *_ROOT_NODE.substrings),
)
# What follows a `)` that was not meant to end the game: more moves, or the rest of a value.
_GAME_GOES_ON = re.compile(rb"[\s)]{0,99}+;\s{0,9}+[BW]\[|[^(\[\]\r\n]{0,99}+\]")
# Each step of reading runs faster for several games in a row, while its code is in the CPU's cache.
_GAMES_AT_A_TIME = 12
_TEXT_AT_A_TIME = 16384
_LOOKAHEAD_BYTES = 128  # enough for that pattern
_CONTEXT_BYTES = 256  # enough to finish a root node, or to show a fault
_SPACE = rb"\s\xc2\xa0\xef\xbb\xbf"  # with the bytes of a non-breaking space and a byte order mark


class SgfTree(NamedTuple):
    """One game's text and its place, or the `problem` that kept the text from being read."""

    line: int
    column: int
    text: str = ""
    problem: Problem | None = None
    guessed: bytes = b""  # the game as it was saved, if that is taken for cp1252
    beside_text: bool = False  # words stand above or below it
    text_outside: tuple[Span, ...] = ()  # the lines of those that might matter
    text_at_end: tuple[Span, ...] = ()  # below the last game, where they cannot be a title
    other_format_line: int | None = None  # where games that are not SGF follow it


class _ScanEnd(Enum):
    CLOSED = auto()  # by the game's last `)`
    BROKEN = auto()  # by a byte that has no place there
    OUT_OF_DATA = auto()
    PAST_LIMIT = auto()


class _Extent(NamedTuple):
    """How far a game's brackets could be followed, and why no further."""

    end: int
    why: _ScanEnd
    limit_passed: str | None = None


def game_trees(blocks: Iterable[bytes], encoding: str | None) -> Iterator[list[SgfTree]]:
    """The games in a source, a few at a time. An `encoding` overrides what each says of its own.

    Raises Unreadable, after the games before the fault, if the source does.
    """
    stream = ReadBuffer(transcoded(blocks, encoding) if encoding else iter(blocks))
    above = [_skip_to_game(stream)]  # later text goes with the game before it
    trees, characters = [], 0
    while stream.position < len(stream.data):
        tree = _take_game(stream, is_utf8=bool(encoding))
        below = _skip_to_game(stream)
        if beside := [text for text in (*above, below) if text.has_words]:
            lines = tuple(line for text in beside if not text.game_line for line in text.lines)
            tree = tree._replace(beside_text=True, text_outside=lines)
            tree = tree._replace(other_format_line=below.game_line)
            if stream.at_end and not below.game_line:
                tree = tree._replace(text_at_end=tuple(below.lines))
        above.clear()
        trees.append(tree)
        characters += len(tree.text)
        if len(trees) == _GAMES_AT_A_TIME or characters > _TEXT_AT_A_TIME:
            yield trees
            trees, characters = [], 0
    yield trees
    if stream.failure:
        raise stream.failure


def _skip_to_game(stream: ReadBuffer) -> SkippedText:
    if gap := _GAP.match(stream.data, stream.position):
        stream.advance(gap.end() - gap.start())
        return _NO_TEXT
    if window(stream, len(codecs.BOM_UTF8))[0] == codecs.BOM_UTF8:
        stream.position += len(codecs.BOM_UTF8)  # it takes no column
    return skip_to(stream, _GAME_START)


def _take_game(stream: ReadBuffer, is_utf8: bool) -> SgfTree:
    """Consumes the game that the stream stands at, and decodes it."""
    line, column = stream.line, stream.column
    data, declared, extent = _find_end(stream, is_utf8)
    game = _consume(stream, data, extent)
    limit_passed = extent.limit_passed
    if not limit_passed and _has_too_many_nodes(game, declared):
        limit_passed = TOO_MANY_TURNS
    if limit_passed:
        return SgfTree(line, column, problem=Problem("limit", limit_passed, line, column))

    encoding = UTF_8 if is_utf8 else charsets.choose_encoding(game, declared)
    if encoding is None:
        problem = Problem(Unreadable.code, UNKNOWN_ENCODING, line, column)
        return SgfTree(line, column, problem=problem)
    text = with_line_feeds(game.decode(encoding, "replace")).replace("\ufeff", "")
    return SgfTree(line, column, text, guessed=game if encoding == WESTERN else b"")


def _find_end(stream: ReadBuffer, is_utf8: bool) -> tuple[bytes, str | None, _Extent]:
    """Bytes that hold the next game, the encoding that it declares, and how far it goes in them."""
    for size in WINDOW_SIZES:
        data, is_last = window(stream, size)
        if next_game := _next_root_node(data):
            data, is_last = data[: next_game.start()], True
        extent = _follow_brackets(data, None)
        declared = None
        if not (is_utf8 or data.isascii()):
            is_closed = extent.why is _ScanEnd.CLOSED
            declared = charsets.declared_encoding(data[: extent.end] if is_closed else data)
            if declared in charsets.LEAD_BYTES:
                extent = _follow_brackets(data, declared)
        if is_last or extent.end + _LOOKAHEAD_BYTES < len(data):
            return data, declared, extent
    if extent.why is _ScanEnd.OUT_OF_DATA:
        extent = _Extent(extent.end, _ScanEnd.PAST_LIMIT, TOO_LONG)
    return data, declared, extent


def _next_root_node(data: bytes) -> re.Match[bytes] | None:
    last_property = max(map(data.rfind, _ROOT_NODE.substrings))
    if last_property <= 0:
        return None
    return _ROOT_NODE.pattern.search(data, 1, last_property + _CONTEXT_BYTES)


def _consume(stream: ReadBuffer, data: bytes, extent: _Extent) -> bytes:
    """Moves past a game, and returns its bytes. Those of a broken game go just past the fault."""
    game = data[: extent.end]
    is_sound = extent.why is _ScanEnd.CLOSED and not _GAME_GOES_ON.match(data, extent.end)
    if is_sound or extent.why is _ScanEnd.OUT_OF_DATA:
        stream.advance(extent.end)
        return game
    # Brackets can no longer be trusted, so the next game is known by its first node.
    stream.advance(outside_crlf(data, extent.end))
    skip_to(stream, _ROOT_NODE if _ROOT_NODE.may_be_in(game) else _ROOT_NODE_OR_MARGIN)
    return data[: extent.end + _CONTEXT_BYTES]


def _follow_brackets(data: bytes, encoding: str | None) -> _Extent:
    """Follows `(` and `)` from the start of a game to its end, passing over the values."""
    match_nodes = _nodes_pattern(encoding).match
    end = depth = trees = 0
    while True:
        if nodes := match_nodes(data, end):
            end = nodes.end()
        next_byte = data[end : end + 1]
        end += 1
        if next_byte == b"(":
            depth += 1
            trees += 1
        elif next_byte == b")":
            depth -= 1
        elif next_byte in (b"[", b""):
            return _Extent(len(data), _ScanEnd.OUT_OF_DATA)
        else:
            return _Extent(end, _ScanEnd.BROKEN)
        if depth <= 0:
            return _Extent(end, _ScanEnd.CLOSED)
        if depth - 1 > limits.VARIATION_DEPTH:
            return _Extent(end, _ScanEnd.PAST_LIMIT, TOO_DEEP)
        if trees > limits.ANNOTATIONS:
            message = f"this record has more than {limits.ANNOTATIONS:,} variations"
            return _Extent(end, _ScanEnd.PAST_LIMIT, message)


def _has_too_many_nodes(game: bytes, encoding: str | None) -> bool:
    most = limits.TURNS + 1  # the first node holds no move
    if game.count(b";") <= most:
        return False
    # The `]` is made optional, or each `[` in a value that is never closed would be tried again.
    outside_values = re.sub(_value_pattern(encoding) + b"?", b"", game, flags=re.DOTALL)
    return outside_values.count(b";") > most


@cache
def _nodes_pattern(encoding: str | None) -> re.Pattern[bytes]:
    """Matches all that may stand between two round brackets."""
    name = rb"\w++[%b]*+(?=\[|\Z)" % _SPACE
    usual = rb";?+[A-Z]++\[[ -Z^-z]*+\]"  # only quicker: the others match all of this too
    others = rb"[;%b]++|%b|%b" % (_SPACE, name, _value_pattern(encoding))
    return re.compile(rb"(?:%b|%b)*+" % (usual, others), re.DOTALL)


def _value_pattern(encoding: str | None) -> bytes:
    """A value, in which the second byte of a double-byte character is never punctuation."""
    if leads := charsets.LEAD_BYTES.get(encoding or ""):
        return rb"\[(?:[^\\\]%b]++|\\?[%b].|\\.)*+\]" % (leads, leads)
    return VALUE.encode()
