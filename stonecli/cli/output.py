"""Writes a stream of records to standard output, or to a file that changes whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from stonecli.batch.unpack import ARCHIVE_MARKS
from stonecli.cli.inputs import InputError
from stonecli.files import atomic_output
from stonecli.words import printable

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1  # their file descriptors

output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    callback=lambda _context, _option, path: None if path == "-" else path,
    help="Write to this file, and not to standard output.",
)


class RecordOutput:
    """Writes the text of one record after another, as UTF-8 whatever the locale."""

    def __init__(self, stream: BinaryIO, between: str) -> None:
        self.count = 0  # of texts written
        self.discarded = False
        self._stream = stream
        self._between = between
        self._is_terminal = stream.isatty()
        self._status = None
        with suppress(OSError, ValueError):
            self._status = os.fstat(stream.fileno())

    def is_going_to(self, file: str) -> bool:
        """Whether this file is the output, as when the shell has put that in an input folder.

        Its games are then the ones just written, and writing them again would never end.
        """
        read = _status(file)
        if read is None or self._status is None:
            return False
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, self._status)

    def write(self, text: str) -> None:
        """Writes one record. On a terminal, its control characters are shown and not obeyed."""
        if self.count:
            text = self._between + text
        if self._is_terminal:
            lines = text.replace("\r\n", "\n").replace("\t", " ").split("\n")
            text = "\n".join(map(printable, lines))
        self._stream.write(text.encode(errors="replace"))
        if self._is_terminal:
            self._stream.flush()
        self.count += 1

    def discard(self) -> None:
        """Leaves the output file as it was. What has gone to standard output stays."""
        self.discarded = True


class _Discarded(Exception):
    """Makes `atomic_output` throw its draft away."""


@contextmanager
def record_output(path: str | None, between: str = "\n") -> Iterator[RecordOutput]:
    """Opens a file for records, or standard output if there is no path.

    A file is replaced only if the block runs to its end. Raises InputError if it cannot be written.
    """
    if path is None:
        sys.stdout.flush()
        yield RecordOutput(sys.stdout.buffer, between)
        return
    try:
        with suppress(_Discarded), atomic_output(path) as stream:
            output = RecordOutput(stream, between)
            yield output
            if output.discarded:
                raise _Discarded
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def replaces_input(path: str | None, inputs: Iterable[str]) -> bool:
    """Whether the output is an existing file that the inputs name, or hold in a folder.

    Raises a usage error if that file is an archive, or is standard output and so would never end.
    """
    written = _status(_STANDARD_OUTPUT if path is None else path)
    if written is None or not stat.S_ISREG(written.st_mode):
        return False
    folders = Path(path).resolve().parents if path else ()

    def holds_output(name: str) -> bool:
        read = _status(_STANDARD_INPUT if name == "-" else name)
        if read is None:
            return False
        return os.path.samestat(read, written) or Path(name).resolve() in folders

    if not any(map(holds_output, inputs)):
        return False
    if path is None:
        raise click.UsageError("Standard output is also an input. To rewrite a file, use --output.")
    if _is_archive(path):
        raise click.UsageError("The output would replace an archive that is being read.")
    return True


def _is_archive(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as stream:
        return stream.read(4).startswith(ARCHIVE_MARKS)
    return False


def _status(file: str | int) -> os.stat_result | None:
    """The status of a path or a descriptor, or None if there is no such file."""
    try:
        return os.stat(file)
    except (OSError, ValueError):
        return None
