"""Connects the keys, the mouse and the computer's thread to a table."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from stonecli.play import commands, computer
from stonecli.play.commands import Request
from stonecli.play.computer import Advice, Decision, Thought
from stonecli.play.controller import Table
from stonecli.play.prompts import prompt_of
from stonecli.play.session import Stage
from stonecli.play.state import State
from stonecli.play.view import View, page_lines
from stonecli.rules.turns import Point
from stonecli.terminal import window
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.page import TextPage
from stonecli.terminal.theme import Theme

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SHORTCUTS = {"c-z": "undo", "c-y": "redo", "c-n": "hint", "c-t": "threats", "f1": "help"}
_PAUSE = 0.35  # seconds before the computer's turn shows, so that the eye can follow
_BEAT = 0.3


class PlayScreen:
    def __init__(self, table: Table, ascii_only: bool = False) -> None:
        self._table = table
        self._state = State(table, Theme.detect(ascii_only))
        self._running: Thought | None = None
        self._view = View(self._state, self._enter, self._click)
        self._page = TextPage(self._state.theme, self._close_page)
        self._application = window.full_screen(
            self._draw, self._keys(), self._state.theme, self._state.typing
        )

    def run(self) -> None:
        interval = sys.getswitchinterval()
        sys.setswitchinterval(0.0005)  # or each key would queue behind the search, many times over
        try:
            window.run(self._application, self._catch_up)
        finally:
            sys.setswitchinterval(interval)
            if self._running:
                self._running.stop.set()

    def _draw(self, canvas: Canvas) -> None:
        if request := self._state.page:
            keys = ("Tab: keys and commands", partial(self._enter, "/help"))
            text = partial(page_lines, request, self._table)
            self._page.draw(canvas, text, *[keys] * (request is Request.RULES))
        else:
            self._view.draw(canvas)

    # What the players do.

    def _close_page(self) -> None:
        self._state.page = None

    def _enter(self, line: str) -> None:
        state = self._state
        stage = self._table.sitting.stage
        request = commands.enter(self._table, line)
        if request is Request.QUIT and not self._application.is_done:
            self._application.exit()
        sitting = self._table.sitting
        if sitting.round and sitting.stage is Stage.OVER and stage is not Stage.OVER:
            request = Request.TRANSCRIPT
        state.page = None if request in (Request.BOARD, Request.QUIT) else request
        self._page.rewind()
        self._acted()

    def _click(self, point: Point) -> None:
        self._state.cursor = None
        commands.click(self._table, point)
        self._acted()

    def _on_enter(self) -> None:
        state, prompt = self._state, prompt_of(self._table)
        line = state.typing.text
        state.typing.reset()
        if line.strip() or prompt.free_text:
            self._enter(line)
        elif prompt.replies and state.reply is not None:
            self._enter(prompt.replies[state.reply % len(prompt.replies)])
        elif self._table.doubted:
            self._enter("yes" if state.cursor in self._table.doubted.points else "")
        elif state.cursor and state.fits and not prompt.replies:
            commands.click(self._table, state.cursor)
            self._acted()
        else:
            self._on_arrow(0, 0)

    def _on_arrow(self, across: int, up: int) -> None:
        state, sitting = self._state, self._table.sitting
        rules, replies = sitting.rules, prompt_of(self._table).replies
        if replies:
            state.reply = 0 if state.reply is None else (state.reply + across - up) % len(replies)
        elif state.cursor is None:
            last = sitting.game.history[-1].turn.points if sitting.game.history else ()
            state.cursor = self._table.pending or (last[-1] if last else rules.centre)
        elif rules.contains(moved := Point(state.cursor.column + across, state.cursor.row + up)):
            state.cursor = moved

    def _on_escape(self) -> None:
        if self._state.typing.text:
            self._state.typing.reset()
        elif not self._table.cancel():
            self._state.cursor = None
        self._acted()

    def _scroll(self, rows: int) -> None:
        self._state.scroll += rows

    def _keys(self) -> KeyBindings:
        keys, state = KeyBindings(), self._state
        reading = Condition(lambda: state.page is not None)
        writing = Condition(lambda: prompt_of(self._table).free_text)
        blank = Condition(lambda: not state.typing.text)

        keys.add("<any>", filter=reading)(lambda _event: None)
        window.bind(keys, {**self._page.keys(), "tab": partial(self._enter, "/help")}, reading)
        at_board = {key: partial(self._enter, f"/{word}") for key, word in _SHORTCUTS.items()}
        at_board |= {"pageup": partial(self._scroll, -10), "pagedown": partial(self._scroll, 10)}
        window.bind(
            keys, {**at_board, "enter c-j": self._on_enter, "escape": self._on_escape}, ~reading
        )
        untyped = {key: partial(self._on_arrow, *step) for key, step in _ARROWS.items()}
        untyped["?"] = partial(self._enter, "/rules")
        window.bind(keys, untyped, ~reading & ~writing & blank)
        window.bind(keys, {"c-d": partial(self._enter, "/quit")}, blank)

        @keys.add("<bracketed-paste>", filter=~reading)
        def _paste(event: KeyPressEvent) -> None:
            state.typing.insert_text(" ".join(event.data.splitlines()))

        return keys

    # Keeping up with the table.

    def _acted(self) -> None:
        self._state.news, self._state.reply, self._state.scroll = [], None, 0
        self._catch_up()

    def _catch_up(self) -> None:
        table, state = self._table, self._state
        if table.news:
            # The computer's turn must not sweep away a warning before it has been read.
            warnings = [notice for notice in state.news if notice.alert and not notice.point]
            state.news, table.news = table.news + warnings * bool(table.file.error), []
        marking = table.shows_threats and not table.sitting.decided
        state.threats = computer.threats(table.sitting.game) if marking else []
        loop = self._application.loop
        if loop and table.thought and table.thought is not self._running:
            self._running = table.thought
            loop.call_later(0.01, self._start, table.thought)  # after this frame is drawn

    def _start(self, thought: Thought) -> None:
        threading.Thread(
            target=self._think, args=(thought, self._table.computer_to_act), daemon=True
        ).start()
        self._beat(thought)

    def _think(self, thought: Thought, pause: bool) -> None:
        """In the computer's own thread."""
        loop, started = self._application.loop, monotonic()
        try:
            done: Callable[[], None] = partial(self._conclude, thought, thought.run())
        except Exception as fault:
            done = partial(_raise, fault)
        thought.stop.wait(pause * _PAUSE - (monotonic() - started))
        if loop:
            with suppress(RuntimeError):  # the screen has closed meanwhile
                loop.call_soon_threadsafe(done)

    def _conclude(self, thought: Thought, conclusion: Decision | Advice) -> None:
        if not self._application.is_done:
            self._table.conclude(thought, conclusion)
            self._catch_up()
            self._application.invalidate()

    def _beat(self, thought: Thought) -> None:
        if thought is self._table.thought and self._application.loop:
            self._state.beat += 1
            self._application.invalidate()
            self._application.loop.call_later(_BEAT, self._beat, thought)


def _raise(fault: Exception) -> None:
    raise fault
