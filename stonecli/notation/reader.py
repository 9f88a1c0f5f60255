"""Reads a stream of the notation record by record, through the grammar, in bounded memory."""

import re
from typing import TYPE_CHECKING

from stonecli import limits
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import apply_header
from stonecli.notation.record import Record
from stonecli.problems import Problem
from stonecli.rules.variants import Options

if TYPE_CHECKING:
    from stonecli.notation.parser import RecordParser

# A record is parsed again in the next larger window if it runs to the end of this one.
_WINDOWS = (4096, 16384, limits.RECORD_BYTES)
_TAG_LINE = rb'[ \t]*+\[\w[^\r\n"]{0,60}+"'


def read_record(feed: ReadBuffer, flags: Options) -> Record | None:
    """The next record, or None when only blank lines and comments are left."""
    from stonecli.notation.parser import RecordParser, TooMuch

    for size in _WINDOWS:
        data, whole = feed.peek(size)
        original = data.decode(errors="ignore")  # a window may end inside a character
        # Line ends are replaced character for character, so offsets hold in both texts.
        text = original.replace("\r\n", " \n").replace("\r", "\n")
        final = whole or size == limits.RECORD_BYTES
        parser = RecordParser(text, feed.line, feed.column, final)
        try:
            end = parser.parse()
        except TooMuch as excess:
            passed = len(original[: excess.offset].encode())
            return _abandon(feed, parser, flags, passed, excess.message)
        if whole and end is None:
            end = len(text)
        if end is not None and (whole or end < len(text)):
            end += text.startswith("\n", end)  # never between a CR and its LF
            if end < len(text) and not text[text.rfind("\n", 0, end) + 1 : end].strip():
                end = text.rfind("\n", 0, end) + 1
            feed.advance(len(original[:end].encode()))
            return parser.finish(end, flags) if parser.started else None
    longest = limits.RECORD_BYTES // limits.MB
    return _abandon(feed, parser, flags, len(data), f"this record is longer than {longest} MB")


def _abandon(
    feed: ReadBuffer, parser: "RecordParser", flags: Options, passed: int, why: str
) -> Record:
    record = Record(parser.record.tags[:100])
    record.line = parser.record.line if parser.started else feed.line
    record.problems.append(Problem("limit", why, record.line, 1))
    tagged = parser.tag_keys or re.compile(rb"\s*" + _TAG_LINE).match(feed.data, feed.position)
    feed.advance(passed)
    if tagged and not parser.has_moves:
        _skip_to(feed, rb"[ \t]*+[^\s\[]")  # the rest of its tags
        _skip_to(feed, _TAG_LINE)
    else:
        _skip_to(feed, _TAG_LINE + rb"|[ \t]*+1[.)](?![.])")
    return apply_header(record, flags)


def _skip_to(feed: ReadBuffer, line_start: bytes) -> None:
    """Moves to the next line that starts this way, or to the end."""
    while True:
        data, whole = feed.peek(limits.MB)
        if feed.column == 1 and re.match(line_start, data):
            return
        # A pattern that starts with one fixed byte is found many times faster.
        found = re.search(rb"\n(?:%b)" % line_start, data.replace(b"\r", b"\n").rstrip())
        feed.advance(found.start() + 1 if found else len(data))
        if found or whole:
            return
