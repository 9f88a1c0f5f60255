import pytest

import stonecli
from stonecli import Point

from support import played, refusal

FOUR = "a1+b1 a6+c6 c1+d1 a4+f5"


@pytest.mark.parametrize("last", ["e1", "e1+f6", "f6+e1", "e1+f1"])
def test_five_or_six_wins_with_either_stone(last):
    game = played("five-stones", f"{FOUR} {last}")
    assert game.outcome == (1, "line")
    assert len(game.stones()) == 8 + len(last.split("+"))
    assert refusal(game, "b2+b3") == "after-end"


def test_a_replacement_can_win():
    game = played("five-stones", "a1+b2 e5+a6 c3+d4 a5+f1 xe5")
    assert [str(point) for point in game.winning_line()] == ["A1", "B2", "C3", "D4", "E5"]


@pytest.mark.parametrize(
    ("turn", "code"),
    [
        ("e2", "short-turn"),
        ("e2+e2", "same-point"),
        ("e2+a6", "occupied"),
        ("e1+a1", "occupied"),
        ("g1+e2", "off-board"),
        ("xa7", "off-board"),
        ("xa1", "not-opponent"),
        ("xe2", "not-opponent"),
        ("xa6+e2", "wrong-turn"),
        ("e2+e3+e4", "wrong-turn"),
        ("resign", "wrong-turn"),
    ],
)
def test_a_refused_turn_changes_nothing(turn, code):
    game = played("five-stones", FOUR)
    before = game.stones()
    with pytest.raises(stonecli.IllegalTurn) as refused:
        game.play(stonecli.parse_turn(turn, game))
    assert (refused.value.code, game.stones(), game.to_move) == (code, before, 1)


def test_the_losing_repeat_leaves_the_board_as_it_was():
    game = played("five-stones", "c3+d4 a1+a2 xa1 xa1")
    assert game.stalemating_point() == Point.named("a1")
    game.play(stonecli.parse_turn("xa1", game))
    assert game.outcome == (2, "stalemate")
    assert game.stones()[Point.named("a1")] == 2


def test_a_turn_in_between_lifts_the_stalemate():
    assert played("five-stones", "c3+d4 a1+a2 xa1 xa1 f1+f2 b6+c6 xa1").outcome is None


def test_a_repeat_is_legal_with_the_rule_off():
    game = played("five-stones", "c3+d4 a1+a2 xa1 xa1 xa1", stalemate=False)
    assert game.outcome is None
    assert game.history[-1].repeated


@pytest.mark.parametrize("before", [0, 7, 8, 20])
def test_the_third_occurrence_draws_however_long_the_game(before):
    # Each cycle is entered through new stones, so only the last is repeated three times.
    fresh = [f"{column}{row}" for column in "acegjlnprtvx" for row in (3, 5, 7, 9, 11, 13, 15)]
    turns = "c1+d1 a1+b1"
    for _ in range(before):
        turns += f" xa1 xc1 xc1 xa1 {fresh.pop()}+{fresh.pop()} {fresh.pop()}+{fresh.pop()}"
    game = played("five-stones", f"{turns} xa1 xa1 xa1", stalemate=False, repetition=True, size=25)
    assert game.outcome is None
    for _ in range(2):
        game.play(stonecli.parse_turn("xa1", game))
        assert game.outcome == (None, "repetition")
        game.undo()


def test_with_the_stalemate_rule_the_last_moves_are_part_of_the_position():
    cycle = "xa1 xc3 xc3 xa1"
    game = played("five-stones", f"c3+d4 a1+a2 {cycle} {cycle} xa1", repetition=True)
    assert game.outcome is None
    game.play(stonecli.parse_turn("xc3", game))
    assert game.outcome == (None, "repetition")


def test_the_last_cell_takes_one_stone_and_a_full_board_plays_on():
    red = ["a1+b1", "e1+c2", "d2+a3", "b3+e3", "c4+d4", "a5+b5"]
    blue = ["c1+d1", "a2+b2", "e2+c3", "d3+a4", "b4+e4", "c5+d5"]
    game = played("five-stones", " ".join(map(" ".join, zip(red, blue, strict=True))), size=5)
    assert game.stones_left == 1
    game.play(stonecli.parse_turn("e5", game))
    assert (game.outcome, game.to_move) == (None, 2)
    assert {turn.replaces for turn in game.legal_turns()} == {True}


def test_players_drop_out_until_one_is_left():
    game = played("five-stones", "a1+a2 b1+b2 c1+c2 xb1 xb1 d5+d6 xb1", players=3)
    assert (game.outcome, game.dropped, game.to_move) == (None, (1,), 2)
    for turn in ("xa1", "resign"):
        game.play(stonecli.parse_turn(turn, game))
    assert game.outcome == (2, "last-standing")


@pytest.mark.parametrize(
    "options", [{"size": 4}, {"size": (26, 6)}, {"players": 7}, {"players": 1}, {"opening": "x"}]
)
def test_impossible_options_are_refused(options):
    with pytest.raises(ValueError, match=r"a side|players|opening"):
        stonecli.new_game(**options)
