"""The filters of `stones find`, and how a name or a result that the user gives is understood."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import NamedTuple

from stonecli.collection.codes import LOSS, WIN, result_code
from stonecli.collection.names import Aliases, folded
from stonecli.notation.results import read_result, scores_in
from stonecli.notation.tags import player_name
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import FIVE_STONES

OUTCOME_WORDS = {"win": WIN, "loss": LOSS}


class Query(NamedTuple):
    """What a game must be like to be found. A field that is empty or None asks nothing.

    The game must have all of `players`. The values of any other tuple are alternatives.
    """

    players: tuple[str, ...] = ()  # names, in which `*` stands for any text
    seat: int | None = None  # where the first of `players` sat
    outcomes: tuple[int, ...] = ()  # WIN or LOSS, for the first of `players`
    results: tuple[int, ...] = ()  # result codes; a game needs one of these or one of `outcomes`
    games: tuple[str, ...] = ()  # ids
    endings: tuple[str, ...] = ()
    min_turns: int | None = None
    max_turns: int | None = None
    since: int | None = None  # a day, as YYYYMMDD
    until: int | None = None
    valid: bool | None = None
    position: str | None = None  # the turns that lead to it
    exact: bool = False  # the position counts only as given, and not rotated or mirrored
    events: tuple[str, ...] = ()  # in which `*` stands for any text, as it does in `rounds`
    rounds: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # the texts of --alias
    unique: bool = False  # it is no copy of an earlier game that fits

    def players_named(self, written: str, aliases: Aliases) -> int:
        """Which of `players` a name in a record matches, as a set of bits: bit 0 is the first."""
        name = player_name(written)
        if name is None:
            return 0
        bits = 0
        for index, pattern in enumerate(self.players):
            if any(_matches(spelling, pattern) for spelling in aliases.spellings(name)):
                bits |= 1 << index
        return bits

    def has_event(self, written: str) -> bool:
        return any(_matches(written, event) for event in self.events)

    def has_round(self, written: str) -> bool:
        """Round 3 takes in `3.1`, which is how PGN numbers a round's games."""
        key = round_key(written)
        wanted = map(round_key, self.rounds)
        return any(_matches(key, round_) or _matches(key, f"{round_}.*") for round_ in wanted)


def round_key(written: str) -> str:
    """A round in the form that `3`, `03`, `Round 3`, `3rd` and `3 of 5` share."""
    before, after = (
        r"\A(?:round|rd?)\.? ?(?=\d)",
        r"(?<=\d)(?:st|nd|rd|th)?(?: round)?(?: of \d+)?\Z",
    )
    return re.sub(rf"{before}|(?<!\d)0+(?=\d)|{after}", "", folded(written))


def _matches(name: str, pattern: str) -> bool:
    # fnmatch also gives a meaning to `?` and `[`, unless they stand in brackets.
    only_stars = re.sub(r"[?[]", r"[\g<0>]", folded(pattern))
    return fnmatchcase(folded(name), only_stars)


def read_wanted_result(text: str) -> str | int:
    """Reads the value of --result, as a key of OUTCOME_WORDS or else as a result's code.

    Its ValueError says what was expected. `Red wins` is refused, since colours differ by game.
    """
    word = text.strip().lower()
    if word in OUTCOME_WORDS:
        return word
    if word == "none":
        return result_code(None)
    if word == "draw" or not re.search("[a-z]", word):
        players = min(max(len(scores_in(word)), 2), MAX_PLAYERS)
        with suppress(ValueError):
            return result_code(read_result(word, FIVE_STONES._replace(players=players)))
    raise ValueError("a result such as 1-0, 0-1, 0-0-1, draw, none, win or loss")
