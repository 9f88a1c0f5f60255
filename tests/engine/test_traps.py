from threading import Event

import pytest

from stonecli.engine import player, traps
from stonecli.engine.levels import NETWORK_SETTINGS
from stonecli.engine.search.root import RootSearch, turn_of
from stonecli.engine.weights import network_for
from stonecli.notation.spelling import turn_named
from stonecli.rules.packed import pack_turn

from support import played

# White has an open three, and Black, to move, two stones of use.
BEHIND = "K10 F5 L10 G5 K12 A19 M10"


def move_named(name):
    return pack_turn(turn_named(name))


def search_of(moves, stop=None):
    game = played("dragon-stones", moves)
    return RootSearch(game, 1500, stop=stop, network=network_for(game.rules))


@pytest.mark.parametrize("misleading", ["J10", "N10"])
def test_it_plays_the_move_that_will_be_answered_badly(misleading):
    search = search_of(BEHIND)
    key = search.position.key()

    def likely_reply(move):
        return move_named("T1" if move == move_named(misleading) else "L11")

    move = traps.trickiest_move(search, map(move_named, ["J10", "N10"]), likely_reply)
    assert str(turn_of(move)) == misleading
    assert search.position.key() == key


def test_with_no_time_left_it_keeps_to_the_best_move():
    stop = Event()
    stop.set()
    moves = [move_named(name) for name in ("N10", "T19", "J10")]
    assert (
        traps.trickiest_move(search_of(BEHIND, stop), moves, lambda _: move_named("T1")) == moves[0]
    )


@pytest.mark.parametrize(
    ("moves", "level", "sets_trap"),
    [(BEHIND, "8", True), (BEHIND, "7", False), ("K10 A1 M10 A19", "8", False)],
)
def test_only_the_top_level_sets_traps_and_only_when_behind(monkeypatch, moves, level, sets_trap):
    replies = []

    def likely_reply(*arguments, real=player._likely_reply):
        replies.append(real(*arguments))
        return replies[-1]

    monkeypatch.setitem(NETWORK_SETTINGS, "8", NETWORK_SETTINGS["8"]._replace(nodes=600))
    monkeypatch.setattr(player, "MOST_SECONDS", 600)
    monkeypatch.setattr(player, "_likely_reply", likely_reply)
    monkeypatch.setattr(traps, "LEAST_DEPTH", 1)
    game = played("dragon-stones", moves)
    turn = player.choose_turn(game, level, 0)
    assert bool(replies) == sets_trap
    assert len(game.history) == len(moves.split())
    assert turn in game.legal_turns()
