from itertools import product

import pytest

from stonecli.rules.variants import Options, configure
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.layout import arrange
from stonecli.terminal.panels import draw_turns
from stonecli.terminal.theme import Theme
from stonecli.terminal.wrapping import wrapped
from stonecli.words import display_width

from support import played

THEMES = [Theme(colour, unicode) for colour in (True, False) for unicode in (True, False)]


def text_of(canvas):
    return "\n".join(
        "".join(row.get(x, " ")[0] for x in range(canvas.width)).rstrip() for row in canvas.rows
    )


@pytest.mark.parametrize("theme", THEMES)
def test_the_full_board_fits_80_by_24_and_the_stated_least_size_is_enough(theme):
    for game, side in product(("five-stones", "pente"), range(5, 20)):
        layout = arrange(Canvas(80, 24), configure(Options(game, (side, side))), theme, 4)
        assert layout.panel.width >= 32
        assert layout.board.area.right < layout.panel.x < layout.panel.right <= 80
    rules, canvas = configure(Options("pente", (25, 25))), Canvas(80, 24)
    assert arrange(canvas, rules, theme, 4) is None
    assert "78x30" in text_of(canvas)
    assert arrange(Canvas(78, 30), rules, theme, 4)


@pytest.mark.parametrize(
    ("side", "window", "tile_height"),
    [
        (19, (120, 36), 1),
        (19, (160, 50), 2),
        (19, (200, 62), 3),
        (19, (300, 100), 3),
        (15, (120, 36), 2),
        (9, (80, 24), 2),
    ],
)
def test_the_stones_grow_with_the_window(side, window, tile_height):
    layout = arrange(Canvas(*window), configure(Options("pente", (side, side))), Theme(), 4)
    assert layout.board.grid.tile_height == tile_height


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
    for current, first, last in [(1, "1 A1", "6 F1"), (18, "13 A5", "18 F5")]:
        canvas = Canvas(30, 3)
        draw_turns(canvas, canvas.area, game.rules, game.history, current, clicked.append)
        assert first in text_of(canvas)
        assert last in text_of(canvas)
    next(click for area, click in canvas.click_areas if area.contains(5, 0))(5, 0)
    assert clicked == [13]
