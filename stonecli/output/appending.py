"""Adds games to the end of a file, each as soon as it is known."""

import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from stonecli.files import is_stream, open_to_append
from stonecli.output.guard import CannotWrite, naming_failures
from stonecli.output.rewrite import read_back
from stonecli.output.writers import RecordStream

_SAMPLE_BYTES = 8192  # of each end of the file
_TRIAL_GAME = b'[Game "Pente"]\n\n1. K10 *\n'


@contextmanager
def appending_output(path: str | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that adds a record to a file, or to standard output if `path` is None.

    Raises CannotWrite: at once, unless a game that is added to the file would read back as itself.
    """
    if path is None:
        yield partial(_send, RecordStream(sys.stdout.buffer), sys.stdout.buffer.flush)
        return
    with naming_failures(path):
        if is_stream(path):
            with open_to_append(path) as stream:
                yield partial(_send, RecordStream(stream), stream.flush)
            return
        if path.lower().endswith((".gz", ".zip")):
            raise CannotWrite(f"cannot write {path}: games are not added to an archive")
        if not _can_take_a_game(_sample(path)):
            raise CannotWrite(
                f"{path} is left as it was: a game added to it could not be read, "
                "as it is not whole records in the notation; name another --output"
            )
        open_to_append(path).close()  # to fail now, and not after the first game
        yield partial(_append, path)


def _send(records: RecordStream, flush: Callable[[], None], text: str) -> None:
    records.write(text)
    flush()


def _append(path: str, text: str) -> None:
    """Adds a record whole or not at all, without copying what may be a large file."""
    with open(path, "ab", buffering=0) as file:
        size = file.tell()
        rest = _gap_after(_sample(path)) + text.encode(errors="replace")
        try:
            while rest:
                rest = rest[file.write(rest) :]
        finally:
            if rest:
                file.truncate(size)


def _sample(path: str) -> bytes:
    """The start of a file, which shows its format, and its end."""
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        start = file.read(_SAMPLE_BYTES)
        file.seek(max(len(start), os.path.getsize(path) - _SAMPLE_BYTES))
        return start + file.read()


def _gap_after(text: bytes) -> bytes:
    """The line ends that leave a blank line after a text."""
    if not text or text.endswith((b"\n\n", b"\n\r\n")):
        return b""
    return b"\n" if text.endswith(b"\n") else b"\n\n"


def _can_take_a_game(text: bytes) -> bool:
    text += _gap_after(text)
    if re.search(rb"(?m)^[ \t]*[^#\s]", text.removeprefix(BOM_UTF8)) and not read_back(text):
        return False  # it is somebody's other text
    records = read_back(text + _TRIAL_GAME)
    if not records:
        return False
    added, [alone] = records[-1], read_back(_TRIAL_GAME)
    starts_there = added.line == len(text.splitlines()) + 1
    return starts_there and (added.rules, added.turns) == (alone.rules, alone.turns)
