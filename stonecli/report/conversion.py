"""What a conversion could not keep, in a few lines however many games there were."""

from collections import Counter
from collections.abc import Iterator

from stonecli.batch.driver import Judged
from stonecli.formats.convert import Converted
from stonecli.report.diagnostics import headline
from stonecli.words import counted, printable

_MOST_LISTED = 10
_GUESSED = "read in a guessed encoding (see --encoding)"


class ConversionReport:
    def __init__(self, target: str) -> None:
        self.target = target
        self.unconverted = 0
        self._copied = 0
        self._written = 0
        self._listed: dict[tuple[str, str], str] = {}  # one game for each kind of obstacle
        self._obstacles: Counter[tuple[str, str]] = Counter()
        self._remarks: Counter[str] = Counter()
        self._first: dict[str, str] = {}
        self._details: dict[str, set[str]] = {}

    @property
    def loses_anything(self) -> bool:
        return bool(self.unconverted or self._details or _GUESSED in self._remarks)

    def add(self, game: Judged, converted: Converted) -> None:
        record = game.verdict.record
        if obstacle := converted.obstacle:
            self.unconverted += 1
            self._copied += bool(converted.text)
            key = obstacle.code, obstacle.message
            if key in self._listed or len(self._listed) < _MOST_LISTED:
                self._listed.setdefault(key, headline(game.file, obstacle))
                self._obstacles[key] += 1
            return
        self._written += 1
        remarks = {loss.kind for loss in converted.losses}
        for kind, detail in converted.losses:
            details = self._details.setdefault(kind, set())
            if detail and len(details) < 100:
                details.add(detail[:40])
        if not game.verdict.valid:
            remarks.add("converted, but invalid (`stones verify` says why)")
        for note in game.verdict.notes:
            if note.code == "move-number":
                remarks.add("renumbered, though a move may be missing")
            elif note.code == "encoding":
                remarks.add(_GUESSED)
        for remark in sorted(remarks):
            self._remarks[remark] += 1
            self._first.setdefault(remark, f"{game.file}:{record.line}")

    def lines(self) -> Iterator[str]:
        for key, line in self._listed.items():
            more = self._obstacles[key] - 1
            yield line + f" (and {counted(more, 'more game')})" * bool(more)
        for remark, count in self._remarks.items():
            where = f"{'first at' if count > 1 else 'at'} {self._first[remark]}"
            yield printable(f"{self._described(remark)}: {counted(count, 'game')}, {where}")
        if self.target == "psq" and self._written > 1:
            yield "other programs read only the first game of a psq file"
        if self._copied:
            yield f"{counted(self._copied, 'game')} copied unchanged"
        if left_out := self.unconverted - self._copied:
            yield f"{counted(left_out, 'game')} left out, {self._written:,} converted"

    def _described(self, remark: str) -> str:
        if remark not in self._details:
            return remark
        details = sorted(self._details[remark])
        shown = details[:_MOST_LISTED] + ["..."] * (len(details) > _MOST_LISTED)
        return f"not kept: {remark}" + f" ({', '.join(shown)})" * bool(shown)
