"""Shares a window between a board, the panel beside it and some rows below."""

from typing import NamedTuple

from stonecli.rules.variants import Rules
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Area, Canvas, wrapped
from stonecli.terminal.theme import Theme

_GAP = 2
_NARROWEST_PANEL = 22
_WIDEST_PANEL = 46
_LOWEST_PANEL = 12
_USUAL_WIDTH = 80


class Layout(NamedTuple):
    board: BoardView
    panel: Area
    footer: Area


def arrange(canvas: Canvas, rules: Rules, theme: Theme, footer_rows: int) -> Layout | None:
    """The layout, centred. If the window is too small, says so on the canvas and returns None."""
    height = canvas.height - footer_rows
    board = BoardView.fitting(rules, theme, canvas.width - _GAP - _NARROWEST_PANEL, height)
    if board is None or height < _LOWEST_PANEL:
        least = BoardView.smallest(rules, theme).area
        rows = max(least.height, _LOWEST_PANEL) + footer_rows
        too_small(canvas, least.width + _GAP + _NARROWEST_PANEL, rows)
        return None
    panel_width = min(canvas.width - board.area.width - _GAP, _WIDEST_PANEL)
    width = max(board.area.width + _GAP + panel_width, min(canvas.width, _USUAL_WIDTH))
    body = max(board.area.height, min(height, 20))
    left, top = (canvas.width - width) // 2, (height - body) // 2
    board = board.moved(left, top + (body - board.area.height) // 2)
    panel = Area(board.area.right + _GAP, top, panel_width, body)
    return Layout(board, panel, Area(left + 1, top + body, width - 1, footer_rows))


def too_small(canvas: Canvas, columns: int, rows: int) -> None:
    lines = wrapped(
        f"The window is too small: it is {canvas.width}x{canvas.height}, and this needs "
        f"{columns}x{rows}. Enlarge it, or leave with Ctrl-C and use --plain.",
        min(canvas.width, 44),
    )
    left, top = max(canvas.width - 44, 0) // 2, max(canvas.height - len(lines), 0) // 2
    canvas.paragraph(Area(left, top, canvas.width - left, canvas.height), lines)
