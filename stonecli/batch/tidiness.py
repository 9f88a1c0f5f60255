"""Finds the files that converting would change."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from stonecli.batch.driver import read_records
from stonecli.batch.events import Failure, Skipped, event_for, no_games_in
from stonecli.batch.unpack import Meter
from stonecli.batch.walk import sources
from stonecli.formats.convert import TARGETS, convert
from stonecli.problems import Problem, Unreadable
from stonecli.rules.variants import Options


class Untidy(NamedTuple):
    """A file that is not what converting it would write, with any obstacle to converting it."""

    file: str
    obstacle: Problem | None


def untidy_files(
    paths: Iterable[str], target: str, flags: Options, encoding: str | None
) -> Iterator[Untidy | Failure | Skipped]:
    for path in paths:
        answered = False
        for name, blocks in sources(path, Meter()):
            try:
                yield from _compare(name, blocks, target, flags, encoding)
                answered = True
            except Unreadable as error:
                event = event_for(name, path, error)
                answered |= isinstance(event, Failure)
                yield event
        if not answered:
            yield no_games_in(path)


def _compare(
    name: str, blocks: Iterable[bytes], target: str, flags: Options, encoding: str | None
) -> Iterator[Untidy]:
    old, new = sha256(), sha256()

    def hashed() -> Iterator[bytes]:
        for block in blocks:
            old.update(block)
            yield block

    for index, record in enumerate(read_records(hashed(), flags, encoding)):
        converted = convert(record, target, read_records)
        if converted.obstacle:
            yield Untidy(name, converted.obstacle)
            return
        new.update(
            (TARGETS[target].between * (index > 0) + converted.text).encode(errors="replace")
        )
    if old.digest() != new.digest():
        yield Untidy(name, None)
