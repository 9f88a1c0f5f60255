"""Stones and highlights, at every scale and in every theme."""

import math
from itertools import product

import pytest

from stonecli.draw.scene import Scene
from stonecli.engine.threats import CAPTURE, KINDS, OPEN_FOUR, WIN, Threat, threats
from stonecli.rules.turns import Point
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES, Options, configure
from stonecli.ui.art import highlights
from stonecli.ui.art.board import BoardView
from stonecli.ui.art.discs import disc
from stonecli.ui.art.grid import grids
from stonecli.ui.art.highlights import Highlight, threat_highlights, threat_legend
from stonecli.ui.canvas import Canvas
from stonecli.ui.theme import Theme
from stonecli.words import display_width

from support import played

THEMES = [Theme(colour, unicode) for colour in (True, False) for unicode in (True, False)]
SIX_PLAYERS, PENTE = configure(Options(players=6, size=(7, 5))), configure(Options("pente", (9, 7)))
GRIDS = [grid for rules in (SIX_PLAYERS, PENTE) for theme in THEMES for grid in grids(rules, theme)]
MIDDLE = Point(2, 2)
HIGHLIGHTS = [value for value in vars(highlights).values() if isinstance(value, Highlight)]


def each_of(some_grids):
    names = [
        f"{grid.rules.id}-{grid.tile_width}x{grid.tile_height}-{grid.theme}" for grid in some_grids
    ]
    return pytest.mark.parametrize("grid", some_grids, ids=names)


def drawn(grid, stones, shown=None):
    """The board, and its styled characters by their column and row."""
    board = BoardView(grid, 2, 1)
    canvas = Canvas(board.area.right, board.area.bottom)
    board.draw(canvas, Scene(grid.rules, stones), shown)
    return board, {(x, y): cell for y, row in enumerate(canvas.rows) for x, cell in row.items()}


def places_of_stone(grid, point):
    """Where the screen shows whose stone is on this point."""
    (_, first), (_, second) = (drawn(grid, {point: owner}) for owner in (1, 2))
    return [place for place in first if first[place] != second[place]]


