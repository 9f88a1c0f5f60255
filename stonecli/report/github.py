"""The report as GitHub Actions workflow commands, which appear as annotations on the files."""

from collections import Counter
from collections.abc import Iterable, Iterator

from stonecli.batch.driver import Failure, Skipped
from stonecli.problems import Problem, is_about_reading
from stonecli.referee.summary import Summary
from stonecli.referee.verdict import Verdict
from stonecli.report.base import Report, ReportOptions
from stonecli.report.diagnostics import MOST_IN_FULL, chief_notes, headline, hints
from stonecli.report.rounds import MatchList
from stonecli.report.tally import Tally
from stonecli.report.text import count_lines, strict_failures, unread
from stonecli.words import printable

# GitHub shows this many errors of a step, as many notices and as many warnings, and drops the rest.
_MOST_SHOWN = 10
_LEVELS = ("error", "notice")  # of the annotations on games


class GithubReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        super().__init__(options, describes_valid_games=options.verbose)
        if options.verbose:
            self.matches = MatchList(most=None)

    def describe(self, summary: Summary, verdict: Verdict) -> str:
        file = summary.file
        errors = verdict.problems + self.failing_notes(verdict)
        # One game must not use up all the errors that are shown.
        messages = [_message(error, hints(verdict, error)) for error in errors[:MOST_IN_FULL]]
        if rest := errors[MOST_IN_FULL:]:
            messages.append([headline(file, error) for error in rest])
        commands = [
            _command("error", file, *error) for error in zip(errors, messages, strict=False)
        ]
        return "".join(commands) + self._notices(
            file, verdict.notes if self.options.verbose else []
        )

    def describe_alone(self, file: str, verdict: Verdict) -> str:
        return "" if self.options.verbose else self._notices(file, chief_notes(verdict))

    def describe_event(self, event: Failure | Skipped) -> str:
        if problem := self.failing_problem(event):
            return _command("error", event.file, problem, [problem.message])
        return _plain([str(event)]) if self.options.verbose else ""

    def framed(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        written: Counter[str] = Counter()
        for text in self._with_summary(body, total):
            written.update({level: f"\n{text}".count(f"\n::{level} ") for level in _LEVELS})
            yield text
        for level, count in written.items():
            if count > _MOST_SHOWN:  # as a warning, for which there is always room
                yield (
                    f"::warning::GitHub shows only {_MOST_SHOWN} {level}s of a step, and not the "
                    f"other {count - _MOST_SHOWN:,}; --format text lists them all\n"
                )

    def _with_summary(self, body: Iterable[str], total: Tally) -> Iterator[str]:
        yield from body
        games, verbose = total.games.total(), self.options.verbose
        match = self.matches.only_match(games)
        if match:
            yield from (played.if_only_match for played in match.rounds)
        elif games == 1:
            yield self.if_only_game
        lines = (
            count_lines(total, notes_shown=verbose or games == 1 or bool(match)) if games else []
        )
        lines += self.matches.lines() + unread(total, named=verbose) + strict_failures(total)
        yield _plain(lines)

    def _notices(self, file: str, notes: list[Problem]) -> str:
        """The annotations of those notes that are not errors."""
        return "".join(
            _command("notice", file, note, _message(note, [note.hint] if note.hint else []))
            for note in notes
            if not (self.options.strict and is_about_reading(note))
        )


def _message(problem: Problem, advice: list[str]) -> list[str]:
    return [problem.message, *(f"hint: {hint}" for hint in advice)]


def _plain(lines: list[str]) -> str:
    """Lines for the log, in which no name of a file or person can be taken for a command."""
    text = "".join(f"{line}\n" for line in lines)
    return text.replace("::", ":\\x3a").replace("##[", "##\\x5b")


def _command(level: str, file: str, problem: Problem, lines: list[str]) -> str:
    """One annotation, at the problem's place: `::LEVEL NAME=VALUE,...::MESSAGE`."""
    properties: dict[str, object] = {"file": file.removeprefix("./")}
    if problem.line:
        column = problem.column or 1
        properties |= {"line": problem.line, "col": column}
        properties["endColumn"] = column + problem.length - 1
    properties["title"] = problem.code
    listed = ",".join(
        f"{name}={_escaped_property(str(value))}" for name, value in properties.items()
    )
    return f"::{level} {listed}::{'%0A'.join(map(_escaped_message, lines))}\n"


def _escaped_message(text: str) -> str:
    return printable(text).replace("%", "%25")


def _escaped_property(text: str) -> str:
    return _escaped_message(text).replace(":", "%3A").replace(",", "%2C")
