"""Rows of buttons, and the menu that leads from any board to the other places."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link
from stonecli.terminal.theme import Theme
from stonecli.words import display_width

_MENU = {"New game": Link.NEW_GAME, "My games": Link.MY_GAMES, "Puzzles": Link.PUZZLES}


class Button(NamedTuple):
    label: str
    press: Handler
    lit: bool = False
    repeats: bool = False  # whether a double click presses it twice


def menu_buttons(follow: Callable[[Link], object]) -> list[Button]:
    return [Button(label, partial(follow, link)) for label, link in _MENU.items()]


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    """The buttons, with as many in each row as fit the width."""
    rows: list[list[Button]] = []
    used = width
    for button in buttons:
        needed = display_width(button.label) + len("  ")
        if used + needed > width:
            rows.append([])
            used = 0
        rows[-1].append(button)
        used += needed + 1
    return rows


def draw_row(canvas: Canvas, area: Area, theme: Theme, buttons: Iterable[Button]) -> int:
    """Draws those that fit, in the area's first row. Returns the column after them."""
    x = area.x
    for button in buttons:
        # Without colour, only the brackets show which button is lit.
        label = f"[{button.label}]" if button.lit and not theme.colour else f" {button.label} "
        if x == area.x or x + display_width(label) <= area.right:
            style = theme.main_button if button.lit else theme.button(area.y)
            x = canvas.button(x, area.y, label, style, button.press, button.repeats) + 1
    return x


def draw_rows_at_bottom(
    canvas: Canvas, area: Area, theme: Theme, rows: Sequence[Sequence[Button]]
) -> Area:
    """Draws as many of the last rows as fit. Returns the area left above them."""
    rows = rows[max(len(rows) - area.height, 0) :]
    for y, row in enumerate(rows, area.bottom - len(rows)):
        draw_row(canvas, area.from_row(y), theme, row)
    return area._replace(height=area.height - len(rows))
