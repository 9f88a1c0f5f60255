"""Connects the keys, the mouse and the clock to a replay."""

import string
import sys
from asyncio import TimerHandle
from functools import partial
from time import monotonic

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from stonecli.replay.controller import GameSoFar, ReplayController
from stonecli.replay.game_list import GameList
from stonecli.replay.screen.pages import page_lines
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.replay.screen.view import ReplayView
from stonecli.terminal import window
from stonecli.terminal.canvas import Canvas, Handler
from stonecli.terminal.text_page import TextPage
from stonecli.terminal.theme import Theme

_PAGE_TURNS = 10

# While the list of games shows, the rest of the input is read in slices. In seconds:
_SLICE = 0.02
_PAUSE_BETWEEN_SLICES = 0.001  # in which keys are handled
_PROGRESS_INTERVAL = 0.25  # between frames that only show how many games have been read


class ReplayScreen:
    """The full screen. Without a controller, it starts at the list of games."""

    def __init__(
        self, games: GameList, controller: ReplayController | None, speed: float, ascii_only: bool
    ) -> None:
        self._state = state = ReplayScreenState(games, controller, speed)
        self._theme = theme = Theme.detect(ascii_only)
        self._view = ReplayView(state, theme, self._act)
        self._text_page = TextPage(theme, partial(self._act, state.on_escape))
        self._timer: TimerHandle | None = None
        self._drawn_at = 0.0
        self._application = window.full_screen(self._draw, self._keys(), theme, Buffer())

    def run(self) -> GameSoFar | None:
        """Shows the screen until the user leaves. Returns the game, if it is to be played on."""
        window.run(self._application, self._reset_timer)
        return self._state.game_to_play_on

    def _draw(self, canvas: Canvas) -> None:
        state, self._drawn_at = self._state, monotonic()
        if state.page is ReplayPage.BOARD:
            self._view.draw(canvas)
        elif state.page is ReplayPage.GAMES:
            state.picker.draw(canvas, self._theme, state.refusal, self._on_pick)
        else:
            self._text_page.draw(canvas, partial(page_lines, state, self._theme))

    def _on_pick(self, number: int) -> None:
        self._act(partial(self._state.open, number))

    def _act(self, handler: Handler) -> None:
        """Every key, click and step of autoplay comes through here."""
        state = self._state
        if state.closed:
            return
        if state.page is ReplayPage.BOARD:
            self._text_page.rewind()
        state.attempt(handler)
        if state.closed:
            self._application.exit()
        self._reset_timer()

    # Keys.

    def _keys(self) -> KeyBindings:
        keys, state = KeyBindings(), self._state
        on_list = Condition(lambda: state.page is ReplayPage.GAMES)
        on_board = Condition(lambda: state.page is ReplayPage.BOARD)

        def bind(handlers: dict[str, Handler], when: FilterOrBool = True) -> None:
            acting = {key: partial(self._act, handler) for key, handler in handlers.items()}
            window.bind(keys, acting, when)

        @keys.add("<any>")
        @keys.add("<bracketed-paste>")
        def _type(event: KeyPressEvent) -> None:
            text = event.data.strip("\r\n")
            if on_list() and text.isprintable():
                self._act(partial(state.picker.search, state.picker.words + text))

        bind(self._board_keys(), on_board)
        bind(self._list_keys(), on_list)
        bind({**self._text_page.keys(), "i": state.on_escape}, ~on_board & ~on_list)
        bind({"enter c-j": state.on_enter, "backspace": state.on_backspace}, on_board | on_list)
        bind({"escape": state.on_escape, "c-d": state.close})
        return keys

    def _board_keys(self) -> dict[str, Handler]:
        state = self._state
        return {
            "right n": partial(state.navigate, ReplayController.forward),
            "left b": partial(state.navigate, ReplayController.back),
            "pagedown": partial(state.navigate, ReplayController.forward, _PAGE_TURNS),
            "pageup": partial(state.navigate, ReplayController.back, _PAGE_TURNS),
            "home s": partial(state.navigate, ReplayController.start),
            "end e": partial(state.navigate, ReplayController.end),
            "down v": state.enter_selected_variation,
            "up l": partial(state.navigate, ReplayController.leave_variation),
            "tab": state.select_next_variation,
            "space": state.toggle_autoplay,
            "+ =": state.faster,
            "-": state.slower,
            "]": partial(state.open_neighbour, 1),
            "[": partial(state.open_neighbour, -1),
            "g": partial(state.show, ReplayPage.GAMES),
            "i": partial(state.show, ReplayPage.DETAILS),
            "? h f1": partial(state.show, ReplayPage.HELP),
            "p": state.play_on,
            "q": state.close,
            **{digit: partial(state.type_digit, digit) for digit in string.digits},
        }

    def _list_keys(self) -> dict[str, Handler]:
        picker = self._state.picker
        return {
            "up": partial(picker.move, -1),
            "down": partial(picker.move, 1),
            "pageup": lambda: picker.move(-picker.visible_rows),
            "pagedown": lambda: picker.move(picker.visible_rows),
            "home": partial(picker.move, -sys.maxsize),
            "end": partial(picker.move, sys.maxsize),
            "c-u": partial(picker.search, ""),
        }

    # One timer drives autoplay on the board, and reads more games while their list shows.

    def _reset_timer(self) -> None:
        state, loop = self._state, self._application.loop
        if self._timer:
            self._timer.cancel()
        if loop is None or state.closed:
            return
        if state.autoplay:
            self._timer = loop.call_later(1 / state.speed, self._autoplay_step)
        elif state.page is ReplayPage.GAMES and not state.games.complete:
            self._timer = loop.call_later(_PAUSE_BETWEEN_SLICES, self._read_more_games)

    def _autoplay_step(self) -> None:
        self._act(self._state.autoplay_step)
        self._application.invalidate()

    def _read_more_games(self) -> None:
        games, until = self._state.games, monotonic() + _SLICE
        while not games.complete and monotonic() < until:
            games.read_one()
        if games.complete or monotonic() > self._drawn_at + _PROGRESS_INTERVAL:
            self._application.invalidate()
        self._reset_timer()
