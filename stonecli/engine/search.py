"""The search: proofs of forced wins, and alpha-beta estimates, over one table and one budget.

A proof limits only the winner. It tries some of their turns, and answers every reply, so a win
that it reports is certain, while a failure may mean only that it did not look widely enough.
`breadth` says how widely, from 0 up to FULL_BREADTH.
"""

from array import array
from collections.abc import Callable

from stonecli.engine.moves import NO_MOVE
from stonecli.engine.position import Position, zeros
from stonecli.engine.scale import BLOW_PLIES, DECIDED, FULL_BREADTH, UNPROVED, WON

MAX_PLY = 120
ATTACK_WIDTHS = [2, 4, 7, 12, 24, 60]  # turns tried, by breadth; more within reach of the win
QUIET_BREADTH = 3  # from here on, single stones that threaten nothing are tried too

# A table entry is a key and a word. The word has a move in bits 0-22, and then
# for a proof: the turns proved (5 bits), and the most turns that failed for each `breadth`;
# for an estimate: the depth (6 bits), the kind of bound (2 bits), and the score plus WON.
MOVE_BITS = (1 << 23) - 1
ATTACKING, DEFENDING, ESTIMATING = 0, 0x5BD1E995, 0x1B873593
AT_LEAST, AT_MOST = 1, 2


