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
from prompt_toolkit.data_structures import Point as ScreenPoint
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from stonecli.terminal.canvas import Canvas, Handler, StyledChar
from stonecli.terminal.theme import Theme

# A terminal that knows these shows a frame only once it is whole. Any other ignores them.
_FRAME_START, _FRAME_END = "\x1b[?2026h", "\x1b[?2026l"
_SIGNAL_EXIT_BASE = 128  # a shell reports death by a signal as this plus the signal's number
_HUNG_UP = 129  # SIGHUP, which Windows has no name for
_WHEEL_NOTCHES = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


@lru_cache(maxsize=8192)
def _screen_char(character: StyledChar) -> Char:
    return Char(*character)


class _CanvasWindow(Window):
    """Copies a canvas straight to the screen, which is much quicker than laying out text."""

    def __init__(self, draw: Callable[[Canvas], None], typing: Buffer) -> None:
        super().__init__(BufferControl(typing))
        self._draw = draw
        self._canvas = Canvas(0, 0)
        self._stale = False  # whether a click has changed things since the last frame

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        canvas = self._redraw(write_position.width, write_position.height)
        handlers: Any = dict.fromkeys(range(canvas.width), self._on_mouse)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(zip(row, map(_screen_char, row.values()), strict=True))
            mouse_handlers.mouse_handlers[y].update(handlers)
        screen.height = canvas.height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, ScreenPoint(*canvas.caret or (0, 0)))

    def _redraw(self, width: int, height: int) -> Canvas:
        self._canvas, self._stale = Canvas(width, height), False
        self._draw(self._canvas)
        return self._canvas

    def _on_mouse(self, event: MouseEvent) -> Any:
        """Returns None to have a new frame drawn, or NotImplemented if nothing has changed."""
        canvas, (x, y) = self._canvas, event.position
        if event.event_type == MouseEventType.MOUSE_MOVE:
            return None if canvas.on_hover and canvas.on_hover(x, y) else NotImplemented
        if event.event_type in _WHEEL_NOTCHES:
            for area, scroll in reversed(canvas.wheel_areas):
                if area.contains(x, y):
                    scroll(_WHEEL_NOTCHES[event.event_type])
                    return None
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            if self._stale:  # a click that follows another before the screen has caught up
                canvas = self._redraw(canvas.width, canvas.height)
            for area, click in reversed(canvas.click_areas):
                if area.contains(x, y):
                    click(x, y)
                    self._stale = True
                    return None
        return NotImplemented


def bind(keys: KeyBindings, handlers: Mapping[str, Handler], when: FilterOrBool = True) -> None:
    """Binds keys by their prompt_toolkit names. `"left b"` gives one handler two keys."""
    for names, handler in handlers.items():
        for name in names.split():
            keys.add(name, filter=when, eager=True)(partial(_on_key, handler))


def _on_key(handler: Handler, _event: object) -> None:
    handler()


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
    """Builds an application for `run`. `draw` makes each frame, and unbound keys edit `typing`."""
    window = _CanvasWindow(draw, typing)
    bind(keys, {"c-r c-s c-x c-q": lambda: None})  # no searches or macros

    @keys.add("c-c", eager=True)
    @keys.add("<sigint>")
    def _interrupt(_event: object) -> None:
        _leave(application, KeyboardInterrupt())

    application: Application[None] = Application(
        Layout(window),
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


def run(application: Application[None], on_start: Handler) -> None:
    """Shows the screen until `application.exit()`.

    Ctrl-C, a signal or a handler's exception is raised from here, once the terminal is restored.
    """
    numbers = (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGQUIT"))
    handlers = {number: signal.getsignal(number) for number in numbers if number}

    def start() -> None:
        loop = application.loop
        assert loop
        loop.set_exception_handler(
            lambda _, error: _leave(application, error.get("exception") or RuntimeError(error))
        )
        for number in handlers:
            reason = SystemExit(_SIGNAL_EXIT_BASE + number)
            with suppress(NotImplementedError):  # Windows
                loop.add_signal_handler(number, _leave, application, reason)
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
    finally:
        for number, handler in handlers.items():  # asyncio leaves the system's defaults
            signal.signal(number, handler)


def _leave(application: Application[None], reason: BaseException) -> None:
    if application.is_running and not application.is_done:
        application.exit(exception=reason)
