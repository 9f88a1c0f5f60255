"""Writes converted games to an output, and sums up in a few lines whatever they could not keep."""

from collections import Counter
from collections.abc import Iterator

from stonecli.batch.driver import Judged, read_records
from stonecli.formats.convert import Converted
from stonecli.formats.sgf.properties import STANDARD_START
from stonecli.output.guard import Destination
from stonecli.output.records import RecordStream
from stonecli.output.rewriting import Rewritten, rewritten
from stonecli.output.splitting import ONE_GAME_FORMATS, GameFiles, takes_many_files
from stonecli.problems import Problem
from stonecli.report.diagnostics import headline
from stonecli.words import counted, printable

_MOST_LISTED = 10  # obstacles, and details of one kind of loss
_MOST_DETAILS_KEPT = 100
_LONGEST_DETAIL = 40

_INVALID = "converted, but invalid (`stones verify` says why)"
_RENUMBERED = "renumbered, where a move number was mistyped"
_TWO_DIALECTS = (
    "one SGF file cannot hold both PenteDB's dialect and the standard's, and this game needs the "
    "other; a folder/ or a .zip as --output takes both"
)


class Converter:
    """Writes each game in the format `target`, and then gives the summary's lines."""

    def __init__(self, target: str, destination: Destination) -> None:
        self.unconverted = 0
        self.loses_nothing = True  # so far
        self._target = target
        self._destination = destination
        self._is_standard_sgf: bool | None = None  # as the first game in the output is
        self._copied = 0  # of the unconverted games
        self.converted = 0
        self._obstacle_counts: Counter[tuple[str, str]] = Counter()  # by code and message
        self._obstacle_headlines: dict[tuple[str, str], str] = {}  # of the first game with each
        self._remark_counts: Counter[str] = Counter()  # a kind of loss is a remark too
        self._first_places: dict[str, str] = {}  # by remark
        self._loss_details: dict[str, set[str]] = {}  # by kind of loss

    def write(self, game: Judged, records: RecordStream | GameFiles) -> None:
        """Converts a game here, and writes it."""
        self.add(rewritten(game, self._target, read_records), records)

    def add(self, game: Rewritten, records: RecordStream | GameFiles, offset: int = 0) -> None:
        """Writes a game that is already converted. `offset` is that of the chunk that it is in."""
        if self._destination.is_stream and game.file in self._destination.input_names:
            return  # the shell adds to this file, which has the game already
        if self._target == "sgf" and isinstance(records, RecordStream) and game.converted.text:
            game = self._in_one_dialect(game)
        self._count(game)
        self.loses_nothing &= game.converted.is_whole
        if text := game.converted.text:
            records.write_game(text, game.file, game.number + offset, game.goes_on_match)

    def _in_one_dialect(self, game: Rewritten) -> Rewritten:
        """PenteDB stops importing a file at a game in the standard dialect."""
        is_standard = game.converted.text.startswith(STANDARD_START)
        if self._is_standard_sgf in (None, is_standard):
            self._is_standard_sgf = is_standard
            return game
        obstacle = Problem("cannot-hold", _TWO_DIALECTS, game.line, 1)
        return game._replace(converted=Converted(obstacle=obstacle))

    def _count(self, game: Rewritten) -> None:
        converted = game.converted
        if converted.obstacle:
            self.unconverted += 1
            if converted.text:
                self._copied += 1
            self._add_obstacle(game.file, converted.obstacle)
            return
        self.converted += 1
        for loss in converted.losses:
            details = self._loss_details.setdefault(loss.kind, set())
            if loss.detail and len(details) < _MOST_DETAILS_KEPT:
                details.add(loss.detail[:_LONGEST_DETAIL])
        for remark in sorted(_remarks(game)):
            self._add_remark(remark, game)

    def _add_remark(self, remark: str, game: Rewritten) -> None:
        self._remark_counts[remark] += 1
        self._first_places.setdefault(remark, f"{game.file}:{game.line}")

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
        is_one_file = self.converted > 1 and not takes_many_files(destination.path)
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
            yield f"{counted(left_out, 'game')} left out, {self.converted:,} converted"

    def _described(self, remark: str) -> str:
        if remark not in self._loss_details:
            return remark
        details = sorted(self._loss_details[remark])
        if len(details) > _MOST_LISTED:
            details[_MOST_LISTED:] = ["..."]
        return f"not kept: {remark} ({', '.join(details)})" if details else f"not kept: {remark}"


def _remarks(game: Rewritten) -> set[str]:
    remarks = {loss.kind for loss in game.converted.losses}
    if not game.valid:
        remarks.add(_INVALID)
    if "move-number" in game.note_codes:
        remarks.add(_RENUMBERED)
    return remarks
