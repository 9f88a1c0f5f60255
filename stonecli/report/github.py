"""The report as GitHub Actions workflow commands, which appear as annotations on the files."""

from collections.abc import Iterable, Iterator

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.facts import GameFacts
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.report.base import Report, ReportOptions
from stonecli.report.tally import Tally
from stonecli.report.text import summary, unread
from stonecli.words import printable


class GithubReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        super().__init__(options, describes_valid_games=options.verbose)

    def describe(self, facts: GameFacts, verdict: Verdict) -> str:
        errors = [_command("error", facts.file, problem) for problem in verdict.problems]
        notes = verdict.notes if self.options.verbose else []
        return "".join(errors + [_command("notice", facts.file, note) for note in notes])

    def describe_event(self, event: Failure | Skipped) -> str:
        if isinstance(event, Skipped):
            return ""
        return _command("error", event.file, Problem(event.code, event.message))

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        yield from body
        lines = summary(total, self.options.verbose) if total.games else []
        yield from (f"{line}\n" for line in lines + unread(total, named=True))


def _command(level: str, file: str, problem: Problem) -> str:
    """One annotation: `::LEVEL NAME=VALUE,...::MESSAGE`."""
    properties: dict[str, object] = {"file": file.removeprefix("./")}
    if problem.line:
        column = problem.column or 1
        properties |= {"line": problem.line, "col": column}
        properties["endColumn"] = column + problem.length - 1
    properties["title"] = problem.code
    listed = ",".join(
        f"{name}={_escaped_property(str(value))}" for name, value in properties.items()
    )
    hint = f"%0Ahint: {_escaped_message(problem.hint)}" if problem.hint else ""
    return f"::{level} {listed}::{_escaped_message(problem.message)}{hint}\n"


def _escaped_message(text: str) -> str:
    return printable(text).replace("%", "%25")


def _escaped_property(text: str) -> str:
    return _escaped_message(text).replace(":", "%3A").replace(",", "%2C")
