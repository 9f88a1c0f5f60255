"""Who played whom in a batch: for the crosstable, and for the warnings under the standings."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from stonecli import limits
from stonecli.collection.codes import BOTH_LOSE, DRAW, DRAWN, LOSS, NO_RESULT, UNDECIDED, WIN
from stonecli.collection.copies import Copy, CopyFinder, Entry, names_in, read_occasion
from stonecli.collection.names import Aliases

# The outcomes of a game for two, by its result.
_OUTCOMES = {1: (WIN, LOSS), 2: (LOSS, WIN), DRAWN: (DRAW, DRAW), UNDECIDED: (NO_RESULT, NO_RESULT)}
_OUTCOMES[BOTH_LOSE] = LOSS, LOSS


class Meetings:
    """Takes a batch's entries in order. People are known by their key from `aliases`."""

    def __init__(self, aliases: Aliases, for_crosstable: bool) -> None:
        self.aliases = aliases
        self.copy_finder = CopyFinder(aliases)
        self.for_crosstable = for_crosstable
        # These four are only for a crosstable, and stop growing once it has too many people.
        self.outcomes: dict[tuple[str, str], bytearray] = {}  # of one person against another
        self.second_games: list[Copy] = []  # between the same people, in the same seats and round
        self._pairings: dict[object, tuple[str, int]] = {}
        self._people: set[str] = set()
        self._person = cache(lambda written: aliases.person(written.decode()))
        self._seatings: set[bytes] = set()

    @property
    def has_too_many_people(self) -> bool:
        return len(self._people) > limits.CROSSTABLE_PLAYERS

    def add(self, entries: list[Entry]) -> None:
        self._seatings.update([entry[1] for entry in entries])
        for entry in entries:
            is_copy = self.copy_finder.is_copy(entry)
            if self.for_crosstable and not self.has_too_many_people:
                people = list(map(self._person, names_in(entry[1])))
                self._add_result(people, entry[2])
                if not is_copy:
                    self._add_pairing(people, entry)

    def opponents(self) -> Iterator[tuple[str, str]]:
        """Each two seats that met, in sorted order. An unnamed one is empty."""
        for seats in self._seatings:
            yield from combinations(sorted(map(self._person, names_in(seats))), 2)

    def _add_pairing(self, people: list[str], entry: Entry) -> None:
        """Two sheets of one game that disagree are no copies, but they do share a pairing."""
        *_, packed_occasion, file, line = entry
        occasion = read_occasion(packed_occasion)
        if occasion.round and all(people):
            pairing = occasion.event, occasion.round, *people
            if first := self._pairings.get(pairing):
                self.second_games.append(Copy(file, line, *first))
            else:
                self._pairings[pairing] = file, line

    def _add_result(self, people: list[str], result: int) -> None:
        self._people.update(filter(None, people))
        if len(people) == 2 and all(people) and people[0] != people[1]:
            pairs = (people[0], people[1]), (people[1], people[0])
            for pair, outcome in zip(pairs, _OUTCOMES[result], strict=True):
                self.outcomes.setdefault(pair, bytearray()).append(outcome)
