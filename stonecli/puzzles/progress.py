"""Which puzzles have been solved: a file with the key of each on a line."""

from contextlib import suppress
from pathlib import Path

from stonecli.files import atomic_output, locked
from stonecli.puzzles.puzzle import Puzzle


class PuzzleProgress:
    """The file is only ever added to, so whatever else it holds, or any damage, stays in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._keys: set[bytes] = set()
        with suppress(OSError):
            self._read()

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.key.encode() in self._keys

    def mark_solved(self, puzzle: Puzzle) -> None:
        """Raises OSError if the file cannot be changed. This object remembers all the same."""
        key = puzzle.key.encode()
        self._keys.add(key)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self.path):
            lines = self._read()  # again, since another process may have added to it
            if key not in lines.split():
                with atomic_output(self.path) as stream:
                    stream.write(lines + key + b"\n")

    def _read(self) -> bytes:
        """Takes in the file's keys, and returns its bytes as whole lines."""
        try:
            lines = self.path.read_bytes()
        except FileNotFoundError:
            return b""
        self._keys.update(lines.split())
        return lines + b"\n" if lines and not lines.endswith(b"\n") else lines
