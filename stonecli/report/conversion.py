"""Sums up what a conversion could not keep, in a few lines however many games there were."""

from collections import Counter
from collections.abc import Iterator

from stonecli.batch.driver import Judged
from stonecli.formats.convert import Converted
from stonecli.problems import Problem
from stonecli.report.diagnostics import headline
from stonecli.words import counted, printable

_MOST_LISTED = 10  # obstacles, and details of one kind of loss
_MOST_DETAILS_KEPT = 100
_LONGEST_DETAIL = 40

_INVALID = "converted, but invalid (`stones verify` says why)"
_GUESSED_ENCODING = "read in a guessed encoding (see --encoding)"
_REMARK_FOR_NOTE = {
    "move-number": "renumbered, though a move may be missing",
    "encoding": _GUESSED_ENCODING,
}


class ConversionReport:
    """Takes each game with the outcome of converting it, and then gives the summary's lines."""

    def __init__(self, target: str) -> None:
        self.unconverted = 0
        self._target = target
        self._copied = 0  # of the unconverted games
        self._converted = 0
        self._obstacle_counts: Counter[tuple[str, str]] = Counter()  # by code and message
        self._obstacle_headlines: dict[tuple[str, str], str] = {}  # of the first game with each
        self._remark_counts: Counter[str] = Counter()  # a kind of loss is a remark too
        self._first_places: dict[str, str] = {}  # by remark
        self._loss_details: dict[str, set[str]] = {}  # by kind of loss

    @property
    def loses_anything(self) -> bool:
        """Whether the output is a poorer copy of the input, and so must not replace it."""
        may_be_misread = _GUESSED_ENCODING in self._remark_counts
        return bool(self.unconverted or self._loss_details or may_be_misread)

    def add(self, game: Judged, converted: Converted) -> None:
        if converted.obstacle:
            self.unconverted += 1
            if converted.text:
                self._copied += 1
            self._add_obstacle(game.file, converted.obstacle)
            return
        self._converted += 1
        for loss in converted.losses:
            details = self._loss_details.setdefault(loss.kind, set())
            if loss.detail and len(details) < _MOST_DETAILS_KEPT:
                details.add(loss.detail[:_LONGEST_DETAIL])
        for remark in sorted(_remarks(game, converted)):
            self._remark_counts[remark] += 1
            self._first_places.setdefault(remark, f"{game.file}:{game.verdict.record.line}")

    def _add_obstacle(self, file: str, obstacle: Problem) -> None:
        key = obstacle.code, obstacle.message
        if key in self._obstacle_counts or len(self._obstacle_counts) < _MOST_LISTED:
            self._obstacle_headlines.setdefault(key, headline(file, obstacle))
            self._obstacle_counts[key] += 1

    def lines(self) -> Iterator[str]:
        """The summary, which is empty if there is nothing to remark on."""
        for key, count in self._obstacle_counts.items():
            first = self._obstacle_headlines[key]
            yield f"{first} (and {counted(count - 1, 'more game')})" if count > 1 else first
        for remark, count in self._remark_counts.items():
            where = f"{'first at' if count > 1 else 'at'} {self._first_places[remark]}"
            yield printable(f"{self._described(remark)}: {counted(count, 'game')}, {where}")
        if self._target == "psq" and self._converted > 1:
            yield "other programs read only the first game of a psq file"
        if self._copied:
            yield f"{counted(self._copied, 'game')} copied unchanged"
        if left_out := self.unconverted - self._copied:
            yield f"{counted(left_out, 'game')} left out, {self._converted:,} converted"

    def _described(self, remark: str) -> str:
        if remark not in self._loss_details:
            return remark
        details = sorted(self._loss_details[remark])
        if len(details) > _MOST_LISTED:
            details[_MOST_LISTED:] = ["..."]
        return f"not kept: {remark} ({', '.join(details)})" if details else f"not kept: {remark}"


def _remarks(game: Judged, converted: Converted) -> set[str]:
    remarks = {loss.kind for loss in converted.losses}
    if not game.verdict.valid:
        remarks.add(_INVALID)
    for note in game.verdict.notes:
        if note.code in _REMARK_FOR_NOTE:
            remarks.add(_REMARK_FOR_NOTE[note.code])
    return remarks
