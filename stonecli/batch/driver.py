"""Every game under some paths, one at a time, with its verdict."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stonecli.batch.events import Failure, Skipped, answers_for, event_for, no_games_in
from stonecli.batch.unpack import Meter
from stonecli.batch.walk import sources
from stonecli.fastpath.reader import feed_records
from stonecli.formats.registry import open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import NO_FLAGS
from stonecli.notation.record import Record
from stonecli.problems import HOLDS_NO_GAME, NoGames, Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.three_question import MatchReferee
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options


class Judged(NamedTuple):
    """A game, the file that it is in, and its number there, from 1."""

    file: str
    number: int
    verdict: Verdict


def judged_games(
    paths: Iterable[str], flags: Options, encoding: str | None = None, meter: Meter | None = None
) -> Iterator[Judged | Failure | Skipped]:
    """In input order. Every path gives at least one game or one Failure."""
    for path in paths:
        answered = False
        for name, blocks in sources(path, meter or Meter()):
            match, number = MatchReferee(), 0
            try:
                for number, record in enumerate(read_records(blocks, flags, encoding), 1):
                    verdict = judge(record)
                    match.follow(verdict)
                    yield Judged(name, number, verdict)
            except Unreadable as error:
                event = event_for(name, path, error)
                answered |= answers_for(path, event)
                yield event
            answered |= number > 0
        if not answered:
            yield no_games_in(path)


def read_records(
    blocks: Iterable[bytes], flags: Options = NO_FLAGS, encoding: str | None = None
) -> Iterator[Record]:
    """The records in a stream of any format. Raises Unreadable when it gives none, or no more."""
    opened = open_games(blocks, flags, encoding)
    record = None
    for record in feed_records(opened, flags) if isinstance(opened, ReadBuffer) else opened:
        yield record
    if record is None:
        raise NoGames(HOLDS_NO_GAME)
