"""Converts each game in the process that has read it, for the command's own process to write."""

import pickle
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stonecli.batch.driver import Judged, TextReader
from stonecli.fastpath.referee import PlainGame
from stonecli.formats.convert import Converted, convert, convert_all
from stonecli.formats.registry import RecordReader
from stonecli.notation.record import Record
from stonecli.referee.three_question import goes_on_match
from stonecli.rules.variants import Options

_GAMES_AT_A_TIME = 12
_GAMES_A_PICKLE = 100


class Rewritten(NamedTuple):
    """A converted game, where it was read, and what a summary needs of its verdict."""

    file: str
    number: int
    line: int
    converted: Converted
    valid: bool = True
    note_codes: Sequence[str] = ()
    goes_on_match: bool = False


def rewritten(game: Judged, target: str, read: RecordReader) -> Rewritten:
    verdict, record = game.verdict, game.verdict.record
    converted = convert(record, target, read)
    return Rewritten(
        game.file,
        game.number,
        record.line,
        converted,
        verdict.valid,
        [note.code for note in verdict.notes],
        goes_on_match(record),
    )


def unpacked(product: list[bytes]) -> Iterator[Rewritten]:
    """The games in what a `Rewriter` has made."""
    for packed in product:
        yield from pickle.loads(packed)


class Rewriter:
    """The consumer of a job that converts games to the format `target`.

    It keeps them pickled. As objects, the short games of a few tasks could fill the memory.
    """

    def __init__(self, target: str, flags: Options) -> None:
        self._target = target
        self._flags = flags
        self._reader = TextReader()
        self._packed: list[bytes] = []
        self._games: list[Rewritten] = []  # which follow those
        self._waiting: list[Record] = []  # sound games, which follow these in turn
        self._places: list[tuple[str, int, int]] = []  # of the waiting games

    def take_round(self, summary: PlainGame, played: object) -> bool:
        return False

    def take_valid(self, summary: PlainGame) -> bool:
        """Converts a game that has no note, whose verdict therefore has nothing to add."""
        if summary.has_notes:
            return False
        self._waiting.append(summary.record())
        self._places.append((summary.file, summary.number, summary.line))
        if len(self._waiting) == _GAMES_AT_A_TIME:
            self._convert_waiting()
        return True

    def take_verdict(self, game: Judged) -> None:
        self._convert_waiting()
        self._games.append(rewritten(game, self._target, self._reader.read))

    def drain(self) -> list[bytes]:
        self._convert_waiting()
        product = [*self._packed, pickle.dumps(self._games)]
        self._packed, self._games = [], []
        return product

    def _convert_waiting(self) -> None:
        texts = convert_all(self._waiting, self._target, self._reader.read)
        for place, converted in zip(self._places, texts, strict=True):
            self._games.append(Rewritten(*place, converted))
        self._waiting, self._places = [], []
        if len(self._games) >= _GAMES_A_PICKLE:
            self._packed.append(pickle.dumps(self._games))
            self._games = []
