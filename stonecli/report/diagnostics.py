"""Shows one problem as a compiler would: place, reason, source line, board and hint."""

from stonecli.draw.scene import Scene
from stonecli.draw.text import BOLD, BOLD_RED, CYAN, board_lines, styled
from stonecli.notation.record import Record
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.rules.turns import Point
from stonecli.words import display_width, printable

# In characters. A long source line is shown only in part.
_MOST_SHOWN = 100
_MOST_UNDERLINED = 50
_SHOWN_BEFORE = 33  # of a problem that is too far along to show the line from its start


def headline(file: str, problem: Problem, colour: bool = False, note: bool = False) -> str:
    """The problem as `FILE:LINE:COLUMN: CODE: message`. A `note` says so before its code."""
    place = printable(file)
    if problem.line:
        place += f":{problem.line}:{problem.column or 1}"
    if note:
        label = styled(f"note: {problem.code}", CYAN, colour)
    else:
        label = styled(problem.code, BOLD_RED, colour)
    return f"{styled(place, BOLD, colour)}: {label}: {printable(problem.message)}"


def diagnostic(file: str, verdict: Verdict, problem: Problem, colour: bool = False) -> list[str]:
    """All the lines for one of a verdict's problems. The board is shown if it would help."""
    lines = [headline(file, problem, colour), *_source_lines(verdict.record, problem, colour)]
    disputes_outcome = problem.code == "wrong-result" and verdict.how is not None
    if problem.turn or disputes_outcome:
        lines += final_board(verdict, colour, marked=(verdict.fault,) if verdict.fault else ())
    if problem.hint:
        lines.append(f"  {styled('hint', BOLD, colour)}: {printable(problem.hint)}")
    return lines


def final_board(verdict: Verdict, colour: bool, marked: tuple[Point, ...] = ()) -> list[str]:
    """The board after the last legal turn, indented. There is none if the game is not known."""
    if verdict.game is None:
        return []
    return ["    " + line for line in board_lines(Scene.of(verdict.game, marked), colour)]


def _source_lines(record: Record, problem: Problem, colour: bool) -> list[str]:
    """The record's line that has the problem, and under it a line of carets."""
    if not (problem.line and problem.column and record.source):
        return []
    index = problem.line - record.source_line
    lines = record.source.split("\n", index + 1)
    if not 0 <= index < len(lines):
        return []
    first_column = record.source_column if index == 0 else 1  # a record may begin mid-line
    start = max(problem.column - first_column, 0)
    before, culprit, after = _split_round(lines[index].rstrip(), start, problem.length)
    carets = styled("^" * max(display_width(culprit), 1), BOLD_RED, colour)
    number = f"{problem.line:5}"
    return [
        f"{number} | {before}{culprit}{after}",
        f"{' ' * len(number)} | {' ' * display_width(before)}{carets}",
    ]


def _split_round(line: str, start: int, length: int) -> tuple[str, str, str]:
    """The text before, in and after a span of the line, cut short and safe to print."""
    end = start + min(length, _MOST_UNDERLINED)
    shown_from = 0 if end <= _MOST_SHOWN else start - _SHOWN_BEFORE
    shown_to = shown_from + _MOST_SHOWN
    before, inside, after = (
        printable(part.replace("\t", " "))
        for part in (line[shown_from:start], line[start:end], line[end:shown_to])
    )
    if shown_from > 0:
        before = f"...{before}"
    if shown_to < len(line):
        after = f"{after}..."
    return before, inside, after
