"""Puts a record's lines of prose to use, and reports those that it has to set aside."""

import re
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import fields, spelling, titles
from stonecli.notation.lines import Prose, holds_point
from stonecli.notation.phrases import SIDE
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, RESULT_KEYS, RULE_KEYS, first_by_key
from stonecli.words import quoted

_UNREAD_TURNS = f"this line names points, but not as turns such as {spelling.EXAMPLE_TURNS}"
_NUMBERS_FOR_A_POINT = r"(?<![\d/.:-])\d\d? ?[, -] ?\d\d?(?![\d/.:-])"
_SINGLE_KEYS = NAME_KEYS | RULE_KEYS | {POSITION_KEY}  # a second value for one of these gets a note


class ProseLine(NamedTuple):
    """A line that holds no moves. Its `kind` is None for a `#` comment."""

    kind: Prose | None
    text: Tag
    moves_before: int
    follows_result: bool


def read_prose(record: Record, lines: list[ProseLine]) -> None:
    """Adds what the lines mean to the record's tags and claims, and keeps the rest as comments."""
    has_tags = bool(record.tags)
    reader = _ProseReader(record, lines)
    for line in lines:
        reader.read(line)
    del record.moves[reader.moves_before_mistake :]
    _note_lone_name(record, reader.names)
    _note_lone_word(record, reader.titles)
    if not (record.moves or record.problems):
        _refuse_unread_turns(record, lines, has_tags or bool(record.find_tag(POSITION_KEY)))
    if record.moves or not record.problems:
        for title in reader.titles:
            titles.read_title(record, title)
        for line in lines:
            if line.kind is None:
                titles.check_heading(record, line.text)


def _note_lone_name(record: Record, names: list[Tag]) -> None:
    """`White: oops`, just above `Black: L10`, may be the first turn and not a name."""
    label = record.moves[0].label if record.moves else None
    if len(names) == 1 and label and re.match(SIDE, label.value):
        [name] = names
        if tag_key(name.name) != tag_key(label.value):
            message = f"{quoted(name.value)} is taken for {name.name}'s name, and not for a turn"
            record.notes.append(name.problem("ignored-text", message))


def _note_lone_word(record: Record, above: list[Tag]) -> None:
    """Above moves with no numbers or labels, `k` or `oops` may be a first turn and no title."""
    if above and record.moves and not (record.moves[0].number or record.moves[0].label):
        word = fields.undecorated(above[-1].value).strip('."')
        is_word = re.fullmatch(r"\w+", word) and not (len(word) > 2 and word.istitle())
        if is_word and not titles.games_named(word)[0] and word.lower() != "moves":
            message = f"{quoted(word)} is taken for a title, and not for a turn"
            record.notes.append(above[-1].problem("ignored-text", message))


def _refuse_unread_turns(record: Record, lines: list[ProseLine], has_tags: bool) -> None:
    """A record with no moves may be a forfeit, but not if its text has turns that were not read."""
    texts = [line.text for line in lines if line.kind is Prose.TITLE]
    if not has_tags:  # then comments count too
        numbered = enumerate(record.source.split("\n"), record.source_line)
        texts = [Tag("", text, line, 1, len(text)) for line, text in numbered]
    like_turns = f"{spelling.LIKE_A_POINT}|{_NUMBERS_FOR_A_POINT}"
    suspects = [text for text in texts for _ in re.findall(like_turns, text.value)[:2]]
    if len(suspects) > (1 if record.tags else 0):
        record.problems.append(suspects[0].problem("syntax", _why_unread(suspects[0].value)))
        record.notes.clear()


def _why_unread(line: str) -> str:
    if re.match(r'\s*\{\s*"', line):
        return "this is JSON, which stones does not read; write the turns as in 1. K10 L9"
    if line.lstrip().startswith("#"):
        return "# starts a comment, so the turns on this line are not read"
    return _UNREAD_TURNS


