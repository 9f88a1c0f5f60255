"""The opening explorer's answer: the turns played from a position, as text, JSON or CSV."""

import re
from json import dumps

from stonecli.collection.openings import Continuation, Opening
from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines, styled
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
from stonecli.rules.turns import COLUMNS, Point
from stonecli.rules.variants import Rules
from stonecli.words import counted

_MARKS = "123456789"
_CHARACTER = r"(?:\x1b\[[0-9;]+m)?[^\x1b](?:\x1b\[0m)?"  # with its colour


def openings_text(openings: list[Opening], colour: bool) -> str:
    return "\n".join("\n".join(_lines(opening, colour)) + "\n" for opening in openings)


def openings_json(openings: list[Opening]) -> str:
    """One object a line, for each rule set."""
    lines = []
    for opening in openings:
        turns = [_branch(branch, opening.game.rules) for branch in opening.branches]
        lines.append(dumps(_position(opening) | score_fields(opening.score) | {"next": turns}))
    return "".join(f"{line}\n" for line in lines)


def openings_csv(openings: list[Opening]) -> str:
    rows: list[list[object]] = [
        ["game", "size", "players", "stalemate", "to_move", "turn", "equals", *SCORE_FIELDS]
    ]
    for opening in openings:
        rules = opening.game.rules
        for branch in opening.branches:
            equals = {"equals": " ".join(map(rules.spell, branch.equals))}
            rows.append(list((_position(opening) | _branch(branch, rules) | equals).values()))
    return csv_text(rows)


def _position(opening: Opening) -> dict[str, object]:
    return rules_fields(opening.game.rules) | {"to_move": opening.game.to_move}


def _branch(branch: Continuation, rules: Rules) -> dict[str, object]:
    turn = None if branch.turn is None else rules.spell(branch.turn)
    equals = list(map(rules.spell, branch.equals))
    return {"turn": turn, "equals": equals} | score_fields(branch.score)


def _lines(opening: Opening, colour: bool) -> list[str]:
    game, games = opening.game, opening.score.games
    rules = game.rules
    rows = [["", "Turn", "Share", *SCORE_HEADINGS]]
    marks: dict[Point, str] = {}
    for place, (turn, _, score) in enumerate(opening.branches):
        mark = _MARKS[place : place + 1] if turn and turn.points else ""
        for point in turn.points if turn and mark else ():
            marks.setdefault(point, mark)
        played = "(ends here)" if turn is None else rules.spell(turn)
        rows.append([mark, played, percent(score.games / games), *score_cells(score)])
    if len(opening.branches) > 1:
        rows.append(["", "All", "", *score_cells(opening.score)])
    mover = rules.colour(game.to_move)
    state = "the game is over" if game.outcome else f"{mover} to move"
    lines = [f"{rules_label(rules)}: {counted(games, 'game')}, {state}.", ""]
    lines += [*_marked_board(Scene.of(game), marks, colour), "", *aligned(rows, left=[1])]
    lines.append(f"Results are {mover}'s.")
    if any(branch.equals for branch in opening.branches):
        lines[-1] += " The position is symmetrical, so a turn and its images count as one."
    return lines


def _marked_board(scene: Scene, marks: dict[Point, str], colour: bool) -> list[str]:
    """A mark stands on an empty point, and after a stone that is to be replaced."""
    lines = board_lines(scene, colour)
    for point, mark in marks.items():
        row = scene.rules.height - point.row
        column = lines[0].upper().index(COLUMNS[point.column]) + (point in scene.stones)
        characters = re.findall(_CHARACTER, lines[row])
        characters[column] = styled(mark, "1;33", colour)
        lines[row] = "".join(characters)
    return lines
