"""Puts a record together from the words that the grammar reads."""

import re
from collections import defaultdict
from collections.abc import Mapping

from stonecli import limits
from stonecli.notation import fields, spelling
from stonecli.notation.lines import Prose, holds_only_turns, holds_point, is_prose
from stonecli.notation.places import Places
from stonecli.notation.prose import ProseLine, read_prose
from stonecli.notation.record import Line, Move, Number, Record, Tag
from stonecli.notation.tags import RESULT_KEYS
from stonecli.problems import Problem
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.words import quoted


class RecordBuilder:
    """The record of one game's text, which starts at the given line and column of its file.

    `prose` has the kind of each line that holds no moves, by the offset of its first word. The
    grammar's actions are the methods that take a word's offset and text.
    """

    def __init__(
        self, text: str, line: int = 1, column: int = 1, prose: Mapping[int, Prose] | None = None
    ) -> None:
        self.text = text
        self.prose = prose or {}
        self.record = Record()
        self.record.source = text
        self.record.source_line, self.record.source_column = line, column
        self.counts_from_centre = False  # the moves' points are offsets, with the centre at 0, 0
        self._places = Places(text, line, column)
        self._line: Line = self.record  # the main line, or the innermost open variation
        self._outer_lines: list[Line] = []
        self._outermost_bracket = (line, column)
        self._has_first_word = self._has_moves = self._has_result = False
        self._has_labels = self._has_semicolons = False
        self._end_of_last_word = 0  # of the last move or comment
        self._mistakes = 0
        self._line_of_mistake: int | None = None  # unless a move has come since
        # These wait for their turn.
        self._number: Number | None = None
        self._label: Tag | None = None
        self._blank: Tag | None = None
        # These wait for the whole record.
        self._prose_lines: list[ProseLine] = []
        self._touching_comments: list[Tag] = []  # each starts with a `;` that touches a word
        self._claims_in_comments: list[Tag] = []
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
        if self._outer_lines and not record.problems:
            message = "this variation is never closed with )"
            record.problems.append(Problem("syntax", message, *self._outermost_bracket))
        if self._has_semicolons:
            record.notes += map(_taken_for_comment, self._touching_comments)
        if not self._has_first_word and self._prose_lines:
            record.line = self._prose_lines[0].text.line or 1
        read_prose(record, self._prose_lines)
        if not (record.result or record.claims or any(map(record.find_tag, RESULT_KEYS))):
            record.notes += map(_taken_for_comment, self._claims_in_comments)
        return record

    # What the grammar asks before it accepts a word.

    def has_no_moves(self) -> bool:
        return not self._has_moves

    def has_points(self) -> bool:
        return not self.counts_from_centre

    def has_offsets(self) -> bool:
        return self.counts_from_centre

    def has_result(self) -> bool:
        return self._has_result

    def has_no_scores(self) -> bool:
        return self.record.result is None

    def may_have_labels(self) -> bool:
        return (self._has_labels or not self._has_moves) and not self._outer_lines

    def takes_mistakes(self) -> bool:
        found = len(self.record.problems)
        return found < limits.SYNTAX_PROBLEMS and self._mistakes < 10 * limits.SYNTAX_PROBLEMS

    def follows_move(self) -> bool:
        return bool(self._line.moves)

    def in_main_line(self) -> bool:
        return not self._outer_lines

    def in_variation(self) -> bool:
        return bool(self._outer_lines)

    # The header, and prose anywhere.

    def add_heading(self, start: int, text: str) -> None:
        self._add_line(None, start, text)
        self._check_line_comment(start, text)

    def add_prose(self, start: int, text: str) -> None:
        line_start = max(self.text.rfind(end, 0, start) for end in spelling.LINE_STARTS_AFTER) + 1
        whole_line = (self.text[line_start:start] + text).lstrip()
        self._add_line(self.prose[start], start + len(text) - len(whole_line), whole_line)
        self._has_result |= self.prose[start] is Prose.CLAIM and self._has_moves

    def _add_line(self, kind: Prose | None, start: int, text: str) -> None:
        line = self._located("", start, text.rstrip())
        self._prose_lines.append(ProseLine(kind, line, len(self.record.moves), self._has_result))

    def pass_over(self, start: int, text: str) -> None:
        self._has_semicolons |= text == ";"

    def start_game(self, start: int, text: str) -> None:
        self.record.line, _ = self._places.at(start)
        self._has_first_word = True

    def add_tag(self, start: int, text: str) -> None:
        name, value = spelling.tag_parts(text)
        self.record.tags.append(Tag(name, value, *self._places.at(start), len(text)))

    # The moves.

    def add_number(self, start: int, text: str) -> None:
        self._number = Number(*spelling.number_parts(text), *self._places.at(start))

    def add_bare_label(self, start: int, text: str) -> None:
        self.record.has_bare_labels = True
        self.add_label(start, text)

    def add_label(self, start: int, text: str) -> None:
        player = text.rstrip(":=* \t")
        if player.startswith("("):
            player = player[1:].removesuffix(")")
        label = self._located("", start, player)
        if self._label and self._label.line == label.line:  # `Ann, Red, c3+d4`
            label = self._label._replace(value=f"{self._label.value} ({player})")
        elif self._label:
            self._blank = self._label
        self._label, self._has_labels = label, True

    def add_blank(self, start: int, text: str) -> None:
        self._blank = self._located("", start, text)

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
        move = Move(turn, line, column, text, self._number)
        move.label, move.blank_before = self._label, self._blank
        move.marks_capture = spelling.has_capture_sign(text)
        gap = self.text[self._end_of_last_word : start]
        move.starts_cell = gap != " " and bool(re.search(spelling.CELL_BREAK, gap))
        self._line.moves.append(move)
        self._number = self._label = self._blank = None
        self._line_of_mistake = None
        self._has_moves, self._end_of_last_word = True, start + len(text)

    # Annotations.

    def add_mark(self, start: int, text: str) -> None:
        self._line.moves[-1].marks += spelling.NUMBERED_MARKS.get(text, text)

    def mark_capture(self, start: int, text: str) -> None:
        self._line.moves[-1].marks_capture = True
        self.add_remark(start, text[1:-1])

    def add_comment(self, start: int, text: str) -> None:
        body = text[1:-1] if text.startswith("{") else text[1:]
        self.add_remark(start, "\n".join(line.rstrip() for line in body.strip().split("\n")))
        self._end_of_last_word = start + len(text)
        if not text.startswith("{"):
            self._check_line_comment(start, text)

    def _check_line_comment(self, start: int, text: str) -> None:
        """Not everybody who writes `;` or `#` means a comment."""
        comment = self._located("", start, text.rstrip())
        touches_word = text[0] == ";" and self.text[start - 1 : start].strip() not in ("", "(")
        if holds_only_turns(text[1:]) or (touches_word and not is_prose(text[1:])):
            self.record.notes.append(_taken_for_comment(comment))
        elif fields.is_claim(text.lstrip(";# "), follows_moves=False):
            self._claims_in_comments.append(comment)
        elif touches_word:
            self._touching_comments.append(comment)

    def add_aside(self, start: int, text: str) -> None:
        """Keeps words as a comment, and says that they were not read."""
        aside = self._located("", start, text.rstrip())
        self.add_remark(start, aside.value.removeprefix("(").removesuffix(")"))
        message = f"{quoted(aside.value)} is not a turn or a result, so it is set aside"
        self.record.notes.append(aside.problem("ignored-text", message, spelling.REMARK_HINT))

    def add_remark(self, start: int, text: str) -> None:
        """Keeps the text as a comment on whatever it follows."""
        self._end_of_last_word = start + len(text)
        if self._has_result:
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
        variation, self._line = self._line, self._outer_lines.pop()
        self._number = self._label = self._blank = None
        self._end_of_last_word = start
        if variation.comments and not variation.moves:  # it was only a remark in brackets
            move = self._line.moves[-1]
            self._variations[move].pop()
            self._comments[move] += variation.comments

    def spoil_variation(self, start: int, text: str) -> None:
        """Keeps what cannot be read in a variation as a comment. Only the main line is judged."""
        self.add_remark(start, " ".join(text.split()))
        first_line = self._located("", start, text.partition("\n")[0].rstrip())
        message = f"{quoted(first_line.value)} is not turns, so these brackets are set aside"
        self.record.notes.append(first_line.problem("variation", message, spelling.REMARK_HINT))

    # The ending.

    def set_result(self, start: int, text: str) -> None:
        self._has_result = True
        if not self.record.problems:
            self.record.result = self._located("the result", start, text)

    def add_claim(self, start: int, text: str) -> None:
        claim = self._located("the result", start, text.rstrip())
        if claim.value.count(" ") > 1:  # it says more than the result that is written back
            self.add_remark(start, claim.value)
        if not self.record.problems:
            self.record.claims.append(claim)

    def end_with_claim(self, start: int, text: str) -> None:
        self._has_result = True
        self.add_claim(start, text)

    def set_forfeit(self, start: int, text: str) -> None:
        self.record.termination = "forfeit"

    def refuse(self, start: int, text: str, message: str) -> None:
        """Records a syntax error at this word. Later moves are read only for their own errors."""
        word = self._located("", start, text.partition("\n")[0].rstrip())
        goes_on = self._line_of_mistake == word.line and not holds_point(word.value)
        if not goes_on:  # a remark of many words is one mistake
            self.record.problems.append(word.problem("syntax", message))
        self._mistakes, self._line_of_mistake = self._mistakes + 1, word.line
        self._line, self._outer_lines = Line([Move(RESIGNATION)]), []

    def _located(self, name: str, start: int, text: str) -> Tag:
        return Tag(name, text, *self._places.at(start), len(text))


def _taken_for_comment(comment: Tag) -> Problem:
    sign, text = comment.value[0], comment.value.lstrip(";# ")
    message = f"{sign} starts a comment here, so {quoted(text)} is not read"
    return comment.problem("ignored-text", message, f"remove the {sign} to have it read")