class _ProseReader:
    def __init__(self, record: Record, lines: list[ProseLine]) -> None:
        self._record = record
        # Then `Round 1` heads the first turns, and is not the event's round.
        self._numbers_rounds_in_words = any(
            line.moves_before and line.text.value.lower().startswith("round") for line in lines
        )
        self._tags = first_by_key(record.tags)
        self._has_labels = any(move.label for move in record.moves)
        self._last_set_aside: ProseLine | None = None
        self.titles: list[Tag] = []  # what is left of each line above the moves
        self.names: list[Tag] = []  # those that fields give
        self.moves_before_mistake = len(record.moves)

    def read(self, line: ProseLine) -> None:
        rest = self._use(line)
        if rest is None:
            return
        if line.moves_before or line.follows_result:
            self._set_aside(line, rest)
            return
        is_occasion = line.kind is Prose.TITLE and self._says_only_the_occasion(line)
        if not is_occasion:
            self._record.heading.append(line.text.value)
        # `Event: U18 Cup` holds no point, but `Event: Pente night` may still say which game it is.
        if line.kind and not (is_occasion and not titles.games_named(rest)[0]):
            self.titles.append(line.text._replace(value=rest))

    def _says_only_the_occasion(self, title: ProseLine) -> bool:
        """Adds a title's event and round as tags. Returns whether it says no more than those."""
        tags, rest = fields.occasion_in(title.text.value)
        if self._numbers_rounds_in_words:
            tags = [(name, value) for name, value in tags if name != "Round"]
            rest = title.text.value
        added = [self._add_tag(title, title.text.restated(name, value)) for name, value in tags]
        return bool(added) and all(added) and not re.search(r"\w", rest)

    def _use(self, line: ProseLine) -> str | None:
        """Adds what a line means. Returns its other words, or None if it need not be kept."""
        text = line.text.value
        if line.kind is None:
            return text
        if line.kind is Prose.DIVIDER:
            return None
        if line.kind is Prose.TABLE_HEADING:
            players = fields.table_heading(text) or []
            self._record.orders.append([line.text._replace(value=player) for player in players])
            return None
        tags, rest = fields.read_fields(text)
        if line.kind is Prose.CLAIM and not any(tag_key(name) in RESULT_KEYS for name, _ in tags):
            claim = line.text._replace(name="the result", value=fields.undecorated(text))
            self._record.claims.append(claim)
            return "" if claim.value.count(" ") > 1 else None
        added = [
            self._add_tag(line, line.text._replace(name=name, value=value)) for name, value in tags
        ]
        return None if tags and all(added) and not re.search(r"\w", rest) else rest

    def _add_tag(self, line: ProseLine, tag: Tag) -> bool:
        """Returns whether the record now has the tag."""
        record, key = self._record, tag_key(tag.name)
        is_label = key in NAME_KEYS and re.match(rf"\W*+{SIDE}", line.text.value)
        if is_label and line.moves_before and self._has_labels:  # `Red: pass`
            self._refuse(
                line, f"{quoted(tag.value)} is not a turn such as {spelling.EXAMPLE_TURNS}"
            )
            return False
        if key in NAME_KEYS:
            self.names.append(tag)
        earlier = self._tags.setdefault(key, tag)
        if earlier is tag:
            record.tags.append(tag)
        elif key in RESULT_KEYS:
            record.claims.append(tag)
        elif key in _SINGLE_KEYS and tag_key(earlier.value) != tag_key(tag.value):
            said = f"line {earlier.line} says {quoted(earlier.value)}"
            record.notes.append(tag.problem("ignored-text", f"{tag.name} is set aside: {said}"))
        return earlier.value == tag.value

    def _set_aside(self, line: ProseLine, rest: str) -> None:
        """Keeps prose among or below the moves as a comment, unless it may be a mistyped turn."""
        record, text = self._record, line.text.value
        last_move = record.moves[line.moves_before - 1] if line.moves_before else None
        is_among_moves = line.moves_before < len(record.moves)
        if last_move and is_among_moves:
            last_move.comments += (text,)
        else:
            record.closing.append(text)
        matters = titles.words_that_matter(rest)
        if line.kind is not Prose.TITLE and not matters:
            return
        touches_moves = last_move and last_move.line == (line.text.line or 0) - 1
        is_signature = text.istitle() and not touches_moves
        could_be_turn = is_among_moves or not (
            line.follows_result or is_signature or self._continues_remark(line)
        )
        if could_be_turn and re.fullmatch(r"\w+", fields.undecorated(text)):
            self._refuse(line, f"{quoted(text)} is not a turn such as {spelling.EXAMPLE_TURNS}")
        elif is_among_moves and holds_point(text):
            self._refuse(line, _UNREAD_TURNS)
        elif matters or not self._continues_remark(line):
            message = f"{quoted(text)} is not a turn, a result or a tag, so it is set aside"
            record.notes.append(line.text.problem("ignored-text", message, spelling.REMARK_HINT))
            self._last_set_aside = line

    def _continues_remark(self, line: ProseLine) -> bool:
        """One note does for all the lines that end a letter."""
        last = self._last_set_aside
        return last is not None and last.moves_before == line.moves_before

    def _refuse(self, line: ProseLine, message: str) -> None:
        if len(self._record.problems) < limits.SYNTAX_PROBLEMS:
            self._record.problems.append(line.text.problem("syntax", message))
        self.moves_before_mistake = min(self.moves_before_mistake, line.moves_before)
