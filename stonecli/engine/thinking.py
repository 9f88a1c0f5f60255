"""One position under study: iterative deepening over the compiled search, within a budget."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile
from threading import Event
from typing import NamedTuple

from stonecli.engine import search
from stonecli.engine.moves import NO_MOVE, REPLACES
from stonecli.engine.pairs import Pairs
from stonecli.engine.position import Position
from stonecli.engine.scale import BLOW_PLIES, DECIDED, FULL_BREADTH, MAX_TURNS, UNPROVED, WON
from stonecli.engine.singles import Singles
from stonecli.rules.board import Board
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn

COMPILED = not search.__file__.endswith(".py")
NODES_A_SECOND = 2_000_000 if COMPILED else 20_000  # roughly; only for sizing tables
CHECK_EVERY = 1024 if COMPILED else 16
ENDLESS = 1 << 60
ROOT_WIDTH = 32


class Proof(NamedTuple):
    """A forced win: the winner's turns, the mover's move, and the breadth that found it."""

    turns: int
    move: int
    breadth: int


class Estimate(NamedTuple):
    move: int
    score: int
    depth: int  # in turns of either player, this move among them


def stalled_turns(game: Game) -> int:
    """How many turns have passed since a stone was last placed."""
    return sum(1 for _ in takewhile(lambda played: played.turn.replaces, reversed(game.history)))


def position_of(game: Game) -> Position:
    """A position of the search's own, so that the game is never touched."""
    board = Board(game.rules)
    board.counts_positions = False
    seen: Counter[int] = Counter()
    for played in list(game.history):
        seen[board.key()] += 1
        board.play(pack_turn(played.turn))
        if not played.turn.replaces:
            seen.clear()
    seen[board.key()] += 1
    # A shortest win never repeats itself, so only positions that have stood twice can spoil it.
    spent = frozenset(key for key, count in seen.items() if count > 1 and board.repetition)
    return Pairs(board, spent) if board.turn_stones == 2 else Singles(board, spent)


