"""Estimates a position that best play would lose, by what the opponent is likely to play.

Alpha-beta only puts off the end there. This search also follows the reply that counting shapes
would choose, for a few turns running, and credits a move with half of what that would gain.
docs/dev/learning.md has how many games it saves.
"""

from stonecli.engine.search.constants import DECIDED
from stonecli.engine.search.root import Estimate, RootSearch
from stonecli.engine.search.selective import SelectiveAlphaBeta
from stonecli.engine.search.tree import SearchTree

BEHIND = -350  # about one chance in five. In a closer game, depth gains more than traps do
TRUSTED_DEPTH = 6  # a first look that gets less far leaves no time for traps
TRAP_TURNS = 3  # the likely replies that are followed in one line
LEAST_DEPTH = 2  # at which one is followed
MOST_CREDIT = 350  # so no move is played that best play would make so much worse than another
CAUTION = 3  # traps begin with unlikely moves, so fewer of those are left out
WIDTH, LATE_MOVE, REDUCTION = 10, 3, 2  # for the moves that follow a likely reply
# The opponent chooses among so many moves, and looks so many plies less far, but no less than this.
REPLY_WIDTH, REPLY_HANDICAP, LEAST_REPLY_DEPTH = 14, 3, 3
REPLY_SHARE = 0.06  # the most of a turn's nodes that one reply may take


def needed(best: Estimate) -> bool:
    """Whether the mover is well behind, but has not yet lost by force."""
    return best.depth >= TRUSTED_DEPTH and -DECIDED < best.score < BEHIND


class TrapSearch:
    """Scores moves for `RootSearch.estimate`, in a tree whose position has a network."""

    def __init__(self, tree: SearchTree, opponent: RootSearch) -> None:
        """`opponent` searches the same position. Its nodes count against the tree's budget."""
        self._tree = tree
        self._opponent = opponent
        self._alphabeta = SelectiveAlphaBeta(tree, CAUTION)
        self._replies: dict[tuple[int, int], int] = {}  # by position and depth
        self._best_moves: dict[int, int] = {}  # by position

    def score_move(
        self, move: int, depth: int, alpha: int, beta: int, turns: int = TRAP_TURNS
    ) -> int:
        """As `AlphaBeta.score_move`, with the credit for so many `turns` of likely replies."""
        most_credit = MOST_CREDIT if turns and depth >= LEAST_DEPTH else 0
        floor = alpha - most_credit
        score = self._alphabeta.score_move(move, depth, floor, floor + 1)
        if floor < score < beta:
            score = self._alphabeta.score_move(move, depth, floor, beta)
        credit_counts = most_credit and floor < score < beta and abs(score) <= DECIDED
        if not credit_counts or self._tree.stopped:
            return score
        least_hope = score + 2 * max(alpha - score, 0)
        most_hope = score + 2 * min(most_credit, beta - score)
        hope = self._score_likely_line(move, depth, least_hope, most_hope, turns)
        return score + min((hope - score) // 2, most_credit)

    def _score_likely_line(self, move: int, depth: int, alpha: int, beta: int, turns: int) -> int:
        """The mover's score after this move and its likely reply, or `alpha` if that is more."""
        position = self._tree.position
        self._make(move)
        if not position.is_over():
            # As in alpha-beta, meeting a threat costs no depth.
            next_depth = depth - (1 if position.threatened() else 2)
            reply = self._likely_reply(max(depth - REPLY_HANDICAP, LEAST_REPLY_DEPTH))
            self._make(reply)
            if not position.is_over():
                alpha = self._score_position(next_depth, alpha, beta, turns - 1)
            self._unmake(reply)
        self._unmake(move)
        return alpha

    def _score_position(self, depth: int, alpha: int, beta: int, turns: int) -> int:
        position = self._tree.position
        if position.winning_move():
            return beta
        key = position.key()
        first = self._best_moves.get(key) or self._alphabeta.hash_move()
        moves = sorted(position.candidates(WIDTH, True), key=lambda move: move != first)
        for rank, move in enumerate(moves):
            if alpha >= beta or self._tree.stopped:
                break
            reduced = rank >= LATE_MOVE and depth > REDUCTION
            if reduced and self.score_move(move, depth - REDUCTION, alpha, beta, turns) <= alpha:
                continue
            score = self.score_move(move, depth, alpha, beta, turns)
            if score > alpha:
                alpha = score
                self._best_moves[key] = move
        return alpha

    def _likely_reply(self, depth: int) -> int:
        question = self._opponent.position.key(), depth
        if question not in self._replies:
            self._replies[question] = self._search_reply(depth)
        return self._replies[question]

    def _search_reply(self, depth: int) -> int:
        opponent = self._opponent
        moves = opponent.position.candidates(REPLY_WIDTH, True)
        if len(moves) == 1:
            return moves[0]
        before, most = opponent.nodes, int(REPLY_SHARE * opponent.expected_nodes)
        reply = opponent.estimate(dict.fromkeys(moves, 0), most, depth).move
        self._tree.spend(opponent.nodes - before)
        return reply

    def _make(self, move: int) -> None:
        self._tree.position.make(move)
        self._opponent.position.make(move)

    def _unmake(self, move: int) -> None:
        self._tree.position.unmake(move)
        self._opponent.position.unmake(move)
