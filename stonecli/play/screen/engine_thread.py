"""Runs the engine's tasks in another thread, so that the screen answers while it thinks."""

import sys
import threading
from asyncio import AbstractEventLoop
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic

from prompt_toolkit.application import Application

from stonecli.play.computer import Advice, Decision, EngineTask
from stonecli.play.screen.state import PlayScreenState
from stonecli.terminal.canvas import Handler

# In seconds.
_START_DELAY = 0.01  # lets the frame with the person's own turn be drawn first
_SHORTEST_TURN = 0.35  # for the computer, so that the eye can follow
_TICK = 0.3
_THREAD_SWITCH_INTERVAL = 0.0005  # with Python's usual one, each key would queue behind the search


class EngineThread:
    """Runs the controller's tasks. `on_finished` is called in the screen's thread after each."""

    def __init__(
        self, application: Application[None], state: PlayScreenState, on_finished: Handler
    ) -> None:
        self._application = application
        self._state = state
        self._controller = state.controller
        self._on_finished = on_finished
        self._task: EngineTask | None = None

    @contextmanager
    def enabled(self) -> Iterator[None]:
        """Goes round the screen's whole run, and stops any task that is left at the end."""
        usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(_THREAD_SWITCH_INTERVAL)
        try:
            yield
        finally:
            sys.setswitchinterval(usual_interval)
            if self._task:
                self._task.stop.set()

    def start_any_new_task(self) -> None:
        loop, task = self._application.loop, self._controller.engine_task
        if loop and task and task is not self._task:
            self._task = task
            loop.call_later(_START_DELAY, self._start, loop, task)

    def _start(self, loop: AbstractEventLoop, task: EngineTask) -> None:
        least_seconds = _SHORTEST_TURN if self._controller.computer_to_act else 0
        threading.Thread(target=self._run, args=(loop, task, least_seconds), daemon=True).start()
        self._tick(loop, task)

    def _run(self, loop: AbstractEventLoop, task: EngineTask, least_seconds: float) -> None:
        """The only method that runs in the other thread."""
        earliest_end = monotonic() + least_seconds
        try:
            finish: Handler = partial(self._finish, task, task.run())
        except Exception as error:
            finish = partial(_raise, error)  # in the screen's thread, which restores the terminal
        task.stop.wait(earliest_end - monotonic())
        with suppress(RuntimeError):  # the screen has closed meanwhile
            loop.call_soon_threadsafe(finish)

    def _finish(self, task: EngineTask, result: Decision | Advice) -> None:
        if not self._application.is_done:
            self._controller.finish_task(task, result)
            self._on_finished()
            self._application.invalidate()

    def _tick(self, loop: AbstractEventLoop, task: EngineTask) -> None:
        if task is self._controller.engine_task:
            self._state.thinking_ticks += 1
            self._application.invalidate()
            loop.call_later(_TICK, self._tick, loop, task)


def _raise(error: Exception) -> None:
    raise error
