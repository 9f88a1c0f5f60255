"""Reads a stream of the notation record by record, in bounded memory.

For each record, splitting.py takes lines from the grammar until the next game starts, and
builder.py makes the record of those.
"""

import re

from stonecli import decoding, limits
from stonecli.notation import spelling
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.builder import RecordBuilder
from stonecli.notation.header import apply_header
from stonecli.notation.heritage import handed_on
from stonecli.notation.record import Record
from stonecli.notation.splitting import RecordTooLarge, Splitter
from stonecli.problems import TOO_LONG, Problem
from stonecli.rules.variants import Options

# How many bytes are looked at. A game that runs to the end of them is looked for again in more.
_WINDOWS = (4096, 65536, limits.RECORD_BYTES)
_TAG_LINE = rb"[ \t]*+" + spelling.PLAIN_TAG_START.encode()
_FIRST_MOVE_LINE = rb"[ \t]*+1[.)](?![.])"


class _View:
    """The bytes at the front of a buffer as text, in which an offset can be told in bytes again."""

    def __init__(self, data: bytes, encoding: str, is_whole: bool, buffer: ReadBuffer) -> None:
        self._encoding = encoding
        self._original = data.decode(encoding, "surrogateescape")
        self.text = decoding.replace_undecoded(re.sub(r"\r(?!\n)", "\n", self._original))
        self.splitter = Splitter(self.text, is_whole, buffer.heritage and buffer.heritage.table)

    def bytes_before(self, offset: int) -> bytes:
        return self._original[:offset].encode(self._encoding, "surrogateescape")


def read_record(buffer: ReadBuffer, flags: Options) -> Record | None:
    """The next record, or None when only blank lines and comments are left."""
    for size in _WINDOWS:
        data, is_whole = buffer.peek(size)
        view = _View(data, decoding.UTF_8, is_whole, buffer)
        try:
            end = view.splitter.find_end(is_last_window=size == limits.RECORD_BYTES)
            if end is not None and not decoding.is_utf8(view.bytes_before(end)):
                view = _View(data, decoding.WESTERN, is_whole, buffer)
                end = view.splitter.find_end(is_last_window=size == limits.RECORD_BYTES)
        except RecordTooLarge as limit:
            return _pass_over(buffer, view, flags, len(view.bytes_before(limit.offset)), str(limit))
        if end is not None:
            return _take_record(buffer, view, end, flags)
    return _pass_over(buffer, view, flags, len(data), TOO_LONG)


def _take_record(buffer: ReadBuffer, view: _View, end: int, flags: Options) -> Record | None:
    data, splitter = view.bytes_before(end), view.splitter
    builder = RecordBuilder(view.text[:end], buffer.line, buffer.column)
    builder.add(splitter.lines)
    buffer.advance(len(data))
    if splitter.runs_into_tags and not builder.record.problems:
        message = "tags must start on a new line, and these follow the game before"
        builder.record.problems.append(Problem("syntax", message, buffer.line, buffer.column))
    record = builder.finish(flags, buffer.heritage)
    if not builder.has_game and end == len(view.text):
        return None
    buffer.heritage = handed_on(record, buffer.heritage)._replace(table=splitter.next_table)
    record.problems = (
        decoding.problems_with(data, record.source_line, record.players) or record.problems
    )
    return record


def _pass_over(buffer: ReadBuffer, view: _View, flags: Options, passed: int, why: str) -> Record:
    """Skips a record that is too large, of which so many bytes have been seen. Keeps its tags."""
    splitter = view.splitter
    builder = RecordBuilder(view.text, buffer.line, buffer.column)
    builder.add(line for line in splitter.lines[:100] if line.kind == "tag")
    record = Record(builder.record.tags)
    first_word = len(view.text) - len(view.text.lstrip())
    record.line = builder.record.line or buffer.line + view.text.count("\n", 0, first_word)
    record.problems.append(Problem("limit", why, record.line, 1))
    is_tagged = record.tags or re.compile(rb"\s*" + _TAG_LINE).match(buffer.data, buffer.position)
    buffer.advance(passed)
    if is_tagged and not splitter.has_moves:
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
