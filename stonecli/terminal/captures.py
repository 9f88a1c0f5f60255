"""Counts captures as players do: in pairs or in stones, against the number that wins."""

from typing import NamedTuple

from stonecli.rules.game import Game
from stonecli.rules.variants import Rules


class Captures(NamedTuple):
    """Prints as `2 of 5 pairs`."""

    taken: int
    goal: int
    unit: str

    def __str__(self) -> str:
        return f"{self.taken} of {self.goal} {self.unit}"


def captures(game: Game, player: int) -> Captures:
    return counted_captures(game.rules, game.captured[player - 1])


def counted_captures(rules: Rules, stones: int) -> Captures:
    """So many captured stones. The unit is pairs in the games where only pairs can be taken."""
    if rules.captures_only_pairs:
        return Captures(stones // 2, rules.capture_goal // 2, "pairs")
    return Captures(stones, rules.capture_goal, "stones")
