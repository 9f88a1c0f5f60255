"""The one way from paths to records and verdicts, under every command and the API.

A batch is a stream that passes through three stages:

1. `walk` turns the paths into sources: files and archive members.
2. `read_each` turns each source into whatever the caller wants of it, usually with a `GameReader`.
3. `read_paths` says what each unreadable source means, and whether a path gave no game at all.

Only the second stage does much work, so that is the one that `parallel` runs in other processes.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple, TypeVar

from stonecli.batch.fast.reader import FastPath
from stonecli.batch.fast.referee import PlainGame, Taker
from stonecli.batch.unpack import ByteCounter, Source
from stonecli.batch.walk import PathEnd, path_inside, walk
from stonecli.formats.registry import open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import NO_FLAGS
from stonecli.notation.heritage import Heritage
from stonecli.notation.record import Record
from stonecli.problems import HIDDEN, HOLDS_NO_GAME, NoGames, OverLimit, Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.summary import Summary
from stonecli.referee.three_question import MatchReferee, Round
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options
from stonecli.words import printable

Item = TypeVar("Item")

_GRAMMAR_LOOKAHEAD = 4096  # with fewer bytes at hand, the grammar waits for more


class Failure(NamedTuple):
    """A file that gives no game, or no more. `named` if it is a path that the user gave."""

    file: str
    code: str
    message: str
    named: bool

    @property
    def exit_code(self) -> int:
        return 2 if self.named else 1

    def __str__(self) -> str:
        return printable(f"{self.file}: {self.code}: {self.message}")


class Skipped(NamedTuple):
    """An entry of a folder or archive that is not game records."""

    file: str
    message: str

    @property
    def is_hidden(self) -> bool:
        return self.message == HIDDEN

    def fails(self, strict: bool) -> bool:
        """Whether skipping it fails `stones verify`, with or without --strict."""
        return strict and not self.is_hidden

    def __str__(self) -> str:
        return printable(f"{self.file}: skipped: {self.message}")


class Judged(NamedTuple):
    """A game, the file that it is in, and its number there, from 1."""

    file: str
    number: int
    verdict: Verdict


class Passed(NamedTuple):
    """A valid game that nobody has asked for yet, kept as its text."""

    file: str
    number: int
    text: bytes
    line: int
    heritage: Heritage | None
    flags: Options
    description: object

    def judged(self) -> Judged:
        buffer = ReadBuffer.holding(self.text)
        buffer.line, buffer.heritage = self.line, self.heritage
        record = _fast_path_for(self.flags).read_if_plain(buffer)
        assert record, "it was plain in its file"
        return Judged(self.file, self.number, judge(record))


Event = Judged | Passed | Failure | Skipped

_fast_path_for = cache(FastPath)


class SourceError(NamedTuple):
    """Why a source gave no game, or no more."""

    file: str
    error: Unreadable


def judged_games(
    paths: Iterable[str], flags: Options, encoding: str | None = None
) -> Iterator[Judged | Failure | Skipped]:
    """Every game under the paths, with its verdict, in order."""
    reader = GameReader(flags, encoding)

    def read(source: Source) -> Iterator[Judged]:
        return filter(None, reader.verdicts(source.name, reader.open(source.blocks)))

    return read_paths(paths, partial(read_each, read))


def games_up_to(
    wanted: int,
    paths: Iterable[str],
    flags: Options,
    encoding: str | None,
    describe: Callable[[Summary], object] = lambda _game: None,
) -> Iterator[Event]:
    """`judged_games`, but quick to reach the `wanted` one: those before it may come as Passed."""
    return read_paths(paths, partial(read_each, _Passer(wanted, flags, encoding, describe).read))


class _Passer:
    def __init__(
        self,
        wanted: int,
        flags: Options,
        encoding: str | None,
        describe: Callable[[Summary], object],
    ) -> None:
        self._wanted, self._flags, self._describe = wanted, flags, describe
        self._passed: list[Passed] = []
        self._reader = GameReader(flags, encoding, taker=self if wanted > 1 else None)

    def take_valid(self, game: PlainGame) -> bool:
        if self._reader.total - self._reader.number + game.number >= self._wanted:
            return False
        text = game.text(), game.text_line(), game.scanner.heritage
        self._passed.append(
            Passed(game.file, game.number, *text, self._flags, self._describe(game))
        )
        return True

    def take_round(self, game: PlainGame, played: Round) -> bool:
        return self.take_valid(game)

    def read(self, source: Source) -> Iterator[Judged | Passed]:
        try:
            for judged in self._reader.verdicts(source.name, self._reader.open(source.blocks)):
                passed, self._passed = self._passed, []
                yield from filter(None, [*passed, judged])
        finally:  # the source may end in an error
            passed, self._passed = self._passed, []
            yield from passed


def records_under(
    paths: Iterable[str], flags: Options, encoding: str | None = None
) -> Iterator[Record | Failure | Skipped]:
    """Every record under the paths, in order."""
    reader = GameReader(flags, encoding)

    def read(source: Source) -> Iterator[Record]:
        return with_matches_checked(reader.records(source.name, reader.open(source.blocks)))

    return read_paths(paths, partial(read_each, read))


def with_matches_checked(records: Iterable[Record | None]) -> Iterator[Record]:
    """One file's records. A round of a match gets what only the other rounds can show of it."""
    match = MatchReferee()
    for record in filter(None, records):
        if record.find_tag("Match"):
            match.follow(judge(record))
        yield record


