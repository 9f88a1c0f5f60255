"""Counts captures as players do: in pairs or in stones, against the number that wins."""

from typing import NamedTuple

from stonecli.rules.game import Game


class Captures(NamedTuple):
    """Prints as `2 of 5 pairs`."""

    taken: int
    goal: int
    unit: str

    def __str__(self) -> str:
        return f"{self.taken} of {self.goal} {self.unit}"


def captures(game: Game, player: int) -> Captures:
    """A player's captures. The unit is pairs in the games where only pairs can be taken."""
    rules, stones = game.rules, game.captured[player - 1]
    if rules.longest_capture == 2 and not rules.poof:
        return Captures(stones // 2, rules.capture_goal // 2, "pairs")
    return Captures(stones, rules.capture_goal, "stones")
