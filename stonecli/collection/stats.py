"""Counts a batch: the consumer in each process, and the sum of what they count."""

from array import array
from collections import Counter
from typing import Any, NamedTuple

from stonecli.batch.events import Failure, Skipped
from stonecli.collection.counting import CountSink, Register, Roster
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Rules

# A game's file, number and line; those of the first game like it; whether it is turned from that.
Repeat = tuple[str, int, int, str, int, int, int]


class Count(NamedTuple):
    """What one stretch of the input gave. CountSink says what the lists hold."""

    games: int
    events: list[Failure | Skipped]
    problems: list[str]  # the first code of each invalid game
    valid: dict[Rules, list[int]]
    names: list[bytes]  # each list as lines
    fingerprints: list[int]
    files: list[str]
    numbers: list[int]
    lines: list[int]


class Enumerator:
    def __init__(self, wants_names: bool, wants_places: bool) -> None:
        self.sink = CountSink(wants_names, wants_places)
        self._events: list[Failure | Skipped] = []
        self._problems: list[str] = []

    def take(self, file: str, number: int, verdict: Verdict) -> None:
        if verdict.valid:
            self.sink.facts.read_verdict(verdict)
            self.sink.count(file, number, verdict.record.line)
        else:
            self._problems.append(verdict.problems[0].code)

    def meet(self, event: Failure | Skipped) -> None:
        self._events.append(event)

    def drain(self) -> Count:
        sink = self.sink
        valid = {rules: games[:] for rules, games in sink.games.items() if games}
        count = Count(
            sum(map(len, valid.values())) + len(self._problems),
            self._events,
            self._problems,
            valid,
            [b"\n".join([*names, b""]) for names in sink.names],
            sink.fingerprints[:],
            sink.files[:],
            sink.numbers[:],
            sink.lines[:],
        )
        self._events, self._problems = [], []
        lists: list[list[Any]] = [sink.fingerprints, sink.files, sink.numbers, sink.lines]
        for noted in (*lists, *sink.games.values(), *sink.names):
            noted.clear()
        return count


class StatsTotals:
    def __init__(self, lists_repeats: bool) -> None:
        self.problems: Counter[str] = Counter()
        self.valid: dict[Rules, Counter[int]] = {}
        self.roster = Roster()
        self.register = Register(lists_repeats)
        # Where each distinct game was first met:
        self._files: list[str] = []
        self._numbers = array("Q")
        self._lines = array("Q")

    def add(self, count: Count, offset: int) -> list[Repeat]:
        """Returns the stretch's repeated games, if they are to be listed."""
        self.problems.update(count.problems)
        for rules, games in count.valid.items():
            self.valid.setdefault(rules, Counter()).update(games)
        for column, names in enumerate(count.names):
            self.roster.enter(column, names)
        answers = self.register.enter(count.fingerprints)
        files, numbers, lines = self._files, self._numbers, self._lines
        repeats = []
        for answer, file, number, line in zip(
            answers, count.files, count.numbers, count.lines, strict=True
        ):
            if answer < 0:
                files.append(file)
                numbers.append(number + offset)
                lines.append(line)
            else:
                at = answer >> 1
                repeats.append(
                    (file, number + offset, line, files[at], numbers[at], lines[at], answer & 1)
                )
        return repeats
