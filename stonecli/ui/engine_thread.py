"""Runs the engine's tasks in another thread, so that the screen answers while it thinks."""

import sys
import threading
from asyncio import AbstractEventLoop
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any

from prompt_toolkit.application import Application

from stonecli.table.modes.mode import EngineTask, Mode
from stonecli.ui.canvas import Handler

# In seconds.
_START_DELAY = 0.01  # lets the frame with the person's own turn be drawn first
_TICK = 0.3
_THREAD_SWITCH_INTERVAL = 0.0005  # with Python's usual one, each key would queue behind the search

_MOST_DOTS = 3


class EngineThread:
    """Runs the modes' tasks, and has each result used in the screen's thread."""

    def __init__(self, application: Application[None]) -> None:
        self._application = application
        self._running: set[EngineTask[Any]] = set()
        self._ticks = 0

    @property
    def dots(self) -> str:
        """To follow a task's label. They grow while it runs."""
        return "." * (self._ticks % (_MOST_DOTS + 1))

    @contextmanager
    def enabled(self) -> Iterator[None]:
        """Goes round the screen's whole run, and stops any task that is left at the end."""
        usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(_THREAD_SWITCH_INTERVAL)
        try:
            yield
        finally:
            sys.setswitchinterval(usual_interval)
            for task in self._running:
                task.stop.set()

    def start_any_new_task(self, mode: Mode) -> None:
        loop, task = self._application.loop, mode.task
        if loop and task and task not in self._running:
            self._running.add(task)
            loop.call_later(_START_DELAY, self._start, loop, mode, task)

    def _start(self, loop: AbstractEventLoop, mode: Mode, task: EngineTask[Any]) -> None:
        threading.Thread(target=self._run, args=(loop, mode, task), daemon=True).start()
        loop.call_later(_TICK, self._tick, loop, task)

    def _run(self, loop: AbstractEventLoop, mode: Mode, task: EngineTask[Any]) -> None:
        """The only method that runs in the other thread."""
        earliest_end = monotonic() + task.least_seconds
        try:
            finish: Handler = partial(self._finish, mode, task, task.run())
        except Exception as error:
            finish = partial(_raise, error)  # in the screen's thread, which restores the terminal
        task.stop.wait(earliest_end - monotonic())
        with suppress(RuntimeError):  # the screen has closed meanwhile
            loop.call_soon_threadsafe(finish)

    def _finish(self, mode: Mode, task: EngineTask[Any], result: object) -> None:
        self._running.discard(task)
        if not self._application.is_done:
            mode.finish_task(task, result)
            self._application.invalidate()

    def _tick(self, loop: AbstractEventLoop, task: EngineTask[Any]) -> None:
        if task in self._running:
            self._ticks += 1
            self._application.invalidate()
            loop.call_later(_TICK, self._tick, loop, task)


def _raise(error: Exception) -> None:
    raise error
