"""Runs the full screen: draws canvases, passes on the mouse, and always restores the terminal."""

import errno
import os
import signal
import sys
from asyncio import TimerHandle
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point as ScreenPoint
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, Layout
from prompt_toolkit.layout import Window as ToolkitWindow
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Frame
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from stonecli.ui.canvas import Canvas, Handler, StyledChar
from stonecli.ui.engine_thread import EngineThread
from stonecli.ui.theme import Theme
from stonecli.words import display_width

# A terminal that knows these shows a frame only once it is whole. Any other ignores them.
_FRAME_START, _FRAME_END = "\x1b[?2026h", "\x1b[?2026l"
_SIGNAL_EXIT_BASE = 128  # a shell reports death by a signal as this plus the signal's number
_HUNG_UP = 129  # SIGHUP, which Windows has no name for
_DOUBLE_CLICK_SECONDS = 0.4
_BLANK, _END_OF_ROW = Char(" ", ""), Char("|", "")
_WHEEL_NOTCHES = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


@lru_cache(maxsize=8192)
def _screen_char(character: StyledChar) -> Char:
    char = Char(*character)
    char.width = display_width(character[0])  # the toolkit adds up the parts of a joined emoji
    return char


def _copy(row: dict[int, StyledChar], columns: Iterable[int], frame: Frame, y: int) -> None:
    frame.data_buffer[y] = defaultdict(
        lambda: _BLANK, {x: _screen_char(row[x]) for x in columns if x in row}
    )


class _CanvasWindow(ToolkitWindow):
    """Copies a canvas straight to the screen, which is much quicker than laying out text."""

    def __init__(self, draw: Callable[[Canvas], None], typing: Buffer) -> None:
        super().__init__(BufferControl(typing))
        self._draw = draw
        self._canvas = self._on_show = Canvas(0, 0)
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
        handlers: Any = defaultdict(lambda: self._on_mouse)
        last = get_app().renderer.last_rendered_screen
        for y, row in enumerate(canvas.rows):
            mouse_handlers.mouse_handlers[y] = handlers
            if last is None:
                _copy(row, row, screen, y)
                continue
            # The toolkit compares two frames slowly, so both lack whatever is the same in them.
            old = self._on_show.rows[y]
            changed = {x for x, _ in row.items() ^ old.items()} if row != old else set()
            for frame, cells in ((last, old), (screen, row)):
                _copy(cells, changed, frame, y)
                if changed:  # it would erase the rest of a row that seemed to have grown shorter
                    frame.data_buffer[y][max(changed) + 1] = _END_OF_ROW
        self._on_show = canvas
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
            for area, scroll in reversed(canvas.wheels):
                if area.contains(x, y):
                    scroll(_WHEEL_NOTCHES[event.event_type])
                    return None
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            if (x, y) == self._last_click and monotonic() < self._ignores_until:
                return NotImplemented
            if self._stale:  # a click that follows another before the screen has caught up
                canvas = self._redraw(canvas.width, canvas.height)
            for area, click in reversed(canvas.clicks):
                if area.contains(x, y):
                    once = click(x, y)
                    self._stale, self._last_click = True, (x, y)
                    self._ignores_until = monotonic() + _DOUBLE_CLICK_SECONDS if once else 0
                    return None
        return NotImplemented


def _start_frame(application: Application[None]) -> None:
    if isinstance(application.output, Vt100_Output):
        application.output.write_raw(_FRAME_START)  # flushed with the frame


def _end_frame(application: Application[None]) -> None:
    if isinstance(application.output, Vt100_Output):
        application.output.write_raw(_FRAME_END)
        application.output.flush()


class Window:
    """The terminal's whole window. Any key that `keys` leave alone edits `typing`."""

    def __init__(self, theme: Theme, draw: Callable[[Canvas], None], keys: KeyBindings) -> None:
        self.typing = Buffer(multiline=False)
        self._timer: TimerHandle | None = None
        for key in ("c-c", "<sigint>"):
            keys.add(key, eager=True)(lambda _event: self._leave(KeyboardInterrupt()))
        self._application: Application[None] = Application(
            Layout(_CanvasWindow(draw, self.typing)),
            key_bindings=keys,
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

    def close(self) -> None:
        self.stop_timer()
        if not self._application.is_done:
            self._application.exit()

    def set_timer(self, seconds: float, handler: Handler) -> None:
        """Has the handler called once, and a frame drawn, unless one is waiting already."""

        def ring() -> None:
            self._timer = None
            handler()
            self._application.invalidate()

        if (loop := self._application.loop) and not self._timer:
            self._timer = loop.call_later(seconds, ring)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def run(self) -> None:
        """Goes on until `close`.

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

    def _leave(self, reason: BaseException) -> None:
        if self._application.is_running and not self._application.is_done:
            self._application.exit(exception=reason)
