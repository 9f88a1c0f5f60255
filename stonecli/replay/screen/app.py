"""Connects the keys, the mouse and the clock to a replay."""

import string
from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyPressEvent

from stonecli.replay import commands
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.screen import state as requests
from stonecli.replay.screen.pages import page_lines
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.replay.screen.view import ReplayView
from stonecli.terminal.canvas import Canvas, Handler
from stonecli.terminal.commands import Link, Page
from stonecli.terminal.text_page import TextPage
from stonecli.terminal.window import FullScreen, Screen, bind

_PAGE_TURNS = 10


class ReplayScreen(Screen):
    def __init__(
        self,
        window: FullScreen,
        controller: AnalysisBoard,
        follow: Callable[[Link], None],
        speed: float,
    ) -> None:
        super().__init__(window, controller, follow)
        self._state = state = ReplayScreenState(controller, speed)
        self._view = ReplayView(state, window.theme, window.typing, self._act, self._go)
        self._text_page = TextPage(window.theme, partial(self._act, state.on_escape))
        self._bind_keys()

    def on_shown(self) -> None:
        self._state.show(ReplayPage.BOARD)
        self._state.notice = None

    def draw(self, canvas: Canvas) -> None:
        state, task = self._state, self.controller.engine_task
        state.take_notices()
        state.waiting_for = task.label + self.window.engine.dots if task else ""
        if state.page is ReplayPage.BOARD:
            self._view.draw(canvas)
        else:
            self._text_page.draw(canvas, partial(page_lines, state))

    def _act(self, handler: Handler) -> None:
        """Every key, click and step of autoplay comes through here."""
        state, window = self._state, self.window
        if state.page is ReplayPage.BOARD:
            self._text_page.rewind()
        request = state.text_request
        window.stop_timer()
        state.attempt(handler)
        if request and state.text_request != request:
            window.typing.reset()
        if state.autoplay:
            window.set_timer(1 / state.speed, self._autoplay_step)

    def _autoplay_step(self) -> None:
        self._act(self._state.autoplay_step)
        self.window.redraw()

    def _go(self, link: Link) -> None:
        self._state.reset()  # or autoplay would go on behind another screen
        self.follow(link)

    # Keys.

    def _bind_keys(self) -> None:
        keys, state = self.keys, self._state
        on_page = Condition(lambda: state.page is not ReplayPage.BOARD)
        is_typing = Condition(lambda: state.text_request is not None)

        def bind_acts(handlers: dict[str, Handler], when: FilterOrBool = True) -> None:
            bind(keys, {key: partial(self._act, each) for key, each in handlers.items()}, when)

        keys.add("<any>", filter=~is_typing)(lambda _event: None)

        @keys.add("<bracketed-paste>")
        def _paste(event: KeyPressEvent) -> None:
            if is_typing():
                self.window.typing.insert_text(" ".join(event.data.splitlines()))

        bind_acts(self._board_keys(), ~on_page & ~is_typing)
        bind_acts({**self._text_page.keys(), "i q ?": state.on_escape}, on_page)
        bind_acts({"enter c-j": self._on_text_entered}, is_typing)
        bind_acts({"escape": state.on_escape, "c-d": partial(self._go, Link.QUIT)})

    def _board_keys(self) -> dict[str, Handler]:
        state, navigate = self._state, self._state.navigate
        return {
            "right n enter c-j": partial(navigate, AnalysisBoard.forward),
            "left b": partial(navigate, AnalysisBoard.back),
            "pagedown": partial(navigate, AnalysisBoard.forward, _PAGE_TURNS),
            "pageup": partial(navigate, AnalysisBoard.back, _PAGE_TURNS),
            "home s": partial(navigate, AnalysisBoard.start),
            "end e": partial(navigate, AnalysisBoard.end),
            "down v": state.enter_selected_variation,
            "up l": partial(navigate, AnalysisBoard.leave_variation),
            "tab": state.select_next_variation,
            "delete": partial(navigate, AnalysisBoard.delete_variation),
            "c-z": partial(navigate, AnalysisBoard.undelete_variation),
            "space": state.toggle_autoplay,
            "+ =": state.faster,
            "-": state.slower,
            "]": partial(navigate, AnalysisBoard.open_neighbour, 1),
            "[": partial(navigate, AnalysisBoard.open_neighbour, -1),
            "a": partial(navigate, AnalysisBoard.toggle_engine),
            "m": partial(navigate, AnalysisBoard.next_mistake),
            "o": state.show_line,
            "!": partial(navigate, AnalysisBoard.mark),
            "c": partial(state.ask_for, requests.COMMENT),
            "w c-s": partial(state.ask_for, requests.SAVE_NAME),
            "x": partial(state.ask_for, requests.PICTURE_NAME),
            ": /": partial(state.ask_for, requests.ANY_COMMAND),
            "i": partial(state.show, ReplayPage.DETAILS),
            "? h f1": partial(state.show, ReplayPage.HELP),
            "g": partial(self._go, Link.GAME_LIST),
            "p": partial(self._go, Link.PLAY_ON),
            "t": partial(self._go, Link.TRY),
            "q": partial(self._go, Link.BACK),
            **{digit: partial(self._on_digit, digit) for digit in string.digits},
        }

    def _on_digit(self, digit: str) -> None:
        self._state.ask_for(requests.TURN_NUMBER)
        self.window.typing.insert_text(digit)

    def _on_text_entered(self) -> None:
        state = self._state
        assert state.text_request
        line = f"{state.text_request.command} {self.window.typing.text}".strip()
        state.reset()
        request = commands.enter(state.controller, line) if line else None
        if isinstance(request, Link):
            self.follow(request)
        elif request is Page.HELP:
            state.show(ReplayPage.HELP)
