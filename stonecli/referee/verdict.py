"""What the referee found in one record."""

from typing import NamedTuple

from stonecli.notation.record import Record
from stonecli.notation.results import result_for
from stonecli.problems import Problem
from stonecli.rules.game import Game
from stonecli.rules.turns import Point


class Verdict(NamedTuple):
    """`game` stands after the last legal turn; it is None if the rules are not known."""

    record: Record
    game: Game | None
    problems: list[Problem]
    notes: list[Problem]
    fault: Point | None = None  # the point that made a turn illegal

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def turns(self) -> int:
        """Legal turns played."""
        if self.game is None:
            return 0
        return len(self.game.history) - (self.game.mid_turn and self.fault is not None)

    @property
    def winner(self) -> int | None:
        """Who won on the board, whatever the record claims."""
        return self.game.outcome.winner if self.game and self.game.outcome else None

    @property
    def how(self) -> str | None:
        return self.game.outcome.how if self.game and self.game.outcome else None

    @property
    def captured(self) -> tuple[int, ...]:
        return self.game.captured if self.game else (0, 0)

    @property
    def result(self) -> str | None:
        """The result that counts in a match or standings: the board's, else the claimed one."""
        if self.how:
            return result_for(self.winner, len(self.record.players))
        return self.record.claimed
