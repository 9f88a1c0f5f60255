"""What the replay screen remembers, and how its keys and buttons change that."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.terminal.canvas import Handler
from stonecli.terminal.notices import Notice

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)  # turns a second


class ReplayPage(Enum):
    """What fills the screen."""

    BOARD = auto()
    DETAILS = auto()
    HELP = auto()


class TextRequest(NamedTuple):
    """Something that the screen asks to have typed, as the argument of a command."""

    label: str
    command: str
    placeholder: str


TURN_NUMBER = TextRequest("Go to turn", "turn", "")
COMMENT = TextRequest("Comment:", "comment", "Enter keeps it, Esc drops it")
SAVE_NAME = TextRequest("Save as:", "save", "a file's name; Enter alone saves it in My games")
PICTURE_NAME = TextRequest("Picture:", "picture", "a name that ends in .svg, .png or .gif")
ANY_COMMAND = TextRequest(":", "", "a command, such as: move K10")


class ReplayScreenState:
    """Everything that a frame is drawn from."""

    def __init__(self, controller: AnalysisBoard, speed: float) -> None:
        self.controller = controller
        self.page = ReplayPage.BOARD
        self.speed = speed
        self.autoplay = False
        self.notice: Notice | None = None  # on what the last key or click did
        self.waiting_for = ""  # what the engine is doing
        self.text_request: TextRequest | None = None
        self.selected_variation = 0  # of this turn's, from 0
        self.panel_scroll = 0

    def attempt(self, handler: Handler) -> None:
        """Calls one of the methods below. If it is refused, the reason becomes the notice."""
        self.notice = None
        with self.controller.refusal_as_notice():
            handler()
        self.take_notices()

    def take_notices(self) -> None:
        if notices := self.controller.take_notices():
            self.notice, self.autoplay = notices[-1], False

    def reset(self) -> None:
        """Stops autoplay, and forgets what belonged to the turn that was on show."""
        self.autoplay = False
        self.text_request = None
        self.selected_variation = 0
        self.panel_scroll = 0

    def navigate(self, method: Callable[..., object], *arguments: object) -> None:
        """Calls a method of the controller, as a step that the user takes by hand."""
        self.reset()
        method(self.controller, *arguments)

    def enter_selected_variation(self) -> None:
        self.navigate(AnalysisBoard.enter_variation, self.selected_variation + 1)

    def select_next_variation(self) -> None:
        count = len(self.controller.cursor.variations)
        self.selected_variation = (self.selected_variation + 1) % max(count, 1)

    def scroll_panel(self, rows: int) -> None:
        self.panel_scroll += rows

    def ask_for(self, request: TextRequest) -> None:
        self.reset()
        self.text_request = request

    def show(self, page: ReplayPage) -> None:
        self.page = page
        self.reset()

    def on_escape(self) -> None:
        controller = self.controller
        was_busy = self.text_request or self.autoplay or self.page is not ReplayPage.BOARD
        self.show(ReplayPage.BOARD)
        if not was_busy and not controller.cancel() and controller.cursor.depth:
            controller.leave_variation()

    # Autoplay.

    def toggle_autoplay(self) -> None:
        """Starting takes the first step at once or, at the end, goes back to the start."""
        if self.autoplay:
            self.autoplay = False
            return
        at_the_end = not self.controller.can_go_forward
        self.navigate(AnalysisBoard.start if at_the_end else AnalysisBoard.forward)
        self.autoplay = not self.controller.cursor.at_end

    def show_line(self) -> None:
        self.navigate(AnalysisBoard.show_line)
        self.autoplay = not self.controller.cursor.at_end

    def autoplay_step(self) -> None:
        """Autoplay stops at the end of a round too, so that its question can be read."""
        self.reset()
        if not self.controller.cursor.at_end:
            self.controller.forward()
        self.autoplay = not self.controller.cursor.at_end

    def faster(self) -> None:
        self.speed = min((speed for speed in _SPEEDS if speed > self.speed), default=self.speed)

    def slower(self) -> None:
        self.speed = max((speed for speed in _SPEEDS if speed < self.speed), default=self.speed)
