"""Finds where one game ends and the next begins, in a text that may hold many.

This comes before the grammar and knows less: it only tells tags, moves, results and comments
apart. So a game that cannot be read still ends where a readable one would, and a record past a
limit is refused before any time is spent on it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import spelling, titles
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import (
    BYTE_ORDER_MARK,
    FIRST_NUMBER,
    NUMBER,
    SEPARATORS,
    SPACE,
    TURN,
)
from stonecli.problems import TOO_DEEP, TOO_MANY_TURNS

_FIRST_MOVE_LINE = rf"{SPACE}*+{FIRST_NUMBER}"
_WITHIN_MOVES = rf"(?:{SPACE}++|(?!{BYTE_ORDER_MARK})[{SEPARATORS}]|\n++(?!{_FIRST_MOVE_LINE}))*+"
_KINDS = {
    "comment": rf"{spelling.OPEN_COMMENT}\}}?",
    "line_comment": spelling.LINE_COMMENT,
    "mark": spelling.MARK,
    "open": r"\(",
    "close": r"\)",
    "tag": spelling.TAG,
    # A whole run at once, but not so long that the limit on turns is noticed late.
    "moves": rf"(?:{_WITHIN_MOVES}(?:{NUMBER}|{TURN})){{1,4096}}+",
    "result": spelling.RESULT,
    "forfeit": spelling.FORFEIT,
    "broken_tag": spelling.BROKEN_TAG,
    "stray": spelling.STRAY_WORD,
}
_ANY_KIND = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_WORD = re.compile(rf"(?P<gap>[\s{SEPARATORS}]*+)(?:{_ANY_KIND})")
_MAY_BE_PROSE = ("moves", "result", "forfeit", "stray")
_MOST_HEADER_TAGS = 100


class Word(NamedTuple):
    """A piece of a record: one of _KINDS, or a `title`."""

    kind: str
    text: str
    start: int
    starts_line: bool
    after_blank_line: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class RecordTooLarge(Exception):
    """A record has passed a limit, at this offset of its text."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


