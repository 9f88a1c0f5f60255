"""What a batch meets besides games."""

from typing import NamedTuple

from stonecli.problems import HOLDS_NO_GAME, NoGames, Unreadable


class Failure(NamedTuple):
    """A file that gives no game, or no more. `named` if it is a path that the user gave."""

    file: str
    code: str
    message: str
    named: bool

    @property
    def exit_code(self) -> int:
        return 2 if self.named else 1


class Skipped(NamedTuple):
    """An entry of a folder or archive that is not game records."""

    file: str
    reason: str


def event_for(file: str, path: str, error: Unreadable) -> Failure | Skipped:
    """What it means that this file, found under this named path, could not be read."""
    if file != path and isinstance(error, NoGames):
        return Skipped(file, str(error))
    return Failure(file, error.code, str(error), file == path and error.code == "unreadable")


def no_games_in(path: str) -> Failure:
    return Failure(path, "unreadable", HOLDS_NO_GAME, named=True)
