"""Rewrites the games of a batch, for `convert` with or without --check and --in-place.

All three run `rewriting_job`. A `Converter` writes the games that it gives, and `tidy.py` compares
them with their file or puts them in its place.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.batch.fast.referee import PlainGame
from stonecli.batch.jobs import Chunk, Job
from stonecli.formats.importing import ImportedRecord
from stonecli.formats.sgf.properties import STANDARD_START
from stonecli.notation.record import Record
from stonecli.output.guard import Destination
from stonecli.output.rewrite import SETTLED_NOTES, Rewritten, rewrite, rewrite_valid
from stonecli.output.writers import ONE_GAME_FORMATS, GameFiles, RecordStream, takes_many_files
from stonecli.problems import Problem
from stonecli.referee.three_question import Round, goes_on_match
from stonecli.rules.variants import Options
from stonecli.words import counted, printable

_GAMES_AT_A_TIME = 12
_GAMES_A_PICKLE = 100
_MOST_LISTED = 10  # obstacles, and details of one kind of loss
_MOST_DETAILS_KEPT = 100
_LONGEST_DETAIL = 40

_INVALID = "converted, but invalid (`stones verify` says why)"
_RENUMBERED = "renumbered, where a move number was mistyped"
_TWO_DIALECTS = (
    "one SGF file cannot hold both PenteDB's dialect and the standard's, and this game needs the "
    "other; a folder/ or a .zip as --output takes both"
)

# As objects, the short games of a few tasks could fill the memory.
Pickles = list[bytes]
RewritingJob = Job[Pickles]


class NewGame(NamedTuple):
    """A rewritten game, where it was read, and what is needed of its record and verdict."""

    file: str
    number: int
    line: int
    new: Rewritten
    is_foreign: bool  # it was read from another program's format
    valid: bool = True
    settled_notes: Sequence[Problem] = ()
    goes_on_match: bool = False


def rewriting_job(target: str, flags: Options, encoding: str | None) -> RewritingJob:
    """The job that rewrites each game in the process that has read it."""
    return Job(partial(_Rewriter, target), flags, encoding)


def games_in(chunk: Chunk[Pickles]) -> Iterator[NewGame]:
    """The games in a chunk of that job, numbered as in their file."""
    for packed in chunk.product:
        for game in pickle.loads(packed):
            yield game._replace(number=game.number + chunk.offset) if chunk.offset else game


def new_game(game: Judged, target: str) -> NewGame:
    """Rewrites a game that has been judged in full."""
    verdict, record = game.verdict, game.verdict.record
    return NewGame(
        game.file,
        game.number,
        record.line,
        rewrite(record, target),
        _is_foreign(record),
        verdict.valid,
        [note for note in verdict.notes if note.code in SETTLED_NOTES],
        goes_on_match(record),
    )


def _is_foreign(record: Record) -> bool:
    return isinstance(record, ImportedRecord) or record.find_tag("Player 1 Name") is not None


class _Rewriter:
    """The consumer of `rewriting_job`."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._packed: Pickles = []
        self._games: list[NewGame] = []  # which follow those
        self._waiting: list[Record] = []  # sound games, which follow these in turn
        self._places: list[tuple[str, int, int, bool]] = []  # of the waiting games

    def take_valid(self, game: PlainGame, goes_on: bool = False) -> bool:
        """Takes a game that has no note, whose verdict therefore has nothing to add."""
        if game.has_notes:
            return False
        self._waiting.append(game.record())
        self._places.append((game.file, game.number, game.line, goes_on))
        if len(self._waiting) == _GAMES_AT_A_TIME:
            self._rewrite_waiting()
        return True

    def take_round(self, game: PlainGame, played: Round) -> bool:
        return self.take_valid(game, played.number > 1)

    def take_verdict(self, game: Judged) -> None:
        self._rewrite_waiting()
        self._games.append(new_game(game, self._target))

    def drain(self) -> Pickles:
        self._rewrite_waiting()
        product = [*self._packed, pickle.dumps(self._games)]
        self._packed, self._games = [], []
        return product

    def _rewrite_waiting(self) -> None:
        texts = rewrite_valid(self._waiting, self._target)
        for place, record, new in zip(self._places, self._waiting, texts, strict=True):
            file, number, line, goes_on = place
            game = NewGame(file, number, line, new, _is_foreign(record), goes_on_match=goes_on)
            self._games.append(game)
        self._waiting, self._places = [], []
        if len(self._games) >= _GAMES_A_PICKLE:
            self._packed.append(pickle.dumps(self._games))
            self._games = []


