"""Games that start from a position."""

import random

from stonecli.rules.game import Game
from stonecli.rules.position_text import read_position
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import GAMES, Options, configure

SEATINGS = [
    *(Options(game, size=None if game == "five-stones" else (11, 11)) for game in GAMES),
    Options("five-stones", players=3),
    Options("five-stones", size=(7, 7), players=5),
    Options("pente", size=(11, 11), columns="with-i", tournament=True, first="Black"),
]


def cut_game(options: Options, chance: random.Random) -> tuple[Game, Game]:
    """A random game, and the same one from the position before a random turn or stone of it."""
    whole = Game(configure(options))
    rules, steps, positions = whole.rules, [], []
    while not whole.outcome and len(steps) < 90:
        positions.append(whole.position())
        if rules.players > 2 and chance.random() < 0.05:
            steps.append(RESIGNATION)
        elif rules.split_turns:
            steps.append(Turn((chance.choice(sorted({*rules.points()} - {*whole.stones()})),)))
        else:
            steps.append(chance.choice(list(whole.legal_turns())))
        whole.play(steps[-1])
    cut = chance.choice([0, len(steps) - 1, *chance.choices(range(len(steps)), k=6)])
    rest = Game(rules, read_position(positions[cut], rules))
    rest.play_all(steps[cut:])
    return whole, rest
