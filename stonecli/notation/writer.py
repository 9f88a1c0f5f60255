"""Writes a record in the notation, so that it reads back equal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stonecli.notation import spelling
from stonecli.notation.guess import guess_game
from stonecli.notation.header import apply_header
from stonecli.notation.record import Line, Move, Record, Tag, tag_key
from stonecli.notation.results import termination_in
from stonecli.notation.tags import is_rule_tag, rule_tags
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import DRAGON_STONES, Rules

WIDTH = 79
_BREAK = "\n"  # as a word, it ends the line


class _VariationStart(NamedTuple):
    line: Line
    turns_before: int


def write_record(record: Record) -> str:
    """The record's text, ending in a line break. Put a blank line between records."""
    lines = [line if line.startswith("#") else f"# {line}" for line in record.heading]
    lines += map(format_tag, _tags(record))
    if lines:
        lines.append("")
    lines += _filled([*_MoveWriter(record).words(), *_ending_words(record)])
    return "\n".join(lines) + "\n"


def format_tag(tag: Tag) -> str:
    """The tag on one line, escaping only what would be misread: other programs know no escapes."""
    one_line = re.sub("[\r\n]+", " ", tag.value)
    misread = rf"\\(?={spelling.ESCAPED}|$)|(?={spelling.TAG_END})."
    value = re.sub(misread, r"\\\g<0>", one_line)
    return f'[{tag.name} "{value}"]'


def _tags(record: Record) -> list[Tag]:
    """The record's own tags, corrected where a flag or another format chose its rules."""
    if record.rules is None or _rules_read_back(record) == record.rules:
        return record.tags
    # White and Black may be the other seats in the new game.
    seated = {
        tag: Tag(f"Player{player}", tag.value)
        for player, tag in enumerate(record.name_tags, 1)
        if tag and tag_key(tag.name) in ("white", "black")
    }
    others = (tag for tag in record.tags if not is_rule_tag(tag))
    return rule_tags(record.rules) + [seated.get(tag, tag) for tag in others]


def _rules_read_back(record: Record) -> Rules | None:
    """The rules that a reader would find if the record were written with its own tags."""
    if not (record.tags or record.moves):
        return None
    copy = Record(record.tags, [Move(turn, text=str(turn)) for turn in record.turns])
    copy.result = Tag("", record.claimed or "*")
    return apply_header(copy, guess=guess_game(copy)).rules


def _ending_words(record: Record) -> list[str]:
    words = [record.claimed or "*"]
    if not termination_in(record.tag("Termination") or ""):
        if record.termination == "forfeit":
            words.insert(0, "Forfeit")
        elif record.termination == "resignation":
            words.append("Resign")
    for comment in record.closing:
        first, *rest = _comment_words(comment)
        if words[-1] != _BREAK:  # it stays on the result's line, or the next game would claim it
            first = f"{words.pop()} {first}"
        words += [first, *rest]
    return words


class _MoveWriter:
    """Spells a record's moves, with their numbers, annotations and variations, as words."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._rules = record.rules or DRAGON_STONES
        moves = (move for line, _ in record.lines() for move in line.moves)
        points = (point for move in moves for point in move.turn.points)
        self._as_offsets = not all(point.name(self._rules.letters) for point in points)
        # Among more than two, only the rules know who has dropped out, and so where a round ends.
        self._rounds = _legal_rounds(record, self._rules) if self._rules.players > 2 else []

    def words(self) -> Iterator[str]:
        open_lines = [self._line_words(self._record, 0)]  # a stack, as variations may nest deeply
        while open_lines:
            item = next(open_lines[-1], None)
            if isinstance(item, _VariationStart):
                yield "("
                open_lines.append(self._line_words(*item))
            elif item is not None:
                yield item
            else:
                open_lines.pop()
                if open_lines:
                    yield ")"

    def _line_words(self, line: Line, turns_before: int) -> Iterator[str | _VariationStart]:
        for comment in line.comments:
            yield from _comment_words(comment)
        is_main = line is self._record
        is_interrupted, after_lone_stone = turns_before > 0, False
        for index, move in enumerate(line.moves, turns_before):
            number, opens_round = self._round_of(index, is_main)
            if opens_round and is_main:
                yield _BREAK
            text = self._spell(move.turn) + move.marks
            is_short = len(move.turn.points) < self._rules.stones_in_turn(index)
            is_lone_stone = is_short and bool(move.turn.points) and not move.turn.replaces
            could_pair = after_lone_stone or (is_lone_stone and move is not line.moves[-1])
            if opens_round:
                yield f"{number}. {text}"
            elif could_pair or (is_interrupted and self._rules.players == 2):
                yield f"{number}... {text}"  # which also keeps two lone stones from being one turn
            else:
                yield text
            for comment in move.comments:
                yield from _comment_words(comment)
            yield from (_VariationStart(variation, index) for variation in move.variations)
            is_interrupted = bool(move.variations)
            after_lone_stone = is_lone_stone

    def _round_of(self, index: int, is_main: bool) -> tuple[int, bool]:
        """The move number of the turn after so many others, and whether that turn opens it."""
        if self._rules.players == 2:
            return index // 2 + 1, index % 2 == 0
        known = self._rounds if is_main else []
        if index >= len(known):
            return (known[-1] if known else 1), False
        return known[index], index == 0 or known[index - 1] < known[index]

    def _spell(self, turn: Turn) -> str:
        if self._as_offsets and turn.points:
            return "+".join(_offset(point, self._rules.centre) for point in turn.points)
        return self._rules.spell(turn)


def _legal_rounds(record: Record, rules: Rules) -> list[int]:
    """The move number of each turn before the first illegal one."""
    game = Game(rules)
    for turn in record.turns:
        if game.check(turn):
            break
        game.play(turn)
    return list(rounds(game.history))


def _offset(point: Point, centre: Point) -> str:
    across, up = point.column - centre.column, point.row - centre.row
    steps = (("R" if across > 0 else "L", across), ("U" if up > 0 else "D", up))
    return "".join(f"{letter}{abs(count)}" for letter, count in steps if count) or "0"


def _comment_words(comment: str) -> list[str]:
    """The comment in braces, or as `;` lines where boundaries.py would take it to be unclosed."""
    tag_line = re.search(rf"\n{spelling.SPACE}*+\[.*[{spelling.QUOTES}]", comment)
    restart = re.search(rf"\n{spelling.SPACE}*+{spelling.FIRST_NUMBER}", comment)
    if "}" in comment or tag_line or (restart and "{" in comment[restart.end() :]):
        return [word for line in comment.split("\n") for word in (f"; {line}".rstrip(), _BREAK)]
    return [f"{{{comment}}}"]


def _filled(words: list[str]) -> list[str]:
    """The words on lines of at most WIDTH, with no space just inside a bracket."""
    lines = [""]
    for word in words:
        last = lines[-1]
        if word == _BREAK:
            lines.append("")
        elif not last:
            lines[-1] = word
        elif len(last) + len(word) >= WIDTH and not (last.endswith("(") and word != "("):
            lines.append(word)
        else:
            lines[-1] += word if word == ")" or last.endswith("(") else f" {word}"
    return [line for line in lines if line]