class Search:
    def __init__(
        self, position: Position, table_bits: int, interrupted: Callable[[], bool], stride: int
    ) -> None:
        """`interrupted` is asked every `stride` nodes. Being Python code, it lets threads run."""
        self.position = position
        self.table = array("Q", [0]) * (2 << table_bits)
        self.slots = (1 << table_bits) - 1
        self.interrupted = interrupted
        self.stride = stride
        self.nodes = 0
        self.limit = 0
        self.next_check = 0
        self.halted = False
        self.best = NO_MOVE  # the move behind the last answer
        self.ply = 0
        self.killers = zeros(128)

    def allow(self, nodes: int) -> None:
        """Sets the budget of the calls that follow. Once `halted`, their answers mean nothing."""
        self.limit = self.nodes + nodes
        self._check()

    def _check(self) -> None:
        self.halted = self.nodes >= self.limit or self.interrupted()
        self.next_check = min(self.nodes + self.stride, self.limit)

    def make(self, move: int) -> None:
        self.position.make(move)
        self.ply += 1
        self.nodes += 1
        if self.nodes >= self.next_check and not self.halted:
            self._check()

    def unmake(self, move: int) -> None:
        self.position.unmake(move)
        self.ply -= 1

    def _recall(self, key: int) -> int:
        slot = 2 * (key & self.slots)
        return self.table[slot + 1] if self.table[slot] == key else 0

    def _store(self, key: int, word: int) -> None:
        slot = 2 * (key & self.slots)
        self.table[slot] = key
        self.table[slot + 1] = word

    # Proofs.

    def _remember(self, key: int, turns: int, breadth: int, proved: int, move: int) -> None:
        if self.halted:
            return
        word = self._recall(key)
        if proved != UNPROVED:
            word = word >> 28 << 28 | proved << 23 | move
        else:
            for shift in range(28, 33 + 5 * breadth, 5):
                failed = word >> shift & 31
                if failed < turns:
                    rise = turns - failed
                    word += rise << shift
            if word >> 23 & 31 == 0:
                word = word >> 23 << 23 | move
        self._store(key, word)

    def _known(self, word: int, turns: int, breadth: int) -> int:
        """What a table word settles: the turns proved, UNPROVED, or 0 for nothing."""
        proved = word >> 23 & 31
        self.best = word & MOVE_BITS
        if 0 < proved <= turns:
            return proved
        return UNPROVED if word >> (28 + 5 * breadth) & 31 >= turns else 0

    def win_within(self, turns: int, breadth: int) -> int:
        """In how many turns, at most `turns`, the mover is proved to win; else UNPROVED."""
        position = self.position
        self.best = position.winning_move()
        if self.best != NO_MOVE:
            return 1
        # A Boat five wins only once it has outlived the reply.
        if turns == 1 and not position.board.boat:
            return UNPROVED
        if turns <= 2:
            breadth = 0
        key = position.key() ^ ATTACKING
        proved = self._known(self._recall(key), turns, breadth)
        if proved:
            return proved
        # Most wins are short and obvious, and those are far cheaper to find.
        proved = UNPROVED
        if breadth:
            proved = self.win_within(turns, breadth - 1 if breadth < FULL_BREADTH else 1)
        if proved == UNPROVED and turns > 1 and (breadth < FULL_BREADTH or turns <= 4):
            proved = self.win_within(turns - 1, breadth)
        if proved == UNPROVED:
            proved = self._try_attacks(turns, breadth)
        self._remember(key, turns, breadth, proved, self.best)
        return proved

    def _try_attacks(self, turns: int, breadth: int) -> int:
        position = self.position
        if self.halted or not position.has_room():
            return UNPROVED
        mover = position.board.mover
        start = position.top
        position.list_attacks(turns, breadth >= QUIET_BREADTH)
        position.favour(start, self.killers[self.ply], 10)
        end = position.top
        if breadth != FULL_BREADTH and turns > 2:
            end = min(end, start + (ATTACK_WIDTHS[breadth] << max(5 - turns, 0)))
        proved = UNPROVED
        move = NO_MOVE
        for index in range(start, end):
            if self.halted:
                break
            move = position.pick(start, index)
            self.make(move)
            if position.over():
                proved = 0 if position.board.winner == mover else UNPROVED
            else:
                proved = self.loss_within(turns - 1, breadth)
            self.unmake(move)
            if proved != UNPROVED:
                proved += 1
                self.killers[self.ply] = move
                break
        position.top = start
        self.best = move
        return proved

    def loss_within(self, turns: int, breadth: int) -> int:
        """In how many of their turns the mover's opponent is proved to win; else UNPROVED.

        `best` is then the longest defence, or NO_MOVE if nothing meets the threat.
        """
        position = self.position
        if position.winning_move() != NO_MOVE or not position.has_room():
            return UNPROVED
        if turns < 2:
            return self._try_defences(turns, breadth, NO_MOVE)
        if turns <= 2:
            breadth = 0
        key = position.key() ^ DEFENDING
        proved = self._known(self._recall(key), turns, breadth)
        if proved == 0:
            proved = self._try_defences(turns, breadth, self.best)
            self._remember(key, turns, breadth, proved, self.best)
        return proved

    def _try_defences(self, turns: int, breadth: int, hunch: int) -> int:
        position = self.position
        usable = hunch != NO_MOVE and position.playable(hunch)
        if usable and self._after_defence(hunch, turns, breadth) == UNPROVED:
            self.best = hunch
            return UNPROVED
        start = position.top
        # Where every point is a reply, one of the first few nearly always holds.
        if position.board.turn_stones == 1 and turns > 0 and not position.threatened():
            position.list_candidates(1, True)
            if (
                self._longest_defence(start, min(position.top, start + 4), turns, breadth)
                == UNPROVED
            ):
                return UNPROVED
        if not position.list_defences(turns):
            self.best = NO_MOVE
            return UNPROVED
        return self._longest_defence(start, position.top, turns, breadth)

    def _longest_defence(self, start: int, end: int, turns: int, breadth: int) -> int:
        position = self.position
        longest = 0 if end > start else 1
        best = NO_MOVE
        for index in range(start, end):
            move = position.pick(start, index)
            proved = self._after_defence(move, turns, breadth)
            if proved > longest or best == NO_MOVE:
                longest = proved
                best = move
                if proved == UNPROVED:
                    break
        position.top = start
        self.best = best
        return longest

    def _after_defence(self, move: int, turns: int, breadth: int) -> int:
        position = self.position
        attacker = 3 - position.board.mover
        self.make(move)
        proved = UNPROVED
        if position.over():
            if position.board.winner == attacker:
                proved = 0
        elif turns > 0 and not self.halted:
            proved = self.win_within(turns, breadth)
        self.unmake(move)
        return proved

    # Estimates.

    def score_move(self, move: int, depth: int, alpha: int, beta: int) -> int:
        """The mover's score after this move, looking `depth` turns past it."""
        position = self.position
        mover = position.board.mover
        self.make(move)
        if not position.over():
            score = -self._score(depth, -beta, -alpha)
        elif position.board.winner == 0:
            score = 0
        else:
            score = WON - self.ply if position.board.winner == mover else self.ply - WON
        self.unmake(move)
        return score

    def expected_move(self) -> int:
        """The move that the estimates last preferred here, or NO_MOVE."""
        return self._recall(self.position.key() ^ ESTIMATING) & MOVE_BITS

    def _score(self, depth: int, alpha: int, beta: int) -> int:
        position = self.position
        if position.winning_move() != NO_MOVE:
            return WON - self.ply - 1
        if depth <= -BLOW_PLIES or self.ply >= MAX_PLY or not position.has_room():
            return position.estimate()
        start = position.top
        if depth <= 0 and not position.threatened():
            best = position.estimate()
            if best < beta:
                position.list_blows()
                best = self._score_list(start, 3, depth, max(alpha, best), beta, best)
            return best

        key = position.key() ^ ESTIMATING
        word = self._recall(key)
        searched = word >> 23 & 63
        if searched >= depth + BLOW_PLIES:
            score = word >> 31
            score -= WON
            if (word >> 29 & AT_LEAST and score >= beta) or (
                word >> 29 & AT_MOST and score <= alpha
            ):
                return score
        width = 3 if depth <= 0 else min(6 + 3 * depth, 20)
        position.list_candidates(width, True)
        position.favour(start, word & MOVE_BITS, 100_000)
        position.favour(start, self.killers[self.ply], 60)
        best = self._score_list(start, width, depth, alpha, beta, self.ply + 2 - WON)
        if not self.halted:
            word = best + WON
            word = word << 2 | (best > alpha) * AT_LEAST | (best < beta) * AT_MOST
            self._store(key, (word << 6 | depth + BLOW_PLIES) << 23 | self.best)
        return best

    def _score_list(
        self, start: int, width: int, depth: int, alpha: int, beta: int, best: int
    ) -> int:
        """Scores the listed moves, takes them off the stack, and returns the best score."""
        position = self.position
        # An only move costs no depth, where a stone is all that it can be.
        forced = depth > 0 and position.top - start == 1 and not position.board.replacing
        deeper = depth if forced else depth - 1
        best_move = NO_MOVE
        for index in range(start, position.top):
            rank = index - start
            if rank >= width and (best > -DECIDED or rank >= 2 * width + 8):
                break
            move = position.pick(start, index)
            score = alpha + 1
            if rank >= 3 and depth >= 3:
                score = self.score_move(move, deeper - 1 - (rank >= 8), alpha, alpha + 1)
            if score > alpha and rank > 0 and beta > alpha + 1:
                score = self.score_move(move, deeper, alpha, alpha + 1)
            if score > alpha:
                score = self.score_move(move, deeper, alpha, beta)
            if self.halted:
                break
            if score > best:
                best = score
                best_move = move
                alpha = max(alpha, score)
                if score >= beta:
                    self.killers[self.ply] = move
                    break
        position.top = start
        self.best = best_move
        return best
