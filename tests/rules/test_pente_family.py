import pytest

import stonecli
from stonecli import Point

from support import played, refusal

SIX = "K10 A1 L10 A3 M10 A5 O10 A7 P10 A9 N10"
THREE_TRAPPED = "K10 L10 K7 M10 K4 N10 O10"


def captures_by_white(pairs):
    """White takes one pair on each of so many rows."""
    return " ".join(f"A{row} B{row} T{row} C{row} D{row} R{row}" for row in range(1, 3 * pairs, 3))


def test_a_pair_is_captured_and_undo_brings_it_back():
    game = played("dragon-stones", "K10 L10 K7 M10 N10 L10")
    assert game.captured == (2, 0)
    game.undo()
    assert set(game.undo().captured) == {Point.named("L10"), Point.named("M10")}
    assert (game.captured, len(game.stones())) == ((0, 0), 4)


def test_every_pair_trapped_by_one_stone_goes():
    game = played("dragon-stones", "N10 L10 K13 M10 G7 K11 A1 K12 A3 J9 A5 H8 K10")
    assert game.captured == (6, 0)


@pytest.mark.parametrize(
    "turns", ["K10 A1 N10 L10 A19 M10", THREE_TRAPPED, "K10 L10 M10", "S10 T10 A1 A11 B11"]
)
def test_what_is_safe_from_capture(turns):
    assert played("dragon-stones", turns).captured == (0, 0)


def test_five_pairs_win():
    game = played("dragon-stones", captures_by_white(5).rsplit(" ", 1)[0])
    assert (game.outcome, game.captured) == ((1, "captures"), (10, 0))


def test_a_line_with_the_fifth_pair_is_a_line():
    turns = "K6 L10 K7 M10 K8 F19 K9 H19 N10 K19 K10"
    game = played("dragon-stones", f"{captures_by_white(4)} {turns}")
    assert (game.outcome, game.captured) == ((1, "line"), (10, 0))


def test_lines_do_not_wrap_round_the_edge():
    assert played("dragon-stones", "T10 A1 S10 A3 R10 A5 A11 A7 B11").outcome is None
    assert played("dragon-stones", "Z9 A1 Y9 A3 X9 A5 A10 A7 B10", size=25).outcome is None


def test_a_full_board_counts_empty_points_and_not_moves():
    turns = (
        "C3 D4 C4 C2 D2 A5 E3 A3 A2 E5 D5 A1 C1 A4 B1 B3 B2 B4 B5 B4 B3 C5 C4 C3 D1 D3 E1 E2 E4 C2"
    )
    game = stonecli.new_game("dragon-stones", size=5)
    for text in [*turns.split(), "D3"]:
        assert refusal(game, text) is None  # checking must not disturb the count
        game.play(stonecli.parse_turn(text, game))
    assert game.outcome == (None, "full-board")


@pytest.mark.parametrize(
    ("game", "winner"),
    [("dragon-stones", 1), ("freestyle", 1), ("gomoku", None), ("connect6", None)],
)
def test_six_in_a_row(game, winner):
    outcome = played(game, SIX).outcome
    assert (outcome and outcome.winner) == winner


@pytest.mark.parametrize(("game", "taken"), [("keryo", 3), ("dk-pente", 3), ("pente", 0)])
def test_keryo_captures_threes(game, taken):
    assert played(game, THREE_TRAPPED).captured == (taken, 0)


def test_keryo_needs_fifteen_stones():
    assert played("keryo", captures_by_white(7)[:-4].replace("19", "18")).outcome is None


@pytest.mark.parametrize(
    ("game", "options", "third", "code"),
    [
        ("pente", {}, "M12", None),
        ("pente", {"tournament": True}, "M12", "opening"),
        ("pente", {"tournament": True}, "N10", None),
        ("dragon-stones", {"tournament": True}, "M12", None),
        ("g-pente", {}, "O10", "opening"),
        ("g-pente", {}, "K6", "opening"),
        ("g-pente", {}, "N11", None),
        ("g-pente", {}, "P10", None),
    ],
)
def test_the_third_stone(game, options, third, code):
    assert refusal(played(game, "K10 L9", **options), third) == code


@pytest.mark.parametrize(
    ("game", "options", "code"),
    [
        ("pente", {}, None),
        ("pente", {"opening": "centre"}, "opening"),
        ("gomoku", {"tournament": True}, "opening"),
        ("pente", {"tournament": True, "opening": "free"}, None),
        ("swap2-pente", {"opening": "centre"}, None),
    ],
)
def test_the_first_stone(game, options, code):
    assert refusal(stonecli.new_game(game, **options), "A1") == code


def test_a_board_that_the_box_fills_is_refused():
    with pytest.raises(ValueError, match="no third move"):
        stonecli.new_game("pente", size=5, tournament=True)


def test_a_poofed_stone_counts_once_and_still_captures():
    game = played("poof", "L10 J10 K11 M10 G7 K9 A1 K12 A3 J9 A5 H8 K10")
    assert game.captured == (2, 3)
    assert Point.named("K10") not in game.stones()


def test_a_poofed_stone_makes_no_line():
    assert played("poof", "K6 J10 K7 M10 K8 A1 K9 A3 L10 A5 K10").outcome is None


def test_a_boat_five_that_can_be_broken_must_survive_a_stone():
    five = "K10 K9 K11 A1 L10 A3 M10 A5 N10 A7 O10"
    assert played("pente", five).outcome == (1, "line")
    assert played("boat", five).outcome is None
    assert played("boat", f"{five} K12").outcome is None
    assert played("boat", f"{five} T1").outcome == (1, "line")
    assert played("boat", five.replace("K9", "T1")).outcome == (1, "line")


def test_connect6_opens_with_one_stone_and_then_plays_two():
    assert refusal(stonecli.new_game("connect6"), "K10+L10") == "wrong-turn"
    game = played("connect6", "K10 A1 A3")
    assert (len(game.history), game.to_move) == (2, 1)
    game.play(stonecli.parse_turn("L10", game))
    assert game.mid_turn
    assert refusal(game, "M10+N10") == "short-turn"


def test_connect6_accepts_a_second_stone_after_the_winning_one():
    game = played("connect6", "K10 A1+A3 L10+M10 A5+A7 N10+O10 A9+A11 P10+T1")
    assert game.outcome == (1, "line")
    game.undo()
    assert game.outcome is None


def test_a_point_freed_only_in_keryo():
    assert refusal(played("keryo", THREE_TRAPPED), "M10") is None
    assert refusal(played("pente", THREE_TRAPPED), "M10") == "occupied"
