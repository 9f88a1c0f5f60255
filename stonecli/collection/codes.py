"""The small integers for a game's ending and result. The build makes them C constants."""

from stonecli.notation.results import TERMINATIONS, winner_of
from stonecli.rules.codes import ENDING_NAMES, MAX_PLAYERS

# An ending is an index here. It is the board's own code, or if the game goes on, the record's word.
ENDINGS = ("no-result", *ENDING_NAMES[1:], *TERMINATIONS, "claimed")
ENDING_COUNT = len(ENDINGS)
ENDINGS_AS_LISTED = (*ENDINGS[1:], ENDINGS[0])

# A result is the winner's number, or one of these.
UNDECIDED = 0
DRAWN = MAX_PLAYERS + 1
BOTH_LOSE = DRAWN + 1
RESULT_COUNT = BOTH_LOSE + 1

# An outcome is a result as one player sees it. They are in the order of the fields of a Score.
OUTCOME_COUNT = 4
WIN, LOSS, DRAW, NO_RESULT = range(OUTCOME_COUNT)

SEAT_COUNT = 3  # the standings tell apart the first seat, the second, and all later ones


def result_code(result: str | None) -> int:
    """The code of a result such as `1-0`. None stands for no result."""
    return UNDECIDED if result is None else winner_of(result) or DRAWN