class EndFinder:
    """Follows the first game of a text. `is_whole` says that no more text will come."""

    def __init__(self, text: str, is_whole: bool) -> None:
        self._text = text
        self._is_whole = is_whole
        # What has been seen of the game:
        self.start: int | None = None  # its first word that is not a comment or a title
        self.header_end = 0  # of its first hundred tags
        self.has_moves = False
        self.runs_into_tags = False  # the next game's tags start on its last line
        self._has_result = False
        self._tag_keys: set[str] = set()
        self._depth = 0  # of open variations
        self._brackets_in_a_row = 0  # `(` just before the word at hand
        self._turns = self._numbers = self._annotations = 0
        # Comments and titles on lines of their own, such as `# Round 2`, go with the next game if
        # one follows. The exception is a comment just under this game, with a blank line below it.
        self._introduction: int | None = None  # where those lines start
        self._introduction_touches_game = False  # no blank line lies above them

    def find(self) -> int | None:
        """The offset where the next game starts, or None if the text ends first.

        Raises RecordTooLarge.
        """
        for word in self._words():
            if self._introduction_touches_game and word.after_blank_line:
                self._introduction = None  # it is nearer to this game than to the next
            self._count(word)
            if self._starts_next_game(word):
                self.runs_into_tags = self._is_past_header and not word.starts_line
                return word.start if self._introduction is None else self._introduction
            self._follow(word)
            if word.kind == "comment" and (end := self._end_of_unclosed(word)) is not None:
                self.start = word.start if self.start is None else self.start
                return end
        return None

    @property
    def _is_past_header(self) -> bool:
        return self.has_moves or self._has_result

    def _words(self) -> Iterator[Word]:
        text, position = self._text, 0
        while found := _WORD.match(text, position):
            kind, gap, start = str(found.lastgroup), found["gap"], found.end("gap")
            starts_line = position == 0 or "\n" in gap or BYTE_ORDER_MARK in gap
            position = found.end()
            if starts_line and kind in _MAY_BE_PROSE and titles.is_title(text, start):
                kind, position = "title", text.index("\n", start)
            yield Word(kind, text[start:position], start, starts_line, gap.count("\n") > 1)

    def _starts_next_game(self, word: Word) -> bool:
        if word.kind == "tag":
            return self._is_past_header or _key(word) in self._tag_keys
        if not (self._is_past_header and word.starts_line):
            return False
        match word.kind:
            case "broken_tag":
                return True
            case "title":
                return self._has_result or titles.heads_next_game(
                    self._text, word.start, word.end, word.after_blank_line
                )
            case "moves":
                return self._moves_start_next_game(word.text)
            case "open":
                return bool(re.compile(spelling.SGF_START).match(self._text, word.start))
            case "comment":
                return self._has_result and self._end_of_unclosed(word) is not None
            case "result" | "stray":
                return self._has_result
        return False

    def _moves_start_next_game(self, moves: str) -> bool:
        restarts = bool(re.match(FIRST_NUMBER, moves))
        if self._has_result:
            # A later number is this game going on wrongly, and `Resign` says how it ended.
            return restarts or not (
                re.match(NUMBER, moves) or re.fullmatch(spelling.RESIGNATION, moves)
            )
        # `(` and then `1. c3+d4` is a variation. After more than that, a `)` is missing.
        return restarts and self._brackets_in_a_row != 1

    def _end_of_unclosed(self, comment: Word) -> int | None:
        """Where the game ends if this comment lacks its `}`, and None if it does not seem to."""
        restarts = re.finditer(rf"(?m)^{_FIRST_MOVE_LINE}", comment.text)
        if not self._is_past_header:
            next(restarts, None)  # this game's own first move
        restart = next(restarts, None)
        # A `}` beyond both a new game and another `{` belongs to that game's comment.
        swallows_game = restart is not None and "{" in comment.text[restart.end() :]
        may_close_later = comment.end == len(self._text) and not self._is_whole
        if not swallows_game and (comment.text.endswith("}") or may_close_later):
            return None
        return comment.start + restart.start() if restart else comment.end

    def _follow(self, word: Word) -> None:
        """Notes what a word of this game says about where the game has got to."""
        if not self._may_introduce_next_game(word):
            self._introduction = None
        elif self._introduction is None or word.kind == "title":
            self._introduction = self._introduction or word.start
            self._introduction_touches_game = word.kind != "title" and not word.after_blank_line
        if word.kind in ("comment", "line_comment") or self._is_header_title(word):
            return
        if self.start is None:
            self.start = word.start
        self._brackets_in_a_row = self._brackets_in_a_row + 1 if word.kind == "open" else 0
        match word.kind:
            case "tag":
                self._tag_keys.add(_key(word))
                if len(self._tag_keys) <= _MOST_HEADER_TAGS:
                    self.header_end = word.end
            case "moves":
                self.has_moves = True
            case "result" if not self._depth:
                self._has_result = True
            case "open" if not self._has_result:
                self._depth += 1
            case "close" if self._depth:
                self._depth -= 1
            case "stray" | "mark" if not self._tag_keys and word.text != "?":
                self.has_moves = True  # with no tags above it, it is most likely a mistyped move

    def _is_header_title(self, word: Word) -> bool:
        return word.kind == "title" and not self._is_past_header

    def _may_introduce_next_game(self, word: Word) -> bool:
        if self.start is None or self._depth or not word.starts_line:
            return False
        if word.kind == "comment":
            return self._has_result
        return word.kind == "line_comment" or self._is_header_title(word)

    def _count(self, word: Word) -> None:
        if word.kind == "moves":
            found = re.findall(f"({NUMBER})|{TURN}", word.text)
            self._turns += found.count("")
            self._numbers += len(found) - found.count("")
        elif not (word.kind == "close" and self._depth):
            self._annotations += 1
        if max(self._turns, self._numbers) > limits.TURNS:
            raise RecordTooLarge(word.end, TOO_MANY_TURNS)
        if self._annotations > limits.ANNOTATIONS:
            what = "tags, comments, marks, variations and stray words"
            raise RecordTooLarge(
                word.start, f"this record has more than {limits.ANNOTATIONS:,} {what}"
            )
        if word.kind == "open" and self._depth == limits.VARIATION_DEPTH:
            raise RecordTooLarge(word.start, TOO_DEEP)


def _key(tag: Word) -> str:
    return tag_key(spelling.tag_parts(tag.text)[0])
