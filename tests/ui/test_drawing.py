from itertools import product

import pytest

from stonecli.rules.turns import Point
from stonecli.rules.variants import Options, configure
from stonecli.table.table import Table
from stonecli.ui.art.board import BoardView
from stonecli.ui.art.grid import grids
from stonecli.ui.board_screen import BoardScreen, arrange
from stonecli.ui.canvas import Area, Canvas, TooSmall, wrapped
from stonecli.ui.theme import Theme
from stonecli.words import display_width

from support.play import bare_play, enter, enter_words, new_play

THEMES = [Theme(colour, unicode) for colour in (True, False) for unicode in (True, False)]
FAMILY = "👩\u200d👩\u200d👧"


def text_of(canvas):
    return "\n".join(
        "".join(row.get(x, " ")[0] for x in range(canvas.width)).rstrip() for row in canvas.rows
    )


def laid_out(window, game, side, theme=THEMES[0], players=2):
    rules = configure(Options(game, (side, side), players=players))
    return arrange(Area(0, 0, window[0], window[1] - 3), rules, theme)


@pytest.mark.parametrize("theme", THEMES)
def test_at_80_by_24_every_usual_board_fits_and_the_turns_have_eight_rows(theme):
    games = [("pente", 2), *(("five-stones", players) for players in range(2, 7))]
    for (game, players), side in product(games, range(5, 20)):
        layout = laid_out((80, 24), game, side, theme, players)
        assert (layout.turns.height - 2 >= 8, layout.turns.width >= 30) == (True, True)
        assert layout.notes.height - 2 >= 3
    with pytest.raises(TooSmall) as needed:
        laid_out((80, 24), "pente", 25, theme)
    assert laid_out((needed.value.width, needed.value.height + 3), "pente", 25, theme)


@pytest.mark.parametrize(
    ("side", "window", "tile_height", "has_more_panes"),
    [
        (19, (80, 24), 1, False),
        (19, (120, 36), 1, True),
        (19, (160, 50), 2, True),
        (19, (200, 55), 2, True),
        (19, (200, 62), 3, True),
        (15, (120, 36), 2, False),
        (9, (80, 24), 2, False),
    ],
)
def test_a_larger_window_has_larger_stones_or_more_panes(side, window, tile_height, has_more_panes):
    layout = laid_out(window, "pente", side)
    assert (layout.grid.tile_height, bool(layout.spare)) == (tile_height, has_more_panes)


@pytest.mark.parametrize("theme", THEMES)
def test_a_row_number_is_level_with_its_line_or_stands_on_it(theme):
    for grid in grids(configure(Options("pente", (9, 9))), theme):
        board = BoardView(grid)
        board.draw_empty(canvas := Canvas(board.area.right, board.area.bottom))
        for row in range(9):
            x, y = board.place_of(Point(1, row))
            number, line = canvas.rows[y][0], canvas.rows[y][x + 1]
            assert number[0] == str(row + 1)
            assert ("underline" in number[1]) == ("underline" in line[1])
            assert "underline" in line[1] or canvas.rows[y][x][0] in "┼┴┬╋+#."


def test_no_window_size_makes_a_frame_overflow():
    mode = Table(bare_play("three-question", ["名" * 60, FAMILY * 9], size=(5, 5))).mode
    enter_words(mode, "A1 resign " + "问" * 500)
    for width, height, theme in product((45, 46, 61, 80, 131, 300), (12, 21, 90), THEMES):
        canvas = Canvas(width, height)
        BoardScreen(theme, print, print).draw(canvas, canvas.area, mode)
        assert {display_width(line) for line in text_of(canvas).split("\n")} == {width}


def test_text_is_wrapped_by_its_width_on_screen_and_made_harmless():
    lines = wrapped("短い question " + "长" * 9 + " e\u0301\x1b[2J", 8)
    assert max(map(display_width, lines)) == 8
    assert "".join(lines).replace(" ", "") == "短いquestion" + "长" * 9 + "e\u0301\\x1b[2J"
    assert wrapped(f"{FAMILY} {FAMILY} ab", 8) == [f"{FAMILY} {FAMILY} ab"]


def test_an_accent_with_no_letter_stays_on_the_canvas():
    canvas = Canvas(3, 1)
    canvas.put(0, 0, "\u0301abc")
    assert list(canvas.rows[0]) == [0, 1, 2]


def test_the_list_of_turns_keeps_the_one_on_show_in_sight():
    mode = new_play("dragon-stones")
    enter(mode, *(f"{column}{row}" for row in (1, 4, 7, 10, 13) for column in "ABCDEF"))
    for turn, shown, hidden in [(30, "30 F13", " 1 A1"), (1, " 1 A1", "30 F13")]:
        enter(mode, f"turn {turn}")
        BoardScreen(THEMES[0], print, print).draw(canvas := Canvas(80, 21), canvas.area, mode)
        assert (shown in text_of(canvas), hidden in text_of(canvas)) == (True, False)
