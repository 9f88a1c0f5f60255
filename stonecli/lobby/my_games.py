"""The games that were played or saved here, newest first."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from stonecli.batch.driver import Judged, judged_games
from stonecli.notation.results import winner_of
from stonecli.play.save_format import CannotResume, session_of
from stonecli.play.session import Phase
from stonecli.referee.verdict import Verdict
from stonecli.replay import wording
from stonecli.replay.game_list import GameEntry, GameList, entry_of
from stonecli.replay.picker import GamePicker
from stonecli.rules.variants import Options
from stonecli.saving.files import saved_files
from stonecli.saving.seats import COMPUTER, computer_levels


def my_games() -> GamePicker:
    last_in_file: dict[str, int] = {}  # only that game of a file can be continued

    def games() -> Iterator[Judged]:
        for path in map(str, saved_files()):
            found = [each for each in judged_games([path], Options()) if isinstance(each, Judged)]
            last_in_file[path] = len(found)
            is_match = any(wording.match_round(each.verdict.record) for each in found)
            yield from found if is_match else reversed(found)  # rounds are read in their order

    def describe(number: int, judged: Judged) -> GameEntry:
        entry, verdict = entry_of(number, judged), judged.verdict
        entry = entry._replace(played_at=_time_of(judged.file))
        if not verdict.valid:
            return entry
        names = _names(verdict)
        is_last = judged.number == last_in_file.get(judged.file)
        if round_number := wording.match_round(verdict.record):
            entry = entry._replace(game=f"Three Question {round_number}")
        return entry._replace(
            players=" v ".join(names),
            result=_result(verdict, names),
            can_continue=is_last and _is_unfinished(verdict),
        )

    return GamePicker(GameList(games(), describe), is_my_games=True)


def _time_of(file: str) -> str:
    """When a file was last saved: `Dec 29 14:05`, or with the year if that is another."""
    with suppress(OSError):
        saved = datetime.fromtimestamp(os.path.getmtime(file))
        return f"{saved:%b %d %H:%M}" if saved.year == datetime.now().year else f"{saved:%b %d, %Y}"
    return "?"


def _names(verdict: Verdict) -> list[str]:
    """The players by seat: `Ana`, `Red`, `You` against the computer, or its `level 3`."""
    record = verdict.record
    assert record.rules
    levels = computer_levels(record)
    names = []
    for seat, (name, level) in enumerate(zip(record.players, levels, strict=True), 1):
        if level and name and not name.startswith(COMPUTER):
            names.append(f"{name} (level {level})")
        elif level:
            names.append(f"Level {level}")
        else:
            names.append(name or ("You" if levels.count(None) == 1 else record.rules.colour(seat)))
    return names


def _result(verdict: Verdict, names: list[str]) -> str:
    if winner := winner_of(verdict.result):
        return f"{names[winner - 1].partition(' (level')[0]} won"
    return "draw" if verdict.result else "unfinished"


def _is_unfinished(verdict: Verdict) -> bool:
    try:
        return session_of(verdict.record).phase is not Phase.OVER
    except CannotResume:
        return False
