"""Opens a saved game, to go on with it."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from stonecli import limits
from stonecli.batch.driver import read_records
from stonecli.formats.registry import open_games
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record
from stonecli.notation.writer import write_record
from stonecli.play.controller import Table
from stonecli.play.saving import SaveFile, saved_files
from stonecli.play.seating import told_apart
from stonecli.play.session import Session, Stage
from stonecli.play.stored import CannotResume, is_annotated, sitting_of
from stonecli.problems import Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.three_question import MatchReferee
from stonecli.rules.variants import Options


def resume(path: Path, flags: Options) -> Table:
    """A table at the end of the file's last game. Raises CannotResume."""
    try:
        with path.open("rb") as stream:
            content = stream.read(limits.RECORD_BYTES + 1)
        if len(content) > limits.RECORD_BYTES:
            raise CannotResume(f"it is over {limits.RECORD_BYTES // limits.MB} MB")
        records = _valid_records(content, flags)
        last = sitting_of(records[-1])
        split = len(records) - max(last.round, 1)
        rounds = [sitting_of(record) for record in records[max(split, 0) : -1]]
        if split < 0 or [sitting.round for sitting in rounds] != list(range(1, last.round)):
            raise CannotResume("other games stand between the rounds of its match")
    except OSError as error:
        raise CannotResume(f"{path}: {error.strerror or error}") from None
    except (Unreadable, CannotResume) as error:
        raise CannotResume(f"{path}: {error}") from None
    _name_everyone([*rounds, last])
    in_notation = isinstance(open_games([content], flags, None), ReadBuffer)
    changes_others = split > 0 and flags._replace(game=None) != Options()
    loses = changes_others or any(map(is_annotated, records[split:]))
    if in_notation and path.is_file() and not loses:
        earlier = [write_record(record) for record in records[:split]]
        return Table(last, SaveFile(path, content), rounds, earlier)
    table = Table(last, SaveFile(), rounds)
    table.tell(f"{path} has more than play can keep, so the game goes on in a copy.")
    return table


def resume_latest(flags: Options, match: bool = False) -> Table:
    """The unfinished game that was played last: any, or of one game, or a match."""
    for path in saved_files():
        with suppress(CannotResume):
            table = resume(path, Options())
            sitting = table.sitting
            fits = sitting.round if match else flags.game in (None, sitting.rules.id)
            if fits and sitting.stage is not Stage.OVER:
                return resume(path, flags)
    raise CannotResume("there is no unfinished game to resume")


def _name_everyone(sittings: list[Session]) -> None:
    """A record may leave out the names by which people are followed from colour to colour."""
    first = sittings[0]
    if None in first.names and (first.round or first.opening):
        first.people = told_apart(first.people)
        for before, after in pairwise(sittings):
            known = [name for name in after.names if name]
            after.people = told_apart(after.people) if known else before.following().people


def _valid_records(content: bytes, flags: Options) -> list[Record]:
    records = list(read_records([content], flags))
    match = MatchReferee()
    for record in records:
        verdict = judge(record)
        match.follow(verdict)
        for problem in verdict.problems:
            raise CannotResume(f"line {problem.line}: {problem.code}: {problem.message}")
    if not records:
        raise CannotResume("it holds no game")
    return records
