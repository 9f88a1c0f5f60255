import pytest

from stonecli.engine.player import COMPILED
from stonecli.engine.search import constants, patterns
from stonecli.engine.search.root import RootSearch, position_of, turn_of
from stonecli.engine.weights import network_for
from stonecli.notation.spelling import turn_named
from stonecli.rules.packed import pack_turn
from stonecli.rules.variants import GAMES

from support import played
from support.engine import careless_game, forces_win, is_lost, move_named, network_search, wins_with

AMPLE = 20_000_000  # nodes: more than any proof here needs, so that a lost one fails and not hangs


def shortest_win(game):
    search = RootSearch(game, 100_000)
    proof, shortest = search.shorten(search.find_win(AMPLE), AMPLE)
    assert shortest
    return search, proof


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_game_fits_the_tables_which_have_no_bounds_checks(rules):
    if rules.turn_stones == 2:
        assert rules.line <= constants.LONGEST_LINE
        assert not rules.longest_capture
    else:
        assert (rules.line, len(rules.colours)) == (patterns.LINE, 2)
        assert rules.longest_capture < constants.RULE_KINDS
        assert not (rules.longest_capture and rules.exact_line)


def test_every_puzzle_gets_a_winning_turn_and_the_exact_length(vectors):
    for puzzle in vectors("five-stones-puzzles"):
        if puzzle["win_in"] == 5 and not COMPILED and not puzzle["id"].endswith("0"):
            continue  # the same search, a hundred times slower
        game = played("five-stones", puzzle["moves"])
        _, proof = shortest_win(game)
        assert proof.turns == puzzle["win_in"], puzzle["id"]
        assert game.rules.spell(turn_of(proof.move)) in puzzle["winning_turns"], puzzle["id"]


def test_a_proved_line_is_legal_and_ends_in_the_win():
    game = played("five-stones", "c3+d3 c4+d2 c5+d5 d4+b1")
    search, proof = shortest_win(game)
    line = search.proved_line(proof)
    for move in line:
        game.play(turn_of(move))
    assert (proof.turns, len(line), game.outcome) == (3, 5, (1, "line"))


def test_a_proof_is_shortened_to_the_quickest_win():
    search = RootSearch(played("pente", "K10 A1 L10 A3 M10 A5"), 1000)
    slow = search.find_win(5_000)._replace(turns=5, move=move_named("O10"))
    quickest, _ = search.shorten(slow, 5_000)
    assert (quickest.turns, str(turn_of(quickest.move)) in ("J10", "N10")) == (2, True)


def closing_positions(name, seeds, turns_back, **options):
    for seed in seeds:
        game = careless_game(name, seed, **options)
        for _ in range(turns_back):
            game.undo()
            yield game


@pytest.mark.parametrize("name", ["dragon-stones", "keryo", "gomoku", "poof", "boat", "o-pente"])
@pytest.mark.parametrize("learned", [False, True], ids=["shapes", "network"])
def test_brute_force_agrees_with_every_proof_on_a_small_board(name, learned):
    lengths = []
    for game in closing_positions(name, range(6), 4, size=8):
        search = RootSearch(game, 10_000, network=network_for(game.rules) if learned else None)
        if proof := search.find_win(3_000, 2):
            assert wins_with(game, turn_of(proof.move), proof.turns)
            lengths.append(proof.turns)
        if proof := search.find_loss(3_000, 1):
            assert is_lost(game, proof.turns)
        if not game.rules.boat:
            assert bool(search.position.winning_move()) == forces_win(game, 1)
    assert 2 in lengths


@pytest.mark.parametrize("network", [None, network_for(GAMES["pente"])], ids=["shapes", "network"])
def test_brute_force_agrees_with_longer_proofs_that_use_captures(network):
    checked = 0
    for game in closing_positions("dragon-stones", range(12), 7, size=(6, 5)):
        crowded = len(game.stones()) >= 20
        proof = crowded and RootSearch(game, 10_000, network=network).find_win(3_000, 3)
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
        game = careless_game(name, seed, **options)
        for _ in range(3):
            game.undo()
            if game.rules.width * game.rules.height - len(game.stones()) > 9:
                continue
            proof = RootSearch(game, 10_000).prove_at_full_width(mover_wins=True, turns=2)
            assert (proof is not None) == forces_win(game, 2)
            assert proof is None or wins_with(game, turn_of(proof.move), proof.turns)
            checked += 1
    assert checked


