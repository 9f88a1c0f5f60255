"""The computer at the table: its turns, hints, draws and choice of colour.

No function here changes the game that it is given.
"""

import math
import time
from collections.abc import Callable, Mapping
from random import Random
from threading import Event
from typing import NamedTuple

from stonecli.engine import perfect
from stonecli.engine.analysis import analyse
from stonecli.engine.levels import (
    LEVEL_SETTINGS,
    NETWORK_SETTINGS,
    PERFECT,
    STRONGEST,
    LevelSettings,
)
from stonecli.engine.search import traps, tree
from stonecli.engine.search.network import Network
from stonecli.engine.search.position import Position
from stonecli.engine.search.root import Proof, RootSearch, multiplayer_move, stalled_turns, turn_of
from stonecli.engine.weights import network_for
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.rules.variants import FIVE_STONES
from stonecli.words import counted

COMPILED = not tree.__file__.endswith(".py")
# The clock is only a safety net when compiled. Uncompiled, it is what limits the top levels.
MOST_SECONDS = 30.0 if COMPILED else 2.0
PERFECT_SECONDS = 60.0
HINT_SECONDS = 1.0
# Of a move's time limit, the lesser of these is kept back for stopping and answering.
SPARE_SHARE, SPARE_SECONDS = 0.2, 0.1

BLUNDER_WIDTH = 16
ASSESSMENT_NODES, ASSESSMENT_DEPTH = 60_000, 5
DRAW_OFFER_TURNS = 12  # without a new stone, for each offer
DRAW_ACCEPTING_TURNS = 6


class Hint(NamedTuple):
    """The turn that the computer advises, and a sentence that says how sure it is."""

    turn: Turn
    text: str


def choose_turn(
    game: Game, level: str, seed: int, stop: Event | None = None, seconds: float = math.inf
) -> Turn:
    """The computer's turn at one of the LEVELS. Raises ValueError if the game is over.

    The same game, level and seed give the same turn, unless the seconds run out. Once `stop` is
    set, it may be any legal one.
    """
    if game.outcome:
        raise ValueError("the game is over")
    deadline = time.monotonic() + seconds
    if level == PERFECT:
        if turn := perfect.perfect_turn(game, seed, min(seconds, PERFECT_SECONDS), stop):
            return turn
        level = STRONGEST
    network = network_for(game.rules) if level in NETWORK_SETTINGS else None
    settings = (NETWORK_SETTINGS if network else LEVEL_SETTINGS)[level]
    deadline = min(deadline, time.monotonic() + MOST_SECONDS)

    def new_search(network: Network | None = None) -> RootSearch:
        return RootSearch(game, settings.nodes, deadline - time.monotonic(), stop, network)

    search = new_search(network)
    position = search.position
    rng = Random(f"{seed} {len(game.history)} {position.key()}")
    if move := position.winning_move():
        return turn_of(move)
    if game.rules.players > 2:
        return turn_of(multiplayer_move(position, settings.noise, rng))
    # Nobody overlooks four in a row, but a Five Stones threat is easy to miss.
    obvious_threat = position.threatened() and game.rules.id != FIVE_STONES.id
    if rng.random() < settings.blunder_rate and game.history and not obvious_threat:
        return turn_of(_greedy_move(position, settings.noise, rng))
    moves = search.root_moves()
    if move := search.forced_move(moves):
        return turn_of(move)
    for move in moves:
        moves[move] += rng.randint(0, settings.noise)
    if network:
        return turn_of(_network_move(search, moves, settings, new_search))
    return turn_of(_checked_move(search, moves, settings))


def choose_turn_within(game: Game, level: str, seed: int, seconds: float | None) -> Turn:
    """As `choose_turn`, but in good time for a limit of so many seconds, if given."""
    limit = math.inf if seconds is None else seconds
    return choose_turn(game, level, seed, seconds=limit - min(limit * SPARE_SHARE, SPARE_SECONDS))


def _greedy_move(position: Position, noise: int, rng: Random) -> int:
    """The move that builds most for the mover, whatever the opponent threatens."""
    mover = position.board.mover

    def worth(move: int) -> int:
        position.make(move)
        built = position.evaluate_side(mover)
        position.unmake(move)
        return built + rng.randint(0, noise)

    return max(position.candidates(BLUNDER_WIDTH, evading=False), key=worth)


