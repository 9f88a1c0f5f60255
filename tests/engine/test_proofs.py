import pytest

from stonecli.engine.moves import move_of, turn_of
from stonecli.engine.perfect import read_line
from stonecli.engine.scale import FULL_BREADTH, UNPROVED
from stonecli.engine.thinking import COMPILED, ENDLESS, Thinker, position_of

from support.engine import after, forces_win, is_lost, lively_game, wins_with


def shortest_win(game):
    thinker = Thinker(game, 100_000)
    proof, shortest = thinker.shorten(thinker.find_win(ENDLESS), ENDLESS, winning=True)
    assert shortest
    return thinker, proof


def test_every_puzzle_gets_a_winning_turn_and_the_exact_length(vectors):
    for puzzle in vectors("five-stones-puzzles"):
        if puzzle["win_in"] == 5 and not COMPILED and not puzzle["id"].endswith("0"):
            continue  # the same search, a hundred times slower
        game = after(puzzle["moves"])
        _, proof = shortest_win(game)
        assert proof.turns == puzzle["win_in"], puzzle["id"]
        assert game.rules.spell(turn_of(proof.move)) in puzzle["winning_turns"], puzzle["id"]


def test_a_proved_line_is_legal_and_ends_in_the_win():
    game = after("c3+d3 c4+d2 c5+d5 d4+b1")
    thinker, proof = shortest_win(game)
    line = thinker.proved_line(proof, True, ENDLESS)
    for move in line:
        game.play(turn_of(move))
    assert (proof.turns, len(line), game.outcome) == (3, 5, (1, "line"))


def closing_positions(name, seeds, turns_back, **options):
    for seed in seeds:
        game = lively_game(name, seed, **options)
        for _ in range(turns_back):
            game.undo()
            yield game


@pytest.mark.parametrize("name", ["dragon-stones", "keryo", "gomoku", "poof", "boat", "o-pente"])
def test_brute_force_agrees_with_every_proof_on_a_small_board(name):
    lengths = []
    for game in closing_positions(name, range(6), 4, size=8):
        thinker = Thinker(game, 10_000)
        if proof := thinker.find_win(3_000, 2):
            assert wins_with(game, turn_of(proof.move), proof.turns)
            lengths.append(proof.turns)
        if proof := thinker.find_loss(3_000, 1):
            assert is_lost(game, proof.turns)
        if not game.rules.boat:
            assert bool(thinker.position.winning_move()) == forces_win(game, 1)
    assert 2 in lengths


def test_brute_force_agrees_with_longer_proofs_that_use_captures():
    checked = 0
    for game in closing_positions("dragon-stones", range(12), 7, size=(6, 5)):
        crowded = len(game.stones()) >= 20
        proof = crowded and Thinker(game, 10_000).find_win(3_000, 3)
        if proof and proof.turns == 3:
            assert wins_with(game, turn_of(proof.move), 3)
            checked += 1
    assert checked


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("five-stones", {"size": 5}),
        ("five-stones", {"size": 5, "repetition": True}),
        ("five-stones", {"size": 5, "stalemate": False}),
        ("connect6", {"size": (6, 5)}),
    ],
)
def test_two_stone_games_agree_with_brute_force_both_ways(name, options):
    checked = 0
    for seed in range(12):
        game = lively_game(name, seed, **options)
        for _ in range(3):
            game.undo()
            if game.rules.width * game.rules.height - len(game.stones()) > 9:
                continue
            search = Thinker(game, 10_000).search
            search.allow(ENDLESS)
            proved = search.win_within(2, FULL_BREADTH)
            assert (proved != UNPROVED) == forces_win(game, 2)
            assert proved == UNPROVED or wins_with(game, turn_of(search.best), proved)
            checked += 1
    assert checked


OPEN_THREE = "K10 A1 L10 A3 M10 A5"


def test_an_open_three_wins_in_two():
    assert Thinker(after(OPEN_THREE, "pente"), 1000).find_win(5_000).turns == 2


def test_an_open_four_that_a_capture_breaks_is_no_win_in_two():
    game = after("K10 L12 L10 A3 M10 A5 L11 A7", "pente")
    assert Thinker(game, 1000).find_win(5_000, 2) is None
    game = after("K10 L12 L10 A3 M10 A5 L11 A7", "freestyle", size=19)
    assert Thinker(game, 1000).find_win(5_000, 2).turns == 2


def test_two_capture_threats_win_at_four_pairs():
    pairs = " ".join(f"A{row} B{row} T{row} C{row} D{row} Q{row}" for row in (1, 7, 13, 19))
    game = after(f"{pairs} G3 L10 G16 M10 N3 K11 N16 K12", "dragon-stones")
    assert game.captured == (8, 0)
    proof = Thinker(game, 1000).find_win(5_000, 2)
    assert (str(turn_of(proof.move)), proof.turns) == ("K10", 2)


def test_the_replacement_that_would_lose_by_stalemate_is_never_offered():
    moves = "a1+b1 c1+f6 xc1 xc1"
    offered = {
        stalemate: set(map(str, map(turn_of, position_of(game).candidates(999, True))))
        for stalemate in (True, False)
        for game in [after(moves, stalemate=stalemate)]
    }
    assert offered[False] - offered[True] == {"xC1"}


@pytest.mark.parametrize("repetition", [False, True])
def test_the_search_sees_a_draw_by_repetition_when_the_referee_does(repetition):
    game = after("a1+f6 c3+d3", repetition=repetition)
    for turn in read_line("xd3 xd3 xc3 xc3 " * 3):
        if not game.outcome:
            position = position_of(game)
            position.make(move_of(turn))
            game.play(turn)
            assert position.over() == bool(game.outcome)
    assert bool(game.outcome) == repetition


@pytest.mark.parametrize("name", ["five-stones", "keryo", "o-pente", "connect6"])
def test_a_search_leaves_its_position_as_it_found_it(name):
    game = lively_game(name, 1, size=9)
    for _ in range(5):
        game.undo()
    thinker, fresh = Thinker(game, 1000), Thinker(game, 1000)
    thinker.find_win(700)
    thinker.estimate(thinker.options(), 700, 9)
    assert thinker.position.key() == fresh.position.key()
    assert thinker.position.estimate() == fresh.position.estimate()
    assert thinker.options() == fresh.options()
