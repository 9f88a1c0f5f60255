"""The report as JUnit XML: one test case for each game."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from tempfile import SpooledTemporaryFile

from stonecli.batch.driver import Failure, Skipped
from stonecli.limits import MB
from stonecli.notation.tags import THREE_QUESTION
from stonecli.problems import Problem
from stonecli.referee.summary import Summary
from stonecli.referee.three_question import round_of
from stonecli.referee.verdict import Verdict
from stonecli.report.base import GAME_NUMBER, Report, ReportOptions
from stonecli.report.diagnostics import note_lines, problem_lines
from stonecli.report.sentences import sentence, sentence_of
from stonecli.report.tally import Tally
from stonecli.words import printable


class JunitReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        super().__init__(options, describes_valid_games=True)

    def describe(self, summary: Summary, verdict: Verdict) -> str:
        file = summary.file
        notes = note_lines(file, verdict, every=True)
        body = ""
        if causes := verdict.problems or self.failing_notes(verdict):
            shown = problem_lines(file, verdict) or notes
            body = f"<failure {_attributes(causes[0])}>{_xml_lines(shown)}</failure>"
        said = [sentence(verdict), *notes, *_which_round(summary)]
        return _game_case(summary, body, _xml_lines(said))

    def describe_valid(self, summary: Summary) -> str:
        said = sentence_of(summary)
        lines = _xml_lines([said, *_which_round(summary)]) if summary.tags.is_match_round else None
        return _game_case(summary, "", lines or _xml(said))

    def describe_event(self, event: Failure | Skipped) -> str:
        if problem := self.failing_problem(event):
            return _case(event.file, 'name="file"', f"<error {_attributes(problem)}/>")
        return _case(event.file, 'name="file"', f'<skipped message="{_xml(event.message)}"/>')

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        # The counts come first, so the cases wait: in memory, or for a large batch on disk.
        with SpooledTemporaryFile(8 * MB, "w+", encoding="ascii") as cases:
            for text in body:
                cases.write(text)
            tests = total.games.total() + total.failures + total.skipped
            failures, errors = total.invalid + total.doubted, total.failures + total.failing_skips
            skipped = total.skipped - total.failing_skips
            counts = f'tests="{tests}" failures="{failures}" errors="{errors}"'
            yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {counts}>\n'
            yield f'<testsuite name="stones verify" {counts} skipped="{skipped}">\n'
            cases.seek(0)
            yield from iter(lambda: cases.read(MB), "")
        yield "</testsuite>\n</testsuites>\n"


def _which_round(summary: Summary) -> list[str]:
    number = summary.tags.is_match_round and round_of(summary).number
    return [f"This is round {number} of a {THREE_QUESTION} match."] if number else []


def _game_case(summary: Summary, failure: str, output: str) -> str:
    attributes = f'name="game {GAME_NUMBER}" line="{summary.line}"'
    return _case(summary.file, attributes, f"{failure}<system-out>{output}</system-out>")


def _case(file: str, attributes: str, body: str) -> str:
    return f"<testcase {_place_of(file)} {attributes}>{body}</testcase>\n"


@lru_cache(maxsize=1)
def _place_of(file: str) -> str:
    """Jenkins takes a class's name to start after its last dot: `club/a.txt` is `club.a_txt`."""
    parts = (part.replace(".", "_") for part in re.split(r"[/\\]", file) if part.strip("."))
    return f'classname="{_xml(".".join(parts) or "_")}" file="{_xml(file)}"'


def _attributes(problem: Problem) -> str:
    return f'type="{problem.code}" message="{_xml(problem.message)}"'


def _xml(text: str) -> str:
    """Escapes a text as ASCII, so that it is right whatever the encoding of standard output."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _xml_lines(lines: Iterable[str]) -> str:
    return "\n".join(map(_xml, lines))
