"""Writes a crosstable as cells of text, as CSV and as JSON fields."""

from stonecli import limits
from stonecli.collection.codes import DRAW, LOSS, NO_RESULT, WIN
from stonecli.collection.crosstable import CrosstableRow, score_of
from stonecli.referee.score import Score
from stonecli.report.tables import (
    SCORE_FIELDS,
    csv_text,
    int_if_whole,
    name_cell,
    points_cell,
    score_fields,
)
from stonecli.words import counted

TOO_MANY_PLAYERS = f"a crosstable holds at most {limits.CROSSTABLE_PLAYERS} players"

_MOST_IN_A_CELL = 6  # games; more are added up
_SIGNS = {WIN: "1", LOSS: "0", DRAW: "½", NO_RESULT: "*"}
_POINTS = {WIN: 1, LOSS: 0, DRAW: 0.5, NO_RESULT: None}
_FIELDS = ("rank", "player", "points", "sonneborn_berger", "head_to_head", "other_points")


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
