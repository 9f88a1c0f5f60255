"""Runs the full screen: draws canvases, passes on the mouse, and always restores the terminal."""

import errno
import os
import signal
import sys
from abc import ABC, abstractmethod
from asyncio import TimerHandle
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from time import monotonic
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point as ScreenPoint
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import DynamicKeyBindings, KeyBindings, merge_key_bindings
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Frame
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from stonecli.terminal.canvas import Canvas, Handler, StyledChar
from stonecli.terminal.commands import Link
from stonecli.terminal.controller import Controller
from stonecli.terminal.engine_thread import EngineThread
from stonecli.terminal.theme import Theme

# A terminal that knows these shows a frame only once it is whole. Any other ignores them.
_FRAME_START, _FRAME_END = "\x1b[?2026h", "\x1b[?2026l"
_SIGNAL_EXIT_BASE = 128  # a shell reports death by a signal as this plus the signal's number
_HUNG_UP = 129  # SIGHUP, which Windows has no name for
_DOUBLE_CLICK_SECONDS = 0.4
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
        self._last_click, self._ignores_until = (0, 0), 0.0  # a second click there

    def write_to_screen(
        self,
        screen: Frame,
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
            if (x, y) == self._last_click and monotonic() < self._ignores_until:
                return NotImplemented
            if self._stale:  # a click that follows another before the screen has caught up
                canvas = self._redraw(canvas.width, canvas.height)
            is_single = any(area.contains(x, y) for area in canvas.single_click_areas)
            for area, click in reversed(canvas.click_areas):
                if area.contains(x, y):
                    click(x, y)
                    self._stale, self._last_click = True, (x, y)
                    self._ignores_until = monotonic() + _DOUBLE_CLICK_SECONDS if is_single else 0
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


class Screen(ABC):
    """Fills the window on behalf of one controller. `follow` leads to another place."""

    def __init__(
        self, window: "FullScreen", controller: Controller, follow: Callable[[Link], None]
    ) -> None:
        self.window = window
        self.controller = controller
        self.follow = follow
        self.keys = KeyBindings()  # any other key edits `window.typing`

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def on_shown(self) -> None:  # noqa: B027 (few screens have anything to do)
        """Is called each time that this screen takes the window."""


class FullScreen:
    """The terminal's whole window. It stays open while one screen follows another."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.typing = Buffer(multiline=False)
        self._screen: Screen | None = None
        self._timer: TimerHandle | None = None
        keys = KeyBindings()
        bind(keys, {"c-r c-s c-x c-q": lambda: None})  # no searches or macros
        bind(keys, {"c-c <sigint>": partial(self._leave, KeyboardInterrupt())})
        screen_keys = DynamicKeyBindings(lambda: self._screen.keys if self._screen else None)
        self._application: Application[None] = Application(
            Layout(_CanvasWindow(self._draw, self.typing)),
            key_bindings=merge_key_bindings([keys, screen_keys]),
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_8_BIT if theme.colour else ColorDepth.DEPTH_1_BIT,
            include_default_pygments_style=False,
            enable_page_navigation_bindings=False,
            max_render_postpone_time=None,
            before_render=_start_frame,
            after_render=_end_frame,
            input=create_input(always_prefer_tty=True),  # the games may have come by a pipe
        )
        self._application.ttimeoutlen = 0.1  # how long Esc waits to become an arrow key
        self.engine = EngineThread(self._application)

    def show(self, screen: Screen) -> None:
        self.stop_timer()
        self.typing.reset()
        self._screen = screen
        screen.on_shown()

    def close(self) -> None:
        self.stop_timer()
        if not self._application.is_done:
            self._application.exit()

    def set_timer(self, seconds: float, handler: Handler) -> None:
        """Has the handler called once, in place of any that is still waiting."""
        self.stop_timer()
        if loop := self._application.loop:
            self._timer = loop.call_later(seconds, handler)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def redraw(self) -> None:
        """Asks for a new frame. A key or a click does so by itself."""
        self._application.invalidate()

    def run(self, on_start: Handler) -> None:
        """Calls `on_start`, which shows the first screen, and goes on until `close`.

        Ctrl-C, a signal or a handler's exception is raised from here, with the terminal restored.
        """
        numbers = (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGQUIT"))
        handlers = {number: signal.getsignal(number) for number in numbers if number}

        def start() -> None:
            loop = self._application.loop
            assert loop
            loop.set_exception_handler(
                lambda _, error: self._leave(error.get("exception") or RuntimeError(error))
            )
            for number in handlers:
                reason = SystemExit(_SIGNAL_EXIT_BASE + number)
                with suppress(NotImplementedError):  # Windows
                    loop.add_signal_handler(number, self._leave, reason)
            on_start()

        try:
            with self.engine.enabled():
                self._application.run(pre_run=start, set_exception_handler=False)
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

    def _draw(self, canvas: Canvas) -> None:
        if self._screen:
            self.engine.start_any_new_task(self._screen.controller)
            self._screen.draw(canvas)

    def _leave(self, reason: BaseException) -> None:
        if self._application.is_running and not self._application.is_done:
            self._application.exit(exception=reason)
