"""Alpha-beta that leaves out most of the tree, which only a network's opinion can justify.

docs/learning.md has what each rule gains, and the rules that were left out.
"""

from stonecli.engine.search import constants
from stonecli.engine.search.alphabeta import AlphaBeta
from stonecli.engine.search.tree import SearchTree


class SelectiveAlphaBeta(AlphaBeta):
    """For a LearnedPosition, which scores each listed move by how far it ranks below the best."""

    def __init__(self, tree: SearchTree, caution: int = 1) -> None:
        """`caution` multiplies the margin by which a move must look poor to be spared."""
        AlphaBeta.__init__(self, tree)
        self._futility_margin = caution * constants.FUTILITY_MARGIN
        self._rank_per_reduction = caution * constants.RANK_PER_REDUCTION

    def _likely_floor(self, depth: int, alpha: int, beta: int) -> int:
        """Futility pruning. It spares the expected line, and any question about a forced win."""
        if beta > alpha + 1 or abs(beta) >= constants.DECIDED:
            return alpha
        return self.position.evaluate() - self._futility_margin * depth

    def _width(self, depth: int, threatened: bool) -> int:
        if depth > 0:
            width = constants.SELECTIVE_BASE_WIDTH + constants.SELECTIVE_WIDTH_PER_DEPTH * depth
            return min(width, constants.MAX_WIDTH)
        return constants.QUIESCENCE_WIDTH if threatened else constants.SELECTIVE_QUIESCENCE_WIDTH

    def _costs_no_depth(self, start: int, threatened: bool) -> bool:
        return threatened or AlphaBeta._costs_no_depth(self, start, threatened)

    def _reduction(self, start: int, index: int, depth: int) -> int:
        return max(-self.position.scores[index], 0) // self._rank_per_reduction
