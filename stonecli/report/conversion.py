"""Converts games to an output, and sums up in a few lines whatever that could not keep."""

from collections import Counter
from collections.abc import Iterator

from stonecli.batch.driver import Judged, read_records
from stonecli.formats.convert import Converted, convert
from stonecli.output.guard import Destination
from stonecli.output.losses import is_faithful
from stonecli.output.records import RecordStream
from stonecli.output.splitting import ONE_GAME_FORMATS, GameFiles, takes_many_files
from stonecli.problems import Problem
from stonecli.referee.three_question import goes_on_match
from stonecli.report.diagnostics import headline
from stonecli.words import counted, printable

_MOST_LISTED = 10  # obstacles, and details of one kind of loss
_MOST_DETAILS_KEPT = 100
_LONGEST_DETAIL = 40

_INVALID = "converted, but invalid (`stones verify` says why)"
_HIDES_FINDING = "rewriting would hide a problem or note (`stones verify` says which)"
_REMARK_FOR_NOTE = {
    "move-number": "renumbered, though a move may be missing",
    "encoding": "read in a guessed encoding (see --encoding)",
}


class Converter:
    """Writes each game in the format `target`, and then gives the summary's lines."""

    def __init__(self, target: str, destination: Destination) -> None:
        self.unconverted = 0
        self.loses_nothing = destination.replaces_input  # so far; not worked out unless it matters
        self._target = target
        self._destination = destination
        self._copied = 0  # of the unconverted games
        self._converted = 0
        self._obstacle_counts: Counter[tuple[str, str]] = Counter()  # by code and message
        self._obstacle_headlines: dict[tuple[str, str], str] = {}  # of the first game with each
        self._remark_counts: Counter[str] = Counter()  # a kind of loss is a remark too
        self._first_places: dict[str, str] = {}  # by remark
        self._loss_details: dict[str, set[str]] = {}  # by kind of loss

    def write(self, game: Judged, records: RecordStream | GameFiles) -> None:
        if self._destination.is_stream and game.file in self._destination.input_names:
            return  # the shell adds to this file, which has the game already
        record = game.verdict.record
        converted = convert(record, self._target, read_records)
        self._count(game, converted)
        if self.loses_nothing and not is_faithful(game.verdict, converted):
            self.loses_nothing = False
            if not (converted.obstacle or converted.losses):
                self._add_remark(_HIDES_FINDING, game)
        if converted.text:
            records.write_game(converted.text, game.file, game.number, goes_on_match(record))

    def _count(self, game: Judged, converted: Converted) -> None:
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
            self._add_remark(remark, game)

    def _add_remark(self, remark: str, game: Judged) -> None:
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
        destination = self._destination
        is_one_file = self._converted > 1 and not takes_many_files(destination.path)
        if is_one_file and self._target in ONE_GAME_FORMATS:
            yield (
                f"other programs read only the first game of a {self._target} file; "
                "a folder/ or a .zip as --output gives each its own"
            )
        if destination.replaces_input and destination.is_in_input_folder and self.loses_nothing:
            yield printable(f"{destination.path} is in an input folder, so its games were read too")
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
