"""Finds a saved game and opens it, so that play can go on."""

import os
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from stonecli.notation.record import Record
from stonecli.play.controller import EarlierGame, PlayController
from stonecli.play.people import with_default_names
from stonecli.play.save_format import CannotResume, is_annotated, record_text, session_of
from stonecli.play.session import Phase, Session
from stonecli.problems import Unreadable
from stonecli.referee.three_question import MATCH_ID
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import DRAGON_STONES, GAMES, Options
from stonecli.saving.files import SaveFile, saved_files
from stonecli.saving.reopening import WOULD_LOSE, reopen


def resume(target: str, flags: Options) -> PlayController:
    """Opens what --resume names. Raises CannotResume.

    `target` is a file; or a game's id, for the latest unfinished game of that kind; or empty, for
    the latest of the kind that the flags name, if any.
    """
    if target in (*GAMES, MATCH_ID) and not os.path.exists(target):
        target, flags = "", flags._replace(game=target)
    in_match = flags.game == MATCH_ID
    if in_match:
        flags = flags._replace(game=DRAGON_STONES.id)
    controller = open_saved(Path(target), flags) if target else _open_latest(flags, in_match)
    controller.notify(f"Resumed after turn {len(controller.session.game.history)}.")
    return controller


def open_saved(path: Path, flags: Options) -> PlayController:
    """Opens a file at the end of its last game. Raises CannotResume.

    If saving would lose any of what the file holds, the game goes on in a copy.
    """
    try:
        reletters = flags.columns is not None and any(map(path.samefile, saved_files()))
        content, verdicts, texts, obstacle = reopen(path, flags, reletters)
        records = [_valid_record(verdict) for verdict in verdicts]
        *earlier_rounds, session = rounds = _last_rounds(records)
    except OSError as error:
        raise CannotResume(f"{path}: {error.strerror or error}") from None
    except (Unreadable, CannotResume) as error:
        # Play has no such option, since it saves only in UTF-8.
        reason = str(error).replace("with --encoding", "to `stones convert --encoding`")
        raise CannotResume(f"{path}: {reason}") from None
    other_games, own_records = records[: -len(rounds)], records[-len(rounds) :]
    has_rule_flags = flags._replace(game=None) != Options()
    is_own_text = content.endswith("\n".join(map(record_text, rounds)).encode(errors="replace"))
    if (any(map(is_annotated, own_records)) and not is_own_text) or (
        other_games and has_rule_flags  # which would be written into those games too
    ):
        obstacle = obstacle or WOULD_LOSE
    if not obstacle:
        earlier_games = [*map(EarlierGame, texts, map(_session_or_none, other_games))]
        return PlayController(session, SaveFile(path, content), earlier_rounds, earlier_games)
    controller = PlayController(session, SaveFile(), earlier_rounds)
    controller.notify(f"{path} {obstacle}, so the game goes on in a copy.")
    return controller


def _open_latest(flags: Options, in_match: bool) -> PlayController:
    for path in saved_files():
        with suppress(CannotResume):
            # First without the flags, which would override the tags that say what game it is.
            session = open_saved(path, Options()).session
            is_wanted = session.in_match if in_match else flags.game in (None, session.rules.id)
            if is_wanted and session.phase is not Phase.OVER:
                return open_saved(path, flags)
    raise CannotResume("there is no unfinished game to resume")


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
