"""The games of an input, or those played here. It is read only as far as is needed."""

import os
import pickle
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from stonecli.batch.driver import Event, Failure, Judged, Passed, games_up_to
from stonecli.formats import dates
from stonecli.notation.results import winner_of
from stonecli.notation.tags import player_name
from stonecli.referee.judge import judge
from stonecli.referee.summary import Summary, summary_of
from stonecli.rules.variants import Options
from stonecli.table import wording
from stonecli.table.saving.files import holds_notes, saved_files
from stonecli.table.saving.format import CannotResume, computer_levels, session_of
from stonecli.table.saving.notes import Notebook
from stonecli.table.session import COMPUTER
from stonecli.table.tree import Phase

_LONGEST_LABEL = 200
_KEPT_WHOLE = 16  # an input with so few games is too small to be worth compressing


class GameEntry(NamedTuple):
    """One row of a list of games."""

    game: str
    players: str
    ratings: tuple[int, ...]  # 0 for a player who has none, and empty if none has
    turns: int
    result: str
    date: str = ""  # in ISO's form, if it has but one meaning
    source: str = ""  # the event and the file
    can_continue: bool = False  # this and the next only for a game that was played here
    is_round: bool = False  # of a match


Row = tuple[GameEntry | None, Judged | Passed]  # with no entry, that is made when it is wanted


def _tag(summary: Summary, key: str) -> str | None:
    return summary.tag(key).decode(errors="replace")[:_LONGEST_LABEL] or None


def _names(summary: Summary) -> list[str | None]:
    written = map(summary.name, range(1, summary.tags.players + 1))
    return [player_name(name.decode(errors="replace")[:_LONGEST_LABEL]) for name in written]


@lru_cache(maxsize=4096)
def _date(written: str, month_first: bool) -> str:
    return "" if dates.is_unknown(written) else dates.iso_date(written, month_first) or written


def entry_of(summary: Summary) -> GameEntry:
    rules, names, tag = summary.tags.rules, _names(summary), partial(_tag, summary)
    written = (tag(f"player{seat}rating") or "" for seat in range(1, len(names) + 1))
    ratings = tuple(int(rating) if rating.isdecimal() else 0 for rating in written)
    occasion = wording.occasion(lambda key: None if key == "date" else tag(key))
    file = os.path.basename(summary.file)
    return GameEntry(
        game=rules.title if rules else "?",
        players=" v ".join(name or "?" for name in names),
        ratings=ratings if any(ratings) else (),
        turns=summary.turn_count,
        result=(summary.result() or "*") if summary.valid else "invalid",
        date=_date(tag("date") or "", dates.puts_month_first(summary.tags.keys)),
        source=f"{occasion}  ({file})" if occasion else file,
    )


def _own_entry(summary: Summary) -> GameEntry:
    """The players are `Ana`, `Red`, `You` against the computer, or its `Level 3`."""
    rules, tag = summary.tags.rules, partial(_tag, summary)
    if not (summary.valid and rules):
        return entry_of(summary)
    levels, result = computer_levels(tag, rules.players), summary.result()
    short, full = [], []
    for seat, (name, level) in enumerate(zip(_names(summary), levels, strict=True), 1):
        if level and (name or COMPUTER).startswith(COMPUTER):
            name, level = f"Level {level}", None
        short.append(name or ("You" if levels.count(None) == 1 else rules.colour(seat)))
        full.append(f"{short[-1]} (level {level})" if level else short[-1])
    winner, game = winner_of(result), rules.title
    if summary.tags.is_match_round:
        game = f"Three Question {tag('round') or 1}"
    told = f"{short[winner - 1]} won" if winner else "draw" if result else "unfinished"
    entry = GameEntry(game, " v ".join(full), (), summary.turn_count, told)
    return entry._replace(can_continue=not result, is_round=summary.tags.is_match_round)


def _judged(game: Judged | Passed) -> Judged:
    return game.judged() if isinstance(game, Passed) else game


