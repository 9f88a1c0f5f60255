"""The games of an input, read only as far as someone asks, and kept small."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.batch.events import Failure, Skipped
from stonecli.referee.judge import judge
from stonecli.replay import story

_LONGEST_LABEL = 200
_UNPACKED = 16  # so many games are too few to be worth packing


class Entry(NamedTuple):
    """A game as a list of games shows it. `number` counts through the whole input, from 1."""

    number: int
    game: str
    players: str
    turns: int
    result: str
    occasion: str
    file: str

    def matches(self, words: str) -> bool:
        """Whether each word is the game's number or part of its description, in any case."""
        text = " ".join((self.game, self.players, self.result, self.occasion, self.file)).casefold()
        return all(word in text or word == str(self.number) for word in words.casefold().split())


class GameList:
    def __init__(self, events: Iterable[Judged | Failure | Skipped]) -> None:
        self.entries: list[Entry] = []
        self.failures: list[Failure] = []
        self.complete = False
        self._events = iter(events)
        self._kept: list[Judged | bytes] = []

    def read_one(self) -> None:
        event = next(self._events, None)
        if event is None:
            self.complete = True
        elif isinstance(event, Failure):
            self.failures.append(event)
        elif isinstance(event, Judged):
            self.entries.append(_entry(len(self.entries) + 1, event))
            self._kept.append(event if len(self._kept) < _UNPACKED else _packed(event))

    def has(self, number: int) -> bool:
        while len(self.entries) < number and not self.complete:
            self.read_one()
        return 1 <= number <= len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        number = 1
        while self.has(number):
            yield self.entries[number - 1]
            number += 1

    def game(self, number: int) -> Judged:
        kept = self._kept[number - 1]
        if isinstance(kept, Judged):
            return kept
        judged: Judged = pickle.loads(zlib.decompress(kept))  # packed here, and never stored
        game = judge(judged.verdict.record).game
        return judged._replace(verdict=judged.verdict._replace(game=game))


def _packed(judged: Judged) -> Judged | bytes:
    """A kilobyte or two. Deep variations defeat pickle, and are kept as they are."""
    without_board = judged._replace(verdict=judged.verdict._replace(game=None))
    try:
        return zlib.compress(pickle.dumps(without_board), 1)
    except RecursionError:
        return judged


def _entry(number: int, judged: Judged) -> Entry:
    verdict, record = judged.verdict, judged.verdict.record
    return Entry(
        number,
        record.rules.title if record.rules else "?",
        " v ".join((name or "?")[:_LONGEST_LABEL] for name in record.players),
        verdict.turns,
        (verdict.result or "*") if verdict.valid else "invalid",
        story.occasion(record)[:_LONGEST_LABEL],
        judged.file,
    )
