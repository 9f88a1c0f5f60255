"""Shows problems and notes as a compiler would: place, reason, source line, board and hint."""

from stonecli.draw.scene import Scene
from stonecli.draw.text import BOLD, BOLD_RED, CYAN, board_lines, styled
from stonecli.notation.record import Record
from stonecli.problems import Problem, is_about_reading
from stonecli.referee.verdict import Verdict
from stonecli.report.tally import MOST_LISTED
from stonecli.rules.turns import Point
from stonecli.words import counted, display_width, printable

MOST_IN_FULL = 5  # problems of one game; any more are told in brief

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
    return lines + [_hint_line(hint, colour) for hint in hints(verdict, problem)]


def hints(verdict: Verdict, problem: Problem) -> list[str]:
    """A problem's own hint and, for an illegal turn, any repair that is worth offering."""
    found = [problem.hint]
    if problem.turn:
        from stonecli.referee.repairs import repair_hint  # which a valid game never needs

        found.append(repair_hint(verdict, problem))
    return [hint for hint in found if hint]


def problem_lines(file: str, verdict: Verdict, colour: bool = False) -> list[str]:
    """All of a game's problems: the first few in full, and the rest with no source or old hint."""
    lines: list[str] = []
    said: set[str | None] = set()
    for count, problem in enumerate(verdict.problems):
        if count < MOST_IN_FULL or problem.turn:
            lines += diagnostic(file, verdict, problem, colour)
        else:
            lines.append(headline(file, problem, colour))
            if problem.hint and problem.hint not in said:
                lines.append(_hint_line(problem.hint, colour))
        said.add(problem.hint)
    return lines


def chief_notes(verdict: Verdict) -> list[Problem]:
    """As many of a game's notes as a person will read, those about its reading first."""
    return sorted(verdict.notes, key=lambda note: not is_about_reading(note))[:MOST_LISTED]


def note_lines(file: str, verdict: Verdict, every: bool, colour: bool = False) -> list[str]:
    """A game's chief notes in full. Then a line for each of the others, or one that counts them."""
    chief = chief_notes(verdict)
    lines = []
    for note in verdict.notes:
        if note in chief:
            lines.append(headline(file, note, colour, note=True))
            lines += _source_lines(verdict.record, note, colour)
            lines += [_hint_line(note.hint, colour)] if note.hint else []
        elif every:
            lines.append(headline(file, note, colour, note=True))
    if not every and (more := len(verdict.notes) - len(chief)):
        lines.append(f"{printable(file)}: {counted(more, 'more note')} (-v shows them)")
    return lines


def final_board(verdict: Verdict, colour: bool, marked: tuple[Point, ...] = ()) -> list[str]:
    """The board after the last legal turn, indented. There is none if the game is not known."""
    if verdict.game is None:
        return []
    return ["    " + line for line in board_lines(Scene.of(verdict.game, marked), colour)]


def _hint_line(hint: str, colour: bool) -> str:
    return f"  {styled('hint', BOLD, colour)}: {printable(hint)}"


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
