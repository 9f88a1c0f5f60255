# cython: boundscheck=True, wraparound=True
"""The tags that `stones` understands, and the values that each may take. It is compiled."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from stonecli.notation import vocabulary
from stonecli.notation.record import Tag, tag_key
from stonecli.problems import Problem
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import FIVE_STONES, GAMES, LETTERINGS, Rules, find_game
from stonecli.words import quoted

THREE_QUESTION = "Three Question"
ENGINE_MATCH = "stones match"  # the Site of the games that that command plays
BLANK_VALUES = ("", "?", "-")  # how PGN and pente.org leave a tag unanswered

TagsByKey = dict[str, Tag]


def first_by_key(tags: Iterable[Tag]) -> TagsByKey:
    """Each tag under its key. Of those that share one, the first counts."""
    by_key: TagsByKey = {}
    for tag in tags:
        by_key.setdefault(tag_key(tag.name), tag)
    return by_key


# Each reader of a value raises ValueError with a phrase that says what the value must be.


def read_switch(text: str) -> bool:
    word = text.strip().lower()
    if word not in (*vocabulary.ON, *vocabulary.OFF):
        raise ValueError("on or off")
    return word in vocabulary.ON


def read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[xX×]\s*([0-9]{1,6})\s*)?", text)
    if not found:
        raise ValueError("a size such as 13 or 13x9")
    return int(found[1]), int(found[2] or found[1])


def read_count(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,6}\s*", text):
        raise ValueError(f"a number from 2 to {MAX_PLAYERS}")
    return int(text.strip())


def read_opening(text: str) -> str:
    word = text.strip().lower().replace("center", "centre")
    if word not in ("centre", "free"):
        raise ValueError("centre or free")
    return word


def read_columns(text: str) -> str:
    for lettering in LETTERINGS:
        if tag_key(text) == tag_key(lettering):
            return lettering
    raise ValueError(" or ".join(LETTERINGS))


class RuleTag(NamedTuple):
    """How a record chooses one rule."""

    read: Callable[[str], object]
    keys: tuple[str, ...]  # of the tags that can choose it, strongest first
    loose_key: str | None = None  # of a weaker tag, which PGN also uses for something else


RULE_TAGS = {  # by the field of Options that each sets
    "game": RuleTag(lambda name: find_game(name).id, ("game", "gametype"), "variant"),
    "size": RuleTag(read_size, ("size", "boardsize"), "board"),
    "players": RuleTag(read_count, ("players",)),
    "stalemate": RuleTag(read_switch, ("stalemate",)),
    "repetition": RuleTag(read_switch, ("repetition",)),
    "tournament": RuleTag(read_switch, ("tournament", "rated")),
    "opening": RuleTag(read_opening, ("opening",)),
    "columns": RuleTag(read_columns, ("columns",)),
}
RULE_KEYS = frozenset(key for rule in RULE_TAGS.values() for key in rule.keys) | {"first"}
LOOSE_KEYS = frozenset(rule.loose_key for rule in RULE_TAGS.values() if rule.loose_key)
RESULT_KEYS = frozenset(("result", "winner", "loser", "termination"))
SITE_KEYS = frozenset(("rated", "player1name"))  # which only pente.org's records have
POSITION_KEY = "position"
CHESS_POSITION_KEY = "fen"


def chooses(tag: Tag, option: str) -> bool:
    """Whether a tag chooses this rule. `[Board "13x13"]` does, and `[Board "7"]` does not."""
    rule, key = RULE_TAGS[option], tag_key(tag.name)
    if key != rule.loose_key:
        return key in rule.keys
    try:
        rule.read(tag.value)
    except ValueError:
        return False
    return not tag.value.strip().isdigit()


def is_rule_tag(tag: Tag) -> bool:
    """Whether a tag is among those that `rule_tags` stands in for."""
    return tag_key(tag.name) in RULE_KEYS or any(chooses(tag, option) for option in RULE_TAGS)


def first_of(by_key: TagsByKey, keys: Iterable[str]) -> Tag | None:
    """The tag with the earliest of these keys."""
    for key in keys:
        if key in by_key:
            return by_key[key]
    return None


def stated_position(by_key: TagsByKey) -> Tag | None:
    """The Position tag, unless it is left blank."""
    tag = by_key.get(POSITION_KEY)
    return tag if tag and tag.value.strip() not in BLANK_VALUES else None


def bad_value(tag: Tag, expected: object, code: str = "bad-tag") -> Problem:
    """The problem with a tag whose value is not what is expected."""
    return tag.problem(code, f"{tag.name} is {quoted(tag.value)}, and must be {expected}")


def name_keys(player: int, rules: Rules) -> tuple[str, ...]:
    """The tags that can name a player, strongest first."""
    return _name_keys(player, rules.colours)


@lru_cache(maxsize=64)
def _name_keys(player: int, colours: tuple[str, ...]) -> tuple[str, ...]:
    usual = (FIVE_STONES.colours, GAMES["pente"].colours)
    borrowed = [
        name for names in usual for name in names[player - 1 : player] if name not in colours
    ]
    own = [name.lower() for name in (*colours[player - 1 : player], *borrowed)]
    return f"player{player}", f"player{player}name", *own


NAME_KEYS = frozenset(
    key for player in range(1, MAX_PLAYERS + 1) for key in name_keys(player, FIVE_STONES)
)
_FAMILIAR_KEYS = (
    RULE_KEYS
    | LOOSE_KEYS
    | RESULT_KEYS
    | NAME_KEYS
    | {"event", "site", "date", "time", "round", "section", "timecontrol", "playersswapped"}
    | {"player1rating", "player2rating", "player1type", "player2type"}
    | {"match", "question", "answer", "then", POSITION_KEY}
)


def player_name(value: str) -> str | None:
    """The name in a tag's value, with single spaces, or None if it is blank."""
    name = " ".join(value.split())
    return None if name in BLANK_VALUES else name


