"""Decides by its content what a file is, and reads the records in it."""

import re
from collections.abc import Iterable, Iterator

from stonecli import limits
from stonecli.formats.decoding import utf8_blocks
from stonecli.formats.detection import LONGEST_PREAMBLE, foreign_reader
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record
from stonecli.problems import NoGames
from stonecli.rules.variants import Options

HEAD_BYTES = 4096

_STARTS_PLAINLY = re.compile(rb'\s*(?:\[\w[\w ]* "|1\. ?[A-Za-z][0-9])')
_STONE = r"(?:x ?)?[a-z]\d{1,2}(?:[a-z]\d{1,2})?\b"
_LIKE_A_GAME = (
    r"(?im)(?:^|[\r}])[^\S\r\n]*+"
    rf"(?:\[ *+\w[^\[\]\r\n]{{0,60}}?[\"“”'‘]|\[(?:game|size|result)\b[^\]\r\n]*+\](?![(:])"
    rf"|{_STONE}|[0o]\s*+(?:$|[lrud]\d)|\d{{1,6}}+\s?[.)][^\S\r\n]*+"
    r"(?:[0o]\s|[^\W\d]{1,2}\d|[a-z] \d\d?\s|\d\d?[a-z]\b))"
    rf"|\b{_STONE}[\s,+-]{{1,9}}{_STONE}|^\s?\d{{1,6}}+[.)]\s*+(?:\S{{1,6}}\s)?{_STONE}"
)


def open_games(
    blocks: Iterable[bytes], flags: Options, encoding: str | None
) -> ReadBuffer | Iterator[Record]:
    """A feed for our own notation, the records for another format, or NoGames."""
    if isinstance(blocks, list) and len(blocks) == 1 and not encoding:
        (whole,) = blocks
        if whole.isascii() and _STARTS_PLAINLY.match(whole):
            return ReadBuffer.holding(whole)
    raw = ReadBuffer(iter(blocks))
    raw.fill(16)
    if not _STARTS_PLAINLY.match(raw.data):
        raw.fill(LONGEST_PREAMBLE)
    head, blocks = raw.data, raw.rest()
    plain = _STARTS_PLAINLY.match(head)
    if not plain and (read := foreign_reader(head)):
        return read(blocks, flags, encoding)
    feed = ReadBuffer(utf8_blocks(blocks, encoding))
    if not plain:
        _check_holds_games(feed)
    return feed


def _check_holds_games(feed: ReadBuffer) -> None:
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
