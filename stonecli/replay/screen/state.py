"""What the replay screen remembers, and how its keys and buttons change that."""

from collections.abc import Callable
from enum import Enum, auto

from stonecli.replay.controller import GameSoFar, ReplayController
from stonecli.replay.game_list import GameList
from stonecli.replay.screen.picker import GamePicker
from stonecli.rules.turns import Point
from stonecli.terminal.canvas import Handler
from stonecli.terminal.notices import ActionRefused

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)  # turns a second
_MOST_DIGITS = 6


class ReplayPage(Enum):
    """What fills the screen."""

    BOARD = auto()
    GAMES = auto()
    DETAILS = auto()
    HELP = auto()


class ReplayScreenState:
    """Everything that a frame is drawn from. Without a controller, it starts at the list."""

    def __init__(self, games: GameList, controller: ReplayController | None, speed: float) -> None:
        self.games = games
        self._controller = controller
        self.picker = GamePicker(games)
        self.page = ReplayPage.BOARD if controller else ReplayPage.GAMES
        self.speed = speed
        self.autoplay = False
        self.refusal = ""  # why the last key or click changed nothing
        self.digits = ""  # of a turn's number, as it is typed
        self.selected_variation = 0  # of this turn's, from 0
        self.panel_scroll = 0
        self.closed = False
        self.game_to_play_on: GameSoFar | None = None  # once the screen has closed

    @property
    def controller(self) -> ReplayController:
        assert self._controller, "only the list of games shows before one is opened"
        return self._controller

    def attempt(self, handler: Handler) -> None:
        """Calls one of the methods below. If it is refused, keeps the reason to be shown."""
        self.refusal = ""
        try:
            handler()
        except ActionRefused as refusal:
            reason = str(refusal)
            self.refusal = f"{reason[:1].upper()}{reason[1:]}."
            self.autoplay = False

    def _reset(self) -> None:
        """Stops autoplay, and forgets what belonged to the turn that was on show."""
        self.autoplay = False
        self.digits = ""
        self.selected_variation = 0
        self.panel_scroll = 0

    # Moving about a game.

    def navigate(self, method: Callable[..., None], *arguments: int) -> None:
        """Calls a method of ReplayController, as a step that the user takes by hand."""
        self._reset()
        method(self.controller, *arguments)

    def go_to_stone(self, point: Point) -> None:
        """Goes to the turn that last used the point or, if none has yet, that next will."""
        cursor = self.controller.cursor
        history = enumerate(cursor.line.history, 1)
        turns = [turn for turn, played in history if point in played.turn.points]
        if not turns:
            raise ActionRefused(f"no stone is ever played on {cursor.rules.spell(point)}")
        past = [turn for turn in turns if turn <= cursor.turn]
        self.navigate(ReplayController.go_to, past[-1] if past else turns[0])

    def enter_selected_variation(self) -> None:
        self.navigate(ReplayController.enter_variation, self.selected_variation + 1)

    def select_next_variation(self) -> None:
        count = len(self.controller.cursor.variations)
        self.selected_variation = (self.selected_variation + 1) % max(count, 1)

    def type_digit(self, digit: str) -> None:
        self.autoplay = False
        self.digits = (self.digits + digit)[:_MOST_DIGITS]

    def scroll_panel(self, rows: int) -> None:
        self.panel_scroll += rows

    # Keys whose meaning depends on the page.

    def on_backspace(self) -> None:
        if self.page is ReplayPage.GAMES:
            self.picker.search(self.picker.words[:-1])
        else:
            self.digits = self.digits[:-1]

    def on_enter(self) -> None:
        if self.page is ReplayPage.GAMES:
            if entry := self.picker.selected:
                self.open(entry.number)
        elif self.digits:
            self.navigate(ReplayController.go_to, int(self.digits))
        else:
            self.navigate(ReplayController.forward)

    def on_escape(self) -> None:
        if self.page is ReplayPage.GAMES and self.picker.words:
            self.picker.search("")
        elif self._controller is None:
            self.close()
        elif self.page is not ReplayPage.BOARD:
            self.show(ReplayPage.BOARD)
        elif self.controller.cursor.depth and not self.digits:
            self.navigate(ReplayController.leave_variation)
        else:
            self.autoplay, self.digits = False, ""

    # Games and pages.

    def open(self, number: int) -> None:
        self._controller = ReplayController(self.games, number)
        self.show(ReplayPage.BOARD)

    def open_neighbour(self, step: int) -> None:
        self.controller.open_neighbour(step)
        self.show(ReplayPage.BOARD)

    def show(self, page: ReplayPage) -> None:
        if page is ReplayPage.GAMES:
            self.picker.select(self.controller.number)
        self.page = page
        self._reset()

    def play_on(self) -> None:
        self.game_to_play_on = self.controller.game_so_far()
        self.close()

    def close(self) -> None:
        self.closed = True

    # Autoplay.

    def toggle_autoplay(self) -> None:
        """Starting takes the first step at once or, at the end, goes back to the empty board."""
        if self.autoplay:
            self.autoplay = False
            return
        at_the_end = not self.controller.can_go_forward
        self.navigate(ReplayController.start if at_the_end else ReplayController.forward)
        self.autoplay = not self.controller.cursor.at_end

    def autoplay_step(self) -> None:
        """Autoplay stops at the end of a round too, so that its question can be read."""
        self._reset()
        self.controller.cursor.step(1)
        self.autoplay = not self.controller.cursor.at_end

    def faster(self) -> None:
        self.speed = min((speed for speed in _SPEEDS if speed > self.speed), default=self.speed)

    def slower(self) -> None:
        self.speed = max((speed for speed in _SPEEDS if speed < self.speed), default=self.speed)
