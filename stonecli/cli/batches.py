"""What verify, stats and find share: running a job over their paths, behind a progress bar."""

import sys
from collections.abc import Iterator
from typing import Generic, Self

import click

from stonecli.batch.events import Failure, Skipped
from stonecli.batch.jobs import Chunk, Job, Product
from stonecli.batch.parallel import run_job
from stonecli.cli.progress import Progress
from stonecli.report.tally import Tally

TABLE_FORMATS = click.Choice(["text", "json", "csv"], case_sensitive=False)


class BatchRun(Generic[Product]):
    """A job under way. Leaving its `with` block stops any other processes and wipes the bar."""

    def __init__(
        self, job: Job[Product], paths: tuple[str, ...], jobs: int | None, quiet: bool = False
    ) -> None:
        self.progress = Progress(paths, wanted=not quiet)
        self._items = run_job(job, paths, jobs, self.progress.counter)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._items.close()
        self.progress.close()

    def items(self) -> Iterator[Chunk[Product] | Failure | Skipped]:
        """The chunks, and the files that gave no game, in order."""
        games = 0
        for item in self._items:
            yield item
            sys.stdout.flush()  # the input may be a slow pipe
            if isinstance(item, Chunk):
                games += item.games
            self.progress.update(games)

    def chunks(self, files: Tally) -> Iterator[Chunk[Product]]:
        """The chunks alone. Other items are counted in `files`, and a failure is told at once."""
        for item in self.items():
            if isinstance(item, Chunk):
                yield item
            else:
                files.add_event(item)
                if isinstance(item, Failure):
                    self.write_error(f"{item}\n")

    def write_output(self, text: str) -> None:
        self.progress.clear()
        sys.stdout.write(text)

    def write_error(self, text: str) -> None:
        self.progress.clear()
        sys.stderr.write(text)
