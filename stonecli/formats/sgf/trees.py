"""Cuts a stream of SGF into the text of each game tree, in whatever encoding each is.

This has to be done on bytes: a tree names its own encoding, and in Shift-JIS, GBK and Big5 the
second byte of a character can be the `\\` or `]` that decides where the tree ends.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from stonecli import limits
from stonecli.formats import imported
from stonecli.formats.decoding import utf8_blocks, wide_encoding
from stonecli.formats.imported import skip_to, window
from stonecli.notation.buffer import ReadBuffer

WESTERN = "cp1252"
# For each double-byte encoding, the bytes that take the next one with them.
_LEADS = {
    "cp932": rb"\x81-\x9f\xe0-\xfc",
    "gb18030": rb"\x81-\xfe",
    "cp950": rb"\x81-\xfe",
    "cp949": rb"\x81-\xfe",
}
# Programs name a standard, and write what Windows makes of it.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "iso8859-1": WESTERN,
}
_SPACE = rb"\s\xc2\xa0\xef\xbb\xbf"  # with the bytes of a non-breaking space and of a BOM
_ASCII = bytes(range(32, 127)) + b"\\]\\u\\x\t\r\n"

# A node outside any tree starts one too, so that a game without its `(` is reported.
_START = re.compile(rb"\(\s*+;(?!\s*+[-)])|\(\s*+(?:FF|GM)\[|;\s*+(?:FF|GM|B|W)\[")
# No value can hold this, for its brackets are not escaped: it starts a game wherever it stands.
_ROOT = re.compile(
    rb"\(\s{0,9}+;\s{0,9}+(?:[A-Z]{1,9}+\[[^\[\]\\]{0,120}+\]\s{0,9}+){0,20}?"
    rb"(?:FF|GM|SZ)\[[0-9:]{1,9}\]"
)
_ROOT_CLUES = (b"FF[", b"GM[", b"SZ[")
_ROOT_OR_MARGIN = re.compile(_ROOT.pattern + rb"|(?<=[\r\n])\(;")
# What follows a `)` that was not meant to end the game: more moves, or the rest of a value.
_GOES_ON = re.compile(rb"[\s)]{0,99}+;\s{0,9}+[BW]\[|[^(\[\]\r\n]{0,99}+\]")
_CHARSET = re.compile(rb"(?i)(?<![A-Z])CA\s*+\[\s*+([\w.:-]{1,30})\s*+\]")
_SPLIT_CHARACTER = re.compile(rb"[\x81-\xfe](?:\\\]\s*+(?:[;()]|[A-Z]++\[)|\][\]\x80-\xff])")


class Tree(NamedTuple):
    """One game's text. With `excess`, which names the limit that it passed, there is none."""

    line: int
    column: int
    text: str = ""
    guessed_encoding: str | None = None
    excess: str | None = None
    beside_text: bool = False
    other_format: int | None = None  # the line where games that are not SGF follow it


class _Scan(NamedTuple):
    """How far a tree goes: `ending` is closed, broken, open, or the limit that it passed."""

    end: int
    ending: str


def trees(blocks: Iterable[bytes], encoding: str | None) -> Iterator[Tree]:
    """Raises Unreadable, after the trees before the fault, if the stream does."""
    rest = iter(blocks)
    head = next(rest, b"")
    blocks = chain([head], rest)
    is_utf8 = bool(encoding or wide_encoding(head))
    feed = ReadBuffer(utf8_blocks(blocks, encoding) if is_utf8 else blocks)
    beside_text = _skip_text(feed).words
    while feed.position < len(feed.data):
        tree = _next_tree(feed, is_utf8)
        after = _skip_text(feed)
        yield tree._replace(beside_text=after.words or beside_text, other_format=after.game_line)
        beside_text = False
    if feed.failure:
        raise feed.failure


def _skip_text(feed: ReadBuffer) -> imported.Passed:
    if window(feed, 3)[0] == codecs.BOM_UTF8:
        feed.position += 3  # it takes no column
    return skip_to(feed, _START, b";", b"FF[", b"GM[")


