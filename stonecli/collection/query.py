"""What `stats` and `find` are asked for: players, results, dates, events and a position."""

import re
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from stonecli.batch.driver import read_records
from stonecli.collection.codes import LOSS, WIN, result_code
from stonecli.collection.names import Aliases, folded
from stonecli.formats.dates import DateSpan, day_number, read_year_first, readings
from stonecli.notation.record import Record
from stonecli.notation.results import read_result, scores_in
from stonecli.notation.tags import BLANK_VALUES, player_name
from stonecli.problems import Unreadable
from stonecli.referee.summary import Summary
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, Options, Rules

OUTCOME_WORDS = {"win": WIN, "loss": LOSS}

# Where a date lies in relation to a period.
INSIDE, OUTSIDE, UNCLEAR = range(3)

_MOST_REMEMBERED = 50_000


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


def read_period(text: str) -> DateSpan:
    """Reads the value of --since or --until. Its ValueError says what was expected."""
    if span := read_year_first(text.strip()):
        return span
    raise ValueError("a date with the year first, such as 2024-05-03, 2024-05 or 2024")


def placing(text: str, month_first: bool, since: int | None, until: int | None) -> int:
    """Where a Date tag's value lies in relation to the days from `since` to `until`, inclusive.

    The answer is INSIDE or OUTSIDE if every reading of the date agrees. It is UNCLEAR if they do
    not, or if the text is no date. None leaves that end of the period open.
    """
    start = since or day_number(MINYEAR, 1, 1)
    end = until or day_number(MAXYEAR, 12, 31)
    spans = readings(text, month_first)
    if not spans:
        return UNCLEAR
    if all(start <= span.first and span.last <= end for span in spans):
        return INSIDE
    if all(span.last < start or end < span.first for span in spans):
        return OUTSIDE
    return UNCLEAR


class EventFilter:
    """The `events` and `rounds` of a query."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._place = lru_cache(_MOST_REMEMBERED)(self._place_values)

    def place(self, summary: Summary) -> int:
        """Whether a game is INSIDE them, OUTSIDE, or UNCLEAR because its record does not say."""
        return self._place(summary.tag("event"), summary.tag("round"))

    def _place_values(self, event: bytes, round_: bytes) -> int:
        query, place = self._query, INSIDE
        for wanted, fits, written in (
            (query.events, query.has_event, event.decode()),
            (query.rounds, query.has_round, round_.decode()),
        ):
            if wanted and written.strip() in BLANK_VALUES:
                place = UNCLEAR
            elif wanted and not fits(written):
                return OUTSIDE
        return place


def event_filter(query: Query) -> EventFilter | None:
    """None if the query takes every event and round, so that no game need be asked."""
    return EventFilter(query) if query.events or query.rounds else None


class BadPosition(Exception):
    """The turns lead to no position. The message says why."""


def open_rules(rules: Rules) -> Rules:
    """The rules without those that only limit the order in which a position is reached."""
    return rules._replace(tournament=False, centre_first=False, arms=False, repetition=False)


def check_wording(text: str) -> None:
    """Raises BadPosition if the text cannot be read as turns, whatever the game."""
    _read_turns(text, DRAGON_STONES)


def play_position(text: str, rules: Rules) -> Game:
    """The game after these turns. Raises BadPosition if they are unreadable, illegal or partial.

    One text can mean a position in many games, so it is read for each rule set, in its lettering.
    """
    game = Game(rules)
    for number, turn in enumerate(_read_turns(text, rules).turns, 1):
        try:
            game.play(turn)
        except IllegalTurn as illegal:
            raise BadPosition(f"turn {number}: {illegal.message}") from None
    if game.mid_turn:
        raise BadPosition("it stops in the middle of a turn")
    return game


def _read_turns(text: str, rules: Rules) -> Record:
    if not text.strip():
        return Record()
    flags = Options(rules.id, (rules.width, rules.height), rules.players, columns=rules.lettering)
    try:
        records = list(islice(read_records([text.encode(errors="replace")], flags), 2))
    except Unreadable:
        records = []
    if len(records) != 1:
        raise BadPosition('give the turns of one game, such as "K10 L9" or "c3+d4 xc3"')
    (record,) = records
    if record.find_tag("Position"):
        raise BadPosition("give the turns that lead to the position, from the empty board")
    for problem in record.problems:
        if problem.code in ("syntax", "limit") or record.rules is None:
            raise BadPosition(problem.message)
    return record
