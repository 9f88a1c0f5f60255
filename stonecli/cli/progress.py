"""A progress bar on standard error, for a terminal, once the work has proved long."""

import sys
import time
from typing import Self

from stonecli.batch.unpack import Meter
from stonecli.batch.walk import total_bytes

_DELAY = 0.7
_INTERVAL = 0.1
_WIDTH = 24


class Progress:
    def __init__(self, paths: tuple[str, ...], wanted: bool = True) -> None:
        self.meter = Meter()
        self._paths = paths
        self._wanted = wanted and sys.stderr.isatty()
        self._due = time.monotonic() + _DELAY
        self._total: int | None = None
        self._shown = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, games: int) -> None:
        if not self._wanted or time.monotonic() < self._due:
            return
        if self._total is None:
            self._total = total_bytes(self._paths)
        text = f"{games:,} games"
        if self._total:
            share = min(self.meter.bytes_read / self._total, 1)
            text = f"[{'#' * round(share * _WIDTH):-<{_WIDTH}}] {share:4.0%}  {text}"
        self._write(f"\r{text}")
        self._shown = len(text)
        self._due = time.monotonic() + _INTERVAL

    def clear(self) -> None:
        """Call before printing anything else."""
        if self._shown:
            self._write(f"\r{' ' * self._shown}\r")
            self._shown = 0

    @staticmethod
    def _write(text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()
