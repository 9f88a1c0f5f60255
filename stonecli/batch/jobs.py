"""Runs the driver for a consumer, which makes a product of the games: text, or counts.

The consumer works in the process that judges the games. So with several processes only products
travel back, in chunks, and the command adds those up or prints them in the input's order.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from stonecli.batch.driver import GameReader, Judged, SourceError, read_each
from stonecli.batch.fast.referee import Taker
from stonecli.batch.unpack import Source
from stonecli.batch.walk import PathEnd
from stonecli.limits import MB
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record
from stonecli.rules.variants import Options

Product = TypeVar("Product", covariant=True)

_GAMES_A_CHUNK = 64  # a run of plain games is not broken up, so many chunks have more
_TEXT_A_CHUNK = MB  # of games that are judged in full, since a product may be as long


class Consumer(Taker, Protocol[Product]):
    """Takes each game once: as a Taker, or else as a verdict, which its first game always is."""

    def take_verdict(self, game: Judged) -> None:
        """Takes any other game."""

    def drain(self) -> Product:
        """Hands over all that it has made since the last drain, in a form that pickles."""


class Job(NamedTuple, Generic[Product]):
    """What to do with a batch. It must pickle, to reach other processes."""

    new_consumer: Callable[[], Consumer[Product]]
    flags: Options
    encoding: str | None = None
    require_finished: bool = False
    found_in: str | None = None  # as `read_paths` takes it


class Chunk(NamedTuple, Generic[Product]):
    """The product of one or more consecutive games.

    A process that judges the middle of a large file numbers its games from 1. `offset` is then
    what must be added to each game number in the product.
    """

    product: Product
    games: int
    offset: int = 0


class JobRunner(Generic[Product]):
    """Runs a job in this process."""

    def __init__(self, job: Job[Product]) -> None:
        self._consumer = job.new_consumer()
        self.reader = GameReader(job.flags, job.encoding, job.require_finished, self._consumer)
        self._games_drained = 0
        self._text_taken = 0

    def run(
        self, sources: Iterable[Source | PathEnd]
    ) -> Iterator[Chunk[Product] | SourceError | PathEnd]:
        """The driver's second stage, with chunks for its items."""
        for item in read_each(self._judge_source, sources):
            yield from self.drain()  # the games before an error, or before the end of a path
            yield item
        yield from self.drain()

    def judge(self, file: str, games: ReadBuffer | Iterator[Record]) -> Iterator[Chunk[Product]]:
        """Gives an opened source's games to the consumer. The last few may be left to `drain`."""
        for game in self.reader.verdicts(file, games):
            if game:
                self._consumer.take_verdict(game)
                self._text_taken += len(game.verdict.record.source)
            if game is None or self._has_full_chunk():
                yield from self.drain()
        if self._has_full_chunk():
            yield from self.drain()

    def drain(self) -> Iterator[Chunk[Product]]:
        """Yields a chunk, if the consumer has taken any game since the last one."""
        games = self.reader.total - self._games_drained
        if games:
            self._games_drained += games
            self._text_taken = 0
            yield Chunk(self._consumer.drain(), games)

    def _judge_source(self, source: Source) -> Iterator[Chunk[Product]]:
        return self.judge(source.name, self.reader.open(source.blocks))

    def _has_full_chunk(self) -> bool:
        games = self.reader.total - self._games_drained
        return games >= _GAMES_A_CHUNK or self._text_taken >= _TEXT_A_CHUNK