def _next_tree(feed: ReadBuffer, is_utf8: bool) -> Tree:
    tree = Tree(feed.line, feed.column)
    for size in imported.WINDOWS:
        data, last = window(feed, size)
        if root := _next_root(data):
            data, last = data[: root.start()], True
        encoding, scan = _best_reading(data, is_utf8)
        if last or (scan.ending != "open" and scan.end + 128 < len(data)):
            break
    else:
        scan = _Scan(scan.end, imported.TOO_LONG) if scan.ending == "open" else scan

    end = scan.end
    if scan.ending == "closed" and not _GOES_ON.match(data, end):
        feed.advance(end)
    elif scan.ending == "open":
        feed.advance(end := len(data))
    else:
        # Brackets can no longer be trusted, so the next game is known by its first node.
        feed.advance(end - (data[end - 1 : end + 1] == b"\r\n"))
        if any(clue in data[:end] for clue in _ROOT_CLUES):
            skip_to(feed, _ROOT, *_ROOT_CLUES)
        else:
            skip_to(feed, _ROOT_OR_MARGIN, b"\n(;", b"\r(;", *_ROOT_CLUES)
        if scan.ending not in ("closed", "broken"):
            return tree._replace(excess=scan.ending)
        end += 256  # enough to show the fault

    data = data[:end]
    if data.count(b";") > limits.TURNS and _count_nodes(data, encoding) > limits.TURNS + 1:
        return tree._replace(excess=imported.TOO_MANY_TURNS)
    text = imported.with_line_feeds(data.decode(encoding, "replace")).replace("\ufeff", "")
    is_guess = encoding not in ("utf-8", _declared(data)) and not data.isascii()
    # Western text has accents one at a time, and other scripts have runs of high bytes.
    if encoding == WESTERN:
        is_guess = bool(re.search(rb"[\x80-\xff]{4}", data))
    return tree._replace(text=text, guessed_encoding=encoding if is_guess else None)


def _next_root(data: bytes) -> re.Match[bytes] | None:
    last_clue = max(data.rfind(clue) for clue in _ROOT_CLUES)
    return _ROOT.search(data, 1, last_clue + 256) if last_clue > 0 else None


def _best_reading(data: bytes, is_utf8: bool) -> tuple[str, _Scan]:
    """The first encoding in which the tree is sound; else the likeliest, to report faults in."""
    plain = _scan(data, b"")
    own = data[: plain.end + 2]
    if is_utf8 or (own.isascii() and plain.ending != "open") or data.isascii():
        return "utf-8", plain
    declared = _declared(own)
    if plain.ending == "closed":
        own = data[: plain.end]
    # Two-byte UTF-8 is often, by chance, also what a short Chinese or Korean name looks like.
    by_chance = declared in _LEADS and not re.search(rb"[\xe0-\xff]", own)
    is_valid_utf8 = _decodes(own, "utf-8", whole=False)
    if is_valid_utf8 and not by_chance:
        return "utf-8", plain
    candidates = [declared] if declared and declared != WESTERN else []
    if not is_valid_utf8 and _SPLIT_CHARACTER.search(data, 0, plain.end + 2):
        candidates += _LEADS
    for encoding in candidates:
        scan = _scan(data, _LEADS[encoding]) if encoding in _LEADS else plain
        is_likely = scan.ending == "closed" or encoding == declared
        if is_likely and _decodes(data[: scan.end], encoding, whole=scan.ending == "closed"):
            return encoding, scan
    return "utf-8" if is_valid_utf8 else WESTERN, plain


def _decodes(data: bytes, encoding: str, whole: bool) -> bool:
    try:
        codecs.getincrementaldecoder(encoding)().decode(data, whole)
    except UnicodeError:
        return False
    return True


def _declared(data: bytes) -> str | None:
    found = _CHARSET.search(data)
    return _codec(found[1].decode()) if found else None


@lru_cache(maxsize=64)
def _codec(name: str) -> str | None:
    """Python's name for a character set, if SGF's own punctuation can be written in it."""
    try:
        name = codecs.lookup(re.sub(r"(?i)^x-|^windows-(?=31j)", "", name)).name
        usable = not re.search("escape|idna|punycode|ascii|utf-8|2022", name)
        usable = usable and _ASCII.decode(name) == _ASCII.decode()
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if usable else None


def _value(leads: bytes) -> bytes:
    if not leads:
        return rb"\[(?:[^\\\]]++|\\.)*+\]"
    return rb"\[(?:[^\\\]%b]++|\\?[%b].|\\.)*+\]" % (leads, leads)


@cache
def _nodes(leads: bytes) -> re.Pattern[bytes]:
    return re.compile(
        rb"(?:[;%b]++|\w++[%b]*+(?=\[|\Z)|%b)*+" % (_SPACE, _SPACE, _value(leads)), re.DOTALL
    )


def _scan(data: bytes, leads: bytes) -> _Scan:
    nodes = _nodes(leads).match
    end = depth = opened = 0
    while True:
        found = nodes(data, end)
        end = found.end() if found else end
        bracket = data[end : end + 1]
        if bracket == b"(":
            depth += 1
            opened += 1
        elif bracket == b")":
            depth -= 1
        else:
            return _Scan(len(data), "open") if bracket in b"[" else _Scan(end + 1, "broken")
        end += 1
        if depth <= 0:
            return _Scan(end, "closed")
        if depth > limits.VARIATION_DEPTH + 1:
            return _Scan(end, f"variations nest more than {limits.VARIATION_DEPTH:,} deep")
        if opened > limits.ANNOTATIONS:
            return _Scan(end, f"this record has more than {limits.ANNOTATIONS:,} variations")


def _count_nodes(data: bytes, encoding: str) -> int:
    # A value that is never closed runs to the end, or each `[` in it would be tried again.
    value = _value(_LEADS.get(encoding, b"")) + b"?"
    return re.sub(value, b"", data, flags=re.DOTALL).count(b";")