OPEN_THREE = "K10 A1 L10 A3 M10 A5"


def test_an_open_three_wins_in_two():
    assert RootSearch(played("pente", OPEN_THREE), 1000).find_win(5_000).turns == 2


def test_an_open_four_that_a_capture_breaks_is_no_win_in_two():
    game = played("pente", "K10 L12 L10 A3 M10 A5 L11 A7")
    assert RootSearch(game, 1000).find_win(5_000, 2) is None
    game = played("freestyle", "K10 L12 L10 A3 M10 A5 L11 A7", size=19)
    assert RootSearch(game, 1000).find_win(5_000, 2).turns == 2


def test_two_capture_threats_win_at_four_pairs():
    pairs = " ".join(f"A{row} B{row} T{row} C{row} D{row} Q{row}" for row in (1, 7, 13, 19))
    game = played("dragon-stones", f"{pairs} G3 L10 G16 M10 N3 K11 N16 K12")
    assert game.captured == (8, 0)
    proof = RootSearch(game, 1000).find_win(5_000, 2)
    assert (str(turn_of(proof.move)), proof.turns) == ("K10", 2)


def test_the_replacement_that_would_lose_by_stalemate_is_never_offered():
    def offered(stalemate):
        game = played("five-stones", "a1+b1 c1+f6 xc1 xc1", stalemate=stalemate)
        return {str(turn_of(move)) for move in position_of(game).candidates(999, True)}

    assert offered(stalemate=False) - offered(stalemate=True) == {"xC1"}


@pytest.mark.parametrize("repetition", [False, True])
def test_the_search_sees_a_draw_by_repetition_when_the_referee_does(repetition):
    game = played("five-stones", "a1+f6 c3+d3", repetition=repetition)
    for turn in map(turn_named, ["xd3", "xd3", "xc3", "xc3"] * 3):
        if not game.outcome:
            position = position_of(game)
            position.make(pack_turn(turn))
            game.play(turn)
            assert position.is_over() == bool(game.outcome)
    assert bool(game.outcome) == repetition


@pytest.mark.parametrize("name", ["five-stones", "keryo", "o-pente", "connect6"])
def test_a_search_leaves_its_position_as_it_found_it(name):
    game = careless_game(name, 1, size=9)
    for _ in range(5):
        game.undo()
    search, fresh = RootSearch(game, 1000), RootSearch(game, 1000)
    search.find_win(700)
    search.estimate(search.root_moves(), 700, 9)
    assert search.position.key() == fresh.position.key()
    assert search.position.evaluate() == fresh.position.evaluate()
    assert search.root_moves() == fresh.root_moves()


def test_compiled_and_uncompiled_networks_are_the_same():
    """Renew the figures when the search or the weights change."""
    game = played("pente", "K10 L9 N10 M8 M10 L10")
    search = network_search(game)
    search.find_win(300)
    best = search.estimate(search.root_moves(), AMPLE, constants.PROBCUT_DEPTH + 1)
    assert (str(turn_of(best.move)), best.score, search.nodes) == ("N7", 435, 1948)


@pytest.mark.parametrize(
    ("name", "moves", "move", "score", "nodes"),
    [
        ("pente", "K10 L9 N10 M8 M10 L10", "O10", 77, 3257),
        ("five-stones", "c3+d4 c4+d3 b2+e2", "D2+E5", -104, 7118),
    ],
)
def test_compiled_and_uncompiled_searches_are_the_same(name, moves, move, score, nodes):
    """The figures are the uncompiled search's. Renew them when the search changes."""
    search = RootSearch(played(name, moves), 10_000)
    search.find_win(1_500)
    best = search.estimate(search.root_moves(), AMPLE, 3 if name == "pente" else 1)
    assert (str(turn_of(best.move)), best.score, search.nodes) == (move, score, nodes)
