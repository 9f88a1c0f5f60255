"""Alpha-beta that leaves out most of the tree, which only a network's opinion can justify.

Each rule here won its match, and docs/learning.md has the scores.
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

    def __init__(self, tree: SearchTree) -> None:
        AlphaBeta.__init__(self, tree)
        self._countermoves = filled(codes.CELLS * 2, codes.NO_TURN)

    def _likely_floor(self, depth: int, alpha: int, beta: int) -> int:
        if not _may_guess(alpha, beta):
            return alpha
        # Futility pruning: the evaluation is so high that the plies left will not undo it.
        evaluation = self.position.evaluate()
        floor = evaluation - constants.FUTILITY_MARGIN * depth
        if floor >= beta or evaluation < beta or depth < constants.PROBCUT_DEPTH:
            return floor
        # ProbCut: the same, for the score of a shallower search.
        shallower = 1 + (depth - constants.PROBCUT_DEPTH + 1) * 2 // 3
        higher = beta + constants.PROBCUT_MARGIN
        score = self._score_position(shallower, higher - 1, higher)
        if score < higher:
            return floor
        return score if score > constants.DECIDED else score - constants.PROBCUT_MARGIN

    def _depth_deserved(self, depth: int, alpha: int, beta: int, hash_move: int) -> int:
        # Razoring: the evaluation is so low that the plies left are unlikely to mend it.
        margin = constants.RAZORING_MARGIN + constants.RAZORING_MARGIN_PER_DEPTH * depth
        if _may_guess(alpha, beta) and self.position.evaluate() + margin <= alpha:
            depth -= 1
        # Where no earlier search found a good move, a deep one seldom does.
        if hash_move == codes.NO_TURN and depth >= constants.NO_HASH_MOVE_DEPTH:
            depth -= 1
        return depth

    def _width(self, depth: int, threatened: bool) -> int:
        if depth > 0:
            width = constants.SELECTIVE_BASE_WIDTH + constants.SELECTIVE_WIDTH_PER_DEPTH * depth
            return min(width, constants.MAX_WIDTH)
        return constants.QUIESCENCE_WIDTH if threatened else constants.SELECTIVE_QUIESCENCE_WIDTH

    def _costs_no_depth(self, start: int, threatened: bool) -> bool:
        return threatened or AlphaBeta._costs_no_depth(self, start, threatened)

    def _reduction(self, start: int, index: int, depth: int) -> int:
        return max(-self.position.scores[index], 0) // constants.RANK_PER_REDUCTION

    def _favour_refutations(self, start: int) -> None:
        AlphaBeta._favour_refutations(self, start)
        countermove = self._countermoves[self._countermove_slot()]
        self.position.add_bonus(start, countermove, constants.COUNTERMOVE_BONUS)

    def _note_refutation(self, move: int) -> None:
        AlphaBeta._note_refutation(self, move)
        self._countermoves[self._countermove_slot()] = move

    def _countermove_slot(self) -> int:
        """By the last move, and by who answers it."""
        return 2 * self._line[self.tree.ply - 1] + self.position.board.mover - 1
