import pytest

from stonecli import new_game
from stonecli.engine.puzzles.missed import missed_wins

from support import played

SECONDS = 0.3
BOTH_THREATEN = "Red: a1 b1 c1 f3; Blue: a6 b6 c6 f4; to move: Red"


def found(game):
    return [(turn, puzzle.win_in) for turn, puzzle in missed_wins(game, SECONDS)]


def game_from(name, position, turns, **options):
    game = new_game(name, position=position, **options)
    for turn in turns.split():
        game.play(turn)
    return game


def test_a_missed_win_becomes_a_puzzle_at_the_position_before_it():
    opening = "a1+b1 a6+b6 c1+d1 c6+e1"
    game, turns = played("five-stones", f"{opening} c4+e5"), []
    missed = dict(missed_wins(game, 0.05, lambda: turns.append(1)))
    assert missed[5].game().position() == played("five-stones", opening).position()
    assert [game.rules.spell(turn) for turn in missed[5].solution] == ["xe1"]
    assert (len(turns), len(game.history)) == (5, 5)


@pytest.mark.parametrize("name", ["dragon-stones", "keryo", "gomoku", "poof", "boat"])
def test_a_game_may_start_from_a_position(name):
    position = "White: C4 D4 E4; Black: A1 A3 G7; to move: White"
    assert found(game_from(name, position, "A7 F4", size=7)) == [(1, 2)]


def test_a_win_that_was_taken_is_no_puzzle():
    position = "White: C4 D4 E4; Black: A1 A3 G7; to move: White"
    assert found(game_from("dragon-stones", position, "F4 G4 B4", size=7)) == []


@pytest.mark.parametrize(("turns", "expected"), [("E1 F1", []), ("E1 G7", [(1, 1)])])
def test_a_connect6_turn_played_a_stone_at_a_time_is_judged_whole(turns, expected):
    position = "White: A1 B1 C1 D1; Black: A7 C6 E5; to move: White"
    assert found(game_from("connect6", position, turns, size=7)) == expected


def test_a_position_that_comes_again_gives_one_puzzle():
    game = game_from("five-stones", BOTH_THREATEN, "xf4 xf4 xf4 xf4", stalemate=False)
    assert found(game) == [(1, 1), (2, 1)]


@pytest.mark.parametrize(("repetition", "turns"), [(False, [1, 2, 5]), (True, [1, 2])])
def test_no_puzzle_is_taken_where_a_repetition_could_draw(repetition, turns):
    options = {"stalemate": False, "repetition": repetition}
    game = game_from("five-stones", BOTH_THREATEN, "xf4 xf4 xf4 xf3 xf3", **options)
    puzzles = dict(missed_wins(game, SECONDS))
    assert list(puzzles) == turns
    assert not puzzles[1].rules.repetition


def test_a_game_for_three_has_none():
    assert (
        found(played("five-stones", "a1+b1 a6+f6 a3+f3 c1+d1 b5+e4 c3+d6 a5+f5", players=3)) == []
    )