def _entry(game: Judged | Passed, describe: Callable[[Summary], GameEntry]) -> GameEntry:
    if isinstance(game, Passed) and isinstance(game.description, GameEntry):
        return game.description
    return describe(summary_of(*_judged(game), with_turns=False))


class GameList:
    """Games numbered from 1. Most are kept as their text, or compressed, so that an archive fits.

    `failures` are those read so far, and `complete` says that there is no more to read.
    """

    def __init__(self, rows: Iterable[Row | Failure], is_mine: bool = False) -> None:
        self.is_mine = is_mine
        self.failures: list[Failure] = []
        self.complete = False
        self.notebooks: dict[int, Notebook] = {}  # of those that were opened, by their first round
        self._rows = iter(rows)
        self._stored: list[Judged | Passed | bytes] = []
        self._entries: list[GameEntry | None] = []

    @classmethod
    def of(cls, events: Iterable[Event]) -> "GameList":
        def rows() -> Iterator[Row | Failure]:
            for event in events:
                if isinstance(event, Failure):
                    yield event
                elif isinstance(event, Passed) and not event.description:
                    yield None, event
                elif isinstance(event, Judged | Passed):
                    yield _entry(event, entry_of), event

        return cls(rows())

    @classmethod
    def under(cls, paths: Sequence[str], flags: Options, encoding: str | None = None) -> "GameList":
        return cls.of(games_up_to(sys.maxsize, paths, flags, encoding, entry_of))

    @classmethod
    def mine(cls) -> "GameList":
        """The games that were played or saved here, newest first."""
        return cls(_own_rows(), is_mine=True)

    def __len__(self) -> int:
        return len(self._stored)

    def read_one(self) -> None:
        """Reads one more game, or passes one file that has none."""
        row = next(self._rows, None)
        if row is None:
            self.complete = True
        elif isinstance(row, Failure):
            self.failures.append(row)
        else:
            entry, game = row
            self._entries.append(entry)
            self._stored.append(game if len(self) < _KEPT_WHOLE else _small(game))

    def has(self, number: int) -> bool:
        """Whether there is such a game. Reads on as far as it takes to know."""
        while len(self) < number and not self.complete:
            self.read_one()
        return 1 <= number <= len(self)

    def entry(self, number: int) -> GameEntry:
        entry = self._entries[number - 1] or _entry(self.game(number), entry_of)
        self._entries[number - 1] = entry
        return entry

    def game(self, number: int) -> Judged:
        """A game that has been read."""
        stored = self._stored[number - 1]
        if not isinstance(stored, bytes):
            return _judged(stored)
        judged: Judged = pickle.loads(zlib.decompress(stored))  # only ever our own bytes
        game = judge(judged.verdict.record).game
        return judged._replace(verdict=judged.verdict._replace(game=game))


def _small(judged: Judged | Passed) -> Passed | bytes:
    """The game in a kilobyte or two."""
    if isinstance(judged, Passed):
        return judged
    without_board = judged._replace(verdict=judged.verdict._replace(game=None))
    return zlib.compress(pickle.dumps(without_board), zlib.Z_BEST_SPEED)


def _own_rows() -> Iterator[Row]:
    times = saved_files()
    events = games_up_to(sys.maxsize, times, Options(), None, _own_entry)
    games = (event for event in events if isinstance(event, Judged | Passed))
    for file, group in groupby(games, lambda game: game.file):
        found, is_notes, rows = [*group], holds_notes(file), list[Row]()
        saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(times.get(file)))
        for game in found:
            entry = _entry(game, _own_entry)
            is_round = entry.is_round
            is_last = game is found[-1] and not is_notes  # only the last of a file can go on
            can_continue = is_last and (_match_goes_on(game) if is_round else entry.can_continue)
            title = f"{entry.game} notes" if is_notes else entry.game
            rows.append((entry._replace(game=title, date=saved, can_continue=can_continue), game))
        yield from rows if is_round else reversed(rows)  # rounds are read in their order


def _match_goes_on(game: Judged | Passed) -> bool:
    verdict = _judged(game).verdict
    with suppress(CannotResume):
        return verdict.valid and session_of(verdict.record).phase is not Phase.OVER
    return False
