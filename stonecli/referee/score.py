"""Games added up from one player's side."""

from typing import NamedTuple


class Score(NamedTuple):
    """How many games one player won, lost, drew and left without a result."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    no_result: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float | None:
        """The points for each game that has a result, from 0 to 1."""
        wins, losses, draws, _ = self
        return (wins + draws / 2) / (wins + losses + draws) if wins or losses or draws else None


def total(*scores: Score) -> Score:
    """The scores added together."""
    return Score(*map(sum, zip(*scores, strict=True)))
