"""Alpha-beta that leaves out most of the tree, which only a network's opinion can justify.

docs/dev/learning.md names its rules, and those that were left out.
"""

from stonecli.engine.search import constants
from stonecli.engine.search.alphabeta import AlphaBeta
from stonecli.engine.search.tree import SearchTree
from stonecli.rules import codes
from stonecli.rules.arrays import filled


def _may_guess(alpha: int, beta: int) -> bool:
    """Whether a position is off the expected line, and is not asked about a forced win."""
    return beta == alpha + 1 and abs(beta) < constants.DECIDED


class SelectiveAlphaBeta(AlphaBeta):
    """For a LearnedPosition, which scores each listed move by how far it ranks below the best."""

    def __init__(self, tree: SearchTree, caution: int = 1) -> None:
        """`caution` multiplies every margin by which a search must look needless to be spared."""
        AlphaBeta.__init__(self, tree)
        self._caution = caution
        self._countermoves = filled(2 * codes.CELLS, codes.NO_TURN)

    def _likely_floor(self, depth: int, alpha: int, beta: int) -> int:
        if not _may_guess(alpha, beta):
            return alpha
        # Futility pruning: the evaluation is so high that the plies left will not undo it.
        evaluation = self.position.evaluate()
        floor = evaluation - self._margin(constants.FUTILITY_MARGIN, depth)
        if floor >= beta or evaluation < beta or depth < constants.PROBCUT_DEPTH:
            return floor
        # ProbCut: the same, for the score of a shallower search.
        margin = self._margin(constants.PROBCUT_MARGIN, 0)
        higher = beta + margin
        score = self._score_position(depth - constants.PROBCUT_REDUCTION, higher - 1, higher)
        return score if score > constants.DECIDED else score - margin

    def _depth_deserved(self, depth: int, alpha: int, beta: int, hash_move: int) -> int:
        # Razoring: the evaluation is so low that the plies left are unlikely to mend it.
        margin = self._margin(constants.RAZORING_MARGIN, depth)
        if _may_guess(alpha, beta) and self.position.evaluate() + margin <= alpha:
            depth -= 1
        # Without a hash move a search is costly. This one leaves a move for the next to start from.
        if hash_move == codes.NO_TURN and depth >= constants.NO_HASH_MOVE_DEPTH:
            depth -= 1
        return depth

    def _margin(self, least: int, plies: int) -> int:
        return self._caution * (least + constants.MARGIN_PER_PLY * plies)

    def _width(self, depth: int, threatened: bool) -> int:
        if depth > 0:
            width = constants.SELECTIVE_BASE_WIDTH + constants.SELECTIVE_WIDTH_PER_DEPTH * depth
            return min(width, constants.MAX_WIDTH)
        return constants.QUIESCENCE_WIDTH if threatened else constants.SELECTIVE_QUIESCENCE_WIDTH

    def _costs_no_depth(self, start: int, threatened: bool) -> bool:
        return threatened or AlphaBeta._costs_no_depth(self, start, threatened)

    def _reduction(self, start: int, index: int, depth: int) -> int:
        below_best = max(-self.position.scores[index], 0)
        return below_best // (self._caution * constants.RANK_PER_REDUCTION)

    def _favour_refutations(self, start: int) -> None:
        killer = self.tree.killers[self.tree.ply]
        countermove = self._countermoves[self._countermove_slot()]
        self.position.add_bonus(start, killer, constants.SELECTIVE_KILLER_BONUS)
        self.position.add_bonus(start, countermove, constants.COUNTERMOVE_BONUS)

    def _note_refutation(self, move: int) -> None:
        AlphaBeta._note_refutation(self, move)
        self._countermoves[self._countermove_slot()] = move

    def _countermove_slot(self) -> int:
        """By the last move, which is one cell, and by who answers it."""
        return 2 * self._line[self.tree.ply - 1] + self.position.board.mover - 1
