"""Draws a line of text as it is being typed."""

from prompt_toolkit.buffer import Buffer

from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.theme import FAINT
from stonecli.words import display_width, printable


def draw_typing(canvas: Canvas, area: Area, typing: Buffer, placeholder: str = "") -> None:
    """Shows as much of the text as fits, with the caret always in sight, or else a placeholder."""
    room, document = max(area.width - 1, 1), typing.document
    before_caret = printable(document.text_before_cursor[-room:])
    while before_caret and display_width(before_caret) > room:
        before_caret = before_caret[1:]
    caret = canvas.put(area.x, area.y, before_caret)
    canvas.put(caret, area.y, document.text_after_cursor[:room], width=area.right - caret)
    canvas.caret = (min(caret, canvas.width - 1), area.y)
    if not document.text:
        canvas.put(area.x + 1, area.y, placeholder, FAINT, room)