class Thinker:
    """Each question takes a budget in nodes; `seconds` and `stop` end all of them."""

    def __init__(
        self, game: Game, nodes: int, seconds: float | None = None, stop: Event | None = None
    ) -> None:
        """`nodes` is about how many will be searched in all."""
        self.deadline = None if seconds is None else time.monotonic() + seconds
        self.stop = stop
        self.stalled = stalled_turns(game)
        self.position = position_of(game)
        self.board = self.position.board
        table_bits = min(max(nodes.bit_length() - 2, 10), 23)
        self.search = search.Search(self.position, table_bits, self.interrupted, CHECK_EVERY)

    def interrupted(self) -> bool:
        if self.stop is not None and self.stop.is_set():
            return True
        return self.deadline is not None and time.monotonic() >= self.deadline

    def _rounds(self, most_turns: int) -> Iterator[tuple[int, int]]:
        """Limits on a proof's turns and breadth, from the cheapest to every possibility."""
        for effort in range(1, most_turns + FULL_BREADTH + 1):
            for breadth in range(FULL_BREADTH + 1):
                turns = effort - breadth
                if 1 <= turns <= most_turns and (breadth == 0 or turns > 2):
                    yield turns, breadth

    def find_win(self, nodes: int, most_turns: int = MAX_TURNS) -> Proof | None:
        self.search.allow(nodes)
        for turns, breadth in self._rounds(most_turns):
            proved = self.search.win_within(turns, breadth)
            if proved != UNPROVED:
                return Proof(proved, self.search.best, breadth)
            if self.search.halted:
                break
        return None

    def find_loss(self, nodes: int, most_turns: int = MAX_TURNS) -> Proof | None:
        """A proof that the mover loses whatever they do; its move is the longest defence."""
        self.search.allow(nodes)
        for turns, breadth in self._rounds(most_turns):
            proved = self.search.loss_within(turns, breadth)
            if proved != UNPROVED:
                return Proof(
                    proved, self.search.best or self.position.candidates(1, True)[0], breadth
                )
            if self.search.halted:
                break
        return None

    def find_refutation(self, move: int, nodes: int, most_turns: int = MAX_TURNS) -> Proof | None:
        """The other player's forced win after this move."""
        self.position.make(move)
        proof = None if self.position.over() else self.find_win(nodes, most_turns)
        self.position.unmake(move)
        return proof

    def shorten(self, proof: Proof, nodes: int, winning: bool) -> tuple[Proof, bool]:
        """The quickest proof within the budget, and whether every quicker one was ruled out."""
        self.search.allow(nodes)
        prove = self.search.win_within if winning else self.search.loss_within
        while proof.turns > 1:
            proved = prove(proof.turns - 1, FULL_BREADTH)
            if proved == UNPROVED:
                return proof, not self.search.halted and self.position.tries_everything()
            proof = Proof(proved, self.search.best or proof.move, FULL_BREADTH)
        return proof, True

    def proved_line(self, proof: Proof, winning: bool, nodes: int) -> list[int]:
        """The proof played out against its longest defence, as far as the budget reaches."""
        self.search.allow(nodes)
        line: list[int] = []
        turns, move = proof.turns, proof.move
        while True:
            self.position.make(move)
            line.append(move)
            turns -= winning
            winning = not winning
            if self.position.over():
                break
            prove = self.search.win_within if winning else self.search.loss_within
            turns = prove(turns, proof.breadth)
            if turns == UNPROVED:
                break
            move = self.search.best or self.position.candidates(1, True)[0]
        self._take_back(line)
        return line

    def expected_line(self, move: int, length: int) -> list[int]:
        line: list[int] = []
        while move != NO_MOVE and len(line) < length:
            self.position.make(move)
            line.append(move)
            if self.position.over():
                break
            move = self.position.winning_move() or self.search.expected_move()
        self._take_back(line)
        return line

    def _take_back(self, line: list[int]) -> None:
        for move in reversed(line):
            self.position.unmake(move)

    def options(self) -> dict[int, int]:
        """The moves worth estimating, likeliest first, each with a bias towards progress."""
        opening = self.board.placed == 0 and not self.board.replacing
        moves = self.position.candidates(1 if opening else ROOT_WIDTH, True)
        reluctance = min(6 + 6 * self.stalled, 90)
        return {move: -reluctance if move & REPLACES else 0 for move in moves}

    def estimate(self, biases: Mapping[int, int], nodes: int, depth: int) -> Estimate:
        """The best of some moves, given likeliest first, each with a bias on its score."""
        self.search.allow(nodes)
        moves = list(biases)
        best = Estimate(moves[0], self.position.estimate(), 0)
        for ahead in range(depth + 1) if depth >= 0 else [-BLOW_PLIES]:
            top = -2 * WON
            for move in list(moves):
                floor = top - biases[move]
                score = floor + 1
                if move != moves[0]:
                    score = self.search.score_move(move, ahead, floor, floor + 1)
                if score > floor:
                    score = self.search.score_move(move, ahead, floor, WON)
                if self.search.halted:
                    return best
                if score > floor:
                    top = score + (biases[move] if abs(score) < DECIDED else 0)
                    best = Estimate(move, score, max(ahead, 0) + 1)
                    moves.remove(move)
                    moves.insert(0, move)
            if abs(best.score) > DECIDED or len(moves) == 1:
                break
        return best

    def guarded(
        self, best: Estimate, biases: Mapping[int, int], nodes: int, depth: int, most_turns: int
    ) -> Estimate:
        """That estimate, or the next best against which no forced win is found."""
        limit = self.search.nodes + nodes
        left = dict(biases)
        if most_turns < 2 or len(left) == 1 or best.score > DECIDED:
            return best
        refuted: list[tuple[int, Estimate]] = []
        while proof := self.find_refutation(best.move, nodes // 3, most_turns):
            refuted.append((proof.turns, best._replace(score=2 * proof.turns - WON)))
            del left[best.move]
            if not left or self.search.nodes > limit or self.interrupted():
                return max(refuted, key=lambda entry: entry[0])[1]
            best = self.estimate(left, nodes // 8, depth)
        return best
