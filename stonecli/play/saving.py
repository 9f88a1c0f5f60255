"""Where games are kept: a file for each table, which never overwrites another table's."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

from stonecli.files import atomic_output
from stonecli.terminal.notices import Notice

_ELSEWHERE = "elsewhere"  # a folder of notes, each with the path of a file named by --save


def data_folder() -> Path:
    if chosen := os.environ.get("STONES_DATA_DIR"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("stonecli", appauthor=False)


def saved_files() -> list[Path]:
    """Every file that play has saved to, newest first."""
    paths = set(data_folder().glob("*.txt"))
    for note in (data_folder() / _ELSEWHERE).glob("[!.]*"):
        with suppress(OSError):
            paths.add(Path(os.fsdecode(note.read_bytes())))
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            dated += [(path.stat().st_mtime_ns, path)] if path.is_file() else []
    return [path for _, path in sorted(dated, reverse=True)]


def is_taken(path: Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


class SaveFile:
    """Without a path, it takes a new name in the data folder when it is first written."""

    def __init__(self, path: Path | None = None, content: bytes = b"") -> None:
        self.path = path
        self.error: str | None = None  # why the last save failed
        self._content = content  # what the file held when this table last read or wrote it
        self._noted = False
        self._automatic = path is None

    def is_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def keep(self, text: str, game_id: str) -> Notice | None:
        """Saves, and returns any news of it. A failure is news only the first time."""
        before, self.error = self.error, None
        try:
            abandoned = self._write(text, game_id)
        except OSError as error:
            self.error = error.strerror or str(error)
            warning = f"Not saved: {self.error}. Play goes on; `save FILE` tries another place."
            return None if self.error == before else Notice(warning, alert=True)
        if abandoned:
            return Notice(f"{abandoned} was changed elsewhere; now saving to {self.path}", True)
        return Notice(f"Saved again, to {self.path}") if before else None

    def _write(self, text: str, game_id: str) -> Path | None:
        """If others have changed the file, leaves it and returns it."""
        abandoned = self.path if self.path and self._changed(self.path) else None
        if abandoned or not self.path:
            self.path, self._content = _claim(game_id), b""
        content = text.encode(errors="replace")
        with atomic_output(self.path) as stream:
            stream.write(content)
        self._content = content
        if not self._noted:
            self._noted = True
            with suppress(OSError):  # the game itself is safe
                _note(self.path)
        return abandoned

    def discard_if_automatic(self) -> None:
        """Once the game is safe elsewhere, so that --resume never finds a stale copy."""
        with suppress(OSError):
            if self._automatic and self.path and not self._changed(self.path):
                self.path.unlink()

    def _changed(self, path: Path) -> bool:
        return is_taken(path) and path.read_bytes() != self._content


def _claim(game_id: str) -> Path:
    """Creating the file is what keeps two tables from choosing one name."""
    data_folder().mkdir(parents=True, exist_ok=True)
    names = _names(f"{datetime.now():%Y-%m-%d-%H%M}-{game_id}")
    while True:
        path = data_folder() / next(names)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # a match's answers are private
            return path


def _names(stem: str) -> Iterator[str]:
    yield f"{stem}.txt"
    yield from (f"{stem}-{number}.txt" for number in count(2))


def _note(path: Path) -> None:
    """Lets a plain --resume find a game that is saved outside the data folder."""
    if path.is_file() and path.resolve().parent != data_folder().resolve():
        name = os.fsencode(path.resolve())
        (data_folder() / _ELSEWHERE).mkdir(parents=True, exist_ok=True)
        with atomic_output(data_folder() / _ELSEWHERE / sha256(name).hexdigest()[:16]) as note:
            note.write(name)
