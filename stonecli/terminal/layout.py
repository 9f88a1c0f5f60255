"""Divides the window between a board, the panel beside it and a footer below both."""

from typing import NamedTuple

from stonecli.rules.variants import Rules
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.grid import grids
from stonecli.terminal.theme import Theme
from stonecli.terminal.wrapping import wrapped

_MIN_GAP, _GAP = 1, 2  # between the board and the panel
_MIN_PANEL_WIDTH, _USUAL_PANEL_WIDTH, _MAX_PANEL_WIDTH = 22, 32, 46
_MIN_PANEL_HEIGHT, _USUAL_PANEL_HEIGHT = 12, 20
_USUAL_WIDTH = 80
_MESSAGE_WIDTH = 44


class ScreenLayout(NamedTuple):
    board: BoardView
    panel: Area
    footer: Area


def arrange(canvas: Canvas, rules: Rules, theme: Theme, footer_height: int) -> ScreenLayout | None:
    """Centres the largest board that fits, with its panel and footer.

    If the window is too small for any, says so on the canvas and returns None.
    """
    free_height = canvas.height - footer_height
    *larger, smallest = grids(rules, theme)
    # Only the smallest board may squeeze the panel.
    choices = [(grid, _MIN_GAP + _USUAL_PANEL_WIDTH) for grid in larger]
    for grid, beside in (*choices, (smallest, _GAP + _MIN_PANEL_WIDTH)):
        board = BoardView(grid).area
        needed_width = board.width + beside
        needed_height = max(board.height, _MIN_PANEL_HEIGHT)
        if needed_width <= canvas.width and needed_height <= free_height:
            break
    else:
        draw_too_small(canvas, needed_width, needed_height + footer_height)
        return None
    free_width = canvas.width - board.width
    gap = _MIN_GAP if free_width == _MIN_GAP + _USUAL_PANEL_WIDTH else _GAP
    panel_width = min(free_width - gap, _MAX_PANEL_WIDTH)
    width = max(board.width + gap + panel_width, min(canvas.width, _USUAL_WIDTH))
    height = max(board.height, min(free_height, _USUAL_PANEL_HEIGHT))
    left, top = (canvas.width - width) // 2, (free_height - height) // 2
    return ScreenLayout(
        board=BoardView(grid, left, top + (height - board.height) // 2),
        panel=Area(left + board.width + gap, top, panel_width, height),
        footer=Area(left + 1, top + height, width - 1, footer_height),
    )


def draw_too_small(canvas: Canvas, needed_width: int, needed_height: int) -> None:
    """Tells the user how large the window has to be."""
    lines = wrapped(
        f"The window is too small: it is {canvas.width}x{canvas.height}, and this needs "
        f"{needed_width}x{needed_height}. Enlarge it, or leave with Ctrl-C and use --plain.",
        min(canvas.width, _MESSAGE_WIDTH),
    )
    left = max(canvas.width - _MESSAGE_WIDTH, 0) // 2
    top = max(canvas.height - len(lines), 0) // 2
    canvas.paragraph(Area(left, top, canvas.width - left, canvas.height), lines)
