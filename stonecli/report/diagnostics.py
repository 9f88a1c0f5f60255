"""One problem as a compiler would show it: place, reason, source line, board and hint."""

from stonecli.draw.scene import Scene
from stonecli.draw.text import board_lines, styled
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.rules.turns import Point
from stonecli.words import display_width, printable

_SHOWN_CHARACTERS = 100


def headline(file: str, problem: Problem, colour: bool = False, note: bool = False) -> str:
    """`FILE:LINE:COLUMN: CODE: message`"""
    place = f":{problem.line}:{problem.column or 1}" if problem.line else ""
    label = styled(
        f"note: {problem.code}" if note else problem.code, 36 if note else "1;31", colour
    )
    return f"{styled(printable(file) + place, 1, colour)}: {label}: {printable(problem.message)}"


def diagnostic(file: str, verdict: Verdict, problem: Problem, colour: bool = False) -> list[str]:
    lines = [headline(file, problem, colour), *_excerpt(verdict, problem, colour)]
    game = verdict.game
    if game and (problem.turn or (problem.code == "wrong-result" and game.outcome)):
        lines += final_board(verdict, colour, (verdict.fault,) if verdict.fault else ())
    if problem.hint:
        lines.append(f"  {styled('hint', 1, colour)}: {printable(problem.hint)}")
    return lines


def final_board(verdict: Verdict, colour: bool, marked: tuple[Point, ...] = ()) -> list[str]:
    if verdict.game is None:
        return []
    return ["    " + line for line in board_lines(Scene.of(verdict.game, marked), colour)]


def _excerpt(verdict: Verdict, problem: Problem, colour: bool) -> list[str]:
    record = verdict.record
    if not (problem.line and problem.column and record.source):
        return []
    index = problem.line - record.source_line
    lines = record.source.split("\n", index + 1)
    if not 0 <= index < len(lines):
        return []
    text = lines[index].rstrip()
    start = max(problem.column - (record.source_column if index == 0 else 1), 0)
    end = start + min(problem.length, _SHOWN_CHARACTERS // 2)
    first = 0 if end <= _SHOWN_CHARACTERS else start - _SHOWN_CHARACTERS // 3
    last = first + _SHOWN_CHARACTERS
    before, word, after = (
        printable(text[left:right].replace("\t", " "))
        for left, right in ((first, start), (start, end), (end, last))
    )
    before, after = "..." * (first > 0) + before, after + "..." * (len(text) > last)
    carets = styled("^" * max(display_width(word), 1), "1;31", colour)
    return [
        f"{problem.line:5} | {before}{word}{after}",
        f"{' ' * len(f'{problem.line:5}')} | {' ' * display_width(before)}{carets}",
    ]
