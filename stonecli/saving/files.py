"""The files that games are saved in. Each game has its own, and never overwrites another."""

import os
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from stonecli.files import atomic_output, is_stream, locked
from stonecli.signals import signals_held
from stonecli.terminal.notices import ActionRefused, Notice

# In the data folder. Each file in it holds the path of a game that is saved outside that folder.
_POINTERS = "elsewhere"
_OTHER_FORMATS = (".sgf", ".psq", ".html", ".htm", ".zip", ".gz", ".pdf", ".jpg", ".jpeg")
_OWNER_ONLY = 0o600  # a match's answers are private


class CannotSave(Exception):
    """The game may not be saved under the name that was given. The text says why."""


class SaveFile:
    """Where one game is saved. Without a path, it takes a new name in the data folder when needed.

    `content` is what the file holds now. If anyone else changes that, the game moves to a new file.
    """

    def __init__(self, path: Path | None = None, content: bytes = b"") -> None:
        self.path = path
        self.error: str | None = None  # why the last save failed
        self._content = content
        self._is_automatic = path is None
        self._has_pointer = False

    @classmethod
    def new(cls, path: Path) -> "SaveFile":
        """The file that --save names. Raises CannotSave if it is in use, or has no folder."""
        if holds_data(path):
            raise CannotSave(
                f"{path} already exists, and is left alone: "
                "go on with it by --resume, or give --save another name"
            )
        if not os.path.isdir(path.parent):
            raise CannotSave(f"{path}: there is no folder {path.parent}")
        return cls(path)

    def is_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def save(self, text: str, game_id: str) -> Notice | None:
        """Writes the file, and returns anything that the players should hear about it.

        A failure sets `error`, and gives a notice only the first time. `game_id` goes into the
        name of a new file.
        """
        last_error, self.error = self.error, None
        content, abandoned = text.encode(errors="replace"), None
        try:
            if not (self.path and self._write_unless_changed(self.path, content)):
                abandoned = self.path
                self.path, self._content = _create_in_data_folder(game_id), b""
                self._write_unless_changed(self.path, content)
        except OSError as error:
            self.error = error.strerror or str(error)
            if self.error == last_error:
                return None
            message = f"Not saved: {self.error}. Play goes on; `save FILE` tries another place."
            return Notice(message, alert=True)
        if abandoned:
            message = f"{abandoned} was changed elsewhere; now saving to {self.path}"
            return Notice(message, alert=True)
        return Notice(f"Saved again, to {self.path}") if last_error else None

    def saved_as(
        self, path: Path | None, text: str, game_id: str
    ) -> tuple["SaveFile", list[Notice]]:
        """Saves because the user asks to: here, or in a new file at `path`. Raises ActionRefused.

        Returns the file that keeps the game from now on, and what to tell the user.
        """
        file = self
        if path and not self.is_at(path):
            require_unused(path)
            if path.suffix.lower() in _OTHER_FORMATS:
                raise ActionRefused(f"A game is saved as text, and not as {path.suffix}: try .txt.")
            file = SaveFile(path)
        notice = file.save(text, game_id)
        if file.error:
            raise ActionRefused(f"Not saved to {file.path or 'the data folder'}: {file.error}.")
        if file is not self:
            self._delete_if_automatic()
        return file, [*filter(None, [notice]), Notice(f"Saved to {file.path}")]

    def _delete_if_automatic(self) -> None:
        """Deletes a file that nobody named, so that --resume never finds a game that has moved."""
        if self._is_automatic and self.path:
            with suppress(OSError), locked(self.path):
                if not self._changed_elsewhere(self.path):
                    self.path.unlink()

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


def saved_files() -> list[Path]:
    """Every file that the table has saved to, newest first."""
    paths = set(data_folder().glob("*.txt"))
    for pointer in (data_folder() / _POINTERS).glob("[!.]*"):
        with suppress(OSError):
            paths.add(Path(os.fsdecode(pointer.read_bytes())))
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            if path.is_file():
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def holds_data(path: Path) -> bool:
    """Whether saving to this path would destroy something."""
    return os.path.isfile(path) and not is_stream(path) and os.path.getsize(path) > 0


def require_unused(path: Path) -> None:
    """Raises ActionRefused if a file that was named at the table holds something."""
    if holds_data(path):
        raise ActionRefused(f"{path} already exists, and is left alone; give another name.")


def _create_in_data_folder(game_id: str) -> Path:
    """Creates an empty file with an unused name, which no other game can then choose."""
    folder, stem = data_folder(), f"{datetime.now():%Y-%m-%d-%H%M}-{game_id}"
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
