"""The search at its root: a game's position, searched deeper and deeper within a budget."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice, takewhile
from random import Random
from threading import Event
from typing import NamedTuple, Self

from stonecli.engine.search.alphabeta import AlphaBeta
from stonecli.engine.search.constants import (
    DECIDED,
    FULL_WIDTH,
    MAX_PROOF_TURNS,
    QUIESCENCE_PLIES,
    UNPROVED,
    WON,
)
from stonecli.engine.search.evasions import evasions
from stonecli.engine.search.learned import LearnedPosition
from stonecli.engine.search.network import Network
from stonecli.engine.search.one_stone import OneStonePosition
from stonecli.engine.search.position import Position
from stonecli.engine.search.proof import ProofSearch
from stonecli.engine.search.selective import SelectiveAlphaBeta
from stonecli.engine.search.table import TranspositionTable
from stonecli.engine.search.tree import SearchTree
from stonecli.engine.search.two_stones import TwoStonePosition
from stonecli.rules.codes import NO_TURN
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn, unpack_turn
from stonecli.rules.turns import Turn

UNLIMITED = 1 << 60  # a budget of nodes that never runs out
ROOT_WIDTH = 32
MULTIPLAYER_WIDTH = 60
MIN_TABLE_BITS, MAX_TABLE_BITS = 10, 23
# Replacements can go on for ever, so each turn without a new stone makes them less attractive.
STALLING_PENALTY, MAX_STALLING_PENALTY = 6, 90

ScoreMove = Callable[[int, int, int, int], int]  # as AlphaBeta.score_move


class Proof(NamedTuple):
    """A forced win for one player or the other."""

    mover_wins: bool
    turns: int  # the winner's own
    move: int  # the mover's: the winning attack, or the longest defence
    widening: int  # at which it was found


class Estimate(NamedTuple):
    """The move that alpha-beta prefers, and the mover's score after it."""

    move: int
    score: int
    depth: int  # in plies, this move among them


def turn_of(move: int) -> Turn:
    """The Turn for a move, with its points in the order in which they are written."""
    turn = unpack_turn(move)
    return turn._replace(points=tuple(sorted(turn.points)))


def stalled_turns(game: Game) -> int:
    """How many turns have passed since a stone was last placed."""
    return sum(1 for _ in takewhile(lambda played: played.turn.replaces, reversed(game.history)))


def position_of(game: Game, network: Network | None = None) -> Position:
    """The game's position on a board of its own, so that a search never touches the game."""
    board = game.starting_board()
    board.counts_positions = False
    seen: Counter[int] = Counter()
    for played in list(game.history):
        seen[board.key()] += 1
        board.play(pack_turn(played.turn))
        if not played.turn.replaces:
            seen.clear()
    seen[board.key()] += 1
    # A shortest win never repeats itself, so only positions that have stood twice can spoil it.
    drawing_keys = frozenset(key for key, count in seen.items() if count > 1 and board.repetition)
    if board.turn_stones == 2:
        return TwoStonePosition(board, drawing_keys)
    if network:
        return LearnedPosition(board, drawing_keys, network)
    return OneStonePosition(board, drawing_keys)


def multiplayer_move(position: Position, noise: int, rng: Random) -> int:
    """A move for three or more players, looking one ply ahead: the searches are only for two.

    It stops the threats of those who move soonest, and otherwise builds the greatest lead. Up to
    `noise` is added at random to each move's score.
    """
    assert isinstance(position, TwoStonePosition)
    board = position.board
    mover, players = board.mover, board.players
    in_turn_order = [*range(mover + 1, players + 1), *range(1, mover)]
    opponents = [player for player in in_turn_order if not board.dropped[player]]

    def merit(move: int) -> tuple[list[bool], int]:
        position.make(move)
        safe_from = [not position.completing_moves(opponent) for opponent in opponents]
        lead = 2 * position.evaluate_side(mover) - max(map(position.evaluate_side, opponents))
        position.unmake(move)
        return safe_from, lead + rng.randint(0, noise)

    return max(position.candidates(MULTIPLAYER_WIDTH, evading=True), key=merit)


class TimeLimit:
    """Ends a search when the share of its seconds now allowed has passed, or `stop` is set."""

    def __init__(self, seconds: float, stop: Event | None) -> None:
        self.share = 1.0
        self._started = time.monotonic()
        self._seconds = seconds
        self._stop = stop

    def reached(self) -> bool:
        if self._stop is not None and self._stop.is_set():
            return True
        return time.monotonic() - self._started >= self.share * self._seconds


