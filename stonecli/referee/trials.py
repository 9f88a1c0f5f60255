"""Tries other turns in a game's record, to see whether the rest then fits. It is compiled."""

from array import array
from functools import lru_cache

from stonecli.notation.results import winner_of
from stonecli.rules import codes
from stonecli.rules.board import Board
from stonecli.rules.setups import Setup, board_at
from stonecli.rules.variants import Rules

_ENOUGH = 16  # as many as a turn has neighbours; more choices that fit would tell nothing new
_board_for = lru_cache(maxsize=16)(Board)


class Trials:
    """A board that goes through a record's packed turns, and can try others on the way.

    Boards are reused, so finish with one of these before making the next.
    """

    def __init__(
        self, rules: Rules, start: Setup | None, turns: list[int], claimed: str | None
    ) -> None:
        self._rules = rules
        self._start = start
        self._restart()
        self._turns = array("i", turns)
        self._count = len(turns)
        self._has_claim = claimed is not None
        self._claimed_winner = winner_of(claimed) or 0

    def _restart(self) -> None:
        if self._start:
            self._board = board_at(self._rules, self._start)
        else:
            self._board = _board_for(self._rules)
            self._board.reset()
        self._played = 0

    def go_to(self, index: int) -> bool:
        """Plays the record's turns before this one, and returns whether they were all legal."""
        if index < self._played:
            self._restart()
        while self._played < index:
            if self._board.play(self._turns[self._played]) != codes.ACCEPTED:
                return False
            self._played += 1
        return True

    def fitting(
        self, index: int, choices: tuple[int, ...], resume: int
    ) -> tuple[list[int], list[int]]:
        """The choices that make a valid game in place of the turns from `index` up to `resume`.

        Those that leave the game decided come in a first list, and the rest in a second.
        """
        self.go_to(index)
        board = self._board
        log_size = board.log_size
        deciding: list[int] = []
        others: list[int] = []
        for turn in choices:
            if board.play(turn) == codes.ACCEPTED and self._rest_fits(resume):
                (others if board.ending == codes.PLAYING else deciding).append(turn)
            while board.log_size > log_size:
                board.undo()
            if len(deciding) == _ENOUGH:
                break
        return deciding, others

    def _rest_fits(self, resume: int) -> bool:
        board = self._board
        for index in range(resume, self._count):
            if board.play(self._turns[index]) != codes.ACCEPTED:
                return False
        if board.ending == codes.PLAYING:
            return not board.dropped[self._claimed_winner]
        return not self._has_claim or board.winner == self._claimed_winner
