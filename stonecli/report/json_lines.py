"""The report for programs: one JSON object a line."""

from json import dumps

from stonecli.batch.events import Failure, Skipped
from stonecli.fastpath.referee import Sink
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.report.base import Report, Style
from stonecli.report.sinks import NUMBER, JsonSink, json_line, json_text


class JsonReport(Report):
    def __init__(self, style: Style) -> None:
        super().__init__(style)
        self.sink = Sink() if style.board else JsonSink(self.lines, self.numbers)

    def describe(self, file: str, verdict: Verdict) -> str:
        record = verdict.record
        return json_line(
            json_text(file),
            NUMBER,
            str(record.line),
            json_text(record.rules.id if record.rules else None),
            "true" if verdict.valid else "false",
            str(verdict.turns),
            str(verdict.winner or "null"),
            json_text(verdict.how),
            json_text(record.claimed),
            json_text(record.termination),
            ", ".join(map(json_text, record.players)),
            ", ".join(map(str, verdict.captured)),
            self._rest(verdict.problems, verdict.notes, verdict),
        )

    def describe_event(self, event: Failure | Skipped) -> str:
        if isinstance(event, Skipped):
            if self.style.verbose:
                self.asides.append(f"{event}\n")
            return ""
        rest = self._rest([Problem(event.code, event.message)], [], None)
        null = "null"
        values = (null, null, null, "false", "0", null, null, null, null, "null, null", "0, 0")
        return json_line(json_text(event.file), *values, rest)

    def _rest(self, problems: list[Problem], notes: list[Problem], verdict: Verdict | None) -> str:
        rest: dict[str, object] = {
            "problems": [_finding(problem) for problem in problems],
            "notes": [_finding(note) for note in notes],
        }
        if self.style.board:
            rest["stones"] = _stones(verdict)
        return dumps(rest)[1:-1]


def _finding(problem: Problem) -> dict[str, object]:
    return {key: getattr(problem, key) for key in ("code", "message", "turn", "line", "column")}


def _stones(verdict: Verdict | None) -> list[list[str]]:
    if verdict is None or verdict.game is None:
        return [[], []]
    rules = verdict.game.rules
    stones: list[list[str]] = [[] for _ in range(rules.players)]
    for point, owner in verdict.game.stones().items():
        stones[owner - 1].append(rules.spell(point))
    return stones
