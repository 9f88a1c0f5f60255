"""Builds the record for text that the scanner has found plain, without the grammar."""

import re

from stonecli.notation.grouping import complete_record
from stonecli.notation.record import Move, Number, Record, Tag
from stonecli.notation.spelling import turn_named
from stonecli.rules.variants import Options

PLAIN, NOT_PLAIN, CUT_SHORT = range(3)  # the scanner's answers

_WORD = re.compile(r"([A-Za-z]\S+)|([0-9]+)\.|[01*]\S*")


def plain_record(text: str, first_line: int, flags: Options) -> Record:
    record = Record()
    record.source, record.source_line = text.replace("\r\n", " \n"), first_line
    record.line = first_line + text[: len(text) - len(text.lstrip())].count("\n")
    moves, number = record.moves, None
    for line, content in enumerate(text.split("\n"), first_line):
        if content.startswith("["):
            name, value, _ = content.split('"')
            record.tags.append(Tag(name[1:].rstrip(), value, line, 1, len(name) + len(value) + 3))
            continue
        for found in _WORD.finditer(content):
            word, column = found[0], found.start() + 1
            if found.lastindex == 1:
                moves.append(Move(turn_named(word), line, column, word, number))
                number = None
            elif found.lastindex == 2:
                number = Number(int(found[2]), False, line, column)
            else:
                record.result = Tag("the result", word, line, column, len(word))
    return complete_record(record, flags)
