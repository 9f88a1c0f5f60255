"""The small integers in which a survey keeps a game's ending and result."""

from stonecli.notation.results import TERMINATIONS, winner_of
from stonecli.rules.codes import ENDING_NAMES

# How a game ended: as the board says (in the board's own codes), else as the record says.
ENDINGS = ("no-result", *ENDING_NAMES[1:], *TERMINATIONS, "claimed")

# A result is the winner's number, or one of these.
UNDECIDED = 0
DRAWN = 7

# A result as one player sees it.
WIN, LOSS, DRAW, OPEN = range(4)

ENDED = 0  # in place of a packed turn, where a game has no more


def result_code(result: str | None) -> int:
    return UNDECIDED if result is None else winner_of(result) or DRAWN


def told_ending(claimed: str | None, termination: str | None) -> int:
    """How a game ended that the board has not decided. The reason is never guessed."""
    return ENDINGS.index(termination or ("claimed" if claimed else "no-result"))


# For hashes of 64 bits, which are the same in every process.
ALL_BITS = 0xFFFFFFFFFFFFFFFF
MIXER = 0x9E3779B97F4A7C15
