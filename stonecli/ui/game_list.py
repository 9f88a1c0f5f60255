"""Draws a list of games."""

from functools import partial

from stonecli.table.modes.picker import COLUMNS, NUMBER, Picker
from stonecli.ui.canvas import Area, Canvas
from stonecli.ui.panes import ROWS_BY_WHEEL, Press
from stonecli.ui.theme import ACCENT, CURRENT, FAINT, Theme
from stonecli.words import display_width

_LEAST_WIDTH = 50
_GAP = 2
_GAMES_MEASURED = 100  # enough to choose the widths of the columns
_WORTH = {"players": 1.5, "date": 1.5, "from": 0.75}  # of a column, when not all fit


class GameTable:
    def __init__(self, theme: Theme, press: Press) -> None:
        self._theme, self._press = theme, press
        self._top = 0

    def draw(self, canvas: Canvas, body: Area, picker: Picker) -> None:
        body.require(_LEAST_WIDTH, 4)
        matches, selected, theme = picker.matches, picker.selected, self._theme
        area = canvas.frame(body, theme, picker.title, picker.subtitle)
        row, rows = matches.index(selected) if selected else 0, area.height - 1
        self._top = top = min(max(self._top, row - rows + 1), row)
        cells = _cells(picker, area)
        for name, cell in cells.items():
            arrow = theme.either("▴▾", "^v")[picker.is_reversed] if name == picker.order else ""
            heading = "#" if name == NUMBER else name.title()
            canvas.put(cell.x, area.y, heading + arrow, ACCENT if arrow else "bold", cell.width + 1)
            canvas.on_click(cell, partial(self._press, f"/sort {name}"))
        for y, number in enumerate(matches[top : top + rows], area.y + 1):
            entry, style = picker.games.entry(number), CURRENT if number == selected else ""
            canvas.fill(line := Area(area.x, y, area.width, 1), style)
            canvas.on_click(line, partial(self._press, f"/pick {number}"), once=True)
            for name, cell in cells.items():
                if name == NUMBER:
                    canvas.put(cell.x, y, f"{number:{cell.width}}", style or FAINT)
                elif name == "result" and entry.can_continue:
                    canvas.put(cell.x, y, "Continue", style or ACCENT, cell.width)
                else:
                    canvas.put(cell.x, y, COLUMNS[name](entry), style, cell.width)
        if not matches:
            canvas.put(area.x + 2, area.y + 2, picker.why_empty, FAINT)
        canvas.on_wheel(area, lambda notches: picker.steer(0, notches * ROWS_BY_WHEEL))


def _cells(picker: Picker, area: Area) -> dict[str, Area]:
    """Each column's heading. The widest columns give way until all fit."""
    games = picker.games
    first = range(1, min(len(games), _GAMES_MEASURED) + 1)
    entries = [*map(games.entry, {*first, *picker.matches[:_GAMES_MEASURED]})]
    widths = {NUMBER: max(len(str(len(games))), 2)}
    for name in picker.columns:
        widths[name] = max(map(display_width, {name, *map(COLUMNS[name], entries)}))
    while sum(widths.values()) + _GAP * (len(widths) - 1) > area.width:
        widths[max(widths, key=lambda name: widths[name] / _WORTH.get(name, 1))] -= 1
    cells, x = {}, area.x
    for name, width in widths.items():
        cells[name] = Area(x, area.y, width, 1)
        x += width + _GAP
    return cells
