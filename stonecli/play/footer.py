"""The rows under the board: news, the prompt, what is being typed, and the buttons."""

from collections.abc import Callable
from functools import partial

from stonecli.play import wording
from stonecli.play.controller import Table
from stonecli.play.prompts import Prompt
from stonecli.play.session import Stage
from stonecli.play.state import State
from stonecli.terminal.canvas import Area, Canvas, clipped, width_of, wrapped
from stonecli.terminal.theme import ACCENT, ALERT, FAINT
from stonecli.words import printable

FOOTER_ROWS = 4


def draw_footer(
    canvas: Canvas, area: Area, state: State, prompt: Prompt, enter: Callable[[str], None]
) -> None:
    """Long news or a long prompt takes the typing row while that is idle, or else the buttons'."""
    table, theme = state.table, state.theme
    sitting = table.sitting
    news = " ".join(notice.text for notice in state.news)
    if prompt.person is not None and sitting.decided and not news:
        news = wording.result(sitting)
    told = _two_lines(news, area.width)
    alert = any(notice.alert for notice in state.news)
    y = canvas.paragraph(area, told, ALERT if alert else "")

    x, text = area.x, prompt.text
    if seat := _seat_addressed(state, prompt):
        x = canvas.put(x, y, *theme.chip(sitting.rules, seat)) + 1
    if table.thought:
        text = f"{text if table.computer_to_act else 'Looking for a hint'}{'.' * (state.beat % 4)}"
    asked = _two_lines(text, area.right - x) if len(told) == 1 else [text]
    style = ALERT if table.doubted else ACCENT if sitting.stage is Stage.OVER else "bold"
    y = canvas.paragraph(Area(x, y, area.right - x, 2), asked, style)

    x = area.x
    for index, reply in enumerate(prompt.replies):
        chosen = index == state.reply
        label = f"[{reply.title()}]" if chosen else f" {reply.title()} "
        x = canvas.button(x, y, label, theme.main_button, partial(enter, reply)) + 1
    if y + 1 < area.bottom or prompt.replies or prompt.free_text or state.typing.text:
        _typing(canvas, Area(x, y, area.right - x, 1), state, prompt)
        y += 1
    if y < area.bottom:
        _buttons(canvas, Area(area.x, y, area.width, 1), state, enter)


def _two_lines(text: str, width: int) -> list[str]:
    first, *rest = wrapped(text, width)
    return [first, clipped(" ".join(rest), width)] if rest else [first]


def _seat_addressed(state: State, prompt: Prompt) -> int | None:
    sitting = state.table.sitting
    if prompt.person is None:
        return sitting.winner if not sitting.round else None
    if sitting.opening and not (sitting.decided or state.table.offer):
        return sitting.game.to_move if sitting.stage is Stage.TURN else None
    return sitting.seat_of(prompt.person)


def _typing(canvas: Canvas, area: Area, state: State, prompt: Prompt) -> None:
    x = canvas.put(area.x, area.y, "> ", FAINT)
    room = area.right - x - 1
    document = state.typing.document
    before = printable(document.text_before_cursor[-room:])
    while before and width_of(before) > room:
        before = before[1:]
    caret = canvas.put(x, area.y, before)
    canvas.put(caret, area.y, document.text_after_cursor[:room], width=area.right - caret)
    canvas.caret = (min(caret, canvas.width - 1), area.y)
    if not (document.text or prompt.replies or state.table.computer_to_act):
        canvas.put(x + 1, area.y, _suggestion(state.table, prompt), FAINT, room)


def _suggestion(table: Table, prompt: Prompt) -> str:
    sitting = table.sitting
    if prompt.free_text:
        return "Type anything, then Enter."
    if table.offsets and sitting.steps:
        return "Type an offset from the centre, such as R3 or L2U3."
    if table.pending:
        return "Type the second point."
    return wording.how_to_type(sitting.rules, sitting.game.stones_left)


def _buttons(canvas: Canvas, area: Area, state: State, enter: Callable[[str], None]) -> None:
    sitting = state.table.sitting
    words = ["undo", "redo"]
    if not sitting.decided:
        words += ["hint", "threats"] * (not sitting.round) + ["draw", "resign"]
    # In a match, quitting is the loser's choice, and ends it.
    words += (
        ["transcript", "rules", "help", "leave"] if sitting.round else ["rules", "help", "quit"]
    )
    x = area.x
    for word in words:
        label = f" {word.title()} "
        lit = word == "threats" and state.table.shows_threats
        style = state.theme.main_button if lit else state.theme.button
        if x + len(label) <= area.right:
            x = canvas.button(x, area.y, label, style, partial(enter, f"/{word}")) + 1
