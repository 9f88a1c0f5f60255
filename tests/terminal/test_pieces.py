import pytest

from stonecli.draw.scene import Scene
from stonecli.play.commands import Request
from stonecli.play.state import State
from stonecli.play.view import View
from stonecli.rules.variants import Options, configure
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Area, Canvas, width_of, wrapped
from stonecli.terminal.grids import grids
from stonecli.terminal.layout import arrange
from stonecli.terminal.moves import draw_moves
from stonecli.terminal.theme import Theme

from support.tables import moves, new_table

THEMES = [Theme(colour, unicode) for colour in (True, False) for unicode in (True, False)]


def text_of(canvas):
    return "\n".join(
        "".join(row.get(x, " ")[0] for x in range(canvas.width)).rstrip() for row in canvas.rows
    )


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("options", [Options(players=6, size=(7, 5)), Options("pente", (9, 12))])
def test_at_every_scale_a_click_lands_on_the_stone_drawn_there(theme, options):
    rules = configure(options)
    stones = {point: sum(point) % rules.players + 1 for point in rules.points()}
    assert len({theme.glyph(rules, owner) for owner in stones.values()}) == rules.players
    for grid in grids(rules, theme):
        board = BoardView(grid, 2, 1)
        canvas = Canvas(board.area.right, board.area.bottom)
        board.draw(canvas, Scene(rules, stones, last=(min(stones), max(stones))))
        assert all(board.area.holds(x, y) for y, row in enumerate(canvas.rows) for x in row)
        assert theme.unicode or text_of(canvas).isascii()
        for point, owner in stones.items():
            x, y = board.place_of(point)
            assert board.point_at(x, y) == point
            assert canvas.rows[y][x][0] == theme.glyph(rules, owner)
        assert board.point_at(0, 0) is None


@pytest.mark.parametrize("theme", THEMES)
def test_the_full_board_fits_80_by_24_and_the_stated_least_size_is_enough(theme):
    assert arrange(Canvas(80, 24), configure(Options("pente")), theme, 4).panel.width >= 30
    rules, canvas = configure(Options("pente", (25, 25))), Canvas(80, 24)
    assert arrange(canvas, rules, theme, 4) is None
    assert "78x30" in text_of(canvas)
    assert arrange(Canvas(78, 30), rules, theme, 4)


@pytest.mark.parametrize("page", [None, *set(Request) - {Request.BOARD, Request.QUIT}], ids=str)
def test_no_window_size_makes_a_frame_overflow(page):
    table = new_table("three-question", ["名" * 60, "B" * 60], size=(5, 5))
    moves(table, "A1 resign " + "问" * 500)
    state = State(table, Theme(), page=page)
    state.typing.insert_text("答" * 300)
    for width, height in [(1, 1), (3, 40), (200, 2), (38, 16), (45, 17), (80, 24), (300, 90)]:
        canvas = Canvas(width, height)
        View(state, print, print).draw(canvas)
        assert all(0 <= x < width for row in canvas.rows for x in row)


def test_text_is_wrapped_by_its_width_on_screen_and_made_harmless():
    lines = wrapped("短い question " + "长" * 9 + " e\u0301\x1b[2J", 8)
    assert max(map(width_of, lines)) == 8
    assert "".join(lines).replace(" ", "") == "短いquestion" + "长" * 9 + "e\u0301\\x1b[2J"


def test_the_move_list_keeps_the_current_turn_in_sight_and_takes_clicks():
    table = new_table("dragon-stones")
    moves(table, " ".join(f"{column}{row}" for row in (1, 3, 5) for column in "ABCDEF"))
    history, clicked = table.sitting.game.history, []
    for current, first, last in [(1, "1. A1", "3. E1"), (18, "7. A5", "9. E5")]:
        canvas = Canvas(30, 3)
        draw_moves(canvas, Area(0, 0, 30, 3), table.sitting.rules, history, current, clicked.append)
        assert first in text_of(canvas)
        assert last in text_of(canvas)
    next(click for area, click in canvas.clicks if area.holds(5, 0))(5, 0)
    assert clicked == [13]
