"""The report as JUnit XML: one test case for each game."""

from collections.abc import Iterable, Iterator
from html import escape
from tempfile import SpooledTemporaryFile

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.facts import GameFacts
from stonecli.limits import MB
from stonecli.referee.verdict import Verdict
from stonecli.report.base import GAME_NUMBER, Report, ReportOptions
from stonecli.report.diagnostics import diagnostic, headline
from stonecli.report.sentences import sentence
from stonecli.report.tally import Tally
from stonecli.words import printable


class JunitReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        super().__init__(options, describes_valid_games=True)

    def describe(self, facts: GameFacts, verdict: Verdict) -> str:
        file = facts.file
        body = ""
        if verdict.problems:
            first = verdict.problems[0]
            shown = (
                line for problem in verdict.problems for line in diagnostic(file, verdict, problem)
            )
            attributes = f'type="{first.code}" message="{_xml(first.message)}"'
            body = f"<failure {attributes}>{_xml_lines(shown)}</failure>"
        notes = [headline(file, note, note=True) for note in verdict.notes]
        body += f"<system-out>{_xml_lines([sentence(verdict), *notes])}</system-out>"
        return _case(file, f'name="game {GAME_NUMBER}" line="{facts.line}"', body)

    def describe_event(self, event: Failure | Skipped) -> str:
        if isinstance(event, Skipped):
            return _case(event.file, 'name="file"', f'<skipped message="{_xml(event.reason)}"/>')
        error = f'<error type="{event.code}" message="{_xml(event.message)}"/>'
        return _case(event.file, 'name="file"', error)

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        # The counts come first, so the cases wait: in memory, or for a large batch on disk.
        with SpooledTemporaryFile(8 * MB, "w+", encoding="ascii") as cases:
            for text in body:
                cases.write(text)
            tests = total.games.total() + total.failures + total.skipped
            counts = f'tests="{tests}" failures="{total.invalid}" errors="{total.failures}"'
            yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {counts}>\n'
            yield f'<testsuite name="stones verify" {counts} skipped="{total.skipped}">\n'
            cases.seek(0)
            yield from iter(lambda: cases.read(MB), "")
        yield "</testsuite>\n</testsuites>\n"


def _case(file: str, attributes: str, body: str) -> str:
    name = _xml(file)
    return f'<testcase classname="{name}" {attributes} file="{name}">{body}</testcase>\n'


def _xml(text: str) -> str:
    """Escapes a text as ASCII, so that it is right whatever the encoding of standard output."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _xml_lines(lines: Iterable[str]) -> str:
    return "\n".join(map(_xml, lines))
