"""Reading games for the commands that work on them one at a time."""

from collections.abc import Iterable, Iterator

import click

from stonecli.batch.driver import Judged, judged_games
from stonecli.batch.events import Failure, Skipped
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
    ) -> None:
        self.events: Iterable[Judged | Failure | Skipped] = judged_games(paths, flags, encoding)
        self._names_skipped = names_skipped
        self.exit_code = 0  # so far, for the files alone: as `stones verify` would give

    def __iter__(self) -> Iterator[Judged]:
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
        from stonecli.report.diagnostics import headline

        for judged in self:
            if judged.verdict.valid:
                yield judged
            else:
                click.echo(headline(judged.file, judged.verdict.problems[0]), err=True)
                self.exit_code = max(self.exit_code, 1)

    def pick(self, index: int) -> Judged:
        """The game at this place in the whole input, from 1. Exits with 2 if there is none."""
        count = 0
        for count, judged in enumerate(self, 1):
            if count == index:
                return judged
        if count == 0:
            raise SystemExit(2)
        raise InputError(f"there is no game {index}: the input holds {counted(count, 'game')}")
