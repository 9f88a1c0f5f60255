"""Reads a file of games, and tells whether it could be written back with nothing lost."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from stonecli import limits
from stonecli.batch.driver import GameReader
from stonecli.files import is_read_only, is_stream
from stonecli.notation.buffer import ReadBuffer
from stonecli.output.guard import is_decoded_cleanly
from stonecli.output.rewrite import rewrite
from stonecli.problems import OverLimit
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options

WOULD_LOSE = "has more than can be written back"


class ReopenedFile(NamedTuple):
    """`texts` are its games as they would be written. An `obstacle` follows its name."""

    content: bytes
    verdicts: list[Verdict]
    texts: list[str]
    obstacle: str | None


def reopen(path: Path, flags: Options, reletters: bool = False) -> ReopenedFile:
    """Raises OSError or Unreadable.

    With `reletters`, the file's own lettering is trusted, and --columns only renames its points.
    """
    with path.open("rb") as stream:
        content = stream.read(limits.RECORD_BYTES + 1)
    if len(content) > limits.RECORD_BYTES:
        raise OverLimit(f"it is over {limits.RECORD_BYTES // limits.MB} MB")
    reader = GameReader(flags._replace(columns=None) if reletters else flags, encoding=None)
    games = reader.open([content])
    verdicts = [judged.verdict for judged in reader.verdicts("", games) if judged]
    for verdict in verdicts:
        if flags.columns and verdict.record.rules:
            verdict.record.rules = verdict.record.rules.lettered(flags.columns)
    rewritten = [rewrite(verdict.record) for verdict in verdicts]
    obstacle = None
    if is_read_only(path):
        obstacle = "is read-only"
    elif not is_decoded_cleanly(BytesIO(content), encoding=None):
        obstacle = "may be in an encoding that cannot be kept"
    elif (
        is_stream(path)
        or not isinstance(games, ReadBuffer)  # it is in another format
        or not all(new.is_whole for new in rewritten)
    ):
        obstacle = WOULD_LOSE
    return ReopenedFile(content, verdicts, [new.text for new in rewritten], obstacle)
