"""The sequential probability ratio test between two Elo differences, on pairs of games.

It is the generalised test that fastchess calls logistic and pentanomial: each difference is judged
by the likeliest mix of the five scores of a pair that would give it.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

ERROR_RATE = 0.05  # of each kind
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
LOW, HIGH = "low", "high"

_MOST_ELO = 1000
_SHARES = (0, 0.25, 0.5, 0.75, 1)  # of a pair's two points
_HALVINGS = 40


class Sprt(NamedTuple):
    """A test of whether the first entrant is stronger by `high` Elo, or only by `low`."""

    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> "Sprt":
        """Raises ValueError, which says what the text should be."""
        number = r"\s*([-+]?[0-9]*\.?[0-9]+)\s*"
        if found := re.fullmatch(f"{number},{number}", text):
            low, high = map(float, found.groups())
            if -_MOST_ELO <= low < high <= _MOST_ELO:
                return cls(low, high)
        raise ValueError(f"a lower and a higher Elo within {_MOST_ELO} of 0, such as 0,20")

    def llr(self, pairs: Sequence[int]) -> float:
        """The log of how much likelier `high` is. `pairs` counts those that scored 0, ½, ... 2."""
        return _misfit(pairs, self.low) - _misfit(pairs, self.high)

    def accepted(self, pairs: Sequence[int]) -> str | None:
        """LOW or HIGH, once the pairs decide."""
        llr = self.llr(pairs)
        return HIGH if llr >= BOUND else LOW if llr <= -BOUND else None


def _misfit(pairs: Sequence[int], elo: float) -> float:
    """The log likelihood that is lost by holding the mean score to what this Elo implies.

    The likeliest such mix divides each observed frequency by 1 + tilt * (its share - the mean). The
    right tilt makes the loss greatest, and leaves no divisor negative.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    seen = [(count, share - mean) for count, share in zip(pairs, _SHARES, strict=True) if count]
    least, most = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (least + most) / 2
        if sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0:
            least = tilt
        else:
            most = tilt
    return sum(count * math.log1p(tilt * gap) for count, gap in seen)
