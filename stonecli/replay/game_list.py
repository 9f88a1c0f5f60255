"""Holds the games of the input, which is read only as far as is needed."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.driver import Event, Failure, Judged, Passed
from stonecli.referee.judge import judge
from stonecli.replay import wording

_LONGEST_LABEL = 200
_FIRST_COMPRESSED = 17  # an input with fewer games is too small to be worth compressing


class GameEntry(NamedTuple):
    """One row of a list of games. `number` counts through the whole input, from 1."""

    number: int
    game: str
    players: str
    turns: int
    result: str
    occasion: str
    file: str
    # Only for the games that were played here.
    played_at: str = ""
    can_continue: bool = False

    def matches(self, words: str) -> bool:
        """Whether each word is the game's number or part of its description, in any case."""
        source = self.played_at or f"{self.occasion} {self.file}"
        text = " ".join((self.game, self.players, self.result, source)).casefold()
        return all(word in text or word == str(self.number) for word in words.casefold().split())


def entry_of(number: int, judged: Judged) -> GameEntry:
    verdict, record = judged.verdict, judged.verdict.record
    names = ((name or "?")[:_LONGEST_LABEL] for name in record.players)
    return GameEntry(
        number,
        game=record.rules.title if record.rules else "?",
        players=" v ".join(names),
        turns=verdict.turns,
        result=(verdict.result or "*") if verdict.valid else "invalid",
        occasion=wording.occasion(record)[:_LONGEST_LABEL],
        file=judged.file,
    )


class GameList:
    """The driver's games, numbered from 1. They are compressed, so that a large archive fits.

    `entries` and `failures` are those read so far, and `complete` says that there are no more.
    """

    def __init__(
        self,
        events: Iterable[Event],
        describe: Callable[[int, Judged], GameEntry] = entry_of,
    ) -> None:
        self.failures: list[Failure] = []
        self.complete = False
        self._events = iter(events)
        self._describe = describe
        self._stored: list[Judged | Passed | bytes] = []
        self._entries: list[GameEntry] = []  # of the first so many of those

    def __len__(self) -> int:
        return len(self._stored)

    @property
    def entries(self) -> list[GameEntry]:
        for number in range(len(self._entries) + 1, len(self) + 1):
            self._entries.append(self._describe(number, self.game(number)))
        return self._entries

    def read_one(self) -> None:
        """Reads one more game, or passes one file that has none."""
        event = next(self._events, None)
        if event is None:
            self.complete = True
        elif isinstance(event, Failure):
            self.failures.append(event)
        elif isinstance(event, Passed):
            self._stored.append(event)
        elif isinstance(event, Judged):
            number = len(self) + 1
            if len(self._entries) == len(self):
                self._entries.append(self._describe(number, event))
            self._stored.append(event if number < _FIRST_COMPRESSED else _compressed(event))

    def has(self, number: int) -> bool:
        """Whether there is such a game. Reads on as far as it takes to know."""
        while len(self) < number and not self.complete:
            self.read_one()
        return 1 <= number <= len(self)

    def __iter__(self) -> Iterator[GameEntry]:
        number = 1
        while self.has(number):
            yield self.entries[number - 1]
            number += 1

    def keep(self, number: int, judged: Judged) -> None:
        """Holds on to a game that `game` gave, because its record has been changed."""
        self._stored[number - 1] = judged

    def game(self, number: int) -> Judged:
        """A game that has been read."""
        stored = self._stored[number - 1]
        if isinstance(stored, Judged):
            return stored
        if isinstance(stored, Passed):
            return stored.judged()
        judged: Judged = pickle.loads(zlib.decompress(stored))  # only ever our own bytes
        game = judge(judged.verdict.record).game
        return judged._replace(verdict=judged.verdict._replace(game=game))


def _compressed(judged: Judged) -> bytes:
    """The game in a kilobyte or two."""
    without_board = judged._replace(verdict=judged.verdict._replace(game=None))
    return zlib.compress(pickle.dumps(without_board), zlib.Z_BEST_SPEED)
