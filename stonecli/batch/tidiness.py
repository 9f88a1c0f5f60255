"""Finds the files that converting would change."""

from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from stonecli.batch.driver import TextReader, read_each, read_paths, read_records
from stonecli.batch.events import Failure, Skipped
from stonecli.batch.unpack import Source
from stonecli.formats.convert import TARGETS, convert
from stonecli.problems import Problem
from stonecli.rules.variants import Options


class Untidy(NamedTuple):
    """A file that is not what converting it would write, with any obstacle to converting it."""

    file: str
    obstacle: Problem | None


def untidy_files(
    paths: Iterable[str], target: str, flags: Options, encoding: str | None
) -> Iterator[Untidy | Failure | Skipped]:
    """The files under the paths that converting to `target` would change, in order."""

    def check(source: Source) -> list[Untidy | None]:
        return [_untidiness(source, target, flags, encoding)]  # None still shows that it has games

    return filter(None, read_paths(paths, partial(read_each, check)))


def _untidiness(source: Source, target: str, flags: Options, encoding: str | None) -> Untidy | None:
    # Hashes stand for the two texts, since a file may be too large to hold.
    old, new = sha256(), sha256()

    def hashed_blocks() -> Iterator[bytes]:
        for block in source.blocks:
            old.update(block)
            yield block

    between, copies = "", TextReader()
    for record in read_records(hashed_blocks(), flags, encoding):
        converted = convert(record, target, copies.read)
        if converted.obstacle:
            return Untidy(source.name, converted.obstacle)
        new.update((between + converted.text).encode(errors="replace"))
        between = TARGETS[target].between
    return None if old.digest() == new.digest() else Untidy(source.name, None)
