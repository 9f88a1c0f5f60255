"""Decides which of a batch's games score, for the standings and the crosstable.

A copy of a game counts once. Two different games for one pairing cannot both be right, and nothing
says which is, so neither scores.
"""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from stonecli import limits
from stonecli.collection.codes import UNDECIDED
from stonecli.collection.copies import CopyFinder, Entry, as_one, names_in, read_occasion
from stonecli.collection.names import Aliases

# Why a game scores for nobody.
INVALID, DISPUTED, UNNAMED, NO_RESULT = CAUSES = "invalid", "disputed", "unnamed", "no-result"
MOST_NAMED = 10  # games, for each cause


class Unscored(NamedTuple):
    """Where such a game is. `detail` is its problem's code, or the place of its rival."""

    file: str
    line: int
    detail: str = ""


class _Paired(NamedTuple):
    """A game that says which round it is of."""

    number: int  # among the games that are counted
    occasion: bytes
    file: str
    line: int


class Scorer:
    """Takes a batch's entries in order. People are known by their key from `aliases`."""

    def __init__(self, aliases: Aliases, for_crosstable: bool, counts_copies: bool) -> None:
        self.aliases = aliases
        self.for_crosstable = for_crosstable
        self.counts_copies = counts_copies
        self.copy_finder = CopyFinder(aliases)
        self.unscored = dict.fromkeys(CAUSES, 0)
        self.first_unscored: dict[str, list[Unscored]] = {cause: [] for cause in CAUSES}
        self.person = cache(lambda written: aliases.person(written.decode()))
        self.own_opponents: set[str] = set()  # people who have two seats in one game
        self._people: set[str] = set()  # only for a crosstable
        self._seatings: dict[bytes, bytes] = {}  # so that the games share one object for each
        # An item for each game that is counted. A disputed one has no seats.
        self._seats: list[bytes] = []
        self._results = array("B")
        self._has_first = array("B")
        self._pairings: dict[int, _Paired] = {}  # the first game of each, by its hash
        self._copies_of: dict[int, list[int]] = {}  # those games, if copies are counted

    @property
    def has_too_many_people(self) -> bool:
        return len(self._people) > limits.CROSSTABLE_PLAYERS

    def add(self, entries: list[Entry]) -> None:
        for entry in entries:
            is_copy = self.copy_finder.is_copy(entry)
            if is_copy and not self.counts_copies:
                continue
            _, seats, result, occasion, file, line, has_first, has_round = entry
            people = [*map(self.person, names_in(seats))]
            if self.for_crosstable:
                self._people.update(filter(None, people))
            if len(set(people)) < len(people):
                self.own_opponents.update(one for one in people if one and people.count(one) > 1)
            self._seats.append(self._seatings.setdefault(seats, seats))
            self._results.append(result)
            self._has_first.append(has_first)
            if has_round and all(people):
                self._pair(_Paired(len(self._seats) - 1, occasion, file, line), people, is_copy)
            if self._seats[-1] and not (any(people) and result != UNDECIDED):
                self.add_unscored(NO_RESULT if any(people) else UNNAMED, Unscored(file, line))

    def add_unscored(self, cause: str, game: Unscored) -> None:
        self.unscored[cause] += 1
        if self.unscored[cause] <= MOST_NAMED:
            self.first_unscored[cause].append(game)

    def games(self) -> Iterator[tuple[bytes, int, int]]:
        """The seats and result of each game that counts, and whether it has a first player."""
        games = zip(self._seats, self._results, self._has_first, strict=True)
        return (game for game in games if game[0])

    def names(self) -> Iterator[str]:
        """The name in each seat, as it is written."""
        return (name.decode() for seats in self._seatings for name in names_in(seats))

    def opponents(self) -> Iterator[tuple[str, str]]:
        """Each two seats that met, in sorted order. An unnamed one is empty."""
        for seats in self._seatings:
            yield from combinations(sorted(map(self.person, names_in(seats))), 2)

    def _pair(self, game: _Paired, people: list[str], is_copy: bool) -> None:
        """Enters a game under its pairing, and disputes it if that has another."""
        occasion = read_occasion(game.occasion)
        rival = self._pairings.setdefault(hash((occasion, *people)), game)
        if rival is game:  # but one sheet may leave out what the other says
            rival = self._pairings.setdefault(hash((occasion.round, *people)), game)
            if rival is game or as_one(read_occasion(rival.occasion), occasion) is None:
                return
        if is_copy and self._seats[rival.number]:
            self._copies_of.setdefault(rival.number, []).append(game.number)
            return
        for one, other in (rival, game), (game, rival):
            if self._seats[one.number]:
                self._seats[one.number] = b""
                for number in self._copies_of.pop(one.number, ()):
                    self._seats[number] = b""
                place = f"{other.file}:{other.line}"
                self.add_unscored(DISPUTED, Unscored(one.file, one.line, place))
