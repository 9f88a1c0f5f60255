import pytest

from stonecli.play.commands import Request
from stonecli.play.screen.state import PlayScreenState
from stonecli.play.screen.view import PlayView
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.theme import Theme

from support.play import enter_words, new_controller


@pytest.mark.parametrize(
    "page", [None, Request.MOVES, Request.TRANSCRIPT, Request.RULES, Request.HELP], ids=str
)
def test_no_window_size_makes_a_frame_overflow(page):
    controller = new_controller("three-question", ["名" * 60, "B" * 60], size=(5, 5))
    enter_words(controller, "A1 resign " + "问" * 500)
    state = PlayScreenState(controller, Theme(), page=page)
    state.typing.insert_text("答" * 300)
    for width, height in [(1, 1), (3, 40), (200, 2), (38, 16), (45, 17), (80, 24), (300, 90)]:
        canvas = Canvas(width, height)
        PlayView(state, print, print).draw(canvas)
        assert all(0 <= x < width for row in canvas.rows for x in row)
