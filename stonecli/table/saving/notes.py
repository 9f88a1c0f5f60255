"""Keeps what is added to a game in a replay. The file that it came from changes only on Save."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from stonecli.batch.driver import Judged
from stonecli.notation.record import Record
from stonecli.notation.writer import write_record
from stonecli.output.rewrite import read_back, rewrite
from stonecli.problems import Unreadable
from stonecli.rules.variants import Options
from stonecli.table.commands import ActionRefused
from stonecli.table.record_tree import RecordTree
from stonecli.table.saving.files import NOTES, SaveFile, data_folder, holds_notes, reopen
from stonecli.table.view import Note

_KEY_LENGTH = 12
_INVALID = "These are notes on an invalid record."


class Notebook:
    """The `trees` of one game, or of the rounds of one match, and the `file` that keeps them.

    That is in the data folder. For a person its name has a hash of the game, by which it is found
    again. A script starts afresh, and its notes never take the place of a person's.
    """

    def __init__(self, rounds: list[Judged], is_personal: bool) -> None:
        self.trees = [RecordTree(judged.verdict) for judged in rounds]
        self.file = SaveFile("")
        self._is_personal = is_personal
        self._source, self._start = Path(rounds[0].file), rounds[0].number - 1
        self._read = [judged.verdict.record for judged in rounds]  # as the source has them
        self._named: SaveFile | None = None  # where Save last wrote

    def bring_back(self) -> list[Note]:
        """Takes up the notes that were last made on this game. Returns what to tell the user."""
        if not self._is_personal:
            return []
        is_source = holds_notes(str(self._source))
        paths = [self._source] if is_source else [*data_folder().glob(f"*{self._stem}*.txt")]
        with suppress(OSError, Unreadable, ValueError):  # the last for no file, or other games
            path = max(paths, key=os.path.getmtime)
            content, verdicts, _, obstacle = reopen(path, Options())
            pairs = [*zip(self.trees, verdicts, strict=True)]
            if obstacle or any(tree.rules != edited.record.rules for tree, edited in pairs):
                return []
            for record in (edited.record for edited in verdicts if not is_source):
                record.comments = [each for each in record.comments if each != _INVALID]
            self.trees = [RecordTree(tree.verdict, edited.record) for tree, edited in pairs]
            self.file = SaveFile(self._stem, path, content)
            if not is_source:
                others = " My games has others too." if paths[1:] else ""
                return [Note(f"Your earlier notes on this game are shown.{others}")]
        return []

    @property
    def _stem(self) -> str:
        key = "script"
        if self._is_personal:
            text = "".join(map(write_record, self._read)).encode(errors="replace")
            key = sha256(text).hexdigest()[:_KEY_LENGTH]
        return self.trees[0].rules.id + NOTES + key

    def keep(self) -> list[Note]:
        """Is called after every change. Returns what to tell the user."""
        self.file.stem = self.file.stem or self._stem
        return self.file.save("\n".join(map(_draft, self.trees)))

    def save(self, path: Path | None) -> list[Note]:
        """Returns what to tell the user. Raises ActionRefused.

        `path` is a new file, or the one that the game was read from if that would lose nothing.
        """
        records = [tree.record() for tree in self.trees]
        texts = [*map(_checked_text, records)]
        self.file.stem = self.file.stem or self._stem
        path = path or (self._named.path if self._named else None)
        if not path or self.file.is_at(path):
            self.file.is_automatic = False
            advice = [Note(f"`save {self._source}` would change that file.")]
            has_own_file = os.path.isfile(self._source) and not self.file.is_at(self._source)
            return self.file.save_now("\n".join(texts)) + (advice if has_own_file else [])
        if os.path.isfile(self._source) and SaveFile("", self._source).is_at(path):
            file, notices = self._save_in_source(texts)
        else:
            file = (self._named or self.file).moved_to(path)
            notices = file.save_now("\n".join(texts))
        self._named = file
        if self.file.retire(file) or file.is_at(self._source):  # where it is now another game
            self.file = SaveFile("")
        return notices

    def _save_in_source(self, texts: list[str]) -> tuple[SaveFile, list[Note]]:
        path, own = self._source, slice(self._start, self._start + len(texts))
        try:
            content, verdicts, whole, obstacle = reopen(path, Options())
            if [verdict.record for verdict in verdicts[own]] != self._read:
                obstacle = "no longer holds this game as it was read"
            if obstacle:
                raise ActionRefused(f"{path} {obstacle}, and is left alone; give another name")
            whole[own], file = texts, SaveFile(self._stem, path, content)
            notices = file.save_now("\n".join(whole))
        except (OSError, Unreadable) as error:
            raise ActionRefused(f"{path} is left alone: {error}; give another name") from None
        self._read = [record for text in texts for record in read_back(text)]
        return file, notices


def _draft(tree: RecordTree) -> str:
    """Notes are never dropped, so a fault that the new text may lack is told in a comment."""
    record, verdict = tree.record(), tree.verdict
    if verdict.problems and not verdict.fault:
        record.comments.insert(0, _INVALID)
    return write_record(record)


def _checked_text(record: Record) -> str:
    new = rewrite(record)
    if new.obstacle:
        raise ActionRefused(f"this record cannot be saved: {new.obstacle.message}")
    return new.text
