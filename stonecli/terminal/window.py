"""Runs a full screen: draws canvases, passes on the mouse, and always restores the terminal."""

import errno
import os
import signal
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point as Position
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from stonecli.terminal.canvas import Canvas, Cell
from stonecli.terminal.theme import Theme

Action = Callable[[], object]

# A terminal that knows these shows a frame only once it is whole. Any other ignores them.
_FRAME_START, _FRAME_END = "\x1b[?2026h", "\x1b[?2026l"
_HUNG_UP = 129
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


@lru_cache(maxsize=8192)
def _character(cell: Cell) -> Char:
    return Char(*cell)


class _Surface(Window):
    """Copies a canvas straight to the screen, which is much quicker than laying out text."""

    def __init__(self, draw: Callable[[Canvas], None], typing: Buffer) -> None:
        super().__init__(BufferControl(typing))
        self._draw = draw
        self._canvas = Canvas(0, 0)
        self.stale = False

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        canvas = self._redrawn(write_position.width, write_position.height)
        handlers: Any = dict.fromkeys(range(canvas.width), self._on_mouse)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(zip(row, map(_character, row.values()), strict=True))
            mouse_handlers.mouse_handlers[y].update(handlers)
        screen.height = canvas.height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, Position(*canvas.caret or (0, 0)))

    def _redrawn(self, width: int, height: int) -> Canvas:
        self._canvas, self.stale = Canvas(width, height), False
        self._draw(self._canvas)
        return self._canvas

    def _on_mouse(self, event: MouseEvent) -> Any:
        """NotImplemented tells prompt_toolkit that nothing has changed."""
        canvas, (x, y) = self._canvas, event.position
        if event.event_type == MouseEventType.MOUSE_MOVE:
            return None if canvas.hover and canvas.hover(x, y) else NotImplemented
        if event.event_type in _WHEEL:
            for area, turn_wheel in reversed(canvas.wheels):
                if area.holds(x, y):
                    turn_wheel(_WHEEL[event.event_type])
                    return None
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            if self.stale:  # a click that follows another before the screen has caught up
                canvas = self._redrawn(canvas.width, canvas.height)
            for area, click in reversed(canvas.clicks):
                if area.holds(x, y):
                    click(x, y)
                    self.stale = True
                    return None
        return NotImplemented


def bind(keys: KeyBindings, actions: Mapping[str, Action], when: FilterOrBool = True) -> None:
    """An action may have several keys, with spaces between their names."""
    for names, action in actions.items():
        for name in names.split():
            keys.add(name, filter=when, eager=True)(partial(_on_key, action))


def _on_key(action: Action, _event: object) -> None:
    action()


def _start_frame(application: Application[None]) -> None:
    if isinstance(application.output, Vt100_Output):
        application.output.write_raw(_FRAME_START)  # flushed with the frame


def _end_frame(application: Application[None]) -> None:
    if isinstance(application.output, Vt100_Output):
        application.output.write_raw(_FRAME_END)
        application.output.flush()


def full_screen(
    draw: Callable[[Canvas], None], keys: KeyBindings, theme: Theme, typing: Buffer
) -> Application[None]:
    """`draw` makes each frame. Keys that `keys` does not bind edit `typing`."""
    surface = _Surface(draw, typing)
    bind(keys, {"c-r c-s c-x c-q": lambda: None})  # prompt_toolkit's searches and macros

    @keys.add("c-c", eager=True)
    @keys.add("<sigint>")
    def _interrupt(_event: object) -> None:
        _leave(application, KeyboardInterrupt())

    application: Application[None] = Application(
        Layout(surface),
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
        color_depth=ColorDepth.DEPTH_8_BIT if theme.colour else ColorDepth.DEPTH_1_BIT,
        include_default_pygments_style=False,
        enable_page_navigation_bindings=False,
        max_render_postpone_time=None,
        before_render=_start_frame,
        after_render=_end_frame,
    )
    application.ttimeoutlen = 0.1  # how long Esc waits to become an arrow key
    return application


def run(application: Application[None], on_start: Action) -> None:
    """Until `application.exit()`. Ctrl-C, a signal or a fault is raised once the screen is gone."""

    def start() -> None:
        loop = application.loop
        assert loop
        loop.set_exception_handler(
            lambda _, fault: _leave(application, fault.get("exception") or RuntimeError(fault))
        )
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            if number := getattr(signal, name, None):
                with suppress(NotImplementedError):  # Windows
                    loop.add_signal_handler(number, _leave, application, SystemExit(128 + number))
        on_start()

    try:
        application.run(pre_run=start, set_exception_handler=False)
    except (EOFError, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.EIO:
            raise
        # The terminal was closed. Whatever is still printed must not fail in turn.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(nowhere, stream.fileno())
        raise SystemExit(_HUNG_UP) from None


def _leave(application: Application[None], reason: BaseException) -> None:
    if application.is_running and not application.is_done:
        application.exit(exception=reason)
