"""Positions for the engine's tests, and a search too simple to be wrong."""

from random import Random

import stonecli
from stonecli.engine.search.root import RootSearch, position_of, turn_of
from stonecli.engine.weights import network_for
from stonecli.notation.spelling import turn_named
from stonecli.rules.packed import pack_turn


def whole_turns(game):
    """Legal turns, without the lone first stones that Connect6 accepts."""
    if game.rules.split_turns and game.stones_left == 2:
        return [turn for turn in game.legal_turns() if len(turn.points) == 2]
    return list(game.legal_turns())


def careless_game(name, seed, **options):
    """A game of up to 80 plausible but careless turns, which are full of forced wins."""
    game, rng = stonecli.new_game(name, **options), Random(seed)
    while not game.outcome and len(game.history) < 80:
        position = position_of(game)
        moves = position.candidates(6, rng.random() < 0.7)
        game.play(turn_of(position.winning_move() or rng.choice(moves)))
    return game


def forces_win(game, turns):
    """Whether the mover wins within so many turns, by trying everything."""
    return any(wins_with(game, turn, turns) for turn in whole_turns(game))


def wins_with(game, turn, turns):
    """Whether this turn wins within so many of the mover's, by trying everything."""
    player = game.to_move
    game.play(turn)
    won = game.outcome.winner == player if game.outcome else is_lost(game, turns - 1)
    game.undo()
    return won


def is_lost(game, turns):
    """Whether the mover's opponent wins within so many turns, by trying everything."""
    if turns == 0 and not game.rules.boat:
        return False
    other = 3 - game.to_move
    for reply in whole_turns(game):
        game.play(reply)
        if game.outcome:
            lost = game.outcome.winner == other
        else:
            lost = turns > 0 and forces_win(game, turns)
        game.undo()
        if not lost:
            return False
    return True


def move_named(name):
    return pack_turn(turn_named(name))


def network_search(game, stop=None):
    return RootSearch(game, 10_000, stop=stop, network=network_for(game.rules))
