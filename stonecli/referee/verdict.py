"""What the referee found in one record, and its words for players and outcomes."""

from collections.abc import Sequence
from typing import NamedTuple

from stonecli.notation.record import Record
from stonecli.notation.results import result_for
from stonecli.problems import Problem
from stonecli.rules.game import Game, Outcome
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules

HOW = {
    "line": "with a line",
    "captures": "by captures",
    "stalemate": "by stalemate",
    "last-standing": "as the last one left",
    "full-board": "on a full board",
    "repetition": "by repetition",
}


class Verdict(NamedTuple):
    """A record, what happened in it, and what is wrong with it."""

    record: Record
    game: Game | None  # after the last legal turn; None if the rules are not known
    problems: list[Problem]
    notes: list[Problem]  # remarks that leave the game valid
    fault: Point | None = None  # the point that made a turn illegal

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def turns(self) -> int:
        """Legal turns played."""
        if self.game is None:
            return 0
        second_stone_refused = self.fault is not None and self.game.mid_turn
        return max(len(self.game.history) - second_stone_refused, 0)

    @property
    def winner(self) -> int | None:
        """Who won on the board, whatever the record claims."""
        outcome = self.game.outcome if self.game else None
        return outcome.winner if outcome else None

    @property
    def how(self) -> str | None:
        """How the board ended the game, such as `line`, or None if it has not."""
        outcome = self.game.outcome if self.game else None
        return outcome.how if outcome else None

    @property
    def captured(self) -> tuple[int, ...]:
        """Stones that each player has captured."""
        return self.game.captured if self.game else (0, 0)

    @property
    def result(self) -> str | None:
        """The result that counts in a match or standings: the board's, else the claimed one."""
        if self.how:
            return result_for(self.winner, len(self.record.players))
        return self.record.claimed


def player_label(rules: Rules, names: Sequence[str | None], player: int) -> str:
    """`Ana (Red)`, or `Red (player 1)` for someone without a name."""
    name, colour = short_name(names, player), rules.colour(player)
    return f"{name} ({colour})" if name else f"{colour} (player {player})"


def short_name(names: Sequence[str | None], player: int) -> str:
    """A player's name, cut to a length that suits a message. Empty if they have none."""
    name = names[player - 1] if player <= len(names) else None
    return (name or "")[:60]


def outcome_phrase(rules: Rules, names: Sequence[str | None], outcome: Outcome) -> str:
    """`Ana (Red) wins with a line`, or `a draw by repetition`."""
    who = f"{player_label(rules, names, outcome.winner)} wins" if outcome.winner else "a draw"
    return f"{who} {HOW[outcome.how]}"
