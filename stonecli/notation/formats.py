"""Decides by its content what a file is, and reads the records in it."""

import re
from collections.abc import Iterable, Iterator

from stonecli import limits
from stonecli.notation.decoding import utf8_blocks
from stonecli.notation.feed import Feed
from stonecli.notation.foreign import LONGEST_PREAMBLE, foreign_reader
from stonecli.notation.plain import CUT_SHORT, NOT_PLAIN, PLAIN, plain_record
from stonecli.notation.record import Record
from stonecli.notation.scanner import Scanner
from stonecli.notation.settle import NO_FLAGS
from stonecli.problems import HOLDS_NO_GAME, NoGames
from stonecli.rules.games import Options

HEAD_BYTES = 4096
_LONGEST_PLAIN = 65536

_STARTS_PLAINLY = re.compile(rb'\s*(?:\[\w[\w ]* "|1\. ?[A-Za-z][0-9])')
_STONE = r"(?:x ?)?[a-z]\d{1,2}(?:[a-z]\d{1,2})?\b"
_LIKE_A_GAME = (
    r"(?im)(?:^|[\r}])[^\S\r\n]*+"
    rf"(?:\[ *+\w[^\[\]\r\n]{{0,60}}?[\"“”'‘]|\[(?:game|size|result)\b[^\]\r\n]*+\](?![(:])"
    rf"|{_STONE}|[0o]\s*+(?:$|[lrud]\d)|\d{{1,6}}+\s?[.)][^\S\r\n]*+"
    r"(?:[0o]\s|[^\W\d]{1,2}\d|[a-z] \d\d?\s|\d\d?[a-z]\b))"
    rf"|\b{_STONE}[\s,+-]{{1,9}}{_STONE}|^\s?\d{{1,6}}+[.)]\s*+(?:\S{{1,6}}\s)?{_STONE}"
)


def read_records(
    blocks: Iterable[bytes], flags: Options = NO_FLAGS, encoding: str | None = None
) -> Iterator[Record]:
    """The records in a stream of any format. Raises Unreadable when it gives none, or no more."""
    opened = open_games(blocks, flags, encoding)
    record = None
    for record in feed_records(opened, flags) if isinstance(opened, Feed) else opened:
        yield record
    if record is None:
        raise NoGames(HOLDS_NO_GAME)


def open_games(
    blocks: Iterable[bytes], flags: Options, encoding: str | None
) -> Feed | Iterator[Record]:
    """A feed for our own notation, the records for another format, or NoGames."""
    if isinstance(blocks, list) and len(blocks) == 1 and not encoding:
        (whole,) = blocks
        if whole.isascii() and _STARTS_PLAINLY.match(whole):
            return Feed.holding(whole)
    raw = Feed(iter(blocks))
    raw.fill(16)
    if not _STARTS_PLAINLY.match(raw.data):
        raw.fill(LONGEST_PREAMBLE)
    head, blocks = raw.data, raw.rest()
    plain = _STARTS_PLAINLY.match(head)
    if not plain and (read := foreign_reader(head)):
        return read(blocks, flags, encoding)
    feed = Feed(utf8_blocks(blocks, encoding))
    if not plain:
        _check_holds_games(feed)
    return feed


def feed_records(feed: Feed, flags: Options) -> Iterator[Record]:
    scanner = Scanner()
    while record := next_record(feed, scanner, scan_next(feed, scanner), flags):
        yield record


def next_record(feed: Feed, scanner: Scanner, status: int, flags: Options) -> Record | None:
    """The record that `scan_next` gave this status: as scanned if plain, else by the grammar."""
    if status == PLAIN:
        record = plain_record(feed.data[feed.position : scanner.end].decode(), feed.line, flags)
        feed.position = min(scanner.end, len(feed.data))
        feed.line += scanner.lines
        return record
    if feed.position < len(feed.data):
        from stonecli.notation.reader import parse_record

        if parsed := parse_record(feed, flags):
            return parsed
    if feed.failure:
        raise feed.failure
    return None


def scan_next(feed: Feed, scanner: Scanner) -> int:
    """Scans the next record, waiting for no more input than it needs."""
    while True:
        scanner.load(feed.data, feed.exhausted)
        status = scanner.scan(feed.position) if feed.column == 1 else NOT_PLAIN
        available = len(feed.data) - feed.position
        if status != CUT_SHORT or feed.exhausted or available > _LONGEST_PLAIN:
            return status
        feed.fill(available + 1)


def _check_holds_games(feed: Feed) -> None:
    head, _ = feed.peek(HEAD_BYTES)
    if _STARTS_PLAINLY.match(head):
        return
    head = feed.data[:HEAD_BYTES]
    if head.startswith(b"{\\rtf"):
        raise NoGames("it is a rich text document; save it as plain text")
    if head[257:262] == b"ustar":
        raise NoGames("it is a tar archive; unpack it, or pack it as a zip")
    controls = len(re.findall(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]", head))
    if controls * 25 > len(head) + 25 or head.count(b"\0") > 2:
        raise NoGames("it is a binary file, not text")
    for size in (HEAD_BYTES, limits.RECORD_BYTES):
        data, whole = feed.peek(size)
        if re.search(rb"[0-9A-Za-z]", data) and re.search(
            _LIKE_A_GAME, data.decode(errors="ignore")
        ):
            return
    if feed.failure:
        raise feed.failure
    if whole:
        raise NoGames("it has nothing like a tag or a move" if data.strip() else "it is empty")
