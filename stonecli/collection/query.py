"""What `stones find` is asked for."""

import re
from contextlib import suppress
from typing import NamedTuple

from stonecli.collection.codes import LOSS, WIN, result_code
from stonecli.notation.results import read_result, scores_in
from stonecli.notation.tags import player_name
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import FIVE_STONES

OUTCOME_WORDS = {"win": WIN, "loss": LOSS}


class Query(NamedTuple):
    """A game must have every player, and fit one of the values of each other field that has any."""

    players: tuple[str, ...] = ()
    seat: int | None = None  # of the first of `players`, like `outcomes`
    outcomes: tuple[int, ...] = ()
    results: tuple[int, ...] = ()  # these and `outcomes` are one list of alternatives
    games: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()
    min_turns: int | None = None
    max_turns: int | None = None
    since: int | None = None  # YYYYMMDD
    until: int | None = None
    valid: bool | None = None
    position: str | None = None  # the turns that lead to it
    exact: bool = False  # the position's images do not count

    def players_named(self, written: str) -> int:
        """A bit for each of `players` that this name answers to."""
        name = player_name(written)
        if name is None:
            return 0
        wanted = (_answers(folded(name), folded(pattern)) for pattern in self.players)
        return sum(fits << place for place, fits in enumerate(wanted))


def folded(name: str) -> str:
    """The same for the spellings of a name that differ in case, spacing or Unicode form."""
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFC", name)
    return " ".join(name.casefold().split())


def _answers(name: str, pattern: str) -> bool:
    if "*" not in pattern:
        return name == pattern
    from fnmatch import fnmatchcase

    return fnmatchcase(name, re.sub(r"[?[]", r"[\g<0>]", pattern))


def read_wanted_result(text: str) -> str | int:
    """One of OUTCOME_WORDS, or a result's code."""
    word = text.strip().lower()
    if word in OUTCOME_WORDS:
        return word
    players = min(max(len(scores_in(word)), 2), MAX_PLAYERS)
    if re.search("[a-z]", word) is None or word in ("draw", "none"):  # no colours: games differ
        with suppress(ValueError):
            rules = FIVE_STONES._replace(players=players)
            return result_code(read_result("*" if word == "none" else word, rules))
    raise ValueError("a result such as 1-0, 0-1, 0-0-1, draw, none, win or loss")
