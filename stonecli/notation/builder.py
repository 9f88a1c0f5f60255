"""Puts a record together from the grammar's tokens."""

import re
from collections import defaultdict
from collections.abc import Iterable

from stonecli import limits
from stonecli.notation import spelling
from stonecli.notation.fields import Fields, TextLine
from stonecli.notation.grouping import complete_record
from stonecli.notation.heritage import Heritage, inherit
from stonecli.notation.prose import holds_only_turns, refuse_what_matters
from stonecli.notation.record import Aside, Line, Move, Number, Record, Span, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS
from stonecli.notation.titles import players_in
from stonecli.notation.tokens import Places, Token
from stonecli.notation.vocabulary import A_BYE, any_of
from stonecli.problems import Problem
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Options
from stonecli.words import quoted

_IN_VARIATION = {"number", "turn", "resign", "comment", "line_comment", "mark", "separator"}
_IN_VARIATION |= {"opening", "closing", "capture_remark", "remark", "result", "claim", "blank"}
_LONGEST_GAP = 8  # separators that are told apart between two stones
_GAME_KEYS = NAME_KEYS | RESULT_KEYS | {POSITION_KEY}
_AFTER_RESULT = "WORD follows the result; a new game starts on a new line"


class RecordBuilder:
    """The record of one game's text, which starts at the given line and column of its file.

    A token goes to the method that is named after its kind.
    """

    def __init__(self, text: str, line: int = 1, column: int = 1) -> None:
        self.text = text
        self.record = Record()
        self.record.source = text.replace("\r", " ")
        self.record.source_line, self.record.source_column = line, column
        self.record.line = 0
        self.has_game = False  # and not only comments and prose
        self.prose: list[TextLine] = []
        self.counts_from_centre = False  # the moves' points are offsets, with the centre at 0, 0
        self._places = Places(text, line, column)
        self._line: Line = self.record  # the main line, or the innermost open variation
        self._outer_lines: list[Line] = []
        self._outermost_bracket = Span("")
        self._unread: tuple[Token, Span, int] | None = None  # where a variation stops making sense
        self._turns = 0  # of the main line, without resignations
        self._is_over = False
        self._line_of_mistake: int | None = None  # unless a move has come since
        self._next = Move(RESIGNATION)  # with the number, label and signs that wait for its turn
        self._empty_cell: Span | None = None  # which matters only before a turn in its row
        # A move holds these as tuples, which would be slow to extend one at a time.
        self._comments: defaultdict[Move, list[str]] = defaultdict(list)
        self._variations: defaultdict[Move, list[Line]] = defaultdict(list)

    def add(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if self._outer_lines and self._is_unread(token):
                continue
            getattr(self, f"_add_{token.kind}")(token)

    def finish(self, flags: Options, heritage: Heritage | None = None) -> Record:
        """The record, with its game, its players and its result worked out."""
        record = self.record
        for move, comments in self._comments.items():
            move.comments = tuple(comments)
        for move, variations in self._variations.items():
            move.variations = tuple(variations)
            for variation in variations:
                if variation.comments_before == len(move.comments):
                    variation.comments_before = None
        if self._outer_lines and not record.problems:
            message = "this variation is never closed with )"
            record.problems.append(self._outermost_bracket.problem("syntax", message))
        has_words = bool(record.line or record.claims)
        record.line = record.line or (self.prose and self.prose[0].span.line) or record.source_line
        fields = Fields(record, self.prose, self._turns)
        inherit(record, heritage)
        complete_record(record, flags, self.counts_from_centre)
        refuse_what_matters(record, fields)
        if not has_words and re.match(rf'\s*{{\s*"(?s:.*){spelling.POINT}', self.text):
            message = "this is JSON, which stones does not read; write the turns as in 1. K10 L9"
            record.problems.append(Problem("syntax", message, record.line, 1))
        keys = {tag_key(tag.name) for tag in record.tags if tag not in record.borrowed_tags}
        has_point = bool(record.problems) and spelling.holds_point(self.text)
        has_words |= bool(record.problems and re.search(any_of(A_BYE), self.text))
        self.has_game = has_words or has_point or bool(keys & _GAME_KEYS or record.opponents)
        return record

    # Lines.

    def _add_tag(self, tag: Token) -> None:
        name, value = spelling.tag_parts(tag.text)
        line, column = self._places.at(tag.start)
        self.record.tags.append(Tag(name, value, line, column, len(tag.text)))
        self.record.line = self.record.line or line
        self.record.is_tagged = True

    def _add_row(self, row: Token) -> None:
        self._forget_separators()
        self.add(row.parts)

    def _add_table_heading(self, heading: Token) -> None:
        span = self._span(heading)
        players = dict.fromkeys(part.text for part in players_in(heading))  # two tables may abut
        self.record.orders.append([span._replace(text=player) for player in players])

    def _add_divider(self, divider: Token) -> None:
        pass

    def _add_title(self, title: Token) -> None:
        self._add_prose(title)

    _add_greeting = _add_sign_off = _add_signature = _add_diagram = _add_title

    def _add_prose(self, token: Token) -> None:
        record = self.record
        span = self._span(token)._replace(text=token.text.rstrip())
        last_move = record.moves[-1] if record.moves else None
        line = TextLine(token, span, self._turns, len(record.tags), self._is_over, last_move)
        self.prose.append(line)

    # Turns.

    def _add_separator(self, separator: Token) -> None:
        text = separator.value or separator.text
        if text in ",;|/" and self._next.gap.rstrip(spelling.QUOTES).endswith(text):
            self._empty_cell = self._empty_cell or self._span(separator)
        else:
            self._next.gap = self._next.gap[-_LONGEST_GAP:] + text

    def _forget_separators(self) -> None:
        self._next.gap, self._empty_cell = "", None

    def _add_number(self, number: Token) -> None:
        if self._is_over:
            return self._refuse(number, _AFTER_RESULT)
        line, column = self._places.at(number.start)
        self._next.number = Number(*spelling.number_parts(number.text), line, column)
        self._forget_separators()
        self.record.line = self.record.line or line

    def _add_label(self, label: Token) -> None:
        player = label.value or label.text.rstrip(":=* \t")
        if player.startswith("("):
            player = player[1:].removesuffix(")")
        span, earlier = self._span(label)._replace(text=player), self._next.label
        if earlier and earlier.line == span.line:  # `Ann, Red, c3+d4`
            span = earlier._replace(text=f"{earlier.text} ({player})")
        elif earlier:
            self._next.blank_before = earlier
        self._next.label = span
        self._forget_separators()

    def _add_blank(self, blank: Token) -> None:
        self._next.blank_before = self._span(blank)

    def _add_turn(self, word: Token) -> None:
        text = word.text
        is_centre = text[0] in "0Oo" and not text[1:2].isdigit()
        self.counts_from_centre |= is_centre and not self._turns
        if self._is_over:
            self._refuse(word, _AFTER_RESULT)
        elif self.counts_from_centre and re.fullmatch(spelling.OFFSETS, text):
            self._add_move(spelling.offsets_named(text), word)
        elif self.counts_from_centre:
            why = "which a first move of 0 calls for"
            self._refuse(word, f"WORD is not an offset such as R3 or L2U3, {why}")
        elif is_centre or ("+" in text and re.search(rf"\+\s*{spelling.CENTRE}", text)):
            self._refuse(word, "0 means the centre only in a record whose first move is 0")
        else:
            turn = spelling.turn_named(text)
            self._add_move(turn._replace(replaces=True) if word.value else turn, word)
        self._turns += not self._outer_lines

    def _add_resign(self, word: Token) -> None:
        if (self._turns and not self._is_over) or self._next.number or self._outer_lines:
            return self._add_move(RESIGNATION, word)  # grouping.py sees whether that is a turn
        who, self._next.label = self._next.label, None
        span = who or self._span(word)
        self._claim(span._replace(text=f"{who.text} {word.text}" if who else word.text))

    def _add_move(self, turn: Turn, word: Token) -> None:
        move, self._next = self._next, Move(RESIGNATION)
        move.turn, move.text = turn, word.text.replace("\r", " ")
        move.line, move.column = self._places.at(word.start)
        move.marks_capture = spelling.has_capture_sign(word.text)
        moves = self._line.moves
        if self._empty_cell and (move.number or (moves and moves[-1].line == move.line)):
            move.blank_before = self._empty_cell
        moves.append(move)
        self._empty_cell = self._line_of_mistake = None
        self.record.line = self.record.line or move.line

    # Annotations.

    def _add_mark(self, mark: Token) -> None:
        stands_alone = mark.text == "?" and not self.text[mark.start - 1 : mark.start].strip()
        if stands_alone and (not self._turns or _is_last(self.text, mark)):
            self.record.states_result = True  # pente.org's result that is not known
        elif self._line.moves and not self._is_over:
            self._line.moves[-1].marks += spelling.NUMBERED_MARKS.get(mark.text, mark.text)
        elif not self._is_over:
            self._refuse(mark, "the mark WORD follows no move")

    def _add_capture_remark(self, remark: Token) -> None:
        if not self._line.moves or self._is_over:
            return self._add_claim(remark)
        self._line.moves[-1].marks_capture = True
        self._keep(remark.text[1:-1])

    def _add_comment(self, comment: Token) -> None:
        self._keep("\n".join(line.rstrip() for line in comment.text[1:-1].strip().split("\n")))

    def _add_line_comment(self, comment: Token) -> None:
        is_heading = comment.text[0] == "#" and not self.record.line
        if not is_heading:
            self._keep_aside(comment.text[1:].strip())
        self._add_prose(comment._replace(kind="heading" if is_heading else "line_comment"))

    def _add_notes_cell(self, cell: Token) -> None:
        self._keep_aside(cell.text)
        self._add_prose(cell)

    def _add_pleasantry(self, words: Token) -> None:
        self._keep_aside(words.text.rstrip())

    def _add_remark(self, remark: Token) -> None:
        self._keep_aside(remark.text[1:-1].strip())
        if not self._outer_lines:
            self._add_prose(remark)

    def _add_game_cell(self, cell: Token) -> None:
        if re.search(r"[^\W\d]{5}", cell.text):
            self._refuse(cell, "WORD is not a game's number; name the game above the table")

    def _keep_aside(self, text: str) -> None:
        if text:  # a `#` line of turns would be refused, and turns are no secret
            self._keep(text if holds_only_turns(text) else Aside(text))

    def _keep(self, text: str) -> None:
        """Keeps the text as a comment on whatever it follows."""
        if self._is_over:
            self.record.closing.append(text)
        elif self._line.moves:
            self._comments[self._line.moves[-1]].append(text)
        else:
            self._line.comments.append(text)

    def _add_opening(self, bracket: Token) -> None:
        if self._is_over or not self._line.moves:
            return self._refuse(bracket, "a variation must follow the move that it replaces")
        if not self._outer_lines:
            self._outermost_bracket = self._span(bracket)
        variation = Line()
        variation.comments_before = len(self._comments[self._line.moves[-1]])
        self._variations[self._line.moves[-1]].append(variation)
        self._outer_lines.append(self._line)
        self._line = variation

    def _add_closing(self, bracket: Token) -> None:
        if not self._outer_lines:
            if not self.record.problems:
                self._refuse(bracket, "this ) closes no variation")
            return
        variation, self._line = self._line, self._outer_lines.pop()
        self._next = Move(RESIGNATION)
        if variation.comments and not variation.moves:  # it was only a remark in brackets
            move = self._line.moves[-1]
            self._variations[move].pop()
            self._comments[move] += variation.comments

    def _is_unread(self, token: Token) -> bool:
        """Keeps what cannot be read in a variation as a comment. Only the main line is judged."""
        if self._unread is None:
            if token.kind in _IN_VARIATION or token.kind == "row" or token.text[:1] == "{":
                return False
            self._unread = token, self._span(token), 0
        first, span, depth = self._unread
        depth += (token.kind == "opening") - (token.kind == "closing")
        self._unread = (first, span, depth) if depth >= 0 else None
        if depth < 0:
            text = " ".join(self.text[first.start : token.start].split())
            self._keep_aside(text)
            message = f"{quoted(text)} is not turns, so these brackets are set aside"
            self.record.notes.append(span.problem("variation", message, spelling.REMARK_HINT))
            if len(self._outer_lines) == 1 and not self._line.moves:
                self._add_prose(token._replace(kind="remark", text=text))
        return depth >= 0 and token.kind != "row"

    # The ending.

    def _add_result(self, result: Token) -> None:
        if self._outer_lines:
            return self._keep(result.text)
        span = self._span(result)
        self._is_over = bool(self._turns or self.record.is_tagged)
        self.record.line = self.record.line or span.line or 1
        if self.record.result:
            self._claim(span)
        elif not self.record.problems:
            self.record.result = Tag("the result", *span)

    def _add_claim(self, claim: Token) -> None:
        text = claim.text.rstrip()
        if self._outer_lines:
            return self._keep_aside(text)
        self._is_over |= bool(self._turns) and not text.startswith("(")
        self._claim(self._span(claim)._replace(text=text, length=len(text)))
        if text.count(" ") > 1:  # it says more than the result that is written back
            self._keep_aside(text)

    def _add_result_cell(self, cell: Token) -> None:
        self._claim(self._span(cell), "Result")

    def _claim(self, span: Span, name: str = "the result") -> None:
        if not self.record.problems:
            self.record.claims.append(Tag(name, *span))

    def _add_forfeit(self, word: Token) -> None:
        self.record.termination = "forfeit"

    # Mistakes.

    def _add_mistake(self, mistake: Token) -> None:
        self._refuse(mistake, mistake.value)

    def _refuse(self, token: Token, message: str) -> None:
        """Records a syntax error. Later moves are read only for their own errors."""
        word, problems = self._span(token), self.record.problems
        goes_on = self._line_of_mistake == word.line  # a remark of many words is one mistake
        is_point = token.kind == "mistake" and not self._is_over and spelling.holds_point(word.text)
        if (is_point or not goes_on) and len(problems) < limits.SYNTAX_PROBLEMS:
            problems.append(word.problem("syntax", message.replace("WORD", quoted(word.text))))
        self.record.line = self.record.line or word.line or 1
        self._line_of_mistake = word.line
        self._line, self._outer_lines = Line([Move(RESIGNATION)]), []

    def _span(self, token: Token) -> Span:
        text = token.text.partition("\n")[0].rstrip()
        return Span(text, *self._places.at(token.start), len(text) or 1)


def _is_last(text: str, token: Token) -> bool:
    return bool(re.compile(r"[\s\ufeff\x1a]*+\Z").match(text, token.end))
