"""Builds the record for text that the scanner has found plain, without the grammar. Compiled."""

import re

from stonecli.notation.grouping import complete_record
from stonecli.notation.heritage import Heritage, inherit
from stonecli.notation.record import Move, Number, Record, Tag, tag_at
from stonecli.notation.spelling import PLAIN_NUMBER, PLAIN_RESULT, PLAIN_TURN, turn_named
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Options

_WORD = re.compile(f"(?P<turn>{PLAIN_TURN})|(?P<number>{PLAIN_NUMBER})|{PLAIN_RESULT}")

Word = tuple[str, int, "Turn | None", int]  # its text, its offset, and its turn or move number

_MOST_KNOWN_RUNS = 4096
_known_runs: dict[str, list[Word]] = {}
_new_tuple = tuple.__new__  # three times as fast as calling a NamedTuple


def plain_record(text: str, first_line: int, flags: Options, heritage: Heritage | None) -> Record:
    """The record that the grammar would read from this text, which starts on `first_line`."""
    record = Record()
    record.source, record.source_line = text.replace("\r\n", " \n"), first_line
    record.line = first_line + text.count("\n", 0, len(text) - len(text.lstrip()))
    tags, moves = record.tags, record.moves
    number = None
    for line, row in enumerate(text.split("\n"), first_line):
        start = _add_tags_on(row, line, tags) + 1 if row.startswith("[") else 1
        for run in row[start - 1 :].split(" "):
            for word, offset, turn, count in _words_in(run):
                column = start + offset
                if turn is not None:
                    moves.append(Move(turn, line, column, word, number))
                    number = None
                elif count:
                    number = _new_tuple(Number, (count, False, line, column))
                else:
                    record.result = tag_at("the result", word, line, column, len(word))
            start += len(run) + 1
    record.is_tagged = bool(tags)
    inherit(record, heritage)
    return complete_record(record, flags)


def _add_tags_on(row: str, line: int, tags: list[Tag]) -> int:
    """Returns the offset after the last of them."""
    start = 0
    while start >= 0:
        opening, end = row.find('"', start), row.find("]", start) + 1
        name, value = row[start + 1 : opening].rstrip(), row[opening + 1 : end - 2]
        tags.append(tag_at(name, value, line, start + 1, end - start))
        start = row.find("[", end)
    return end


def _words_in(run: str) -> list[Word]:
    """Each word in text without a space, such as `1.K10`."""
    if (known := _known_runs.get(run)) is not None:
        return known
    words = []
    for found in _WORD.finditer(run):
        turn = turn_named(found[0]) if found["turn"] else None
        count = int(found[0].removesuffix(".")) if found["number"] else 0
        words.append((found[0], found.start(), turn, count))
    if len(_known_runs) >= _MOST_KNOWN_RUNS:
        _known_runs.clear()
    _known_runs[run] = words
    return words
