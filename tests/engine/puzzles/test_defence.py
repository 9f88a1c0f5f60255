from itertools import count, islice
from random import Random
from threading import Event

import pytest

from stonecli import new_game
from stonecli.engine.player import COMPILED
from stonecli.engine.puzzles.defence import defend, winning_line
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, shipped_puzzles
from stonecli.engine.search.root import RootSearch

from support import played
from support.engine import careless_game, forces_win, is_lost

OPEN_THREE = "White: K10 L10 M10; Black: A1 A3 C1; to move: White"
# Wins in 2 whose first turn the engine does not list.
QUIET_WINS = {
    "dragon-stones": (
        7,
        "White: A1 A2 A6 A7 B1 B5 B6 C3 C4 C6 D1 D3 D4 E1 E3 E4 E7 F2 F5 G3; "
        "Black: A3 A4 B2 B3 B4 B7 C1 C2 C5 C7 D2 D5 D6 D7 E2 E5 E6 F1 F3 F4 F6 F7 G2 G4 G5 G6 G7; "
        "to move: Black; captured: 0 8",
    ),
    "o-pente": (
        6,
        "White: A2 A3 C2 D3 E4 F5; Black: A5 B4 D2 E1 E2 F3; to move: Black; captured: 2 3",
    ),
}


def is_accepted(game, turn, win_in):
    game, solver = game.copy(), game.to_move
    game.play(turn)
    if game.outcome:
        return game.outcome.winner == solver
    defence = defend(game, win_in - 1)
    assert defence.certain
    game.play_all(list(defence.line))
    assert not defence.wins or game.outcome.winner == 3 - solver
    return defence.loses


def lost_positions(name):
    """Careless games on a small board, at the loser's last turn, where it came too late."""
    for seed in count():
        game = careless_game(name, seed, size=6)
        game.undo()
        game.undo()
        if is_lost(game, 1):
            yield game


def spelt(game, line):
    return [game.rules.spell(turn) for turn in line]


def test_the_accepted_turns_are_those_of_the_shared_puzzles(vectors):
    puzzles, rng = vectors("five-stones-puzzles"), Random(1)
    for puzzle in puzzles if COMPILED else puzzles[:36:6]:
        game = played("five-stones", puzzle["moves"])
        others = spelt(game, rng.sample(list(game.legal_turns()), 10 if COMPILED else 2))
        for turn in puzzle["winning_turns"][:4] + others:
            expected = turn in puzzle["winning_turns"]
            assert is_accepted(game, turn, puzzle["win_in"]) == expected, (puzzle["id"], turn)


@pytest.mark.parametrize("name", ["dragon-stones", "keryo", "gomoku", "poof", "boat"])
def test_verdicts_agree_with_brute_force(name):
    verdicts = set()
    for game in islice(lost_positions(name), 3 if COMPILED else 1):
        for _ in range(3):
            for turns in (1, 2) if COMPILED else (1,):
                lost = is_lost(game, turns)
                assert defend(game, turns).loses == lost, (game.position(), turns)
                verdicts.add(lost)
            game.undo()
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", QUIET_WINS)
def test_a_win_that_the_engine_overlooks_is_found_and_accepted(name):
    size, position = QUIET_WINS[name]
    game = new_game(name, position=position, size=size)
    assert forces_win(game, 2)
    assert RootSearch(game, 1000).prove_at_full_width(True, 2) is None
    assert is_accepted(game, winning_line(game, 2)[0], 2)


def test_a_lost_defender_still_blocks():
    game = new_game("dragon-stones", position=OPEN_THREE)
    game.play("N10")
    defence = defend(game, 1)
    assert defence.loses
    assert spelt(game, defence.line) in (["J10"], ["O10"])


@pytest.mark.parametrize("name", SHIPPED_GAMES)
def test_the_defence_holds_out_longest_however_many_turns_are_allowed(name):
    puzzle = next(puzzle for puzzle in shipped_puzzles(name)[4:] if puzzle.win_in == 3)
    game = puzzle.game()
    game.play(puzzle.solution[0])
    game.play(defend(game, 3).line[0])
    assert len(winning_line(game, 3)) == 3


def test_a_win_that_comes_too_late_is_refused():
    game = new_game("dragon-stones", position=OPEN_THREE)
    game.play("N10")
    assert not defend(game, 0).loses


def test_a_refutation_leaves_no_win_in_time():
    game = new_game("dragon-stones", position=OPEN_THREE)
    game.play("O10")
    defence = defend(game, 1)
    assert (defence.loses, defence.wins, spelt(game, defence.line)) == (False, False, ["N10"])


def test_a_refutation_may_be_the_defenders_own_win():
    game = new_game("dragon-stones", position="White: K10 L10 M10; Black: C3 C4 C5; to move: White")
    game.play("T19")
    defence = defend(game, 1)
    assert (defence.loses, defence.wins, len(defence.line)) == (False, True, 3)


def test_a_boat_five_wins_in_time_though_the_game_ends_with_the_reply():
    # L10 is open to capture, but five would still stand without it.
    game = new_game("boat", position="White: F10 G10 H10 J10 L10 L11; Black: L12; to move: White")
    game.play("K10")
    defence = defend(game, 0)
    game.play(defence.line[0])
    assert (defence.loses, game.outcome) == (True, (1, "line"))


def test_the_winning_line_is_the_quickest_and_the_game_is_not_changed():
    game = new_game("dragon-stones", position=OPEN_THREE)
    assert winning_line(game, 1) == ()
    line = winning_line(game, 3)
    assert (len(line), game.history) == (3, [])
    game.play_all(list(line))
    assert game.outcome == (1, "line")
    assert winning_line(game, 3) == ()
    with pytest.raises(ValueError, match="over"):
        defend(game, 1)


def test_a_search_that_is_stopped_or_runs_out_of_time_is_not_certain(monkeypatch):
    game, stop = played("dragon-stones", "K10 L9 K12 A1 M12"), Event()
    stop.set()
    assert winning_line(game, 9, stop) == ()
    stopped = defend(game, 9, stop)
    monkeypatch.setattr("stonecli.engine.puzzles.defence.MOST_SECONDS", 0.2)
    for defence in (stopped, defend(game, 9)):
        assert (defence.loses, defence.certain) == (False, False)
        assert defence.line[0] in game.legal_turns()
