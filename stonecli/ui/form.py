"""Draws the choices for a new game."""

from functools import partial

from stonecli.table.modes.new_game import Choice, NewGameForm
from stonecli.ui.canvas import Area, Canvas, wrapped
from stonecli.ui.panes import Press
from stonecli.ui.theme import ACCENT, FAINT, Theme

_WIDTH, _LEAST_WIDTH, _USUAL_HEIGHT = 80, 60, 27
_LABEL_WIDTH = len("> Your name ")
_DESCRIPTION_ROWS = 3


def draw_form(canvas: Canvas, body: Area, theme: Theme, form: NewGameForm, press: Press) -> None:
    choices, width = form.choices, min(body.width, _WIDTH) - 4
    rows = [(each, _option_rows(each, width - _LABEL_WIDTH)) for each in [*choices, *form.names]]
    height = sum(len(lines) + bool(each.remark) for each, lines in rows) + _DESCRIPTION_ROWS + 2
    body.require(_LEAST_WIDTH, height)
    gap = int(height + len(choices) + 2 <= body.height)
    # Its top stays put as the choices change, and so does whatever was just clicked.
    height = max(height + gap * (len(choices) + 2), _USUAL_HEIGHT)
    area = canvas.frame(body.centred(_WIDTH, height), theme, form.title)
    y, left = area.y + gap, area.x + _LABEL_WIDTH
    for row, (choice, lines) in enumerate(rows):
        if row == form.row:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
        canvas.put(area.x + 2, y, choice.name.capitalize(), "bold" if row == form.row else "")
        if not choice.options:
            text, style = (choice.value, "") if choice.value else ("click to give a name", FAINT)
            focus = partial(press, f"/name {row - len(choices) + 1}")
            canvas.put(left, y, text, f"{style} underline", area.right - left)
            canvas.on_click(Area(left, y, area.right - left, 1), focus)
        for line in lines:
            x = left
            for value in line:
                label, is_lit = choice.options[value], value == choice.value
                text = f"[{label}]" if is_lit and not theme.colour else f" {label} "
                choose = partial(press, f"/choose {choice.name} {value}")
                x = canvas.button(x, y, text, theme.option(is_lit, y), choose) + 1
            y += 1
        if choice.remark:
            canvas.put(left, y, choice.remark, FAINT, area.right - left)
        y += bool(choice.remark) + gap * bool(choice.options)
    description = wrapped(form.description, area.width)[:_DESCRIPTION_ROWS]
    for y, text in enumerate(description, area.bottom - len(description)):
        canvas.put(area.x, y, text)


def _option_rows(choice: Choice, width: int) -> list[list[str]]:
    """The values, with as many in each row as fit."""
    rows: list[list[str]] = [[]]
    for value, label in choice.options.items():
        if sum(len(choice.options[each]) + 3 for each in rows[-1]) + len(label) + 2 > width:
            rows.append([])
        rows[-1].append(value)
    return rows
