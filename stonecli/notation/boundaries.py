"""Finds where one game ends and the next begins, in a text that may hold many.

This comes before the grammar and knows less: it only tells tags, moves, results and comments
apart. So a game that cannot be read still ends where a readable one would, and a record past a
limit is refused before any time is spent on it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import fields, phrases, spelling, titles
from stonecli.notation.lines import Lead, Prose, holds_point, kind_of_line, lead_at
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import (
    BYTE_ORDER_MARK,
    FIRST_NUMBER,
    NUMBER,
    SEPARATORS,
    SPACE,
    TURN,
)
from stonecli.notation.tags import NAME_KEYS, RESULT_KEYS
from stonecli.problems import TOO_DEEP, TOO_MANY_TURNS

_FIRST_MOVE_LINE = rf"{SPACE}*+{FIRST_NUMBER}"
_LATER_PLAIN_LINE = rf"(?!1\.){spelling.PLAIN_NUMBER} ?{spelling.PLAIN_TURN}\s"
_WITHIN_MOVES = rf"(?:{SPACE}++|(?!{BYTE_ORDER_MARK})[{SEPARATORS}]|\n(?={_LATER_PLAIN_LINE}))*+"
_KINDS = {
    "comment": rf"{spelling.OPEN_COMMENT}\}}?",
    "tag": spelling.TAG,
    # A whole run at once, but not so long that the limit on turns is noticed late.
    "moves": rf"(?:{_WITHIN_MOVES}(?:{NUMBER}|{TURN})){{1,4096}}+",
    "other_format": spelling.OTHER_FORMAT,
    "line_comment": spelling.LINE_COMMENT,
    "mark": spelling.MARK,
    "open": r"\(",
    "close": r"\)",
    "result": f"{spelling.SCORES}|{spelling.NO_RESULT}",
    "forfeit": spelling.FORFEIT,
    "broken_tag": spelling.BROKEN_TAG,
    "stray": spelling.STRAY_WORD,
}
# These are slow to compile, so they are tried only on a word that one of them could start.
_WORDY_KINDS = {
    "spacer": phrases.SPACER,
    "label": f"{phrases.LABEL}|{phrases.BARE_LABEL}",
    "claim": phrases.CLAIM,
}
_ANY_KIND, _ANY_WORDY_KIND = (
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    for kinds in (_KINDS, _WORDY_KINDS)
)
_WORD = re.compile(rf"(?P<gap>[\s{SEPARATORS}]*+)(?:{_ANY_KIND})")
_MAY_BE_SPACER = re.compile(r"(?<=\S);|\*(?:\*| ++\w)")
_MOST_HEADER_TAGS = 100
_NOT_MEANT_AS_COMMENT = r'#[0-9]|\{\s*"'  # `#1 c3+d4`, or JSON
_NEW_GAME = r"(?i)\W*(?:(?:game|match)\W*(?:\d+|one|two|three)\b|.*\s(?:vs?\.?|versus)\s)"
_ENDING = r"(?i:result|resign\w*|forfeit\w*|wins?|won|drawn?|[01] ?- ?[01]|1/2)"


class Word(NamedTuple):
    """A piece of a record: one of _KINDS, or a whole line of some kind of `Prose`."""

    kind: str | Prose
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
        self.prose: dict[int, Prose] = {}  # the kind of each line of prose, by its first word
        # What has been seen of the game:
        self.start: int | None = None  # its first word that is not a comment or a title
        self.header_end = 0  # of its first hundred tags
        self.has_moves = False
        self.runs_into_tags = False  # the next game's tags start on its last line
        self._has_result = self._has_scores = self._has_claim_above = False
        self._has_telling_text = self._has_names = False
        self._tag_keys: set[str] = set()
        self._field_keys: set[str] = set()
        self._labels_numbered_1: set[str] = set()  # emptied by a line with another number
        self._depth = 0  # of open variations
        self._brackets_in_a_row = 0  # `(` just before the word at hand
        self._turns = self._numbers = self._annotations = 0
        # Its last lines, if they are comments or prose. They may prove to head the next game.
        self._loose_lines: list[Word] = []

    def find(self) -> int | None:
        """The offset where the next game starts, or None if the text ends first.

        Raises RecordTooLarge.
        """
        for word in self._words():
            self._count(word)
            if self._starts_next_game(word):
                self.runs_into_tags = self._is_past_header and not word.starts_line
                return self._first_line_of_next_game(word)
            self._follow(word)
            if word.kind == "comment" and (end := self._end_of_unclosed(word)) is not None:
                self.start = word.start if self.start is None else self.start
                return end
        return None

    @property
    def has_game(self) -> bool:
        """Whether there is anything to judge, and not just comments and titles."""
        return self.start is not None or self._has_telling_text

    @property
    def _is_past_header(self) -> bool:
        return self.has_moves or self._has_result

    def _words(self) -> Iterator[Word]:
        text, position = self._text, 0
        while found := _WORD.match(text, position):
            kind: str | Prose = str(found.lastgroup)
            gap, start = found["gap"], found.end("gap")
            starts_line = position == 0 or "\n" in gap or BYTE_ORDER_MARK in gap
            position = found.end()
            may_be_wordy = kind == "stray" or _MAY_BE_SPACER.match(text, start)
            if may_be_wordy and (wordy := re.compile(_ANY_WORDY_KIND).match(text, start)):
                kind, position = str(wordy.lastgroup), wordy.end()
            if starts_line and not self._depth and kind != "other_format":
                line_start = start - len(re.split(f"[{spelling.LINE_STARTS_AFTER}]", gap)[-1])
                awaits_result = bool(self.has_moves or self._tag_keys) and not self._has_result
                if prose := kind_of_line(text, line_start, self.has_moves, awaits_result):
                    kind = self.prose[start] = prose
                    position = self._end_of_line(start)
            yield Word(kind, text[start:position], start, starts_line, gap.count("\n") > 1)

    def _end_of_line(self, start: int) -> int:
        end = self._text.find("\n", start)
        return end if end >= 0 else len(self._text)

    def _starts_next_game(self, word: Word) -> bool:
        if word.kind == "tag":
            return self._is_past_header or _key(word) in self._tag_keys
        if word.kind is Prose.FIELDS:  # the same players' names again, after a game or a forfeit
            is_apart = any(line.after_blank_line for line in (word, *self._loose_lines[-9:]))
            is_over = self._has_result or (is_apart and (self.has_moves or self._has_claim_above))
            return is_over and self._has_names and len(self._names_up_to(word)) > 1
        if not (self._is_past_header and word.starts_line):
            return False
        match word.kind:
            case "broken_tag" | "other_format":
                return True
            case "moves" | "label" | "spacer":
                return self._moves_start_next_game(word)
            case "comment":
                return self._has_result and self._end_of_unclosed(word) is not None
            case "result":
                return self._has_scores
            case "stray":
                return self._has_result
        return False

    def _moves_start_next_game(self, word: Word) -> bool:
        number, label, rest = lead = lead_at(self._text, word.start)
        if not number:
            if self._has_result:  # `Resign` only says how this game ended
                return not re.match(spelling.RESIGNATION, rest)
            headings = (line for line in self._loose_lines if not _keys(line) & NAME_KEYS)
            return len(self._names_up_to(word)) > 1 or any(map(_is_heading, headings))
        if not lead.is_numbered_1:
            return False  # after a result, that is this game going on wrongly
        if self._has_result:
            return True
        if label and self._labels_numbered_1:
            return tag_key(label) in self._labels_numbered_1  # `1. Red:` and then `1. Blue:`
        # `(` and then `1. c3+d4` is a variation. After more than that, a `)` is missing.
        return self._brackets_in_a_row != 1

    def _names_up_to(self, word: Word) -> set[str]:
        """The sides that are named just here. One alone may be a turn gone wrong: `Red: oops`."""
        return {key for line in (*self._loose_lines[-9:], word) for key in _keys(line)} & NAME_KEYS

    def _first_line_of_next_game(self, first_word: Word) -> int:
        """Shares the loose lines between this game and the next, mostly by the blank lines."""
        words = [*self._loose_lines, first_word]
        last_blank = max((at for at, word in enumerate(words) if word.after_blank_line), default=0)
        is_parted_from_this = False
        for index, word in enumerate(self._loose_lines):
            is_parted_from_this |= word.after_blank_line
            if self._heads_next_game(word, is_parted_from_this, index >= last_blank):
                return word.start
        return first_word.start

    def _heads_next_game(self, word: Word, is_parted_from_this: bool, touches_next: bool) -> bool:
        is_nearer_next = is_parted_from_this or touches_next
        if word.kind is Prose.CLAIM:
            if self._has_claim_above:
                return is_nearer_next
            return word.after_blank_line and touches_next
        if _is_heading(word) or not self._is_past_header:
            return is_nearer_next or isinstance(word.kind, Prose)
        if word.kind is Prose.FIELDS:
            return is_nearer_next or bool(_keys(word) & self._field_keys)
        if word.kind is not Prose.TITLE:
            return is_nearer_next
        if is_parted_from_this:
            return touches_next or not re.match(rf"(?:\w+ )?{_ENDING}\b", word.text)
        speaks_of_play = re.search(rf"\b(?:{spelling.LIKE_A_STONE}|{_ENDING})\b", word.text)
        return self._has_result or (
            touches_next and " " in word.text.strip() and not speaks_of_play
        )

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
        if self._is_loose(word):
            self._loose_lines.append(word)
        else:
            self._loose_lines.clear()
        if isinstance(word.kind, Prose) or word.kind in ("comment", "line_comment"):
            self._follow_text(word)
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
                if word.starts_line and (self._labels_numbered_1 or not self.has_moves):
                    self._follow_first_round(lead_at(self._text, word.start))
                self.has_moves = True
            case "result" | "claim" if not self._depth:
                self._has_result = True
                self._has_scores |= word.kind == "result"
            case "open" if not self._has_result:
                self._depth += 1
            case "close" if self._depth:
                self._depth -= 1
            case "stray" | "mark" if not self._tag_keys and word.text != "?":
                self.has_moves = True  # with no tags above it, it is most likely a mistyped move

    def _follow_first_round(self, lead: Lead) -> None:
        if lead.label and lead.is_numbered_1:
            self._labels_numbered_1.add(tag_key(lead.label))
        elif lead.number:
            self._labels_numbered_1.clear()

    def _follow_text(self, word: Word) -> None:
        """Text alone makes a game if it names the players, or has turns that must be refused."""
        keys = _keys(word)
        self._field_keys |= keys
        self._has_names |= bool(keys & NAME_KEYS) and not self._loose_lines
        if word.kind is Prose.CLAIM or keys & RESULT_KEYS:
            self._has_result |= self.has_moves
            self._has_claim_above |= not self.has_moves
        if self.start is None and not self._has_telling_text:
            is_comment = not (
                isinstance(word.kind, Prose) or re.match(_NOT_MEANT_AS_COMMENT, word.text)
            )
            has_turns = not is_comment and holds_point(word.text)
            self._has_telling_text = has_turns or bool(keys & NAME_KEYS)

    def _is_loose(self, word: Word) -> bool:
        if self._depth or not word.starts_line:
            return False
        if self.start is None:
            return self._has_claim_above and self._has_names and isinstance(word.kind, Prose)
        if word.kind == "comment":
            return self._has_result
        return word.kind == "line_comment" or isinstance(word.kind, Prose)

    def _count(self, word: Word) -> None:
        if word.kind == "moves" and len(self._text) <= limits.TURNS:
            return  # so short a text cannot hold too many
        if word.kind == "moves":
            found = re.findall(f"({NUMBER})|{TURN}", word.text)
            self._turns += found.count("")
            self._numbers += len(found) - found.count("")
        elif not (word.kind == "close" and self._depth):
            self._annotations += 1
        if max(self._turns, self._numbers) > limits.TURNS:
            raise RecordTooLarge(word.end, TOO_MANY_TURNS)
        if self._annotations > limits.ANNOTATIONS:
            what = "tags, labels, comments, marks, variations and stray words"
            raise RecordTooLarge(
                word.start, f"this record has more than {limits.ANNOTATIONS:,} {what}"
            )
        if len(self.prose) > limits.PROSE_LINES:
            message = f"this record has more than {limits.PROSE_LINES:,} lines of prose"
            raise RecordTooLarge(word.start, message)
        if word.kind == "open" and self._depth == limits.VARIATION_DEPTH:
            raise RecordTooLarge(word.start, TOO_DEEP)


def _key(tag: Word) -> str:
    return tag_key(spelling.tag_parts(tag.text)[0])


def _keys(line: Word) -> set[str]:
    if line.kind not in (Prose.FIELDS, Prose.CLAIM):
        return set()
    return {tag_key(name) for name, _ in fields.read_fields(line.text).tags}


def _is_heading(word: Word) -> bool:
    """Whether a line of prose is of a kind that stands only above a game."""
    if word.kind is Prose.FIELDS:
        return bool(_keys(word) & (NAME_KEYS | {"game"}))
    if word.kind is not Prose.TITLE or re.search(rf"\b{_ENDING}\b", word.text):
        return False
    return bool(re.match(_NEW_GAME, word.text) or titles.games_named(word.text)[0])
