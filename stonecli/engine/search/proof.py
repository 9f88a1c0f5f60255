"""Proves forced wins by a depth-first search.

A proof limits only the winner: it tries some of their attacks, and answers every defence. So a win
that it reports is certain, while a failure may mean only that it did not look widely enough.
"""

from stonecli.engine.search import constants
from stonecli.engine.search.tree import SearchTree
from stonecli.rules import codes

ATTACK_WIDTHS = [2, 4, 7, 12, 24, 60]  # at each step of widening short of FULL_WIDTH


class ProofSearch:
    """Its methods return the winner's turns in the proof that they found, or UNPROVED."""

    def __init__(self, tree: SearchTree) -> None:
        self.tree = tree
        self.position = tree.position
        self.best_move = codes.NO_TURN  # the mover's move behind the last answer

    def win_within(self, turns: int, widening: int) -> int:
        """Tries to prove that the mover wins within so many turns of their own."""
        position = self.position
        self.best_move = position.winning_move()
        if self.best_move != codes.NO_TURN:
            return 1
        # A Boat five wins only once it has outlived the reply, so it is no `winning_move`.
        if turns == 1 and not position.board.boat:
            return constants.UNPROVED
        if turns <= 2:  # so short a proof tries every attack anyway
            widening = 0
        key = position.key() ^ constants.WIN_QUESTION
        proved = self._probe_table(key, turns, widening)
        if proved:
            return proved

        # Most wins are obvious or short, and those are far cheaper to find.
        proved = constants.UNPROVED
        full_width = widening == constants.FULL_WIDTH
        if widening > 0:
            proved = self.win_within(turns, 1 if full_width else widening - 1)
        cheap = not full_width or turns < constants.WIDER_WITHIN
        if proved == constants.UNPROVED and turns > 1 and cheap:
            proved = self.win_within(turns - 1, widening)
        if proved == constants.UNPROVED:
            proved = self._try_attacks(turns, widening)
        self._store_result(key, turns, widening, proved)
        return proved

    def loss_within(self, turns: int, widening: int) -> int:
        """Tries to prove that the mover's opponent wins within so many turns of their own.

        `best_move` is then the longest defence, or NO_TURN if no move meets the threat.
        """
        position = self.position
        if position.winning_move() != codes.NO_TURN or not position.has_room():
            return constants.UNPROVED
        if turns < 2:
            return self._try_defences(turns, widening, codes.NO_TURN)
        if turns == 2:
            widening = 0
        key = position.key() ^ constants.LOSS_QUESTION
        proved = self._probe_table(key, turns, widening)
        if not proved:
            proved = self._try_defences(turns, widening, self.best_move)
            self._store_result(key, turns, widening, proved)
        return proved

    def _try_attacks(self, turns: int, widening: int) -> int:
        tree, position = self.tree, self.position
        if tree.stopped or not position.has_room():
            return constants.UNPROVED
        attacker = position.board.mover
        start = position.top
        position.list_attacks(turns, widening >= constants.QUIET_WIDENING)
        position.add_bonus(start, tree.killers[tree.ply], constants.KILLER_ATTACK_BONUS)
        end = position.top
        if widening != constants.FULL_WIDTH and turns > 2:
            doublings = max(constants.WIDER_WITHIN - turns, 0)
            end = min(end, start + (ATTACK_WIDTHS[widening] << doublings))

        proved = constants.UNPROVED
        move = codes.NO_TURN
        for index in range(start, end):
            if tree.stopped:
                break
            move = position.pick_move(start, index)
            tree.make(move)
            if not position.is_over():
                proved = self.loss_within(turns - 1, widening)
            elif position.board.winner == attacker:
                proved = 0
            tree.unmake(move)
            if proved != constants.UNPROVED:
                proved += 1
                tree.killers[tree.ply] = move
                break
        position.top = start
        self.best_move = move
        return proved

    def _try_defences(self, turns: int, widening: int, hash_move: int) -> int:
        position = self.position
        usable = hash_move != codes.NO_TURN and position.is_legal(hash_move)
        if usable and self.try_defence(hash_move, turns, widening) == constants.UNPROVED:
            self.best_move = hash_move
            return constants.UNPROVED
        start = position.top
        # Where every point is a defence, one of the likeliest few nearly always holds.
        if position.board.turn_stones == 1 and turns > 0 and not position.threatened():
            position.list_candidates(1, True)
            end = min(position.top, start + constants.LIKELY_DEFENCES)
            if self._longest_defence(start, end, turns, widening) == constants.UNPROVED:
                return constants.UNPROVED
        if not position.list_defences(turns):
            self.best_move = codes.NO_TURN
            return constants.UNPROVED
        return self._longest_defence(start, position.top, turns, widening)

    def _longest_defence(self, start: int, end: int, turns: int, widening: int) -> int:
        """Tries the listed defences until one holds, and takes the list off the stack."""
        position = self.position
        longest = 1  # with no defence, the threat wins
        best_move = codes.NO_TURN
        for index in range(start, end):
            move = position.pick_move(start, index)
            proved = self.try_defence(move, turns, widening)
            if proved > longest or best_move == codes.NO_TURN:
                longest = proved
                best_move = move
                if proved == constants.UNPROVED:
                    break
        position.top = start
        self.best_move = best_move
        return longest

    def try_defence(self, move: int, turns: int, widening: int) -> int:
        """Tries to prove that after this move the opponent has won, or wins within `turns`."""
        tree, position = self.tree, self.position
        attacker = 3 - position.board.mover
        tree.make(move)
        proved = constants.UNPROVED
        if position.is_over():
            if position.board.winner == attacker:
                proved = 0
        elif turns > 0 and not tree.stopped:
            proved = self.win_within(turns, widening)
        tree.unmake(move)
        return proved

    def _probe_table(self, key: int, turns: int, widening: int) -> int:
        """The answer if the table settles it, or else 0. `best_move` becomes the hash move."""
        hash_move, proved, failed = self.tree.table.probe_proof(key, widening)
        self.best_move = hash_move
        if 0 < proved <= turns:
            return proved
        return constants.UNPROVED if failed >= turns else 0

    def _store_result(self, key: int, turns: int, widening: int, proved: int) -> None:
        if self.tree.stopped:
            return
        if proved == constants.UNPROVED:
            self.tree.table.store_failure(key, self.best_move, turns, widening)
        else:
            self.tree.table.store_proof(key, self.best_move, proved)
