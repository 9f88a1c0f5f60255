"""A progress bar on standard error, for a terminal, once the work has proved long."""

import sys
import time
from typing import TYPE_CHECKING, NoReturn

from stonecli.batch.unpack import ByteCounter
from stonecli.batch.walk import total_bytes

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY_SECONDS = 0.7
_INTERVAL_SECONDS = 0.1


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
    from threading import RLock

    from tqdm import tqdm

    # Workers may yet be forked, so tqdm must start no thread, nor a process to mind its lock.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    layout = "[{bar:24}] {percentage:3.0f}%  {desc}" if size else "{desc}"
    # The size is given because tqdm draws nothing on a terminal that does not know its own.
    return tqdm(total=size or None, bar_format=layout, ascii="-#", leave=False, ncols=79, nrows=24)
