"""A page of text that covers the screen."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from stonecli.rulebook.pages import WIDTH
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.theme import ACCENT, TITLE, Theme
from stonecli.terminal.window import Action

_KEY_ROWS = {"up": -1, "down": 1, "pageup": -10, "pagedown space": 10}
_KEY_ROWS |= {"home": -sys.maxsize, "end": sys.maxsize}
_WHEEL_ROWS = 3


class TextPage:
    """The first line of a page is its title."""

    def __init__(self, theme: Theme, close: Action) -> None:
        self._theme = theme
        self._close = close
        self._top = 0

    def rewind(self) -> None:
        self._top = 0

    def keys(self) -> dict[str, Action]:
        scrolling = {key: partial(self._scroll, rows) for key, rows in _KEY_ROWS.items()}
        return {**scrolling, "escape enter c-j q ?": self._close}

    def _scroll(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)

    def draw(
        self, canvas: Canvas, text: Callable[[int], Sequence[str]], *buttons: tuple[str, Action]
    ) -> None:
        """`text` gives the lines for a width."""
        width, height = min(canvas.width - 2, WIDTH), canvas.height - 1
        left, lines = (canvas.width - width) // 2, text(width)
        self._top = top = min(self._top, max(len(lines) - height, 0))
        canvas.paragraph(Area(left, 0, width, height), lines[top : top + height])
        if not top:
            canvas.put(left, 0, lines[0], TITLE, width)
        canvas.wheels.append((canvas.area, lambda rows: self._scroll(rows * _WHEEL_ROWS)))
        back = " Esc: back to the board "
        x = canvas.button(left, height, back, self._theme.main_button, self._close) + 1
        for label, press in buttons:
            x = canvas.button(x, height, f" {label} ", self._theme.button, press) + 1
        if top + height < len(lines):
            canvas.put(x, height, f"{self._theme.either('↓', 'v')} more below", ACCENT)
