"""Reading games for the commands that work on them one at a time."""

from collections.abc import Iterable, Iterator

import click

from stonecli.batch.driver import Event, Failure, Judged, Passed, Skipped, games_up_to
from stonecli.report.diagnostics import headline
from stonecli.rules.variants import Options
from stonecli.words import counted, printable


class InputError(click.ClickException):
    """Input that the command cannot work on at all."""

    exit_code = 2

    def format_message(self) -> str:
        return printable(self.message)


class Inputs:
    """The games under some paths. A file that cannot be read is named on standard error."""

    def __init__(
        self,
        paths: Iterable[str],
        flags: Options,
        encoding: str | None,
        names_skipped: bool = False,
        index: int | None = None,
    ) -> None:
        self.events: Iterable[Event] = games_up_to(index or 1, paths, flags, encoding)
        self._index = index
        self._names_skipped = names_skipped
        self.exit_code = 0  # so far, for the files alone: as `stones verify` would give

    def __iter__(self) -> Iterator[Judged]:
        """Every game, or only the one at `index` in the whole input. Exits with 2 if none is."""
        count = 0
        for count, game in enumerate(self._games(), 1):
            if isinstance(game, Judged) and self._index in (None, count):
                yield game
            if count == self._index:
                return
        if self._index and count == 0:
            raise SystemExit(2)
        if self._index:
            held = counted(count, "game")
            raise InputError(f"there is no game {self._index}: the input holds {held}")

    def _games(self) -> Iterator[Judged | Passed]:
        for event in self.events:
            if isinstance(event, Failure):
                click.echo(str(event), err=True)
                self.exit_code = max(self.exit_code, event.exit_code)
            elif not isinstance(event, Skipped):
                yield event
            elif self._names_skipped and not event.is_hidden:
                click.echo(str(event), err=True)

    def valid_games(self) -> Iterator[Judged]:
        """The valid games. An invalid one is named on standard error, with its first problem."""
        for judged in self:
            if judged.verdict.valid:
                yield judged
            else:
                click.echo(headline(judged.file, judged.verdict.problems[0]), err=True)
                self.exit_code = max(self.exit_code, 1)