def _checked_move(search: RootSearch, moves: Mapping[int, int], settings: LevelSettings) -> int:
    """A proved win, or else the best estimate against which no forced win is found."""
    nodes, depth, proof_turns = settings.nodes, settings.depth, settings.proof_turns
    if proof := search.until(0.3).find_win(nodes // 3, proof_turns):
        return _quickest_move(search, proof)
    best = search.until(0.8).estimate(moves, nodes // 2, depth)
    return search.until(1).blunder_check(best, moves, nodes // 2, depth, proof_turns).move


def _network_move(
    search: RootSearch,
    moves: Mapping[int, int],
    settings: LevelSettings,
    search_by_shapes: Callable[[], RootSearch],
) -> int:
    """A proved win, or else the best estimate, which with a network earns nearly all the budget."""
    nodes, depth, proof_turns = settings.nodes, settings.depth, settings.proof_turns
    if proof := search.until(0.08).find_win(nodes // 12, proof_turns):
        return _quickest_move(search, proof)
    score_move = None
    if settings.sets_traps and traps.needed(search.until(0.18).estimate(moves, nodes // 10, depth)):
        score_move = traps.TrapSearch(search.tree, search_by_shapes()).score_move
    best = search.until(1).estimate(moves, nodes - search.nodes, depth, score_move)
    if proof := search.confirm_win(best, nodes // 4):
        return _quickest_move(search, proof)
    return best.move


def _quickest_move(search: RootSearch, proof: Proof) -> int:
    quickest, _ = search.until(1).shorten(proof, search.expected_nodes // 2)
    return quickest.move


def hint(game: Game, stop: Event | None = None) -> Hint:
    """Advice for the player to move. Raises ValueError if the game is over."""
    analysis = analyse(game, HINT_SECONDS, stop)
    if analysis.best is None:
        raise ValueError("the game is over")
    turn = game.rules.spell(analysis.best)
    if analysis.win_in == 1:
        text = f"{turn} wins at once."
    elif analysis.win_in:
        text = f"{turn} wins in {analysis.win_in} turns, proved against every defence."
    elif analysis.loss_in == 0:
        text = f"{turn} loses at once, and so does every other turn."
    elif analysis.loss_in:
        turns = counted(analysis.loss_in, "turn")
        text = f"{turn} holds out longest, but best play is proved to beat it in {turns}."
    else:
        text = f"{turn} looks best (an estimate, not a proof)."
    return Hint(analysis.best, text)


def offers_draw(game: Game) -> bool:
    """Whether the mover offers a draw: no stone has been placed for long, and it sees no win."""
    stalled = stalled_turns(game)
    # Only in one round of each spell, so that a refused offer isn't pressed every turn.
    due = stalled >= DRAW_OFFER_TURNS and stalled % DRAW_OFFER_TURNS < game.rules.players
    if game.outcome or not due:
        return False
    winning, _ = _assess(game, game.to_move)
    return not winning


def accepts_draw(game: Game, player: int) -> bool:
    """Whether this player accepts a draw: it sees no win, and is not ahead or play has stalled."""
    if game.outcome:
        return False
    winning, score = _assess(game, player)
    if winning:
        return False
    endless = game.rules.replacing and not game.rules.stalemate
    return endless or stalled_turns(game) >= DRAW_ACCEPTING_TURNS or score <= 0


def prefers_seat(game: Game) -> int:
    """The colour, 1 or 2, that the computer would take in a swap opening."""
    winning, score = _assess(game, game.to_move)
    return game.to_move if winning or score >= 0 else 3 - game.to_move


def _assess(game: Game, player: int) -> tuple[bool, int]:
    """From a short search: whether this player has a forced win, and if not their score."""
    search = RootSearch(game, ASSESSMENT_NODES, MOST_SECONDS, network=network_for(game.rules))
    position, to_move = search.position, player == game.to_move
    if game.rules.players > 2:
        best = max(map(position.evaluate_side, range(1, game.rules.players + 1)))
        return to_move and bool(position.winning_move()), position.evaluate_side(player) - best
    nodes = ASSESSMENT_NODES // 2
    search.until(0.5)
    if search.find_win(nodes) if to_move else search.find_loss(nodes):
        return True, 0
    score = search.until(1).estimate(search.root_moves(), nodes, ASSESSMENT_DEPTH).score
    return False, score if to_move else -score
