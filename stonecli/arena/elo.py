"""The difference in Elo rating that a match's score implies."""

import math
from collections.abc import Collection
from typing import NamedTuple

from stonecli.referee.score import Score, total

Z_95 = 1.96  # the standard deviations that hold 95% of a normal distribution
_CAUTIOUS_PAIRS = 2


class Elo(NamedTuple):
    """A difference in rating, and its 95% interval. After a clean sweep, some are infinite."""

    difference: float
    low: float
    high: float


def elo_of(score: Score, pairs: Collection[Score]) -> Elo:
    """The Elo of a score, with a draw as half a win. `pairs` are its distinct games, by opening.

    The interval is Wilson's, which unlike the usual one does not shrink to nothing after a sweep.
    """
    share = score.points / score.games
    spread = Z_95**2 / _independent_games(pairs)
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Elo(_difference(share), _difference(middle - half), _difference(middle + half))


def _independent_games(pairs: Collection[Score]) -> float:
    """How many unrelated games would tell as much. A pair that varies as one game counts as one.

    A few pairs say little of how pairs vary, so some of that worst kind are added to the estimate.
    """
    whole = total(*pairs)
    share = whole.points / whole.games
    if share in (0, 1):
        return len(pairs)
    variation = sum((pair.points - share * pair.games) ** 2 for pair in pairs) / (share - share**2)
    size = whole.games / len(pairs)
    freedom = len(pairs) - 1 + _CAUTIOUS_PAIRS
    return whole.games * size * freedom / (variation + _CAUTIOUS_PAIRS * size**2)


def _difference(share: float) -> float:
    if not 1e-9 < share < 1 - 1e-9:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))
