# cython: boundscheck=True, wraparound=True
"""Writes a record in the notation, so that it reads back equal. It is compiled."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from stonecli.notation import spelling
from stonecli.notation.guess import guess_game, names_its_game
from stonecli.notation.header import NO_FLAGS, set_rules
from stonecli.notation.heritage import NO_HERITAGE, handed_on
from stonecli.notation.position_tag import with_position
from stonecli.notation.record import Aside, Line, Move, Record, Tag, tag_key
from stonecli.notation.results import termination_in
from stonecli.notation.tags import is_rule_tag, rule_tags
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import DRAGON_STONES, Rules

WIDTH = 79
_BREAK = "\n"  # as a word, it ends the line
_LINE_BREAKS = re.compile("[\r\n]+")
_MISREAD_IN_TAG = re.compile(rf"\\(?={spelling.ESCAPED}|$)|(?={spelling.TAG_END}).")


class _VariationStart(NamedTuple):
    line: Line
    turns_before: int


def write_record(record: Record) -> str:
    """The record's text, ending in a line break. Put a blank line between records."""
    lines = [line if line.startswith("#") else f"# {line}" for line in record.heading]
    lines += map(format_tag, _tags(record))
    if lines:
        lines.append("")
    lines += _filled(_move_words(record) + _ending_words(record))
    return "\n".join(lines) + "\n"


def format_tag(tag: Tag) -> str:
    """The tag on one line, escaping only what would be misread: other programs know no escapes."""
    value = tag.value
    if "]" in value or "\\" in value or not value.isprintable():  # as few values are
        value = _MISREAD_IN_TAG.sub(r"\\\g<0>", _LINE_BREAKS.sub(" ", value))
    return f'[{tag.name} "{value}"]'


def standalone_tags(record: Record) -> list[Tag]:
    """The tags to put above a record's own text, so that it reads alike in another file.

    There it has nothing to inherit from, and must hand nothing on.
    """
    if record.is_tagged or record.borrowed_tags:
        return record.borrowed_tags
    if record.tags and handed_on(record, None) == NO_HERITAGE:
        return []
    if record.rules and not record.problems:
        return rule_tags(record.rules)[:1]
    return [Tag("Event", record.tag("Event") or "?")]  # which settles no doubt


def _tags(record: Record) -> list[Tag]:
    """The record's own tags, corrected where a flag or another format chose how it starts."""
    if record.rules is None:
        return record.tags
    own = record.tags
    if record.start_position:
        own = with_position(own, record.rules, record.start_position)
    # With no tag above it, a `#` line would be read as a title.
    needs_tag = not own and any(_BREAK in _comment_words(comment) for comment in record.comments)
    if not needs_tag and _rules_read_back(record, own) == record.rules:
        return own
    # White and Black may be the other seats in the new game.
    seated = {
        tag: Tag(f"Player{player}", tag.value)
        for player, tag in enumerate(record.name_tags, 1)
        if tag and tag_key(tag.name) in ("white", "black")
    }
    others = (tag for tag in own if not is_rule_tag(tag))
    return rule_tags(record.rules) + [seated.get(tag, tag) for tag in others]


def _rules_read_back(record: Record, tags: list[Tag]) -> Rules | None:
    """The rules that a reader would find if the record were written with these tags."""
    if not (tags or record.moves):
        return None
    copy, guess = Record(tags), None
    copy.result, copy.is_tagged = Tag("", record.claimed or "*"), True
    if not names_its_game(copy):
        copy.moves = [Move(turn, text=str(turn)) for turn in record.turns]
        guess = guess_game(copy)
    set_rules(copy, NO_FLAGS, guess)
    return copy.rules


def _ending_words(record: Record) -> list[str]:
    words = [record.claimed or "*"]
    if record.termination and not termination_in(record.tag("Termination") or ""):
        if record.termination == "forfeit":
            words.insert(0, "Forfeit")
        elif record.termination == "resignation":
            words.append("Resign")
    for comment in record.closing:
        first, *rest = _comment_words(comment)
        if _BREAK not in (words[-1], first):  # it stays on the result's line
            first = f"{words.pop()} {first}"
        words += [first, *rest]
    return words


def _move_words(record: Record) -> list[str]:
    try:
        return _MoveWriter(record, as_offsets=False).words()
    except _NamelessPoint:
        return _MoveWriter(record, as_offsets=True).words()


class _NamelessPoint(Exception):
    """A point so far off the board that only an offset from the centre can say it."""


