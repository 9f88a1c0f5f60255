"""Results, written as one score for each player: `1-0`, `0-1-0`, or `1/2-1/2` for any draw."""

import re
from functools import cache, lru_cache

from stonecli.notation import spelling, vocabulary
from stonecli.rules.variants import Rules

DRAW = "1/2-1/2"
DOUBLE_FORFEIT = "0-0"  # a loss for both
TERMINATIONS = tuple(vocabulary.TERMINATIONS)
TERMINATION_AFTER_MOVES = ("resignation", "forfeit")  # the others are written only as a tag


@cache
def result_for(winner: int | None, players: int) -> str:
    """The result in which this player wins, or a draw for None."""
    if winner is None:
        return DRAW
    return "-".join("1" if player == winner else "0" for player in range(1, players + 1))


def winner_of(result: str | None) -> int | None:
    """The player whom a result names; None if nobody won, or for no result."""
    return None if result in (None, DRAW, DOUBLE_FORFEIT) else str(result).split("-").index("1") + 1


def scores_in(text: str) -> list[str]:
    """The parts of a written result between its dashes, in lower case and without spaces."""
    return re.split(spelling.BETWEEN_SCORES, "".join(text.lower().split()))


def read_result(text: str, rules: Rules) -> str | None:
    """The usual spelling of scores or `draw`, None if they say there is none, or ValueError."""
    if rules.players == 2 and text in ("1-0", "0-1"):  # as nearly every record has it
        return text
    scores = scores_in(text)
    if "".join(scores) in ("", "*", "?") or (len(scores) > 1 and set(scores) == {"0"}):
        return None
    if scores == ["draw"] or (len(scores) > 1 and set(scores) <= set(spelling.HALVES)):
        return DRAW
    if sorted(scores) == ["0"] * (rules.players - 1) + ["1"]:
        return "-".join(scores)
    wins = ", ".join(result_for(player, rules.players) for player in range(1, rules.players + 1))
    raise ValueError(f"one of {wins}, {DRAW}, * or a colour, as in {rules.colour(1)} wins")


@lru_cache(maxsize=256)
def termination_in(text: str) -> str | None:
    """The termination that words such as `Red wins on time` give, if any."""
    if text.lower() in TERMINATIONS:
        return text.lower()
    return next(iter(vocabulary.meanings_in(vocabulary.TERMINATIONS, text)), None)
