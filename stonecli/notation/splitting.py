"""Finds the lines of the first game in a text that may hold many.

It goes by the grammar's tokens, and not by what they mean. So a game that cannot be read still
ends where a readable one would, and a record past a limit is refused before it is built.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import grammar, spelling, vocabulary
from stonecli.notation.grammar.elements import PADDING
from stonecli.notation.grammar.rows import rest_of_row
from stonecli.notation.record import tag_key
from stonecli.notation.results import termination_in
from stonecli.notation.tables import Columns
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS
from stonecli.notation.titles import Title, read_title
from stonecli.notation.tokens import Token
from stonecli.problems import TOO_DEEP, TOO_MANY_TURNS

_BETWEEN_LINES = re.compile(rf"(?:(?:{PADDING}\t)*+{PADDING}(?:[\n\ufeff]|\Z))*+")
_LOOKAHEAD = 512  # characters below a line that may decide what kind it is
_LONGEST_HEADER = 12  # lines that are searched for what announces a game
_ENDINGS = {"result", "claim", "resign"}
_MOVES = {"turn", "mistake"}
_REMARKS = {"comment", "line_comment", "pleasantry", "separator"}


class RecordTooLarge(Exception):
    """A record has passed a limit, at this offset of its text."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


class _SheetLine(NamedTuple):
    """A line's token, and how it stands to the one before."""

    token: Token
    offset: int  # of any padding before it
    starts_line: bool
    after_blank: bool
    kinds: frozenset[str]  # of its parts

    @property
    def title(self) -> Title | None:
        return read_title(self.token) if self.token.kind == "title" else None

    @property
    def is_claim(self) -> bool:
        if title := self.title:
            return bool(title.keys & RESULT_KEYS) and not title.keys & NAME_KEYS
        return bool(self.kinds & _ENDINGS) and not self.kinds & _MOVES

    @property
    def is_forfeit(self) -> bool:
        return self.is_claim and termination_in(self.token.text) == "forfeit"


