"""Connects the keys and the mouse to a game in play."""

from functools import partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from stonecli.play import commands, computer
from stonecli.play.commands import Request
from stonecli.play.controller import PlayController
from stonecli.play.prompts import YES, prompt_of
from stonecli.play.screen.engine_thread import EngineThread
from stonecli.play.screen.state import PlayScreenState
from stonecli.play.screen.view import PlayView
from stonecli.play.session import Phase
from stonecli.rules.turns import Point
from stonecli.terminal import window
from stonecli.terminal.canvas import Handler
from stonecli.terminal.theme import Theme

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SHORTCUTS = {"c-z": "undo", "c-y": "redo", "c-n": "hint", "c-t": "threats", "f1": "help"}
_PAGE_ROWS = 10


class PlayScreen:
    """The full screen. Its buttons and shortcuts work by entering the command that they name."""

    def __init__(self, controller: PlayController, ascii_only: bool) -> None:
        self._controller = controller
        self._state = state = PlayScreenState(controller, Theme.detect(ascii_only))
        self._view = PlayView(state, self._enter, self._on_click)
        self._application = window.full_screen(
            self._view.draw, self._keys(), state.theme, state.typing
        )
        self._engine = EngineThread(self._application, state, self._refresh)

    def run(self) -> None:
        """Shows the screen until the players leave."""
        with self._engine.enabled():
            window.run(self._application, self._refresh)

    def _keys(self) -> KeyBindings:
        keys, state = KeyBindings(), self._state
        on_page = Condition(lambda: state.page is not None)
        wants_text = Condition(lambda: prompt_of(self._controller).free_text)
        nothing_typed = Condition(lambda: not state.typing.text)

        def command(word: str) -> Handler:
            return partial(self._enter, f"/{word}")

        keys.add("<any>", filter=on_page)(lambda _event: None)
        window.bind(keys, {**self._view.text_page.keys(), "tab": command("help")}, on_page)
        board_keys: dict[str, Handler] = {
            **{key: command(word) for key, word in _SHORTCUTS.items()},
            "pageup": partial(state.scroll_panel, -_PAGE_ROWS),
            "pagedown": partial(state.scroll_panel, _PAGE_ROWS),
            "enter c-j": self._on_enter,
            "escape": self._on_escape,
        }
        window.bind(keys, board_keys, ~on_page)
        # While there is text, these keys edit it.
        arrows = {key: partial(self._on_arrow, *step) for key, step in _ARROWS.items()}
        window.bind(keys, {**arrows, "?": command("rules")}, ~on_page & ~wants_text & nothing_typed)
        window.bind(keys, {"c-d": command("quit")}, nothing_typed)

        @keys.add("<bracketed-paste>", filter=~on_page)
        def _paste(event: KeyPressEvent) -> None:
            state.typing.insert_text(" ".join(event.data.splitlines()))

        return keys

    def _enter(self, line: str) -> None:
        was_over = self._controller.session.phase is Phase.OVER
        request = commands.enter(self._controller, line)
        if request is Request.QUIT and not self._application.is_done:
            self._application.exit()
        session = self._controller.session
        if session.in_match and session.phase is Phase.OVER and not was_over:
            request = Request.TRANSCRIPT
        self._state.page = None if request in (Request.BOARD, Request.QUIT) else request
        self._view.text_page.rewind()
        self._after_action()

    def _on_click(self, point: Point) -> None:
        self._state.cursor = None
        commands.click(self._controller, point)
        self._after_action()

    def _on_enter(self) -> None:
        """Enters what is typed, or else whatever the arrow keys are on."""
        state, prompt = self._state, prompt_of(self._controller)
        line = state.typing.text
        state.typing.reset()
        if line.strip() or prompt.free_text:
            self._enter(line)
        elif prompt.choices and state.selected_choice is not None:
            self._enter(prompt.choices[state.selected_choice % len(prompt.choices)])
        elif unconfirmed := self._controller.unconfirmed:
            self._enter(YES if state.cursor in unconfirmed.points else "")
        elif state.cursor and state.board_fits and not prompt.choices:
            commands.click(self._controller, state.cursor)
            self._after_action()
        else:
            self._on_arrow(0, 0)

    def _on_arrow(self, right: int, up: int) -> None:
        """Moves among the prompt's choices, or over the board. The first press shows where."""
        state, choices = self._state, prompt_of(self._controller).choices
        if choices:
            selected = state.selected_choice
            state.selected_choice = (
                0 if selected is None else (selected + right - up) % len(choices)
            )
        elif state.cursor is None:
            state.cursor = self._latest_point()
        else:
            moved = Point(state.cursor.column + right, state.cursor.row + up)
            if self._controller.session.rules.contains(moved):
                state.cursor = moved

    def _latest_point(self) -> Point:
        game = self._controller.session.game
        if self._controller.first_stone:
            return self._controller.first_stone
        if game.history and game.history[-1].turn.points:
            return game.history[-1].turn.points[-1]
        return game.rules.centre

    def _on_escape(self) -> None:
        if self._state.typing.text:
            self._state.typing.reset()
        elif not self._controller.cancel():
            self._state.cursor = None
        self._after_action()

    def _after_action(self) -> None:
        state = self._state
        state.notices, state.selected_choice, state.panel_scroll = [], None, 0
        self._refresh()

    def _refresh(self) -> None:
        """Brings the screen's state up to date with the controller."""
        controller, state = self._controller, self._state
        if controller.notices:
            # The computer's turn must not sweep away a failure to save before it has been read.
            warnings = [notice for notice in state.notices if notice.alert and not notice.point]
            state.notices, controller.notices = controller.notices, []
            if controller.file.error:
                state.notices += warnings
        state.threats = []
        if controller.shows_threats and not controller.session.decided:
            state.threats = computer.threats(controller.session.game)
        self._engine.start_any_new_task()
