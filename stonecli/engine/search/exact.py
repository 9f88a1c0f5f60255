"""A search that leaves no turn out, so that a win which it does not find is not there.

The engine's proofs answer every defence, but in most games they try only likely attacks. A puzzle
needs more, or a quiet winning turn would be refused. So where the engine finds no win, and may have
overlooked one, every legal turn is tried here. On 19x19 each further turn costs some 350 times as
much, and four turns take about a second.
"""

import math
from collections.abc import Iterator
from itertools import chain, combinations
from threading import Event

from stonecli.engine.search.constants import FULL_WIDTH, MAX_PROOF_TURNS, UNPROVED
from stonecli.engine.search.root import UNLIMITED, RootSearch
from stonecli.engine.search.two_stones import TwoStonePosition
from stonecli.rules.codes import ACCEPTED, NO_CELL, NO_TURN, PLACE, REPLACE
from stonecli.rules.game import Game
from stonecli.rules.packed import pack

EXPECTED_NODES = 2_000_000
LIKELY_MOVES = 60  # more than a block and every capture that a position can offer
NATURAL_NODES, NATURAL_DEPTH, NATURAL_PROOF_TURNS = 2_000, 3, 4


class ExactSearch(RootSearch):
    """Its questions are about the position as it stands, and count the winner's own turns.

    A win that it reports is always certain. The lack of one is certain unless it has `stopped`.
    """

    def __init__(self, game: Game, seconds: float = math.inf, stop: Event | None = None) -> None:
        super().__init__(game, EXPECTED_NODES, seconds, stop)
        rules = game.rules
        self._cells = [point.cell for point in rules.points()]
        # Only a block or a capture meets a threat in these games, and only a four, a capture or a
        # threat to capture makes one. The engine lists all of those.
        self._plain_threats = rules.turn_stones == 1 and self.position.has_local_evasions
        # On a crowded board a win needs no threat, if each point left gives up a pair.
        crowded = 2 * self.position.board.empty < len(self._cells)
        # The longest win that the engine does not overlook.
        self._engine_turns = 2 if self._plain_threats and not crowded else 1
        if self.position.lists_every_attack():
            self._engine_turns = MAX_PROOF_TURNS

    @property
    def stopped(self) -> bool:
        """Whether the time has run out, or `stop` is set."""
        return self._time_limit.reached()

    def winning_move(self, turns: int) -> int:
        """A move that wins within so many turns, itself among them, or NO_TURN."""
        if turns < 1:
            return NO_TURN
        self.tree.set_budget(UNLIMITED)
        if self._prover.win_within(turns, FULL_WIDTH) != UNPROVED:
            return self._prover.best_move
        if turns > self._engine_turns:
            for move in self.moves():
                if self.stopped:
                    break
                if self._wins_with(move, turns):
                    return move
        return NO_TURN

    def is_lost(self, turns: int) -> bool:
        """Whether the mover's opponent wins within so many turns, whatever the mover does."""
        self.tree.set_budget(UNLIMITED)
        return self._is_lost(turns)

    def holding_move(self, turns: int, preferred: int = NO_TURN) -> int:
        """The likeliest move that does not lose within so many turns, or NO_TURN if all do."""
        position = self.position
        defender = position.board.mover
        for move in chain([preferred] if preferred else [], self.moves()):
            position.make(move)
            if position.is_over():
                holds = position.board.winner in (0, defender)
            else:
                holds = not self.winning_move(turns)
            position.unmake(move)
            if holds:
                return move
        return NO_TURN

    def longest_defence(self, turns: int) -> tuple[int, int]:
        """For a mover who loses within so many turns: their best move, and how many it takes."""
        while turns > 0 and self.is_lost(turns - 1):
            turns -= 1
        preferred = self._last_defence() if turns == 1 else NO_TURN
        return self.holding_move(turns - 1, preferred) or self._last_defence(), turns

    def quickest_line(self, turns: int) -> list[int]:
        """The quickest win within so many turns, against the longest defence, as far as found."""
        line = []
        while move := self.winning_move(turns):
            while quicker := self.winning_move(turns - 1):
                move, turns = quicker, turns - 1
            line.append(move)
            self.position.make(move)
            if self.position.is_over():
                break
            move, turns = self.longest_defence(turns - 1)
            line.append(move)
            self.position.make(move)
            if self.position.is_over():
                break
        self._take_back(line)
        return line

    def natural_move(self) -> int:
        """What a fair player would choose. It may lose to a long or quiet attack."""
        moves = self.root_moves()
        best = self.estimate(moves, NATURAL_NODES, NATURAL_DEPTH)
        return self.blunder_check(
            best, moves, NATURAL_NODES, NATURAL_DEPTH, NATURAL_PROOF_TURNS
        ).move

    def moves(self) -> Iterator[int]:
        """Every whole turn, the likeliest first, but for some that lose at once."""
        position = self.position
        if move := position.winning_move():
            return iter([move])
        likely = position.candidates(LIKELY_MOVES, True)
        if self._plain_threats and position.threatened():
            return iter(likely)
        return chain(likely, self._other_moves(set(likely)))

    def _other_moves(self, listed: set[int]) -> Iterator[int]:
        board = self.position.board
        moves = [cell for cell in self._cells if board.refusal(cell) == ACCEPTED]
        if board.stones_left == 2 and board.empty > 1:
            moves = [pack(PLACE, *pair) for pair in combinations(sorted(moves), 2)]
        if board.replacing:
            replacements = (pack(REPLACE, cell, NO_CELL) for cell in self._cells)
            moves += [move for move in replacements if board.turn_refusal(move) == ACCEPTED]
            if board.stalemate:  # the position cannot make a move that loses by that rule
                listed.add(pack(REPLACE, board.last_replaced[board.mover], NO_CELL))
        yield from [move for move in moves if move not in listed]

    def _wins_with(self, move: int, turns: int) -> bool:
        position = self.position
        attacker = position.board.mover
        position.make(move)
        won = position.board.winner == attacker if position.is_over() else self._is_lost(turns - 1)
        position.unmake(move)
        return won

    def _is_lost(self, turns: int) -> bool:
        if turns == 0 and not self.position.board.boat_five_pending:
            return False
        if self._prover.loss_within(turns, FULL_WIDTH) != UNPROVED:
            return True
        return turns > self._engine_turns and not self.holding_move(turns)

    def _last_defence(self) -> int:
        """Where nothing stops the win, a move that at least stops one way to it."""
        position = self.position
        if not isinstance(position, TwoStonePosition):
            return position.candidates(1, True)[0]
        attacker = 3 - position.board.mover

        def threats_left(move: int) -> int:
            position.make(move)
            threats = len(position.completing_moves(attacker))
            position.unmake(move)
            return threats

        return min(position.candidates(LIKELY_MOVES, False), key=threats_left)
