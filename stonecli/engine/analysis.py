"""What can be said of one position in a given time: a proof if there is one, else an estimate."""

from copy import copy
from random import Random
from threading import Event
from typing import NamedTuple

from stonecli.engine import perfect
from stonecli.engine.search.constants import DECIDED, MAX_PROOF_TURNS
from stonecli.engine.search.root import UNLIMITED, Proof, RootSearch, multiplayer_move, turn_of
from stonecli.engine.weights import network_for
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn

NODES_A_SECOND = 2_000_000  # roughly; it sizes the table and the smaller budgets
DAY_SECONDS = 86_400
MAX_DEPTH = 40
MAX_SCORE = 9999


class Analysis(NamedTuple):
    """A position as the player to move finds it. `win_in` and `loss_in` are proved, or None."""

    line: tuple[Turn, ...]  # the best turn, and how play may go on; empty once the game is over
    win_in: int | None = None  # in the mover's own turns
    loss_in: int | None = None  # in the other player's; 0 if every turn loses on the spot
    shortest: bool = False  # whether every quicker win has been ruled out
    score: int | None = None  # of an estimate
    depth: int = 0
    refuted: bool = False  # the estimate expects even its best turn to lose by force
    nodes: int = 0

    @property
    def best(self) -> Turn | None:
        return self.line[0] if self.line else None

    @property
    def estimate(self) -> int | None:
        """The score, by the name that it has in JSON and the API."""
        return self.score


def analyse(
    game: Game, seconds: float, stop: Event | None = None, use_book: bool = True
) -> Analysis:
    """Analyses the game's position for up to so many seconds, or until `stop` is set.

    With `use_book`, a position in the Five Stones book gets the win that was proved for it.
    """
    if game.outcome:
        return Analysis(())
    if use_book and (turn := perfect.book_turn(game)):
        return Analysis((turn,), win_in=perfect.turns_left(game))
    nodes = int(seconds * NODES_A_SECOND) + 1
    search = RootSearch(game, nodes, seconds, stop, network_for(game.rules))
    if move := search.position.winning_move():
        return Analysis((turn_of(move),), win_in=1, shortest=True)
    if game.rules.players > 2:
        move = multiplayer_move(search.position, noise=0, rng=Random(0))
        return Analysis((turn_of(move),), depth=1)
    # A short loss is found at once, where the search for a win would take all its time.
    proof = (
        search.until(0.1).find_loss(UNLIMITED, most_turns=2)
        or search.until(0.5).find_win(UNLIMITED)
        or search.until(0.62).find_loss(UNLIMITED)
    )
    analysis = _proved(search, proof) if proof else _estimated(search)
    line = _up_to_the_end(game, analysis.line) if game.rules.repetition else analysis.line
    return analysis._replace(line=line, nodes=search.nodes)


def _up_to_the_end(game: Game, line: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """The line as far as the game lasts: a search does not count the repetitions within one."""
    game = copy(game)
    for length, turn in enumerate(line, 1):
        game.play(turn)
        if game.outcome:
            return line[:length]
    return line


def _proved(search: RootSearch, proof: Proof) -> Analysis:
    # Finding the quickest win is what keeps "wins in N" from growing on the next turn.
    proof, shortest = search.until(0.85).shorten(proof, UNLIMITED)
    line = tuple(map(turn_of, search.until(1).proved_line(proof)))
    if proof.mover_wins:
        return Analysis(line, win_in=proof.turns, shortest=shortest)
    return Analysis(line, loss_in=proof.turns, shortest=shortest)


def _estimated(search: RootSearch) -> Analysis:
    moves = search.root_moves()
    best = search.until(0.85).estimate(moves, UNLIMITED, MAX_DEPTH)
    if proof := search.until(0.95).confirm_win(best, UNLIMITED):
        return _proved(search, proof)
    if best.score <= DECIDED:
        nodes = search.expected_nodes // 6
        best = search.until(1).blunder_check(best, moves, nodes, MAX_DEPTH, MAX_PROOF_TURNS)
    return Analysis(
        line=tuple(map(turn_of, search.principal_variation(best))),
        score=max(-MAX_SCORE, min(best.score, MAX_SCORE)),
        depth=best.depth,
        refuted=best.score < -DECIDED,
    )
