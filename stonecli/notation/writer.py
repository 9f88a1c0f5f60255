"""Writes a record in the notation, so that it reads back equal."""

import re
from collections.abc import Iterator

from stonecli.notation.grouping import guess_game
from stonecli.notation.header import apply_header
from stonecli.notation.record import Line, Move, Record, Tag, tag_key
from stonecli.notation.tags import RULE_KEYS, rule_tags
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import DRAGON_STONES, Rules

WIDTH = 79
_BREAK = "\n"


def write_record(record: Record) -> str:
    """The record's text, ending in a line break. Put a blank line between records."""
    rules = record.rules or DRAGON_STONES
    heading = [line if line.startswith("#") else f"# {line}" for line in record.heading]
    header = heading + [format_tag(tag) for tag in _tags(record)]
    words = list(_words(record, rules))
    if record.termination and not record.tag("Termination"):
        if record.termination == "forfeit":
            words.append("Forfeit")
        elif record.termination == "resignation":
            words += [record.claimed or "*", "Resign"]
    if words[-1:] != ["Resign"]:
        words.append(record.claimed or "*")
    for comment in record.closing:  # on the result's line, or the next game would claim them
        first, *rest = _comment_words(comment)
        words += [first, *rest] if words[-1] == _BREAK else [f"{words.pop()} {first}", *rest]
    return "\n".join([*header, ""] * bool(header) + _filled(words)) + "\n"


def format_tag(tag: Tag) -> str:
    """Escapes only what would otherwise be misread, as other programs know no escapes."""
    value = re.sub(
        r'\\(?=[\\"“”„]|$)|["“”„](?=\s*+\])', r"\\\g<0>", re.sub("[\r\n]+", " ", tag.value)
    )
    return f'[{tag.name} "{value}"]'


def _tags(record: Record) -> list[Tag]:
    """The record's own tags, corrected where a flag or another format chose its rules."""
    if record.rules is None:
        return record.tags
    probe = Record(record.tags, [Move(turn, text=str(turn)) for turn in record.turns])
    probe.result = Tag("", record.claimed or "*")
    if (record.tags or record.moves) and apply_header(
        probe, guess=guess_game(probe)
    ).rules == record.rules:
        return record.tags
    others = [tag for tag in record.tags if tag_key(tag.name) not in RULE_KEYS]
    # White and Black may be the other seats in the new game.
    colours = [tag for tag in record.name_tags if tag and tag_key(tag.name) in ("white", "black")]
    seated = {tag: Tag(f"Player{record.name_tags.index(tag) + 1}", tag.value) for tag in colours}
    return rule_tags(record.rules) + [seated.get(tag, tag) for tag in others]


def _words(record: Record, rules: Rules) -> Iterator[str]:
    points = (
        point for line, _ in record.lines() for turn in line.moves for point in turn.turn.points
    )
    as_offsets = not all(point.has_name for point in points)
    waiting = [_line_words(record, 0, rules, as_offsets, _numbering(record, rules))]
    while waiting:
        item = next(waiting[-1], None)
        if item is None:
            waiting.pop()
            yield from [")"] * bool(waiting)
        elif isinstance(item, str):
            yield item
        else:
            yield "("
            waiting.append(_line_words(*item, rules, as_offsets, []))


def _numbering(record: Record, rules: Rules) -> list[int]:
    """The round of each turn. Only the rules know who has dropped out of a larger game."""
    if rules.players == 2:
        return []
    game = Game(rules)
    for turn in record.turns:
        if game.check(turn):
            break
        game.play(turn)
    return list(rounds(game.history))


def _line_words(
    line: Line, before: int, rules: Rules, as_offsets: bool, numbering: list[int]
) -> Iterator[str | tuple[Line, int]]:
    for comment in line.comments:
        yield from _comment_words(comment)
    interrupted, after_lone_stone = before > 0, False
    for index, move in enumerate(line.moves, before):
        number = ""
        if rules.players == 2:
            if index % 2 == 0 or interrupted:
                number = f"{index // 2 + 1}{'...' if index % 2 else '.'} "
        elif index < len(numbering) and (index == 0 or numbering[index - 1] < numbering[index]):
            number = f"{numbering[index]}. "
        if after_lone_stone and not number:  # or the two would read as one turn
            number = f"{numbering[min(index, len(numbering) - 1)] if numbering else 1}... "
        if number.endswith(". ") and "..." not in number and isinstance(line, Record):
            yield _BREAK
        spelled = _offsets(move.turn, rules) if as_offsets else rules.spell(move.turn)
        yield f"{number}{spelled}{move.marks}"
        for comment in move.comments:
            yield from _comment_words(comment)
        yield from ((variation, index) for variation in move.variations)
        after_lone_stone = rules.replacing and len(move.turn.points) == 1 and not move.turn.replaces
        interrupted = bool(move.variations) or after_lone_stone


def _offsets(turn: Turn, rules: Rules) -> str:
    def offset(point: Point) -> str:
        across, up = point.column - rules.centre.column, point.row - rules.centre.row
        steps = (("R" if across > 0 else "L", across), ("U" if up > 0 else "D", up))
        return "".join(f"{letter}{abs(count)}" for letter, count in steps if count) or "0"

    return "+".join(map(offset, turn.points)) or str(turn)


def _comment_words(comment: str) -> list[str]:
    tag_line = re.search(r'\n[^\S\n]*+\[.*["“”„]', comment)
    restart = re.search(r"\n[^\S\n]*+0?1[^\S\n]*[.)\t]", comment)
    looks_unclosed = tag_line or (restart and "{" in comment[restart.end() :])
    if "}" in comment or looks_unclosed:
        return [word for line in comment.split("\n") for word in (f"; {line}".rstrip(), _BREAK)]
    return [f"{{{comment}}}"]


def _filled(words: list[str]) -> list[str]:
    lines = [""]
    for word in words:
        last = lines[-1]
        if word == _BREAK:
            lines += [""] * bool(last)
        elif not last:
            lines[-1] = word
        elif len(last) + len(word) >= WIDTH and not (last.endswith("(") and word != "("):
            lines.append(word)
        else:
            lines[-1] += word if word == ")" or last.endswith("(") else f" {word}"
    return [line for line in lines if line]