def is_three_question(value: str | None) -> bool:
    """Whether a Match tag's value, or a name that a user gives, means that match."""
    return value is not None and tag_key(value).startswith(("threequestion", "3question"))


@lru_cache(maxsize=1024)
def near_miss(key: str) -> str | None:
    """The rule or result tag that an unknown name was probably meant to be."""
    if key in _FAMILIAR_KEYS or len(key) > 16 or re.fullmatch(r"player[1-6]\w+", key):
        return None
    from difflib import get_close_matches

    if key == "player":
        return "Player1"
    meant = sorted((RULE_KEYS | RESULT_KEYS | {"player1", "player2", POSITION_KEY}) - {"loser"})
    scrambled = [name for name in meant if sorted(name) == sorted(key) and name[0] == key[0]]
    alike = [name for name in meant if abs(len(name) - len(key)) < 2]  # `GameId` is no slip
    close = scrambled or get_close_matches(key, alike, n=1, cutoff=0.8)
    return close[0].title() if close else None


def rule_tags(rules: Rules) -> list[Tag]:
    """The fewest tags that say these rules."""
    usual = GAMES[rules.id]
    values = {"Game": rules.title}
    if (rules.width, rules.height) != (usual.width, usual.height):
        square = rules.width == rules.height
        values["Size"] = f"{rules.width}" if square else f"{rules.width}x{rules.height}"
    if rules.players != usual.players:
        values["Players"] = str(rules.players)
    for switch in ("stalemate", "repetition", "tournament"):
        if getattr(rules, switch) != getattr(usual, switch):
            values[switch.title()] = "on" if getattr(rules, switch) else "off"
    if rules.centre_first or rules.tournament:
        values["Opening"] = "centre" if rules.centre_first else "free"
    if rules.colours != usual.colours:
        values["First"] = rules.colour(1)
    if rules.letters != usual.letters:
        values["Columns"] = rules.lettering
    return [Tag(name, value) for name, value in values.items()]


def name_tags(names: Iterable[str | None]) -> list[Tag]:
    """A tag for each player who has a name."""
    return [Tag(f"Player{player}", name) for player, name in enumerate(names, 1) if name]
