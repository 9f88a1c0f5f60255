"""Every game under some paths, one at a time, with its verdict."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stonecli.archive.events import Failure, Skipped, answers_for, event_for, no_games_in
from stonecli.archive.unpack import Meter
from stonecli.archive.walk import sources
from stonecli.notation.formats import read_records
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.match import MatchReferee
from stonecli.referee.verdict import Verdict
from stonecli.rules.games import Options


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
