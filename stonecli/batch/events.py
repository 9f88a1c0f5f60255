"""What a batch meets besides games."""

from typing import NamedTuple

from stonecli.problems import HOLDS_NO_GAME, NoGames, Unreadable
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
    reason: str

    def __str__(self) -> str:
        return printable(f"{self.file}: skipped: {self.reason}")


def event_for(file: str, path: str, error: Unreadable) -> Failure | Skipped:
    """What it means that this file, found under this named path, could not be read."""
    if file != path and isinstance(error, NoGames):
        return Skipped(file, str(error))
    return Failure(file, error.code, str(error), file == path and error.code == "unreadable")


def answers_for(path: str, event: Failure | Skipped) -> bool:
    """Whether this event already says why the named path may give no game."""
    return isinstance(event, Failure) and (event.file == path or event.code == "limit")


def no_games_in(path: str) -> Failure:
    return Failure(path, "unreadable", HOLDS_NO_GAME, named=True)
