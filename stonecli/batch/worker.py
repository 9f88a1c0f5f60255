"""Judges files for a consumer, which makes something of the verdicts.

A consumer turns games into a product (text, counts) in the process that judged them. So with
several jobs only products travel, and they come back in input order.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from stonecli.batch.events import Failure, Skipped, answers_for, event_for, no_games_in
from stonecli.fastpath.plain import PLAIN
from stonecli.fastpath.reader import next_record, scan_next
from stonecli.fastpath.referee import QuickReferee, Sink
from stonecli.formats.registry import open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record
from stonecli.problems import HOLDS_NO_GAME, NoGames, Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.three_question import MatchReferee
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options

Product = TypeVar("Product", covariant=True)
_VERDICTS_A_PORTION = 64


class Consumer(Protocol[Product]):
    """Gets each game once: through its sink if that takes it, and otherwise as a verdict."""

    @property
    def sink(self) -> Sink: ...

    def take(self, file: str, number: int, verdict: Verdict) -> None: ...

    def meet(self, event: Failure | Skipped) -> None: ...

    def drain(self) -> Product:
        """All that it has made since the last drain, in a form that can be pickled."""


class Chunk(NamedTuple, Generic[Product]):
    """A product. In the middle of a large file, its game numbers are `offset` too low."""

    product: Product
    offset: int = 0


class Job(NamedTuple, Generic[Product]):
    new_consumer: Callable[[], Consumer[Product]]  # must pickle, to reach other processes
    flags: Options
    encoding: str | None = None
    require_finished: bool = False


class Worker(Generic[Product]):
    """Judges files for one consumer. Its generators pause whenever a product is worth draining."""

    def __init__(self, job: Job[Product]) -> None:
        self.job = job
        self.consumer = job.new_consumer()
        self.referee = QuickReferee(job.require_finished)
        self.match = MatchReferee()
        self.answered = False  # whether the named path has given a game, or its own failure

    def open(
        self, path: str, name: str, blocks: Iterable[bytes]
    ) -> ReadBuffer | Iterator[Record] | None:
        """What judge_games() takes, or None once the consumer has been told why not."""
        try:
            return open_games(blocks, self.job.flags, self.job.encoding)
        except Unreadable as error:
            self.fail(path, name, error)
            return None

    def judge_games(
        self, path: str, name: str, games: ReadBuffer | Iterator[Record], games_before: int = 0
    ) -> Iterator[None]:
        referee, self.match = self.referee, MatchReferee()
        referee.file, referee.number = name, games_before
        try:
            for record in self._doubted(games) if isinstance(games, ReadBuffer) else games:
                if record is not None:
                    referee.number += 1
                    verdict = judge(record, self.job.require_finished)
                    self.match.follow(verdict)
                    self.consumer.take(name, referee.number, verdict)
                if record is None or referee.number % _VERDICTS_A_PORTION == 0:
                    yield
            if referee.number == 0:
                raise NoGames(HOLDS_NO_GAME)
        except Unreadable as error:
            self.fail(path, name, error)
        self.answered |= referee.number > 0

    def drain(self) -> Chunk[Product]:
        return Chunk(self.consumer.drain())

    def fail(self, path: str, name: str, error: Unreadable) -> None:
        event = event_for(name, path, error)
        self.answered |= answers_for(path, event)
        self.consumer.meet(event)

    def end_path(self, path: str) -> None:
        if not self.answered:
            self.consumer.meet(no_games_in(path))
        self.answered = False

    def _doubted(self, feed: ReadBuffer) -> Iterator[Record | None]:
        """The records that the sink did not take, and None before each wait for input."""
        referee, sink, flags = self.referee, self.consumer.sink, self.job.flags
        feed.fill(1)
        while True:
            referee.run(feed, sink)
            if feed.exhausted and feed.position == len(feed.data) and not feed.failure:
                return
            data, exhausted = feed.data, feed.exhausted
            if feed.position and not exhausted and len(data) - feed.position < 4096:
                yield None
            status = scan_next(feed, referee.scanner)
            if status == PLAIN and (feed.data is not data or feed.exhausted != exhausted):
                continue  # it was only cut short
            record = next_record(feed, referee.scanner, status, flags)
            if record is None:
                return
            if status == PLAIN:
                referee.learn(record)
            yield record
