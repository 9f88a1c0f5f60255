"""The files that games are saved in. Each game has its own, and never overwrites another."""

import os
from contextlib import suppress
from datetime import datetime
from glob import escape, iglob
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from stonecli import limits
from stonecli.batch.driver import GameReader
from stonecli.files import atomic_output, is_read_only, is_stream, locked
from stonecli.notation.buffer import ReadBuffer
from stonecli.output.guard import is_decoded_cleanly
from stonecli.output.rewrite import rewrite
from stonecli.problems import OverLimit
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options
from stonecli.signals import signals_held
from stonecli.table.commands import ActionRefused
from stonecli.table.view import Note, Tone

# In the data folder. Each file in it holds the path of a game that is saved outside that folder.
_POINTERS = "elsewhere"
_OTHER_FORMATS = (".sgf", ".psq", ".html", ".htm", ".zip", ".gz", ".pdf", ".jpg", ".jpeg")
_OWNER_ONLY = 0o600  # a match's answers are private
WOULD_LOSE = "has more than can be written back"
NOTES = "-notes-"  # in the name of a file that holds the notes on a game from elsewhere


class Reopened(NamedTuple):
    """`texts` are a file's games as they would be written. An `obstacle` follows its name."""

    content: bytes
    verdicts: list[Verdict]
    texts: list[str]
    obstacle: str | None


class SaveFile:
    """Where one game is saved. Without a path, it takes a new name in the data folder when needed.

    That name has the `stem` in it. `content` is what the file holds now. If anyone else changes
    that, the game moves to a new file.
    """

    def __init__(self, stem: str, path: Path | None = None, content: bytes = b"") -> None:
        self.path = path
        self.text = ""  # what it should hold, once there is anything to save
        self.error: str | None = None  # why the last save failed
        self.is_automatic = path is None  # nobody named it
        self.stem = stem
        self._content = content
        self._has_pointer = False

    def is_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def save(self, text: str) -> list[Note]:
        """Writes the file, and returns anything that the user should hear about it.

        A failure sets `error`, and gives a notice only the first time.
        """
        last_error, self.error, self.text = self.error, None, text
        content, abandoned = text.encode(errors="replace"), None
        try:
            if not (self.path and self._write_unless_changed(self.path, content)):
                abandoned = self.path
                self.path, self._content = _create_in_data_folder(self.stem), b""
                self._write_unless_changed(self.path, content)
        except OSError as error:
            self.error = error.strerror or str(error)
            message = f"Not saved: {self.error}. You can go on; `save FILE` tries another place."
            return [] if self.error == last_error else [Note(message, Tone.ALERT)]
        if abandoned:
            message = f"{abandoned} was changed elsewhere; now saving to {self.path}"
            return [Note(message, Tone.ALERT)]
        return [Note(f"Saved again, to {self.path}")] if last_error else []

    def moved_to(self, path: Path | None) -> "SaveFile":
        """This file, or a new one if the user names another. Raises ActionRefused."""
        if not path or self.is_at(path):
            return self
        require_unused(path)
        if path.suffix.lower() in _OTHER_FORMATS:
            raise ActionRefused(f"a game is saved as text, and not as {path.suffix}: try .txt")
        return SaveFile(self.stem, path)

    def save_now(self, text: str) -> list[Note]:
        """`save`, because the user asks for it. Raises ActionRefused."""
        notices = self.save(text)
        if self.error:
            raise ActionRefused(f"not saved to {self.path or 'the data folder'}: {self.error}")
        return [*notices, Note(f"Saved to {self.path}")]

    def retire(self, successor: "SaveFile") -> bool:
        """Deletes a file that nobody named, if another now holds it. Returns whether it did."""
        self.text, self.error = "", None
        if self.is_automatic and self.path and not is_stream(successor.path or ""):
            with suppress(OSError), locked(self.path):
                if not self._changed_elsewhere(self.path):
                    self.path.unlink()
                    return True
        return False

    def _write_unless_changed(self, path: Path, content: bytes) -> bool:
        """Returns False if someone else has changed the file."""
        with locked(path):  # or two tables could both find it unchanged
            if self._changed_elsewhere(path):
                return False
            with atomic_output(path) as stream:
                stream.write(content)
        self._content = content
        if not self._has_pointer:
            self._has_pointer = True
            with suppress(OSError):  # the game itself is safe
                _write_pointer(path)
        return True

    def _changed_elsewhere(self, path: Path) -> bool:
        return holds_data(path) and path.read_bytes() != self._content


def data_folder() -> Path:
    """The folder for games that are given no file name."""
    if chosen := os.environ.get("STONES_DATA_DIR"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("stonecli", appauthor=False)


def saved_files() -> dict[str, float]:
    """Every file that the table has saved to, newest first, and when that was."""
    folder = str(data_folder())
    paths = set(iglob(os.path.join(escape(folder), "*.txt")))
    for pointer in Path(folder, _POINTERS).glob("[!.]*"):
        with suppress(OSError):
            paths.add(os.fsdecode(pointer.read_bytes()))
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            if S_ISREG((status := os.stat(path)).st_mode):
                dated.append((status.st_mtime_ns, path))
    return {path: nanoseconds / 1e9 for nanoseconds, path in sorted(dated, reverse=True)}


def holds_notes(path: str) -> bool:
    folder, name = os.path.split(path)
    return NOTES in name and Path(folder).resolve() == data_folder().resolve()


def read_whole(path: Path) -> bytes:
    """Raises OSError, or OverLimit."""
    with path.open("rb") as stream:
        content = stream.read(limits.RECORD_BYTES + 1)
    if len(content) > limits.RECORD_BYTES:
        raise OverLimit(f"it is over {limits.RECORD_BYTES // limits.MB} MB")
    return content


def reopen(path: Path, flags: Options, reletters: bool = False) -> Reopened:
    """Reads a file that may be written back. Raises OSError or Unreadable.

    With `reletters`, the file's own lettering is trusted, and --columns only renames its points.
    """
    content = read_whole(path)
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
    return Reopened(content, verdicts, [new.text for new in rewritten], obstacle)


def holds_data(path: Path) -> bool:
    """Whether saving to this path would destroy something."""
    return os.path.isfile(path) and not is_stream(path) and os.path.getsize(path) > 0


def require_unused(path: Path) -> None:
    """Raises ActionRefused if a file that was named at the table holds something."""
    if holds_data(path):
        raise ActionRefused(f"{path} already exists, and is left alone; give another name.")


def _create_in_data_folder(stem: str) -> Path:
    """Creates an empty file with an unused name, which no other game can then choose."""
    folder, stem = data_folder(), f"{datetime.now():%Y-%m-%d-%H%M}-{stem}"
    folder.mkdir(parents=True, exist_ok=True)
    path, number = folder / f"{stem}.txt", 1
    while True:
        try:
            path.touch(mode=_OWNER_ONLY, exist_ok=False)
            return path
        except FileExistsError:
            number += 1
            path = folder / f"{stem}-{number}.txt"


def _write_pointer(path: Path) -> None:
    """Lets a plain --resume find a game that is saved outside the data folder."""
    if not is_stream(path) and path.resolve().parent != data_folder().resolve():
        target, folder = os.fsencode(path.resolve()), data_folder() / _POINTERS
        folder.mkdir(parents=True, exist_ok=True)
        with signals_held(), atomic_output(folder / sha256(target).hexdigest()[:16]) as pointer:
            pointer.write(target)
