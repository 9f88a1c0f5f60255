"""What a batch meets besides games."""

from typing import NamedTuple

from stonecli.problems import HIDDEN
from stonecli.words import printable


class Failure(NamedTuple):
    """A file that gives no game, or no more. `named` if it is a path that the user gave."""

    file: str
    code: str
    message: str
    named: bool

    @property
    def exit_code(self) -> int:
        return 2 if self.named else 1

    def __str__(self) -> str:
        return printable(f"{self.file}: {self.code}: {self.message}")


class Skipped(NamedTuple):
    """An entry of a folder or archive that is not game records."""

    file: str
    message: str

    @property
    def is_hidden(self) -> bool:
        return self.message == HIDDEN

    def fails(self, strict: bool) -> bool:
        """Whether skipping it fails `stones verify`, with or without --strict."""
        return strict and not self.is_hidden

    def __str__(self) -> str:
        return printable(f"{self.file}: skipped: {self.message}")
