"""Finds where one game ends and the next begins, in a text that may hold many.

This comes before the grammar and knows less: it only tells tags, moves, results and comments
apart. So a game that cannot be read still ends where a readable one would, and a record past a
limit is refused before any time is spent on it.
"""

import re

from stonecli import limits
from stonecli.notation import loose_lines, spelling
from stonecli.notation.lines import Lead, Prose, holds_point, lead_at
from stonecli.notation.loose_lines import GameSeen
from stonecli.notation.outline import Word, or_its_line, word_at
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import FIRST_NUMBER, NUMBER, SPACE, TURN
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS
from stonecli.problems import TOO_DEEP, TOO_MANY_TURNS

_FIRST_MOVE_LINE = rf"{SPACE}*+{FIRST_NUMBER}"
_NOT_MEANT_AS_COMMENT = r'#[0-9]|\{\s*"'  # `#1 c3+d4`, or JSON
_MOST_HEADER_TAGS = 100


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
        self.game = GameSeen()
        self.start: int | None = None  # its first word that is not a comment or prose
        self.header_end = 0  # of its first hundred tags
        self.runs_into_tags = False  # the next game's tags start on its last line
        self._has_scores = self._has_names = self._has_turns_in_prose = False
        self._tag_keys: set[str] = set()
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
        position = 0
        while word := self._word_at(position):
            position = word.end
            self._count(word)
            if self._starts_next_game(word):
                self.runs_into_tags = self.game.is_past_header and not word.starts_line
                return loose_lines.start_of_next_game(self.game, self._loose_lines, word)
            self._follow(word)
            if word.kind == "comment" and (end := self._end_of_unclosed(word)) is not None:
                self.start = word.start if self.start is None else self.start
                return end
        return None

    @property
    def has_game(self) -> bool:
        """Whether there is anything to judge: prose alone must name players, or hold turns."""
        return self.start is not None or self._has_names or self._has_turns_in_prose

    def _word_at(self, position: int) -> Word | None:
        word, game = word_at(self._text, position), self.game
        if word is None or self._depth:
            return word
        awaits_result = bool(game.has_moves or self._tag_keys) and not game.has_result
        word = or_its_line(word, self._text, game.has_moves, awaits_result)
        if isinstance(word.kind, Prose):
            self.prose[word.start] = word.kind
        return word

    def _starts_next_game(self, word: Word) -> bool:
        game = self.game
        if word.kind == "tag":
            return game.is_past_header or word.keys <= self._tag_keys
        if word.kind is Prose.FIELDS and POSITION_KEY in word.keys:
            return game.is_past_header or POSITION_KEY in game.field_keys
        if word.kind is Prose.FIELDS:  # the players' names again, after a game or a forfeit
            lines = [*self._loose_lines, word]
            could_be_over = game.has_moves or game.has_claim_above
            is_over = game.has_result or (could_be_over and loose_lines.has_blank_line(lines))
            return is_over and self._has_names and loose_lines.names_given(lines) > 1
        if not (game.is_past_header and word.starts_line):
            return False
        match word.kind:
            case "broken_tag" | "other_format":
                return True
            case "moves" | "label" | "spacer":
                return self._moves_start_next_game(lead_at(self._text, word.start))
            case "comment":
                return game.has_result and self._end_of_unclosed(word) is not None
            case "result":
                return self._has_scores
            case "stray":
                return game.has_result
        return False

    def _moves_start_next_game(self, lead: Lead) -> bool:
        if self.game.has_result:
            # A later number is this game going on wrongly, and `Resign` says how it ended.
            return lead.is_numbered_1 or not (
                lead.number or re.match(spelling.RESIGNATION, lead.rest)
            )
        if not lead.is_numbered_1:
            return not lead.number and loose_lines.announce_game(self._loose_lines)
        if lead.label and self._labels_numbered_1:  # `1. Red:` may be followed by `1. Blue:`
            return tag_key(lead.label) in self._labels_numbered_1
        # `(` and then `1. c3+d4` is a variation. After more than that, a `)` is missing.
        return self._brackets_in_a_row != 1

    def _end_of_unclosed(self, comment: Word) -> int | None:
        """Where the game ends if this comment lacks its `}`, and None if it does not seem to."""
        restarts = re.finditer(rf"(?m)^{_FIRST_MOVE_LINE}", comment.text)
        if not self.game.is_past_header:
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
        game = self.game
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
                self._tag_keys |= word.keys
                if len(self._tag_keys) <= _MOST_HEADER_TAGS:
                    self.header_end = word.end
            case "moves":
                if word.starts_line and (self._labels_numbered_1 or not game.has_moves):
                    self._follow_first_round(lead_at(self._text, word.start))
                game.has_moves = True
            case "result" | "claim" if not self._depth:
                game.has_result = True
                self._has_scores |= word.kind == "result"
            case "open" if not game.has_result:
                self._depth += 1
            case "close" if self._depth:
                self._depth -= 1
            case "stray" | "mark" if not self._tag_keys and word.text != "?":
                game.has_moves = True  # with no tags above it, it is most likely a mistyped move

    def _follow_first_round(self, lead: Lead) -> None:
        if lead.label and lead.is_numbered_1:
            self._labels_numbered_1.add(tag_key(lead.label))
        elif lead.number:
            self._labels_numbered_1.clear()

    def _follow_text(self, word: Word) -> None:
        game, keys = self.game, word.keys
        game.field_keys |= keys
        self._has_names |= bool(keys & NAME_KEYS) and not self._loose_lines
        if POSITION_KEY in keys:  # which is a game, even with no moves
            self.start = word.start if self.start is None else self.start
            self._loose_lines.clear()
        if word.kind is Prose.CLAIM or keys & RESULT_KEYS:
            game.has_result |= game.has_moves
            game.has_claim_above |= not game.has_moves
        if not self.has_game:
            is_prose = isinstance(word.kind, Prose) or re.match(_NOT_MEANT_AS_COMMENT, word.text)
            self._has_turns_in_prose = bool(is_prose) and holds_point(word.text)

    def _is_loose(self, word: Word) -> bool:
        if self._depth or not word.starts_line:
            return False
        if self.start is None:  # only a forfeit can be over by now
            return self.game.has_claim_above and self._has_names and isinstance(word.kind, Prose)
        if word.kind == "comment":
            return self.game.has_result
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
