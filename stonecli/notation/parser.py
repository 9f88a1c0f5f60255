"""Builds one record from the grammar's tokens, and finds where the next game begins."""

import re
from collections import defaultdict
from functools import lru_cache

from stonecli import limits
from stonecli.notation import grammar
from stonecli.notation.grouping import complete_record
from stonecli.notation.mistakes import MIXED_FORMATS, SGF_START, broken_tag_message, stray_message
from stonecli.notation.places import Places
from stonecli.notation.record import Line, Move, Number, Record, Tag, tag_key
from stonecli.notation.spelling import turn_named
from stonecli.notation.titles import starts_next_game, unbracketed_tag
from stonecli.problems import Problem
from stonecli.rules.variants import Options
from stonecli.words import quoted


class GameEnds(Exception):
    """The next game starts at this offset."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class TooMuch(Exception):
    """The record passed a limit at this offset."""

    def __init__(self, offset: int, message: str) -> None:
        self.offset = offset
        self.message = message


@lru_cache(maxsize=1024)
def _read_number(word: str) -> tuple[int, bool]:
    """Its value, and whether it has the dots of a round that is under way."""
    return int(re.split("[^0-9]", word)[0]), "…" in word or word.count(".") > 1


class RecordParser:
    """Reads the first record of a text that starts at the given line and column.

    After a syntax error it keeps following the tokens without storing them, so that an
    unreadable game ends where a readable one would.
    """

    def __init__(self, text: str, line: int, column: int, whole: bool) -> None:
        self.text = text
        self.whole = whole  # no more text follows
        self.record = Record()
        self.record.source_line, self.record.source_column = line, column
        self.started = False
        self.broken = False
        self.has_moves = False
        self.has_result = False
        self.titles: list[Tag] = []
        self.tag_keys: set[str] = set()
        self.open: list[tuple[Line, int, int]] = []  # variations, each with its bracket's place
        self.comments: defaultdict[Move, list[str]] = defaultdict(list)
        self.variations: defaultdict[Move, list[Line]] = defaultdict(list)
        self.number: Number | None = None
        self.turns = 0
        self.annotations = 0
        self.loose_mark: tuple[Move, str] | None = None  # a `?` that may yet be the result
        self.drifting: list[tuple[int, str]] = []  # comments that the next game would own
        self.drifted_apart = False
        self.places = Places(text, line, column)
        self._previous_end = 0

    def parse(self) -> int | None:
        """Where the next game starts, or None if the text ends first. May raise TooMuch."""
        try:
            for token in grammar.tokens(self.text):
                self._take(token)
                self._previous_end = token.end
        except GameEnds as ending:
            return self.drifting[0][0] if self.drifting else ending.offset
        self._keep_drifting()
        return None

    def finish(self, end: int, flags: Options) -> Record:
        record = self.record
        record.source = self.text[:end]
        for title in self.titles:
            tag = unbracketed_tag(title)
            if tag and not record.find_tag(tag.name):
                record.heading.remove(title.value)
                record.tags.append(tag)
        for move, comments in self.comments.items():
            move.comments = tuple(comments)
        for move, variations in self.variations.items():
            move.variations = tuple(variations)
        if self.open:
            self._fail("this variation is never closed with )", *self.open[0][1:], 1)
        if self.loose_mark:
            move, marks = self.loose_mark
            move.marks = marks
        return complete_record(record, flags)

    def _take(self, token: grammar.Token) -> None:
        kind, start = token.kind, token.start
        word = self.text[start : token.end]
        line, column = self.places.at(start)
        gap = self.text[self._previous_end : start]
        on_new_line = "\n" in gap or "\ufeff" in gap or self._previous_end == 0
        if self.drifting and not self.drifted_apart and gap.count("\n") > 1:
            self._keep_drifting()  # they touch this game, and a blank line parts them from the next
        if kind == "turns":
            self._check_turns_may_follow(start, word, on_new_line)
        elif word != ")":
            self._count_annotation(start)
        if kind == "annotation" and word[0] in "{;#":
            self._comment(word, start, on_new_line, gap.count("\n") > 1)
            return
        if kind == "title" and not (self.has_moves or self.has_result):
            self.titles.append(Tag("", word.strip(), line, column, len(word.strip())))
            self.record.heading.append(word.strip())
            return
        if kind in ("tags", "broken tag", "title"):
            self._end_game_at_header(token, word, on_new_line, gap.count("\n") > 1)
        elif self.has_result and on_new_line and kind in ("stray", "result"):
            raise GameEnds(start)
        elif word == "(" and on_new_line and re.match(SGF_START, self.text[start : start + 20]):
            if self.has_moves or self.has_result:
                raise GameEnds(start)
            self._fail(MIXED_FORMATS, line, column, 1)
        if not self.started:
            self.started, self.record.line = True, line
        if kind == "tags":
            self._tags(start, token.end)
            return
        self._keep_drifting()
        self.loose_mark = None
        if kind == "turns" and not self.has_result:
            self._turns(start, token.end)
        elif mistake := self._annotate(kind, word, line, column, attached=not gap):
            self._fail(mistake, line, column, len(word.partition("\n")[0].rstrip()))

    def _annotate(self, kind: str, word: str, line: int, column: int, attached: bool) -> str | None:
        """Takes any token but tags, turns and comments. Returns what is wrong with it."""
        moves = self._current().moves
        if kind == "broken tag":
            return broken_tag_message(word)
        if kind == "forfeit" or (kind == "turns" and re.fullmatch(r"(?i)resign\w*", word)):
            self.record.termination = "forfeit" if kind == "forfeit" else "resignation"
        elif self.has_result:
            return f"{quoted(word.split()[0])} follows the result; a new game starts on a new line"
        elif kind == "result" and self.open:
            self._keep_comment(word)
        elif kind == "result":
            self.has_result = True
            if not self.broken:
                self.record.result = Tag("the result", word, line, column, len(word))
        elif word == "(":
            variation = Line()
            if moves and not self.broken:
                self.variations[moves[-1]].append(variation)
            self.open.append((variation, line, column))
            if len(self.open) > limits.VARIATION_DEPTH:
                message = f"variations nest more than {limits.VARIATION_DEPTH:,} deep"
                raise TooMuch(self.places.offset, message)
            return None if moves else "a variation must follow the move that it replaces"
        elif word == ")":
            if not self.open:
                self._count_annotation(self.places.offset)
                return "this ) closes no variation"
            self.open.pop()
            self.number = None
        elif kind == "annotation" and moves:
            if word == "?" and not attached and not self.open:
                self.loose_mark = moves[-1], moves[-1].marks
            moves[-1].marks += word
        elif word != "?":
            self.has_moves = self.has_moves or not self.tag_keys
            return stray_message(word.split()[0])
        return None

    def _check_turns_may_follow(self, start: int, word: str, on_new_line: bool) -> None:
        if not on_new_line:
            return
        if self.has_result:
            number = re.match(grammar.NUMBER, word)
            restarts = re.match(grammar.FIRST_NUMBER, word)
            if restarts or not (number or re.fullmatch(r"(?i)resign\w*", word)):
                raise GameEnds(start)
        elif self.has_moves and re.match(grammar.FIRST_NUMBER, word):
            # Inside a variation `1.` can only be its first word; later, the `)` is missing.
            starts_variation = self.open and not (self.open[-1][0].moves or self.broken)
            if not starts_variation:
                raise GameEnds(start)

    def _end_game_at_header(
        self, token: grammar.Token, word: str, on_new_line: bool, after_blank_line: bool
    ) -> None:
        if not (self.has_moves or self.has_result):
            return
        if token.kind == "title":
            if self.has_result or starts_next_game(self.text, token.end, word, after_blank_line):
                raise GameEnds(token.start)
        elif on_new_line:
            raise GameEnds(token.start)
        elif token.kind == "tags":
            message = "tags must start on a new line, and these follow the game before"
            self._fail(message, *self.places.at(token.start), 1)
            raise GameEnds(token.start)

    def _tags(self, start: int, end: int) -> None:
        for found in grammar.TAG.finditer(self.text, start, end):
            name, value = (found[1].strip(), found[2]) if found[1] else (found[3], found[4])
            key, (offset, tag_end) = tag_key(name), found.span()
            if key in self.tag_keys:
                raise GameEnds(offset)
            if self.drifting:
                self._keep_drifting()
            self.tag_keys.add(key)
            if "\\" in value:
                value = grammar.ESCAPE.sub(r"\1", value)
            self.record.tags.append(Tag(name, value, *self.places.at(offset), tag_end - offset))
            self._count_annotation(offset)

    def _turns(self, start: int, end: int) -> None:
        self.has_moves = True
        moves = [] if self.broken else self._current().moves
        count = len(moves)
        line, line_start, number = self.places.line, self.places.line_start, self.number
        for found in grammar.NUMBER_OR_TURN.finditer(self.text, start, end + 1):
            word, offset = found[0], found.start()
            if offset == end:
                break
            if found.lastindex == 2:
                moves.append(Move(turn_named(word), line, offset - line_start + 1, word, number))
                number = None
            elif found.lastindex == 1:
                number = Number(*_read_number(word), line, offset - line_start + 1)
            if "\n" in word:
                line, line_start = line + word.count("\n"), offset + word.rindex("\n") + 1
        self.number = number
        self.turns += len(moves) - count
        if self.turns > limits.TURNS:
            raise TooMuch(end, f"this record has more than {limits.TURNS:,} turns")

    def _comment(self, word: str, start: int, on_new_line: bool, after_blank_line: bool) -> None:
        braced = word[0] == "{"
        if braced and ("\n" in word or word[-1] != "}"):
            self._check_closed(word, start, on_new_line)
        if word[0] == "#" and not self.started:
            self.record.heading.append(word.strip())
            return
        self.loose_mark = None
        body = word[1:-1] if braced else word[1:]
        text = "\n".join(line.rstrip() for line in body.strip().split("\n"))
        if on_new_line and self.started and not self.open and (self.has_result or not braced):
            self.drifted_apart = self.drifted_apart if self.drifting else after_blank_line
            self.drifting.append((start, text))
        else:
            self._keep_drifting()
            self._keep_comment(text)

    def _check_closed(self, word: str, start: int, on_new_line: bool) -> None:
        restarts = re.finditer(grammar.NEW_GAME_LINE, word)
        if not (self.has_moves or self.has_result):
            next(restarts, None)  # this game's own first move
        restart = next(restarts, None)
        # A `}` beyond both a new game and another `{` belongs to that game's comment.
        swallows_game = restart and "{" in word[restart.end() :]
        if word.endswith("}") and not swallows_game:
            return
        end = start + len(word)
        certain = swallows_game or self.whole or end < len(self.text)
        if certain and self.has_result and on_new_line:
            raise GameEnds(start)
        if not self.started:
            self.started, self.record.line = True, self.places.line
        self._keep_drifting()
        self._fail("this comment is never closed with }", *self.places.at(start), 1)
        if certain:
            raise GameEnds(start + restart.start() if restart else end)

    def _keep_drifting(self) -> None:
        for _, text in self.drifting:
            self._keep_comment(text)
        self.drifting.clear()

    def _keep_comment(self, text: str) -> None:
        line = self._current()
        if self.broken:
            return
        if self.has_result:
            self.record.closing.append(text)
        elif line.moves:
            self.comments[line.moves[-1]].append(text)
        else:
            line.comments.append(text)

    def _current(self) -> Line:
        return self.open[-1][0] if self.open else self.record

    def _count_annotation(self, offset: int) -> None:
        self.annotations += 1
        if self.annotations > limits.ANNOTATIONS:
            what = "tags, comments, marks, variations and stray words"
            raise TooMuch(offset, f"this record has more than {limits.ANNOTATIONS:,} {what}")

    def _fail(self, message: str, line: int, column: int, length: int) -> None:
        if not self.broken:
            self.record.problems.append(Problem("syntax", message, line, column, length))
        self.broken = True