class Splitter:
    """Follows a text's first game. `table` is that of the game before, if it goes on here."""

    def __init__(self, text: str, is_whole: bool, table: Columns | None = None) -> None:
        self._text = text
        self._is_whole = is_whole
        self._table = table
        self.next_table: Columns | None = None  # if the next game starts in its rows
        self.lines: list[Token] = []
        self.runs_into_tags = False  # the next game's tags start on its last line
        self.has_moves = False
        self._has_result = self._may_be_over = self._has_claim_above = False
        self._in_signature = self._has_opponents = self._is_forfeit = False
        self._tag_keys: set[str] = set()
        self._field_keys: set[str] = set()
        self._names: set[str] = set()
        self._first_title = ""
        self._game_cell: list[str] = []
        self._labels_numbered_1: set[str] = set()  # emptied by a row with another number
        self._game_number = 0
        self._depth = 0  # of open variations
        self._turns = self._numbers = self._annotations = self._titles = 0
        self._last_row: _SheetLine | None = None
        self._loose: list[_SheetLine] = []  # its last lines, which may prove to head the next game

    def find_end(self, is_last_window: bool) -> int | None:
        """Where the next game starts. None if more text is needed to tell.

        Raises RecordTooLarge.
        """
        text = self._text
        for line in self._read_lines():
            if not (self._is_whole or is_last_window) and self._may_be_cut_short(line):
                return None
            if self._starts_next_game(line):
                return self._end_above(line)
            self._follow(line)
        return len(text) if self._is_whole else None

    def _read_lines(self) -> Iterator[_SheetLine]:
        text, end, is_row = self._text, 0, False
        while (gap := _BETWEEN_LINES.match(text, end)) and (at := gap.end()) < len(text):
            if is_row and at == end:  # a very long one comes in pieces
                token = rest_of_row.read(text, at)
            else:
                token = self._table and self._table.row_at(text, at)
            if not token:
                token = grammar.line_at(text, at)
                assert token, "any text is a line of some kind"
                if token.kind == "table_heading":
                    self._table = Columns.below(token)
                elif token.kind != "divider" and (token.kind != "row" or token.texts("turn")):
                    self._table = None
            kinds = frozenset([part.kind for part in token.parts])
            yield _SheetLine(token, at, at == 0 or at > end, gap[0].count("\n") > 1, kinds)
            end, is_row = token.end, token.kind == "row"

    def _may_be_cut_short(self, line: _SheetLine) -> bool:
        token = line.token
        if "mistake" in line.kinds and token.parts[-1].text.startswith("{"):
            return not re.compile(spelling.OPEN_COMMENT + r"(?!\Z)").match(
                self._text, token.parts[-1].start
            )
        return token.kind != "tag" and token.start + _LOOKAHEAD > len(self._text)

    # Where a game starts.

    def _starts_next_game(self, line: _SheetLine) -> bool:
        is_past_header = self.has_moves or self._has_result
        if line.token.kind == "tag":
            if is_past_header and not self._tag_keys and self._demote_lone_turn(only_labelled=True):
                return False
            is_repeated = _key_of(line.token) in self._tag_keys
            return is_past_header or is_repeated or self._tags_follow_forfeit(line)
        if self._is_beside_forfeit(line):
            return True
        if title := line.title:
            if POSITION_KEY in title.keys:
                return is_past_header or POSITION_KEY in self._field_keys
            named_again = self._field_keys & NAME_KEYS & _keys_in([*self._loose, line])
            return len(named_again) > 1 and (is_past_header or self._has_claim_above)
        if not (is_past_header and line.starts_line) or self._is_in_signature(line):
            return False
        if self._game_cell and line.token.texts("game_cell") not in ([], self._game_cell):
            return True
        return bool(line.kinds & (_MOVES | {"number"})) and self._row_starts_game(line)

    def _is_beside_forfeit(self, line: _SheetLine) -> bool:
        """A forfeit has only names and a result. Whether this line ends one, or follows one."""
        if not line.starts_line or self._in_signature or (self.has_moves and not line.is_claim):
            return False
        lines = [*self._loose[-_LONGEST_HEADER:], line]
        if self.has_moves:
            is_rematch = self._has_result and line.is_forfeit and bool(_names_in(lines))
            return is_rematch or self._heads_another(lines[:-1])
        if self._is_forfeit and _names_in([line]):
            return True
        is_parted = any(each.after_blank for each in lines)
        return self._has_claim_above and is_parted and self._heads_another([line])

    def _tags_follow_forfeit(self, first: _SheetLine) -> bool:
        """Names and a result above tags are a game of their own, if the tags name somebody else."""
        if self._tag_keys or not (self._has_claim_above and self._names):
            return False
        block = re.compile(rf"(?:\s*+{spelling.TAG})*+").match(self._text, first.token.start)
        tags = (
            spelling.tag_parts(tag[0])
            for tag in re.finditer(spelling.TAG, block[0] if block else "")
        )
        names = (_words_of(value) for name, value in tags if tag_key(name) in NAME_KEYS)
        return any(words and self._names.isdisjoint(words) for words in names)

    def _heads_another(self, lines: list[_SheetLine]) -> bool:
        """Whether these lines have a later game's number, or a name that is new to this one."""
        if any(line.title and 0 < self._game_number < line.title.game_number for line in lines):
            return True
        is_named = self._has_opponents or len((self._field_keys | self._tag_keys) & NAME_KEYS) > 1
        is_stranger = (self._names.isdisjoint(_words_of(name)) for name in _names_in(lines))
        return bool(self._names) and (is_named or self._has_claim_above) and any(is_stranger)

    def _row_starts_game(self, row: _SheetLine) -> bool:
        first = _first_word(row.token)
        if first.kind == "mistake" and re.match(rf"\[|{spelling.OTHER_FORMAT}", first.text):
            return True
        if first.kind != "number":
            return self._has_result or any(map(self._is_heading, self._loose[-_LONGEST_HEADER:]))
        if spelling.number_parts(first.text) != (1, False):
            return False
        if self._has_result:
            return True
        if (label := _label_of(row.token)) and self._labels_numbered_1:
            return label in self._labels_numbered_1  # `1. Red:` may be followed by `1. Blue:`
        if self._demote_lone_turn(only_labelled=False):
            return False
        # `(` and then `1. c3+d4` is a variation. After more than that, a `)` is missing.
        last = self._last_row.token.parts[-2:] if self._last_row else ()
        return [word.kind == "opening" for word in last] not in ([True], [False, True])

    def _demote_lone_turn(self, only_labelled: bool) -> bool:
        """Makes prose of a line such as `Ticket: B2`, if it is all the moves above a game."""
        row = self._last_row
        if not (row and self._turns == 1 and not self._numbers and not self._may_be_over):
            return False
        if row.kinds - {"turn", "label"} or (only_labelled and "label" not in row.kinds):
            return False
        self.lines[self.lines.index(row.token)] = row.token._replace(kind="title", parts=())
        self.has_moves, self._turns, self._last_row = False, 0, None
        return True

    def _is_in_signature(self, line: _SheetLine) -> bool:
        """Below `-- `, an address may look like a turn: `Flat B2`."""
        is_moves = line.kinds & {"turn", "number"} == {"turn", "number"} or line.kinds == {"turn"}
        return self._in_signature and line.token.kind != "tag" and not is_moves

    # Which game the lines between two belong to.

    def _end_above(self, first: _SheetLine) -> int:
        lines = [*self._loose, first]
        last_blank = max((at for at, line in enumerate(lines) if line.after_blank), default=0)
        kept, is_parted = 0, False
        for index, line in enumerate(self._loose):
            is_parted |= line.after_blank
            if not (is_parted or self._may_be_over or self.has_moves or self._tag_keys):
                kept = index + 1  # it touches a position with no moves
                continue
            if self._is_heading(line):
                break
            if self._goes_above(line, is_parted, index >= last_blank, self._loose[index + 1 :]):
                kept = index + 1
        del self.lines[len(self.lines) - len(self._loose) + kept :]
        self.runs_into_tags = (self.has_moves or self._has_result) and not first.starts_line
        self.next_table = self._table if kept == len(self._loose) else None
        return lines[kept].offset

    def _is_heading(self, line: _SheetLine) -> bool:
        """Whether a line is of a kind that stands only above a game."""
        title = line.title
        if title is None:
            return line.token.kind in ("table_heading", "greeting")
        if line.is_claim or re.search(vocabulary.any_of(vocabulary.WINS), title.prose):
            return False
        names_game = "Game" in dict(title.fields + title.mentions) and title.prose.count(" ") < 3
        is_like_first = bool(title.prose) and title.prose.split()[0] == self._first_title
        announces = title.game_number > 0 or title.is_mail_header or bool(title.names)
        return announces or names_game or is_like_first or bool(title.keys & self._field_keys)

    def _goes_above(
        self, line: _SheetLine, is_parted: bool, touches_next: bool, below: list[_SheetLine]
    ) -> bool:
        is_nearer_next = is_parted or touches_next
        if line.is_claim:  # whoever put one game's result above it will do so again
            if self._has_claim_above:
                return not is_nearer_next
            return not (line.after_blank and touches_next and not below and line.title)
        if line.token.kind in ("sign_off", "signature", "diagram") or "pleasantry" in line.kinds:
            return True
        if self._in_signature:
            return not (is_parted and touches_next) and not line.after_blank
        title = line.title
        if title and not (self._may_be_over or title.fields or title.mentions):
            # It may be this game's result, in words that are not known.
            words = _words_of(title.prose)
            is_about_game = words & self._names or any(map(vocabulary.side_named, words))
            if not is_parted or is_about_game or re.search(spelling.LIKE_A_SCORE, title.prose):
                return True
        return not is_nearer_next

    # What each line shows of the game so far.

    def _follow(self, line: _SheetLine) -> None:
        token = line.token
        is_ignored = self._is_in_signature(line)
        self._in_signature = is_ignored or (token.kind == "signature" and self.has_moves)
        self.lines.append(token._replace(kind="sign_off", parts=()) if is_ignored else token)
        is_remark = line.kinds <= _REMARKS and (self._has_result or "comment" not in line.kinds)
        is_loose = token.kind != "tag" and line.starts_line and not self._depth
        if token.kind == "tag":
            self._follow_tag(token)
        elif token.kind == "row" and not is_ignored:
            self._follow_row(line)
            is_loose &= is_remark or line.is_claim
        else:
            self._titles += 1
            self._annotations += token.text.count(" ") if token.parts else 0
            if (title := line.title) and not is_ignored:
                self._follow_title(line, title)
        self._is_forfeit |= self._has_opponents and line.is_forfeit
        keys = line.title.keys if line.title else frozenset()
        is_claim_above = (line.is_claim or keys & RESULT_KEYS) and not self.has_moves
        if is_loose and len(self.lines) > 1 and not (POSITION_KEY in keys or is_claim_above):
            self._loose.append(line)
        else:
            self._loose.clear()
        self._check_limits(token)

    def _follow_tag(self, tag: Token) -> None:
        self._annotations += 1
        self._tag_keys.add(key := _key_of(tag))
        if key in NAME_KEYS:
            self._names |= _words_of(spelling.tag_parts(tag.text)[1])

    def _follow_title(self, line: _SheetLine, title: Title) -> None:
        if not (self.has_moves or (self._has_claim_above and self._field_keys & NAME_KEYS)):
            self._field_keys |= title.keys - RESULT_KEYS
            self._first_title = self._first_title or title.prose.partition(" ")[0]
            self._names |= _words_of(" ".join(title.names))
            self._has_opponents |= bool(title.opponents)
            self._game_number = title.game_number or self._game_number
        if title.keys & RESULT_KEYS:
            self._follow_result(ends_game=self.has_moves)

    def _follow_result(self, ends_game: bool) -> None:
        self._may_be_over = True
        self._has_result |= ends_game
        self._has_claim_above |= not self.has_moves

    def _follow_row(self, row: _SheetLine) -> None:
        if row.starts_line and (self._labels_numbered_1 or not self.has_moves):
            first, label = _first_word(row.token), _label_of(row.token)
            if first.kind == "number" and spelling.number_parts(first.text)[0] == 1 and label:
                self._labels_numbered_1.add(label)
            elif first.kind == "number":
                self._labels_numbered_1.clear()
        separators = 0  # in a row
        for word in row.token.parts:
            separators = separators + 1 if word.kind == "separator" else 0
            self._annotations += separators > 3
            if word.kind == "turn":
                self._turns += 1
                self.has_moves = True
            elif word.kind == "number":
                self._numbers += 1
            elif word.kind != "separator":
                self._follow_word(word)
        if row.kinds - _REMARKS:
            self._last_row = row

    def _follow_word(self, word: Token) -> None:
        self._annotations += not (word.kind == "closing" and self._depth)
        match word.kind:
            case "opening" if not self._has_result:
                self._depth += 1
            case "closing" if self._depth:
                self._depth -= 1
            case "result" | "claim" | "resign" if not self._depth:
                # Among three a resignation is a turn, and a remark in brackets ends nothing.
                ends_game = word.kind != "resign" and not word.text.startswith("(")
                has_begun = self.has_moves or (word.kind == "result" and bool(self._tag_keys))
                self._follow_result(ends_game and has_begun)
            case "mistake" if not (self._tag_keys or word.text[0] in "[{"):
                self.has_moves = True  # with no tags above it, it is most likely a mistyped move
            case "label" if len(self._names) < limits.PROSE_LINES:
                self._names |= _words_of(word.value or word.text)
            case "game_cell":
                self._game_cell = [word.text]

    def _check_limits(self, line: Token) -> None:
        what = "tags, labels, comments, marks, variations and words of prose"
        if self._turns > limits.TURNS or self._numbers > limits.TURNS:
            why = TOO_MANY_TURNS
        elif self._depth > limits.VARIATION_DEPTH:
            why = TOO_DEEP
        elif self._annotations > limits.ANNOTATIONS:
            why = f"this record has more than {limits.ANNOTATIONS:,} {what}"
        elif self._titles > limits.PROSE_LINES:
            why = f"this record has more than {limits.PROSE_LINES:,} lines of prose"
        else:
            return
        raise RecordTooLarge(line.end, why)


def _key_of(tag: Token) -> str:
    return tag_key(spelling.tag_parts(tag.text)[0])


def _keys_in(lines: list[_SheetLine]) -> set[str]:
    titles = (line.title for line in lines[-_LONGEST_HEADER:])
    return {key for title in titles if title for key in title.keys}


def _names_in(lines: list[_SheetLine]) -> list[str]:
    return [name for line in lines if (title := line.title) for name in title.names]


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _first_word(row: Token) -> Token:
    words = (word for word in row.parts if word.kind not in ("separator", "game_cell"))
    return next(words, row)


def _label_of(row: Token) -> str:
    labels = (word.value or word.text for word in row.parts if word.kind == "label")
    return tag_key(next(labels, ""))