def mark_at(grid, stones, shown):
    board, cells = drawn(grid, stones, shown)
    x, y = board.place_of(MIDDLE)
    reach = max(grid.tile_width // 2, 1)
    return "".join(cells[x + step, y][0] for step in range(-reach, reach + 1))


@each_of(GRIDS)
def test_a_click_anywhere_on_a_stone_lands_on_it(grid):
    rules = grid.rules
    board = BoardView(grid, 2, 1)
    for point in (MIDDLE, *map(Point, (0, rules.width - 1), (0, rules.height - 1))):
        assert {board.point_at(*place) for place in places_of_stone(grid, point)} == {point}
    assert board.point_at(0, 0) is None


@each_of(GRIDS)
def test_each_player_has_a_stone_of_their_own(grid):
    looks = set()
    for owner in range(1, grid.rules.players + 1):
        board, cells = drawn(grid, {MIDDLE: owner})
        character, style = cells[board.place_of(MIDDLE)]
        looks.add(style if grid.has_discs and not grid.rules.on_cells else character)
    assert len(looks) == grid.rules.players


@each_of(GRIDS)
def test_a_highlight_shows_and_harms_no_neighbour(grid):
    neighbours = [Point(1, 2), Point(3, 2), Point(2, 1), Point(2, 3)]
    places = [place for point in neighbours for place in places_of_stone(grid, point)]
    threat = threat_highlights(grid.rules, [Threat(MIDDLE, 2, WIN)])[MIDDLE]
    for highlight, middle in product([*HIGHLIGHTS, threat], ({}, {MIDDLE: 2})):
        stones = dict.fromkeys(neighbours, 1) | middle
        (_, plain), (_, cells) = drawn(grid, stones), drawn(grid, stones, {MIDDLE: highlight})
        assert cells != plain
        assert [cells[place] for place in places] == [plain[place] for place in places]
        for (x, y), (character, _) in cells.items():
            is_second_half = display_width(cells.get((x - 1, y), " ")[0]) == 2
            assert (character == "") == is_second_half


@each_of(GRIDS)
def test_highlights_at_the_edge_stay_on_the_board(grid):
    for stones in ({}, dict.fromkeys(grid.rules.points(), 1)):
        board, cells = drawn(grid, stones, dict.fromkeys(grid.rules.points(), highlights.CURSOR))
        assert all(board.area.contains(*place) for place in cells)
        assert grid.theme.unicode or all(character.isascii() for character, _ in cells.values())


@each_of([grid for grid in GRIDS if grid.has_discs])
def test_a_disc_is_round_and_fills_its_point(grid):
    shares = dict.fromkeys("▘▝▖▗", 2) | dict(zip("▁▂▃▄▅▆▇▏▎▍▌▋▊▉", [*range(1, 8)] * 2, strict=True))
    fill = "#ffffff"
    tile = disc(grid, fill, "#000000")

    def eighths_filled(across, down):
        character, style = tile.get((across, down), (" ", ""))
        inked = shares.get(character, 0)
        return 8 - inked if f"bg:{fill}" in style else inked if f"fg:{fill}" in style else 0

    rows = [[eighths_filled(across, down) for across in grid.columns] for down in grid.rows]
    assert rows == rows[::-1] == [row[::-1] for row in rows]
    share_of_tile = sum(map(sum, rows)) / (8 * grid.tile_width * grid.tile_height)
    assert 0.5 < share_of_tile < math.pi / 4
    assert rows[0][0] <= 2


@each_of(GRIDS)
def test_a_threat_tells_whose_and_how_grave_by_its_characters(grid):
    for player, initial in enumerate("rbgypc" if grid.rules.on_cells else "wb", 1):
        for kind, sign in zip(KINDS, "!+*", strict=True):
            shown = threat_highlights(grid.rules, [Threat(MIDDLE, player, kind)])
            assert initial + sign in mark_at(grid, {}, shown)


@each_of([grid for grid in GRIDS if grid.rules.replacing])
def test_a_threat_to_replace_leaves_the_stone_in_sight(grid):
    mark = mark_at(grid, {MIDDLE: 2}, threat_highlights(grid.rules, [Threat(MIDDLE, 3, WIN)]))
    assert set(mark[mark.index("g") + 1 : mark.index("!")]) == {grid.theme.glyph(grid.rules, 2)}


def test_a_point_shows_its_gravest_threat_and_whether_that_is_shared():
    shared = Point(0, 0)
    found = [
        Threat(MIDDLE, 2, WIN),
        Threat(shared, 1, OPEN_FOUR),
        Threat(shared, 2, OPEN_FOUR),
        Threat(MIDDLE, 1, CAPTURE),
    ]
    shown = threat_highlights(DRAGON_STONES, found)
    assert {point: mark.symbol for point, mark in shown.items()} == {MIDDLE: "b!", shared: "&+"}


def test_the_engine_s_threats_are_marked():
    game = played("dragon-stones", "K10 A1 L10 A2 M10 T19 A3")
    shown = threat_highlights(game.rules, threats(game))
    assert {str(point): mark.symbol for point, mark in shown.items()} == {"J10": "w+", "N10": "w+"}


@pytest.mark.parametrize("rules", [*GAMES.values(), SIX_PLAYERS], ids=lambda rules: rules.id)
def test_the_legend_is_short_and_has_only_the_kinds_of_its_game(rules):
    legend = threat_legend(rules, Theme(unicode=False))
    assert len(legend) < 90
    assert legend.isascii()
    assert ("open four" in legend) == (rules.id not in (FIVE_STONES.id, "connect6"))
    assert ("capture" in legend) == bool(rules.longest_capture)
    assert ("rB!" in legend) == rules.replacing
