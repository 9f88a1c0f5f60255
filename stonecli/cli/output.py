"""Writing a stream of records to standard output, or to a file that changes whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from stonecli.cli.inputs import InputError
from stonecli.files import atomic_output
from stonecli.words import printable

output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    callback=lambda _context, _option, path: None if path == "-" else path,
    help="Write to this file, and not to standard output.",
)


class RecordOutput:
    """Takes the text of one record after another. It is written as UTF-8, whatever the locale."""

    def __init__(self, stream: BinaryIO, between: str) -> None:
        self.count = 0
        self.discarded = False
        self._stream = stream
        self._between = between
        self._is_terminal = stream.isatty()
        self._status = None
        with suppress(OSError, ValueError):
            self._status = os.fstat(stream.fileno())

    def is_going_to(self, file: str) -> bool:
        """True for the file that the shell has made of standard output, inside an input folder.

        Its games are the ones just written, and writing them again would never end.
        """
        read = _status(file, 0)
        same = read and self._status and os.path.samestat(read, self._status)
        return bool(same) and os.path.isfile(file)

    def write(self, text: str) -> None:
        text = self._between * (self.count > 0) + text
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
    pass


@contextmanager
def record_output(path: str | None, between: str = "\n") -> Iterator[RecordOutput]:
    """Standard output without a path. A file is replaced only if the block runs to its end."""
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

    A usage error if that file is an archive, or is standard output, which would be read for ever.
    """
    written = _status(path, 1)
    if written is None or not stat.S_ISREG(written.st_mode):
        return False
    folders = Path(path).resolve().parents if path else ()
    for name in inputs:
        read = _status(None if name == "-" else name, 0)
        if read and (os.path.samestat(read, written) or Path(name).resolve() in folders):
            break
    else:
        return False
    if path is None:
        raise click.UsageError("Standard output is also an input. To rewrite a file, use --output.")
    with suppress(OSError), open(path, "rb") as stream:
        if stream.read(4).startswith((b"PK\x03\x04", b"\x1f\x8b")):
            raise click.UsageError("The output would replace an archive that is being read.")
    return True


def _status(path: str | None, descriptor: int) -> os.stat_result | None:
    try:
        return os.stat(descriptor if path is None else path)
    except (OSError, ValueError):
        return None
