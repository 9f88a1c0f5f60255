"""The crosstable: each player's results against each other, ranked with tie-breaks.

Points are those of the standings. A game has a cell only if it is between two named people, and
the tie-breaks come from the cells.
"""

from collections import defaultdict
from itertools import combinations, groupby
from typing import NamedTuple

from stonecli.collection.codes import OUTCOME_COUNT
from stonecli.collection.copies import names_in
from stonecli.collection.figures import Standing
from stonecli.collection.outcomes import outcome_for
from stonecli.collection.scoring import Scorer
from stonecli.referee.score import Score, total


class CrosstableRow(NamedTuple):
    """One player's row. The rank in its `standing` counts the tie-breaks."""

    standing: Standing
    sonneborn_berger: float
    head_to_head: float | None  # None unless it is used
    cells: list[bytes]  # the outcomes against each row's player, in the order they were read

    @property
    def other(self) -> Score:
        """The player's games that have no cell."""
        in_cells = total(*map(score_of, self.cells))
        return Score(
            *(all_ - some for all_, some in zip(self.standing.score, in_cells, strict=True))
        )


def score_of(cell: bytes) -> Score:
    return Score(*map(cell.count, range(OUTCOME_COUNT)))


def crosstable_of(standings: list[Standing], scorer: Scorer) -> list[CrosstableRow]:
    """The players by their points, then by Sonneborn-Berger, then head to head."""
    points = {standing.person: standing.score.points for standing in standings}
    cells = _cells(scorer)
    scores = {pair: score_of(bytes(cell)) for pair, cell in cells.items()}
    berger = dict.fromkeys(points, 0.0)
    for (person, opponent), score in scores.items():
        berger[person] += score.points * points[opponent]

    def before_head_to_head(person: str) -> tuple[float, float]:
        return -points[person], -berger[person]

    direct: dict[str, float] = {}
    for _, tied in groupby(sorted(points, key=before_head_to_head), before_head_to_head):
        direct |= _head_to_head(list(tied), scores)

    def merit(standing: Standing) -> tuple[float, ...]:
        return *before_head_to_head(standing.person), -direct.get(standing.person, 0)

    order = sorted(standings, key=merit)
    merits = list(map(merit, order))
    return [
        CrosstableRow(
            standing._replace(rank=merits.index(merit(standing)) + 1),
            berger[standing.person],
            direct.get(standing.person),
            [bytes(cells.get((standing.person, other.person), b"")) for other in order],
        )
        for standing in order
    ]


def _cells(scorer: Scorer) -> dict[tuple[str, str], bytearray]:
    """The outcomes of each person against each other."""
    cells: defaultdict[tuple[str, str], bytearray] = defaultdict(bytearray)
    for seats, result, _ in scorer.games():
        first, second, *others = map(scorer.person, names_in(seats))
        if first and second and first != second and not others:
            cells[first, second].append(outcome_for(1, result))
            cells[second, first].append(outcome_for(2, result))
    return cells


def _head_to_head(tied: list[str], scores: dict[tuple[str, str], Score]) -> dict[str, float]:
    """Each one's points against the others. It is fair only if every two have a result."""
    shares = [scores.get(pair, Score()).share for pair in combinations(tied, 2)]
    if not shares or None in shares:
        return {}
    return {one: sum(scores[one, other].points for other in tied if other != one) for one in tied}
