import threading
import time

import pytest

import stonecli
from stonecli.engine import perfect, player
from stonecli.engine.analysis import analyse
from stonecli.engine.moves import turn_of
from stonecli.engine.thinking import COMPILED, ENDLESS, Thinker
from stonecli.rules.variants import GAMES

from support.engine import after, lively_game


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
    game = after("K10 A1", "connect6")
    game.play(player.choose_turn(game, "3", 0))
    assert game.to_move == 1


@pytest.mark.parametrize("level", player.LEVELS)
def test_every_level_takes_a_win(level):
    assert choice(after("K10 J10 L10 A3 M10 A5 N10 A7", "pente"), level) == "O10"


@pytest.mark.parametrize("seed", range(5))
def test_the_lowest_level_blocks_a_four(seed):
    assert choice(after("K10 J10 L10 A3 M10 A5 N10", "pente"), "1", seed) == "O10"


def test_the_lowest_level_sometimes_overlooks_a_three_and_the_third_never():
    game = after("K10 D4 L10 E5 M10", "pente")
    blocks = {"H10", "J10", "N10", "O10"}
    assert {choice(game, "1", seed) in blocks for seed in range(12)} == {True, False}
    assert all(choice(game, "3", seed) in blocks for seed in range(6))


def test_seeds_repeat_and_vary_a_choice():
    game = after("K10 L9 M10", "dragon-stones")
    choices = [choice(game, "3", seed) for seed in range(8)]
    assert choices == [choice(game, "3", seed) for seed in range(8)]
    assert len(set(choices)) > 1


@pytest.mark.parametrize(
    ("name", "moves", "move", "score", "nodes"),
    [
        ("pente", "K10 L9 N10 M8 M10 L10", "O10", 77, 3257),
        ("five-stones", "c3+d4 c4+d3 b2+e2", "D2+E5", -104, 7118),
    ],
)
def test_compiled_and_uncompiled_searches_are_the_same(name, moves, move, score, nodes):
    """The figures are the uncompiled search's. Renew them when the search changes."""
    thinker = Thinker(after(moves, name), 10_000)
    thinker.find_win(1_500)
    best = thinker.estimate(thinker.options(), ENDLESS, 3 if name == "pente" else 1)
    assert (str(turn_of(best.move)), best.score, thinker.search.nodes) == (move, score, nodes)


def test_a_search_in_a_thread_lets_others_run_and_stops_when_told():
    game, stop, found = after("K10 L9", "pente"), threading.Event(), []
    worker = threading.Thread(target=lambda: found.append(analyse(game, 3600, stop)), daemon=True)
    worker.start()
    time.sleep(0.2)
    assert worker.is_alive()
    stop.set()
    worker.join(30)
    assert game.check(found[0].best) is None


@pytest.mark.parametrize("level", ["8", "perfect"])
def test_a_stopped_search_still_gives_a_legal_turn(level):
    game, stop = after("c3+d4 b2+e5"), threading.Event()
    stop.set()
    assert game.check(player.choose_turn(game, level, 0, stop)) is None


def test_with_three_players_it_wins_or_else_stops_the_next_player():
    game = after("a1+b1 a3+b3 a5+f6 c1+f2 c3+f4 e6+d6", players=3)
    assert choice(game, "1") == "d1+e1"
    game = after("a1+f1 a3+b3 a5+f6 c6+f2 c3+f4 e6+b2", players=3)
    game.play(player.choose_turn(game, "4", 0))
    assert not [threat for threat in player.threats(game) if threat.player == 2]


def test_six_players_finish_a_game():
    game = stonecli.new_game(players=6, size=9, repetition=True)
    while not game.outcome and len(game.history) < 60:
        game.play(player.choose_turn(game, "8", 0))
    assert not game.dropped
    assert len(game.history) >= 13


def described(game):
    return {(str(point), who, kind) for point, who, kind in player.threats(game)}


def test_threats_name_wins_open_fours_and_captures():
    game = after("K10 A1 L10 B1 M10 C1 N11 D1 G4 H4 T19 J4", "dragon-stones")
    assert described(game) == {
        ("E1", 2, "win"),
        ("J10", 1, "open four"),
        ("N10", 1, "open four"),
        ("K4", 1, "capture"),
    }
    assert described(after("a1+b1 c1+f6 d1+e1")) == {("C1", 1, "win")}
    assert described(lively_game("pente", 1)) == set()


def test_a_hint_is_proved_or_called_an_estimate(monkeypatch):
    monkeypatch.setattr(player, "HINT_SECONDS", 60)
    assert "wins in 3 turns, proved" in player.hint(after("c3+d3 c4+d2 c5+d5 d4+b1")).text
    assert "holds out longest" in player.hint(after("c3+d3 c4+d2 c5+d5 d4+b1 b3+b5")).text
    monkeypatch.setattr(player, "HINT_SECONDS", 0.05)
    assert "an estimate" in player.hint(after("K10", "pente")).text


def test_it_offers_and_accepts_a_draw_when_play_has_stalled():
    assert not player.offers_draw(after("a1+f6 c3+d3"))
    game = after("a1+f6 a6+f1 " + "xa6 xa6 xf1 xf1 " * 3, stalemate=False)
    assert player.offers_draw(game)
    assert player.accepts_draw(game, 1)


def test_it_refuses_a_draw_and_takes_the_colour_that_wins():
    game = after("K10 A1 L10 A3 M10 A5", "d-pente")
    assert (player.accepts_draw(game, 1), player.accepts_draw(game, 2)) == (False, True)
    assert player.prefers_seat(game) == 1
    assert player.prefers_seat(after("A1 K10 A3 L10 A5 M10 A7", "d-pente")) == 2


@pytest.mark.parametrize("symmetry", perfect.SYMMETRIES)
def test_the_book_answers_in_every_orientation(symmetry):
    for line, turn in perfect.book().items():
        if line:
            image = tuple(perfect.mirrored(each, symmetry) for each in line)
            answer = player.choose_turn(perfect.game_after(image), "perfect", 0)
            assert perfect.standard_form([*image, answer])[0] == (*line, turn)


@pytest.mark.skipif(not COMPILED, reason="uncompiled, the proofs take minutes")
@pytest.mark.parametrize("seed", range(6))
def test_perfect_wins_within_eight_turns(seed):
    game = stonecli.new_game(repetition=True)
    while not game.outcome:
        game.play(player.choose_turn(game, "perfect" if game.to_move == 1 else "5", seed))
    assert game.outcome == (1, "line")
    assert len(game.history) <= 15