class RootSearch:
    """Answers questions about one position of a game for two, sharing one table among them.

    Each question takes its own budget of `nodes`. The time limit, and setting `stop`, end them all.
    """

    def __init__(
        self,
        game: Game,
        expected_nodes: int,
        seconds: float = math.inf,
        stop: Event | None = None,
        network: Network | None = None,
    ) -> None:
        """`expected_nodes` is about how many will be searched in all, and sizes the table.

        Without a `network`, positions are evaluated by counting their shapes.
        """
        self.expected_nodes = expected_nodes
        self._time_limit = TimeLimit(seconds, stop)
        self._stalled_turns = stalled_turns(game)
        self.position = position_of(game, network)
        table_bits = min(max((expected_nodes // 4).bit_length(), MIN_TABLE_BITS), MAX_TABLE_BITS)
        table = TranspositionTable(table_bits)
        self.tree = SearchTree(self.position, table, self._time_limit.reached)
        self._prover = ProofSearch(self.tree)
        has_network = isinstance(self.position, LearnedPosition)
        self._alphabeta = (SelectiveAlphaBeta if has_network else AlphaBeta)(self.tree)

    @property
    def nodes(self) -> int:
        """How many nodes have been searched so far."""
        return self.tree.nodes

    def until(self, share: float) -> Self:
        """Ends the questions that follow once this share of the whole time, 0 to 1, has passed."""
        self._time_limit.share = share
        return self

    # Proofs.

    def find_win(self, nodes: int, most_turns: int = MAX_PROOF_TURNS) -> Proof | None:
        """A proof that the mover wins, or None if none is found."""
        return self._find_proof(True, nodes, most_turns)

    def find_loss(self, nodes: int, most_turns: int = MAX_PROOF_TURNS) -> Proof | None:
        """A proof that the mover loses whatever they do, or None if none is found."""
        return self._find_proof(False, nodes, most_turns)

    def find_win_in(self, turns: int, nodes: int) -> Proof | None:
        """As `find_win`, where knowing the win's length saves trying the shorter ones first."""
        self.tree.set_budget(nodes)
        return self._prove_ever_wider(True, turns)

    def confirm_win(self, best: Estimate, nodes: int) -> Proof | None:
        """A proof of the win that an estimate sees, if any: alpha-beta skips unlikely defences."""
        if best.score <= DECIDED:
            return None
        rest = self._proof_after(best.move, True, nodes, MAX_PROOF_TURNS - 1)
        return Proof(True, rest.turns + 1, best.move, rest.widening) if rest else None

    def prove_at_full_width(self, mover_wins: bool, turns: int) -> Proof | None:
        """Tries every listed attack for a proof of up to so many turns, with no limit on nodes."""
        self.tree.set_budget(UNLIMITED)
        return self._prove(mover_wins, turns, FULL_WIDTH)

    def shorten(self, proof: Proof, nodes: int) -> tuple[Proof, bool]:
        """The quickest proof within the budget, and whether every quicker one was ruled out."""
        self.tree.set_budget(nodes)
        while proof.turns > 1:
            shorter = self._prove_ever_wider(proof.mover_wins, proof.turns - 1, proof.move)
            if shorter is None:
                return proof, not self.tree.stopped and self.position.lists_every_attack()
            proof = shorter
        return proof, True

    def proved_line(self, proof: Proof) -> list[int]:
        """The moves of a proof against its longest defence, as far as the time allows."""
        self.tree.set_budget(UNLIMITED)
        line: list[int] = []
        rest: Proof | None = proof
        while rest:
            self.position.make(rest.move)
            line.append(rest.move)
            if self.position.is_over():
                break
            turns = rest.turns - 1 if rest.mover_wins else rest.turns
            rest = self._prove(not rest.mover_wins, turns, proof.widening)
        self._take_back(line)
        return line

    def _find_proof(self, mover_wins: bool, nodes: int, most_turns: int) -> Proof | None:
        self.tree.set_budget(nodes)
        for turns, widening in _proof_limits(most_turns):
            proof = self._prove(mover_wins, turns, widening)
            if proof or self.tree.stopped:
                return proof
        return None

    def _prove_ever_wider(
        self, mover_wins: bool, turns: int, hopeless_move: int = NO_TURN
    ) -> Proof | None:
        for widening in (0, 1, 2, 3, FULL_WIDTH):
            if proof := self._prove(mover_wins, turns, widening, hopeless_move):
                return proof
        return None

    def _prove(
        self, mover_wins: bool, turns: int, widening: int, hopeless_move: int = NO_TURN
    ) -> Proof | None:
        """One proof search. If no defence meets the threat, the move is `hopeless_move`, or any."""
        search = self._prover.win_within if mover_wins else self._prover.loss_within
        proved = search(turns, widening)
        if proved == UNPROVED:
            return None
        move = self._prover.best_move or hopeless_move or self.position.candidates(1, True)[0]
        return Proof(mover_wins, proved, move, widening)

    # Estimates.

    def root_moves(self) -> dict[int, int]:
        """The moves worth estimating, likeliest first, each with a bias to add to its score."""
        position, board = self.position, self.position.board
        # Patterns cannot choose among the places for a lone first stone, so it takes the centre.
        lone_first_stone = board.placed == 0 and board.stones_left == 1
        moves = position.candidates(1 if lone_first_stone else ROOT_WIDTH, evading=True)
        if not position.has_local_evasions and position.threatened():
            moves = list(islice(evasions(position, position.defences()), ROOT_WIDTH)) or moves
        penalty = min(STALLING_PENALTY * (self._stalled_turns + 1), MAX_STALLING_PENALTY)
        return {move: -penalty if unpack_turn(move).replaces else 0 for move in moves}

    def forced_move(self, moves: Collection[int]) -> int:
        """The one of the `root_moves` that can be played, or NO_TURN if there is a choice."""
        if self.position.threatened():
            moves = list(islice(evasions(self.position, moves), 2)) or moves
        return next(iter(moves)) if len(moves) == 1 else NO_TURN

    def estimate(
        self, biases: Mapping[int, int], nodes: int, depth: int, score_move: ScoreMove | None = None
    ) -> Estimate:
        """The best of some `root_moves`, by iterative deepening to `depth` plies past each.

        A negative depth takes the evaluation after each move, with no quiescence search.
        `score_move`, if given, takes the place of alpha-beta, and must search in the same `tree`.
        """
        score_move = score_move or self._alphabeta.score_move
        self.tree.set_budget(nodes)
        moves = list(biases)
        best = Estimate(moves[0], self.position.evaluate(), depth=0)
        for plies in range(depth + 1) if depth >= 0 else [-QUIESCENCE_PLIES]:
            to_beat = -2 * WON
            for move in list(moves):
                alpha = to_beat - biases[move]
                # A later move must beat the best in a cheap search before it gets a full one.
                score = alpha + 1
                if move != moves[0]:
                    score = score_move(move, plies, alpha, alpha + 1)
                if score > alpha:
                    score = score_move(move, plies, alpha, WON)
                if self.tree.stopped:
                    return best
                if score > alpha:
                    to_beat = score + biases[move] if abs(score) < DECIDED else score
                    best = Estimate(move, score, max(plies, 0) + 1)
                    moves.remove(move)
                    moves.insert(0, move)
            if abs(best.score) > DECIDED:
                break
        return best

    def blunder_check(
        self, best: Estimate, biases: Mapping[int, int], nodes: int, depth: int, most_turns: int
    ) -> Estimate:
        """`best`, unless it is proved to lose within `most_turns`; then the next best, and so on.

        If every move that there is time for loses, this is the one that holds out longest.
        """
        if most_turns < 2 or len(biases) == 1 or best.score > DECIDED:
            return best
        node_limit = self.nodes + nodes
        untried = dict(biases)
        refuted = []
        while proof := self._proof_after(best.move, False, nodes // 3, most_turns):
            refuted.append(best._replace(score=2 * proof.turns - WON))
            del untried[best.move]
            if not untried or self.nodes > node_limit or self._time_limit.reached():
                return max(refuted, key=lambda estimate: estimate.score)
            best = self.estimate(untried, nodes // 8, depth)
        return best

    def _proof_after(self, move: int, move_wins: bool, nodes: int, most_turns: int) -> Proof | None:
        """A proof, for the position after a move, that the move wins or else that it loses."""
        self.position.make(move)
        proof = None
        if not self.position.is_over():
            proof = self._find_proof(not move_wins, nodes, most_turns)
        self.position.unmake(move)
        return proof

    def principal_variation(self, best: Estimate) -> list[int]:
        """The moves that an estimate expects of both players, read back from the table."""
        line: list[int] = []
        move = best.move
        while move != NO_TURN and len(line) < max(best.depth, 1):
            self.position.make(move)
            line.append(move)
            if self.position.is_over():
                break
            move = self.position.winning_move() or self._alphabeta.hash_move()
        self._take_back(line)
        return line

    def _take_back(self, line: list[int]) -> None:
        for move in reversed(line):
            self.position.unmake(move)


def _proof_limits(most_turns: int) -> Iterator[tuple[int, int]]:
    """The turns and widening for each try at a proof, by their sum, so the cheapest come first."""
    for total in range(1, most_turns + FULL_WIDTH + 1):
        for widening in range(FULL_WIDTH + 1):
            turns = total - widening
            # A proof of one or two turns tries every attack without widening.
            if 1 <= turns <= most_turns and (widening == 0 or turns > 2):
                yield turns, widening
