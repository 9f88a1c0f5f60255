"""What the full screen remembers, and what its keys and buttons do. Nothing here draws."""

from collections.abc import Callable
from enum import Enum, auto

from stonecli.replay.controller import Position, ReplayController
from stonecli.replay.game_list import GameList
from stonecli.replay.picker import Picker
from stonecli.rules.turns import Point
from stonecli.terminal.notices import Refused

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)  # turns a second
_LONGEST_NUMBER = 6


class Page(Enum):
    BOARD = auto()
    GAMES = auto()
    DETAILS = auto()
    HELP = auto()


class State:
    def __init__(self, shelf: GameList, study: ReplayController | None, speed: float) -> None:
        self.shelf = shelf
        self._study = study
        self.picker = Picker(shelf)
        self.page = Page.BOARD if study else Page.GAMES
        self.speed = speed
        self.playing = False
        self.news = ""  # why the last request changed nothing
        self.digits = ""  # of a turn's number, as it is typed
        self.choice = 0  # which of this turn's variations is the one to enter
        self.scroll = 0
        self.done = False
        self.position: Position | None = None  # to play on from, once the screen has closed

    @property
    def study(self) -> ReplayController:
        assert self._study, "only the list of games shows before one is opened"
        return self._study

    def attempt(self, action: Callable[[], object]) -> None:
        self.news = ""
        try:
            action()
        except Refused as refusal:
            reason = str(refusal)
            self.news, self.playing = f"{reason[:1].upper()}{reason[1:]}.", False

    def move(self, action: Callable[[ReplayController], object]) -> None:
        """A step by hand, which stops autoplay."""
        self.playing, self.digits, self.choice, self.scroll = False, "", 0, 0
        action(self.study)

    def go_to(self, turn: int) -> None:
        self.move(lambda study: study.go_to(turn))

    def go_to_stone(self, point: Point) -> None:
        """To the turn that last used the point or, if none has yet, that next will."""
        cursor = self.study.cursor
        history = enumerate(cursor.branch.history, 1)
        turns = [turn for turn, played in history if point in played.turn.points]
        if not turns:
            raise Refused(f"no stone is ever played on {cursor.rules.spell(point)}")
        self.go_to(max((turn for turn in turns if turn <= cursor.turn), default=turns[0]))

    def type_digit(self, digit: str) -> None:
        self.playing, self.digits = False, (self.digits + digit)[:_LONGEST_NUMBER]

    def erase(self) -> None:
        if self.page is Page.GAMES:
            self.picker.search(self.picker.words[:-1])
        else:
            self.digits = self.digits[:-1]

    def confirm(self) -> None:
        if self.page is Page.GAMES:
            if entry := self.picker.selected:
                self.open(entry.number)
        elif self.digits:
            self.go_to(int(self.digits))
        else:
            self.move(ReplayController.forward)

    def escape(self) -> None:
        if self.page is Page.GAMES and self.picker.words:
            self.picker.search("")
        elif self._study is None:
            self.quit()
        elif self.page is not Page.BOARD:
            self.show(Page.BOARD)
        elif self.study.cursor.depth and not self.digits:
            self.move(ReplayController.leave)
        else:
            self.playing, self.digits = False, ""

    def enter_variation(self, choice: int | None = None) -> None:
        number = 1 + (self.choice if choice is None else choice)
        self.move(lambda study: study.enter(number))

    def next_choice(self) -> None:
        self.choice = (self.choice + 1) % max(len(self.study.cursor.variations), 1)

    def open(self, number: int) -> None:
        self._study = ReplayController(self.shelf, number)
        self.show(Page.BOARD)

    def open_neighbour(self, step: int) -> None:
        """The nearest game that way that can be shown."""
        number = self.study.number + step
        while self.shelf.has(number) and self.shelf.game(number).verdict.game is None:
            number += step
        if not self.shelf.has(number):
            raise Refused(f"this is the {'last' if step > 0 else 'first'} game")
        self.open(number)

    def show(self, page: Page) -> None:
        if page is Page.GAMES:
            self.picker.select(self.study.number)
        self.page, self.playing, self.digits, self.choice, self.scroll = page, False, "", 0, 0

    def toggle_autoplay(self) -> None:
        playing = not self.playing
        if playing:
            self.move(ReplayController.forward if self.study.can_go_on else ReplayController.start)
        self.playing = playing and not self.study.cursor.at_end

    def tick(self) -> None:
        """Autoplay stops at the end of a round too, so that its question can be read."""
        self.study.cursor.step(1)
        self.playing, self.choice, self.scroll = not self.study.cursor.at_end, 0, 0

    def change_speed(self, faster: bool) -> None:
        beyond = [s for s in _SPEEDS if (s > self.speed if faster else s < self.speed)]
        self.speed = (min if faster else max)(beyond, default=self.speed)

    def play_on(self) -> None:
        self.position = self.study.position()
        self.quit()

    def quit(self) -> None:
        self.done = True