def holds_games(file: str, encoding: str | None) -> bool:
    """Whether a file in a folder would give a game or a failure, and so not be skipped."""
    for source in walk([file], ByteCounter()):
        try:
            if isinstance(source, Source) and next(read_records(source.blocks, encoding=encoding)):
                return True
        except Unreadable as error:
            if not isinstance(error, NoGames):
                return True
    return False


def read_records(
    blocks: Iterable[bytes], flags: Options = NO_FLAGS, encoding: str | None = None
) -> Iterator[Record]:
    """The records in a stream of any format. Raises Unreadable when it gives none, or no more."""
    reader = GameReader(flags, encoding)
    yield from filter(None, reader.records("", reader.open(blocks)))


def read_paths(
    paths: Iterable[str],
    read_sources: Callable[[Iterator[Source | PathEnd]], Iterator[Item | SourceError | PathEnd]],
    counter: ByteCounter | None = None,
    found_in: str | None = None,
) -> Generator[Item | Failure | Skipped, None, None]:
    """Yields what `read_sources` makes of the paths. Each path gives an item or a Failure.

    A path inside a folder called `found_in` is read as an entry of that, and so may be skipped.
    """
    paths = list(paths)
    items = read_sources(walk(paths, counter or ByteCounter(), found_in))
    for path in paths:
        named = None if path_inside(path, found_in) else path
        answered = False  # whether the path has given a game, or a reason why it gives none
        for item in items:
            if isinstance(item, PathEnd):
                break
            if isinstance(item, SourceError):
                answered |= item.file == path or isinstance(item.error, OverLimit)
                yield _event_for(item, named)
            else:
                answered = True
                yield item
        if named is not None and not answered:
            yield _event_for(SourceError(path, NoGames(HOLDS_NO_GAME)), path)


def read_each(
    read: Callable[[Source], Iterable[Item]], sources: Iterable[Source | PathEnd]
) -> Iterator[Item | SourceError | PathEnd]:
    """Yields what `read` makes of each source. One that is unreadable costs only itself."""
    for source in sources:
        if isinstance(source, PathEnd):
            yield source
            continue
        try:
            yield from read(source)
        except Unreadable as error:
            yield SourceError(source.name, error)


def _event_for(unread: SourceError, path: str | None) -> Failure | Skipped:
    file, error = unread
    if file != path and isinstance(error, NoGames):
        return Skipped(file, str(error))
    named = file == path and not isinstance(error, OverLimit)
    return Failure(file, error.code, str(error), named)


class GameReader:
    """Opens one source after another, and numbers and judges the games of each.

    A `taker` is offered the plain, valid games, by the fast path. Those that it takes are numbered
    but not yielded. The very first game is always yielded, since a batch of one is told in full.
    """

    def __init__(
        self,
        flags: Options,
        encoding: str | None,
        require_finished: bool = False,
        taker: Taker | None = None,
    ) -> None:
        self._flags = flags
        self._encoding = encoding
        self._require_finished = require_finished
        self._fast_path = FastPath(flags, require_finished, taker)
        self.total = 0  # games read from all the sources
        self.number = 0  # games read from the source at hand
        self.match = MatchReferee()  # which follows that source

    def open(self, blocks: Iterable[bytes]) -> ReadBuffer | Iterator[Record]:
        """Opens a source for `records` or `verdicts`. Raises Unreadable if it has no games."""
        return open_games(blocks, self._flags, self._encoding)

    def verdicts(self, file: str, games: ReadBuffer | Iterator[Record]) -> Iterator[Judged | None]:
        """Like `records`, with each record judged."""
        self.match = MatchReferee()
        for record in self.records(file, games):
            if record is None:
                yield None
            else:
                verdict = judge(record, self._require_finished)
                self.match.follow(verdict)
                yield Judged(file, self.number, verdict)

    def records(self, file: str, games: ReadBuffer | Iterator[Record]) -> Iterator[Record | None]:
        """Yields an opened source's records, and None when it may be about to wait for input.

        Raises Unreadable when the source gives no game, or no more.
        """
        self.number = 0
        if ".psq" in file[-7:].lower() and not isinstance(games, ReadBuffer):
            from stonecli.formats.psq.reader import with_result_in_name

            games = with_result_in_name(games, file)
        for record in self._read_notation(file, games) if isinstance(games, ReadBuffer) else games:
            if record is not None:
                self._count(1)
            yield record
        if self.number == 0:
            raise NoGames(HOLDS_NO_GAME)

    def _read_notation(self, file: str, buffer: ReadBuffer) -> Iterator[Record | None]:
        """`records`, for our own notation.

        Before it waits for a slow pipe it yields None, so that the games so far get reported.
        """
        fast_path = self._fast_path
        paused_at = 0  # the game after which None was last yielded
        while True:
            if self.total > 0:
                self._count(fast_path.judge_valid_games(buffer, file, self.number, self.match))
            available = len(buffer.data) - buffer.position
            needs_input = fast_path.needs_input(buffer)
            may_wait = needs_input or (available < _GRAMMAR_LOOKAHEAD and not buffer.exhausted)
            if may_wait and self.number > paused_at:
                paused_at = self.number
                yield None
            elif needs_input:
                buffer.fill(available + 1)
            elif record := fast_path.read_if_plain(buffer) or self._read_by_grammar(buffer):
                yield record
            elif buffer.failure:
                raise buffer.failure
            else:
                return

    def _read_by_grammar(self, buffer: ReadBuffer) -> Record | None:
        if buffer.at_end:
            return None
        from stonecli.notation.reader import read_record  # slow to import, and seldom needed

        return read_record(buffer, self._flags)

    def _count(self, games: int) -> None:
        self.number += games
        self.total += games
