"""Finds a saved game and opens it, so that play can go on."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from stonecli.batch.driver import read_records
from stonecli.notation.record import Record
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.three_question import MATCH_ID
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import DRAGON_STONES, GAMES, Options
from stonecli.table.saving.files import (
    WOULD_LOSE,
    SaveFile,
    holds_notes,
    read_whole,
    reopen,
    saved_files,
)
from stonecli.table.saving.format import CannotResume, is_annotated, record_text, session_of
from stonecli.table.saving.series import Series
from stonecli.table.seating import DEFAULT_LEVEL, as_second, with_default_names
from stonecli.table.session import Session
from stonecli.table.tree import Phase

_REMEMBERED_FILES = 20
_ENDS_IN_A_RESULT = re.compile(rb"\s(?:1-0|0-1|1/2-1/2)\s*\Z")


def resume(target: str, flags: Options) -> Series:
    """Opens what --resume names. Raises CannotResume.

    `target` is a file; or a game's id, for the latest unfinished game of that kind; or empty, for
    the latest of the kind that the flags name, if any.
    """
    if target in (*GAMES, MATCH_ID) and not os.path.exists(target):
        target, flags = "", flags._replace(game=target)
    if not (target := target or next((path for path, _ in unfinished_games(flags.game)), "")):
        raise CannotResume("there is no unfinished game to resume")
    if flags.game == MATCH_ID:
        flags = flags._replace(game=DRAGON_STONES.id)
    series = open_saved(Path(target), flags)
    series.remarks.append(f"Resumed after turn {series.session.turn}.")
    return series


def open_saved(path: Path, flags: Options) -> Series:
    """Opens a file at the end of its last game. Raises CannotResume.

    If saving would lose any of what the file holds, the game goes on in a copy.
    """
    try:
        reletters = flags.columns is not None and any(map(path.samefile, saved_files()))
        content, verdicts, texts, obstacle = reopen(path, flags, reletters)
        records = [_valid_record(verdict) for verdict in verdicts]
        series = Series(_last_rounds(records))
    except OSError as error:
        raise CannotResume(f"{path}: {error.strerror or error}") from None
    except (Unreadable, CannotResume) as error:
        # Play has no such option, since it saves only in UTF-8.
        reason = str(error).replace("with --encoding", "to `stones convert --encoding`")
        raise CannotResume(f"{path}: {reason}") from None
    rounds = series.rounds
    other_games, own_records = records[: -len(rounds)], records[-len(rounds) :]
    has_rule_flags = flags._replace(game=None) != Options()
    is_own_text = content.endswith("\n".join(map(record_text, rounds)).encode(errors="replace"))
    if (any(map(is_annotated, own_records)) and not is_own_text) or (
        other_games and has_rule_flags  # which would be written into those games too
    ):
        obstacle = obstacle or WOULD_LOSE
    if obstacle:
        series.remarks.append(f"{path} {obstacle}, so the game goes on in a copy.")
    else:
        series.file = SaveFile(series.file.stem, path, content)
        series.earlier = [*zip(texts, map(_session_or_none, other_games), strict=False)]
    return series


def unfinished_games(kind: str | None = None) -> Iterator[tuple[str, Session]]:
    """The saved games that can go on, newest first: of any kind, or of that game or match."""
    for path, session in _last_games(skips_finished=True):
        kinds = (None, session.rules.id, MATCH_ID if session.in_match else None)
        if kind in kinds and session.phase is not Phase.OVER:
            yield path, session


def recent_games() -> Iterator[Session]:
    """The last few games that people played here, newest first."""
    sessions = (session for _, session in islice(_last_games(), _REMEMBERED_FILES))
    return (each for each in sessions if not all(person.level for person in each.people))


def usual_level() -> str:
    """The level that was last played, for the computer to answer a person at."""
    levels = (person.level for session in recent_games() for person in session.people)
    return as_second(next(filter(None, levels), DEFAULT_LEVEL))


def _last_games(skips_finished: bool = False) -> Iterator[tuple[str, Session]]:
    for path in saved_files():
        with suppress(OSError, Unreadable, CannotResume):
            content = read_whole(Path(path))
            is_finished = _ENDS_IN_A_RESULT.search(content[-20:]) and b"[Match " not in content
            if not ((skips_finished and is_finished) or holds_notes(path)):
                records = [_valid_record(judge(each)) for each in read_records([content])]
                yield path, _last_rounds(records)[-1]


def _valid_record(verdict: Verdict) -> Record:
    if not verdict.valid:
        problem = verdict.problems[0]
        raise CannotResume(f"line {problem.line}: {problem.code}: {problem.message}")
    return verdict.record


def _session_or_none(record: Record) -> Session | None:
    """An earlier game, for the score."""
    try:
        return session_of(record)
    except CannotResume:
        return None


def _last_rounds(records: list[Record]) -> list[Session]:
    """The last game or, if that is a round of a match, every round of the match."""
    last = session_of(records[-1])
    rounds = [last]
    if last.in_match:
        rounds = [*map(session_of, records[-last.match_round : -1]), last]
        if [session.match_round for session in rounds] != list(range(1, last.match_round + 1)):
            raise CannotResume("other games stand between the rounds of its match")
    _fill_in_names(rounds)
    return rounds


def _fill_in_names(rounds: list[Session]) -> None:
    """Supplies the names that follow people from colour to colour, if the record has none."""
    first = rounds[0]
    if None in first.names_by_seat and (first.in_match or first.swap_opening):
        first.people = with_default_names(first.people)
        for before, after in pairwise(rounds):
            if any(after.names_by_seat):
                after.people = with_default_names(after.people)
            else:
                after.people = before.next_session().people
