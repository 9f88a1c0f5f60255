"""A position as one line, such as `Red: c3 d4; Blue: a1 a2; to move: Red`."""

import re
from functools import lru_cache

from stonecli.rules.setups import Setup
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.words import printable, quoted

TO_MOVE, CAPTURED, LAST_REPLACED, OUT, STONES_LEFT = _PARTS = (
    "to move",
    "captured",
    "last replaced",
    "out",
    "stones left",
)
NO_POINT = "-"


def write_position(rules: Rules, setup: Setup) -> str:
    """The text of a position, without the parts that say nothing."""
    return _joined(_parts_of(rules, setup))


def write_other_parts(rules: Rules, setup: Setup) -> str:
    """That text without the stones and the player to move, for a format that has only those."""
    parts = _parts_of(rules, setup)
    return _joined({name: parts[name] for name in _PARTS if name in parts and name != TO_MOVE})


def _parts_of(rules: Rules, setup: Setup) -> dict[str, list[str]]:
    parts = {
        rules.colour(player): [rules.spell(point) for point in sorted(own)]
        for player, own in enumerate(setup.stones, 1)
    }
    parts[TO_MOVE] = [rules.colour(setup.to_move)]
    if any(setup.captured):
        parts[CAPTURED] = [str(count) for count in setup.captured]
    if any(setup.last_replaced):
        parts[LAST_REPLACED] = [rules.spell(at) if at else NO_POINT for at in setup.last_replaced]
    if setup.out:
        parts[OUT] = [rules.colour(player) for player in setup.out]
    if setup.mid_turn:
        parts[STONES_LEFT] = ["1"]
    return parts


def _joined(parts: dict[str, list[str]]) -> str:
    return "; ".join(f"{name}: {' '.join(words)}" for name, words in parts.items())


def read_position(text: str, rules: Rules) -> Setup:
    """The position that a text gives, or ValueError. `Game` checks that it is possible."""
    parts, colours = _parts(text, rules), _colours(rules)
    if len(parts.get(TO_MOVE, [])) != 1:
        raise ValueError(f'a position names one colour to move, as in "to move: {rules.colour(1)}"')
    if parts.get(STONES_LEFT, ["1"]) != ["1"]:
        raise ValueError('"stones left" is 1 when a turn is half played, and otherwise is left out')
    stones = ([word for word in parts.get(colour, []) if word != NO_POINT] for colour in colours)
    replaced = _by_seat(parts, LAST_REPLACED, NO_POINT, rules)
    return Setup(
        stones=tuple(tuple(sorted(_point(word, rules) for word in words)) for words in stones),
        to_move=_player(parts[TO_MOVE][0], rules),
        captured=tuple(map(_count, _by_seat(parts, CAPTURED, "0", rules))),
        last_replaced=tuple(None if word == NO_POINT else _point(word, rules) for word in replaced),
        out=tuple(sorted({_player(word, rules) for word in parts.get(OUT, [])})),
        mid_turn=STONES_LEFT in parts and rules.turn_stones > 1,
    )


def _parts(text: str, rules: Rules) -> dict[str, list[str]]:
    """The words of each part, by its name in lower case."""
    parts: dict[str, list[str]] = {}
    for part in filter(str.strip, re.split("[;\r\n]", text)):
        written, colon, words = part.partition(":")
        name = " ".join(written.lower().split())
        if not colon or name not in (*_colours(rules), *_PARTS):
            known = ", ".join((*rules.colours[: rules.players], *_PARTS))
            raise ValueError(
                f"{_shown(part)} is no part of a position in {rules.title} for {rules.players}: "
                f"each starts with one of {known}, and a colon"
            )
        if name in parts:
            raise ValueError(f"the position gives {_shown(written)} twice")
        if ":" in words:
            raise ValueError(f"{_shown(part)} is more than one part: put a semicolon between them")
        parts[name] = words.replace(",", " ").split()
    return parts


def _by_seat(parts: dict[str, list[str]], name: str, usual: str, rules: Rules) -> list[str]:
    words = parts.get(name, [usual] * rules.players)
    if len(words) != rules.players:
        raise ValueError(f'"{name}" takes a word for each player, in seat order: {usual} for none')
    return words


@lru_cache
def _colours(rules: Rules) -> list[str]:
    return [colour.lower() for colour in rules.colours[: rules.players]]


def _player(word: str, rules: Rules) -> int:
    if word.lower() not in _colours(rules):
        raise ValueError(f"{_shown(word)} is not {' or '.join(rules.colours[: rules.players])}")
    return _colours(rules).index(word.lower()) + 1


@lru_cache(maxsize=2048)  # a batch may start each game from a position
def _point(word: str, rules: Rules) -> Point:
    if not re.fullmatch("[A-Za-z][0-9]{1,6}", word):
        raise ValueError(f"{_shown(word)} is not a point, such as {rules.spell(rules.centre)}")
    return rules.turn_named(word).points[0]


def _count(word: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", word):
        raise ValueError(f"{_shown(word)} is not a number of captured stones")
    return int(word)


def _shown(text: str) -> str:
    return printable(quoted(text.strip()))
