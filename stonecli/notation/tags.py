"""The tags that `stones` understands, and the values that each may take."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from stonecli.notation.record import Tag, tag_key
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import FIVE_STONES, GAMES, LETTERINGS, Rules, find_game

THREE_QUESTION = "Three Question"
BLANK_VALUES = ("", "?", "-")  # how PGN and pente.org leave a tag unanswered

# Each reader of a value raises ValueError with a phrase that says what the value must be.


def read_switch(text: str) -> bool:
    word = text.strip().lower()
    if word in ("on", "yes", "y", "true"):
        return True
    if word in ("off", "no", "n", "false"):
        return False
    raise ValueError("on or off")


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


RULE_TAGS = {  # by the field of Options that each sets
    "game": RuleTag(lambda name: find_game(name).id, ("game", "gametype")),
    "size": RuleTag(read_size, ("size",)),
    "players": RuleTag(read_count, ("players",)),
    "stalemate": RuleTag(read_switch, ("stalemate",)),
    "repetition": RuleTag(read_switch, ("repetition",)),
    "tournament": RuleTag(read_switch, ("tournament", "rated")),
    "opening": RuleTag(read_opening, ("opening",)),
    "columns": RuleTag(read_columns, ("columns",)),
}
RULE_KEYS = frozenset(key for rule in RULE_TAGS.values() for key in rule.keys)
RESULT_KEYS = frozenset(("result", "termination"))


def name_keys(player: int, rules: Rules) -> tuple[str, ...]:
    """The tags that can name a player, strongest first."""
    seat = (f"player{player}", f"player{player}name")
    others = (rules.colours, FIVE_STONES.colours, GAMES["pente"].colours)
    return seat + tuple(names[player - 1].lower() for names in others if player <= len(names))


NAME_KEYS = frozenset(
    key for player in range(1, MAX_PLAYERS + 1) for key in name_keys(player, FIVE_STONES)
)
_FAMILIAR_KEYS = (
    RULE_KEYS
    | RESULT_KEYS
    | NAME_KEYS
    | {"event", "site", "date", "time", "round", "section", "timecontrol", "playersswapped"}
    | {"player1rating", "player2rating", "player1type", "player2type"}
    | {"match", "question", "answer", "then"}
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
    meant = sorted(RULE_KEYS | RESULT_KEYS | {"player1", "player2"})
    scrambled = [name for name in meant if sorted(name) == sorted(key) and name[0] == key[0]]
    close = scrambled or get_close_matches(key, meant, n=1, cutoff=0.8)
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
    for lettering, letters in LETTERINGS.items():
        if letters == rules.letters != usual.letters:
            values["Columns"] = lettering
    return [Tag(name, value) for name, value in values.items()]


def name_tags(names: Iterable[str | None]) -> list[Tag]:
    """A tag for each player who has a name."""
    return [Tag(f"Player{player}", name) for player, name in enumerate(names, 1) if name]
