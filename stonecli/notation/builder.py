"""Puts a record together from the words that the grammar reads."""

import re
from collections import defaultdict
from functools import lru_cache

from stonecli.notation import spelling
from stonecli.notation.places import Places
from stonecli.notation.record import Line, Move, Number, Record, Tag
from stonecli.notation.titles import unbracketed_tag
from stonecli.problems import Problem
from stonecli.rules.turns import RESIGNATION, Turn


class RecordBuilder:
    """The record of one game's text, which starts at the given line and column of its file.

    The grammar's actions are the methods that take a word's offset and text.
    """

    def __init__(self, text: str, line: int = 1, column: int = 1) -> None:
        self.text = text
        self.record = Record()
        self.record.source = text
        self.record.source_line, self.record.source_column = line, column
        self.counts_from_centre = False  # the moves' points are offsets, with the centre at 0, 0
        self._places = Places(text, line, column)
        self._line: Line = self.record  # the main line, or the innermost open variation
        self._outer_lines: list[Line] = []
        self._outermost_bracket = (line, column)
        self._number: Number | None = None  # waiting for its turn
        self._titles: list[Tag] = []
        # A move holds these as tuples, which would be slow to extend one at a time.
        self._comments: defaultdict[Move, list[str]] = defaultdict(list)
        self._variations: defaultdict[Move, list[Line]] = defaultdict(list)

    def finish(self) -> Record:
        """The record as it is written. grouping.py then works out its game and its turns."""
        record = self.record
        for move, comments in self._comments.items():
            move.comments = tuple(comments)
        for move, variations in self._variations.items():
            move.variations = tuple(variations)
        for title in self._titles:
            tag = unbracketed_tag(title)
            if tag and not record.find_tag(tag.name):
                record.heading.remove(title.value)
                record.tags.append(tag)
        if self._outer_lines and not record.problems:
            message = "this variation is never closed with )"
            record.problems.append(Problem("syntax", message, *self._outermost_bracket))
        return record

    # What the grammar asks before it accepts a word.

    def has_no_moves(self) -> bool:
        return not self.record.moves

    def has_points(self) -> bool:
        return not self.counts_from_centre

    def has_offsets(self) -> bool:
        return self.counts_from_centre

    def has_result(self) -> bool:
        return self.record.result is not None

    def follows_move(self) -> bool:
        return bool(self._line.moves)

    def in_variation(self) -> bool:
        return bool(self._outer_lines)

    # The header.

    def add_heading(self, start: int, text: str) -> None:
        self.record.heading.append(text.strip())

    def add_title(self, start: int, text: str) -> None:
        self._titles.append(self._located("", start, text.strip()))
        self.add_heading(start, text)

    def start_game(self, start: int, text: str) -> None:
        self.record.line, _ = self._places.at(start)

    def add_tag(self, start: int, text: str) -> None:
        name, value = spelling.tag_parts(text)
        self.record.tags.append(Tag(name, value, *self._places.at(start), len(text)))

    # The moves.

    def add_number(self, start: int, text: str) -> None:
        self._number = Number(*_number_parts(text), *self._places.at(start))

    def add_stones(self, start: int, text: str) -> None:
        self._add_move(spelling.turn_named(text), start, text)

    def start_offsets(self, start: int, text: str) -> None:
        self.counts_from_centre = True
        self.add_offsets(start, text)

    def add_offsets(self, start: int, text: str) -> None:
        self._add_move(spelling.offsets_named(text), start, text)

    def add_resignation(self, start: int, text: str) -> None:
        self._add_move(RESIGNATION, start, text)

    def _add_move(self, turn: Turn, start: int, text: str) -> None:
        line, column = self._places.at(start)
        self._line.moves.append(Move(turn, line, column, text, self._number))
        self._number = None

    # Annotations.

    def add_mark(self, start: int, text: str) -> None:
        self._line.moves[-1].marks += text

    def add_comment(self, start: int, text: str) -> None:
        body = text[1:-1] if text.startswith("{") else text[1:]
        self.add_remark(start, "\n".join(line.rstrip() for line in body.strip().split("\n")))

    def add_remark(self, start: int, text: str) -> None:
        """Keeps the text as a comment on whatever it follows."""
        if self.has_result():
            self.record.closing.append(text)
        elif self._line.moves:
            self._comments[self._line.moves[-1]].append(text)
        else:
            self._line.comments.append(text)

    def open_variation(self, start: int, text: str) -> None:
        if not self._outer_lines:
            self._outermost_bracket = self._places.at(start)
        variation = Line()
        self._variations[self._line.moves[-1]].append(variation)
        self._outer_lines.append(self._line)
        self._line = variation

    def close_variation(self, start: int, text: str) -> None:
        self._line = self._outer_lines.pop()
        self._number = None

    # The ending.

    def set_result(self, start: int, text: str) -> None:
        self.record.result = self._located("the result", start, text)

    def set_resignation(self, start: int, text: str) -> None:
        self.record.termination = "resignation"

    def set_forfeit(self, start: int, text: str) -> None:
        self.record.termination = "forfeit"

    def refuse(self, start: int, text: str, message: str) -> None:
        """Records a syntax error at this word."""
        first_line = text.partition("\n")[0].rstrip()
        self.record.problems.append(self._located("", start, first_line).problem("syntax", message))

    def _located(self, name: str, start: int, text: str) -> Tag:
        return Tag(name, text, *self._places.at(start), len(text))


@lru_cache(maxsize=1024)
def _number_parts(text: str) -> tuple[int, bool]:
    """A move number's value, and whether it has the dots of a round that is under way."""
    return int(re.split("[^0-9]", text)[0]), "…" in text or text.count(".") > 1
