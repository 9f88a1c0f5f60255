import gc
import math
import threading
from itertools import count
from types import SimpleNamespace

import pytest

import stonecli
from stonecli.engine import player
from stonecli.engine.analysis import analyse
from stonecli.engine.levels import LEVELS
from stonecli.engine.search import root
from stonecli.engine.search.root import RootSearch
from stonecli.engine.search.tree import SearchTree
from stonecli.engine.threats import threats
from stonecli.rules.variants import GAMES

from support import played
from support.engine import careless_game, forces_win


def choice(game, level, seed=0):
    return game.rules.spell(player.choose_turn(game, level, seed))


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_every_game_legally_to_the_end(name):
    game = stonecli.new_game(name, size=9, opening="centre", tournament=True, repetition=True)
    while not game.outcome and len(game.history) < 120:
        before = list(game.history)
        turn = player.choose_turn(game, "13"[game.to_move - 1], 5)
        assert game.history == before
        game.play(turn)
        assert not game.mid_turn
    assert game.outcome
    assert game.outcome.how != "stalemate"


@pytest.mark.parametrize("size", [5, (25, 5), 25])
@pytest.mark.parametrize("name", ["five-stones", "keryo", "connect6"])
def test_it_plays_on_the_smallest_and_largest_boards(name, size):
    game = stonecli.new_game(name, size=size)
    for _ in range(4):
        game.play(player.choose_turn(game, "2", 1))
    assert len(game.history) == 4


def test_it_finishes_a_half_played_connect6_turn():
    game = played("connect6", "K10 A1")
    game.play(player.choose_turn(game, "3", 0))
    assert game.to_move == 1


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    assert choice(played("pente", "K10 J10 L10 A3 M10 A5 N10 A7"), level) == "O10"


@pytest.mark.parametrize("seed", range(5))
def test_the_lowest_level_blocks_a_four(seed):
    assert choice(played("pente", "K10 J10 L10 A3 M10 A5 N10"), "1", seed) == "O10"


def test_the_lowest_level_sometimes_overlooks_a_three_and_the_third_never():
    game = played("pente", "K10 D4 L10 E5 M10")
    blocks = {"H10", "J10", "N10", "O10"}
    assert {choice(game, "1", seed) in blocks for seed in range(12)} == {True, False}
    assert all(choice(game, "3", seed) in blocks for seed in range(6))


@pytest.mark.parametrize(
    ("name", "moves", "only"),
    [
        ("pente", "K10 J10 L10 A3 M10 A5 N10", "O10"),
        ("pente", "K10 J10 L10 A3 M10 A5 B3 A7 C3 T1 N10", "O10"),  # D3 captures, to no purpose
        ("gomoku", "H8 G8 J8 A1 K8 A3 L8", "M8"),
    ],
)
def test_a_forced_move_is_played_without_a_search(monkeypatch, name, moves, only):
    for search in ("find_win", "estimate"):
        monkeypatch.delattr(RootSearch, search)
    assert choice(played(name, moves), "8") == only


def test_a_block_is_not_forced_when_a_capture_would_do():
    game = played("dragon-stones", "K10 J10 L10 A3 M10 L12 L11 A5 N10")
    search = RootSearch(game, 1000)
    assert not search.forced_move(search.root_moves())


# Black's other five, at B5, would poof between A5 and D5.
FALSE_FIVE = "White: C1 A5 D5 B1 E4; Black: C3 C2 E2 D3 C5 A6 C4; to move: White", {"C6"}
# It cannot be blocked, but either pair with K11 in it can be left open to capture.
OPEN_FOUR = "White: A1; Black: G10 H10 J10 K10 K11; to move: White", {"K9", "K12", "H9", "L12"}


@pytest.mark.parametrize("level", ["1", "5", "8"])
@pytest.mark.parametrize(
    ("name", "position", "only"),
    [("poof", *FALSE_FIVE), ("boat", *OPEN_FOUR), ("o-pente", *OPEN_FOUR)],
)
def test_a_threat_is_met_where_no_pattern_points(name, position, only, level):
    game = stonecli.new_game(name, position=position)
    assert choice(game, level) in only
    assert game.rules.spell(analyse(game, 0.05).best) in only


@pytest.mark.parametrize("name", ["keryo", "poof", "boat", "o-pente"])
def test_it_leaves_a_win_in_one_only_if_every_turn_does(name):
    def holds(turn):
        other = 3 - game.to_move
        game.play(turn)
        lost = game.outcome.winner == other if game.outcome else forces_win(game, 1)
        game.undo()
        return not lost

    met = 0
    for seed in range(10):
        game = careless_game(name, seed, size=6)
        for _ in range(4):
            game.undo()
            if root.position_of(game).threatened() and any(map(holds, list(game.legal_turns()))):
                assert holds(player.choose_turn(game, "2", seed))
                met += 1
    assert met


def test_the_estimate_looks_past_an_only_move():
    search = RootSearch(played("pente", "K10 J10 L10 A3 M10 A5 N10"), 10_000)
    moves = search.root_moves()
    assert (len(moves), search.estimate(moves, 10_000, 2).depth) == (1, 3)


