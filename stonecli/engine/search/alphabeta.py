"""Estimates a position by alpha-beta search over the likeliest moves.

Scores are the mover's. One at or below `alpha`, or at or above `beta`, is only a bound: one player
or the other has a better choice earlier in the line, so its exact value does not matter.
"""

from stonecli.engine.search import constants
from stonecli.engine.search.tree import SearchTree
from stonecli.rules import codes
from stonecli.rules.arrays import filled


class AlphaBeta:
    """A principal variation search with reductions. Depths below 1 are quiescence."""

    def __init__(self, tree: SearchTree) -> None:
        self.tree = tree
        self.position = tree.position
        self._line = filled(constants.MAX_PLY, codes.NO_TURN)  # the moves being tried, by ply
        self._best_move = codes.NO_TURN  # of the list that was scored last

    def score_move(self, move: int, depth: int, alpha: int, beta: int) -> int:
        """The mover's score after this move, looking `depth` plies past it."""
        tree, position = self.tree, self.position
        mover = position.board.mover
        self._line[tree.ply] = move
        tree.make(move)
        if not position.is_over():
            score = -self._score_position(depth, -beta, -alpha)
        elif position.board.winner == 0:
            score = 0
        elif position.board.winner == mover:
            score = constants.WON - tree.ply
        else:
            score = tree.ply - constants.WON
        tree.unmake(move)
        return score

    def hash_move(self) -> int:
        """The move that the search last preferred in this position, or NO_TURN."""
        move, _, _, _ = self.tree.table.probe_score(self.position.key() ^ constants.SCORE_QUESTION)
        return move

    def _score_position(self, depth: int, alpha: int, beta: int) -> int:
        tree, position = self.tree, self.position
        if position.winning_move() != codes.NO_TURN:
            return constants.WON - tree.ply - 1
        too_deep = depth <= -constants.QUIESCENCE_PLIES or tree.ply >= constants.MAX_PLY
        if too_deep or not position.has_room():
            return position.evaluate()
        threatened = position.threatened()
        if depth <= 0 and not threatened:
            return self._quiescence(depth, alpha, beta)

        key = position.key() ^ constants.SCORE_QUESTION
        hash_move, searched, bound, score = tree.table.probe_score(key)
        if searched >= depth:
            if bound & constants.LOWER_BOUND and score >= beta:
                return score
            if bound & constants.UPPER_BOUND and score <= alpha:
                return score

        if not threatened:
            score = self._likely_floor(depth, alpha, beta)
            if score >= beta:
                return score
            depth = self._depth_deserved(depth, alpha, beta, hash_move)
            if depth <= 0:
                return self._quiescence(depth, alpha, beta)

        start = position.top
        position.list_candidates(self._width(depth, threatened), True)
        position.add_bonus(start, hash_move, constants.HASH_MOVE_BONUS)
        self._favour_refutations(start)
        lost_next_turn = tree.ply + 2 - constants.WON  # the score if there is no evasion
        score = self._score_list(start, depth, threatened, alpha, beta, lost_next_turn)

        if not tree.stopped:
            bound = 0
            if score > alpha:
                bound |= constants.LOWER_BOUND
            if score < beta:
                bound |= constants.UPPER_BOUND
            tree.table.store_score(key, self._best_move, depth, bound, score)
        return score

    def _quiescence(self, depth: int, alpha: int, beta: int) -> int:
        """The evaluation, or the score of a capture or strong threat that does better."""
        position = self.position
        score = position.evaluate()
        if score >= beta:
            return score
        start = position.top
        position.list_quiescence_moves()
        return self._score_list(start, depth, False, max(alpha, score), beta, score)

    def _score_list(
        self, start: int, depth: int, threatened: bool, alpha: int, beta: int, best: int
    ) -> int:
        """The highest of `best` and the listed moves' scores. Takes the list off the stack."""
        tree, position = self.tree, self.position
        extended = depth > 0 and self._costs_no_depth(start, threatened)
        next_depth = depth if extended else depth - 1
        width = self._width(depth, threatened)
        width_when_lost = 2 * width + constants.EXTRA_WIDTH_WHEN_LOST
        best_move = codes.NO_TURN
        for index in range(start, position.top):
            rank = index - start
            if rank >= (width if best > -constants.DECIDED else width_when_lost):
                break
            move = position.pick_move(start, index)

            # A later move must beat alpha in the cheaper searches before it gets a full one.
            score = alpha + 1
            reduction = min(self._reduction(start, index, depth), next_depth)
            if rank > 0 and reduction > 0:
                score = self.score_move(move, next_depth - reduction, alpha, alpha + 1)
            if score > alpha and rank > 0 and beta > alpha + 1:
                score = self.score_move(move, next_depth, alpha, alpha + 1)
            if score > alpha:
                score = self.score_move(move, next_depth, alpha, beta)
            if tree.stopped:
                break

            if score > best:
                best = score
                best_move = move
                alpha = max(alpha, score)
                if score >= beta:
                    self._note_refutation(move)
                    break
        position.top = start
        self._best_move = best_move
        return best

    # What to search, and how deeply. selective.py answers differently.

    def _likely_floor(self, depth: int, alpha: int, beta: int) -> int:
        """A score that a search would very likely reach. If that is `beta`, there is no search."""
        return alpha

    def _depth_deserved(self, depth: int, alpha: int, beta: int, hash_move: int) -> int:
        return depth

    def _width(self, depth: int, threatened: bool) -> int:
        if depth <= 0:
            return constants.QUIESCENCE_WIDTH
        return min(constants.BASE_WIDTH + constants.WIDTH_PER_DEPTH * depth, constants.MAX_WIDTH)

    def _costs_no_depth(self, start: int, threatened: bool) -> bool:
        """An only move is free, unless replacements could force each other for ever."""
        return self.position.top - start == 1 and not self.position.board.replacing

    def _reduction(self, start: int, index: int, depth: int) -> int:
        """By how many plies a listed move is first searched less deeply, for looking unlikely."""
        rank = index - start
        if depth < constants.REDUCTION_DEPTH:
            return 0
        return (rank >= constants.LATE_MOVE) + (rank >= constants.VERY_LATE_MOVE)

    def _favour_refutations(self, start: int) -> None:
        self.position.add_bonus(start, self.tree.killers[self.tree.ply], constants.KILLER_BONUS)

    def _note_refutation(self, move: int) -> None:
        self.tree.killers[self.tree.ply] = move
