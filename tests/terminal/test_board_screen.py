import pytest
from prompt_toolkit.buffer import Buffer

from stonecli.play.presenter import PlayPresenter
from stonecli.terminal.board_screen.state import BoardScreenState
from stonecli.terminal.board_screen.view import BoardScreenView
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.commands import Page
from stonecli.terminal.theme import Theme

from support.play import enter_words, new_controller


@pytest.mark.parametrize(
    "page", [None, Page.MOVES, Page.TRANSCRIPT, Page.RULES, Page.HELP], ids=str
)
def test_no_window_size_makes_a_frame_overflow(page):
    controller = new_controller("three-question", ["名" * 60, "B" * 60], size=(5, 5))
    enter_words(controller, "A1 resign " + "问" * 500)
    state = BoardScreenState(Theme(), Buffer(), page=page)
    state.typing.insert_text("答" * 300)
    for width, height in [(1, 1), (3, 40), (200, 2), (38, 16), (45, 17), (80, 24), (300, 90)]:
        canvas = Canvas(width, height)
        BoardScreenView(state, PlayPresenter(controller), print, print, print).draw(canvas)
        assert all(0 <= x < width for row in canvas.rows for x in row)
