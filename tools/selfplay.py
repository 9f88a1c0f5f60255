"""Quick games of the engine against itself, kept as samples for a network to learn from."""

import math
from itertools import islice
from random import Random

import numpy as np

from stonecli.arena.openings import random_opening
from stonecli.engine.analysis import MAX_DEPTH
from stonecli.engine.search import constants
from stonecli.engine.search.network import Network
from stonecli.engine.search.position import Position
from stonecli.engine.search.root import ROOT_WIDTH, RootSearch
from stonecli.rules import codes
from stonecli.rules.game import Game
from stonecli.rules.setups import capture_counts
from stonecli.rules.variants import Rules

OPENING_TURNS = 1, 7
MOST_TURNS = 90
# A search spends most of its time on positions that follow a poor move, so some are played.
EXPLORING_RATE = 0.08
WIDTH = 12  # the moves searched. The best is seldom ranked lower
# Quick games would end on a far emptier board than a deep search meets. So a player with this
# chance of winning lets the other off, with whichever of a few moves leaves the game most even.
SURE_CHANCE, EASING_WIDTH, EASING_NODES, EASING_DEPTH = 0.98, 8, 60, 2
# Quick games seldom come near the capture goal, so some start on the way to it.
CAPTURES_RATE = 0.3
HINDSIGHT = 0.65  # how much of a position's chance comes from the next one's, and not its search

SAMPLE = np.dtype(
    [
        ("cells", np.int8, codes.CELLS),
        ("mover", np.int8),
        ("captured", np.int8, 2),  # by the mover, and by the opponent
        ("moves", np.int16, ROOT_WIDTH),  # the likeliest, the best first, then NO_TURN
        ("chance", np.float32),  # that the mover wins
    ]
)


def play(rules: Rules, network: Network | None, nodes: int, seed: str) -> np.ndarray:
    """The samples of one game from a random opening, with so many nodes for each move."""
    rng = Random(seed)
    game = random_opening(rules, rng, rng.randint(*OPENING_TURNS))
    if rng.random() < CAPTURES_RATE:
        game = _with_captures(game, rng)
    search = RootSearch(game, 16 * nodes, network=network)
    position = search.position
    samples = np.zeros(MOST_TURNS, SAMPLE)
    explored, threatened = [], []
    for sample in samples:
        if position.is_over() or position.winning_move():
            break
        moves = search.root_moves()
        depth = MAX_DEPTH if len(moves) > 1 else 0  # an only move is not worth the nodes
        best = search.estimate(dict(islice(moves.items(), WIDTH)), nodes, depth)
        others = [move for move in moves if move != best.move]
        describe(position, sample)
        sample["moves"][: len(moves)] = best.move, *others
        sample["chance"] = (1 + math.tanh(best.score / constants.UNIT / 2)) / 2
        threatened.append(position.threatened())
        move = best.move
        if others and sample["chance"] > SURE_CHANCE:
            move = _most_even(search, others[:EASING_WIDTH])
        elif others and rng.random() < EXPLORING_RATE:
            move = rng.choice(others[:WIDTH])
        explored.append(move != best.move)
        position.make(move)

    # TD(lambda): what followed a position corrects its search, while the best moves were played.
    chances = samples["chance"]
    for index in reversed(range(len(explored) - 1)):
        if not explored[index]:
            chances[index] += HINDSIGHT * (1 - chances[index + 1] - chances[index])
    # A search goes on past a threat, and never asks for its evaluation.
    return samples[np.flatnonzero(np.logical_not(threatened))]


def _most_even(search: RootSearch, moves: list[int]) -> int:
    scores = {move: search.estimate({move: 0}, EASING_NODES, EASING_DEPTH).score for move in moves}
    return min(moves, key=lambda move: abs(scores[move]))


def _with_captures(game: Game, rng: Random) -> Game:
    """The same stones, with some captures for each player."""
    rules = game.rules
    counts = [count for count in capture_counts(rules) if count < rules.capture_goal]
    return Game(rules, game.setup()._replace(captured=tuple(rng.choices(counts, k=2))))


def describe(position: Position, sample: np.void) -> None:
    """Writes into a sample what the network sees of a position."""
    board = position.board
    sample["cells"] = np.frombuffer(bytes(board.cells), np.int8)
    sample["mover"] = board.mover
    sample["captured"] = board.captured[board.mover], board.captured[3 - board.mover]
