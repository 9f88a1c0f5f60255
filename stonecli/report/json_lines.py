"""The report for programs: one JSON object a line. It is compiled.

The lines are put together by hand, since `json.dumps` takes longer than judging a game does.
"""

from functools import lru_cache
from json import dumps

from stonecli.batch.driver import Failure, Skipped
from stonecli.notation.tags import player_name
from stonecli.problems import Problem
from stonecli.referee.summary import Summary, TagSummary
from stonecli.referee.verdict import Verdict
from stonecli.report.base import GAME_NUMBER, Report, ReportOptions
from stonecli.rules.codes import ENDING_NAMES
from stonecli.rules.variants import Rules

_ENDINGS = [dumps(name or None) for name in ENDING_NAMES]
_NO_FINDINGS = '"problems": [], "notes": []'


class JsonReport(Report):
    def __init__(self, options: ReportOptions) -> None:
        super().__init__(options)
        self._writer = JsonLineWriter(self)
        self.take_valid = self._writer.take_valid

    def describe(self, summary: Summary, verdict: Verdict) -> str:
        return self._writer.line(summary, _findings(verdict.problems, verdict.notes))

    def is_for_standard_error(self, event: Failure | Skipped) -> bool:
        return self.options.verbose and not self.failing_problem(event)

    def describe_event(self, event: Failure | Skipped) -> str:
        if not (problem := self.failing_problem(event)):
            return ""
        return self._writer.line(Summary(event.file), _findings([problem], []))


class JsonLineWriter:
    """Lays out every line of a report, and adds those of plain, valid games to it directly."""

    def __init__(self, report: Report) -> None:
        self._counter = report.counter
        self._lists_stones = report.options.board
        self._texts = report.texts
        self._numbers = report.numbers
        self._file = ""
        self._file_json = '""'

    def take_valid(self, summary: Summary) -> bool:
        if summary.has_notes:
            return False
        self._texts.append(self.line(summary, _NO_FINDINGS))
        self._numbers.append(summary.number)
        return self._counter.count(summary)

    def line(self, summary: Summary, findings: str) -> str:
        """A game's line. `findings` are its problems and notes, as JSON."""
        if summary.file is not self._file:
            self._file, self._file_json = summary.file, dumps(summary.file)
        index = GAME_NUMBER if summary.number else "null"
        line = f"{summary.line}" if summary.number else "null"
        game, claimed, termination = _tags_json(summary.tags)
        valid = "true" if summary.valid else "false"
        winner = f"{summary.winner}" if summary.winner else "null"
        players = _name_json(summary.name(1))
        captured = f"{summary.captured[1]}"
        for player in range(2, summary.tags.players + 1):
            players = f"{players}, {_name_json(summary.name(player))}"
            captured = f"{captured}, {summary.captured[player]}"
        if self._lists_stones:
            findings = f'{findings}, "stones": [[{_stones_json(summary)}]]'
        return (
            f'{{"file": {self._file_json}, "index": {index}, "line": {line}, "game": {game}, '
            f'"valid": {valid}, "turns": {summary.turn_count}, "winner": {winner}, '
            f'"how": {_ENDINGS[summary.ending]}, "claimed": {claimed}, '
            f'"termination": {termination}, "players": [{players}], "captured": [{captured}], '
            f"{findings}}}\n"
        )


@lru_cache(maxsize=256)
def _tags_json(tags: TagSummary) -> tuple[str, str, str]:
    game = tags.rules.id if tags.rules else None
    return dumps(game), dumps(tags.claimed), dumps(tags.termination)


@lru_cache(maxsize=4096)
def _name_json(written: bytes) -> str:
    return dumps(player_name(written.decode()))


def _findings(problems: list[Problem], notes: list[Problem]) -> str:
    fields = {
        "problems": [_problem_fields(problem) for problem in problems],
        "notes": [_problem_fields(note) for note in notes],
    }
    return dumps(fields).removeprefix("{").removesuffix("}")


def _problem_fields(problem: Problem) -> dict[str, object]:
    return {key: getattr(problem, key) for key in ("code", "message", "turn", "line", "column")}


@lru_cache(maxsize=64)
def _points_json(rules: Rules | None) -> dict[int, str]:
    """The name of each point, by its cell."""
    return {point.cell: dumps(rules.spell(point)) for point in rules.points()} if rules else {}


def _stones_json(summary: Summary) -> str:
    """Each player's stones in the last legal position."""
    names = _points_json(summary.tags.rules)
    return "], [".join([", ".join([names[cell] for cell in cells]) for cells in summary.stones()])
