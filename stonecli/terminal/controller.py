"""What every place at the table has: notices for the user, and perhaps work for the engine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Generic, TypeVar

from stonecli.rules.turns import Point
from stonecli.terminal.notices import ActionRefused, Notice

Result = TypeVar("Result")

TURN_SECONDS = 0.35  # the least that the computer takes over a turn, so that the eye can follow


@dataclass(eq=False)
class EngineTask(Generic[Result]):
    """Work for the engine. Another thread may `run` it, so `work` must share no game with anyone.

    `work` ends early once the event that it is given is set. `use` acts on its result.
    """

    label: str  # says what is being waited for
    work: Callable[[Event], Result]
    use: Callable[[Result], None]
    least_seconds: float = 0  # on the full screen
    stop: Event = field(default_factory=Event)

    def run(self) -> Result:
        return self.work(self.stop)


class Controller:
    """The state of one place, with no terminal in it. Line mode and the full screen drive it alike.

    A method that the user can ask for raises ActionRefused, and changes nothing, if it may not be
    done. Whoever drives it takes the `notices`, and runs the `engine_task` if there is one.
    """

    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self.engine_task: EngineTask[Any] | None = None
        self.asks_first = True  # before a step that loses something. A script cannot answer
        self.can_go_back = False  # whether another place lies behind this one

    def notify(self, text: str, alert: bool = False, point: Point | None = None) -> None:
        self.notices.append(Notice(text, alert, point))

    def take_notices(self) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    @contextmanager
    def refusal_as_notice(self) -> Iterator[None]:
        try:
            yield
        except ActionRefused as refusal:
            self.notify(refusal.sentence, alert=True, point=refusal.point)

    def set_task(self, task: EngineTask[Any] | None) -> None:
        """Stops the task at hand, whose result will be dropped, and puts another in its place."""
        if self.engine_task:
            self.engine_task.stop.set()
        self.engine_task = task

    def finish_task(self, task: EngineTask[Result], result: Result) -> None:
        """Acts on what a task's `run` returned, unless things have moved on since it began."""
        if task is self.engine_task:
            self.engine_task = None
            task.use(result)

    def cancel(self) -> bool:
        """Drops whatever is half done, and returns whether there was any."""
        return False