class _MoveWriter:
    """Spells a record's moves, with their numbers, annotations and variations, as words."""

    def __init__(self, record: Record, as_offsets: bool) -> None:
        self._record = record
        self._rules = record.rules or DRAGON_STONES
        self._has_two_players = self._rules.players == 2
        self._name_of = _turn_namer(self._rules)
        self._as_offsets = as_offsets
        self._seats_passed = record.first_player - 1  # in the first round, by a start position
        # Among more than two, only the rules know who has dropped out, and so where a round ends.
        self._rounds = [] if self._has_two_players else _legal_rounds(record, self._rules)

    def words(self) -> list[str]:
        words = []
        waiting = self._line_words(self._record, 0)[::-1]  # a stack, as variations may nest deeply
        while waiting:
            item = waiting.pop()
            if isinstance(item, str):
                words.append(item)
            else:
                waiting += [")", *reversed(self._line_words(item.line, item.turns_before)), "("]
        return words

    def _line_words(self, line: Line, turns_before: int) -> list[str | _VariationStart]:
        words: list[str | _VariationStart] = []
        for comment in line.comments:
            words += _comment_words(comment)
        is_main, moves = line is self._record, line.moves
        is_interrupted, after_lone_stone = turns_before + self._seats_passed > 0, False
        for index, move in enumerate(moves, turns_before):
            number, opens_round = self._round_of(index, is_main)
            if opens_round and is_main:
                words.append(_BREAK)
            text = self._spell(move.turn) + move.marks
            is_lone_stone = _is_lone_stone(move.turn, self._record, self._rules, index)
            is_first, is_last = is_main and index == 0, move is moves[-1]
            could_pair = after_lone_stone or (is_lone_stone and not is_last)
            if opens_round:
                text = f"{number}. {text}"
            elif could_pair or (is_interrupted and (self._has_two_players or is_first)):
                text = f"{number}... {text}"  # which also keeps two lone stones from being one turn
            words.append(text)
            if move.comments or move.variations:
                words += _annotation_words(move, index)
            is_interrupted = bool(move.variations) or words[-1] is _BREAK
            after_lone_stone = is_lone_stone
        return words

    def _round_of(self, index: int, is_main: bool) -> tuple[int, bool]:
        """The move number of the turn after so many others, and whether that turn opens it."""
        if self._has_two_players:
            index += self._seats_passed
            return index // 2 + 1, index % 2 == 0
        known = self._rounds if is_main else []
        if index >= len(known):
            return (known[-1] if known else 1), False
        return known[index], known[index - 1] < known[index] if index else not self._seats_passed

    def _spell(self, turn: Turn) -> str:
        if self._as_offsets and turn.points:
            return "+".join([_offset(point, self._rules.centre) for point in turn.points])
        return self._name_of(turn)


@lru_cache(maxsize=8)
def _turn_namer(rules: Rules) -> Callable[[Turn], str]:
    return lru_cache(maxsize=2048)(partial(_turn_name, rules))


def _turn_name(rules: Rules, turn: Turn) -> str:
    if not all(point.name(rules.letters) for point in turn.points):
        raise _NamelessPoint
    return rules.spell(turn)


def _is_lone_stone(turn: Turn, record: Record, rules: Rules, turns_before: int) -> bool:
    if rules.turn_stones == 1 or len(turn.points) != 1 or turn.replaces:
        return False
    return record.stones_in_turn(rules, turns_before) > 1


def _legal_rounds(record: Record, rules: Rules) -> list[int]:
    """The move number of each turn before the first illegal one."""
    game = Game(rules, record.start_position)
    for turn in record.turns:
        if game.check(turn):
            break
        game.play(turn)
    return list(rounds(game.history))


def _offset(point: Point, centre: Point) -> str:
    across, up = point.column - centre.column, point.row - centre.row
    steps = (("R" if across > 0 else "L", across), ("U" if up > 0 else "D", up))
    return "".join(f"{letter}{abs(count)}" for letter, count in steps if count) or "0"


def _annotation_words(move: Move, turns_before: int) -> list[str | _VariationStart]:
    """A move's comments and variations, in the order in which they were written."""
    words: list[str | _VariationStart] = []
    written = 0
    for variation in [*move.variations, None]:
        before = variation.comments_before if variation else None
        for comment in move.comments[written:before]:
            words += _comment_words(comment)
            written += 1
        if variation:
            words.append(_VariationStart(variation, turns_before))
    return words


def _comment_words(comment: str) -> list[str]:
    """The comment in braces, or as `#` lines if it is an aside or would seem to be unclosed."""
    tag_line = re.search(rf"\n{spelling.SPACE}*+\[.*[{spelling.QUOTES}]", comment)
    restart = re.search(rf"\n{spelling.SPACE}*+{spelling.FIRST_NUMBER}", comment)
    may_be_unclosed = tag_line or (restart and "{" in comment[restart.end() :])
    if isinstance(comment, Aside) or "}" in comment or may_be_unclosed:
        lines = filter(str.strip, comment.split("\n"))
        return [_BREAK, *(word for line in lines for word in (f"# {line}".rstrip(), _BREAK))]
    return [f"{{{comment}}}"]


def _filled(words: list[str]) -> list[str]:
    """The words on lines of at most WIDTH, with no space just inside a bracket."""
    lines, line = [], ""
    for word in words:
        if word == _BREAK:
            lines.append(line)
            line = ""
        elif not line:
            line = word
        elif len(line) + len(word) >= WIDTH and not (line.endswith("(") and word != "("):
            lines.append(line)
            line = word
        else:
            line += word if word == ")" or line.endswith("(") else f" {word}"
    return [*filter(None, [*lines, line])]
