"""Writes games to a command's output: one after another, or each to a file of its own."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import BinaryIO, cast

from stonecli.formats.convert import TARGETS
from stonecli.output.guard import Destination
from stonecli.output.splitting import GameFiles, game_files, takes_many_files
from stonecli.words import printable


class RecordStream:
    """Writes the text of one record after another, as UTF-8 whatever the locale."""

    def __init__(self, stream: BinaryIO, between: str = "\n") -> None:
        self.count = 0  # of texts written
        self._stream = stream
        self._between = between
        self._is_terminal = stream.isatty()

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

    def write_game(self, text: str, file: str, number: int, goes_on_match: bool) -> None:
        """Writes one record. Where it came from matters only to `GameFiles`."""
        self.write(text)


@contextmanager
def record_output(
    destination: Destination, target: str = "stones"
) -> Iterator[RecordStream | GameFiles]:
    """Opens a destination for games in the format `target`. With none, it is left as it was.

    Raises CannotWrite.
    """
    if takes_many_files(destination.path):
        with game_files(destination, target) as files:
            yield files
        return
    with destination.open() as file, _packed_as_named(file, destination.path or "") as stream:
        records = RecordStream(stream, TARGETS[target].between)
        yield records
        destination.discarded = not records.count


def _packed_as_named(file: BinaryIO, path: str) -> AbstractContextManager[BinaryIO]:
    if not path.lower().endswith(".gz"):
        return nullcontext(file)
    from gzip import GzipFile

    return cast(BinaryIO, GzipFile("", "wb", fileobj=file, mtime=0))