@pytest.mark.parametrize(("name", "moves"), [("pente", "K10 L9 N10"), ("gomoku", "H8 J9 K8")])
def test_a_short_time_limit_is_not_all_spent_on_looking_for_a_proof(monkeypatch, name, moves):
    ticks, estimates, estimate = count(), [], RootSearch.estimate

    def noted(search, *arguments):
        estimates.append(estimate(search, *arguments))
        return estimates[-1]

    monkeypatch.setattr(root, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 50))
    monkeypatch.setattr(RootSearch, "estimate", noted)
    player.choose_turn_within(played(name, moves), "8", 0, 1)
    assert estimates[0].depth >= 2
    assert next(ticks) < 50


@pytest.mark.parametrize(("limit", "used"), [(0.1, 0.08), (1, 0.9), (10, 9.9), (None, math.inf)])
def test_only_a_little_of_a_time_limit_is_kept_back(monkeypatch, limit, used):
    monkeypatch.setattr(player, "choose_turn", lambda *_, seconds: seconds)
    assert player.choose_turn_within(played("pente", "K10"), "8", 0, limit) == pytest.approx(used)


def test_seeds_repeat_and_vary_a_choice():
    game = played("dragon-stones", "K10 L9 M10")
    choices = [choice(game, "3", seed) for seed in range(8)]
    assert choices == [choice(game, "3", seed) for seed in range(8)]
    assert len(set(choices)) > 1


def test_a_search_in_a_thread_lets_others_run_and_stops_when_told():
    game, stop, found = played("pente", "K10 L9"), threading.Event(), []
    # The limit ends a search that would never let this thread run again.
    worker = threading.Thread(target=lambda: found.append(analyse(game, 20, stop)), daemon=True)
    worker.start()
    worker.join(0.2)
    assert worker.is_alive()
    stop.set()
    worker.join(10)
    assert not worker.is_alive()
    assert game.check(found[0].best) is None


@pytest.mark.parametrize("level", ["8", "perfect"])
def test_a_stopped_search_still_gives_a_legal_turn(level):
    game, stop = played("five-stones", "c3+d4 b2+e5"), threading.Event()
    stop.set()
    assert game.check(player.choose_turn(game, level, 0, stop)) is None


def test_with_three_players_it_wins_or_else_stops_the_next_player():
    game = played("five-stones", "a1+b1 a3+b3 a5+f6 c1+f2 c3+f4 e6+d6", players=3)
    assert choice(game, "1") == "d1+e1"
    game = played("five-stones", "a1+f1 a3+b3 a5+f6 c6+f2 c3+f4 e6+b2", players=3)
    game.play(player.choose_turn(game, "4", 0))
    assert not [threat for threat in threats(game) if threat.player == 2]


def test_six_players_finish_a_game():
    game = stonecli.new_game(players=6, size=13, repetition=True)
    while not game.outcome and len(game.history) < 120:
        game.play(player.choose_turn(game, "8", 0))
    assert game.outcome.how == "line"
    assert not game.dropped
    assert len(game.history) >= 13


def described(game):
    return {(str(point), who, kind) for point, who, kind in threats(game)}


def test_threats_name_wins_open_fours_and_captures():
    game = played("dragon-stones", "K10 A1 L10 B1 M10 C1 N11 D1 G4 H4 T19 J4")
    assert described(game) == {
        ("E1", 2, "win"),
        ("J10", 1, "open four"),
        ("N10", 1, "open four"),
        ("K4", 1, "capture"),
    }
    assert described(played("five-stones", "a1+b1 c1+f6 d1+e1")) == {("C1", 1, "win")}
    assert described(careless_game("pente", 1)) == set()


def test_a_hint_is_proved_or_called_an_estimate(monkeypatch):
    monkeypatch.setattr(player, "HINT_SECONDS", 60)
    assert (
        "wins in 3 turns, proved"
        in player.hint(played("five-stones", "c3+d3 c4+d2 c5+d5 d4+b1")).text
    )
    assert (
        "holds out longest"
        in player.hint(played("five-stones", "c3+d3 c4+d2 c5+d5 d4+b1 b3+b5")).text
    )
    monkeypatch.setattr(player, "HINT_SECONDS", 0.05)
    assert "an estimate" in player.hint(played("pente", "K10")).text


def test_it_offers_and_accepts_a_draw_when_play_has_stalled():
    assert not player.offers_draw(played("five-stones", "a1+f6 c3+d3"))
    game = played("five-stones", "a1+f6 a6+f1 " + "xa6 xa6 xf1 xf1 " * 3, stalemate=False)
    assert player.offers_draw(game)
    assert player.accepts_draw(game, 1)


def test_it_refuses_a_draw_and_takes_the_colour_that_wins():
    game = played("d-pente", "K10 A1 L10 A3 M10 A5")
    assert (player.accepts_draw(game, 1), player.accepts_draw(game, 2)) == (False, True)
    assert player.prefers_seat(game) == 1
    assert player.prefers_seat(played("d-pente", "A1 K10 A3 L10 A5 M10 A7")) == 2


@pytest.mark.parametrize("name", ["five-stones", "pente"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda game: player.choose_turn_within(game, "3", 0, 60),
        lambda game: analyse(game, 0.01, use_book=False),
    ],
)
def test_a_search_frees_its_table_without_waiting_for_the_collector(name, ask):
    game = stonecli.new_game(name)
    gc.collect()
    gc.disable()
    try:
        ask(game)
        assert [found for found in gc.get_objects() if type(found) is SearchTree] == []
    finally:
        gc.enable()
