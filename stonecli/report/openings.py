"""Writes the opening explorer's answer, the turns played from a position, as text, JSON or CSV."""

import json
from collections.abc import Iterable

from stonecli.collection.openings import Continuation, Opening
from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines
from stonecli.report.tables import (
    SCORE_FIELDS,
    SCORE_HEADINGS,
    aligned,
    csv_text,
    percent,
    rules_fields,
    rules_label,
    score_cells,
    score_fields,
)
from stonecli.rules.turns import Point
from stonecli.rules.variants import Rules
from stonecli.words import counted

_MOST_LABELLED = 9  # a label on the board is one digit
_CSV_HEADING = ("game", "size", "players", "stalemate", "to_move", "turn", "equals", *SCORE_FIELDS)


def openings_text(openings: list[Opening], colour: bool) -> str:
    """For each rule set, the board and a table of the turns played from it."""
    return "\n".join("\n".join(_lines(opening, colour)) + "\n" for opening in openings)


def openings_json(openings: list[Opening]) -> str:
    """A line with one JSON object for each rule set."""
    lines = []
    for opening in openings:
        turns = [_turn_fields(branch, opening.game.rules) for branch in opening.branches]
        fields = _position_fields(opening) | score_fields(opening.score)
        fields |= {"columns": opening.game.rules.lettering, "next": turns}
        lines.append(json.dumps(fields) + "\n")
    return "".join(lines)


def openings_csv(openings: list[Opening]) -> str:
    """One table, with a row for each turn in each rule set."""
    rows: list[Iterable[object]] = [_CSV_HEADING]
    for opening in openings:
        rules = opening.game.rules
        for branch in opening.branches:
            fields = _position_fields(opening) | _turn_fields(branch, rules)
            fields["equals"] = " ".join(map(rules.spell, branch.equals))
            rows.append([fields[name] for name in _CSV_HEADING])
    return csv_text(rows)


def _position_fields(opening: Opening) -> dict[str, object]:
    return rules_fields(opening.game.rules) | {"to_move": opening.game.to_move}


def _turn_fields(branch: Continuation, rules: Rules) -> dict[str, object]:
    return {
        "turn": None if branch.turn is None else rules.spell(branch.turn),
        "equals": [rules.spell(turn) for turn in branch.equals],
        **score_fields(branch.score),
    }


def _lines(opening: Opening, colour: bool) -> list[str]:
    game = opening.game
    mover = game.rules.colour(game.to_move)
    state = "the game is over" if game.outcome else f"{mover} to move"
    footnote = f"Results are {mover}'s."
    if any(branch.equals for branch in opening.branches):
        footnote += " The position is symmetrical, so a turn and its images count as one."
    return [
        f"{rules_label(game.rules)}: {counted(opening.score.games, 'game')}, {state}.",
        "",
        *board_lines(Scene.of(game), colour, _board_labels(opening)),
        "",
        *_table(opening),
        footnote,
    ]


def _table(opening: Opening) -> list[str]:
    rows = [["", "Turn", "Share", *SCORE_HEADINGS]]
    total = opening.score
    for rank, branch in enumerate(opening.branches, 1):
        label = str(rank) if _labelled_points(rank, branch) else ""
        turn = "(ends here)" if branch.turn is None else opening.game.rules.spell(branch.turn)
        share = percent(branch.score.games / total.games)
        rows.append([label, turn, share, *score_cells(branch.score)])
    if len(opening.branches) > 1:
        rows.append(["", "All", "", *score_cells(total)])
    return aligned(rows, text_column=1)


def _board_labels(opening: Opening) -> dict[Point, str]:
    """The points of the most played turns, each with the rank of the first turn that has it."""
    labels: dict[Point, str] = {}
    for rank, branch in enumerate(opening.branches, 1):
        for point in _labelled_points(rank, branch):
            labels.setdefault(point, str(rank))
    return labels


def _labelled_points(rank: int, branch: Continuation) -> tuple[Point, ...]:
    return branch.turn.points if branch.turn and rank <= _MOST_LABELLED else ()
