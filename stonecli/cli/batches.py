"""What verify, stats and find share: running a job over their paths, behind a progress bar."""

import sys
import time
from collections.abc import Iterator
from threading import RLock
from typing import TYPE_CHECKING, Generic, NoReturn, Self

import click

from stonecli.batch.driver import Failure, Skipped
from stonecli.batch.jobs import Chunk, Job, Product
from stonecli.batch.parallel import run_job
from stonecli.batch.unpack import ByteCounter
from stonecli.batch.walk import total_bytes
from stonecli.report.tally import Tally

if TYPE_CHECKING:
    from tqdm import tqdm

TABLE_FORMATS = click.Choice(["text", "json", "csv"], case_sensitive=False)

_DELAY_SECONDS = 0.7
_INTERVAL_SECONDS = 0.1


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


class Progress:
    """Shows how much of the paths has been read. Give `counter` to whatever reads them."""

    def __init__(self, paths: tuple[str, ...], wanted: bool = True) -> None:
        self.counter = ByteCounter()
        self._paths = paths
        self._wanted = wanted and sys.stderr.isatty()
        self._due = time.monotonic() + _DELAY_SECONDS
        self._bar: tqdm[NoReturn] | None = None
        self._is_shown = False

    def update(self, games: int) -> None:
        """Redraws the bar, if that is due, with the number of games read so far."""
        if not self._wanted or time.monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _new_bar(total_bytes(self._paths))
        self._bar.n = min(self.counter.bytes_read, self._bar.total or 0)
        self._bar.set_description_str(f"{games:,} games")  # which redraws it
        self._is_shown = True
        self._due = time.monotonic() + _INTERVAL_SECONDS

    def clear(self) -> None:
        """Wipes the bar until the next update. Call this before printing anything else."""
        if self._bar is not None and self._is_shown:
            self._bar.clear()
            self._is_shown = False

    def close(self) -> None:
        """Wipes the bar for good."""
        if self._bar is not None:
            self._bar.close()
        self._bar, self._wanted = None, False


def _new_bar(size: int) -> "tqdm[NoReturn]":
    """A bar for so many bytes. For 0, which means a pipe, it shows only its description."""
    from tqdm import tqdm

    # Workers may yet be forked, so tqdm must start no thread, nor a process to mind its lock.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    layout = "[{bar:24}] {percentage:3.0f}%  {desc}" if size else "{desc}"
    # The size is given because tqdm draws nothing on a terminal that does not know its own.
    return tqdm(total=size or None, bar_format=layout, ascii="-#", leave=False, ncols=79, nrows=24)
