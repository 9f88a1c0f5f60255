"""Decides by its content what a file is, and reads the records in it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from stonecli import limits
from stonecli.notation.decoding import utf8_blocks
from stonecli.notation.feed import Feed
from stonecli.notation.foreign import foreign_reader
from stonecli.notation.record import Record
from stonecli.notation.settle import NO_FLAGS
from stonecli.problems import NoGames
from stonecli.rules.games import Options

HEAD_BYTES = 4096

_STARTS_PLAINLY = re.compile(rb'\s*(?:\[\w[\w ]* "|1\. ?[A-Za-z][0-9])')
_STONE = r"(?:x ?)?[a-z]\d{1,2}(?:[a-z]\d{1,2})?\b"
_LIKE_A_GAME = (
    r"(?im)(?:^|[\r}])[^\S\r\n]*+"
    rf"(?:\[ *+\w[^\[\]\r\n]{{0,60}}?[\"“”'‘]|\[(?:game|size|result)\b[^\]\r\n]*+\](?![(:])"
    rf"|{_STONE}|[0o]\s*+(?:$|[lrud]\d)|\d{{1,6}}+\s?[.)][^\S\r\n]*+(?:[0o]\s|[a-z]{{1,2}}\d|\d\d?[a-z]\b))"
    rf"|\b{_STONE}[\s,+-]{{1,9}}{_STONE}|^\s?\d{{1,6}}+[.)]\s*+(?:\S{{1,6}}\s)?{_STONE}"
)


def read_records(
    blocks: Iterable[bytes], flags: Options = NO_FLAGS, encoding: str | None = None
) -> Iterator[Record]:
    """The records in a stream of any format. Raises Unreadable when it gives none, or no more."""
    opened = open_games(blocks, flags, encoding)
    return feed_records(opened, flags) if isinstance(opened, Feed) else opened


def open_games(
    blocks: Iterable[bytes], flags: Options, encoding: str | None
) -> Feed | Iterator[Record]:
    """A feed for our own notation, the records for another format, or NoGames."""
    rest = iter(blocks)
    head = b""
    for block in rest:
        head += block
        if len(head) >= HEAD_BYTES:
            break
    blocks = chain([head], rest)
    plain = _STARTS_PLAINLY.match(head)
    if not plain and (read := foreign_reader(head)):
        return read(blocks, flags, encoding)
    feed = Feed(utf8_blocks(blocks, encoding))
    if not plain:
        _check_holds_games(feed)
    return feed


def feed_records(feed: Feed, flags: Options) -> Iterator[Record]:
    from stonecli.notation.reader import parse_record

    while record := parse_record(feed, flags):
        yield record
    if feed.failure:
        raise feed.failure


def _check_holds_games(feed: Feed) -> None:
    head, _ = feed.peek(HEAD_BYTES)
    if _STARTS_PLAINLY.match(head):
        return
    head = feed.data[:HEAD_BYTES]
    controls = len(re.findall(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]", head))
    if controls * 25 > len(head) + 25 or head.count(b"\0") > 2:
        raise NoGames("it is a binary file, not text")
    for size in (HEAD_BYTES, limits.RECORD_BYTES):
        data, whole = feed.peek(size)
        if re.search(_LIKE_A_GAME, data.decode(errors="ignore")):
            return
    if feed.failure:
        raise feed.failure
    if whole:
        raise NoGames("it has nothing like a tag or a move" if data.strip() else "it is empty")
