"""Tidies each file of a batch where it lies, for `convert --in-place`.

Nobody looks at each file first, as they would with --output. So on top of the guard's refusals, a
file is left alone wherever rewriting would settle a doubt that its owner should.
"""

import os
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import partial
from itertools import chain
from typing import NamedTuple

from stonecli.batch.driver import Judged, TextReader, holds_games, judged_games
from stonecli.batch.tidiness import untidy_files
from stonecli.batch.unpack import ARCHIVE_MARKS, cannot_read
from stonecli.batch.walk import files_under
from stonecli.decoding import UTF_8, decodes_whole, wide_encoding
from stonecli.files import is_stream
from stonecli.formats.importing import ImportedRecord
from stonecli.formats.registry import RecordReader
from stonecli.output.guard import CannotWrite, Destination, WouldLose
from stonecli.output.records import RecordStream
from stonecli.output.rewriting import rewritten
from stonecli.problems import HOLDS_NO_GAME, NoGames
from stonecli.rules.variants import Options

TARGET = "stones"

_BLOCK_BYTES = 65536
_DOUBTFUL_NOTES = ("move-number", "overridden-tag")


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


def tidy_in_place(paths: Iterable[str], flags: Options, encoding: str | None) -> Iterator[FileFate]:
    """Tidies the files under the paths, one by one. `encoding` is for those not in Unicode."""
    for path in paths:
        has_games = False
        for file, obstacle in files_under(path):
            if obstacle:
                fate = Fate.SKIPPED if isinstance(obstacle, NoGames) else Fate.LEFT
                done = FileFate(file, fate, str(obstacle))
            else:
                done = _tidy(file, path, flags, encoding)
            if file == path and (obstacle or done.fate is Fate.SKIPPED):
                done = done._replace(fate=Fate.FAILED)
            has_games |= done.fate is not Fate.SKIPPED
            yield done
        if not has_games:
            yield FileFate(path, Fate.FAILED, HOLDS_NO_GAME)


def _tidy(file: str, path: str, flags: Options, encoding: str | None) -> FileFate:
    try:
        if is_stream(file):
            raise _LeftAlone("it is a pipe or a device")
        is_archive, is_unicode = _sniff(file)
        if is_archive:
            raise _LeftAlone("it is an archive")
        # A second run must not take the first one's UTF-8 for the old encoding.
        encoding = None if is_unicode else encoding
        if not holds_games(file, encoding):
            return FileFate(file, Fate.SKIPPED, HOLDS_NO_GAME)
        if not any(untidy_files([file], TARGET, flags, encoding)):
            return FileFate(file, Fate.TIDY)
        if not (is_unicode or encoding):
            raise _LeftAlone("it is not Unicode; name its encoding, such as --encoding cp1252")
        _check_is_no_link(file, path)
        _rewrite(file, flags, encoding)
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


def _rewrite(file: str, flags: Options, encoding: str | None) -> None:
    destination = Destination(file, [file], encoding, rewrites=True)
    read = TextReader().read
    with destination.open() as stream:
        records = RecordStream(stream)
        for game in judged_games([file], flags, encoding):
            if not isinstance(game, Judged):
                raise _LeftAlone(game.message)
            records.write(_tidy_text(game, read))
        destination.loses_nothing = True


def _tidy_text(game: Judged, read: RecordReader) -> str:
    """A game's new text, if that may take the place of the old."""
    record = game.verdict.record
    if isinstance(record, ImportedRecord) or record.find_tag("Player 1 Name"):
        raise _LeftAlone("it is in another format; convert it with --output")
    new = rewritten(game, TARGET, read)
    doubts = [note for note in game.verdict.notes if note.code in _DOUBTFUL_NOTES]
    if fault := new.converted.obstacle or next(iter(doubts), None):
        raise _LeftAlone(f"line {fault.line or record.line}: {fault.code}: {fault.message}")
    if lost := sorted({loss.kind for loss in new.converted.losses}):
        raise _LeftAlone(f"line {record.line}: it would lose {', '.join(lost)}")
    return new.converted.text
