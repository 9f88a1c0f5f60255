"""The computer at the table. No function here changes the game that it is given."""

from random import Random
from threading import Event, Timer
from typing import NamedTuple

from stonecli.engine import perfect
from stonecli.engine.analysis import analyse
from stonecli.engine.crowd import crowd_move
from stonecli.engine.levels import EFFORTS, LEVELS, PERFECT, Effort
from stonecli.engine.moves import turn_of
from stonecli.engine.pairs import Pairs
from stonecli.engine.thinking import COMPILED, Thinker, stalled_turns
from stonecli.engine.threats import Threat, threats
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.words import counted

__all__ = ["LEVELS", "Hint", "Threat", "accepts_draw", "choose_turn", "hint", "offers_draw"]
__all__ += ["choose_turn_within", "prefers_seat", "threats"]

# The clock is only a safety net when compiled. Uncompiled, it is what limits the top levels.
MOST_SECONDS = 30.0 if COMPILED else 2.0
PERFECT_SECONDS = 60.0
HINT_SECONDS = 1.0
GLANCE_NODES = 60_000 if COMPILED else 4_000
PATIENCE = 12  # turns without a new stone, for each offer of a draw


class Hint(NamedTuple):
    turn: Turn
    text: str


def choose_turn(game: Game, level: str, seed: int, stop: Event | None = None) -> Turn:
    """The same game, level and seed give the same turn. Once `stop` is set, any legal one."""
    if game.outcome:
        raise ValueError("the game is over")
    if level == PERFECT and (turn := perfect.perfect_turn(game, seed, PERFECT_SECONDS, stop)):
        return turn
    effort = EFFORTS["8" if level == PERFECT else level]
    thinker = Thinker(game, effort.nodes, MOST_SECONDS, stop)
    chance = Random(f"{seed} {len(game.history)} {thinker.position.key()}")
    return turn_of(_choose_move(thinker, effort, chance))


def choose_turn_within(game: Game, level: str, seed: int, seconds: float | None) -> Turn:
    """As `choose_turn`, but cut short in good time for a limit."""
    if seconds is None:
        return choose_turn(game, level, seed)
    stop = Event()
    timer = Timer(min(seconds * 0.8, 86_400), stop.set)
    timer.daemon = True
    timer.start()
    try:
        return choose_turn(game, level, seed, stop)
    finally:
        timer.cancel()


def _choose_move(thinker: Thinker, effort: Effort, chance: Random) -> int:
    position = thinker.position
    if move := position.winning_move():
        return move
    if isinstance(position, Pairs) and thinker.board.players > 2:
        return crowd_move(position, effort.whim, chance)
    # Nobody overlooks four in a row, but a Five Stones threat is easy to miss.
    plain_to_see = position.threatened() and not thinker.board.replacing
    if chance.random() < effort.oversight and thinker.board.placed and not plain_to_see:
        return _heedless_move(thinker, effort.whim, chance)
    nodes = effort.nodes if COMPILED else min(effort.nodes, 25_000)
    options = {
        move: bias + chance.randint(0, effort.whim) for move, bias in thinker.options().items()
    }
    if proof := thinker.find_win(nodes // 3, effort.proof_turns):
        return thinker.shorten(proof, nodes // 20, winning=True)[0].move
    best = thinker.estimate(options, nodes // 2, effort.depth)
    return thinker.guarded(best, options, nodes // 2, effort.depth, effort.proof_turns).move


def _heedless_move(thinker: Thinker, whim: int, chance: Random) -> int:
    position, mover = thinker.position, thinker.board.mover

    def gain(move: int) -> int:
        position.make(move)
        built = position.prospects(mover)
        position.unmake(move)
        return built + chance.randint(0, whim)

    return max(position.candidates(16, False), key=gain)


def hint(game: Game, stop: Event | None = None) -> Hint:
    found = analyse(game, HINT_SECONDS, stop)
    if found.best is None:
        raise ValueError("the game is over")
    turn = game.rules.spell(found.best)
    if found.win_in == 1:
        text = f"{turn} wins at once."
    elif found.win_in:
        text = f"{turn} wins in {found.win_in} turns, proved against every defence."
    elif found.loss_in is not None:
        turns = counted(max(found.loss_in, 1), "turn")
        text = f"{turn} holds out longest, but best play is proved to beat it in {turns}."
    else:
        text = f"{turn} looks best (an estimate, not a proof)."
    return Hint(found.best, text)


def offers_draw(game: Game) -> bool:
    """Whether the mover, having seen no new stone for long and no win, should offer a draw."""
    stalled = stalled_turns(game)
    # Once in each spell of PATIENCE turns, so that a refused offer isn't pressed every turn.
    due = stalled >= PATIENCE and stalled % PATIENCE < game.rules.players
    return due and not game.outcome and not _glance(game, game.to_move)[0]


def accepts_draw(game: Game, player: int) -> bool:
    """Unless it sees a forced win: when play has stalled, or when this player is not ahead."""
    if game.outcome:
        return False
    winning, score = _glance(game, player)
    if winning:
        return False
    endless = game.rules.replacing and not game.rules.stalemate
    return endless or stalled_turns(game) >= PATIENCE // 2 or score <= 0


def prefers_seat(game: Game) -> int:
    """The colour, 1 or 2, that it would take in a swap opening."""
    winning, score = _glance(game, game.to_move)
    return game.to_move if winning or score >= 0 else 3 - game.to_move


def _glance(game: Game, player: int) -> tuple[bool, int]:
    """From a short search: whether this player has a forced win, and else their score."""
    thinker = Thinker(game, GLANCE_NODES, MOST_SECONDS)
    position, moving = thinker.position, player == game.to_move
    if game.rules.players > 2:
        best = max(position.prospects(seat + 1) for seat in range(game.rules.players))
        return moving and bool(position.winning_move()), position.prospects(player) - best
    if (thinker.find_win if moving else thinker.find_loss)(GLANCE_NODES // 2):
        return True, 0
    score = thinker.estimate(thinker.options(), GLANCE_NODES // 2, 5).score
    return False, score if moving else -score