class Converter:
    """Writes rewritten games to an output, and sums up in a few lines what they could not keep."""

    def __init__(self, target: str, destination: Destination) -> None:
        self.converted = 0
        self.unconverted = 0
        self.loses_nothing = True  # so far
        self._target = target
        self._destination = destination
        self._is_standard_sgf: bool | None = None  # as the first game in the output is
        self._copied = 0  # of the unconverted games
        self._obstacles: Counter[tuple[str, str]] = Counter()  # by code and message
        self._first_obstacles: dict[tuple[str, str], tuple[str, Problem]] = {}  # with their files
        self._remarks: Counter[str] = Counter()  # a kind of loss is a remark too
        self._first_places: dict[str, str] = {}  # by remark
        self._loss_details: dict[str, set[str]] = {}  # by kind of loss

    def write(self, game: NewGame, records: RecordStream | GameFiles) -> None:
        if self._destination.is_stream and game.file in self._destination.input_names:
            return  # the shell adds to this file, which has the game already
        new = game.new
        if self._target == "sgf" and isinstance(records, RecordStream) and self._mixes_sgf(new):
            new = Rewritten(obstacle=Problem("cannot-hold", _TWO_DIALECTS, game.line, 1))
        if new.obstacle:
            self._count_obstacle(game.file, new.obstacle)
            self._copied += bool(new.text)
        else:
            self._count_converted(game)
        self.loses_nothing &= new.is_whole
        if new.text:
            records.write_game(new.text, game.file, game.number, game.goes_on_match)

    def summary(self, headline: Callable[[str, Problem], str]) -> Iterator[str]:
        """Its lines, if there is anything to remark on. `headline` words a file's problem."""
        for key, count in self._obstacles.items():
            first = headline(*self._first_obstacles[key])
            yield f"{first} (and {counted(count - 1, 'more game')})" if count > 1 else first
        for remark, count in self._remarks.items():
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

    def _mixes_sgf(self, new: Rewritten) -> bool:
        """PenteDB stops importing a file at a game in the standard dialect."""
        if not new.text:
            return False
        is_standard = new.text.startswith(STANDARD_START)
        if self._is_standard_sgf is None:
            self._is_standard_sgf = is_standard
        return is_standard != self._is_standard_sgf

    def _count_obstacle(self, file: str, obstacle: Problem) -> None:
        self.unconverted += 1
        key = obstacle.code, obstacle.message
        if key in self._obstacles or len(self._obstacles) < _MOST_LISTED:
            self._first_obstacles.setdefault(key, (file, obstacle))
            self._obstacles[key] += 1

    def _count_converted(self, game: NewGame) -> None:
        self.converted += 1
        remarks = set() if game.valid else {_INVALID}
        if any(note.code == "move-number" for note in game.settled_notes):
            remarks.add(_RENUMBERED)
        for kind, detail in game.new.losses:
            remarks.add(kind)
            details = self._loss_details.setdefault(kind, set())
            if detail and len(details) < _MOST_DETAILS_KEPT:
                details.add(detail[:_LONGEST_DETAIL])
        for remark in sorted(remarks):
            self._remarks[remark] += 1
            self._first_places.setdefault(remark, f"{game.file}:{game.line}")

    def _described(self, remark: str) -> str:
        if remark not in self._loss_details:
            return remark
        details = sorted(self._loss_details[remark])
        if len(details) > _MOST_LISTED:
            details[_MOST_LISTED:] = ["..."]
        return f"not kept: {remark} ({', '.join(details)})" if details else f"not kept: {remark}"
