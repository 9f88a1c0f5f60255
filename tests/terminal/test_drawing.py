import pytest

from stonecli.draw.scene import Scene
from stonecli.rules.variants import Options, configure
from stonecli.terminal.board import BoardView
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.layout import arrange
from stonecli.terminal.panels import draw_turns
from stonecli.terminal.theme import Theme
from stonecli.terminal.tiles import grids
from stonecli.terminal.wrapping import wrapped
from stonecli.words import display_width

from support import played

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
        assert all(board.area.contains(x, y) for y, row in enumerate(canvas.rows) for x in row)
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


def test_text_is_wrapped_by_its_width_on_screen_and_made_harmless():
    lines = wrapped("短い question " + "长" * 9 + " e\u0301\x1b[2J", 8)
    assert max(map(display_width, lines)) == 8
    assert "".join(lines).replace(" ", "") == "短いquestion" + "长" * 9 + "e\u0301\\x1b[2J"


def test_an_accent_with_no_letter_stays_on_the_canvas():
    canvas = Canvas(3, 1)
    canvas.put(0, 0, "\u0301abc")
    assert list(canvas.rows[0]) == [0, 1, 2]


def test_the_move_list_keeps_the_current_turn_in_sight_and_takes_clicks():
    points = (f"{column}{row}" for row in (1, 3, 5) for column in "ABCDEF")
    game, clicked = played("dragon-stones", " ".join(points)), []
    for current, first, last in [(1, "1. A1", "3. E1"), (18, "7. A5", "9. E5")]:
        canvas = Canvas(30, 3)
        draw_turns(canvas, canvas.area, game.rules, game.history, current, clicked.append)
        assert first in text_of(canvas)
        assert last in text_of(canvas)
    next(click for area, click in canvas.click_areas if area.contains(5, 0))(5, 0)
    assert clicked == [13]
