from threading import Event

import pytest

import stonecli
from stonecli.engine import player
from stonecli.engine.levels import NETWORK_SETTINGS
from stonecli.engine.search import traps
from stonecli.engine.search.constants import DECIDED, WON
from stonecli.engine.search.root import UNLIMITED, Estimate, RootSearch
from stonecli.engine.weights import network_for
from stonecli.rules.variants import GAMES

from support import played
from support.engine import move_named, network_search

# White has an open three, which Black, to move, can block at J10 or N10.
BEHIND = "K10 F5 L10 G5 K12 A19 M10"
TRAP = "K10 L9 N10 M8 M10", "L10"
DEPTH = traps.LEAST_DEPTH


class MisledOpponent(RootSearch):
    """Answers one move in the far corner, and any other as the network would."""

    def __init__(self, game, misleading):
        super().__init__(game, 10_000, network=network_for(game.rules))
        self.misleading = move_named(misleading)

    def estimate(self, biases, nodes, depth):
        if self.position.board.cells[self.misleading]:
            return Estimate(move_named("T1"), 0, depth)
        return super().estimate(biases, nodes, 1)


def score_of(moves, name, misleading, beta=WON):
    """A move's score if it misleads the opponent, or else against best play alone."""
    game = played("dragon-stones", moves)
    search = network_search(game)
    scorer = traps.SelectiveAlphaBeta(search.tree, traps.CAUTION)
    if misleading:
        scorer = traps.TrapSearch(search.tree, MisledOpponent(game, name))
    search.tree.set_budget(UNLIMITED)
    return scorer.score_move(move_named(name), DEPTH, -WON, beta)


@pytest.mark.parametrize("misleading", ["J10", "N10"])
def test_it_prefers_the_move_that_will_be_answered_badly(misleading):
    game = played("dragon-stones", BEHIND)
    search = network_search(game)
    trap_search = traps.TrapSearch(search.tree, MisledOpponent(game, misleading))
    blocks = dict.fromkeys(map(move_named, ["J10", "N10"]), 0)
    best = search.estimate(blocks, UNLIMITED, DEPTH, trap_search.score_move)
    assert best.move == move_named(misleading)


@pytest.mark.parametrize("most", [10, 100])
def test_a_trap_earns_no_more_than_the_most_credit(monkeypatch, most):
    monkeypatch.setattr(traps, "MOST_CREDIT", most)
    assert score_of(*TRAP, misleading=True) == score_of(*TRAP, misleading=False) + most


def test_a_trap_that_passes_beta_says_so():
    plain = score_of(*TRAP, misleading=False)
    assert score_of(*TRAP, misleading=True, beta=plain + 10) >= plain + 10
    assert score_of(*TRAP, misleading=True, beta=plain - 10) >= plain - 10


def test_a_move_that_loses_by_force_earns_nothing():
    trap = BEHIND, "A1"
    assert score_of(*trap, misleading=True) == score_of(*trap, misleading=False) < -DECIDED


def test_the_opponents_nodes_count_and_both_boards_are_put_back():
    game = played("dragon-stones", BEHIND)
    search, opponent = network_search(game), RootSearch(game, 10_000)
    key = search.position.key()
    trap_search = traps.TrapSearch(search.tree, opponent)
    search.estimate(search.root_moves(), 2000, 40, trap_search.score_move)
    assert opponent.nodes > 1000
    assert 2000 <= search.nodes <= 2100 + traps.REPLY_SHARE * opponent.expected_nodes
    assert search.position.key() == opponent.position.key() == key


def test_a_stop_during_a_reply_ends_the_search():
    game = played("dragon-stones", BEHIND)
    stop = Event()
    search, stopped_at = network_search(game, stop), []

    class StoppedOpponent(RootSearch):
        def estimate(self, *limits):
            stop.set()
            stopped_at.append(search.nodes)
            return super().estimate(*limits)

    trap_search = traps.TrapSearch(search.tree, StoppedOpponent(game, 10_000, stop=stop))
    search.estimate(search.root_moves(), UNLIMITED, 40, trap_search.score_move)
    assert len(stopped_at) == 1
    assert search.nodes <= stopped_at[0] + 2 * traps.TRAP_TURNS  # only to unwind


@pytest.mark.parametrize(
    ("score", "depth", "needed"),
    [(-700, 9, True), (-100, 9, False), (700, 9, False), (-700, 2, False), (8 - WON, 9, False)],
)
def test_traps_are_for_a_game_that_looks_lost_but_is_not_yet(score, depth, needed):
    assert traps.needed(Estimate(move_named("K10"), score, depth)) == needed


@pytest.fixture
def replies(monkeypatch):
    """Makes level 8 quick, and lists the replies that its traps expect."""
    found = []

    def likely_reply(self, depth, real=traps.TrapSearch._likely_reply):
        found.append(real(self, depth))
        return found[-1]

    monkeypatch.setitem(NETWORK_SETTINGS, "8", NETWORK_SETTINGS["8"]._replace(nodes=600))
    monkeypatch.setattr(player, "MOST_SECONDS", 600)
    monkeypatch.setattr(traps.TrapSearch, "_likely_reply", likely_reply)
    monkeypatch.setattr(traps, "TRUSTED_DEPTH", 0)
    return found


@pytest.mark.parametrize(
    ("moves", "level", "sets_traps"),
    [(BEHIND, "8", True), (BEHIND, "7", False), ("K10 A1 M10 A19", "8", False)],
)
def test_only_the_top_level_sets_traps_and_only_when_behind(replies, moves, level, sets_traps):
    game = played("dragon-stones", moves)
    assert player.choose_turn(game, level, 0) in game.legal_turns()
    assert bool(replies) == sets_traps


# A swap changes only who sits where, so those games are searched as others here are.
@pytest.mark.parametrize(
    "name", [name for name, rules in GAMES.items() if network_for(rules) and not rules.swap]
)
def test_traps_are_legal_in_every_game_with_a_network(monkeypatch, replies, name):
    monkeypatch.setattr(traps, "needed", lambda _: True)
    game = stonecli.new_game(name, size=9, opening="centre", tournament=True)
    for level in "111818":
        if not game.outcome:
            game.play(player.choose_turn(game, level, 0))
    assert replies
