"""Connects the keys, the mouse and the clock to the replayer."""

import sys
from asyncio import TimerHandle
from functools import partial
from time import monotonic

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from stonecli.replay.controller import Position, ReplayController
from stonecli.replay.game_list import GameList
from stonecli.replay.pages import page_lines
from stonecli.replay.state import Page, State
from stonecli.replay.view import View
from stonecli.terminal import window
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.page import TextPage
from stonecli.terminal.theme import Theme
from stonecli.terminal.window import Action

_LEAP = 10  # turns
_READING_SLICE = 0.02  # seconds of reading games between two looks at the keyboard
_READING_FRAME = 0.25  # and between two frames that only show how far it has come


def watch(
    shelf: GameList, study: ReplayController | None, speed: float, ascii_only: bool
) -> Position | None:
    """Starts at the list of games if no study is open. Returns a position to play on from."""
    state = State(shelf, study, speed)
    _Screen(state, Theme.detect(ascii_only)).run()
    return state.position


class _Screen:
    def __init__(self, state: State, theme: Theme) -> None:
        self._state = state
        self._theme = theme
        self._view = View(state, theme, self._act)
        self._page = TextPage(theme, partial(self._act, state.escape))
        self._timer: TimerHandle | None = None
        self._drawn_at = 0.0
        self._application = window.full_screen(self._draw, self._keys(), theme, Buffer())

    def run(self) -> None:
        window.run(self._application, self._wind_up)

    def _draw(self, canvas: Canvas) -> None:
        state, self._drawn_at = self._state, monotonic()
        if state.page is Page.BOARD:
            self._view.draw(canvas)
        elif state.page is Page.GAMES:
            state.picker.draw(
                canvas, self._theme, state.news, lambda game: self._act(partial(state.open, game))
            )
        else:
            self._page.draw(canvas, partial(page_lines, state, self._theme))

    def _act(self, action: Action) -> None:
        if self._state.done:
            return
        if self._state.page is Page.BOARD:
            self._page.rewind()
        self._state.attempt(action)
        if self._state.done:
            self._application.exit()
        self._wind_up()

    # The one timer drives autoplay at the board, and reads on while the list of games shows.

    def _wind_up(self) -> None:
        state, loop = self._state, self._application.loop
        if self._timer:
            self._timer.cancel()
        if loop is None or state.done:
            return
        if state.playing:
            self._timer = loop.call_later(1 / state.speed, self._tick)
        elif state.page is Page.GAMES and not state.shelf.complete:
            self._timer = loop.call_later(0.001, self._read_on)

    def _tick(self) -> None:
        self._act(self._state.tick)
        self._application.invalidate()

    def _read_on(self) -> None:
        shelf, until = self._state.shelf, monotonic() + _READING_SLICE
        while not shelf.complete and monotonic() < until:
            shelf.read_one()
        if shelf.complete or monotonic() > self._drawn_at + _READING_FRAME:
            self._application.invalidate()
        self._wind_up()

    # Keys.

    def _keys(self) -> KeyBindings:
        keys, state = KeyBindings(), self._state
        listing = Condition(lambda: state.page is Page.GAMES)
        at_board = Condition(lambda: state.page is Page.BOARD)

        def bind(actions: dict[str, Action], when: FilterOrBool) -> None:
            window.bind(keys, {key: partial(self._act, do) for key, do in actions.items()}, when)

        @keys.add("<any>")
        @keys.add("<bracketed-paste>")
        def _type(event: KeyPressEvent) -> None:
            text = event.data.strip("\r\n")
            if listing() and text.isprintable():
                self._act(partial(state.picker.search, state.picker.words + text))

        bind(self._board_keys(), at_board)
        bind(self._list_keys(), listing)
        bind({**self._page.keys(), "i": state.escape}, ~at_board & ~listing)
        bind({"enter c-j": state.confirm, "backspace": state.erase}, at_board | listing)
        bind({"escape": state.escape, "c-d": state.quit}, True)
        return keys

    def _board_keys(self) -> dict[str, Action]:
        state = self._state
        return {
            "right n": partial(state.move, ReplayController.forward),
            "left b": partial(state.move, ReplayController.back),
            "pagedown": partial(state.move, lambda study: study.forward(_LEAP)),
            "pageup": partial(state.move, lambda study: study.back(_LEAP)),
            "home s": partial(state.move, ReplayController.start),
            "end e": partial(state.move, ReplayController.end),
            "down v": state.enter_variation,
            "up l": partial(state.move, ReplayController.leave),
            "tab": state.next_choice,
            "space": state.toggle_autoplay,
            "+ =": partial(state.change_speed, True),
            "-": partial(state.change_speed, False),
            "]": partial(state.open_neighbour, 1),
            "[": partial(state.open_neighbour, -1),
            "g": partial(state.show, Page.GAMES),
            "i": partial(state.show, Page.DETAILS),
            "? h f1": partial(state.show, Page.HELP),
            "p": state.play_on,
            "q": state.quit,
            **{digit: partial(state.type_digit, digit) for digit in "0123456789"},
        }

    def _list_keys(self) -> dict[str, Action]:
        picker = self._state.picker
        return {
            "up": partial(picker.move, -1),
            "down": partial(picker.move, 1),
            "pageup": lambda: picker.move(-picker.rows),
            "pagedown": lambda: picker.move(picker.rows),
            "home": partial(picker.move, -sys.maxsize),
            "end": partial(picker.move, sys.maxsize),
            "c-u": partial(picker.search, ""),
        }
