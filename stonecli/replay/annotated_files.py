"""Saves the games that have been annotated in a replay."""

import os
from pathlib import Path

from stonecli.batch.driver import Judged
from stonecli.notation.record import Record
from stonecli.output.rewrite import read_back, rewrite
from stonecli.problems import Unreadable
from stonecli.rules.variants import Options
from stonecli.saving.files import SaveFile
from stonecli.saving.reopening import reopen
from stonecli.terminal.notices import ActionRefused, Notice


class AnnotatedFile:
    """Where one game, or the rounds of one match, are saved: by default, in the data folder."""

    def __init__(self) -> None:
        self._file = SaveFile()
        self._saved: list[str] = []  # the text of each round, as it was last saved

    def save(self, rounds: list[Judged], path: Path | None) -> list[Notice]:
        """Returns what to tell the user. Raises ActionRefused.

        `path` is a new file, or the one that the games were read from if that would lose nothing.
        """
        texts = whole = [*map(_text, rounds)]
        file, source, path = self._file, Path(rounds[0].file), path or self._file.path
        if path and os.path.isfile(source) and SaveFile(source).is_at(path):
            file, before, after = self._reopened(path, rounds)
            whole = before + texts + after
        rules = rounds[0].verdict.record.rules
        assert rules
        self._file, notices = file.saved_as(path, "\n".join(whole), rules.id)
        self._saved = texts
        return notices

    def _reopened(self, path: Path, rounds: list[Judged]) -> tuple[SaveFile, list[str], list[str]]:
        """The games' own file as it is now, and the text of the games before and after them."""
        start, end = rounds[0].number - 1, rounds[-1].number
        try:
            content, verdicts, texts, obstacle = reopen(path, Options())
        except (OSError, Unreadable) as error:
            raise ActionRefused(f"{path} is left alone: {error}; give another name") from None
        now = [verdict.record for verdict in verdicts[start:end]]
        if texts[start:end] != self._saved and now != [*map(_as_first_read, rounds)]:
            obstacle = "no longer holds this game as it was read"
        if obstacle:
            raise ActionRefused(f"{path} {obstacle}, and is left alone; give another name")
        return SaveFile(path, content), texts[:start], texts[end:]


def _as_first_read(judged: Judged) -> Record | None:
    """The record without what has been added. None if flags, and not its text, chose its rules."""
    record = judged.verdict.record
    copies = read_back(record.source)
    return copies[0] if copies and copies[0].rules == record.rules else None


def _text(judged: Judged) -> str:
    new = rewrite(judged.verdict.record)
    if new.obstacle:
        raise ActionRefused(f"this record cannot be saved: {new.obstacle.message}")
    return new.text
