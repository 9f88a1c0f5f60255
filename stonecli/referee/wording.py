"""How the referee speaks of players and outcomes."""

from collections.abc import Sequence

from stonecli.rules.game import Outcome
from stonecli.rules.variants import Rules

HOW = {
    "line": "with a line",
    "captures": "by captures",
    "stalemate": "by stalemate",
    "last-standing": "as the last one left",
    "full-board": "on a full board",
    "repetition": "by repetition",
}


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
