"""Reads a stream of the notation record by record, in bounded memory.

For each record, boundaries.py finds where its text ends, grammar.py reads that text, and
grouping.py works out its game and its turns.
"""

import re

from stonecli import limits
from stonecli.notation import spelling
from stonecli.notation.boundaries import EndFinder, RecordTooLarge
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.builder import RecordBuilder
from stonecli.notation.grouping import complete_record
from stonecli.notation.header import apply_header
from stonecli.notation.places import Places
from stonecli.notation.record import Record
from stonecli.problems import TOO_LONG, Problem
from stonecli.rules.variants import Options

# How many bytes are looked at. A game that runs to the end of them is looked for again in more.
_WINDOWS = (4096, 65536, limits.RECORD_BYTES)
_TAG_LINE = rb"[ \t]*+" + spelling.PLAIN_TAG_START.encode()
_FIRST_MOVE_LINE = rb"[ \t]*+1[.)](?![.])"


def read_record(buffer: ReadBuffer, flags: Options) -> Record | None:
    """The next record, or None when only blank lines and comments are left."""
    for size in _WINDOWS:
        data, is_whole = buffer.peek(size)
        original = data.decode(errors="ignore")  # a window may end inside a character
        # Line ends are replaced character for character, so offsets hold in both texts.
        text = original.replace("\r\n", " \n").replace("\r", "\n")
        finder = EndFinder(text, is_whole or size == limits.RECORD_BYTES)
        try:
            end = finder.find()
        except RecordTooLarge as limit:
            passed = len(original[: limit.offset].encode())
            return _pass_over(buffer, text, finder, flags, passed, str(limit))
        if is_whole or (end is not None and end < len(text)):
            end = len(text) if end is None else _between_lines(text, end)
            builder = _parsed(text[:end], buffer, finder)
            buffer.advance(len(original[:end].encode()))
            if not finder.has_game:
                return None
            record = builder.finish()
            if finder.runs_into_tags and not record.problems:
                message = "tags must start on a new line, and these follow the game before"
                record.problems.append(Problem("syntax", message, buffer.line, buffer.column))
            return complete_record(record, flags, builder.counts_from_centre)
    return _pass_over(buffer, text, finder, flags, len(data), TOO_LONG)


def _between_lines(text: str, end: int) -> int:
    """The offset, moved to the start of a line if only white space lies between."""
    if text.startswith("\n", end):
        return end + 1  # never between a CR and its LF
    line_start = text.rfind("\n", 0, end) + 1
    return end if end == len(text) or text[line_start:end].strip() else line_start


def _parsed(text: str, buffer: ReadBuffer, finder: EndFinder) -> RecordBuilder:
    from stonecli.notation import elements, grammar  # pyparsing is slow to load

    builder = RecordBuilder(text, buffer.line, buffer.column, finder.prose)
    elements.parse(grammar.record, builder)
    return builder


def _pass_over(
    buffer: ReadBuffer, text: str, finder: EndFinder, flags: Options, passed: int, why: str
) -> Record:
    """Skips a record that is too large, of which so many bytes have been seen. Keeps its tags."""
    record = Record(_parsed(text[: finder.header_end], buffer, finder).record.tags)
    record.line, _ = Places(text, buffer.line, buffer.column).at(finder.start or 0)
    record.problems.append(Problem("limit", why, record.line, 1))
    is_tagged = record.tags or re.compile(rb"\s*" + _TAG_LINE).match(buffer.data, buffer.position)
    buffer.advance(passed)
    if is_tagged and not finder.game.has_moves:
        _skip_to_line(buffer, rb"[ \t]*+[^\s\[]")  # past the rest of its tags
        _skip_to_line(buffer, _TAG_LINE)
    else:
        _skip_to_line(buffer, _TAG_LINE + b"|" + _FIRST_MOVE_LINE)
    return apply_header(record, flags)


def _skip_to_line(buffer: ReadBuffer, line_start: bytes) -> None:
    """Moves to the next line that starts with this pattern, or to the end."""
    while True:
        data, is_whole = buffer.peek(limits.MB)
        if buffer.column == 1 and re.match(line_start, data):
            return
        # A pattern that starts with one fixed byte is found many times faster.
        found = re.search(rb"\n(?:%b)" % line_start, data.replace(b"\r", b"\n").rstrip())
        buffer.advance(found.start() + 1 if found else len(data))
        if found or is_whole:
            return
