"""Tells a game that was sent in twice from one that was played twice. It is compiled.

Short games do repeat. So a duplicate is a **copy** only if it also has the same people in the same
seats and the same result, and nothing about its occasion says that it is another game.
"""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple

from stonecli.collection import outcomes
from stonecli.collection.duplicates import DuplicateTable
from stonecli.collection.names import Aliases, folded
from stonecli.collection.query import round_key
from stonecli.formats.dates import is_unknown, years_and_days
from stonecli.notation.tags import ENGINE_MATCH
from stonecli.notation.vocabulary import GAME_HEADINGS, WEEKS, any_of
from stonecli.referee.summary import Summary

# A valid game, packed because a batch may have millions: the hash of its moves (0 if it has none),
# its seats, its result code, its occasion, its file and its line; whether it has a first player,
# and whether it is of an event's round.
Entry = tuple[int, bytes, int, bytes, str, int, bool, bool]

_MOST_NAMED = 10  # copies

# No UTF-8 text holds these bytes.
_BETWEEN_VALUES = b"\xff"
_BETWEEN_PARTS = b"\xfe"
_MOST_REMEMBERED = 50_000
_NUMBERED = rf"\b{any_of(GAME_HEADINGS, WEEKS)}[ #:]++0*([0-9]{{1,3}})\b(?![-./:][0-9])"
_ENGINE_MATCH = ENGINE_MATCH.encode()


class Copy(NamedTuple):
    """Where a copy is, and where the game that it copies is."""

    file: str
    line: int
    first_file: str
    first_line: int


class Occasion(NamedTuple):
    """When a game was played: all that each part may be, or nothing if its record does not say."""

    event: frozenset[object]
    round: frozenset[object]
    year: frozenset[object]
    day: frozenset[object]
    time: frozenset[object]
    number: frozenset[object]  # in a heading such as `Game 2` or `Week 2`


def entry_of(summary: Summary, key: int, month_first: bool) -> Entry:
    """`key` is the hash of the game's moves, and `month_first` says how its date is read."""
    names = []
    for player in range(1, summary.tags.players + 1):
        names.append(summary.name(player))
    order = b"m" if month_first else b""
    values = [
        summary.tag("event"),
        summary.tag("round"),
        summary.date(),
        summary.tag("time"),
        order,
        b"",
    ]
    if (heading := summary.heading()) and (numbered := re.search(_NUMBERED, heading)):
        values[5] = numbered[1].encode()
    seats, occasion = _BETWEEN_VALUES.join(names), _BETWEEN_VALUES.join(values)
    # A match numbers its own games, and the same two may play another.
    has_round = bool(values[1].strip(b"?- ")) and not summary.tag("match")
    has_round = has_round and summary.tag("site") != _ENGINE_MATCH
    result, has_first = outcomes.result_of(summary), outcomes.has_first_player(summary)
    return key, seats, result, occasion, summary.file, summary.line, has_first, has_round


def names_in(seats: bytes) -> list[bytes]:
    """The names in an entry's seats, as they are written."""
    return seats.split(_BETWEEN_VALUES)


@lru_cache(_MOST_REMEMBERED)
def read_occasion(packed: bytes) -> Occasion:
    event, round_, date, time, order, number = packed.decode(errors="surrogateescape").split(
        "\udcff"
    )
    return Occasion(
        _part(event),
        _part(round_key(round_)),
        *_date_parts(date, bool(order)),
        _part(time),
        _part(number),
    )


@lru_cache(_MOST_REMEMBERED)
def _part(text: str) -> frozenset[object]:
    return frozenset(() if is_unknown(text) else [folded(text)])


@lru_cache(_MOST_REMEMBERED)
def _date_parts(date: str, month_first: bool) -> tuple[frozenset[object], frozenset[object]]:
    years, days = ((), ()) if is_unknown(date) else years_and_days(date, month_first)
    return frozenset(years), frozenset(days) or _part(date)


def as_one(first: Occasion, second: Occasion) -> Occasion | None:
    """All that the two say, or None if they disagree."""
    values = []
    for one, other in zip(first, second, strict=True):
        if one and other and one.isdisjoint(other):
            return None
        values.append(one & other or one or other)
    return Occasion(*values)


class CopyFinder:
    """Takes a batch's entries in order. Most have new moves, and are stored without being read."""

    def __init__(self, aliases: Aliases) -> None:
        self.copies = 0
        self.first_copies: list[Copy] = []
        self.lookalikes = 0  # duplicates that are not copies
        self._person = lru_cache(_MOST_REMEMBERED)(aliases.person)
        self._table = DuplicateTable(True)
        # The first game with each set of moves, by its index in that table.
        self._packed = bytearray()
        self._starts = array("Q", [0])
        self._files: list[str] = []
        self._lines = array("Q")
        # The games whose moves have come again, by their moves, people and result.
        self._earliest: dict[object, tuple[Occasion, str, int]] = {}
        self._places: dict[object, tuple[str, int]] = {}  # by their occasion too

    def is_copy(self, entry: Entry) -> bool:
        """Enters the next game, and counts it if it is a copy or a lookalike."""
        key, seats, result, occasion, file, line, _, _ = entry
        packed = _BETWEEN_PARTS.join([seats, b"%d" % result, occasion])
        first: tuple[str, int] | None
        if not key:
            # One forfeit is like another, so only its round or day can show that it is the same.
            known = read_occasion(occasion)
            is_placed = known.round or known.day
            first = self._earlier_place(key, packed, file, line) if is_placed else None
        elif self._table.add(key, 0):
            self._packed += packed
            self._starts.append(len(self._packed))
            self._files.append(file)
            self._lines.append(line)
            return False
        else:
            index = self._table.original
            stored = bytes(self._packed[self._starts[index] : self._starts[index + 1]])
            first = self._files[index], self._lines[index]
            if packed != stored:
                self._earlier_place(key, stored, self._files[index], self._lines[index])
                first = self._earlier_place(key, packed, file, line)
            self.lookalikes += first is None
        if first is None:
            return False
        self.copies += 1
        if self.copies <= _MOST_NAMED:
            self.first_copies.append(Copy(file, line, *first))
        return True

    def _earlier_place(
        self, key: int, packed: bytes, file: str, line: int
    ) -> tuple[str, int] | None:
        """Reads and enters a game. Returns the place of the one that it copies, if any."""
        seats, result, when = packed.split(_BETWEEN_PARTS)
        game = key, result, tuple([self._person(name.decode()) for name in names_in(seats)])
        occasion = read_occasion(when)
        if place := self._places.get((game, occasion)):
            return place
        if game not in self._earliest:
            self._earliest[game] = occasion, file, line
        else:
            known, first_file, first_line = self._earliest[game]
            if both := as_one(known, occasion):
                # A record with no round may be a copy of round 1 or of round 5, but not of both.
                self._earliest[game] = both, first_file, first_line
                return first_file, first_line
        self._places[game, occasion] = file, line
        return None
