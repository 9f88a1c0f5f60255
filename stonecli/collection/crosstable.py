"""The crosstable: each player's results against each other, ranked, as text, CSV or JSON."""

from collections import defaultdict
from itertools import combinations, groupby
from typing import NamedTuple

from stonecli import limits
from stonecli.collection.codes import DRAW, LOSS, NO_RESULT, OUTCOME_COUNT, WIN
from stonecli.collection.copies import names_in
from stonecli.collection.figures import Standing
from stonecli.collection.outcomes import outcome_for
from stonecli.collection.scoring import Scorer
from stonecli.collection.tables import (
    SCORE_FIELDS,
    csv_text,
    int_if_whole,
    name_cell,
    points_cell,
    score_fields,
)
from stonecli.referee.score import Score, total
from stonecli.words import counted

TOO_MANY_PLAYERS = f"a crosstable holds at most {limits.CROSSTABLE_PLAYERS} players"

_MOST_IN_A_CELL = 6  # games; more are added up
_SIGNS = {WIN: "1", LOSS: "0", DRAW: "½", NO_RESULT: "*"}
_POINTS = {WIN: 1, LOSS: 0, DRAW: 0.5, NO_RESULT: None}
_FIELDS = ("rank", "player", "points", "sonneborn_berger", "head_to_head", "other_points")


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
    """The players by their points, then by Sonneborn-Berger, then head to head.

    Points are those of the standings. The tie-breaks count only games between two named people.
    """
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


def crosstable_cells(rows: list[CrosstableRow]) -> list[list[str]]:
    """The heading and the rows. Ranks may be shared, so the columns go by each player's number."""
    numbers = [str(number) for number in range(1, len(rows) + 1)]
    has_other = _has_other(rows)
    other = ["Other"] if has_other else []
    table = [["", "Player", "No.", *numbers, *other, "Points", "SB", "H2H"]]
    for place, row in enumerate(rows):
        results = [_results(cell) for cell in row.cells]
        results[place] = "x"
        if has_other:
            results.append(_sum(row.other))
        figures = (row.standing.score.points, row.sonneborn_berger, row.head_to_head)
        start = [str(row.standing.rank), name_cell(row.standing.name), numbers[place]]
        table.append([*start, *results, *("" if n is None else points_cell(n) for n in figures)])
    return table


def crosstable_key(rows: list[CrosstableRow]) -> list[str]:
    """The sentences that explain the table."""
    lines = ["Ties are broken by Sonneborn-Berger (SB), then head to head (H2H)."]
    if unfinished := sum(cell.count(NO_RESULT) for row in rows for cell in row.cells) // 2:
        lines.append(f"No points yet for {counted(unfinished, 'game')} with no result (*).")
    if _has_other(rows):
        lines.append("Other has the games that are not between two named people, as points/games.")
    return lines


def crosstable_csv(rows: list[CrosstableRow]) -> str:
    """A row for each player. A cell has the points against one opponent, so that it adds up."""
    opponents = [f"vs {row.standing.name}" for row in rows]
    table: list[list[object]] = [[*_FIELDS, *SCORE_FIELDS, *opponents]]
    table += [[*_row_fields(row).values(), *map(_cell_points, row.cells)] for row in rows]
    return csv_text(table)


def crosstable_fields(rows: list[CrosstableRow]) -> list[dict[str, object]]:
    """An object for each player, with one inside it for each opponent who was met."""
    return [_row_fields(row) | {"against": _against(row, rows)} for row in rows]


def _has_other(rows: list[CrosstableRow]) -> bool:
    return any(row.other.games for row in rows)


def _results(cell: bytes) -> str:
    if 0 < len(cell) <= _MOST_IN_A_CELL:
        return "".join(_SIGNS[outcome] for outcome in cell)
    return _sum(score_of(cell))


def _sum(score: Score) -> str:
    """As in `6.5/10`: the points, and the games that have a result."""
    if not score.games:
        return "."
    decided = score.games - score.no_result
    return f"{points_cell(score.points)}/{decided:,}" if decided else _SIGNS[NO_RESULT]


def _cell_points(cell: bytes) -> float | None:
    score = score_of(cell)
    return None if score.share is None else int_if_whole(score.points)


def _row_fields(row: CrosstableRow) -> dict[str, object]:
    standing = row.standing
    figures = (standing.score.points, row.sonneborn_berger, row.head_to_head, row.other.points)
    values = [standing.rank, standing.name, *(n if n is None else int_if_whole(n) for n in figures)]
    return dict(zip(_FIELDS, values, strict=True)) | score_fields(standing.score)


def _against(row: CrosstableRow, rows: list[CrosstableRow]) -> list[dict[str, object]]:
    return [
        {
            "player": opponent.standing.name,
            "points": _cell_points(cell),
            "results": [_POINTS[outcome] for outcome in cell],
        }
        for opponent, cell in zip(rows, row.cells, strict=True)
        if cell
    ]
