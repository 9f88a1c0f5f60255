"""A page of text that covers the full screen, such as the rules or the help."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from stonecli.rulebook.pages import WIDTH
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.theme import ACCENT, TITLE, Theme

_ROWS_BY_KEY = {
    "up": -1,
    "down": 1,
    "pageup": -10,
    "pagedown space": 10,
    "home": -sys.maxsize,
    "end": sys.maxsize,
}
_ROWS_BY_WHEEL = 3


class TextPage:
    """Draws a page, and remembers how far it is scrolled. `close` is called to leave it."""

    def __init__(self, theme: Theme, close: Handler) -> None:
        self._theme = theme
        self._close = close
        self._top = 0

    def rewind(self) -> None:
        self._top = 0

    def keys(self) -> dict[str, Handler]:
        """The keys that scroll and close the page, for `window.bind`."""
        scrolling = {key: partial(self._scroll, rows) for key, rows in _ROWS_BY_KEY.items()}
        return {**scrolling, "escape enter c-j": self._close}

    def draw(
        self,
        canvas: Canvas,
        lines_for: Callable[[int], Sequence[str]],
        more_buttons: Mapping[str, Handler] | None = None,
    ) -> None:
        """`lines_for` is given a width, and returns the page's lines. The first is its title."""
        width, height = min(canvas.width - 2, WIDTH), canvas.height - 1
        left, lines = (canvas.width - width) // 2, lines_for(width)
        self._top = top = min(self._top, max(len(lines) - height, 0))
        canvas.paragraph(Area(left, 0, width, height), lines[top : top + height])
        if top == 0:
            canvas.put(left, 0, lines[0], TITLE, width)
        canvas.on_wheel(canvas.area, lambda notches: self._scroll(notches * _ROWS_BY_WHEEL))
        back = " Esc: back to the board "
        x = canvas.button(left, height, back, self._theme.main_button, self._close) + 1
        for label, press in (more_buttons or {}).items():
            x = canvas.button(x, height, f" {label} ", self._theme.button(height), press) + 1
        if top + height < len(lines):
            canvas.put(x, height, f"{self._theme.either('↓', 'v')} more below", ACCENT)

    def _scroll(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)
