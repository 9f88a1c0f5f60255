"""Finds the files that rewriting would change (--check), and rewrites them in place (--in-place).

Nobody looks at each file first, as they would with --output. So on top of the guard's refusals, a
file is left alone wherever rewriting would settle a doubt that its owner should.
"""

import os
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from stonecli.batch.driver import Failure, Skipped, SourceError, holds_games, read_each, read_paths
from stonecli.batch.jobs import Chunk, JobRunner
from stonecli.batch.unpack import ARCHIVE_MARKS, Source, cannot_read
from stonecli.batch.walk import files_under
from stonecli.decoding import UTF_8, decodes_whole, wide_encoding
from stonecli.files import is_stream
from stonecli.output.convert import NewGame, RewritingJob, games_in
from stonecli.output.guard import CannotWrite, Destination, WouldLose
from stonecli.output.rewrite import NOTATION, TARGETS
from stonecli.output.writers import RecordStream
from stonecli.problems import HOLDS_NO_GAME, NoGames, Problem

_BLOCK_BYTES = 65536


class Untidy(NamedTuple):
    """A file that is not what rewriting it would give, with any obstacle to rewriting it."""

    file: str
    obstacle: Problem | None


class Fate(Enum):
    """What became of a file, in the words of the summary."""

    TIDIED = "tidied"
    TIDY = "already tidy"
    LEFT = "left alone"
    SKIPPED = "skipped"  # an entry of a folder that is not game records
    FAILED = "unreadable"  # a path that the user named, which gives no game


class FileFate(NamedTuple):
    """A file, what became of it, and why if it is not tidy."""

    file: str
    fate: Fate
    reason: str = ""


class _LeftAlone(Exception):
    """Its text says why the file at hand is not rewritten."""


def untidy_files(
    paths: Iterable[str], job: RewritingJob, target: str
) -> Iterator[Untidy | Failure | Skipped]:
    """The files under the paths that a job for `target` would change, in order."""
    compare = partial(_compare, job, TARGETS[target].between)
    return filter(None, read_paths(paths, partial(read_each, compare)))


def _compare(job: RewritingJob, between: str, source: Source) -> list[Untidy | None]:
    """None stands for a tidy file, which must still show that it has games."""
    # Hashes stand for the two texts, since a file may be too large to hold.
    old, new = sha256(), sha256()

    def hashed_blocks() -> Iterator[bytes]:
        for block in source.blocks:
            old.update(block)
            yield block

    for index, game in enumerate(_new_games(job, source._replace(blocks=hashed_blocks()))):
        if game.new.obstacle:
            return [Untidy(source.name, game.new.obstacle)]
        text = between + game.new.text if index else game.new.text
        new.update(text.encode(errors="replace"))
    return [None if old.digest() == new.digest() else Untidy(source.name, None)]


def _new_games(job: RewritingJob, source: Source) -> Iterator[NewGame]:
    """Runs the job on one source, in this process. Raises Unreadable."""
    for item in JobRunner(job).run([source]):
        if isinstance(item, SourceError):
            raise item.error
        if isinstance(item, Chunk):
            yield from games_in(item)


def tidy_in_place(paths: Iterable[str], job: RewritingJob) -> Iterator[FileFate]:
    """Tidies the files under the paths. The job's encoding is for those not in Unicode."""
    for path in paths:
        has_games = False
        for file, obstacle in files_under(path):
            if obstacle:
                fate = Fate.SKIPPED if isinstance(obstacle, NoGames) else Fate.LEFT
                done = FileFate(file, fate, str(obstacle))
            else:
                done = _tidy(file, path, job)
            if file == path and (obstacle or done.fate is Fate.SKIPPED):
                done = done._replace(fate=Fate.FAILED)
            has_games |= done.fate is not Fate.SKIPPED
            yield done
        if not has_games:
            yield FileFate(path, Fate.FAILED, HOLDS_NO_GAME)


def _tidy(file: str, path: str, job: RewritingJob) -> FileFate:
    try:
        if is_stream(file):
            raise _LeftAlone("it is a pipe or a device")
        is_archive, is_unicode = _sniff(file)
        if is_archive:
            raise _LeftAlone("it is an archive")
        # A second run must not take the first one's UTF-8 for the old encoding.
        job = job._replace(encoding=None) if is_unicode else job
        if not holds_games(file, job.encoding):
            return FileFate(file, Fate.SKIPPED, HOLDS_NO_GAME)
        if not any(untidy_files([file], job, NOTATION)):
            return FileFate(file, Fate.TIDY)
        if not (is_unicode or job.encoding):
            raise _LeftAlone("it is not Unicode; name its encoding, such as --encoding cp1252")
        _check_is_no_link(file, path)
        _replace(file, job)
    except WouldLose as refusal:
        return FileFate(file, Fate.LEFT, refusal.why.removeprefix("as "))
    except (_LeftAlone, CannotWrite) as refusal:
        return FileFate(file, Fate.LEFT, str(refusal))
    except OSError as error:
        return FileFate(file, Fate.FAILED if file == path else Fate.LEFT, str(cannot_read(error)))
    return FileFate(file, Fate.TIDIED)


def _sniff(file: str) -> tuple[bool, bool]:
    """Whether a file is an archive, and whether it is in UTF-8, UTF-16 or UTF-32."""
    with open(file, "rb") as stream:
        head = stream.read(_BLOCK_BYTES)
        blocks = chain([head], iter(partial(stream.read, _BLOCK_BYTES), b""))
        is_unicode = bool(wide_encoding(head)) or decodes_whole(blocks, UTF_8)
        return head.startswith(ARCHIVE_MARKS), is_unicode


def _check_is_no_link(file: str, path: str) -> None:
    """A link may lead out of the folder, to a file that the user never meant."""
    expected = os.path.join(os.path.realpath(path), os.path.relpath(file, path))
    if os.path.islink(file) or os.path.realpath(file) != os.path.normpath(expected):
        raise _LeftAlone("it is reached through a link; name the file itself")
    if os.stat(file).st_nlink > 1:
        raise _LeftAlone("it has another hard link, which would keep the old text")


def _replace(file: str, job: RewritingJob) -> None:
    destination = Destination(file, [file], job.encoding, rewrites=True)
    with destination.open() as stream:
        records = RecordStream(stream)
        for game in read_paths([file], partial(read_each, partial(_new_games, job))):
            if not isinstance(game, NewGame):
                raise _LeftAlone(game.message)
            _check_may_replace_old(game)
            records.write(game.new.text)
        destination.loses_nothing = True


def _check_may_replace_old(game: NewGame) -> None:
    if game.is_foreign:
        raise _LeftAlone("it is in another format; convert it with --output")
    if fault := game.new.obstacle or next(iter(game.settled_notes), None):
        raise _LeftAlone(f"line {fault.line or game.line}: {fault.code}: {fault.message}")
    if lost := sorted({loss.kind for loss in game.new.losses}):
        raise _LeftAlone(f"line {game.line}: it would lose {', '.join(lost)}")
