"""Draws the rows under the board: notices, the prompt, what is being typed, and the buttons."""

from collections.abc import Callable
from functools import partial

from stonecli.terminal.board_screen.state import BoardScreenState
from stonecli.terminal.buttons import Button, draw_row
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.presenter import BoardDisplay
from stonecli.terminal.theme import ALERT, FAINT
from stonecli.terminal.typing_row import draw_typing
from stonecli.terminal.wrapping import clipped, wrapped

FOOTER_HEIGHT = 4
_REPEATING = ("undo", "redo", "turn", "capture")


def draw_footer(
    canvas: Canvas,
    area: Area,
    state: BoardScreenState,
    display: BoardDisplay,
    enter: Callable[[str], None],
) -> None:
    """Gives each of the four parts a row. A button gives `enter` a line, as if it were typed.

    A long notice or a long prompt takes a second row: the typing row while that is not in use, and
    otherwise that of the buttons.
    """
    prompt = display.prompt
    y = _draw_notices(canvas, area, state, display)
    y = _draw_prompt(canvas, area.from_row(y), state, display, may_wrap=y == area.y + 1)
    typing_in_use = prompt.choices or prompt.free_text or state.typing.text
    if typing_in_use or y + 1 < area.bottom:
        x = area.x
        for index, choice in enumerate(prompt.choices):
            selected = index == state.selected_choice
            label = f"[{choice.title()}]" if selected else f" {choice.title()} "
            x = canvas.button(x, y, label, state.theme.main_button, partial(enter, choice)) + 1
        x = canvas.put(x, y, "> ", FAINT)
        placeholder = "" if prompt.choices else display.placeholder
        draw_typing(canvas, Area(x, y, area.right - x, 1), state.typing, placeholder)
        y += 1
    if y < area.bottom:
        buttons = [
            Button(
                label or command.title(), partial(enter, f"/{command}"), lit, command in _REPEATING
            )
            for command, label, lit in display.buttons
        ]
        draw_row(canvas, area.from_row(y), state.theme, buttons)


def _draw_notices(
    canvas: Canvas, area: Area, state: BoardScreenState, display: BoardDisplay
) -> int:
    """Returns the row after them."""
    text = " ".join(notice.text for notice in state.notices)
    if not text and display.status != display.prompt.text:
        text = display.status
    style = ALERT if any(notice.alert for notice in state.notices) else ""
    return canvas.paragraph(area, _at_most_two_lines(text, area.width), style)


def _draw_prompt(
    canvas: Canvas, area: Area, state: BoardScreenState, display: BoardDisplay, may_wrap: bool
) -> int:
    """Returns the row after it."""
    x, prompt = area.x, display.prompt
    if prompt.seat:
        x = canvas.put(x, area.y, *state.theme.badge(display.scene.rules, prompt.seat)) + 1
    is_waiting = state.waiting_for and not prompt.choices
    text, width = state.waiting_for if is_waiting else prompt.text, area.right - x
    lines = _at_most_two_lines(text, width) if may_wrap else [text]
    return canvas.paragraph(Area(x, area.y, width, len(lines)), lines, prompt.style)


def _at_most_two_lines(text: str, width: int) -> list[str]:
    first, *rest = wrapped(text, width)
    return [first, clipped(" ".join(rest), width)] if rest else [first]
