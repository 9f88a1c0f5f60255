"""What can be said of one position in a given time: a proof if there is one, else an estimate."""

import time
from random import Random
from threading import Event
from typing import NamedTuple

from stonecli.engine import perfect
from stonecli.engine.crowd import crowd_move
from stonecli.engine.moves import turn_of
from stonecli.engine.pairs import Pairs
from stonecli.engine.scale import DECIDED, MAX_TURNS
from stonecli.engine.thinking import ENDLESS, NODES_A_SECOND, Estimate, Proof, Thinker
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn

DEEPEST = 40
# The score from which each phrase applies.
OUTLOOKS = (
    (350, "far ahead"),
    (120, "ahead"),
    (-120, "about level"),
    (-350, "behind"),
    (-ENDLESS, "far behind"),
)


class Analysis(NamedTuple):
    """For the player to move. `win_in` and `loss_in` are proved against every reply, or None."""

    line: tuple[Turn, ...]  # the best turn, and how play may go on; empty once the game is over
    win_in: int | None = None  # in the mover's own turns
    loss_in: int | None = None  # in the other player's
    shortest: bool = False  # whether every quicker win has been ruled out
    score: int | None = None  # of an estimate
    depth: int = 0
    refuted: bool = False  # the estimate expects even its best turn to lose by force
    nodes: int = 0

    @property
    def best(self) -> Turn | None:
        return self.line[0] if self.line else None

    @property
    def outlook(self) -> str | None:
        score = self.score
        return None if score is None else next(text for low, text in OUTLOOKS if score >= low)


def analyse(game: Game, seconds: float, stop: Event | None = None, booked: bool = True) -> Analysis:
    """If `booked`, a position in the Five Stones book gets the win that was proved for it."""
    if game.outcome:
        return Analysis(())
    if booked and (turn := perfect.booked_turn(game)):
        return Analysis((turn,), win_in=perfect.turns_left(game))
    study = _Study(game, seconds, stop)
    return study.conclude()._replace(nodes=study.thinker.search.nodes)


class _Study:
    """Shares the time between the questions."""

    def __init__(self, game: Game, seconds: float, stop: Event | None) -> None:
        self.game = game
        self.started = time.monotonic()
        self.seconds = seconds
        self.nodes = int(seconds * NODES_A_SECOND) + 1
        self.thinker = Thinker(game, self.nodes, stop=stop)

    def until(self, share: float) -> Thinker:
        self.thinker.deadline = self.started + share * self.seconds
        return self.thinker

    def conclude(self) -> Analysis:
        position = self.thinker.position
        if move := position.winning_move():
            return Analysis((turn_of(move),), win_in=1, shortest=True)
        if isinstance(position, Pairs) and self.game.rules.players > 2:
            return Analysis((turn_of(crowd_move(position, 0, Random(0))),), depth=1)
        # A short loss is found at once, where the search for a win would take all its time.
        if proof := self.until(0.1).find_loss(ENDLESS, 2):
            return self.proved(proof, winning=False)
        if proof := self.until(0.5).find_win(ENDLESS):
            return self.proved(proof, winning=True)
        if proof := self.until(0.62).find_loss(ENDLESS):
            return self.proved(proof, winning=False)
        return self.estimated()

    def proved(self, proof: Proof, winning: bool) -> Analysis:
        thinker = self.until(0.85)
        # Where a quicker win can't be ruled out anyway, looking for one earns only a moment.
        nodes = ENDLESS if thinker.position.tries_everything() else self.nodes // 20
        proof, shortest = thinker.shorten(proof, nodes, winning)
        line = tuple(map(turn_of, self.until(1).proved_line(proof, winning, ENDLESS)))
        if winning:
            return Analysis(line, win_in=proof.turns, shortest=shortest)
        return Analysis(line, loss_in=proof.turns, shortest=shortest)

    def estimated(self) -> Analysis:
        options = self.thinker.options()
        best = self.until(0.85).estimate(options, ENDLESS, DEEPEST)
        if best.score > DECIDED:
            self.thinker.position.make(best.move)
            loss = None if self.thinker.position.over() else self.until(0.95).find_loss(ENDLESS)
            self.thinker.position.unmake(best.move)
            if loss and loss.turns < MAX_TURNS:
                return self.proved(Proof(loss.turns + 1, best.move, loss.breadth), winning=True)
        else:
            best = self.until(1).guarded(best, options, self.nodes // 6, DEEPEST, MAX_TURNS)
        return self.unproved(best)

    def unproved(self, best: Estimate) -> Analysis:
        line = self.thinker.expected_line(best.move, max(best.depth, 1))
        score = max(-9999, min(best.score, 9999))
        return Analysis(
            tuple(map(turn_of, line)), score=score, depth=best.depth, refuted=best.score < -DECIDED
        )
