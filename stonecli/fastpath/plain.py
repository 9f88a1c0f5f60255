"""Builds the record for text that the scanner has found plain, without the grammar."""

import re

from stonecli.notation.grouping import complete_record
from stonecli.notation.record import Move, Number, Record, Tag
from stonecli.notation.spelling import PLAIN_NUMBER, PLAIN_RESULT, PLAIN_TAG, PLAIN_TURN, turn_named
from stonecli.rules.variants import Options

_TAG = re.compile(PLAIN_TAG)
_WORD = re.compile(f"(?P<turn>{PLAIN_TURN})|(?P<number>{PLAIN_NUMBER})|{PLAIN_RESULT}")


def plain_record(text: str, first_line: int, flags: Options) -> Record:
    """The record that the grammar would read from this text, which starts on `first_line`."""
    record = Record()
    record.source, record.source_line = text.replace("\r\n", " \n"), first_line
    blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
    record.line = first_line + blank_lines
    number = None
    for line, content in enumerate(text.split("\n"), first_line):
        if tag := _TAG.match(content):
            name, value = tag.groups()
            record.tags.append(Tag(name.rstrip(), value, line, 1, tag.end()))
            continue
        for found in _WORD.finditer(content):
            word, column = found[0], found.start() + 1
            if found.lastgroup == "turn":
                record.moves.append(Move(turn_named(word), line, column, word, number))
                number = None
            elif found.lastgroup == "number":
                number = Number(int(word.removesuffix(".")), False, line, column)
            else:
                record.result = Tag("the result", word, line, column, len(word))
    return complete_record(record, flags)
