"""Connects the keys and the mouse to a presenter."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyPressEvent

from stonecli.rules.turns import Point
from stonecli.terminal.board_screen.state import BoardScreenState
from stonecli.terminal.board_screen.view import BoardScreenView
from stonecli.terminal.canvas import Canvas, Handler
from stonecli.terminal.commands import Link, Page
from stonecli.terminal.presenter import Presenter
from stonecli.terminal.window import FullScreen, Screen, bind

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SHORTCUTS = {"c-z": "undo", "c-y": "redo", "c-n": "hint", "c-t": "threats", "f1": "help"}
_PAGE_ROWS = 10


class BoardScreen(Screen):
    """Its buttons and shortcuts work by entering the command that they name."""

    def __init__(
        self, window: FullScreen, presenter: Presenter, follow: Callable[[Link], None]
    ) -> None:
        super().__init__(window, presenter.controller, follow)
        self._presenter = presenter
        self._state = BoardScreenState(window.theme, window.typing)
        self._view = BoardScreenView(self._state, presenter, self._enter, self._on_click, follow)
        self._bind_keys()

    def draw(self, canvas: Canvas) -> None:
        state, task = self._state, self.controller.engine_task
        state.notices = self.controller.take_notices() or state.notices
        state.waiting_for = task.label + self.window.engine.dots if task else ""
        self._view.draw(canvas)

    def _bind_keys(self) -> None:
        keys, state = self.keys, self._state
        on_page = Condition(lambda: state.page is not None)
        wants_text = Condition(lambda: self._presenter.display().prompt.free_text)
        nothing_typed = Condition(lambda: not state.typing.text)

        def command(word: str) -> Handler:
            return partial(self._enter, f"/{word}")

        bind(keys, {**self._view.text_page.keys(), "tab": command("help")}, on_page)
        bind(keys, {"?": self._view.close_page}, on_page)
        board_keys: dict[str, Handler] = {
            **{key: command(word) for key, word in _SHORTCUTS.items()},
            "pageup": partial(state.scroll_panel, -_PAGE_ROWS),
            "pagedown": partial(state.scroll_panel, _PAGE_ROWS),
            "enter c-j": self._on_enter,
            "escape": self._on_escape,
        }
        bind(keys, board_keys, ~on_page)
        # While there is text, these keys edit it.
        arrows = {key: partial(self._on_arrow, *step) for key, step in _ARROWS.items()}
        bind(keys, {**arrows, "?": command("rules")}, ~on_page & nothing_typed & ~wants_text)
        bind(keys, {"c-d": command("quit")}, nothing_typed)

        @keys.add("<any>", filter=on_page)
        @keys.add("<bracketed-paste>")
        def _type(event: KeyPressEvent) -> None:
            """Typing on a page closes it, so that no letter is lost."""
            if event.data.isprintable() or event.key_sequence[0].key == "<bracketed-paste>":
                state.page = None
                state.typing.insert_text(" ".join(event.data.splitlines()))

    def _enter(self, line: str) -> None:
        self._before_action()
        request, before = None, self._presenter.display().prompt
        with self.controller.refusal_as_notice():
            request = self._presenter.enter(line)
        self._state.page = request if isinstance(request, Page) and request != Page.BOARD else None
        self._view.text_page.rewind()
        if before.free_text and self._presenter.display().prompt != before:
            self._state.typing.reset()  # half a reply that a button has made needless
        if isinstance(request, Link):
            self.follow(request)

    def _on_click(self, point: Point) -> None:
        self._state.cursor = None
        self._click(point)

    def _click(self, point: Point) -> None:
        self._before_action()
        with self.controller.refusal_as_notice():
            self._presenter.click(point)

    def _on_enter(self) -> None:
        """Enters what is typed, or else whatever the arrow keys are on."""
        state, prompt = self._state, self._presenter.display().prompt
        line = state.typing.text
        state.typing.reset()
        if line.strip() or prompt.free_text:
            self._enter(line)
        elif prompt.choices and state.selected_choice is not None:
            self._enter(prompt.choices[state.selected_choice % len(prompt.choices)])
        elif state.cursor and state.board_fits and prompt.takes_click(state.cursor):
            self._click(state.cursor)
        else:
            self._on_arrow(0, 0)

    def _on_arrow(self, right: int, up: int) -> None:
        """Moves among the prompt's choices, or over the board. The first press shows where."""
        state, display = self._state, self._presenter.display()
        rules, choices = display.scene.rules, display.prompt.choices
        if choices:
            selected = state.selected_choice
            state.selected_choice = (
                0 if selected is None else (selected + right - up) % len(choices)
            )
        elif state.cursor is None:
            state.cursor = display.first_stone or (rules.centre, *display.scene.last)[-1]
        elif rules.contains(moved := Point(state.cursor.column + right, state.cursor.row + up)):
            state.cursor = moved

    def _on_escape(self) -> None:
        self._before_action()
        if self._state.typing.text:
            self._state.typing.reset()
        elif not self.controller.cancel():
            self._state.cursor = None

    def _before_action(self) -> None:
        state = self._state
        state.notices, state.selected_choice, state.panel_scroll = [], None, 0
        self.controller.notices.clear()  # of an action that no frame has caught up with
