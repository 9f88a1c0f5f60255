"""Draws the rows under the board: notices, the prompt, what is being typed, and the buttons."""

from collections.abc import Callable
from functools import partial

from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.prompts import Prompt
from stonecli.play.screen.state import PlayScreenState
from stonecli.play.session import Phase, Session
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.theme import ACCENT, ALERT, FAINT
from stonecli.terminal.wrapping import clipped, wrapped
from stonecli.words import display_width, printable

FOOTER_HEIGHT = 4
_MOST_DOTS = 3


def draw_footer(
    canvas: Canvas, area: Area, state: PlayScreenState, prompt: Prompt, enter: Callable[[str], None]
) -> None:
    """Gives each of the four parts a row. A button gives `enter` a line, as if it were typed.

    A long notice or a long prompt takes a second row: the typing row while that is not in use, and
    otherwise that of the buttons.
    """
    y = _draw_notices(canvas, area, state, prompt)
    y = _draw_prompt(canvas, area.from_row(y), state, prompt, may_wrap=y == area.y + 1)
    typing_in_use = prompt.choices or prompt.free_text or state.typing.text
    if typing_in_use or y + 1 < area.bottom:
        x = area.x
        for index, choice in enumerate(prompt.choices):
            selected = index == state.selected_choice
            label = f"[{choice.title()}]" if selected else f" {choice.title()} "
            x = canvas.button(x, y, label, state.theme.main_button, partial(enter, choice)) + 1
        _draw_typing(canvas, Area(x, y, area.right - x, 1), state, prompt)
        y += 1
    if y < area.bottom:
        _draw_buttons(canvas, area.from_row(y), state, enter)


def _draw_notices(canvas: Canvas, area: Area, state: PlayScreenState, prompt: Prompt) -> int:
    """Returns the row after them."""
    session = state.controller.session
    text = " ".join(notice.text for notice in state.notices)
    if not text and session.decided and prompt.person is not None:
        text = wording.result(session)
    style = ALERT if any(notice.alert for notice in state.notices) else ""
    return canvas.paragraph(area, _at_most_two_lines(text, area.width), style)


def _draw_prompt(
    canvas: Canvas, area: Area, state: PlayScreenState, prompt: Prompt, may_wrap: bool
) -> int:
    """Returns the row after it."""
    controller, session = state.controller, state.controller.session
    x, text, style = area.x, prompt.text, "bold"
    if seat := _seat_addressed(controller, prompt):
        x = canvas.put(x, area.y, *state.theme.badge(session.rules, seat)) + 1
    if controller.engine_task:
        if not controller.computer_to_act:
            text = "Looking for a hint"
        text += "." * (state.thinking_ticks % (_MOST_DOTS + 1))
    if controller.unconfirmed:
        style = ALERT
    elif session.phase is Phase.OVER:
        style = ACCENT
    width = area.right - x
    lines = _at_most_two_lines(text, width) if may_wrap else [text]
    return canvas.paragraph(Area(x, area.y, width, len(lines)), lines, style)


def _at_most_two_lines(text: str, width: int) -> list[str]:
    first, *rest = wrapped(text, width)
    return [first, clipped(" ".join(rest), width)] if rest else [first]


def _seat_addressed(controller: PlayController, prompt: Prompt) -> int | None:
    """The seat whose stone is drawn before the prompt."""
    session = controller.session
    if prompt.person is None:
        return None if session.in_match else session.winner
    if session.swap_opening and not (session.decided or controller.offer):
        return session.game.to_move if session.phase is Phase.TURN else None
    return session.seat_of(prompt.person)


def _draw_typing(canvas: Canvas, area: Area, state: PlayScreenState, prompt: Prompt) -> None:
    """Shows as much of the typed text as fits, with the caret always in sight."""
    x = canvas.put(area.x, area.y, "> ", FAINT)
    room = area.right - x - 1
    document = state.typing.document
    before_caret = printable(document.text_before_cursor[-room:])
    while before_caret and display_width(before_caret) > room:
        before_caret = before_caret[1:]
    caret = canvas.put(x, area.y, before_caret)
    canvas.put(caret, area.y, document.text_after_cursor[:room], width=area.right - caret)
    canvas.caret = (min(caret, canvas.width - 1), area.y)
    if not (document.text or prompt.choices or state.controller.computer_to_act):
        canvas.put(x + 1, area.y, _placeholder(state.controller, prompt), FAINT, room)


def _placeholder(controller: PlayController, prompt: Prompt) -> str:
    session = controller.session
    if prompt.free_text:
        return "Type anything, then Enter."
    if controller.types_offsets and session.steps:
        return "Type an offset from the centre, such as R3 or L2U3."
    if controller.first_stone:
        return "Type the second point."
    return wording.how_to_type(session.rules, session.game.stones_left)


def _draw_buttons(
    canvas: Canvas, area: Area, state: PlayScreenState, enter: Callable[[str], None]
) -> None:
    x = area.x
    for word in _button_commands(state.controller.session):
        label = f" {word.title()} "
        lit = word == "threats" and state.controller.shows_threats
        style = state.theme.main_button if lit else state.theme.button
        if x + len(label) <= area.right:
            x = canvas.button(x, area.y, label, style, partial(enter, f"/{word}")) + 1


def _button_commands(session: Session) -> list[str]:
    if session.in_match:
        while_playing = ["draw", "resign"]
        # Here "quit" is the loser's word for ending the match, so the button has another.
        always = ["transcript", "rules", "help", "leave"]
    else:
        while_playing = ["hint", "threats", "draw", "resign"]
        always = ["rules", "help", "quit"]
    if session.decided:
        return ["undo", "redo", *always]
    return ["undo", "redo", *while_playing, *always]
