"""Positions for the engine's tests, and a search too simple to be wrong."""

from random import Random

import stonecli
from stonecli.engine.moves import turn_of
from stonecli.engine.thinking import position_of


def after(moves, name="five-stones", **options):
    game = stonecli.new_game(name, **options)
    for text in moves.split():
        game.play(stonecli.parse_turn(text, game))
    return game


def whole_turns(game):
    """Legal turns, without the lone first stones that Connect6 accepts."""
    lone = game.stones_left == 2 and not game.rules.replacing
    return [turn for turn in game.legal_turns() if len(turn.points) == 2 or not lone]


def lively_game(name, seed, **options):
    """A finished game of plausible but careless turns, which are full of forced wins."""
    game, chance = stonecli.new_game(name, **options), Random(seed)
    while not game.outcome and len(game.history) < 80:
        position = position_of(game)
        moves = position.candidates(6, chance.random() < 0.7)
        game.play(turn_of(position.winning_move() or chance.choice(moves)))
    return game


def forces_win(game, turns):
    return any(wins_with(game, turn, turns) for turn in whole_turns(game))


def wins_with(game, turn, turns):
    """Whether this turn wins within so many of the mover's, by trying everything."""
    player = game.to_move
    game.play(turn)
    won = game.outcome.winner == player if game.outcome else is_lost(game, turns - 1)
    game.undo()
    return won


def is_lost(game, turns):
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
