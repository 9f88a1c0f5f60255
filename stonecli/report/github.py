"""The report as GitHub Actions workflow commands, which appear as annotations on the files."""

from collections.abc import Iterable, Iterator

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.referee import Sink
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.report.base import Report, Style
from stonecli.report.tally import Tally
from stonecli.report.text import summary, unread
from stonecli.words import printable


class GithubReport(Report):
    def __init__(self, style: Style) -> None:
        super().__init__(style)
        if style.verbose:
            self.sink = Sink()

    def describe(self, file: str, verdict: Verdict) -> str:
        errors = [_command("error", file, problem) for problem in verdict.problems]
        notes = verdict.notes if self.style.verbose else []
        return "".join(errors + [_command("notice", file, note) for note in notes])

    def describe_event(self, event: Failure | Skipped) -> str:
        if isinstance(event, Skipped):
            return ""
        return _command("error", event.file, Problem(event.code, event.message))

    def framed(self, pages: Iterable[str], total: Tally) -> Iterator[str]:
        yield from pages
        lines = summary(total, self.style.verbose) if total.games else []
        yield from (f"{line}\n" for line in lines + unread(total, named=True))


def _command(level: str, file: str, problem: Problem) -> str:
    properties: dict[str, object] = {"file": file.removeprefix("./")}
    if problem.line:
        column = problem.column or 1
        properties |= {"line": problem.line, "col": column}
        properties["endColumn"] = column + problem.length - 1
    properties["title"] = problem.code
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    hint = f"%0Ahint: {_data(problem.hint)}" if problem.hint else ""
    return f"::{level} {listed}::{_data(problem.message)}{hint}\n"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
