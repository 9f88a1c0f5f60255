"""The difference in Elo rating that a match's score implies."""

import math
from typing import NamedTuple

from stonecli.referee.score import Score

Z_95 = 1.96  # the standard deviations that hold 95% of a normal distribution


class Elo(NamedTuple):
    """A difference in rating, and its 95% interval. After a clean sweep, some are infinite."""

    difference: float
    low: float
    high: float


def elo_of(score: Score) -> Elo:
    """The Elo of a score of one game or more, with a draw as half a win.

    The interval is Wilson's, which unlike the usual one does not shrink to nothing after a sweep.
    """
    share = score.points / score.games
    spread = Z_95**2 / score.games
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Elo(_difference(share), _difference(middle - half), _difference(middle + half))


def _difference(share: float) -> float:
    if not 1e-9 < share < 1 - 1e-9:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))
