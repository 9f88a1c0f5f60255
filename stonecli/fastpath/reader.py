"""Reads the notation with the scanner where a record is plain, and otherwise with the grammar."""

from collections.abc import Iterator

from stonecli.fastpath.plain import CUT_SHORT, NOT_PLAIN, PLAIN, plain_record
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.reader import read_record
from stonecli.notation.record import Record
from stonecli.rules.variants import Options

_LONGEST_PLAIN = 65536


def feed_records(feed: ReadBuffer, flags: Options) -> Iterator[Record]:
    scanner = Scanner()
    while record := next_record(feed, scanner, scan_next(feed, scanner), flags):
        yield record


def next_record(feed: ReadBuffer, scanner: Scanner, status: int, flags: Options) -> Record | None:
    """The record that `scan_next` gave this status: as scanned if plain, else by the grammar."""
    if status == PLAIN:
        record = plain_record(feed.data[feed.position : scanner.end].decode(), feed.line, flags)
        feed.position = min(scanner.end, len(feed.data))
        feed.line += scanner.lines
        return record
    if feed.position < len(feed.data) and (parsed := read_record(feed, flags)):
        return parsed
    if feed.failure:
        raise feed.failure
    return None


def scan_next(feed: ReadBuffer, scanner: Scanner) -> int:
    """Scans the next record, waiting for no more input than it needs."""
    while True:
        scanner.load(feed.data, feed.exhausted)
        status = scanner.scan(feed.position) if feed.column == 1 else NOT_PLAIN
        available = len(feed.data) - feed.position
        if status != CUT_SHORT or feed.exhausted or available > _LONGEST_PLAIN:
            return status
        feed.fill(available + 1)
